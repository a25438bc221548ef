//! Which variable a name stands for.

use std::borrow::Cow;

use crate::basic::compile::DefaultTypes;
use crate::basic::syntax::ast::Type;

pub const SUFFIXES: [char; 4] = ['%', '!', '#', '$'];
/// The type that each of the suffixes gives.
const TYPES: [Type; 4] = [Type::Integer, Type::Number, Type::Double, Type::Text];
const COUNTED_CHARS: usize = 40;

/// The part of a name that counts: its first characters, and its suffix.
pub fn key(text: &str) -> String {
    let (stem, suffix) = text.split_at(text.trim_end_matches(SUFFIXES).len());
    let counted = stem.chars().take(COUNTED_CHARS).chain(suffix.chars());
    counted.map(|c| c.to_ascii_uppercase()).collect()
}

/// A name's type, and the name with that type's suffix. So `A` and `A!` are one variable.
pub fn resolve<'k>(key: &'k str, defaults: &DefaultTypes) -> (Type, Cow<'k, str>) {
    let pairs = || SUFFIXES.into_iter().zip(TYPES);
    if let Some((_, kind)) = pairs().find(|&(suffix, _)| key.ends_with(suffix)) {
        return (kind, Cow::Borrowed(key));
    }
    let default = defaults.of(key);
    let mut suffixed = key.to_owned();
    suffixed.extend(pairs().find(|&(_, kind)| kind == default).map(|(suffix, _)| suffix));
    (default, Cow::Owned(suffixed))
}
