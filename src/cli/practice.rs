//! `typein practice`.

use std::path::Path;

use super::CliError;
use super::options::SessionOptions;
use super::run::conclude;
use super::session;
use crate::diagnostic::Finding;
use crate::transcript::Mode;

pub fn practice(file: &Path, starts_over: bool, options: &SessionOptions) -> Result<(), CliError> {
    if options.record.is_some() {
        return Err(Finding::error("practice cannot be recorded").into());
    }
    session::hold(Some(file), Mode::Run, options, |opened, console| {
        let Some(opened) = opened else { return Ok(()) };
        opened.loaded.findings.iter().for_each(|finding| console.report(finding));
        if opened.loaded.findings.iter().any(Finding::is_error) {
            return Err(CliError::Reported);
        }
        let is_wanted =
            crate::practice::practise(opened.model, &opened.loaded.listing, starts_over, console)?;
        if is_wanted { conclude(file, opened, options, console) } else { Ok(()) }
    })
}
