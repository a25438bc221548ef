//! The instructions. Types are known from the text, so there are no tagged values: each operand
//! is a register in the bank of numbers, of strings or of doubles, as the instruction says.

use crate::basic::syntax::ast::{Operator, Relation, Type};

/// A place in the code.
pub type Address = u32;
/// An entry in one of the tables of the [`Image`](super::Image).
pub type Entry = u32;
/// An array, function or loop counter, as [`Symbols`](super::Symbols) numbers them.
pub type Id = u16;

/// A register. Variables have the even ones, which they keep when the program is compiled again;
/// constants and intermediate results have the odd ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reg(u16);

impl Reg {
    pub fn variable(id: Id) -> Self {
        Self(id << 1)
    }

    pub fn scratch(id: Id) -> Self {
        Self(id << 1 | 1)
    }

    /// How long a bank must be to have this many variables and as many scratch registers.
    pub fn needed_for(count: usize) -> usize {
        2 * count
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A subscript: a register plus a small constant.
#[derive(Clone, Copy, Debug)]
pub struct Subscript {
    pub reg: Reg,
    pub offset: i8,
}

/// A register and its bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub kind: Type,
    pub reg: Reg,
}

/// An `Add`, as a part of another instruction.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub dst: Reg,
    pub a: Reg,
    pub b: Reg,
}

/// A conditional jump, as a part of another instruction.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub a: Reg,
    pub b: Reg,
    /// It jumps if this holds between them.
    pub relation: Relation,
    pub to: Address,
}

impl Test {
    /// The same test with `result` as its `a`, if that is an operand. The instruction that works
    /// out the result can then test it at once, without waiting to read it back.
    pub fn of(self, result: Reg) -> Option<Self> {
        if self.a == result {
            return Some(self);
        }
        let relation = match self.relation {
            same @ (Relation::Equal | Relation::NotEqual) => same,
            Relation::Less => Relation::Greater,
            Relation::Greater => Relation::Less,
            Relation::NotLess => Relation::NotGreater,
            Relation::NotGreater => Relation::NotLess,
        };
        (self.b == result).then_some(Self { a: self.b, b: self.a, relation, ..self })
    }
}

/// Every instruction reads all its operands before it writes `dst`.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    // Numbers.
    Copy { dst: Reg, x: Reg },
    Constant { dst: Reg, value: f32 },
    Add { dst: Reg, a: Reg, b: Reg },
    Subtract { dst: Reg, a: Reg, b: Reg },
    Multiply { dst: Reg, a: Reg, b: Reg },
    Divide { dst: Reg, a: Reg, b: Reg },
    Power { dst: Reg, a: Reg, b: Reg },
    Compare { dst: Reg, a: Reg, b: Reg, relation: Relation },
    And { dst: Reg, a: Reg, b: Reg },
    Or { dst: Reg, a: Reg, b: Reg },
    Not { dst: Reg, x: Reg },
    Negate { dst: Reg, x: Reg },
    Abs { dst: Reg, x: Reg },
    Floor { dst: Reg, x: Reg },
    Sqr { dst: Reg, x: Reg },
    Log { dst: Reg, x: Reg },
    Apply { dst: Reg, x: Reg, function: fn(f32) -> f32 },
    Rnd { dst: Reg, x: Reg },
    Randomize,

    // The work of several; see `fuse`.
    Add3 { dst: Reg, a: Reg, b: Reg, c: Reg },
    Multiply3 { dst: Reg, a: Reg, b: Reg, c: Reg },
    /// a * b + c
    MultiplyAdd { dst: Reg, a: Reg, b: Reg, c: Reg },
    /// x0 * x1 + x2 * x3
    AddProducts { dst: Reg, x: [Reg; 4] },
    /// x0 * x1 - x2 * x3
    SubtractProducts { dst: Reg, x: [Reg; 4] },
    AddThenJump { dst: Reg, a: Reg, b: Reg, to: Address },
    /// Skips the `Copy` of `y` to `second` that follows.
    CopyTwo { dst: Reg, x: Reg, second: Reg, y: Reg },
    /// Skips the `Abs` of `dst` to `second` that follows.
    SubtractThenAbs { dst: Reg, a: Reg, b: Reg, second: Reg },

    // Each of these does the instructions that follow it too, and skips them. If its own part
    // needs `execute`, that does the one part alone, and the others run from their own places.
    // A `test` that follows a result has that result as its `a`.
    AddThenTest { sum: Sum, test: Test },
    /// `test` is the instruction at `to`: the top of a loop made with GOTO.
    AddThenJumpToTest { sum: Sum, to: Address, test: Test },
    AddThenNext { sum: Sum, counter: Reg, slot: Id },
    AddThenPut1 { sum: Sum, array: Id, i: Subscript },
    CopyThenAdd { dst: Reg, x: Reg, sum: Sum },
    SubtractThenTest { dst: Reg, a: Reg, b: Reg, test: Test },
    SubtractThenAbsThenTest { dst: Reg, a: Reg, b: Reg, second: Reg, test: Test },
    AddProductsThenTest { dst: Reg, x: [Reg; 4], test: Test },
    /// `second` gets `dst` + `c`.
    SubtractProductsThenAdd { dst: Reg, x: [Reg; 4], second: Reg, c: Reg },
    /// `second` gets `dst` + `c`.
    Multiply3ThenAdd { dst: Reg, x: [Reg; 3], second: Reg, c: Reg },
    TestTwo { first: Test, second: Test },
    Get1Two { dst: Reg, array: Id, i: Subscript, second: (Reg, Id, Subscript) },
    Get2Two { dst: Reg, array: Id, i: Subscript, j: Subscript, second: (Reg, Id, Subscript, Subscript) },
    /// Two elements of one array, with subscripts that differ only in their offsets.
    Get2Near { dst: Reg, array: Id, i: Subscript, j: Subscript, second: Reg, offsets: [i8; 2] },
    Get1ThenAdd { dst: Reg, array: Id, i: Subscript, sum: Sum },
    Get2ThenAdd { dst: Reg, array: Id, i: Subscript, j: Subscript, sum: Sum },
    Get1ThenTest { dst: Reg, array: Id, i: Subscript, test: Test },
    Get2ThenTest { dst: Reg, array: Id, i: Subscript, j: Subscript, test: Test },
    Put1ThenNext { x: Reg, array: Id, i: Subscript, counter: Reg, slot: Id },
    /// The end of a loop made with GOTO that fills an array: `Put1`, then `AddThenJumpToTest`.
    Put1ThenLoop { x: Reg, array: Id, i: Subscript, sum: Sum, to: Address, test: Test },
    Put2ThenNext { x: Reg, array: Id, i: Subscript, j: Subscript, counter: Reg, slot: Id },
    MidThenAsc { dst: Reg, text: Reg, from: Reg, count: Reg, code: Reg },

    // Strings.
    Literal { dst: Reg, literal: Entry },
    CopyText { dst: Reg, text: Reg },
    Join { dst: Reg, a: Reg, b: Reg },
    CompareText { dst: Reg, a: Reg, b: Reg, relation: Relation },
    Len { dst: Reg, text: Reg },
    Asc { dst: Reg, text: Reg },
    Val { dst: Reg, text: Reg },
    Chr { dst: Reg, code: Reg },
    Str { dst: Reg, x: Reg },
    Spc { dst: Reg, count: Reg },
    Tab { dst: Reg, column: Reg },
    Left { dst: Reg, text: Reg, count: Reg },
    Right { dst: Reg, text: Reg, count: Reg },
    Mid { dst: Reg, text: Reg, from: Reg, count: Reg },

    // Arrays. Those of numbers with one or two subscripts have instructions of their own.
    Get1 { dst: Reg, array: Id, i: Subscript },
    Get2 { dst: Reg, array: Id, i: Subscript, j: Subscript },
    Put1 { x: Reg, array: Id, i: Subscript },
    Put2 { x: Reg, array: Id, i: Subscript, j: Subscript },
    Get { dst: Value, array: Id, subscripts: Entry },
    Put { x: Value, array: Id, subscripts: Entry },
    Dim { kind: Type, array: Id, bounds: Entry },

    // Flow.
    Jump { to: Address },
    JumpIfEqual { a: Reg, b: Reg, to: Address },
    JumpIfNotEqual { a: Reg, b: Reg, to: Address },
    JumpIfLess { a: Reg, b: Reg, to: Address },
    JumpIfNotLess { a: Reg, b: Reg, to: Address },
    Gosub { to: Address },
    Return,
    /// Takes the chosen one of the `count` jumps that follow, or goes on after them.
    On { selector: Reg, count: u32, gosub: bool },
    /// Opens a loop whose body starts at the next instruction.
    For { counter: Reg, slot: Id, limit: Reg, step: Reg },
    Next { counter: Reg, slot: Id },
    NextNewest,
    /// Gives a function the body that follows, and goes on at `to`, past it.
    Define { function: Id, definition: Entry, to: Address },
    /// Fails unless the function has a body; this comes before its arguments are worked out.
    RequireDefined { function: Id },
    Call { function: Id, call: Entry },
    /// Ends a function's body.
    Result { x: Value },
    /// Opens each statement of a watched program.
    Watch,
    /// Stands in for the first instruction of a line until the line is first reached.
    Probe,
    /// Accounts for a long stretch of code, since the dispatch loop counts only jumps.
    Toll,
    Raise { fault: Entry },
    Stop,
    /// Ends the program, so that it cannot be continued.
    End,
    /// Ends a direct line, and leaves a stopped program as it is.
    EndDirect,

    // Input and output.
    Print { x: Value },
    PrintLiteral { literal: Entry },
    PrintZone,
    PrintNewline,
    /// Prints the prompt of an INPUT, and forgets any earlier answer.
    Prompt { literal: Entry },
    /// Takes the item at `position` of an INPUT, and asks for a line if none is left.
    Input { dst: Value, input: Entry, position: u32 },
    /// Complains if items are left over.
    EndInput,
    Read { dst: Value },
    Restore { item: Entry },

    // GW-BASIC's own. Its numbers are of several types, and each result is checked for overflow.
    Calculate { dst: Value, a: Value, b: Value, operator: Operator },
    Convert { dst: Value, x: Value },
    LoadWide { dst: Value, value: f64 },
    /// Passes over a loop that would not run.
    SkipLoop { counter: Reg, limit: Reg, step: Reg, to: Address },
    Native { call: Entry },
    Control(Control),
}

/// The statements of GW-BASIC that work on the VM itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Erase {
        kind: Type,
        array: Id,
    },
    OptionBase(u8),
    Retype(Entry),
    Run(Option<u32>),
    /// A jump follows.
    DropReturn,
    OnError(Option<u32>),
    Resume,
    ResumeNext,
    /// A jump follows.
    EndHandling,
}

impl Op {
    /// The parts of a conditional jump.
    pub fn as_test(self) -> Option<Test> {
        let (a, b, to, relation) = match self {
            Self::JumpIfEqual { a, b, to } => (a, b, to, Relation::Equal),
            Self::JumpIfNotEqual { a, b, to } => (a, b, to, Relation::NotEqual),
            Self::JumpIfLess { a, b, to } => (a, b, to, Relation::Less),
            Self::JumpIfNotLess { a, b, to } => (a, b, to, Relation::NotLess),
            _ => return None,
        };
        Some(Test { a, b, relation, to })
    }

    /// Where a jump leads, to be filled in once that is known.
    pub fn destination(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump { to }
            | Self::JumpIfEqual { to, .. }
            | Self::JumpIfNotEqual { to, .. }
            | Self::JumpIfLess { to, .. }
            | Self::JumpIfNotLess { to, .. }
            | Self::Gosub { to }
            | Self::SkipLoop { to, .. }
            | Self::Define { to, .. } => Some(to),
            _ => None,
        }
    }
}
