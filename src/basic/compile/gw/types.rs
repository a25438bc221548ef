//! What a name without a suffix means. DEFINT, DEFSNG, DEFDBL and DEFSTR change that in mid-run,
//! and the program is then compiled again.

use std::ops::RangeInclusive;

use crate::basic::syntax::ast::{Name, Type};

const SUFFIXES: [(char, Type); 4] =
    [('%', Type::Integer), ('!', Type::Number), ('#', Type::Double), ('$', Type::Text)];

/// A type for each first letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefaultTypes([Type; 26]);

impl Default for DefaultTypes {
    fn default() -> Self {
        Self([Type::Number; 26])
    }
}

impl DefaultTypes {
    /// These types, but with `kind` for the letters in `ranges`.
    pub fn with(mut self, kind: Type, ranges: &[RangeInclusive<u8>]) -> Self {
        for (letter, default) in (b'A'..).zip(&mut self.0) {
            if ranges.iter().any(|range| range.contains(&letter)) {
                *default = kind;
            }
        }
        self
    }

    /// A name's type, and the name with that type's suffix.
    pub fn resolve(&self, name: &Name) -> (Type, String) {
        let mut key = name.key.clone();
        if let Some(&(_, kind)) = SUFFIXES.iter().find(|(suffix, _)| key.ends_with(*suffix)) {
            return (kind, key);
        }
        let kind = self.by_first_letter(&key).unwrap_or(Type::Number);
        if let Some(&(suffix, _)) = SUFFIXES.iter().find(|(_, suffix_type)| *suffix_type == kind) {
            key.push(suffix);
        }
        (kind, key)
    }

    fn by_first_letter(&self, key: &str) -> Option<Type> {
        let position = key.bytes().next()?.checked_sub(b'A')?;
        self.0.get(usize::from(position)).copied()
    }
}
