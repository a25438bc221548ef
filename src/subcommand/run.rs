//! `typein run`: runs a file by itself.

use std::path::Path;

use super::SubcommandError;
use crate::catalog::Settings;
use crate::console::{Console, Opened};
use crate::repl::{RunStatus, run_file};

pub fn run(
    path: &Path,
    opened: Opened,
    settings: &Settings,
    console: &mut dyn Console,
) -> Result<(), SubcommandError> {
    match run_file(path, opened, settings, console)? {
        RunStatus::Success => Ok(()),
        RunStatus::Failure => Err(SubcommandError::Failed),
        RunStatus::Misuse => Err(SubcommandError::Misused),
    }
}
