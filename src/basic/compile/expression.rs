//! Compiles expressions. All operands are evaluated before their types are checked, which decides
//! which of two errors a program meets.

use std::collections::HashMap;

use super::{Compiler, Op, Reg, TypedReg};
use crate::basic::builtins::Builtin;
use crate::basic::dialect::Dialect;
use crate::basic::fault::Message;
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Span, Type, Variable};
use crate::diagnostic::counted;

/// The type of an expression in Vintage BASIC, given those of the user's functions.
pub fn type_of(expr: &Expr, functions: &HashMap<&str, Type>) -> Type {
    match &expr.kind {
        ExprKind::Text(_) => Type::Text,
        ExprKind::Variable(variable) => variable.name.vintage_type(),
        ExprKind::Builtin(builtin, _) => builtin.result,
        ExprKind::Call(name, _) => {
            functions.get(name.key.as_str()).copied().unwrap_or(name.vintage_type())
        }
        ExprKind::Binary(Operator::Add, operands) => {
            let [left, _] = operands.as_ref();
            type_of(left, functions)
        }
        ExprKind::Number(_) | ExprKind::Negate(_) | ExprKind::Not(_) | ExprKind::Binary(..) => {
            Type::Number
        }
        // Only GW-BASIC has these, and it finds its types as it compiles.
        ExprKind::TypedNumber(..) | ExprKind::Native(..) => Type::Number,
    }
}

impl Compiler<'_> {
    /// Compiles an expression, and returns the register that holds its value.
    pub(super) fn expression(&mut self, expr: &Expr) -> TypedReg {
        match self.image.dialect {
            Dialect::Vintage => self.expression_into(expr, None),
            Dialect::Gw => self.gw_expression(expr),
        }
    }

    /// Compiles an expression of Vintage BASIC. The last instruction writes to `wanted` if its
    /// type is right. A constant or a simple variable takes no instruction, and stays where it is.
    pub(super) fn expression_into(&mut self, expr: &Expr, wanted: Option<TypedReg>) -> TypedReg {
        match &expr.kind {
            ExprKind::Number(value) => TypedReg { kind: Type::Number, reg: self.constant(*value) },
            ExprKind::Text(text) => {
                let literal = self.image.literals.add(text.clone());
                self.emit_result(Type::Text, wanted, |dst| Op::Literal { dst, literal })
            }
            ExprKind::Variable(variable) => self.load(variable, wanted),
            ExprKind::Builtin(builtin, arguments) => {
                self.call_builtin(builtin, arguments, &expr.span, wanted)
            }
            ExprKind::Call(name, arguments) => {
                self.call_function(name, arguments, type_of(expr, &self.function_types), wanted)
            }
            ExprKind::Negate(operand) => self.negation(operand, wanted),
            ExprKind::Not(operand) => {
                let x = self.scoped(|compiler| compiler.number_expression(operand));
                self.emit_result(Type::Number, wanted, |dst| Op::Not { dst, x })
            }
            ExprKind::Binary(operator, operands) => {
                self.binary(*operator, operands, &expr.span, wanted)
            }
            ExprKind::TypedNumber(..) | ExprKind::Native(..) => {
                self.raise_wrong_dialect("expression", &expr.span);
                self.temporary(Type::Number)
            }
        }
    }

    /// Compiles an expression that must be a number.
    pub(super) fn number_expression(&mut self, expr: &Expr) -> Reg {
        let value = self.expression(expr);
        self.require_type(Type::Number, value, &expr.span);
        value.reg
    }

    /// Raises a type mismatch if a string stands where a number is needed, or the reverse.
    pub(super) fn require_type(&mut self, kind: Type, value: TypedReg, span: &Span) {
        if (value.kind == Type::Text) != (kind == Type::Text) {
            let cause =
                format!("this is {}, where {} is needed", value.kind.described(), kind.described());
            self.raise(Message::TypeMismatch.because(cause), span);
        }
    }

    /// The value of a simple variable or of an element.
    pub(super) fn load(&mut self, variable: &Variable, wanted: Option<TypedReg>) -> TypedReg {
        match self.scoped(|compiler| compiler.subscripts_of(variable)) {
            Some(subscripts) => self.load_element(&variable.name, subscripts, wanted),
            None => self.variable(&variable.name),
        }
    }

    /// Copies a register, converting the value if `dst` cannot hold it as it is.
    pub(super) fn copy(&mut self, dst: TypedReg, from: TypedReg) {
        if dst == from {
            return;
        }
        self.emit(match (dst.kind, from.kind) {
            (Type::Text, _) => Op::CopyText { dst: dst.reg, text: from.reg },
            (Type::Number, Type::Number) | (Type::Number | Type::Integer, Type::Integer) => {
                Op::Copy { dst: dst.reg, x: from.reg }
            }
            _ => Op::Convert { dst, x: from },
        });
    }

    /// The register for a result: `wanted` if its type is right, or else a temporary.
    pub(super) fn result_register(&mut self, kind: Type, wanted: Option<TypedReg>) -> TypedReg {
        match wanted {
            Some(wanted) if wanted.kind == kind => wanted,
            Some(_) | None => self.temporary(kind),
        }
    }

    /// Chooses the register for a result, and emits the instruction that writes it.
    pub(super) fn emit_result(
        &mut self,
        kind: Type,
        wanted: Option<TypedReg>,
        instruction: impl FnOnce(Reg) -> Op,
    ) -> TypedReg {
        let result = self.result_register(kind, wanted);
        self.emit(instruction(result.reg));
        result
    }

    fn negation(&mut self, operand: &Expr, wanted: Option<TypedReg>) -> TypedReg {
        if let ExprKind::Number(value) = operand.kind {
            return TypedReg { kind: Type::Number, reg: self.constant(-value) };
        }
        let x = self.scoped(|compiler| compiler.number_expression(operand));
        self.emit_result(Type::Number, wanted, |dst| Op::Negate { dst, x })
    }

    /// Compiles both operands of an operator, and checks that their types suit it.
    pub(super) fn operands(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
    ) -> [TypedReg; 2] {
        let [a, b] =
            self.scoped(|compiler| [compiler.expression(left), compiler.expression(right)]);
        let takes_strings = matches!(operator, Operator::Add | Operator::Compare(_));
        let kind = if takes_strings { a.kind } else { Type::Number };
        self.require_type(kind, a, &left.span);
        self.require_type(kind, b, &right.span);
        [a, b]
    }

    fn binary(
        &mut self,
        operator: Operator,
        operands: &[Expr; 2],
        span: &Span,
        wanted: Option<TypedReg>,
    ) -> TypedReg {
        if let Some(result) = self.fuse_operators(operator, operands, wanted) {
            return result;
        }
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
                self.raise_wrong_dialect("operator", span);
                return result;
            }
        };
        self.emit(op);
        result
    }

    fn call_builtin(
        &mut self,
        builtin: &Builtin,
        arguments: &[Expr],
        span: &Span,
        wanted: Option<TypedReg>,
    ) -> TypedReg {
        let registers =
            self.scoped(|compiler| compiler.builtin_arguments(builtin, arguments, span));
        self.emit_result(builtin.result, wanted, |dst| (builtin.instruction)(dst, registers))
    }

    /// Compiles and checks a built-in function's arguments, and returns their registers.
    fn builtin_arguments(
        &mut self,
        builtin: &Builtin,
        arguments: &[Expr],
        span: &Span,
    ) -> [Reg; 3] {
        let mut registers = [Reg::default(); 3];
        let values: Vec<TypedReg> =
            arguments.iter().map(|argument| self.expression(argument)).collect();
        if !(builtin.required..=builtin.parameters.len()).contains(&values.len()) {
            let given = counted(values.len(), "argument");
            let cause = format!("it is written {}, but has {given}", builtin.topic.form);
            self.raise(Message::ArgumentCount.because(cause), span);
            return registers;
        }
        let mut given = values.into_iter().zip(arguments);
        for (register, &kind) in registers.iter_mut().zip(builtin.parameters) {
            if let Some((value, argument)) = given.next() {
                self.require_type(kind, value, &argument.span);
                *register = value.reg;
            } else {
                *register = self.constant(f32::INFINITY);
            }
        }
        registers
    }
}
