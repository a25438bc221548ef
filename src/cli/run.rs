//! `typein run`.

use std::path::Path;

use super::options::SessionOptions;
use super::{CliError, session};
use crate::console::{Console, Opened};
use crate::repl::{RunStatus, run_file};
use crate::transcript::Mode;

pub fn run(file: &Path, options: &SessionOptions) -> Result<(), CliError> {
    session::hold(Some(file), Mode::Run, options, |opened, console| {
        opened.map_or(Ok(()), |opened| conclude(file, opened, options, console))
    })
}

/// Runs a listing that has been read.
pub fn conclude(
    file: &Path,
    opened: Opened,
    options: &SessionOptions,
    console: &mut dyn Console,
) -> Result<(), CliError> {
    match run_file(file, opened, &options.settings.0, console)? {
        RunStatus::Success => Ok(()),
        RunStatus::Failure => Err(CliError::Reported),
        RunStatus::Misuse => Err(CliError::Misused),
    }
}
