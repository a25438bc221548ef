//! Numbers for names. They last from one compilation to the next, which is how variables survive
//! an edit.

use std::collections::HashMap;

use super::{DefaultTypes, Id};
use crate::basic::limits::MAX_NAMES;
use crate::basic::syntax::ast::Type;

/// One of something for each bank: singles and integers, strings, and doubles.
#[derive(Debug, Default)]
pub struct PerType<T> {
    pub numbers: T,
    pub texts: T,
    pub doubles: T,
}

impl<T> PerType<T> {
    pub fn of(&self, kind: Type) -> &T {
        match kind {
            Type::Number | Type::Integer => &self.numbers,
            Type::Double | Type::SingleOrDouble => &self.doubles,
            Type::Text => &self.texts,
        }
    }

    pub fn of_mut(&mut self, kind: Type) -> &mut T {
        match kind {
            Type::Number | Type::Integer => &mut self.numbers,
            Type::Double | Type::SingleOrDouble => &mut self.doubles,
            Type::Text => &mut self.texts,
        }
    }
}

#[derive(Debug, Default)]
pub struct Symbols {
    pub variables: PerType<Names>,
    pub arrays: PerType<Names>,
    pub functions: Names,
    /// The variables that count loops.
    pub counters: Names,
    pub default_types: DefaultTypes,
}

/// Names of one kind, numbered as they are met.
#[derive(Debug, Default)]
pub struct Names {
    ids: HashMap<String, Id>,
    names: Vec<String>,
}

impl Names {
    /// The number of a name, unless it is new and there is no room for it.
    pub fn id(&mut self, name: &str) -> Option<Id> {
        if let Some(&id) = self.ids.get(name) {
            return Some(id);
        }
        let id = Id::try_from(self.names.len()).ok().filter(|&id| usize::from(id) < MAX_NAMES)?;
        self.ids.insert(name.to_owned(), id);
        self.names.push(name.to_owned());
        Some(id)
    }

    pub fn find(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    pub fn name(&self, id: Id) -> &str {
        self.names.get(usize::from(id)).map_or("", String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &str)> {
        (0..).zip(self.names.iter().map(String::as_str))
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }
}
