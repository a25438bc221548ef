//! `typein repl`.

use std::path::Path;

use super::options::SessionOptions;
use super::screenshot::photographer;
use super::session::with_console;
use crate::catalog::{Choice, Program};
use crate::console::StateFolder;
use crate::repl::Repl;
use crate::subcommand::{SubcommandError, serve_repl};
use crate::transcript::Mode;

pub fn repl(file: Option<&Path>, options: &SessionOptions) -> Result<(), SubcommandError> {
    let is_missing = file
        .is_some_and(|file| !file.exists() && Program::named(&file.to_string_lossy()).is_none());
    let result = with_console(file, Mode::Repl, options, |opened, console| {
        let machine = opened.as_ref().map(|opened| opened.model).or(options.listing.machine);
        let choice = Choice { machine, ..options.listing.choice() };
        let mut repl = Repl::new(choice, &options.settings.0);
        repl.welcome();
        repl.keep_journal(Box::new(StateFolder));
        if let (Some(file), Some(opened)) = (file, opened) {
            repl.load(file, opened);
        }
        // A replay would not have the recovered lines, so they wait for a start without --record.
        if options.record.is_none() {
            repl.offer_recovery();
        }
        serve_repl(&mut repl, photographer(options.screenshot.as_deref()), console)
    });
    match result {
        Err(SubcommandError::Refused(refusal)) if is_missing && refusal.hint.is_none() => {
            let hint = "for a new listing, start typein without a file and SAVE it there";
            Err(refusal.hint(hint).into())
        }
        result => result,
    }
}
