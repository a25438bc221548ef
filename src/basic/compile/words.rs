//! Compiles the calls of a dialect's words.

use super::image::NativeCall;
use super::{Compiler, Op, Operand, Reg, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::fault::{Message, internal_error};
use crate::basic::syntax::ast::{Expr, ExprKind, Span, Type, Variable};
use crate::basic::words::{Code, Native, Parameter, Returns, Word};
use crate::diagnostic::counted;

impl Compiler<'_> {
    /// Compiles a call of a built-in function. It writes to `wanted` if its type is right.
    pub(super) fn call_builtin(
        &mut self,
        word: &Word,
        arguments: &[Expr],
        span: &Span,
        wanted: Option<TypedReg>,
    ) -> TypedReg {
        let exprs: Vec<Option<&Expr>> = arguments.iter().map(Some).collect();
        let operands = self.scoped(|compiler| compiler.word_operands(word, &exprs, span));
        let Some(kind) = self.result_type(word.returns, &operands) else {
            self.raise(internal_error(format!("{} gives no value", word.topic.name)), span);
            return self.temporary(Type::Number);
        };
        let result = self.result_register(kind, wanted);
        self.emit_word(word, operands, Some(result));
        result
    }

    /// Compiles a statement that is a word and its operands.
    pub(super) fn call_command(&mut self, word: &Word, exprs: &[Option<Expr>], span: &Span) {
        let exprs: Vec<Option<&Expr>> = exprs.iter().map(Option::as_ref).collect();
        let operands = self.word_operands(word, &exprs, span);
        self.emit_word(word, operands, None);
    }

    /// Emits a call of a native that takes values and gives none.
    pub(super) fn native_statement(&mut self, native: Native, values: &[TypedReg]) {
        self.emit_native(native, values.iter().copied().map(Operand::Value).collect(), None);
    }

    /// Emits a call of a native, and returns the temporary, of type `kind`, that takes its result.
    pub(super) fn native_function(
        &mut self,
        native: Native,
        values: &[TypedReg],
        kind: Type,
    ) -> TypedReg {
        let result = self.temporary(kind);
        let operands = values.iter().copied().map(Operand::Value).collect();
        self.emit_native(native, operands, Some(result));
        result
    }

    fn emit_native(&mut self, native: Native, operands: Vec<Operand>, result: Option<TypedReg>) {
        let call = self.image.natives.add(NativeCall { native, operands, result });
        self.emit(Op::Native { call });
    }

    fn emit_word(&mut self, word: &Word, operands: Vec<Operand>, result: Option<TypedReg>) {
        let make_instruction = match word.code {
            Code::Native(native) => return self.emit_native(native, operands, result),
            Code::Instruction(make) => make,
        };
        let mut registers = [Reg::default(); 3];
        let parameter_count = *word.parameters.arity().end();
        for (position, register) in registers.iter_mut().enumerate().take(parameter_count) {
            *register = match operands.get(position) {
                Some(Operand::Value(value)) => value.reg,
                Some(_) | None => self.constant(f32::INFINITY),
            };
        }
        self.emit(make_instruction(result.map_or(Reg::default(), |result| result.reg), registers));
    }

    /// Compiles a word's operands, and checks their number and their types.
    fn word_operands(&mut self, word: &Word, exprs: &[Option<&Expr>], span: &Span) -> Vec<Operand> {
        let checks_at_once = self.dialect.rules.checks_operands_at_once;
        let mut operands: Vec<Operand> = Vec::with_capacity(exprs.len());
        let mut checked_later: Vec<(Parameter, Operand, &Expr)> = Vec::new();
        for (position, expr) in exprs.iter().enumerate() {
            let Some(expr) = expr else {
                operands.push(Operand::Omitted);
                continue;
            };
            let parameter = word.parameters.at(position);
            let operand = self.operand(parameter, expr);
            if checks_at_once {
                self.check_operand(parameter, operand, expr);
            } else {
                checked_later.push((parameter, operand, expr));
            }
            operands.push(operand);
        }
        if !has_right_count(word, exprs) {
            let given = counted(exprs.iter().flatten().count(), "argument");
            let cause = format!("it is written {}, but has {given}", word.topic.form);
            self.raise(Message::ArgumentCount.because(cause), span);
            return operands;
        }
        for (parameter, operand, expr) in checked_later {
            self.check_operand(parameter, operand, expr);
        }
        operands
    }

    /// Compiles one operand. What should be a variable or an array, and is not, becomes a value.
    fn operand(&mut self, parameter: Parameter, expr: &Expr) -> Operand {
        let ExprKind::Variable(Variable { name, subscripts }) = &expr.kind else {
            return Operand::Value(self.expression(expr));
        };
        match (parameter, subscripts) {
            (Parameter::Variable(_), None) => Operand::Variable(self.variable(name)),
            (Parameter::Variable(_), Some(subscripts)) => {
                let subscripts = self.subscripts(subscripts);
                let subscripts = self.image.subscripts.add(subscripts);
                Operand::Element {
                    kind: self.type_of_name(name),
                    array: self.array_id(name),
                    subscripts,
                }
            }
            (Parameter::Array, None) => {
                Operand::Array { kind: self.type_of_name(name), array: self.array_id(name) }
            }
            (Parameter::Array, Some(_)) | (Parameter::Value(_), _) => {
                Operand::Value(self.expression(expr))
            }
        }
    }

    fn check_operand(&mut self, parameter: Parameter, operand: Operand, expr: &Expr) {
        let needed = match (parameter, operand) {
            (Parameter::Value(wanted), Operand::Value(TypedReg { kind, .. }))
            | (
                Parameter::Variable(wanted),
                Operand::Variable(TypedReg { kind, .. }) | Operand::Element { kind, .. },
            ) => return self.require_type(wanted.unwrap_or(kind), kind, &expr.span),
            (Parameter::Array, Operand::Array { .. }) => return,
            (Parameter::Value(_), _) => "a value",
            (Parameter::Variable(_), _) => "a variable",
            (Parameter::Array, _) => "the name of an array",
        };
        self.raise(Message::ArgumentCount.because(format!("{needed} is needed here")), &expr.span);
    }

    /// The type of a word's result. A statement has none.
    fn result_type(&self, returns: Returns, operands: &[Operand]) -> Option<Type> {
        let first = match operands.first() {
            Some(Operand::Value(value)) => value.kind,
            Some(_) | None => Type::Number,
        };
        let kind = match returns {
            Returns::Nothing => return None,
            Returns::A(kind) => kind,
            Returns::Same if first == Type::Integer => first,
            Returns::Same | Returns::SameOrSingle if first.is_wide() => first,
            Returns::Same | Returns::SameOrSingle => Type::Number,
        };
        let has_only_singles = matches!(self.arithmetic(), Arithmetic::Unchecked);
        Some(if has_only_singles && kind != Type::Text { Type::Number } else { kind })
    }
}

/// Whether there are as many operands as a word takes. Only an optional value may be left out.
fn has_right_count(word: &Word, exprs: &[Option<&Expr>]) -> bool {
    let arity = word.parameters.arity();
    let may_be_omitted = |position: usize| {
        position >= *arity.start() && matches!(word.parameters.at(position), Parameter::Value(_))
    };
    arity.contains(&exprs.len())
        && exprs
            .iter()
            .enumerate()
            .all(|(position, expr)| expr.is_some() || may_be_omitted(position))
}
