//! `typein run`.

use std::path::Path;

use super::options::SessionOptions;
use super::{Failure, session};
use crate::console::{Console, Opened};
use crate::repl::{Conclusion, run_file};
use crate::transcript::Mode;

pub fn run(file: &Path, options: &SessionOptions) -> Result<(), Failure> {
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
) -> Result<(), Failure> {
    match run_file(file, opened, &options.settings.0, console)? {
        Conclusion::Success => Ok(()),
        Conclusion::Failure => Err(Failure::Reported),
        Conclusion::Misuse => Err(Failure::Misused),
    }
}
