//! The interfaces between a machine and the rest of the program.
//!
//! - [`Machine`] runs programs.
//! - [`Language`] reads, checks and colours program text without running it.
//! - [`Host`] is what a running machine may call: output, the clock, polled keys and sound.
//!
//! A machine does no I/O and never blocks. [`Machine::run`] works until the machine needs
//! something, such as a line of input, and returns a [`Stop`] that says what. The caller meets the
//! need and calls `run` again.

mod addressed_listing;
mod check_codes;
mod drive;
mod host;
mod keyboard;
mod language;
mod loading;
mod mention;
mod sound;
pub mod speed;
mod summary;

use std::ops::Range;
use std::time::Duration;

pub use addressed_listing::AddressedListing;
pub use check_codes::{Scheme, line_code, listing_code, verify_line, verify_listing};
pub use drive::{Drive, FOLDER_MARK, MemoryDrive, check_file_name, check_file_size};
pub use host::{Activity, FRAME, Frame, Host, Inspection, Panel};
pub use keyboard::{Key, KeyCode, Keyboard, Keypad};
pub use language::{
    BarcodeRow, Claim, Format, Language, Loaded, Style, Topic, WholeProgram, highlight_numbered,
};
pub use loading::read;
pub use mention::{Mention, Role};
pub use sound::{Tone, Waveform};
pub use summary::{check_summary, count_mistakes, error_with_causes, size_summary};

use crate::diagnostic::Finding;
use crate::listing::Listing;
pub use crate::screen::{Picture, TextCell, TextScreen};

/// A computer or calculator, with its program, its variables and any run in progress.
pub trait Machine {
    /// Replaces the program. Variables stay, and so does a suspended run where that is possible.
    fn load(&mut self, listing: &Listing);

    /// Tells the machine what the file of its program held, for a program that can list itself.
    fn note_file(&mut self, _bytes: &[u8]) {}

    /// Fits what was read from a file to the settings that the user has chosen, before the file's
    /// own are applied.
    fn adapt(&self, _loaded: &mut Loaded) {}

    /// Its language, if its settings make that differ from its model's.
    fn language(&self) -> Option<&'static dyn Language> {
        None
    }

    /// Clears the state that belongs to the last program, as NEW does on the real machine.
    fn clear_program_state(&mut self);

    /// Changes a setting. The name and the values are those of its command-line option.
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

    /// Sets up the work that [`Machine::run`] will do. If `watched`, `run` returns [`Stop::Step`]
    /// before each step, for the debugger.
    ///
    /// # Errors
    /// The reasons why the work cannot start.
    fn start(
        &mut self,
        start: Start<'_>,
        watched: bool,
        host: &mut dyn Host,
    ) -> Result<(), Vec<Finding>>;

    /// Works until there is a reason to stop, and for a few hundredths of a second at most. What is
    /// done between two [`Stop::Yield`]s is called a slice.
    fn run(&mut self, host: &mut dyn Host) -> Stop;

    /// Hands over what [`Stop::WantsLine`] or [`Stop::WantsKey`] asked for.
    fn answer(&mut self, answer: Answer);

    /// Suspends the unfinished run, so that [`Start::Continue`] can resume it.
    fn suspend(&mut self, cause: Suspension, host: &mut dyn Host);

    /// Writes out the files that the program has open, since its run will not go on. A run that
    /// ends or is suspended does that itself.
    fn save_files(&mut self, _host: &mut dyn Host) {}

    /// Discards the suspended run, because its lines have moved. Variables stay.
    fn discard_run(&mut self);

    /// Whether there is a run that [`Start::Continue`] would try to resume.
    fn is_suspended(&self) -> bool;

    /// The mode that the machine is in, if that makes every typed line its own input and never a
    /// REPL command: the HP-41's ALPHA mode, or an RPL object that is still open.
    fn text_mode(&self) -> Option<TextMode> {
        None
    }

    /// Discards a typed object that is waiting for more lines, and returns its text so far.
    fn drop_unfinished(&mut self) -> Option<String> {
        None
    }

    /// Whether a line that looks like a REPL command is for the machine instead, as it is when an
    /// RPL variable has the name of a command.
    fn claims(&self, _line: &str) -> bool {
        false
    }

    /// The variables or registers in use: each name with its value.
    fn variables(&self) -> Vec<(String, String)>;

    /// The value of one variable or register, in full, for WATCH.
    ///
    /// # Errors
    /// If `name` cannot be watched, a description of what can.
    fn value_of(&self, name: &str) -> Result<String, &'static str>;

    /// The numbers of the lines, or the addresses, that have begun to run since the last call. One
    /// that an earlier call returned may be left out.
    fn take_reached(&mut self) -> Vec<u32>;

    /// What the screen shows now, pixel for pixel. `None` if the machine has no screen.
    fn screenshot(&self) -> Option<Picture> {
        None
    }

    /// The display of a machine that is at rest, if it always has one in view.
    fn panel_at_rest(&self) -> Option<Panel> {
        None
    }

    /// The keyboard that it names to its host when a run starts.
    fn keyboard(&self) -> Keyboard {
        Keyboard::Typing
    }

    /// The key that a stopped program is evidently waiting for, such as R/S. Enter alone at the
    /// prompt then presses that key.
    fn awaited_key(&self) -> Option<&'static str> {
        None
    }

    /// Whether a finding only advises a setting that is already in force, and so need not be shown.
    fn already_follows(&self, _finding: &Finding) -> bool {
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

    /// Stores each variable of a listing made by [`Machine::variables_as_listing`], unless its name
    /// is in use. `None` if the listing is not of that kind.
    fn restore_variables(&mut self, _listing: &Listing) -> Option<Restored> {
        None
    }
}

/// What [`Machine::restore_variables`] did.
#[derive(Default)]
pub struct Restored {
    /// The names of the variables that were stored.
    pub stored: Vec<String>,
    /// The names that already held something else, which they keep.
    pub taken: Vec<String>,
}

/// The message of the error when a program that needs input gets [`Answer::Nothing`].
pub const INPUT_ENDED: &str = "the input ended while the program was waiting for it";

/// A mode in which every typed line goes to the machine, and none is a REPL command.
#[derive(Clone, Copy)]
pub struct TextMode {
    /// What the prompt shows in this mode.
    pub name: &'static str,
    /// A hint that tells the user how to leave the mode.
    pub exit_hint: &'static str,
    /// The line that leaves the mode, unless Ctrl-C does.
    pub exit_line: Option<&'static str>,
    /// Whether the lines are program text, from which wrappings such as mail quoting are taken off.
    pub takes_code: bool,
}

/// The choices that are made when a machine is switched on.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Whether a prompt follows a run, from which a stopped program can be continued.
    pub at_prompt: bool,
}

/// Something that a machine lets its user choose. It is at once a command-line option, a line of a
/// transcript's header, and an operand of SET.
#[derive(Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The name of the option, without its dashes.
    pub name: &'static str,
    /// The placeholder for the value in the help.
    pub value: &'static str,
    /// What it does, and the values that it takes.
    pub help: &'static str,
}

impl Setting {
    /// The placeholder of a setting whose option alone turns it on.
    pub(crate) const SWITCH: &str = "on|off";
}

/// What [`start`](crate::Machine::start) is to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start<'a> {
    /// The program, from its beginning or from the line of this number.
    Run(Option<u32>),
    /// The run that was interrupted or that stopped itself, from where it left off.
    Continue,
    /// A line typed to be run at once.
    Line(&'a str),
}

/// Why [`run`](crate::Machine::run) returned.
///
/// After [`Stop::Finished`] or [`Stop::Failed`] the run is over. After any other, meet the need, if
/// there is one, and call `run` again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The work is done, or the program stopped itself.
    Finished,
    /// The work ended in an error. The machine has already shown its own message for that; the
    /// finding gives the cause in plain words.
    Failed(Finding),
    /// The program needs a line of input. Pass it to [`answer`](crate::Machine::answer).
    WantsLine,
    /// The program needs a key, and will wait this long for one, or with `None` for ever. Pass the
    /// key to [`answer`](crate::Machine::answer), or [`Answer::Nothing`] if none comes.
    WantsKey(Option<Duration>),
    /// The program wants this much time to pass: a calculator's pause, or the rest of a video
    /// frame.
    Wait(Duration),
    /// A watched run is about to take this step. Only the REPL watches.
    #[doc(hidden)]
    Step(Position),
    /// The machine needs nothing. It has done one slice of work, and returns so that the caller can
    /// update its display or interrupt the run.
    Yield,
    /// The slice is not over, but has cost so much work that Ctrl-C must be checked for. It cannot
    /// simply end early, because transcripts count slices. The library reports this as
    /// [`Stop::Yield`].
    #[doc(hidden)]
    Checkpoint,
}

/// Where a step of the program is in the listing.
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

/// The reply to [`Stop::WantsLine`] or [`Stop::WantsKey`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A line, without its line end.
    Line(String),
    /// A key.
    Key(Key),
    /// Nothing came: the input has ended, or the time for a key is up.
    Nothing,
}

/// Why a run is suspended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspension {
    /// Ctrl-C, which the machine reports in its own words.
    Interrupt,
    /// A breakpoint, the end of a single step, or anything else that the machine need not report.
    Debugger,
}
