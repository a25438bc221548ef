//! What a machine offers, and what it may ask of its host.
//!
//! A machine does no I/O and never blocks. [`Machine::run`] works until the machine needs
//! something and returns the reason; the caller meets the need and calls it again.

mod addressed_listing;
mod check_codes;
mod host;
mod language;
mod loading;
mod mention;
mod picture;
mod summary;
mod text_screen;

use std::ops::Range;
use std::time::Duration;

pub use addressed_listing::AddressedListing;
pub use check_codes::{Scheme, line_code, listing_code, verify_line, verify_listing};
pub use host::{Activity, FRAME, Frame, Host, Key, Panel, Tone};
pub use language::{Format, Language, Loaded, Style, Topic, WholeProgram, highlight_numbered};
pub use loading::read;
pub use mention::{Mention, Role};
pub use picture::Picture;
pub use summary::{check_summary, count_mistakes, error_with_causes, size_summary};
pub use text_screen::{TextCell, TextScreen};

use crate::diagnostic::Finding;
use crate::listing::Listing;

/// A computer or calculator, with a program and the state that it leaves.
pub trait Machine {
    /// Replaces the program. Variables stay, and so does a stopped run where it can.
    fn load(&mut self, listing: &Listing);

    /// Forgets what belongs to the last program, as NEW does on the real machine.
    fn forget(&mut self);

    /// Changes a setting, which has the name and takes the values of its command-line option.
    ///
    /// # Errors
    /// What is wrong with the name or the value.
    fn set(&mut self, name: &str, _value: &str) -> Result<(), String> {
        Err(format!("this machine has no setting {name}"))
    }

    /// The name of each setting, with its value.
    fn settings(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Sets up the work that [`Machine::run`] will do. If `watched`, `run` returns
    /// [`Stop::Step`] before each step.
    ///
    /// # Errors
    /// The reasons why it cannot start.
    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>>;

    /// Works until there is a reason to stop, and for a few hundredths of a second at most.
    fn run(&mut self, host: &mut dyn Host) -> Stop;

    /// Hands over what [`Stop::WantsLine`] or [`Stop::WantsKey`] asked for.
    fn answer(&mut self, answer: Answer);

    /// Sets the unfinished run aside, for [`Start::Continue`] to take up.
    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host);

    /// Gives up the run that was set aside, because its lines have moved. Variables stay.
    fn abandon(&mut self);

    /// Whether there is a run that [`Start::Continue`] would try to take up.
    fn is_suspended(&self) -> bool;

    /// If the next line typed is text for the machine and never a command, the mode in which it is.
    fn text_mode(&self) -> Option<TextMode> {
        None
    }

    /// Gives up a typed object that waits for more lines, and returns its text.
    fn drop_unfinished(&mut self) -> Option<String> {
        None
    }

    /// Whether a line is the machine's even though it has the form of a command.
    fn claims(&self, _line: &str) -> bool {
        false
    }

    /// The variables or registers in use: each name with its value.
    fn variables(&self) -> Vec<(String, String)>;

    /// The value of one variable or register, in full, for WATCH.
    ///
    /// # Errors
    /// What can be watched, if this cannot.
    fn value_of(&self, name: &str) -> Result<String, &'static str>;

    /// The numbers of the lines, or the addresses, that have begun to run since this was last
    /// asked. One that has been given before may be left out.
    fn take_reached(&mut self) -> Vec<u32>;

    /// The key that a stopped program plainly waits for, which Enter alone then presses.
    fn awaited_key(&self) -> Option<&'static str> {
        None
    }

    /// Whether a finding only advises a setting that the machine has already.
    fn has_heeded(&self, _finding: &Finding) -> bool {
        false
    }

    /// The programs that were typed into variables, and so are in no listing: each name with its
    /// text.
    fn stored_programs(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// All the variables, as a listing that [`Machine::restore_variables`] takes.
    fn variables_as_listing(&self) -> Listing {
        Listing::default()
    }

    /// If a listing is such a list of variables, stores each whose name is free.
    fn restore_variables(&mut self, _listing: &Listing) -> Option<Restored> {
        None
    }
}

/// The names of the variables in a listing of them.
#[derive(Default)]
pub struct Restored {
    pub stored: Vec<String>,
    /// Those that hold something else already, and keep it.
    pub taken: Vec<String>,
}

/// The cause of the error when a question gets [`Answer::Nothing`].
pub const INPUT_ENDED: &str = "the input ended while the program was waiting for it";

/// A state in which no line is a command.
#[derive(Clone, Copy)]
pub struct TextMode {
    /// It stands in the prompt.
    pub name: &'static str,
    pub way_out: &'static str,
    /// Whether the lines are program text, which may have come in wrappings.
    pub takes_code: bool,
}

/// The choices that are made when a machine is switched on.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Whether a prompt follows a run, from which a stopped program can be continued.
    pub at_prompt: bool,
}

/// Something that a machine lets its user choose: an option, a line of a transcript's header, and
/// an operand of SET.
pub struct Setting {
    pub name: &'static str,
    /// What stands for the value in the help.
    pub value: &'static str,
    pub help: &'static str,
}

/// Work to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start<'a> {
    /// The program, from its beginning or from the line of this number.
    Run(Option<u32>),
    /// The run that was set aside.
    Continue,
    /// A line typed to be run at once.
    Line(&'a str),
}

/// Why [`run`](crate::Machine::run) returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The work is done, or the program stopped itself.
    Finished,
    /// The work ended in an error, which the machine has shown in its own words.
    Failed(Finding),
    /// It needs a line of input.
    WantsLine,
    /// It needs a key, and will wait for one this long, or for ever.
    WantsKey(Option<Duration>),
    /// It wants time to pass: a calculator's pause, or the rest of a video frame.
    Wait(Duration),
    /// A watched run is about to take this step. Only the REPL watches.
    #[doc(hidden)]
    Step(Position),
    /// It has used up its slice of time, and wants to go on.
    Yield,
    /// The slice has cost so much work that Ctrl-C must be looked for before it ends. Transcripts
    /// count slices, which therefore cannot be made shorter. The library gives this as
    /// [`Stop::Yield`].
    #[doc(hidden)]
    Checkpoint,
}

/// A step of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The number of its line.
    pub line: u32,
    /// The bytes of the line's text that make the step.
    pub span: Range<usize>,
    /// Whether it is the line's first step.
    pub opens_line: bool,
    /// The text that `span` is in, if that is not the line's own.
    pub text: Option<String>,
}

/// What a machine was waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A line, without its end.
    Line(String),
    /// A key.
    Key(Key),
    /// Nothing came: the input has ended, or the time for a key is up.
    Nothing,
}

/// Why a run is set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspension {
    /// Ctrl-C. The machine says so in its own words.
    Interrupt,
    /// A breakpoint, or the end of a single step.
    Debugger,
}
