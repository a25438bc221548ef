//! Runs compiled BASIC. All state is here and none on Rust's stack, so a run can stop between any
//! two instructions.
//!
//! `dispatch` is the fast path, and hands whatever it cannot finish to `execute`.

// A new instruction must not compile until it is handled.
#![deny(clippy::wildcard_enum_match_arm)]

mod arrays;
mod dispatch;
mod execute;
mod functions;
mod gw;
mod input;
mod inspect;
mod loops;
mod numbers;
mod on_error;
mod relocate;
mod screen;
mod string_ops;
mod strings;

use std::time::Duration;

use arrays::Arrays;
use functions::Functions;
use input::InputState;
use loops::Loops;
use numbers::Numbers;
pub use screen::{Screen, ZONE_WIDTH};
use strings::Strings;

use super::compile::{Address, DefaultTypes, Image, Symbols, TableIndex};
use super::fault::Fault;
use super::gw::Computer;
use super::program::Point;
use super::random::Generator;
use crate::machine::Host;

/// A slice ends after this many jumps, or work that takes as long.
const SLICE: i64 = 100_000;
/// Within a slice there is a checkpoint after this much effort, which is counted in fast
/// instructions.
const EFFORT_BETWEEN_CHECKPOINTS: usize = 8_000_000;
/// Copying this many characters takes as long as a jump.
const CHARS_PER_JUMP: usize = 16;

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
    /// An error that the compiler found, by its index in the image's table of faults.
    DeferredError(TableIndex),

    // GW-BASIC's own.
    /// The program will wait this long for a key, or with `None` for ever.
    WantsKey(Option<Duration>),
    /// There are notes to play, or time to pass.
    Notes,
    Clear,
    Run(Option<u32>),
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
    pub image: &'a Image,
    pub symbols: &'a Symbols,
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
    /// How much of the slice has been used, in jumps.
    spent: i64,
    /// The work since the last checkpoint that `spent` does not count in full.
    effort: usize,
    /// What was added to `spent` only to make the dispatch loop stop at its next jump.
    spent_to_force_stop: i64,
    strings: Strings,
    arrays: Arrays,
    loops: Loops,
    /// The return address of each waiting GOSUB.
    returns: Vec<Address>,
    functions: Functions,
    /// The index of the next item of DATA.
    next_data_item: usize,
    input: InputState,
    screen: Screen,
    /// Seeded when it is first needed.
    generator: Option<Generator>,
    last_random: f32,
    computer: Box<Computer>,
}

impl State {
    fn begin_slice(&mut self) {
        self.spent = 0;
        self.effort = 0;
        self.spent_to_force_stop = 0;
    }

    /// Counts work. Once there has been too much, the run stops at its next jump.
    #[inline]
    fn add_effort(&mut self, effort: usize) {
        self.effort += effort;
        if self.effort >= EFFORT_BETWEEN_CHECKPOINTS && self.spent_to_force_stop == 0 {
            self.spent_to_force_stop = SLICE;
            self.spent += SLICE;
        }
    }

    /// Counts the handling of characters against the slice.
    #[inline]
    fn spend_on_chars(&mut self, count: usize) {
        self.spent += (count / CHARS_PER_JUMP) as i64;
    }

    /// Counts a step against the slice, and pauses if that is used up. This is for the ways to
    /// run for ever without a jump.
    #[inline]
    fn spend_or_pause(&mut self, cost: i64) -> Result<(), StopReason> {
        self.spent += cost;
        if self.spent >= SLICE { Err(self.pause()) } else { Ok(()) }
    }

    /// Why to stop, once `spent` has reached the size of a slice.
    fn pause(&mut self) -> StopReason {
        self.spent -= std::mem::take(&mut self.spent_to_force_stop);
        self.effort = 0;
        if self.spent < SLICE {
            return StopReason::Checkpoint;
        }
        self.begin_slice();
        StopReason::Yield
    }
}

impl Vm {
    /// Sets where the run goes on, with a fresh slice.
    pub fn jump(&mut self, address: Address) {
        self.state.pc = address;
        self.state.begin_slice();
    }

    /// Goes back to the probe that was just met, and returns its address.
    pub fn back_to_probe(&mut self) -> Address {
        self.state.pc = self.state.pc.saturating_sub(1);
        self.state.pc
    }

    /// Hands INPUT its line, or with `None` tells it that there are no more.
    pub fn supply_line(&mut self, line: Option<String>) {
        self.state.input.supply_line(line);
        self.state.screen.note_enter();
    }

    pub fn screen(&mut self) -> &mut Screen {
        &mut self.state.screen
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

    /// Forgets the open loops and the waiting GOSUBs.
    pub fn abandon_run(&mut self) {
        self.state.loops.relocate(|_| None);
        self.state.returns.clear();
    }
}
