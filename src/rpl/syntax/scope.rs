//! The local variables that are known at a place in a text.

use std::collections::HashMap;

use crate::rpl::object::Name;

#[derive(Default)]
pub struct Scope {
    /// From the outermost.
    names: Vec<Name>,
    /// How often each is among them.
    counts: HashMap<Name, usize>,
}

impl Scope {
    pub fn find(&self, name: &str) -> Option<Name> {
        self.counts
            .get_key_value(name)
            .filter(|&(_, &count)| count > 0)
            .map(|(name, _)| name.clone())
    }

    pub fn declare(&mut self, name: &Name) {
        self.names.push(name.clone());
        *self.counts.entry(name.clone()).or_default() += 1;
    }

    pub fn depth(&self) -> usize {
        self.names.len()
    }

    /// Forgets those that were declared since it had this depth.
    pub fn leave(&mut self, depth: usize) {
        for name in self.names.drain(depth..) {
            self.counts.entry(name).and_modify(|count| *count -= 1);
        }
    }
}

impl<'a> FromIterator<&'a Name> for Scope {
    fn from_iter<I: IntoIterator<Item = &'a Name>>(names: I) -> Self {
        let mut scope = Self::default();
        names.into_iter().for_each(|name| scope.declare(name));
        scope
    }
}
