//! What a name without a suffix means. DEFINT and its kin change it in mid-run, and the program is
//! then compiled again.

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
    pub fn with(mut self, kind: Type, ranges: &[RangeInclusive<u8>]) -> Self {
        let named = (b'A'..)
            .zip(&mut self.0)
            .filter(|(letter, _)| ranges.iter().any(|range| range.contains(letter)));
        named.for_each(|(_, default)| *default = kind);
        self
    }

    /// A name's type, and the name with the suffix of that.
    pub fn resolve(&self, name: &Name) -> (Type, String) {
        if let Some(&(_, kind)) = SUFFIXES.iter().find(|(suffix, _)| name.key.ends_with(*suffix)) {
            return (kind, name.key.clone());
        }
        let default =
            (b'A'..).zip(self.0).find(|(letter, _)| name.key.as_bytes().starts_with(&[*letter]));
        let kind = default.map_or(Type::Number, |(_, kind)| kind);
        let suffix = SUFFIXES.iter().find(|&&(_, its)| its == kind).map(|&(suffix, _)| suffix);
        (kind, name.key.chars().chain(suffix).collect())
    }
}
