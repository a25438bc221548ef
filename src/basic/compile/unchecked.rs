//! Compiles expressions in unchecked arithmetic. All operands are evaluated before their types are
//! checked, which decides which of two errors a program meets.

use super::{Compiler, Op, TypedReg};
use crate::basic::fault::internal_error;
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Span, Type};
use crate::basic::words::Returns;

impl Compiler<'_> {
    /// The type of an expression, which is known without compiling it.
    pub(super) fn type_of(&self, expr: &Expr) -> Type {
        match &expr.kind {
            ExprKind::Text(_) => Type::Text,
            ExprKind::Variable(variable) => self.type_of_name(&variable.name),
            ExprKind::Function(word, _) if matches!(word.returns, Returns::A(Type::Text)) => {
                Type::Text
            }
            ExprKind::Call(name, _) => {
                let defined = self.function_types.get(name.key.as_str());
                defined.copied().unwrap_or_else(|| self.type_of_name(name))
            }
            ExprKind::Binary(Operator::Add, operands) => {
                let [left, _] = operands.as_ref();
                self.type_of(left)
            }
            ExprKind::Number(..)
            | ExprKind::Function(..)
            | ExprKind::Negate(_)
            | ExprKind::Not(_)
            | ExprKind::Binary(..) => Type::Number,
        }
    }

    /// Compiles an expression. The last instruction writes to `wanted` if its type is right. A
    /// constant or a simple variable takes no instruction, and stays where it is.
    pub(super) fn expression_into(&mut self, expr: &Expr, wanted: Option<TypedReg>) -> TypedReg {
        match &expr.kind {
            ExprKind::Number(value, _) => self.single_constant(value.nearest),
            ExprKind::Text(text) => self.text_constant(text, wanted),
            ExprKind::Variable(variable) => self.load(variable, wanted),
            ExprKind::Function(word, arguments) => {
                self.call_builtin(word, arguments, &expr.span, wanted)
            }
            ExprKind::Call(name, arguments) => {
                self.call_function(name, arguments, self.type_of(expr), wanted)
            }
            ExprKind::Negate(operand) => self.negation(operand, wanted),
            ExprKind::Not(operand) => {
                let x = self.scoped(|compiler| compiler.number_expression(operand));
                self.emit_result(Type::Number, wanted, |dst| Op::Not { dst, x })
            }
            ExprKind::Binary(operator, operands) => {
                self.binary(*operator, operands, &expr.span, wanted)
            }
        }
    }

    fn single_constant(&mut self, value: f64) -> TypedReg {
        TypedReg { kind: Type::Number, reg: self.constant(value as f32) }
    }

    fn negation(&mut self, operand: &Expr, wanted: Option<TypedReg>) -> TypedReg {
        if let ExprKind::Number(value, _) = operand.kind {
            return self.single_constant(-value.nearest);
        }
        let x = self.scoped(|compiler| compiler.number_expression(operand));
        self.emit_result(Type::Number, wanted, |dst| Op::Negate { dst, x })
    }

    fn binary(
        &mut self,
        operator: Operator,
        operands: &[Expr; 2],
        span: &Span,
        wanted: Option<TypedReg>,
    ) -> TypedReg {
        let [left, right] = self.operands(operator, operands);
        let on_strings = left.kind == Type::Text;
        let kind = if operator == Operator::Add { left.kind } else { Type::Number };
        let result = self.result_register(kind, wanted);
        let dst = result.reg;
        let a = left.reg;
        let b = right.reg;
        let op = match operator {
            Operator::Add if on_strings => Op::Join { dst, a, b },
            Operator::Add => Op::Add { dst, a, b },
            Operator::Compare(relation) if on_strings => Op::CompareText { dst, a, b, relation },
            Operator::Compare(relation) => Op::Compare { dst, a, b, relation },
            Operator::Subtract => Op::Subtract { dst, a, b },
            Operator::Multiply => Op::Multiply { dst, a, b },
            Operator::Divide => Op::Divide { dst, a, b },
            Operator::Power => Op::Power { dst, a, b },
            Operator::And => Op::And { dst, a, b },
            Operator::Or => Op::Or { dst, a, b },
            Operator::Xor
            | Operator::Eqv
            | Operator::Imp
            | Operator::Modulo
            | Operator::IntegerDivide => {
                self.raise(internal_error(format!("{operator:?} needs checked arithmetic")), span);
                return result;
            }
        };
        self.emit(op);
        result
    }
}
