//! All that a BASIC has beside variables and flow: its screen, keyboard, speaker and clock.

use std::any::Any;
use std::ops::Range;
use std::time::Duration;

use super::fault::{Fault, Message};
use super::real::Real;
use super::syntax::ast::{Question, StatementKind, Type};
use super::vm::{Meter, StopReason};
use super::words::Value;
use crate::listing::Listing;
use crate::machine::{Answer, Host, Picture, Start, Stop};

/// A comma in PRINT usually moves to the next multiple of this width.
pub const ZONE_WIDTH: usize = 14;

/// A tab moves to the next multiple of this width.
pub const TAB_STOPS: usize = 8;

/// The computer that a dialect runs on. The VM calls it for what every BASIC has, and a dialect's
/// own words reach the rest of it through [`On`](super::words::On).
pub trait System: Any {
    /// Does one part of a PRINT.
    fn print(&mut self, item: Printed<'_>, io: &mut Io<'_>) -> Result<(), Fault>;

    /// Opens an INPUT. If this stops to wait for a line, it is called again after the answer.
    fn begin_input(&mut self, input: &Input, io: &mut Io<'_>) -> Result<(), StopReason>;

    /// The value for one variable of an INPUT, counted from 0. This too may stop for a line.
    fn input_item(
        &mut self,
        input: &Input,
        position: usize,
        io: &mut Io<'_>,
    ) -> Result<Value, StopReason>;

    /// Closes an INPUT, all of whose variables have their values.
    fn end_input(&mut self, _io: &mut Io<'_>) {}

    /// Takes what came of a wait for a line or a key.
    fn answer(&mut self, answer: Answer);

    /// RND.
    fn random(&mut self, argument: f64, host: &mut dyn Host) -> f64;

    /// Prints one of BASIC's own messages, in the dialect's words.
    fn report(&mut self, report: Report<'_>, host: &mut dyn Host);

    /// Gets ready for a run, a direct line or CONT.
    fn start(&mut self, start: Start<'_>, host: &mut dyn Host);

    /// Returns to how it was switched on, for RUN and NEW at the prompt. Settings stay.
    fn reset(&mut self);

    /// Forgets what goes with the variables, when a program clears those.
    fn clear(&mut self) {}

    /// Learns that the current statement has failed, whether or not the program traps that.
    fn abandon_statement(&mut self) {}

    /// Whether ON ERROR GOTO can trap an error.
    fn can_trap(&self, _message: &Message) -> bool {
        true
    }

    /// Brings the host's display up to date, as the run returns to its caller.
    fn update_display(&mut self, _stop: &Stop, _host: &mut dyn Host) {}

    /// Whether time must pass before the program goes on, as it must for a tune.
    fn must_wait(&self) -> bool {
        false
    }

    /// Begins the next such wait, and returns its length.
    fn next_wait(&mut self, _host: &mut dyn Host) -> Option<Duration> {
        None
    }

    /// Whether output is still to be shown, so that those waits come before any question or end.
    fn is_printing(&self) -> bool {
        false
    }

    /// Whether it wants [`System::begin_statement`] called in a program, which slows the run down.
    /// That is done anyway if there is an event trap, or a word whose manner asks for it.
    fn watches_statements(&self, _program: &[&StatementKind]) -> bool {
        false
    }

    /// Learns that a statement is about to run. It may give the line of an event's handler, which
    /// is then called first.
    fn begin_statement(&mut self, _step: &Step<'_>, _host: &mut dyn Host) -> Option<u32> {
        None
    }

    /// Whether something may yet happen to a program that does nothing, without a key.
    fn expects_event(&self) -> bool {
        false
    }

    /// Brings the open files up to date on the drive, and leaves them open.
    fn save_files(&mut self, _host: &mut dyn Host) -> Result<(), Fault> {
        Ok(())
    }

    /// Does what END does beside stopping: closes the files.
    fn end(&mut self, _host: &mut dyn Host) -> Result<(), Fault> {
        Ok(())
    }

    /// Learns what the file of the program held.
    fn note_file(&mut self, _bytes: &[u8]) {}

    /// Changes one of the dialect's settings, or says what is wrong with the name or the value.
    fn set(&mut self, name: &str, _value: &str) -> Result<(), String> {
        Err(no_such_setting(name))
    }

    /// The name of each setting, with its value.
    fn settings(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// What the screen shows, if there is one.
    fn screenshot(&self) -> Option<Picture> {
        None
    }
}

/// The error of [`System::set`] for an unknown name.
pub fn no_such_setting(name: &str) -> String {
    format!("this dialect has no setting {name}")
}

/// What PRINT and INPUT work with.
pub struct Io<'a> {
    pub host: &'a mut dyn Host,
    /// Takes the cost of the work.
    pub meter: &'a mut Meter,
    /// Whether ON ERROR GOTO is in force.
    pub traps_errors: bool,
}

/// A statement that is about to run.
pub struct Step<'a> {
    pub kind: &'a StatementKind,
    /// The number of its line, if it is the first statement of that.
    pub opened_line: Option<u32>,
    /// How many GOSUBs wait for their RETURN.
    pub depth: usize,
    pub is_in_error_handler: bool,
}

/// Another program that the running one goes on with.
#[derive(Debug)]
pub struct Chain {
    pub file: String,
    pub listing: Listing,
    /// If its lines are merged into the running program: those that are deleted first.
    pub merge: Option<Range<u32>>,
    pub kept: Kept,
    pub first_line: Option<u32>,
}

/// The variables that outlast a [`Chain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Nothing,
    /// Those that any COMMON names.
    Common,
    /// All of them, and the user's functions.
    All,
}

/// One part of a PRINT.
#[derive(Clone, Copy)]
pub enum Printed<'a> {
    Number(Real, Type),
    Text(&'a str),
    /// What a comma does.
    NextZone,
    LineEnd,
}

/// An INPUT statement.
#[derive(Debug)]
pub struct Input {
    pub question: Question,
    /// The type of each variable.
    pub kinds: Vec<Type>,
}

/// One of BASIC's own messages. A direct line has no number.
#[derive(Clone, Copy)]
pub enum Report<'a> {
    /// An error that ends the run.
    Error { message: &'a Message, line: Option<u32> },
    /// An error in arithmetic that the run goes on from.
    Warning { message: &'a Message, line: Option<u32> },
    /// STOP or Ctrl-C.
    Break { line: Option<u32> },
}
