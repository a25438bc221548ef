//! Compiles what stores into variables: LET, SWAP, and the items of READ and INPUT.

use super::image::NativeCall;
use super::{Compiler, Op, Operand, Subscript, TypedReg};
use crate::basic::arithmetic::{Arithmetic, CheckedArithmetic};
use crate::basic::fault::Message;
use crate::basic::syntax::ast::{Expr, Name, Span, Type, Variable};
use crate::basic::words::Native;

/// A variable whose subscripts have been evaluated.
struct Lvalue<'a> {
    name: &'a Name,
    subscripts: Option<Vec<Subscript>>,
}

impl Compiler<'_> {
    pub(super) fn assignment(&mut self, variable: &Variable, value: &Expr) {
        match self.arithmetic() {
            Arithmetic::Unchecked => {
                let wanted = match variable.subscripts {
                    None => Some(self.variable(&variable.name)),
                    Some(_) => None,
                };
                let result = self.expression_into(value, wanted);
                self.assign_unchecked(variable, result, &value.span);
            }
            Arithmetic::Checked(checked) => self.checked_assignment(variable, value, checked),
        }
    }

    fn checked_assignment(
        &mut self,
        variable: &Variable,
        value: &Expr,
        checked: &CheckedArithmetic,
    ) {
        let name = &variable.name;
        let kind = self.type_of_name(name);
        let is_single = matches!(kind, Type::Number | Type::Integer);
        if is_single && variable.subscripts.is_none() && self.cut.is_none() {
            let dst = self.variable(name);
            let result = self.checked_expression(value, Some(dst), checked);
            self.require_type(kind, result.kind, &value.span);
            self.store(Lvalue { name, subscripts: None }, result);
            return;
        }
        let target = if self.is_at_hand(value, kind) {
            Lvalue { name, subscripts: self.subscripts_for_now(variable) }
        } else {
            self.lvalue(variable)
        };
        let mut result = self.expression(value);
        if result.kind != kind {
            result = self.convert(kind, result, &value.span);
        }
        self.assign_checked(target, result);
    }

    /// Gives several variables one value.
    pub(super) fn assign_all(&mut self, variables: &[Variable], value: &Expr) {
        let targets: Vec<Lvalue<'_>> =
            variables.iter().map(|variable| self.lvalue(variable)).collect();
        let result = self.expression(value);
        // The value may be one of the variables.
        let result = self.convert(result.kind, result, &value.span);
        for target in targets {
            self.scoped(|compiler| {
                let x = compiler.convert(compiler.type_of_name(target.name), result, &value.span);
                compiler.assign_checked(target, x);
            });
        }
    }

    /// Fills a variable by an instruction that takes an item from DATA or the keyboard.
    pub(super) fn read_into(
        &mut self,
        variable: &Variable,
        instruction: impl FnOnce(TypedReg) -> Op,
    ) {
        self.scoped(|compiler| {
            let item = compiler.temporary(compiler.type_of_name(&variable.name));
            match compiler.arithmetic() {
                Arithmetic::Unchecked => {
                    compiler.emit(instruction(item));
                    compiler.assign_unchecked(variable, item, &variable.name.span);
                }
                Arithmetic::Checked(_) => {
                    let target = compiler.lvalue(variable);
                    compiler.emit(instruction(item));
                    compiler.assign_checked(target, item);
                }
            }
        });
    }

    /// SWAP is the inner loop of a sort, so it compiles to copies, and calls no native.
    pub(super) fn swap(&mut self, first: &Variable, second: &Variable) {
        let first = self.lvalue(first);
        let second = self.lvalue(second);
        let first_value = self.copy_to_temporary(&first);
        let second_value = self.copy_to_temporary(&second);
        if first_value.kind != second_value.kind {
            let cause = "SWAP needs two variables of one type";
            self.raise(Message::TypeMismatch.because(cause), &second.name.span);
            return;
        }
        if second.subscripts.is_none() {
            self.require_set(second.name);
        }
        if let Some(ties) = self.ties
            && first_value.kind == Type::Text
        {
            self.call_on_variables(ties.exchange, &[&first, &second]);
        }
        self.store(first, second_value);
        self.store(second, first_value);
    }

    fn assign_checked(&mut self, target: Lvalue<'_>, x: TypedReg) {
        if let Some(ties) = self.ties
            && x.kind == Type::Text
        {
            self.call_on_variables(ties.untie, &[&target]);
        }
        self.store(target, x);
    }

    fn call_on_variables(&mut self, native: Native, variables: &[&Lvalue<'_>]) {
        let mut operands: Vec<Operand> = Vec::with_capacity(variables.len());
        for Lvalue { name, subscripts } in variables {
            operands.push(self.reference(name, subscripts.clone()));
        }
        self.emit_native(NativeCall { native, operands, result: None, is_cut: false });
    }

    /// Assigns a value that has been evaluated already: the variable's subscripts come after it.
    fn assign_unchecked(&mut self, variable: &Variable, mut x: TypedReg, span: &Span) {
        let target = self.lvalue(variable);
        self.require_type(self.type_of_name(target.name), x.kind, span);
        if target.name.is_integer() {
            let whole = match target.subscripts {
                Some(_) => self.temporary(Type::Number),
                None => self.variable(target.name),
            };
            self.emit(Op::Floor { dst: whole.reg, x: x.reg });
            x = whole;
        }
        self.store(target, x);
    }

    /// Stores a value. An element takes only one of its own type.
    fn store(&mut self, Lvalue { name, subscripts }: Lvalue<'_>, x: TypedReg) {
        if let Some(slices) = self.slices_of(name) {
            self.store_slice(slices, name, &subscripts.unwrap_or_default(), x);
        } else if let Some(subscripts) = subscripts {
            self.store_element(name, subscripts, x);
        } else {
            let dst = self.variable(name);
            self.copy(dst, x);
            self.mark_set(dst);
        }
    }

    fn lvalue<'v>(&mut self, variable: &'v Variable) -> Lvalue<'v> {
        Lvalue { name: &variable.name, subscripts: self.subscripts_of(variable) }
    }

    fn copy_to_temporary(&mut self, lvalue: &Lvalue<'_>) -> TypedReg {
        let value = match &lvalue.subscripts {
            Some(subscripts) => self.load_element(lvalue.name, subscripts.clone(), None),
            None => self.variable(lvalue.name),
        };
        self.convert(value.kind, value, &lvalue.name.span)
    }
}
