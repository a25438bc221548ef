//! Runs compiled BASIC. All state is here and none on Rust's stack, so a run can stop between any
//! two instructions.

mod arrays;
mod dispatch;
mod execute;
mod functions;
mod gw;
mod loops;
mod numbers;
mod reading;
mod relocate;
mod screen;
mod strings;

pub use screen::ZONE_WIDTH;
use std::time::Duration;

use arrays::Arrays;
use functions::Functions;
use loops::Loops;
use numbers::Numbers;
use reading::Keyboard;
pub use screen::Screen;
use strings::Strings;

use super::compile::{Address, DefaultTypes, Entry, Image, Reg, Symbols, Value};
use super::dialect::Dialect;
use super::fault::Fault;
use super::gw::{self as gw_basic, Computer};
use super::number;
use super::program::Point;
use super::random::Generator;
use super::syntax::ast::Type;
use crate::diagnostic::abridged;
use crate::machine::Host;

/// A slice ends after this many jumps, or work that takes as long.
const SLICE: i64 = 100_000;
/// Within a slice there is a checkpoint after so much effort, which is counted in quick
/// instructions.
const EFFORT_BETWEEN_CHECKPOINTS: usize = 8_000_000;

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
    Yield,
    Checkpoint,
    Fault(Fault),
    /// An error that the compiler foresaw, in the image's table of faults.
    Raised(Entry),
    /// GW-BASIC's, as are those below. It will wait this long for a key, or for ever.
    WantsKey(Option<Duration>),
    /// There are notes to play, or time to pass.
    Notes,
    Clear,
    Run(Option<u32>),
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
    /// How much of the slice has been used.
    spent: i64,
    /// The work since the last checkpoint that `spent` does not count in full.
    effort: usize,
    /// What was added to `spent` only to make the dispatch loop stop at its next jump.
    borrowed: i64,
    strings: Strings,
    arrays: Arrays,
    loops: Loops,
    /// Where each waiting GOSUB goes on.
    returns: Vec<Address>,
    functions: Functions,
    /// The next item of DATA.
    next_item: usize,
    keyboard: Keyboard,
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
        self.borrowed = 0;
    }

    /// Counts work. Once there has been too much, the run stops at its next jump.
    #[inline]
    fn exert(&mut self, effort: usize) {
        self.effort += effort;
        if self.effort >= EFFORT_BETWEEN_CHECKPOINTS && self.borrowed == 0 {
            self.borrowed = SLICE;
            self.spent += SLICE;
        }
    }

    /// Why to stop, once `spent` has reached the size of a slice.
    fn pause(&mut self) -> StopReason {
        self.spent -= std::mem::take(&mut self.borrowed);
        self.effort = 0;
        if self.spent < SLICE {
            return StopReason::Checkpoint;
        }
        self.begin_slice();
        StopReason::Yield
    }
}

impl Vm {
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
    pub fn supply(&mut self, line: Option<String>) {
        self.state.keyboard.supply(line);
        self.state.screen.note_enter();
    }

    pub fn screen(&mut self) -> &mut Screen {
        &mut self.state.screen
    }

    /// The point before the statement that will run next, or that is calling a function.
    pub fn upcoming(&self, image: &Image) -> Option<Point> {
        image.point_before(self.state.functions.outermost_call().unwrap_or(self.state.pc))
    }

    /// The point before the statement that ran last, or that is calling a function.
    pub fn latest(&self, image: &Image) -> Option<Point> {
        image.point_before(
            self.state.functions.outermost_call().unwrap_or(self.state.pc.saturating_sub(1)),
        )
    }

    pub fn is_in_function(&self) -> bool {
        self.state.functions.outermost_call().is_some()
    }

    /// Gives up the statement in hand, so that parameters no longer hide their variables.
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

    /// The value of a variable, or with subscripts of an element. `key` is its name as it counts.
    pub fn value_of(
        &self,
        (kind, key): (Type, &str),
        subscripts: &[usize],
        symbols: &Symbols,
        dialect: Dialect,
    ) -> String {
        let names = if subscripts.is_empty() { &symbols.variables } else { &symbols.arrays };
        let id = names.of(kind).find(key);
        if kind == Type::Text {
            let text = match id {
                Some(id) if subscripts.is_empty() => self.state.strings.get(Reg::variable(id)),
                _ => id
                    .and_then(|id| self.state.arrays.peek_text(id, subscripts))
                    .unwrap_or_default(),
            };
            return format!("\"{}\"", shown_text(text, dialect));
        }
        let x = match id {
            Some(id) if subscripts.is_empty() => {
                self.numbers.get(Value { kind, reg: Reg::variable(id) })
            }
            _ => {
                id.and_then(|id| self.state.arrays.peek_number(kind, id, subscripts)).unwrap_or(0.0)
            }
        };
        shown_number(x, kind, dialect).trim().to_owned()
    }

    /// The variables that are not 0 or empty, and every array, by name.
    pub fn variables(&self, symbols: &Symbols, dialect: Dialect) -> Vec<(String, String)> {
        let number = |x: f64, kind: Type| shown_number(x, kind, dialect);
        let text = |text: &[char]| format!("\"{}\"", abridged(&shown_text(text, dialect)));
        let mut all = self.state.arrays.describe(symbols, &number, &text);
        for kind in [Type::Number, Type::Double, Type::Text] {
            all.extend(symbols.variables.of(kind).iter().filter_map(|(id, name)| {
                let (reg, name) = (Reg::variable(id), name.to_owned());
                match kind {
                    Type::Text => Some(self.state.strings.get(reg))
                        .filter(|it| !it.is_empty())
                        .map(|it| (name, text(it))),
                    _ => Some(self.numbers.get(Value { kind, reg }))
                        .filter(|&x| x != 0.0)
                        .map(|x| (name, number(x, kind))),
                }
            }));
        }
        all.sort();
        all
    }
}

fn shown_number(x: f64, kind: Type, dialect: Dialect) -> String {
    match dialect {
        Dialect::Vintage => number::describe(x as f32),
        Dialect::Gw => gw_basic::number::format(x, kind),
    }
}

fn shown_text(text: &[char], dialect: Dialect) -> String {
    text.iter()
        .map(|&c| if dialect == Dialect::Gw { gw_basic::codepage::glyph(c as u8) } else { c })
        .collect()
}
