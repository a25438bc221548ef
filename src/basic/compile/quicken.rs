//! Chooses the quick way for one instruction. Checked arithmetic on singles gets the same as
//! unchecked, and so does a native that has a shortcut.

use super::image::NativeCall;
use super::quick::{Binary, Element1, Element2, For, Next, Quick, Slice, TextResult, Unary};
use super::{Image, Op, Operand, Reg, Subscript, SymbolId, Test, TypedReg};
use crate::basic::maths;
use crate::basic::syntax::ast::{Operator, Relation, Type};
use crate::basic::vm::INSTRUCTION_COST;
use crate::basic::words::Shortcut;

/// `has_fast_path` says whether the dispatch loop can do the dialect's checked arithmetic.
#[expect(clippy::wildcard_enum_match_arm, reason = "any instruction may be left to `execute`")]
pub fn quicken(op: Op, image: &Image, has_fast_path: bool) -> Quick {
    match op {
        Op::Copy { dst, x } => Quick::Copy(Unary { dst, x }),
        Op::Constant { dst, value } => Quick::Constant { dst, value },
        Op::Add { dst, a, b } => Quick::Add(Binary { dst, a, b }),
        Op::Subtract { dst, a, b } => Quick::Subtract(Binary { dst, a, b }),
        Op::Multiply { dst, a, b } => Quick::Multiply(Binary { dst, a, b }),
        Op::Divide { dst, a, b } => Quick::Divide(Binary { dst, a, b }),
        Op::Power { dst, a, b } => Quick::Power(Binary { dst, a, b }),
        Op::Compare { dst, a, b, relation } => Quick::Compare(Binary { dst, a, b }, relation),
        Op::And { dst, a, b } => Quick::And(Binary { dst, a, b }),
        Op::Or { dst, a, b } => Quick::Or(Binary { dst, a, b }),
        Op::Not { dst, x } => Quick::Not(Unary { dst, x }),
        Op::Negate { dst, x } => Quick::Negate(Unary { dst, x }),
        Op::Abs { dst, x } => Quick::Abs(Unary { dst, x }),
        Op::Floor { dst, x } => Quick::Floor(Unary { dst, x }),
        Op::Sqr { dst, x } => Quick::Sqr(Unary { dst, x }),
        Op::Log { dst, x } => {
            Quick::Apply(Unary { dst, x }, |x| if x > 0.0 { maths::ln(x) } else { f32::NAN })
        }
        Op::Apply { dst, x, function } => Quick::Apply(Unary { dst, x }, function),

        Op::CopyText { dst, text } => Quick::CopyText { dst, text },
        Op::SpendOnChars { count } => Quick::SpendOnChars { count },
        Op::Join { dst, a, b } => Quick::Join { result: to(dst), a, b },
        Op::CompareText { dst, a, b, relation } => {
            Quick::CompareText(Binary { dst, a, b }, relation)
        }
        Op::Len { dst, text } => Quick::Len(Unary { dst, x: text }),
        Op::Asc { dst, text } => Quick::Asc(Unary { dst, x: text }),
        Op::Chr { dst, code } => Quick::Chr { result: to(dst), code },
        Op::Left { dst, text, count } => slice(dst, Slice::Left { text, count }),
        Op::Right { dst, text, count } => slice(dst, Slice::Right { text, count }),
        Op::Mid { dst, text, from, count } => slice(dst, Slice::Mid { text, from, count }),

        Op::Get1 { dst, array, i } => Quick::Get1(Element1 { reg: dst, array, i }),
        Op::Get2 { dst, array, i, j } => Quick::Get2(Element2 { reg: dst, array, i, j }),
        Op::Put1 { x, array, i } => Quick::Put1(Element1 { reg: x, array, i }),
        Op::Put2 { x, array, i, j } => Quick::Put2(Element2 { reg: x, array, i, j }),
        Op::Get { dst: TypedReg { kind: Type::Text, reg }, array, subscripts } => {
            element(reg, array, &image.subscripts[subscripts], Quick::GetText1, Quick::GetText2)
        }
        Op::Put { x: TypedReg { kind: Type::Text, reg }, array, subscripts } => {
            element(reg, array, &image.subscripts[subscripts], Quick::PutText1, Quick::PutText2)
        }
        Op::Get { dst, array, subscripts } if dst.is_single() => {
            Quick::Get { dst: dst.reg, array, subscripts }
        }
        Op::Put { x, array, subscripts } if x.is_single() => {
            Quick::Put { x: x.reg, array, subscripts }
        }
        Op::Read { dst: TypedReg { kind: Type::Text, reg } } => Quick::ReadText { dst: reg },
        Op::Read { dst } if dst.is_single() => Quick::Read { dst: dst.reg },
        Op::Restore { item } => Quick::Restore { item },

        Op::Jump { to } => Quick::Jump { to },
        Op::JumpIf(test) => jump_if(test),
        Op::SkipIf(test) => Quick::SkipIf(test),
        Op::Gosub { to } => Quick::Gosub { to },
        Op::Return => Quick::Return,
        Op::On { selector, count, gosub } => Quick::On { selector, count, gosub },
        Op::For { counter, loop_id, limit, step } if counter.is_single() => {
            Quick::For(For { counter, loop_id, limit, step })
        }
        Op::SkipLoop { counter, limit, step, .. } if counter.is_single() => {
            Quick::RequireTrip { counter: counter.reg, limit, step }
        }
        Op::Next { counter, loop_id } => Quick::Next(Next { counter, loop_id }),
        Op::NextNewest => Quick::NextNewest,
        Op::CheckCounter { counter } => Quick::CheckCounter { counter: counter.reg },

        Op::Calculate { dst, a, b, operator }
            if has_fast_path && dst.is_single() && a.is_single() && b.is_single() =>
        {
            calculation(operator, Binary { dst: dst.reg, a: a.reg, b: b.reg })
        }
        Op::Convert { dst: TypedReg { kind: Type::Integer, reg }, x }
            if has_fast_path && x.is_single() =>
        {
            Quick::ToInteger(Unary { dst: reg, x: x.reg })
        }
        Op::Native { call } => shortcut(&image.natives[call]).unwrap_or(Quick::Execute),
        _ => Quick::Execute,
    }
}

fn to(dst: Reg) -> TextResult {
    TextResult { dst, is_copied: false }
}

fn slice(dst: Reg, slice: Slice) -> Quick {
    Quick::Slice { result: to(dst), slice }
}

fn element(
    reg: Reg,
    array: SymbolId,
    subscripts: &[Subscript],
    with_one: fn(Element1) -> Quick,
    with_two: fn(Element2) -> Quick,
) -> Quick {
    match *subscripts {
        [i] => with_one(Element1 { reg, array, i }),
        [i, j] => with_two(Element2 { reg, array, i, j }),
        _ => Quick::Execute,
    }
}

fn jump_if(test: Test) -> Quick {
    match test.relation {
        Relation::Equal => Quick::JumpIfEqual(test),
        Relation::NotEqual => Quick::JumpIfNotEqual(test),
        Relation::Less => Quick::JumpIfLess(test),
        Relation::NotLess => Quick::JumpIfNotLess(test),
        Relation::Greater => Quick::JumpIfLess(test.mirrored()),
        Relation::NotGreater => Quick::JumpIfNotLess(test.mirrored()),
    }
}

fn calculation(operator: Operator, registers: Binary) -> Quick {
    match operator {
        Operator::Add => Quick::Add(registers),
        Operator::Subtract => Quick::Subtract(registers),
        Operator::Multiply => Quick::Multiply(registers),
        Operator::Divide => Quick::Divide(registers),
        Operator::Compare(relation) => Quick::Compare(registers, relation),
        Operator::And | Operator::Or => Quick::OnIntegers(registers, operator, 0),
        Operator::Modulo | Operator::IntegerDivide | Operator::Xor => {
            Quick::OnIntegers(registers, operator, INSTRUCTION_COST as u8)
        }
        Operator::Power => Quick::Square(registers),
        Operator::Eqv | Operator::Imp => Quick::Execute,
    }
}

/// An operand that a shortcut can take.
#[derive(Clone, Copy)]
enum Argument {
    Single(Reg),
    Text(Reg),
    Other,
}

/// The shortcut of a native, if it has one and its operands are the usual ones.
fn shortcut(call: &NativeCall) -> Option<Quick> {
    use Argument::{Other, Single, Text};
    let shortcut = call.native.shortcut?;
    let result = call.result?;
    if call.is_cut || result.kind.is_wide() {
        return None;
    }
    let dst = result.reg;
    let argument = |operand: &Operand| match *operand {
        Operand::Value(TypedReg { kind: Type::Text, reg }) => Text(reg),
        Operand::Value(value) if value.is_single() => Single(value.reg),
        Operand::Value(_)
        | Operand::Omitted
        | Operand::Variable(_)
        | Operand::Element { .. }
        | Operand::Array { .. } => Other,
    };
    let arguments: Vec<Argument> = call.operands.iter().map(argument).collect();
    Some(match (shortcut, arguments.as_slice()) {
        (Shortcut::Abs, &[Single(x)]) => Quick::Abs(Unary { dst, x }),
        (Shortcut::Floor, &[Single(x)]) => Quick::Floor(Unary { dst, x }),
        (Shortcut::Apply(function), &[Single(x)]) => Quick::Apply(Unary { dst, x }, function),
        (Shortcut::Str, &[Single(x)]) => Quick::Str { result: to(dst), x },
        (Shortcut::Select, &[Single(x), _]) => Quick::ToSelector(Unary { dst, x }),
        (Shortcut::Len, &[Text(x)]) => Quick::Len(Unary { dst, x }),
        (Shortcut::Asc, &[Text(x)]) => Quick::Asc(Unary { dst, x }),
        (Shortcut::Val, &[Text(x)]) => Quick::Val(Unary { dst, x }),
        (Shortcut::Chr, &[Single(code)]) => Quick::Chr { result: to(dst), code },
        (Shortcut::Join, &[Text(a), Text(b)]) => Quick::Join { result: to(dst), a, b },
        (Shortcut::Left, &[Text(text), Single(count)]) => slice(dst, Slice::Left { text, count }),
        (Shortcut::Right, &[Text(text), Single(count)]) => slice(dst, Slice::Right { text, count }),
        (Shortcut::Mid, &[Text(text), Single(from)]) => slice(dst, Slice::Rest { text, from }),
        (Shortcut::Mid, &[Text(text), Single(from), Single(count)]) => {
            slice(dst, Slice::Mid { text, from, count })
        }
        _ => return None,
    })
}
