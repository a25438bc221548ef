//! What to say about a word that names no function.

use super::ParseError;
use super::lexer::Token;
use crate::diagnostic::{Hint, abridged, nearest, nearest_few};
use crate::hp41::functions::Function;

/// Keys of the real calculator whose work is done in another way here, each with that way.
const REPLACED_KEYS: [(&str, &str); 6] = [
    ("ASN", "PASN"),
    ("CAT", "LIST or HELP"),
    ("CLP", "DELETE"),
    ("DEL", "DELETE"),
    ("EEX", "E, as in 1E3"),
    ("PACK", "RENUM"),
];

/// The message and the hint for a key whose work is done in another way here.
pub fn replaced_key(word: &str) -> Option<(String, String)> {
    let (name, instead) = REPLACED_KEYS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some((format!("{name} is no step, and this keyboard lacks it"), format!("use {instead}")))
}

/// The error for a word that names no function, with a guess at what was meant.
pub fn unknown_function(word: &Token<'_>) -> ParseError {
    if let Some((message, hint)) = replaced_key(word.text) {
        return ParseError::new(word.span.clone(), message).with_hint(Some(hint));
    }
    let hint = match word.text.to_uppercase().replace('≥', ">=").as_str() {
        // The nearest names to these two tests are their opposites.
        "X>=0?" => Some("two steps make that test: X#0? and then X>0?".into()),
        "X>=Y?" => Some("two steps make that test: X#Y? and then X>Y?".into()),
        _ => Hint::guess_among(&word.span, &nearest_few(word.text, function_names())),
    };
    let message = format!("the calculator has no function `{}`", abridged(word.text));
    ParseError::new(word.span.clone(), message).with_hint(hint)
}

/// Whether a word has no small letters, and is close to the name of a function.
pub fn resembles_function(word: &str) -> bool {
    !word.contains(char::is_lowercase) && nearest(word, function_names()).is_some()
}

fn function_names() -> impl Iterator<Item = &'static str> {
    Function::all().map(|function| function.topic.name)
}
