//! Instructions that do the work of several. Dispatch costs more than arithmetic, so these set
//! the speed. Each rounds every operation, just as the instructions that it replaces would.

use super::expression::type_of;
use super::{Compiler, Op, Reg, Subscript, Sum, Test, Value};
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Type};

type Pair = [Expr; 2];
type Instruction = fn(Reg, [Reg; 4]) -> Op;

fn operands_of(wanted: Operator, expr: &Expr) -> Option<&Pair> {
    match &expr.kind {
        ExprKind::Binary(operator, operands) if *operator == wanted => Some(operands),
        _ => None,
    }
}

impl Compiler<'_> {
    /// Compiles two or three operators as one instruction, if there is one for them.
    pub(super) fn fused(
        &mut self,
        operator: Operator,
        [left, right]: &Pair,
        wanted: Option<Value>,
    ) -> Option<Value> {
        use Operator::{Add, Multiply, Subtract};
        let (operands, instruction): (&[&Expr], Instruction) =
            match (operands_of(Multiply, left), operator, operands_of(Multiply, right)) {
                (Some([a, b]), Add, Some([c, d])) => {
                    (&[a, b, c, d], |dst, x| Op::AddProducts { dst, x })
                }
                (Some([a, b]), Subtract, Some([c, d])) => {
                    (&[a, b, c, d], |dst, x| Op::SubtractProducts { dst, x })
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
        // A clash of types must be raised between the right two operators.
        if operands.iter().any(|operand| type_of(operand, &self.function_types) != Type::Number) {
            return None;
        }
        let mut registers = [Reg::default(); 4];
        self.scoped(|compiler| {
            for (register, operand) in registers.iter_mut().zip(operands) {
                *register = compiler.number(operand);
            }
        });
        Some(self.produce(Type::Number, wanted, |dst| instruction(dst, registers)))
    }

    /// Compiles subscripts. In `A(I+1)` the instruction that finds the element adds the 1.
    pub(super) fn subscripts(&mut self, exprs: &[Expr]) -> Vec<Subscript> {
        if self.is_gw() {
            let rounded = |expr: &Expr| {
                let value = self.value(expr);
                Subscript { reg: self.converted(Type::Integer, value, &expr.span).reg, offset: 0 }
            };
            return exprs.iter().map(rounded).collect();
        }
        let parts: Vec<(&Expr, i8)> =
            exprs.iter().map(|expr| self.without_offset(expr).unwrap_or((expr, 0))).collect();
        let values: Vec<Value> = parts.iter().map(|(expr, _)| self.value(expr)).collect();
        let checked = |(value, (expr, offset)): (Value, (&Expr, i8))| Subscript {
            reg: self.require(Type::Number, value, &expr.span),
            offset,
        };
        values.into_iter().zip(parts).map(checked).collect()
    }

    fn without_offset<'e>(&self, expr: &'e Expr) -> Option<(&'e Expr, i8)> {
        let added = operands_of(Operator::Add, expr).map(|pair| (pair, 1.0));
        let ([base, constant], sign) =
            added.or(operands_of(Operator::Subtract, expr).map(|pair| (pair, -1.0)))?;
        let ExprKind::Number(size) = constant.kind else { return None };
        let offset = (sign * size) as i8;
        (f32::from(offset) == sign * size && type_of(base, &self.function_types) == Type::Number)
            .then_some((base, offset))
    }
}

/// The instruction at an address, made to do the next one's work too, across statements. The next
/// stays in its place, so that no address changes and a jump can still land on it.
pub fn joined(plain: &[Op], address: usize) -> Option<Op> {
    // This one takes in an instruction that is joined itself.
    if let Some(&Op::Put1 { x, array, i }) = plain.get(address)
        && let Some(Op::AddThenJumpToTest { sum, to, test }) = joined_with_next(plain, address + 1)
    {
        return Some(Op::Put1ThenLoop { x, array, i, sum, to, test });
    }
    joined_with_next(plain, address).or(plain.get(address).copied())
}

fn joined_with_next(plain: &[Op], address: usize) -> Option<Op> {
    let (&op, &next) = plain.get(address).zip(plain.get(address + 1))?;
    let test_at = |address: usize, result| plain.get(address)?.as_test()?.of(result);
    let joined = match next.as_test() {
        Some(test) => with_test(op, test),
        None => with_next(op, next),
    }?;
    // Two pairs so often lead to a test that they take that in as well.
    let with_third = match joined {
        Op::AddThenJump { dst, a, b, to } => test_at(to as usize, dst)
            .map(|test| Op::AddThenJumpToTest { sum: Sum { dst, a, b }, to, test }),
        Op::SubtractThenAbs { dst, a, b, second } => test_at(address + 2, second)
            .map(|test| Op::SubtractThenAbsThenTest { dst, a, b, second, test }),
        _ => None,
    };
    Some(with_third.unwrap_or(joined))
}

fn with_test(op: Op, test: Test) -> Option<Op> {
    Some(match op {
        Op::Add { dst, a, b } => Op::AddThenTest { sum: Sum { dst, a, b }, test: test.of(dst)? },
        Op::Subtract { dst, a, b } => Op::SubtractThenTest { dst, a, b, test: test.of(dst)? },
        Op::AddProducts { dst, x } => Op::AddProductsThenTest { dst, x, test: test.of(dst)? },
        Op::Get1 { dst, array, i } => Op::Get1ThenTest { dst, array, i, test: test.of(dst)? },
        Op::Get2 { dst, array, i, j } => Op::Get2ThenTest { dst, array, i, j, test: test.of(dst)? },
        _ => Op::TestTwo { first: op.as_test()?, second: test },
    })
}

fn with_next(op: Op, next: Op) -> Option<Op> {
    Some(match (op, next) {
        (Op::Add { dst, a, b }, Op::Jump { to }) => Op::AddThenJump { dst, a, b, to },
        (Op::Add { dst, a, b }, Op::Next { counter, slot }) => {
            Op::AddThenNext { sum: Sum { dst, a, b }, counter, slot }
        }
        (Op::Add { dst, a, b }, Op::Put1 { x, array, i }) if x == dst => {
            Op::AddThenPut1 { sum: Sum { dst, a, b }, array, i }
        }
        (Op::Copy { dst, x }, Op::Copy { dst: second, x: y }) => Op::CopyTwo { dst, x, second, y },
        (Op::Subtract { dst, a, b }, Op::Abs { dst: second, x }) if x == dst => {
            Op::SubtractThenAbs { dst, a, b, second }
        }
        (Op::Get1 { dst, array, i }, Op::Get1 { dst: second, array: other, i: k }) => {
            Op::Get1Two { dst, array, i, second: (second, other, k) }
        }
        (Op::Get2 { dst, array, i, j }, Op::Get2 { dst: second, array: other, i: k, j: l })
            if (array, i.reg, j.reg) == (other, k.reg, l.reg) && dst != i.reg && dst != j.reg =>
        {
            Op::Get2Near { dst, array, i, j, second, offsets: [k.offset, l.offset] }
        }
        (Op::Get2 { dst, array, i, j }, Op::Get2 { dst: second, array: other, i: k, j: l }) => {
            Op::Get2Two { dst, array, i, j, second: (second, other, k, l) }
        }
        (Op::Put1 { x, array, i }, Op::Next { counter, slot }) => {
            Op::Put1ThenNext { x, array, i, counter, slot }
        }
        (Op::Put2 { x, array, i, j }, Op::Next { counter, slot }) => {
            Op::Put2ThenNext { x, array, i, j, counter, slot }
        }
        (Op::Mid { dst, text, from, count }, Op::Asc { dst: code, text: piece })
            if piece == dst =>
        {
            Op::MidThenAsc { dst, text, from, count, code }
        }
        (_, Op::Add { dst, a, b }) => return with_sum(op, Sum { dst, a, b }),
        _ => return None,
    })
}

fn with_sum(op: Op, sum: Sum) -> Option<Op> {
    Some(match op {
        Op::Copy { dst, x } => Op::CopyThenAdd { dst, x, sum },
        Op::Get1 { dst, array, i } => Op::Get1ThenAdd { dst, array, i, sum },
        Op::Get2 { dst, array, i, j } => Op::Get2ThenAdd { dst, array, i, j, sum },
        Op::SubtractProducts { dst, x } if sum.a == dst => {
            Op::SubtractProductsThenAdd { dst, x, second: sum.dst, c: sum.b }
        }
        Op::Multiply3 { dst, a, b, c } if sum.a == dst => {
            Op::Multiply3ThenAdd { dst, x: [a, b, c], second: sum.dst, c: sum.b }
        }
        _ => return None,
    })
}
