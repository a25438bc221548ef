//! What a name without a suffix means. DEFINT, DEFSNG, DEFDBL and DEFSTR change that in mid-run,
//! and the program is then compiled again.

use std::ops::RangeInclusive;

use crate::basic::syntax::ast::Type;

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

    /// The type of a name that has no suffix.
    pub fn of(&self, key: &str) -> Type {
        let Self(types) = self;
        let position = key.bytes().next().and_then(|initial| initial.checked_sub(b'A'));
        position
            .and_then(|position| types.get(usize::from(position)))
            .map_or(Type::Number, |&kind| kind)
    }
}
