//! Fused instructions, which do the work of several. Dispatch costs more than arithmetic, so these
//! set the speed. Each rounds every operation, just as the instructions that it replaces would.
//!
//! Operators within one expression are fused as it is compiled. Neighbouring instructions are
//! fused afterwards, by a peephole pass.
//!
//! An instruction earns its place by how many ordinary programs have it, and never by a benchmark.
//! `docs/speed.md` has the rule.

use super::op::{Load1, Load2};
use super::{Compiler, Op, Reg, Sum, Test, TypedReg};
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Type};

/// A fused instruction takes in at most this many that follow it.
pub const LONGEST_LOOKAHEAD: usize = 2;

/// Makes an instruction, given the register for its result and those of its operands.
type MakeOp = fn(Reg, [Reg; 4]) -> Op;

impl Compiler<'_> {
    /// Compiles two or three operators as one instruction, if there is one for them.
    pub(super) fn fuse_operators(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
        wanted: Option<TypedReg>,
    ) -> Option<TypedReg> {
        use Operator::{Add, Multiply};
        if !self.fuses {
            return None;
        }
        let left_factors = operands_of(Multiply, left);
        let right_factors = operands_of(Multiply, right);
        let (operands, make_op): (&[&Expr], MakeOp) = match (left_factors, operator, right_factors)
        {
            (Some([a, b]), Add, Some([c, d])) => {
                (&[a, b, c, d], |dst, x| Op::AddProducts { dst, x })
            }
            (Some([a, b]), Add, None) => {
                (&[a, b, right], |dst, [a, b, c, _]| Op::MultiplyAdd { dst, a, b, c })
            }
            (None, Add, Some([a, b])) => {
                (&[left, a, b], |dst, [c, a, b, _]| Op::MultiplyAdd { dst, a, b, c })
            }
            (Some([a, b]), Multiply, _) => {
                (&[a, b, right], |dst, [a, b, c, _]| Op::Multiply3 { dst, a, b, c })
            }
            (None, Add, None) => {
                let [a, b] = operands_of(Add, left)?;
                (&[a, b, right], |dst, [a, b, c, _]| Op::Add3 { dst, a, b, c })
            }
            _ => return None,
        };
        // A type mismatch must be raised between the right two operators, so it is left unfused.
        if operands.iter().any(|operand| self.type_of(operand) != Type::Number) {
            return None;
        }
        let mut registers = [Reg::default(); 4];
        self.scoped(|compiler| {
            for (register, operand) in registers.iter_mut().zip(operands) {
                *register = compiler.number_expression(operand);
            }
        });
        Some(self.emit_result(Type::Number, wanted, |dst| make_op(dst, registers)))
    }
}

/// The two operands of an expression, if it applies the `wanted` operator.
fn operands_of(wanted: Operator, expr: &Expr) -> Option<&[Expr; 2]> {
    let ExprKind::Binary(operator, operands) = &expr.kind else { return None };
    if *operator == wanted { Some(operands) } else { None }
}

/// The instruction at an address fused with those that follow, across statements too, if there is
/// an instruction for them. They stay in their places, so that no address changes and a jump can
/// still land on them.
pub fn fused_at(unfused: &[Op], address: usize) -> Option<Op> {
    let op = *unfused.get(address)?;
    let next = *unfused.get(address + 1)?;
    let pair = match next.as_test() {
        Some(test) => fuse_with_test(op, test)?,
        None => fuse_pair(op, next)?,
    };
    // A distance is so often compared at once that this pair takes the test in as well.
    if let Op::SubtractThenAbs { dst, a, b, second } = pair
        && let Some(test) = unfused.get(address + 2).and_then(|op| op.as_test()?.on(second))
    {
        return Some(Op::SubtractThenAbsThenTest { dst, a, b, second, test });
    }
    Some(pair)
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any instruction may be left unfused")]
fn fuse_with_test(op: Op, test: Test) -> Option<Op> {
    Some(match op {
        Op::Add { dst, a, b } => Op::AddThenTest { sum: Sum { dst, a, b }, test: test.on(dst)? },
        Op::Subtract { dst, a, b } => Op::SubtractThenTest { dst, a, b, test: test.on(dst)? },
        Op::Get1 { dst, array, i } => Op::Get1ThenTest { dst, array, i, test: test.on(dst)? },
        Op::Get2 { dst, array, i, j } => Op::Get2ThenTest { dst, array, i, j, test: test.on(dst)? },
        _ => Op::TestTwo { first: op.as_test()?, second: test },
    })
}

fn fuse_pair(op: Op, next: Op) -> Option<Op> {
    Some(match (op, next) {
        (Op::Add { dst, a, b }, Op::Jump { to }) => Op::AddThenJump { dst, a, b, to },
        (Op::Add { dst, a, b }, Op::Next { counter, loop_id }) => {
            Op::AddThenNext { sum: Sum { dst, a, b }, counter, loop_id }
        }
        (Op::Add { dst, a, b }, Op::Put1 { x, array, i }) if x == dst => {
            Op::AddThenPut1 { sum: Sum { dst, a, b }, array, i }
        }
        (Op::Copy { dst, x }, Op::Copy { dst: second, x: y }) => Op::CopyTwo { dst, x, second, y },
        (Op::Subtract { dst, a, b }, Op::Abs { dst: second, x }) if x == dst => {
            Op::SubtractThenAbs { dst, a, b, second }
        }
        (Op::Get1 { dst, array, i }, Op::Get1 { dst: second, array: other, i: k }) => {
            Op::Get1Two { dst, array, i, second: Load1 { dst: second, array: other, i: k } }
        }
        (Op::Get2 { dst, array, i, j }, Op::Get2 { dst: second, array: other, i: k, j: l }) => {
            let second = Load2 { dst: second, array: other, i: k, j: l };
            Op::Get2Two { dst, array, i, j, second }
        }
        (Op::Put1 { x, array, i }, Op::Next { counter, loop_id }) => {
            Op::Put1ThenNext { x, array, i, counter, loop_id }
        }
        (Op::Put2 { x, array, i, j }, Op::Next { counter, loop_id }) => {
            Op::Put2ThenNext { x, array, i, j, counter, loop_id }
        }
        (_, Op::Add { dst, a, b }) => fuse_with_sum(op, Sum { dst, a, b })?,
        _ => return None,
    })
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any instruction may be left unfused")]
fn fuse_with_sum(op: Op, sum: Sum) -> Option<Op> {
    Some(match op {
        Op::Copy { dst, x } => Op::CopyThenAdd { dst, x, sum },
        Op::Get1 { dst, array, i } => Op::Get1ThenAdd { dst, array, i, sum },
        Op::Get2 { dst, array, i, j } => Op::Get2ThenAdd { dst, array, i, j, sum },
        _ => return None,
    })
}
