//! The symbol table. A name keeps its id from one compilation to the next, which is how variables
//! survive an edit.

use std::collections::HashMap;

use super::{DefaultTypes, Reg, SymbolId, TypedReg};
use crate::basic::limits::MAX_NAMES;
use crate::basic::syntax::ast::Type;

const MARK_PREFIX: char = ' ';

/// One of something for each bank: singles and integers, strings, and doubles.
#[derive(Debug, Default)]
pub struct PerBank<T> {
    pub numbers: T,
    pub texts: T,
    pub doubles: T,
}

impl<T> PerBank<T> {
    pub fn of(&self, kind: Type) -> &T {
        match kind {
            Type::Number | Type::Integer => &self.numbers,
            Type::Double | Type::Varying => &self.doubles,
            Type::Text => &self.texts,
        }
    }

    pub fn of_mut(&mut self, kind: Type) -> &mut T {
        match kind {
            Type::Number | Type::Integer => &mut self.numbers,
            Type::Double | Type::Varying => &mut self.doubles,
            Type::Text => &mut self.texts,
        }
    }
}

/// Every name that has been compiled since the last RUN.
#[derive(Debug, Default)]
pub struct Symbols {
    pub variables: PerBank<Names>,
    pub arrays: PerBank<Names>,
    pub functions: Names,
    /// The keys of FOR loops. A key is the counter's name. If loops pair in the text, a space and
    /// the place of the FOR follow that.
    pub loops: Names,
    pub default_types: DefaultTypes,
    /// By its key, the length that DIM has given a string, in a dialect that has slices.
    pub string_lengths: HashMap<String, f32>,
    /// The variables that a statement needs to have been set, each with the register that tells.
    pub tracked: HashMap<TypedReg, Reg>,
}

impl Symbols {
    /// The register that is 1 once something has been stored in the variable of a key. It is that
    /// of a variable which no program can name.
    pub fn mark_of(&mut self, key: &str) -> Option<Reg> {
        self.variables.numbers.intern(&format!("{MARK_PREFIX}{key}")).map(Reg::variable)
    }

    /// The variables of one bank that a program can name, each with its key.
    pub fn named_variables(&self, kind: Type) -> impl Iterator<Item = (TypedReg, &str)> {
        let named = self.variables.of(kind).iter().filter(|(_, key)| !key.starts_with(MARK_PREFIX));
        named.map(move |(id, key)| (TypedReg { kind, reg: Reg::variable(id) }, key))
    }

    /// The name of the variable that counts a loop.
    pub fn counter_name(&self, loop_id: SymbolId) -> &str {
        let key = self.loops.name(loop_id);
        key.split_once(' ').map_or(key, |(name, _)| name)
    }
}

/// Names of one kind, numbered as they are met.
#[derive(Debug, Default)]
pub struct Names {
    ids: HashMap<String, SymbolId>,
    names: Vec<String>,
}

impl Names {
    /// The id of a name, unless it is new and there is no room for it.
    pub fn intern(&mut self, name: &str) -> Option<SymbolId> {
        if let Some(&id) = self.ids.get(name) {
            return Some(id);
        }
        if self.names.len() >= MAX_NAMES {
            return None;
        }
        let id = SymbolId::try_from(self.names.len()).ok()?;
        self.ids.insert(name.to_owned(), id);
        self.names.push(name.to_owned());
        Some(id)
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.ids.get(name).copied()
    }

    pub fn name(&self, id: SymbolId) -> &str {
        self.names.get(usize::from(id)).map_or("", String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (SymbolId, &str)> {
        (0..).zip(self.names.iter().map(String::as_str))
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }
}
