//! Compiles expressions in checked arithmetic. An error that ON ERROR traps must leave a variable
//! as it was, so a result goes straight into one only if nothing can fail after that.

use super::{Compiler, Op, TypedReg};
use crate::basic::arithmetic::CheckedArithmetic;
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Type};

impl Compiler<'_> {
    /// The last instruction may write to `wanted`, if its type is right.
    pub(super) fn checked_expression(
        &mut self,
        expr: &Expr,
        wanted: Option<TypedReg>,
        checked: &CheckedArithmetic,
    ) -> TypedReg {
        let value = self.checked_value(expr, wanted, checked);
        if self.is_cut_short(&expr.span) {
            self.raise_cut();
        }
        value
    }

    fn checked_value(
        &mut self,
        expr: &Expr,
        wanted: Option<TypedReg>,
        checked: &CheckedArithmetic,
    ) -> TypedReg {
        let (operator, [a, b]) = match &expr.kind {
            ExprKind::Number(value, kind) => return self.typed_constant(*value, *kind),
            ExprKind::Text(text) if self.dialect.rules.expands_tabs && text.contains('\t') => {
                return self.text_constant(&self.line.as_listed(text, &expr.span), None);
            }
            ExprKind::Text(text) => return self.text_constant(text, None),
            ExprKind::Variable(variable) => return self.load(variable, wanted),
            ExprKind::Function(word, arguments) => {
                return self.call_builtin(word, arguments, &expr.span, wanted);
            }
            ExprKind::Call(name, arguments) if arguments.is_empty() && self.is_in_body_of(name) => {
                return self.variable(&name.of_result());
            }
            ExprKind::Call(name, arguments) => {
                return self.call_function(name, arguments, self.type_of_name(name), None);
            }
            ExprKind::Negate(operand) => match self.after_constant(-0.0, operand) {
                // A minus leaves a string as it is.
                [_, text] if text.kind == Type::Text => {
                    return self.convert(Type::Text, text, &operand.span);
                }
                numbers => (Operator::Subtract, numbers),
            },
            ExprKind::Not(operand) => {
                let [a, b] = self.after_constant(-1.0, operand);
                self.require_type(Type::Number, b.kind, &operand.span);
                (Operator::Xor, [a, b])
            }
            ExprKind::Binary(operator, operands) => (*operator, self.operands(*operator, operands)),
        };
        self.checked_operation(operator, [a, b], wanted, checked)
    }

    /// The operands of a unary operator that is compiled as a binary one: `-X` is `-0-X`.
    fn after_constant(&mut self, constant: f64, operand: &Expr) -> [TypedReg; 2] {
        self.scoped(|compiler| {
            [compiler.typed_constant(constant.into(), Type::Integer), compiler.expression(operand)]
        })
    }

    pub(super) fn checked_operation(
        &mut self,
        operator: Operator,
        [a, b]: [TypedReg; 2],
        wanted: Option<TypedReg>,
        checked: &CheckedArithmetic,
    ) -> TypedReg {
        if a.kind == Type::Text {
            if operator == Operator::Add {
                return self.native_function(checked.join, &[a, b], Type::Text);
            }
            if let Operator::Compare(_) = operator
                && let Some(order) = checked.order
            {
                let order = self.native_function(order, &[a, b], Type::Integer);
                let zero = self.typed_constant(0.0_f64.into(), Type::Integer);
                return self.checked_operation(operator, [order, zero], wanted, checked);
            }
            if let Operator::Compare(relation) = operator {
                let dst = self.temporary(Type::Integer);
                self.emit(Op::CompareText { dst: dst.reg, a: a.reg, b: b.reg, relation });
                return dst;
            }
        }
        let dst = self.result_register(result_type(operator, a.kind, b.kind, checked), wanted);
        self.emit(Op::Calculate { dst, a, b, operator });
        dst
    }
}

/// The type of an operator's result, which varies if it depends on that of a varying operand.
fn result_type(operator: Operator, a: Type, b: Type, checked: &CheckedArithmetic) -> Type {
    let supposing = |actual: Type| {
        let settled = |kind: Type| if kind == Type::Varying { actual } else { kind };
        (checked.result_type)(operator, settled(a), settled(b))
    };
    let narrowest = supposing(Type::Integer);
    if narrowest == supposing(Type::Double) { narrowest } else { Type::Varying }
}
