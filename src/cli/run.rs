//! `typein run`.

use std::path::Path;

use super::options::SessionOptions;
use super::session::with_console;
use crate::subcommand::{self, SubcommandError};
use crate::transcript::Mode;

pub fn run(file: &Path, options: &SessionOptions) -> Result<(), SubcommandError> {
    with_console(Some(file), Mode::Run, options, |opened, console| {
        let Some(opened) = opened else { return Ok(()) };
        subcommand::run(file, opened, &options.settings.0, options.screenshot.as_deref(), console)
    })
}
