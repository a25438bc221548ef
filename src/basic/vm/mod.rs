//! Runs compiled BASIC. All state is here and none on Rust's stack, so a run can stop between any
//! two instructions.
//!
//! `dispatch` runs the quick code, and hands whatever it cannot finish to `execute`.

// A new instruction must not compile until it is handled.
#![deny(clippy::wildcard_enum_match_arm)]

mod array;
mod arrays;
mod call;
mod chain;
mod checked;
mod control;
mod dispatch;
mod elements;
mod execute;
mod flow;
mod functions;
mod idle;
mod inspect;
mod io;
mod loops;
mod meter;
mod numbers;
mod on_error;
mod quick_strings;
mod relocate;
mod single;
mod string_ops;
mod strings;

use std::time::Duration;

use arrays::Arrays;
pub use call::{ArrayRef, Call, VariableRef};
pub use checked::INSTRUCTION_COST;
use functions::Functions;
pub use idle::IdleWatch;
use loops::Loops;
#[cfg(test)]
pub use meter::SLICE;
pub use meter::{CHARS_PER_JUMP, Meter};
use numbers::Numbers;
use on_error::ErrorTrap;
pub use string_ops::to_length;
use strings::Strings;

use super::compile::{Address, DefaultTypes, Image, Symbols, TableIndex};
use super::dialect::Dialect;
use super::fault::Fault;
use super::program::Point;
use super::system::{Chain, System};
use crate::machine::Host;

/// Why the VM stopped.
#[derive(Debug)]
pub enum StopReason {
    End,
    EndDirect,
    Stop,
    /// A statement of a watched program is about to run.
    Watch,
    /// A line is reached for the first time.
    Probe,
    WantsLine,
    /// The slice is used up.
    Yield,
    /// The slice goes on, but there has been enough work to look for an interrupt.
    Checkpoint,
    Fault(Fault),
    /// The answer to an INPUT is refused with this message, and its whole line runs again.
    RepeatLine(Fault),
    /// An error that the compiler found, by its index in the image's table of faults.
    DeferredError(TableIndex),
    /// The program will wait this long for a key, or with `None` for ever.
    WantsKey(Option<Duration>),
    /// The system wants time to pass before the program goes on.
    Waits,
    /// The program clears its variables.
    Clear,
    /// The program starts itself again, perhaps at a line.
    Run(Option<u32>),
    /// The program goes on with another.
    Chain(Box<Chain>),
    /// The default types have changed, so the program must be compiled again.
    Retype(DefaultTypes),
}

impl From<Fault> for StopReason {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// What a run needs from outside the VM.
pub struct Context<'a> {
    pub dialect: &'a Dialect,
    pub image: &'a Image,
    pub symbols: &'a Symbols,
    pub system: &'a mut dyn System,
    pub host: &'a mut dyn Host,
}

/// The variables of a program, and the state of its run.
#[derive(Default)]
pub struct Vm {
    /// Kept apart from the rest so that the dispatch loop can hold it in a register.
    numbers: Numbers,
    state: State,
}

#[derive(Default)]
struct State {
    /// The next instruction.
    pc: Address,
    meter: Meter,
    strings: Strings,
    arrays: Arrays,
    loops: Loops,
    /// The return address of each waiting GOSUB.
    returns: Vec<Address>,
    functions: Functions,
    /// The index of the next item of DATA.
    next_data_item: usize,
    trap: ErrorTrap,
    /// Counts the output, and the calls of natives that [make progress](super::words::NativeFn).
    progress: u64,
}

impl State {
    /// The number of the line that is running, or that is calling a function of one line.
    fn line_number(&self, image: &Image) -> Option<u32> {
        image.line_number_at(self.functions.outermost_call().unwrap_or(self.pc.saturating_sub(1)))
    }
}

impl Vm {
    /// Sets where the run goes on, with a fresh slice.
    pub fn jump(&mut self, address: Address) {
        self.state.pc = address;
        self.state.meter.begin_slice();
    }

    #[cfg(test)]
    pub fn meter(&mut self) -> &mut Meter {
        &mut self.state.meter
    }

    /// Goes back to the probe that was just met, and returns its address.
    pub fn back_to_probe(&mut self) -> Address {
        self.state.pc = self.state.pc.saturating_sub(1);
        self.state.pc
    }

    /// The point before the statement that will run next, or that is calling a function.
    pub fn next_statement(&self, image: &Image) -> Option<Point> {
        image.point_before(self.state.functions.outermost_call().unwrap_or(self.state.pc))
    }

    /// The point before the statement that ran last, or that is calling a function.
    pub fn last_statement(&self, image: &Image) -> Option<Point> {
        let last_instruction = self.state.pc.saturating_sub(1);
        image.point_before(self.state.functions.outermost_call().unwrap_or(last_instruction))
    }

    pub fn is_in_function(&self) -> bool {
        self.state.functions.outermost_call().is_some()
    }

    /// Gives up the current statement, so that parameters no longer shadow their variables.
    pub fn abandon_statement(&mut self) {
        self.state.functions.unwind(&mut self.numbers, &mut self.state.strings);
    }

    /// Takes back a GOSUB that turned out to lead nowhere.
    pub fn cancel_gosub(&mut self) {
        self.state.returns.pop();
    }

    /// Forgets the open loops, the waiting GOSUBs, and the calls of functions.
    pub fn abandon_run(&mut self) {
        self.state.loops.relocate(|_| None);
        self.state.returns.clear();
        self.state.functions.unwind_all(&mut self.numbers, &mut self.state.strings);
    }
}
