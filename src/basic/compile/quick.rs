//! The quick code, which the dispatch loop runs. It lies beside the instructions, address for
//! address, and does the usual case of each. Whenever that does not apply, the instruction itself
//! runs instead. So quick code changes no result, and it counts the same work against a slice.
//!
//! Both kinds of arithmetic share it: with checked arithmetic the loop only checks more.

use super::{Address, Reg, Subscript, SymbolId, TableIndex, Test, TypedReg};
use crate::basic::syntax::ast::{Operator, Relation};

/// An operator's registers.
#[derive(Clone, Copy, Debug)]
pub struct Binary {
    pub dst: Reg,
    pub a: Reg,
    pub b: Reg,
}

/// The registers of a function of one number, or of a copy.
#[derive(Clone, Copy, Debug)]
pub struct Unary {
    pub dst: Reg,
    pub x: Reg,
}

/// The registers of an operator whose one operand is the result just before.
#[derive(Clone, Copy, Debug)]
pub struct Then {
    pub dst: Reg,
    pub other: Reg,
}

/// An element with one subscript, and the register that it is moved to or from.
#[derive(Clone, Copy, Debug)]
pub struct Element1 {
    pub reg: Reg,
    pub array: SymbolId,
    pub i: Subscript,
}

/// The same with two subscripts.
#[derive(Clone, Copy, Debug)]
pub struct Element2 {
    pub reg: Reg,
    pub array: SymbolId,
    pub i: Subscript,
    pub j: Subscript,
}

/// A FOR on a single or an integer.
#[derive(Clone, Copy, Debug)]
pub struct For {
    pub counter: TypedReg,
    pub loop_id: SymbolId,
    pub limit: Reg,
    pub step: Reg,
}

#[derive(Clone, Copy, Debug)]
pub struct Next {
    pub counter: Reg,
    pub loop_id: SymbolId,
}

/// A part of a string.
#[derive(Clone, Copy, Debug)]
pub enum Slice {
    Left { text: Reg, count: Reg },
    Right { text: Reg, count: Reg },
    Mid { text: Reg, from: Reg, count: Reg },
    Rest { text: Reg, from: Reg },
}

/// Where a new string goes.
#[derive(Clone, Copy, Debug)]
pub struct TextResult {
    pub dst: Reg,
    /// Whether that stands for a temporary and the `CopyText` from it, which is then passed over.
    /// Checked arithmetic assigns every string so.
    pub is_copied: bool,
}

/// A comparison of strings, and the jump on its result.
#[derive(Clone, Copy, Debug)]
pub struct TextTest {
    /// The operand that lies in a register.
    pub other: Reg,
    /// How the rest must relate to `other`.
    pub relation: Relation,
    pub to: Address,
}

/// What the dispatch loop does at an address.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Quick {
    /// The instruction has no quick way.
    Execute,

    // Numbers.
    Copy(Unary),
    Constant { dst: Reg, value: f32 },
    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    Divide(Binary),
    Power(Binary),
    /// A power of checked arithmetic, if that is 2.
    Square(Binary),
    Compare(Binary, Relation),
    And(Binary),
    Or(Binary),
    /// An operator on sixteen bits, and what it counts against the slice.
    OnIntegers(Binary, Operator, u8),
    Not(Unary),
    Negate(Unary),
    Abs(Unary),
    Floor(Unary),
    Sqr(Unary),
    /// The function gives NaN to leave the work to the instruction.
    Apply(Unary, fn(f32) -> f32),
    /// Copies a whole number to an integer.
    ToInteger(Unary),
    /// Copies the selector of an ON, if it is from 0 to 255.
    ToSelector(Unary),

    // Strings.
    CopyText { dst: Reg, text: Reg },
    SpendOnChars { count: u32 },
    Join { result: TextResult, a: Reg, b: Reg },
    Slice { result: TextResult, slice: Slice },
    Chr { result: TextResult, code: Reg },
    CompareText(Binary, Relation),
    Len(Unary),
    Asc(Unary),
    /// VAL and STR$ of a few digits.
    Val(Unary),
    Str { result: TextResult, x: Reg },

    // Arrays.
    Get1(Element1),
    Get2(Element2),
    Put1(Element1),
    Put2(Element2),
    Get { dst: Reg, array: SymbolId, subscripts: TableIndex },
    Put { x: Reg, array: SymbolId, subscripts: TableIndex },
    GetText1(Element1),
    GetText2(Element2),
    PutText1(Element1),
    PutText2(Element2),

    // DATA. These take an item that has been read before, and a number only if it is an integer.
    Read { dst: Reg },
    ReadText { dst: Reg },
    Restore { item: TableIndex },

    // Flow.
    Jump { to: Address },
    JumpIfEqual(Test),
    JumpIfNotEqual(Test),
    JumpIfLess(Test),
    JumpIfNotLess(Test),
    SkipIf(Test),
    Gosub { to: Address },
    Return,
    On { selector: Reg, count: u32, gosub: bool },
    For(For),
    /// Goes on if the loop that follows makes a trip.
    RequireTrip { counter: Reg, limit: Reg, step: Reg },
    Next(Next),
    NextNewest,
    CheckCounter { counter: Reg },

    // Fused, by `fuse`. Each of these does the instructions that follow it too, and passes over
    // them. A `Then`, a lone `Reg` or a `Test` takes the result of the part before, the last as its
    // `a`. If a part has no quick way, the run goes on from that part's own instruction.
    CopyTwo(Unary, Unary),
    CopyThenAdd(Unary, Binary),
    CopyThenFor(Unary, For),
    CopyThenGosub(Unary, Address),
    AddTwo(Binary, Binary),
    AddThenAdd(Binary, Then),
    AddThenToInteger(Binary, Reg),
    AddThenPut1(Binary, Element1),
    AddThenJump(Binary, Address),
    AddThenTest(Binary, Test),
    AddThenNext(Binary, Next),
    SubtractThenAdd(Binary, Then),
    SubtractThenAbs(Binary, Reg),
    SubtractThenAbsThenTest(Binary, Reg, Test),
    SubtractThenTest(Binary, Test),
    MultiplyThenAdd(Binary, Then),
    MultiplyThenSubtractFrom(Binary, Then),
    MultiplyThenMultiply(Binary, Then),
    MultiplyThenFloor(Binary, Reg),
    MultiplyTwoThenAdd(Binary, Binary, Then),
    DivideThenFloor(Binary, Reg),
    /// `X-INT(X/Y)*Y`, which stands for MOD in most listings.
    Remainder(Binary, Reg, Then, Then),
    Get1Two(Element1, Element1),
    Get1ThenAdd(Element1, Binary),
    Get1ThenPut1(Element1, Element1),
    Get1ThenTest(Element1, Test),
    Get2Two(Element2, Element2),
    Get2ThenAdd(Element2, Binary),
    Get2ThenTest(Element2, Test),
    Put1ThenNext(Element1, Next),
    Put2ThenNext(Element2, Next),
    TestTwo(Test, Test),
    TestThenNext(Test, Next),
    SkipIfThenTest(Test, Test),
    CompareTextThenJump { a: Reg, test: TextTest },
    /// These look at the string where it lies, and copy nothing.
    GetText1ThenCompareThenJump { element: Element1, test: TextTest, is_first: bool },
    SliceThenCompareThenJump { slice: Slice, test: TextTest, is_first: bool },
    SliceThenAsc { slice: Slice, dst: Reg },
}
