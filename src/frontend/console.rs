//! A front end that meets a need within one call: a terminal, a pipe, a recording or a replay.

use std::time::Duration;

use super::{Frontend, Input, Prompt, Reply};
use crate::machine::Key;

/// A [`Frontend`] that can also wait for input.
pub trait Console: Frontend {
    /// Reads a line for the REPL, or all the rows of a page that was pasted.
    fn read_command(&mut self, prompt: &Prompt) -> Result<String, ConsoleError>;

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

    /// The same, where one key is to answer, without Enter.
    fn confirm_by_key(&mut self, question: &str) -> Reply {
        self.confirm(question)
    }

    /// Flushes the output, and finishes any file that the console was writing.
    fn close(&mut self) -> Result<(), ConsoleError> {
        Ok(())
    }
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

impl ConsoleError {
    /// The input that this stands for. `None` if no more input can come.
    pub fn as_input(&self) -> Option<Input> {
        match self {
            Self::Interrupt => Some(Input::Interrupt),
            Self::EndOfInput => Some(Input::End),
            Self::PolledPastEnd => Some(Input::PolledPastEnd),
            Self::Cancelled | Self::OutputClosed | Self::Io(_) => None,
        }
    }
}
