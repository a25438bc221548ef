//! The instructions. Types are known from the text, so there are no tagged values: each operand
//! is a register in the bank of numbers, of strings or of doubles, as the instruction says.

use crate::basic::syntax::ast::{Operator, Relation, Type};

/// A place in the code.
pub type Address = u32;
/// An index into one of the tables of the [`Image`](super::Image).
pub type TableIndex = u32;
/// A variable, array, function or loop, as [`Symbols`](super::Symbols) numbers them.
pub type SymbolId = u16;

/// A register. Variables have the even ones, which they keep when the program is compiled again;
/// constants and intermediate results have the odd ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reg(u16);

impl Reg {
    pub fn variable(id: SymbolId) -> Self {
        Self(id << 1)
    }

    pub fn scratch(id: SymbolId) -> Self {
        Self(id << 1 | 1)
    }

    pub fn is_variable(self) -> bool {
        self.0 & 1 == 0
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

/// A register and the type of its value, which tells its bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypedReg {
    pub kind: Type,
    pub reg: Reg,
}

impl TypedReg {
    /// Whether it is in the bank of singles, where integers are too.
    pub fn is_single(self) -> bool {
        matches!(self.kind, Type::Number | Type::Integer)
    }
}

/// A comparison of two singles, and where it leads if it holds.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub a: Reg,
    pub b: Reg,
    pub relation: Relation,
    pub to: Address,
}

impl Test {
    /// The same test, with its operands the other way round.
    pub fn mirrored(self) -> Self {
        Self { a: self.b, b: self.a, relation: self.relation.mirrored(), ..self }
    }
}

/// An instruction. Each reads all its operands before it writes `dst`.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Op {
    // Numbers. Most of these serve unchecked arithmetic alone.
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

    // Strings.
    /// Loads a string that has no register of its own.
    Literal { dst: Reg, literal: TableIndex },
    /// Counts against the slice what the loading of a long string would.
    SpendOnChars { count: u32 },
    CopyText { dst: Reg, text: Reg },
    Join { dst: Reg, a: Reg, b: Reg },
    CompareText { dst: Reg, a: Reg, b: Reg, relation: Relation },
    Len { dst: Reg, text: Reg },
    Asc { dst: Reg, text: Reg },
    Chr { dst: Reg, code: Reg },
    Spc { dst: Reg, count: Reg },
    Left { dst: Reg, text: Reg, count: Reg },
    Right { dst: Reg, text: Reg, count: Reg },
    Mid { dst: Reg, text: Reg, from: Reg, count: Reg },

    // Arrays. Those of singles with one or two subscripts have instructions of their own. With
    // checked arithmetic, each of these makes its subscripts integers.
    Get1 { dst: Reg, array: SymbolId, i: Subscript },
    Get2 { dst: Reg, array: SymbolId, i: Subscript, j: Subscript },
    Put1 { x: Reg, array: SymbolId, i: Subscript },
    Put2 { x: Reg, array: SymbolId, i: Subscript, j: Subscript },
    Get { dst: TypedReg, array: SymbolId, subscripts: TableIndex },
    Put { x: TypedReg, array: SymbolId, subscripts: TableIndex },
    Dim { kind: Type, array: SymbolId, bounds: TableIndex },

    // Flow.
    Jump { to: Address },
    JumpIf(Test),
    /// The same, over the rest of a condition. It does not count against the slice.
    SkipIf(Test),
    Gosub { to: Address },
    Return,
    /// Takes the chosen one of the `count` jumps that follow, or goes on after them.
    On { selector: Reg, count: u32, gosub: bool },
    /// Opens a loop whose body starts at the next instruction.
    For { counter: TypedReg, loop_id: SymbolId, limit: Reg, step: Reg },
    /// The same, for a loop that only [`Control::CloseLoop`] ends.
    ForWithoutLimit { counter: TypedReg, loop_id: SymbolId, step: Reg },
    /// Passes over a loop that would not run.
    SkipLoop { counter: TypedReg, limit: Reg, step: Reg, to: Address },
    Next { counter: Reg, loop_id: SymbolId },
    /// A NEXT that works in doubles, and heeds all the rules of the dialect.
    NextWide { counter: TypedReg, loop_id: SymbolId },
    /// A NEXT that names no counter.
    NextNewest,
    /// Gives a function the body that follows, and goes on at `to`, past it.
    Define { function: SymbolId, definition: TableIndex, to: Address },
    /// Fails unless the function has a body; this comes before its arguments are evaluated.
    RequireDefined { function: SymbolId },
    Call { function: SymbolId, call: TableIndex },
    /// Ends a function's body.
    Result { x: TypedReg },
    /// Opens each statement of a watched program. These count among the image's lines, and among
    /// that line's statements.
    Watch { line: u32, index: u32 },
    /// Follows a NEXT on an integer, whose last step may have taken it out of range.
    CheckCounter { counter: TypedReg },
    /// Fails unless something has been stored in a variable, as the register `mark` tells.
    RequireSet { variable: TypedReg, mark: Reg },
    /// Stands in for the first instruction of a line until the line is first reached.
    Probe,
    /// Accounts for a long stretch of code, since the dispatch loop counts only jumps.
    CountEffort,
    /// Raises an error that was found while compiling.
    Raise { fault: TableIndex },
    Stop,
    /// Ends the program, so that it cannot be continued.
    End,
    /// Ends a direct line, and leaves a stopped program as it is.
    EndDirect,

    // Input and output.
    Print { x: TypedReg },
    PrintLiteral { literal: TableIndex },
    PrintZone,
    PrintNewline,
    BeginInput { input: TableIndex },
    /// Takes the item at `position` of an INPUT.
    Input { dst: TypedReg, input: TableIndex, position: u32 },
    EndInput,
    Read { dst: TypedReg },
    Restore { item: TableIndex },

    // Checked arithmetic, on numbers of any type.
    Calculate { dst: TypedReg, a: TypedReg, b: TypedReg, operator: Operator },
    Convert { dst: TypedReg, x: TypedReg },
    /// Loads a constant that is a double, or that its type cannot hold exactly.
    LoadWide { dst: TypedReg, number: TableIndex },

    Native { call: TableIndex },
    Control(Control),
}

/// The rarer statements that work on the VM itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    OptionBase(u8),
    /// Makes an array with its declared bounds, unless it has been made.
    MakeArray(Type, SymbolId),
    /// Ends the newest loop of an id.
    CloseLoop(SymbolId),
    /// DEFINT, DEFSNG, DEFDBL or DEFSTR.
    Retype(TableIndex),
    Run(Option<u32>),
    /// The first half of RETURN to a line. A jump follows.
    DropReturn,
    OnError(Option<u32>),
    Resume,
    ResumeLine,
    ResumeNext,
    /// The first half of RESUME at a line. A jump follows.
    EndHandling,
}

impl Op {
    /// Where a jump leads, to be patched once that is known.
    #[rustfmt::skip]
    pub fn destination_mut(&mut self) -> Option<&mut Address> {
        use Op::*;
        match self {
            Jump { to } | JumpIf(Test { to, .. }) | SkipIf(Test { to, .. }) | Gosub { to }
            | SkipLoop { to, .. } | Define { to, .. } => Some(to),

            // These hold no address.
            Copy { .. } | Constant { .. } | Add { .. } | Subtract { .. } | Multiply { .. }
            | Divide { .. } | Power { .. } | Compare { .. } | And { .. } | Or { .. } | Not { .. }
            | Negate { .. } | Abs { .. } | Floor { .. } | Sqr { .. } | Log { .. } | Apply { .. }
            | Rnd { .. } | Literal { .. } | SpendOnChars { .. } | CopyText { .. }
            | Join { .. } | CompareText { .. } | Len { .. } | Asc { .. } | Chr { .. } | Spc { .. }
            | Left { .. } | Right { .. } | Mid { .. } | Get1 { .. } | Get2 { .. } | Put1 { .. }
            | Put2 { .. } | Get { .. } | Put { .. } | Dim { .. } | Return | On { .. } | For { .. }
            | ForWithoutLimit { .. }
            | Next { .. } | NextWide { .. } | NextNewest | RequireDefined { .. } | Call { .. }
            | Result { .. } | Watch { .. } | Probe | CountEffort | Raise { .. }
            | Stop | End | EndDirect
            | Print { .. } | PrintLiteral { .. } | PrintZone | PrintNewline | BeginInput { .. }
            | Input { .. } | EndInput | Read { .. } | Restore { .. } | Calculate { .. }
            | CheckCounter { .. } | RequireSet { .. }
            | Convert { .. } | LoadWide { .. } | Native { .. } | Control(_) => None,
        }
    }
}
