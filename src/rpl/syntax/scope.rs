//! The local variables that are known at a place in a text.

use std::collections::HashMap;

use crate::rpl::object::Name;

/// A stack of declared names, with a quick way to find one.
#[derive(Default)]
pub struct Scope {
    /// The outermost is the first.
    names: Vec<Name>,
    /// How often each name is in `names`.
    counts: HashMap<Name, usize>,
}

impl Scope {
    /// The declared name itself, if it is in scope. The VM compares names by address first.
    pub fn find(&self, name: &str) -> Option<Name> {
        let (name, &count) = self.counts.get_key_value(name)?;
        if count > 0 { Some(name.clone()) } else { None }
    }

    pub fn declare(&mut self, name: &Name) {
        self.names.push(name.clone());
        *self.counts.entry(name.clone()).or_default() += 1;
    }

    pub fn depth(&self) -> usize {
        self.names.len()
    }

    /// Forgets the names that were declared since the scope had this depth.
    pub fn leave(&mut self, depth: usize) {
        for name in self.names.drain(depth..) {
            if let Some(count) = self.counts.get_mut(&name) {
                *count -= 1;
            }
        }
    }
}

impl<'a> FromIterator<&'a Name> for Scope {
    fn from_iter<I: IntoIterator<Item = &'a Name>>(names: I) -> Self {
        let mut scope = Self::default();
        for name in names {
            scope.declare(name);
        }
        scope
    }
}
