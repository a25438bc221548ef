//! Fuses neighbours in the quick code, across statements too. Dispatch costs more than arithmetic,
//! and so does reading a result back from its register, so these set the speed. What is fused stays
//! in its place as well, so that no address changes and a jump can still land on it.
//!
//! A fusion earns its place by how many ordinary programs have it, and never by a benchmark.
//! `docs/speed.md` has the rule.

#![expect(clippy::wildcard_enum_match_arm, reason = "any instruction may be left unfused")]

use super::quick::{Binary, Quick, Slice, TextResult, TextTest, Then, Unary};
use super::{Reg, Test};
use crate::basic::syntax::ast::Relation;

/// A fusion takes in at most this many that follow its first part.
pub const LONGEST_LOOKAHEAD: usize = 3;

/// The first of some quick code, fused with what follows it. `zero` is the register of that
/// constant, if the program has it.
pub fn fused(code: &[Quick], zero: Option<Reg>, is_checked: bool) -> Option<Quick> {
    let (&first, rest) = code.split_first()?;
    let next = *rest.first()?;
    match first {
        Quick::Copy(copy) => after_copy(copy, next),
        Quick::Add(sum) => after_add(sum, next),
        Quick::Subtract(difference) => after_subtract(difference, rest),
        Quick::Multiply(product) => after_multiply(product, rest),
        Quick::Divide(quotient) => after_divide(quotient, rest),
        Quick::Get1(_) | Quick::Get2(_) | Quick::Put1(_) | Quick::Put2(_) => {
            after_element(first, next)
        }
        Quick::Join { .. }
        | Quick::Slice { .. }
        | Quick::Chr { .. }
        | Quick::Str { .. }
        | Quick::GetText1(_)
        | Quick::CompareText(..) => after_text(first, rest, zero, is_checked),
        _ => after_flow(first, next),
    }
}

fn after_copy(copy: Unary, next: Quick) -> Option<Quick> {
    Some(match next {
        Quick::Copy(second) => Quick::CopyTwo(copy, second),
        Quick::Add(sum) => Quick::CopyThenAdd(copy, sum),
        Quick::For(opening) => Quick::CopyThenFor(copy, opening),
        Quick::Gosub { to } => Quick::CopyThenGosub(copy, to),
        _ => return None,
    })
}

fn after_add(sum: Binary, next: Quick) -> Option<Quick> {
    Some(match next {
        Quick::Add(second) => match either_way(sum.dst, second) {
            Some(then) => Quick::AddThenAdd(sum, then),
            None => Quick::AddTwo(sum, second),
        },
        Quick::ToInteger(Unary { dst, x }) if x == sum.dst => Quick::AddThenToInteger(sum, dst),
        Quick::Put1(element) if element.reg == sum.dst => Quick::AddThenPut1(sum, element),
        Quick::Jump { to } => Quick::AddThenJump(sum, to),
        Quick::Next(next) => Quick::AddThenNext(sum, next),
        _ => Quick::AddThenTest(sum, test_on(sum.dst, next)?),
    })
}

fn after_subtract(difference: Binary, rest: &[Quick]) -> Option<Quick> {
    Some(match *rest.first()? {
        Quick::Add(sum) => Quick::SubtractThenAdd(difference, either_way(difference.dst, sum)?),
        Quick::Abs(Unary { dst, x }) if x == difference.dst => {
            match rest.get(1).and_then(|&third| test_on(dst, third)) {
                Some(test) => Quick::SubtractThenAbsThenTest(difference, dst, test),
                None => Quick::SubtractThenAbs(difference, dst),
            }
        }
        next => Quick::SubtractThenTest(difference, test_on(difference.dst, next)?),
    })
}

fn after_multiply(product: Binary, rest: &[Quick]) -> Option<Quick> {
    let result = product.dst;
    Some(match *rest {
        [Quick::Multiply(second), ..] if let Some(then) = either_way(result, second) => {
            Quick::MultiplyThenMultiply(product, then)
        }
        [Quick::Multiply(second), Quick::Add(sum), ..] => {
            Quick::MultiplyTwoThenAdd(product, second, either_way(second.dst, sum)?)
        }
        [Quick::Add(sum), ..] => Quick::MultiplyThenAdd(product, either_way(result, sum)?),
        [Quick::Subtract(difference), ..] => {
            Quick::MultiplyThenSubtractFrom(product, as_second(result, difference)?)
        }
        [Quick::Floor(Unary { dst, x }), ..] if x == result => {
            Quick::MultiplyThenFloor(product, dst)
        }
        _ => return None,
    })
}

fn after_divide(quotient: Binary, rest: &[Quick]) -> Option<Quick> {
    let [Quick::Floor(Unary { dst: whole, x }), ref rest @ ..] = *rest else { return None };
    if x != quotient.dst {
        return None;
    }
    if let [Quick::Multiply(product), Quick::Subtract(difference), ..] = *rest
        && let Some(times) = either_way(whole, product)
        && let Some(from) = as_second(product.dst, difference)
    {
        return Some(Quick::Remainder(quotient, whole, times, from));
    }
    Some(Quick::DivideThenFloor(quotient, whole))
}

fn after_element(first: Quick, next: Quick) -> Option<Quick> {
    Some(match (first, next) {
        (Quick::Get1(get), Quick::Get1(second)) => Quick::Get1Two(get, second),
        (Quick::Get1(get), Quick::Add(sum)) => Quick::Get1ThenAdd(get, sum),
        (Quick::Get1(get), Quick::Put1(put)) if put.reg == get.reg => Quick::Get1ThenPut1(get, put),
        (Quick::Get1(get), _) => Quick::Get1ThenTest(get, test_on(get.reg, next)?),
        (Quick::Get2(get), Quick::Get2(second)) => Quick::Get2Two(get, second),
        (Quick::Get2(get), Quick::Add(sum)) => Quick::Get2ThenAdd(get, sum),
        (Quick::Get2(get), _) => Quick::Get2ThenTest(get, test_on(get.reg, next)?),
        (Quick::Put1(put), Quick::Next(next)) => Quick::Put1ThenNext(put, next),
        (Quick::Put2(put), Quick::Next(next)) => Quick::Put2ThenNext(put, next),
        _ => return None,
    })
}

fn after_flow(first: Quick, next: Quick) -> Option<Quick> {
    Some(match (first, next) {
        (Quick::SkipIf(skip), _) => Quick::SkipIfThenTest(skip, test_of(next)?),
        (_, Quick::Next(next)) => Quick::TestThenNext(test_of(first)?, next),
        _ => Quick::TestTwo(test_of(first)?, test_of(next)?),
    })
}

/// These leave a temporary unwritten. The compiler reads none again after one of their uses.
fn after_text(first: Quick, rest: &[Quick], zero: Option<Reg>, is_checked: bool) -> Option<Quick> {
    let next = *rest.first()?;
    let copied = |result: TextResult| match next {
        Quick::CopyText { dst, text }
            if is_checked && text == result.dst && !text.is_variable() && dst.is_variable() =>
        {
            Some(TextResult { dst, is_copied: true })
        }
        _ => None,
    };
    Some(match first {
        Quick::CompareText(comparison, relation) => {
            let test = text_test(comparison, relation, next, zero)?;
            Quick::CompareTextThenJump { a: comparison.a, test }
        }
        Quick::GetText1(element) => {
            let (test, is_first) = text_test_on(element.reg, rest, zero)?;
            Quick::GetText1ThenCompareThenJump { element, test, is_first }
        }
        Quick::Join { result, a, b } => Quick::Join { result: copied(result)?, a, b },
        Quick::Chr { result, code } => Quick::Chr { result: copied(result)?, code },
        Quick::Str { result, x } => Quick::Str { result: copied(result)?, x },
        Quick::Slice { result, slice } => match copied(result) {
            Some(result) => Quick::Slice { result, slice },
            None if result.dst.is_variable() => return None,
            None => after_slice(slice, result.dst, rest, zero)?,
        },
        _ => return None,
    })
}

fn after_slice(slice: Slice, part: Reg, rest: &[Quick], zero: Option<Reg>) -> Option<Quick> {
    Some(match *rest {
        [Quick::Asc(Unary { dst, x }), ..] if x == part => Quick::SliceThenAsc { slice, dst },
        _ => {
            let (test, is_first) = text_test_on(part, rest, zero)?;
            Quick::SliceThenCompareThenJump { slice, test, is_first }
        }
    })
}

/// The test that some code makes of a temporary string, and whether that is the first operand.
fn text_test_on(text: Reg, code: &[Quick], zero: Option<Reg>) -> Option<(TextTest, bool)> {
    let [Quick::CompareText(comparison, relation), jump, ..] = *code else { return None };
    let Binary { a, b, .. } = comparison;
    if text.is_variable() || (a == text) == (b == text) {
        return None;
    }
    let test = text_test(comparison, relation, jump, zero)?;
    let mirrored = TextTest { other: a, relation: test.relation.mirrored(), ..test };
    Some(if a == text { (test, true) } else { (mirrored, false) })
}

/// A comparison of strings and the jump after it as one test, if that jumps on its truth alone.
fn text_test(
    comparison: Binary,
    relation: Relation,
    jump: Quick,
    zero: Option<Reg>,
) -> Option<TextTest> {
    let test = test_on(comparison.dst, jump)?;
    if comparison.dst.is_variable() || Some(test.b) != zero {
        return None;
    }
    let relation = match test.relation {
        Relation::NotEqual => relation,
        Relation::Equal => relation.opposite(),
        _ => return None,
    };
    Some(TextTest { other: comparison.b, relation, to: test.to })
}

/// A sum or a product, if either of its operands is `result`.
fn either_way(result: Reg, operation: Binary) -> Option<Then> {
    let Binary { dst, a, b } = operation;
    if a == result { Some(Then { dst, other: b }) } else { as_second(result, operation) }
}

/// An operator, if its second operand is `result`.
fn as_second(result: Reg, Binary { dst, a, b }: Binary) -> Option<Then> {
    if b == result { Some(Then { dst, other: a }) } else { None }
}

/// The test of a conditional jump.
fn test_of(quick: Quick) -> Option<Test> {
    match quick {
        Quick::JumpIfEqual(test)
        | Quick::JumpIfNotEqual(test)
        | Quick::JumpIfLess(test)
        | Quick::JumpIfNotLess(test) => Some(test),
        _ => None,
    }
}

/// The same with `result` as its `a`, if that is an operand.
fn test_on(result: Reg, quick: Quick) -> Option<Test> {
    let test = test_of(quick)?;
    [test, test.mirrored()].into_iter().find(|test| test.a == result)
}
