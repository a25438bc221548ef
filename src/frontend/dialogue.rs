//! How work that talks with the user waits: it returns what it needs, and is resumed with that.

use std::time::Duration;

use super::{Frontend, Prompt};
use crate::machine::Key;

/// Work that takes turns with the user, and never blocks: the REPL, practice, or a program's run.
pub trait Dialogue {
    /// Goes on until there is something to wait for. `input` is what came of the last [`Need`], and
    /// at the start is [`Input::Nothing`].
    fn resume(&mut self, input: Input, front: &mut dyn Frontend) -> Need;

    /// Puts any work in safety, because the front end has failed and no input will come.
    fn abandon(&mut self, _front: &mut dyn Frontend) {}
}

/// Why [`Session::run`](crate::Session::run) returned.
///
/// After any but [`Need::Exit`], [`supply`](crate::Session::supply) what is needed, if anything is,
/// and call `run` again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Need {
    /// A line typed at the prompt, as [`Input::Line`].
    Command(Prompt),
    /// A reply: [`Input::Yes`], [`Input::No`], or [`Input::Interrupt`] for neither.
    #[non_exhaustive]
    Confirmation {
        /// The question, in a whole sentence.
        question: String,
        /// Whether it is one of many, so that one key should answer it, without Enter.
        takes_one_key: bool,
    },
    /// A line for the running program, after whatever it has printed, as [`Input::Line`].
    Line,
    /// A key for the running program, which will wait this long for one, or with `None` for ever.
    /// If the time passes, supply [`Input::Nothing`].
    Key(Option<Duration>),
    /// The running program wants this much time to pass.
    Wait(Duration),
    /// Nothing. A program has done one slice of work, and the caller can now update its display or
    /// supply [`Input::Interrupt`].
    Yield,
    /// As [`Need::Yield`], in the middle of a costly slice. A transcript counts these apart, and
    /// the library reports them as `Yield`.
    #[doc(hidden)]
    Checkpoint,
    /// The user has left.
    Exit,
}

/// What came of a [`Need`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A line, without its line end, or all the lines of a paste.
    Line(String),
    /// A key.
    Key(Key),
    /// The answer yes.
    Yes,
    /// The answer no.
    No,
    /// The time has passed, and nothing came.
    Nothing,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D, or the end of a script's input. To a question, it says that nobody is there.
    End,
    /// A script's input ended long ago, and the program still looks for a key.
    #[doc(hidden)]
    PolledPastEnd,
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

impl From<Reply> for Input {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Yes => Self::Yes,
            Reply::No => Self::No,
            Reply::Neither => Self::Interrupt,
            Reply::Nobody => Self::End,
        }
    }
}

impl From<Input> for Reply {
    fn from(input: Input) -> Self {
        match input {
            Input::Yes => Self::Yes,
            Input::No => Self::No,
            Input::End | Input::PolledPastEnd => Self::Nobody,
            Input::Line(_) | Input::Key(_) | Input::Nothing | Input::Interrupt => Self::Neither,
        }
    }
}
