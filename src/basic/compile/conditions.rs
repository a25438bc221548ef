//! Compiles a condition to tests that branch at once, also where AND and OR join several.
//!
//! BASIC evaluates the whole of a condition, so all its operands come first. Only the comparisons,
//! which cannot fail, are cut short. One jump at most is counted, as if there were one test.

use super::{Address, Compiler, Op, Reg, Test, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Relation, Type};

/// A condition whose operands are in registers.
enum Condition {
    Compare(Reg, Relation, Reg),
    /// Two that are joined by OR if one being true decides the matter, and by AND if one being
    /// false does.
    Joined {
        deciding: bool,
        parts: Box<[Condition; 2]>,
    },
}

impl Compiler<'_> {
    /// Emits the jumps that are taken if a condition has a truth, and returns them to be patched.
    pub(super) fn jumps_if(&mut self, expr: &Expr, truth: bool) -> Vec<Address> {
        let condition = self.condition(expr);
        self.branch(&condition, truth, Op::JumpIf)
    }

    /// Patches jumps to lead to the next instruction.
    pub(super) fn land_here(&mut self, jumps: &[Address]) {
        for &jump in jumps {
            self.patch_jump(jump, self.here());
        }
    }

    fn branch(&mut self, condition: &Condition, truth: bool, jump: fn(Test) -> Op) -> Vec<Address> {
        match *condition {
            Condition::Compare(a, relation, b) => {
                let relation = if truth { relation } else { relation.opposite() };
                vec![self.emit(jump(Test { a, b, relation, to: 0 }))]
            }
            Condition::Joined { deciding, ref parts } => {
                let [first, second] = parts.as_ref();
                if deciding == truth {
                    let mut jumps = self.branch(first, truth, jump);
                    jumps.extend(self.branch(second, truth, jump));
                    return jumps;
                }
                let skips = self.branch(first, deciding, Op::SkipIf);
                let jumps = self.branch(second, truth, jump);
                self.land_here(&skips);
                jumps
            }
        }
    }

    fn condition(&mut self, expr: &Expr) -> Condition {
        if self.cut.is_none()
            && let ExprKind::Binary(operator, operands) = &expr.kind
        {
            if let Operator::Compare(relation) = *operator {
                return self.comparison(relation, operands);
            }
            // A function of several lines could change a variable that is yet to be compared.
            if is_logical(expr) && !self.declarations.has_blocks() {
                let parts = Box::new(operands.each_ref().map(|part| self.condition(part)));
                return Condition::Joined { deciding: *operator == Operator::Or, parts };
            }
        }
        let mut value = self.expression(expr);
        if !value.is_single() {
            value = self.convert(Type::Number, value, &expr.span);
        }
        self.is_not_zero(value)
    }

    fn comparison(&mut self, relation: Relation, operands: &[Expr; 2]) -> Condition {
        let operator = Operator::Compare(relation);
        let [a, b] = self.held_operands(operator, operands);
        if a.is_single() && b.is_single() {
            return Condition::Compare(a.reg, relation, b.reg);
        }
        let truth = match self.arithmetic() {
            Arithmetic::Checked(checked) => self.checked_operation(operator, [a, b], None, checked),
            Arithmetic::Unchecked => self.emit_result(Type::Number, None, |dst| Op::CompareText {
                dst,
                a: a.reg,
                b: b.reg,
                relation,
            }),
        };
        self.is_not_zero(truth)
    }

    fn is_not_zero(&mut self, x: TypedReg) -> Condition {
        Condition::Compare(x.reg, Relation::NotEqual, self.constant(0.0))
    }
}

/// Whether an expression is comparisons joined by AND and OR. On other numbers those may work bit
/// by bit.
fn is_logical(expr: &Expr) -> bool {
    let ExprKind::Binary(operator, operands) = &expr.kind else { return false };
    matches!(operator, Operator::Compare(_))
        || matches!(operator, Operator::And | Operator::Or) && operands.iter().all(is_logical)
}
