//! `typein practice`.

use std::path::Path;

use super::options::SessionOptions;
use super::run::run_opened;
use super::session::with_console;
use crate::console::StateFolder;
use crate::diagnostic::Finding;
use crate::frontend::{ConsoleError, serve};
use crate::practice::{Ending, Practice};
use crate::subcommand::SubcommandError;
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
        let language = opened.model.language;
        let mut practice =
            Practice::new(language, &opened.loaded.listing, restart, Box::new(StateFolder));
        practice.restart_hint = "--restart starts over.";
        serve(&mut practice, console)?;
        match practice.ending() {
            Some(Ending::WantsRun) => run_opened(file, opened, options, console),
            Some(Ending::Interrupted) => Err(ConsoleError::Interrupt.into()),
            Some(Ending::Left) | None => Ok(()),
        }
    })
}
