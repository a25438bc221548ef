//! A program: one flat run of operations with its jumps resolved, which also prints as its text.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::{Bulk, Measured, Name, Object, PART_BYTES};
use crate::rpl::commands::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    If,
    IfErr,
    Then,
    Else,
    End,
    Case,
    Start,
    For,
    Next,
    Step,
    Do,
    Until,
    While,
    Repeat,
    Dir,
}

impl Word {
    const NAMES: [(Self, &str); 15] = [
        (Self::If, "IF"),
        (Self::IfErr, "IFERR"),
        (Self::Then, "THEN"),
        (Self::Else, "ELSE"),
        (Self::End, "END"),
        (Self::Case, "CASE"),
        (Self::Start, "START"),
        (Self::For, "FOR"),
        (Self::Next, "NEXT"),
        (Self::Step, "STEP"),
        (Self::Do, "DO"),
        (Self::Until, "UNTIL"),
        (Self::While, "WHILE"),
        (Self::Repeat, "REPEAT"),
        (Self::Dir, "DIR"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|&&(_, known)| known == name).map(|&(word, _)| word)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|&&(word, _)| word == self).map_or("", |&(_, name)| name)
    }
}

/// What a word of a structure does. Each number is a place in the program.
#[derive(Clone, Debug, PartialEq)]
pub enum Flow {
    Nothing,
    Jump(usize),
    /// Takes a test, and jumps if it is false.
    Unless(usize),
    /// Sets a trap, whose handler is there.
    Trap(usize),
    /// Removes the trap, and jumps past the handler.
    Untrap(usize),
    /// Takes a start and a limit. A counter with a name is a local variable.
    Loop(Option<Name>),
    /// Adds 1 to the counter, and goes back unless the loop is done.
    Next(usize),
    /// Likewise, with a step from the stack.
    Step(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Push(Object),
    /// An unquoted name.
    Evaluate(Object),
    Command(&'static Command),
    Structure(Word, Flow),
    /// `→ a b`, and whether `«` follows it.
    Bind(Rc<[Name]>, bool),
    /// Evaluates the top of the stack, and is not written.
    Call,
    /// Drops so many locals, and whether that is written `»`.
    Unbind(usize, bool),

    // The rest occur only in the programs that evaluate algebraics and process lists.
    /// `F(…)`: calls a function, or takes an element, with so many arguments.
    Apply(Object, usize),
    /// A question that was interrupted, and is to be asked again.
    Ask(Rc<Question>),
    /// Takes a value that hides a global variable until `Reveal`.
    Hide(Name),
    Reveal,
    /// Makes a list of what lies above so many levels, if anything does.
    Collect(usize),
}

/// What a program waits for the user to give.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// A key, and whether to wait for it.
    Key(bool),
    /// A line, and what stands for an empty one.
    Input(String),
    /// The end of a message box.
    Dismissal,
    /// The number of one of these, and the one that is offered.
    Choice(Vec<Object>, usize),
}

/// Where in the listing an operation is written.
#[derive(Clone, Debug)]
pub struct Site {
    pub line: u32,
    pub span: Range<usize>,
    pub opens_line: bool,
    /// Whether its line has been noted as reached, or need not be.
    pub is_noted: Cell<bool>,
}

#[derive(Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// For each operation, unless it was never in the listing.
    pub sites: Vec<Site>,
    /// Whether it is a structure within a list, and so has no brackets of its own.
    pub is_bare: bool,
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.ops == other.ops
    }
}

impl Program {
    /// A program that is only ever run, and never becomes part of an object.
    pub fn internal(ops: Vec<Op>) -> Rc<Measured<Self>> {
        Self { ops, ..Self::default() }.into_runnable()
    }

    pub fn into_runnable(self) -> Rc<Measured<Self>> {
        Rc::new(Measured { bulk: Bulk::default(), content: self })
    }

    pub fn bulk(&self) -> Bulk {
        Bulk::around(self.ops.iter().map(|op| match op {
            Op::Push(object) | Op::Evaluate(object) => object.bulk(),
            _ => Bulk { depth: 0, bytes: PART_BYTES },
        }))
    }
}
