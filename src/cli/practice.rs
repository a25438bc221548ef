//! `typein practice`.

use std::path::Path;

use super::options::SessionOptions;
use super::session::with_console;
use crate::diagnostic::Finding;
use crate::practice::practise;
use crate::subcommand::{self, SubcommandError};
use crate::transcript::Mode;

pub fn practice(
    file: &Path,
    restart: bool,
    options: &SessionOptions,
) -> Result<(), SubcommandError> {
    if options.record.is_some() {
        return Err(Finding::error("practice cannot be recorded").into());
    }
    with_console(Some(file), Mode::Run, options, |opened, console| {
        let Some(opened) = opened else { return Ok(()) };
        for finding in &opened.loaded.findings {
            console.report(finding);
        }
        if opened.loaded.findings.iter().any(Finding::is_error) {
            return Err(SubcommandError::Failed);
        }
        let wants_to_run = practise(opened.model, &opened.loaded.listing, restart, console)?;
        if wants_to_run {
            subcommand::run(file, opened, &options.settings.0, console)?;
        }
        Ok(())
    })
}
