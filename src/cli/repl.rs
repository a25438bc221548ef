//! `typein repl`.

use std::path::Path;

use super::options::SessionOptions;
use super::{CliError, session};
use crate::catalog::{Choice, Program};
use crate::repl::Repl;
use crate::transcript::Mode;

pub fn repl(file: Option<&Path>, options: &SessionOptions) -> Result<(), CliError> {
    let is_new = file
        .is_some_and(|file| !file.exists() && Program::named(&file.to_string_lossy()).is_none());
    let with_hint = |failure: CliError| match failure {
        CliError::Refused(refusal) if is_new && refusal.hint.is_none() => {
            refusal.hint("for a new listing, start typein without a file and SAVE it there").into()
        }
        failure => failure,
    };
    session::hold(file, Mode::Repl, options, |opened, console| {
        let machine = opened.as_ref().map(|opened| opened.model).or(options.listing.machine);
        let mut repl =
            Repl::new(Choice { machine, ..options.listing.choice() }, &options.settings.0, console);
        repl.welcome();
        if let Some((file, opened)) = file.zip(opened) {
            repl.load_opened(file, opened);
        }
        // A replay would not have the recovered lines, so they wait for a start without --record.
        if options.record.is_none() {
            repl.offer_recovery();
        }
        Ok(repl.run_loop()?)
    })
    .map_err(with_hint)
}
