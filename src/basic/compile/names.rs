//! Resolves names to their types, registers and ids.

use std::borrow::Cow;

use super::{Compiler, Reg, SymbolId, TypedReg};
use crate::basic::syntax::ast::{Name, Type};

impl Compiler<'_> {
    /// A name's type, and its key in the symbol table.
    pub(super) fn resolve<'n>(&self, name: &'n Name) -> (Type, Cow<'n, str>) {
        (self.dialect.names.resolve)(&name.key, &self.symbols.default_types)
    }

    pub(super) fn type_of_name(&self, name: &Name) -> Type {
        let (kind, _) = self.resolve(name);
        kind
    }

    pub(super) fn variable(&mut self, name: &Name) -> TypedReg {
        let (kind, key) = self.resolve(name);
        let id = self.symbols.variables.of_mut(kind).intern(&key);
        TypedReg { kind, reg: Reg::variable(self.or_out_of_room(id)) }
    }

    pub(super) fn array_id(&mut self, name: &Name) -> SymbolId {
        let (kind, key) = self.resolve(name);
        let id = self.symbols.arrays.of_mut(kind).intern(&key);
        self.or_out_of_room(id)
    }

    pub(super) fn function_id(&mut self, name: &Name) -> SymbolId {
        let (_, key) = self.resolve(name);
        let id = self.symbols.functions.intern(&key);
        self.or_out_of_room(id)
    }
}
