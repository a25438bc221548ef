//! Compiles the strings of a dialect in which their subscripts pick out characters.

use super::{Compiler, Subscript, TypedReg};
use crate::basic::dialect::Slices;
use crate::basic::syntax::ast::{Name, Type};

/// How many characters a string holds if it has no DIM.
const UNDECLARED_LENGTH: f32 = 1.0;

impl Compiler<'_> {
    /// The dialect's natives for slices, if it has them and the name is that of a string.
    pub(super) fn slices_of(&self, name: &Name) -> Option<Slices> {
        if self.type_of_name(name) == Type::Text { self.dialect.slices } else { None }
    }

    pub(super) fn is_sliced(&self, name: &Name) -> bool {
        self.slices_of(name).is_some()
    }

    pub(super) fn load_slice(
        &mut self,
        slices: Slices,
        name: &Name,
        subscripts: &[Subscript],
    ) -> TypedReg {
        let mut operands = vec![self.variable(name)];
        operands.extend(ends(subscripts));
        self.native_function(slices.get, &operands, Type::Text)
    }

    /// Without subscripts this sets the whole string.
    pub(super) fn store_slice(
        &mut self,
        slices: Slices,
        name: &Name,
        subscripts: &[Subscript],
        x: TypedReg,
    ) {
        let variable = self.variable(name);
        let length = self.symbols.string_lengths.get(&name.key).copied();
        let length = self.constant(length.unwrap_or(UNDECLARED_LENGTH));
        let mut operands = vec![variable, TypedReg { kind: Type::Number, reg: length }, x];
        operands.extend(ends(subscripts));
        let changed = self.native_function(slices.put, &operands, Type::Text);
        self.copy(variable, changed);
    }
}

/// The numbers of the first character and of any last one.
fn ends(subscripts: &[Subscript]) -> impl Iterator<Item = TypedReg> {
    subscripts.iter().map(|end| TypedReg { kind: Type::Integer, reg: end.reg })
}
