//! Compiles expressions: what is common to `checked` and `unchecked` arithmetic.

use super::{Compiler, Op, Reg, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::fault::Message;
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Span, Type, Variable};

impl Compiler<'_> {
    /// Compiles an expression, and returns the register that holds its value.
    pub(super) fn expression(&mut self, expr: &Expr) -> TypedReg {
        match self.arithmetic() {
            Arithmetic::Unchecked => self.expression_into(expr, None),
            Arithmetic::Checked(checked) => self.checked_expression(expr, None, checked),
        }
    }

    /// Copies a value to a temporary of its own, as a variable of type `kind` would hold it.
    pub(super) fn convert(&mut self, kind: Type, value: TypedReg, span: &Span) -> TypedReg {
        self.require_type(kind, value.kind, span);
        let dst = self.temporary(kind);
        self.copy(dst, value);
        dst
    }

    /// Compiles an expression that must be a number, and gives it the type `kind`.
    pub(super) fn number_as(&mut self, kind: Type, expr: &Expr) -> Reg {
        match self.arithmetic() {
            Arithmetic::Unchecked => self.number_expression(expr),
            Arithmetic::Checked(_) => {
                let value = self.expression(expr);
                let fits =
                    value.kind == kind || (value.kind, kind) == (Type::Integer, Type::Number);
                if fits && value.is_single() && matches!(expr.kind, ExprKind::Number(..)) {
                    return value.reg;
                }
                self.convert(kind, value, &expr.span).reg
            }
        }
    }

    /// Compiles an expression that must be a number. It stays in its own type.
    pub(super) fn number_expression(&mut self, expr: &Expr) -> Reg {
        let value = self.expression(expr);
        self.require_type(Type::Number, value.kind, &expr.span);
        value.reg
    }

    /// Raises a type mismatch if a string stands where a number is needed, or the reverse.
    pub(super) fn require_type(&mut self, kind: Type, given: Type, span: &Span) {
        if (given == Type::Text) != (kind == Type::Text) {
            let cause =
                format!("this is {}, where {} is needed", given.described(), kind.described());
            self.raise(Message::TypeMismatch.because(cause), span);
        }
    }

    /// The value of a simple variable or of an element.
    pub(super) fn load(&mut self, variable: &Variable, wanted: Option<TypedReg>) -> TypedReg {
        match self.scoped(|compiler| compiler.subscripts_for_now(variable)) {
            Some(subscripts) if let Some(slices) = self.slices_of(&variable.name) => {
                self.load_slice(slices, &variable.name, &subscripts)
            }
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

    /// Compiles both operands of an operator, and checks that their types suit it.
    pub(super) fn operands(&mut self, operator: Operator, operands: &[Expr; 2]) -> [TypedReg; 2] {
        self.scoped(|compiler| compiler.held_operands(operator, operands))
    }

    /// The same, but the temporaries that hold them stay in use.
    pub(super) fn held_operands(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
    ) -> [TypedReg; 2] {
        let a = match (&left.kind, operator, self.arithmetic()) {
            // The rest is then appended in place, which is what stored transcripts count.
            (ExprKind::Text(text), Operator::Add, Arithmetic::Unchecked) => {
                let start = self.temporary(Type::Text);
                self.text_constant(text, Some(start))
            }
            _ => self.expression(left),
        };
        let b = self.expression(right);
        let takes_strings = matches!(operator, Operator::Add | Operator::Compare(_));
        let kind = if takes_strings { a.kind } else { Type::Number };
        self.require_type(kind, a.kind, &left.span);
        self.require_type(kind, b.kind, &right.span);
        [a, b]
    }
}
