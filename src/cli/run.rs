//! `typein run`.

use std::path::Path;

use super::options::SessionOptions;
use super::{Failure, session};
use crate::repl::{Conclusion, run_file};
use crate::transcript::Mode;

pub fn run(file: &Path, options: &SessionOptions) -> Result<(), Failure> {
    session::hold(Some(file), Mode::Run, options, |opened, console| {
        match opened.map_or(Ok(Conclusion::Success), |opened| run_file(file, opened, &options.settings.0, console))? {
            Conclusion::Success => Ok(()),
            Conclusion::Failure => Err(Failure::Reported),
            Conclusion::Misuse => Err(Failure::Misused),
        }
    })
}
