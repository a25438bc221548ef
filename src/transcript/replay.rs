//! Runs the subcommand that a session is of, and collects what it shows.

use std::path::Path;

use super::capture::Capture;
use super::header::{Header, Mode};
use super::outcome::{wrong_file, wrong_picture};
use super::replay_console::ReplayConsole;
use super::scratch::ScratchFolder;
use super::session::Session;
use super::{TestFailure, hex};
use crate::catalog::{Choice, Model};
use crate::diagnostic::Finding;
use crate::frontend::{Files, Opened, open};
use crate::machine::Picture;
use crate::repl::Repl;
use crate::subcommand::{
    self, Extras, ListStyle, Page, Photographer, Printer, SubcommandError, exit_status,
};

/// What a replay gave.
pub struct Replayed {
    pub session: Session,
    pub status: u8,
    /// Set if the program hung, or did not take just the input that the transcript has.
    pub abort: Option<TestFailure>,
    /// What is wrong with the files or the screen that it has left.
    pub wrong_outcome: Option<String>,
}

/// Replays a session of a transcript that lies in `folder`.
///
/// # Errors
/// The reason why the session cannot start.
pub fn replay(
    header: &Header,
    expected: &Session,
    folder: &Path,
    disk: &mut dyn Files,
) -> Result<Replayed, String> {
    let choice = Choice { machine: header.machine, dialect: header.dialect };
    let mut scratch = ScratchFolder::new(disk, folder.to_owned(), header);
    let opened =
        header.program.as_deref().map(|path| (path, open(path, choice, None, &mut scratch)));
    scratch.folder.extend(&header.folder);

    let mut console = ReplayConsole::new(header, expected, scratch);
    let mut screen: Option<Picture> = None;
    let photographer: Photographer<'_> = Box::new(|picture, _| {
        screen = picture;
        Ok(())
    });
    let photographer = header.picture.is_some().then_some(photographer);
    let result = run_subcommand(header, opened, photographer, &mut console)?;
    if let Err(SubcommandError::Refused(refusal)) = &result {
        console.capture().report(refusal);
    }
    let wrong_file = wrong_file(header, console.scratch());
    let (session, abort) = console.finish();
    let wrong_outcome =
        wrong_file.or_else(|| wrong_picture(&folder.join(header.picture.as_ref()?), screen, disk));
    Ok(Replayed { session, status: exit_status(&result), abort, wrong_outcome })
}

/// The outcome of the subcommand, or the reason why it cannot start.
fn run_subcommand(
    header: &Header,
    opened: Option<(&Path, Result<Opened, Finding>)>,
    photographer: Option<Photographer<'_>>,
    console: &mut ReplayConsole<'_>,
) -> Result<Result<(), SubcommandError>, String> {
    let choice = Choice { machine: header.machine, dialect: header.dialect };
    Ok(match (opened, header.mode) {
        (None, None | Some(Mode::Repl)) => {
            let mut repl = Repl::new(choice, &header.settings);
            subcommand::serve_repl(&mut repl, photographer, console)
        }
        (None, Some(_)) => return Err("a run needs a `program:` in the header".to_owned()),
        // A program that cannot be read is a mistake in the transcript, unless a status awaits it.
        (Some((_, Err(refusal))), _) if header.status.is_none_or(|status| status == 0) => {
            return Err(refusal.message);
        }
        (Some((_, Err(refusal))), _) => Err(refusal.into()),
        (Some((path, Ok(opened))), None | Some(Mode::Run)) => subcommand::run(
            path,
            opened,
            &header.settings,
            Extras { journal_store: None, photographer },
            console,
        ),
        (Some((path, Ok(opened))), Some(Mode::Repl)) => {
            let mut repl = Repl::new(choice, &header.settings);
            repl.load(path, opened);
            subcommand::serve_repl(&mut repl, photographer, console)
        }
        (Some((_, Ok(opened))), Some(Mode::List)) => {
            subcommand::list(opened, &header.settings, ListStyle::Plain, console.capture())
        }
        (Some((path, Ok(opened))), Some(Mode::Check)) => {
            subcommand::check(path, &opened, &header.settings, console.capture())
        }
        (Some((path, Ok(opened))), Some(Mode::Convert)) => {
            let format = header.format.ok_or("`session: convert` needs a format, as `to: text`")?;
            convert(path, &opened, format, console.capture())
        }
    })
}

fn convert(
    path: &Path,
    opened: &Opened,
    format: &str,
    capture: &mut Capture,
) -> Result<(), SubcommandError> {
    let bytes = subcommand::convert(path, opened, format, Page::default(), capture)?;
    if Model::is_binary_format(format) {
        capture.print(&hex::rows(&bytes));
    } else {
        capture.print(&String::from_utf8_lossy(&bytes));
    }
    Ok(())
}
