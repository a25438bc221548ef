//! Compiles GW-BASIC's expressions. No result goes straight into a variable, since an error that
//! ON ERROR traps must leave the variable as it was.

use crate::basic::compile::image::NativeCall;
use crate::basic::compile::{Compiler, Op, TypedReg};
use crate::basic::fault::{Message, internal_error};
use crate::basic::gw::{Native, NativeFn, Returns, codepage, fit, io, result_type};
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Span, Type};
use crate::diagnostic::counted;

impl Compiler<'_> {
    pub(in crate::basic::compile) fn gw_expression(&mut self, expr: &Expr) -> TypedReg {
        match &expr.kind {
            ExprKind::TypedNumber(value, kind) => self.typed_constant(*value, *kind),
            ExprKind::Text(text) => self.text_constant(text),
            ExprKind::Variable(variable) => self.load(variable, None),
            ExprKind::Native(function, arguments) => {
                self.call_native_function(function, arguments, &expr.span)
            }
            ExprKind::Call(name, arguments) => {
                self.call_function(name, arguments, self.type_of_name(name), None)
            }
            ExprKind::Negate(operand) => self.unary_operation(0.0, Operator::Subtract, operand),
            ExprKind::Not(operand) => self.unary_operation(-1.0, Operator::Xor, operand),
            ExprKind::Binary(operator, operands) => {
                let [a, b] = self.operands(*operator, operands);
                self.binary_operation(*operator, a, b)
            }
            ExprKind::Number(_) | ExprKind::Builtin(..) => {
                self.raise_wrong_dialect("expression", &expr.span);
                self.temporary(Type::Number)
            }
        }
    }

    pub(super) fn typed_constant(&mut self, value: f64, kind: Type) -> TypedReg {
        if kind != Type::Double && fit(value, kind).is_ok_and(|fitted| fitted == value) {
            return TypedReg { kind, reg: self.constant(value as f32) };
        }
        let dst = self.temporary(kind);
        self.emit(Op::LoadWide { dst, value });
        dst
    }

    pub(super) fn text_constant(&mut self, text: &str) -> TypedReg {
        let encoded: String = codepage::encode(text).into_iter().map(char::from).collect();
        let literal = self.image.literals.add(encoded);
        self.emit_result(Type::Text, None, |dst| Op::Literal { dst, literal })
    }

    /// Compiles a unary operator as a binary one with a constant on its left: `-X` is `0-X`.
    fn unary_operation(&mut self, constant: f64, operator: Operator, operand: &Expr) -> TypedReg {
        let [a, b] = self.scoped(|compiler| {
            [compiler.typed_constant(constant, Type::Integer), compiler.expression(operand)]
        });
        self.require_type(Type::Number, b, &operand.span);
        self.binary_operation(operator, a, b)
    }

    fn binary_operation(&mut self, operator: Operator, a: TypedReg, b: TypedReg) -> TypedReg {
        if a.kind == Type::Text {
            if operator == Operator::Add {
                return self.emit_native_function(Type::Text, io::join, vec![Some(a), Some(b)]);
            }
            if let Operator::Compare(relation) = operator {
                let dst = self.temporary(Type::Integer);
                self.emit(Op::CompareText { dst: dst.reg, a: a.reg, b: b.reg, relation });
                return dst;
            }
        }
        let dst = self.temporary(result_type(operator, a.kind, b.kind));
        self.emit(Op::Calculate { dst, a, b, operator });
        dst
    }

    /// Copies a value to a temporary of its own, as a variable of type `kind` would hold it.
    pub(in crate::basic::compile) fn convert(
        &mut self,
        kind: Type,
        value: TypedReg,
        span: &Span,
    ) -> TypedReg {
        self.require_type(kind, value, span);
        let dst = self.temporary(kind);
        self.copy(dst, value);
        dst
    }

    fn call_native_function(
        &mut self,
        native: &Native,
        arguments: &[Expr],
        span: &Span,
    ) -> TypedReg {
        let operands: Vec<Option<&Expr>> = arguments.iter().map(Some).collect();
        self.call_native(native, &operands, span).unwrap_or_else(|| {
            self.raise(internal_error(format!("{} gives no value", native.topic.name)), span);
            self.temporary(Type::Number)
        })
    }

    /// Compiles a call of a function or a statement. Only a function has a result.
    pub(super) fn call_native(
        &mut self,
        native: &Native,
        operands: &[Option<&Expr>],
        span: &Span,
    ) -> Option<TypedReg> {
        let values = self.scoped(|compiler| compiler.native_operands(native, operands));
        let counts = native.arity();
        let lacks_required = values.iter().take(*counts.start()).any(Option::is_none);
        if !counts.contains(&values.len()) || lacks_required {
            let given = counted(values.iter().flatten().count(), "value");
            let cause = format!("it is written {}, but has {given}", native.topic.form);
            self.raise(Message::ArgumentCount.because(cause), span);
        }
        let first_type = values.first().copied().flatten().map(|first| first.kind);
        let Some(kind) = native_result_type(native.returns, first_type) else {
            self.emit_native_statement(native.handler, values);
            return None;
        };
        Some(self.emit_native_function(kind, native.handler, values))
    }

    /// Compiles each operand that is given, and checks its type at once.
    fn native_operands(
        &mut self,
        native: &Native,
        operands: &[Option<&Expr>],
    ) -> Vec<Option<TypedReg>> {
        let mut values: Vec<Option<TypedReg>> = Vec::with_capacity(operands.len());
        for (position, operand) in operands.iter().enumerate() {
            let Some(expr) = operand else {
                values.push(None);
                continue;
            };
            let value = self.expression(expr);
            if let Some(kind) = native.operand_type(position) {
                self.require_type(kind, value, &expr.span);
            }
            values.push(Some(value));
        }
        values
    }

    pub(super) fn emit_native_statement(
        &mut self,
        function: NativeFn,
        operands: Vec<Option<TypedReg>>,
    ) {
        let call = self.image.natives.add(NativeCall { function, operands, result: None });
        self.emit(Op::Native { call });
    }

    /// Returns the temporary, of type `kind`, that takes the result.
    pub(super) fn emit_native_function(
        &mut self,
        kind: Type,
        function: NativeFn,
        operands: Vec<Option<TypedReg>>,
    ) -> TypedReg {
        let result = self.temporary(kind);
        let call = self.image.natives.add(NativeCall { function, operands, result: Some(result) });
        self.emit(Op::Native { call });
        result
    }
}

/// The type of a native's result, given that of its first operand. A statement has none.
fn native_result_type(returns: Returns, first_operand: Option<Type>) -> Option<Type> {
    match (returns, first_operand) {
        (Returns::Nothing, _) => None,
        (Returns::A(kind), _) => Some(kind),
        (Returns::Same, Some(Type::Integer)) => Some(Type::Integer),
        (Returns::Same | Returns::SameOrSingle, Some(kind)) if kind.is_wide() => Some(kind),
        (Returns::Same | Returns::SameOrSingle, _) => Some(Type::Number),
    }
}
