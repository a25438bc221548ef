//! The hosts that the `typein` command runs machines against: a terminal for a person, and a pipe
//! for a script.

mod drive;
mod escapes;
mod files;
mod open;
mod output;
mod pipe;
mod prompt;
mod speaker;
mod system;
mod terminal;

use std::io::{IsTerminal, stdin, stdout};
use std::time::Duration;

pub use drive::{RunOutcome, Watcher, drive};
pub use files::{Disk, Files, plain_reason, send, state_folder};
pub use open::{Opened, open};
pub use output::{Output, is_dumb_terminal, window};
pub use pipe::INTERRUPTED;
pub use prompt::{Assistant, Completion, Paste, Prompt, Styles};
pub use speaker::Speaker;

use crate::diagnostic::Finding;
use crate::machine::{Host, Key};

/// A [`Host`] that keeps our own messages apart from the machine's output.
pub trait Frontend: Host {
    /// Shows a finding.
    fn report(&mut self, finding: &Finding);

    /// Whether a person may need reminding of what a command has just put at risk. A replay changes
    /// nothing, and its transcripts do not expect reminders.
    fn wants_reminders(&self) -> bool {
        true
    }

    /// Prints a line of a listing, in colour where that can be seen.
    fn list(&mut self, line: &str, _styles: &Styles) {
        self.print(&format!("{line}\n"));
    }

    /// Shows a short note beside the line that was just typed. If it cannot be put there, it goes
    /// on a line of its own after `subject`, or is left out if `subject` is empty.
    fn annotate(&mut self, note: &str, subject: &str) {
        if !subject.is_empty() {
            self.remark(&format!("{subject}: code {note}"));
        }
    }

    /// While paging is on, listings, remarks and findings pause each time that they fill the
    /// window.
    fn set_paging(&mut self, _is_on: bool) {}

    /// Whether a person is typing, who can see prompts and answer questions.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Adds a line to the history, where the Up key finds it.
    fn add_to_history(&mut self, _line: &str) {}

    /// The files that LOAD and SAVE use.
    fn files(&mut self) -> &mut dyn Files;
}

/// A [`Frontend`] that can also wait for input.
pub trait Console: Frontend {
    /// Reads a line for the REPL, or all the rows of a page that was pasted.
    fn read_command(&mut self, prompt: &Prompt<'_>) -> Result<String, ConsoleError>;

    /// Reads a line for a program, after whatever it has printed on the line so far.
    fn read_answer(&mut self) -> Result<String, ConsoleError>;

    /// Waits for a key until `timeout` has passed, or with `None` for ever.
    fn read_key(&mut self, timeout: Option<Duration>) -> Result<Option<Key>, ConsoleError>;

    /// Lets time pass. Only a console that a person is watching really waits.
    fn wait(&mut self, time: Duration) -> Result<(), ConsoleError>;

    /// Flushes the output, and fails if the run must stop, as it must after Ctrl-C.
    fn poll_interrupt(&mut self) -> Result<(), ConsoleError>;

    /// As [`Console::poll_interrupt`], but in the middle of a slice of a run. A transcript counts
    /// these calls separately.
    fn checkpoint(&mut self) -> Result<(), ConsoleError> {
        self.poll_interrupt()
    }

    /// Asks a question that takes yes or no.
    fn confirm(&mut self, _question: &str) -> Reply {
        Reply::Nobody
    }

    /// Flushes the output, and finishes any file that the console was writing.
    fn close(&mut self) -> Result<(), ConsoleError> {
        Ok(())
    }
}

/// The answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
    /// The user did something else instead. A line that they typed will be read again.
    Neither,
    /// There is nobody to ask, or they have gone.
    Nobody,
}

/// Why a console cannot go on as it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConsoleError {
    /// Ctrl-C.
    Interrupt,
    /// There is no more input.
    EndOfInput,
    /// A program keeps looking for a key, long after the input has ended.
    PolledPastEnd,
    /// Ctrl-C came while a script's input was awaited, which ends the process.
    Cancelled,
    /// Nobody reads the output any more.
    OutputClosed,
    /// Reading or writing failed, for this reason.
    Io(String),
}

/// The console for the process's standard streams. `seed` is the user's choice, if any.
pub fn attach(seed: Option<i64>, speaker: Speaker) -> Box<dyn Console> {
    if stdin().is_terminal()
        && stdout().is_terminal()
        && let Some(editor) = terminal::LineEditor::new()
    {
        Box::new(terminal::Terminal::new(editor, seed, speaker))
    } else {
        Box::new(pipe::Pipe::new(seed, speaker))
    }
}
