//! What counts in a check code. Each line is taken alone.

use super::charset::{canonical, trigraph};
use super::syntax::digraph;
use crate::codes::{CodeChar, contracted};
use crate::listing::straightened;

/// A space beside one of these makes no difference, since they separate words themselves.
const DELIMITERS: &str = "«»{}[]()\"',";

/// The characters of a line that count. Case always counts. Outside a string, spaces count as one,
/// and only where they separate two words.
pub fn code_chars(text: &str) -> Vec<CodeChar> {
    let mut code_chars: Vec<CodeChar> = Vec::new();
    let mut is_in_string = false;
    let mut is_in_algebraic = false;
    let mut pending_space: Option<CodeChar> = None;
    for (at, character) in contracted(text, first_character) {
        if !is_in_string && character.is_whitespace() {
            pending_space = Some(CodeChar { at, character: ' ' });
            continue;
        }
        if let Some(space) = pending_space.take()
            && let Some(last) = code_chars.last()
            && is_part_of_word(last.character, is_in_algebraic)
            && is_part_of_word(character, is_in_algebraic)
        {
            code_chars.push(space);
        }
        code_chars.push(CodeChar { at, character });
        is_in_string ^= character == '"';
        is_in_algebraic ^= character == '\'' && !is_in_string;
    }
    code_chars
}

/// The character that a text starts with, however it is spelt, and the length of that spelling.
fn first_character(text: &str, is_in_string: bool) -> Option<(char, usize)> {
    if let Some(escaped) = trigraph(text) {
        return Some(escaped);
    }
    if !is_in_string && let Some(found) = digraph(text) {
        return Some(found);
    }
    let first = text.chars().next()?;
    Some((straightened(first).unwrap_or(canonical(first)), first.len_utf8()))
}

fn is_part_of_word(c: char, is_in_algebraic: bool) -> bool {
    if is_in_algebraic { c.is_alphanumeric() } else { !DELIMITERS.contains(c) }
}
