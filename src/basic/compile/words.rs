//! Compiles the calls of a dialect's words.

use super::image::NativeCall;
use super::operands::Operands;
use super::{Compiler, Op, Operand, Reg, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::fault::internal_error;
use crate::basic::syntax::ast::{Expr, Span, Type};
use crate::basic::words::{Code, Native, Parameter, Returns, Word};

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
        let is_cut = self.is_cut_short(span);
        let operands = self.scoped(|compiler| compiler.word_operands(word, &exprs, span, is_cut));
        let Some(kind) = self.result_type(word, &operands.list) else {
            self.raise(internal_error(format!("{} gives no value", word.topic.name)), span);
            return self.temporary(Type::Number);
        };
        let result = self.result_register(kind, if operands.is_cut { None } else { wanted });
        self.emit_word(word, operands, Some(result));
        result
    }

    /// Compiles a statement that is a word and its operands.
    pub(super) fn call_command(&mut self, word: &Word, exprs: &[Option<Expr>], span: &Span) {
        let exprs: Vec<Option<&Expr>> = exprs.iter().map(Option::as_ref).collect();
        let operands = self.word_operands(word, &exprs, span, self.cut.is_some());
        self.emit_word(word, operands, None);
    }

    /// Emits a call of a native that takes values and gives none.
    pub(super) fn native_statement(&mut self, native: Native, values: &[TypedReg]) {
        let operands = values.iter().copied().map(Operand::Value).collect();
        self.emit_native(NativeCall { native, operands, result: None, is_cut: false });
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
        self.emit_native(NativeCall { native, operands, result: Some(result), is_cut: false });
        result
    }

    pub(super) fn emit_native(&mut self, call: NativeCall) {
        let call = self.image.natives.add(call);
        self.emit(Op::Native { call });
    }

    fn emit_word(&mut self, word: &Word, operands: Operands, result: Option<TypedReg>) {
        let Operands { list, is_cut, raise } = operands;
        match word.code {
            _ if is_cut && !self.is_eager(word) => {}
            Code::Native(native) => {
                self.emit_native(NativeCall { native, operands: list, result, is_cut });
            }
            Code::Instruction(make) => self.emit_instruction(word, make, &list, result),
        }
        if let Some(raise) = raise {
            self.emit(raise);
        }
    }

    fn emit_instruction(
        &mut self,
        word: &Word,
        make_instruction: fn(Reg, [Reg; 3]) -> Op,
        operands: &[Operand],
        result: Option<TypedReg>,
    ) {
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

    /// The type of a word's result. A statement has none.
    fn result_type(&self, word: &Word, operands: &[Operand]) -> Option<Type> {
        let first = match operands.first() {
            Some(Operand::Value(value)) => value.kind,
            Some(_) | None => Type::Number,
        };
        let takes_text = word.parameters.at(0) == Parameter::Value(None);
        let kind = match word.returns {
            Returns::Nothing => return None,
            Returns::A(kind) => kind,
            Returns::Same if first == Type::Integer => first,
            Returns::Same | Returns::SameOrSingle if first == Type::Text && takes_text => first,
            Returns::Same | Returns::SameOrSingle if first.is_wide() => first,
            Returns::Same | Returns::SameOrSingle => Type::Number,
        };
        let has_only_singles = matches!(self.arithmetic(), Arithmetic::Unchecked);
        Some(if has_only_singles && kind != Type::Text { Type::Number } else { kind })
    }
}
