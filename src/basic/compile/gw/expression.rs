//! Compiles GW-BASIC's expressions. No result goes straight into a variable, since an error that
//! ON ERROR traps must leave the variable as it was.

use crate::basic::compile::image::NativeCall;
use crate::basic::compile::{Compiler, Op, Value};
use crate::basic::fault::Message;
use crate::basic::gw::{Native, NativeFn, Returns, codepage, fit, io, result_type};
use crate::basic::syntax::ast::{Expr, ExprKind, Operator, Span, Type};
use crate::diagnostic::counted;

impl Compiler<'_> {
    /// `None` for what compiles as it does in Vintage BASIC.
    pub(in crate::basic::compile) fn gw_value(&mut self, expr: &Expr) -> Option<Value> {
        Some(match &expr.kind {
            ExprKind::Typed(value, kind) => self.typed_constant(*value, *kind),
            ExprKind::Text(text) => self.text_constant(text),
            ExprKind::Native(function, arguments) => {
                self.native(function, &arguments.iter().map(Some).collect::<Vec<_>>(), &expr.span)?
            }
            ExprKind::Negate(operand) => self.with_constant(0.0, Operator::Subtract, operand),
            ExprKind::Not(operand) => self.with_constant(-1.0, Operator::Xor, operand),
            ExprKind::Binary(operator, operands) => {
                let [left, right] = operands.as_ref();
                let (a, b) = self.scoped(|compiler| (compiler.value(left), compiler.value(right)));
                let wanted = if matches!(operator, Operator::Add | Operator::Compare(_)) {
                    a.kind
                } else {
                    Type::Number
                };
                self.require(wanted, a, &left.span);
                self.require(wanted, b, &right.span);
                self.operation(*operator, a, b)
            }
            _ => return None,
        })
    }

    pub(super) fn typed_constant(&mut self, value: f64, kind: Type) -> Value {
        if kind != Type::Double && fit(value, kind).is_ok_and(|fitted| fitted == value) {
            return Value { kind, reg: self.constant(value as f32) };
        }
        let dst = self.temporary(kind);
        self.emit(Op::LoadWide { dst, value });
        dst
    }

    pub(super) fn text_constant(&mut self, text: &str) -> Value {
        let literal =
            self.image.literals.add(codepage::encode(text).into_iter().map(char::from).collect());
        self.produce(Type::Text, None, |dst| Op::Literal { dst, literal })
    }

    fn with_constant(&mut self, constant: f64, operator: Operator, operand: &Expr) -> Value {
        let (a, b) = self.scoped(|compiler| {
            (compiler.typed_constant(constant, Type::Integer), compiler.value(operand))
        });
        self.require(Type::Number, b, &operand.span);
        self.operation(operator, a, b)
    }

    fn operation(&mut self, operator: Operator, a: Value, b: Value) -> Value {
        match (operator, a.kind) {
            (Operator::Add, Type::Text) => {
                self.perform_for(Type::Text, io::join, vec![Some(a), Some(b)])
            }
            (Operator::Compare(relation), Type::Text) => self.produce(Type::Integer, None, |dst| {
                Op::CompareText { dst, a: a.reg, b: b.reg, relation }
            }),
            _ => {
                let dst = self.temporary(result_type(operator, a.kind, b.kind));
                self.emit(Op::Calculate { dst, a, b, operator });
                dst
            }
        }
    }

    /// A value in a temporary of its own, as a variable of a type would hold it.
    pub(in crate::basic::compile) fn converted(
        &mut self,
        kind: Type,
        value: Value,
        span: &Span,
    ) -> Value {
        self.require(kind, value, span);
        let dst = self.temporary(kind);
        self.copy(dst, value);
        dst
    }

    /// Calls a function or a statement.
    pub(super) fn native(
        &mut self,
        native: &Native,
        operands: &[Option<&Expr>],
        span: &Span,
    ) -> Option<Value> {
        let values: Vec<Option<Value>> = self.scoped(|compiler| {
            let mut operand = |(position, expr): (usize, &Option<&Expr>)| {
                let (expr, value) = expr.map(|expr| (expr, compiler.value(expr)))?;
                native
                    .wants(position)
                    .into_iter()
                    .for_each(|kind| _ = compiler.require(kind, value, &expr.span));
                Some(value)
            };
            operands.iter().enumerate().map(&mut operand).collect()
        });
        if !native.counts().contains(&values.len())
            || values.iter().take(*native.counts().start()).any(Option::is_none)
        {
            let given = counted(values.iter().flatten().count(), "value");
            self.raise(
                Message::ArgumentCount
                    .because(format!("it is written {}, but has {given}", native.topic.form)),
                span,
            );
        }
        let kind = match (native.returns, values.first().copied().flatten().map(|first| first.kind))
        {
            (Returns::Nothing, _) => {
                self.perform(native.work, values);
                return None;
            }
            (Returns::A(kind), _)
            | (
                Returns::Same | Returns::SameOrSingle,
                Some(kind @ (Type::Double | Type::SingleOrDouble)),
            ) => kind,
            (Returns::Same, Some(Type::Integer)) => Type::Integer,
            (Returns::Same | Returns::SameOrSingle, _) => Type::Number,
        };
        Some(self.perform_for(kind, native.work, values))
    }

    pub(super) fn perform(&mut self, work: NativeFn, operands: Vec<Option<Value>>) {
        let call = self.image.natives.add(NativeCall { work, operands, result: None });
        self.emit(Op::Native { call });
    }

    pub(super) fn perform_for(
        &mut self,
        kind: Type,
        work: NativeFn,
        operands: Vec<Option<Value>>,
    ) -> Value {
        let result = self.temporary(kind);
        let call = self.image.natives.add(NativeCall { work, operands, result: Some(result) });
        self.emit(Op::Native { call });
        result
    }
}
