//! Compiles GW-BASIC's statements that store into variables: LET, MID$, SWAP and READ.

use crate::basic::compile::{Compiler, Op, Subscript, TypedReg};
use crate::basic::fault::Message;
use crate::basic::gw::io;
use crate::basic::syntax::ast::{Expr, Name, Span, Type, Variable};

/// A variable whose subscripts have been evaluated. GW-BASIC does that once, before the value.
struct Lvalue<'a> {
    name: &'a Name,
    subscripts: Option<Vec<Subscript>>,
}

impl Compiler<'_> {
    pub(super) fn gw_assignment(&mut self, variable: &Variable, value: &Expr) {
        let target = self.lvalue(variable);
        let result = self.expression(value);
        self.convert_and_store(target, result, &value.span);
    }

    /// Compiles `MID$(variable, from, count) = value`.
    pub(super) fn replace_substring(
        &mut self,
        variable: &Variable,
        from: &Expr,
        count: Option<&Expr>,
        value: &Expr,
    ) {
        let target = self.lvalue(variable);
        let old = self.load_lvalue(&target);
        self.require_type(Type::Text, old, &variable.name.span);
        let operands = vec![
            Some(old),
            Some(self.expression(from)),
            count.map(|count| self.expression(count)),
            Some(self.expression(value)),
        ];
        let new = self.emit_native_function(Type::Text, io::replace, operands);
        self.convert_and_store(target, new, &value.span);
    }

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
        self.store(first.name, first.subscripts, second_value);
        self.store(second.name, second.subscripts, first_value);
    }

    pub(super) fn gw_read(&mut self, variable: &Variable) {
        let target = self.lvalue(variable);
        let dst = self.temporary(self.type_of_name(target.name));
        self.emit(Op::Read { dst });
        self.store(target.name, target.subscripts, dst);
    }

    fn lvalue<'v>(&mut self, variable: &'v Variable) -> Lvalue<'v> {
        Lvalue { name: &variable.name, subscripts: self.subscripts_of(variable) }
    }

    fn load_lvalue(&mut self, lvalue: &Lvalue<'_>) -> TypedReg {
        match &lvalue.subscripts {
            Some(subscripts) => self.load_element(lvalue.name, subscripts.clone(), None),
            None => self.variable(lvalue.name),
        }
    }

    fn copy_to_temporary(&mut self, lvalue: &Lvalue<'_>) -> TypedReg {
        let value = self.load_lvalue(lvalue);
        self.convert(value.kind, value, &lvalue.name.span)
    }

    fn convert_and_store(&mut self, target: Lvalue<'_>, mut value: TypedReg, span: &Span) {
        let kind = self.type_of_name(target.name);
        if kind != value.kind {
            value = self.convert(kind, value, span);
        }
        self.store(target.name, target.subscripts, value);
    }
}
