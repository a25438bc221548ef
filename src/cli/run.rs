//! `typein run`.

use std::path::Path;

use super::options::SessionOptions;
use super::screenshot::photographer;
use super::session::with_console;
use crate::console::StateFolder;
use crate::frontend::{Console, Opened};
use crate::subcommand::{self, Extras, SubcommandError};
use crate::transcript::Mode;

pub fn run(file: &Path, options: &SessionOptions) -> Result<(), SubcommandError> {
    with_console(Some(file), Mode::Run, options, |opened, console| {
        let Some(opened) = opened else { return Ok(()) };
        run_opened(file, opened, options, console)
    })
}

pub fn run_opened(
    file: &Path,
    opened: Opened,
    options: &SessionOptions,
    console: &mut dyn Console,
) -> Result<(), SubcommandError> {
    let extras = Extras {
        journal_store: Some(Box::new(StateFolder)),
        photographer: photographer(options.screenshot.as_deref()),
    };
    subcommand::run(file, opened, &options.settings.0, extras, console)
}
