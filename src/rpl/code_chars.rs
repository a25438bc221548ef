//! What counts in a check code. Each line is taken alone.

use super::charset::{trigraph, usual};
use super::syntax::DIGRAPHS;
use crate::codes::{CodeChar, contracted};
use crate::listing::straightened;

/// A space beside one of these parts nothing that it does not part itself.
const DELIMITERS: &str = "«»{}[]()\"',";

/// Case always counts. Outside a string, spaces count as one, and only where they part two words.
pub fn code_chars(text: &str) -> Vec<CodeChar> {
    let spelling = |rest: &str, is_quoted: bool| {
        let digraph = DIGRAPHS.iter().find(|(digraph, _)| !is_quoted && rest.starts_with(digraph));
        let first = rest
            .chars()
            .next()
            .map(|first| (straightened(first).unwrap_or(usual(first)), first.len_utf8()));
        trigraph(rest).or(digraph.map(|&(digraph, symbol)| (symbol, digraph.len()))).or(first)
    };
    let mut code_chars: Vec<CodeChar> = Vec::new();
    let (mut is_string, mut is_algebraic, mut gap) = (false, false, None);
    for (at, character) in contracted(text, spelling) {
        if !is_string && character.is_whitespace() {
            gap = Some(CodeChar { at, character: ' ' });
            continue;
        }
        let is_of_word =
            |c: char| if is_algebraic { c.is_alphanumeric() } else { !DELIMITERS.contains(c) };
        let parts_words = is_of_word(character)
            && code_chars.last().is_some_and(|last| is_of_word(last.character));
        code_chars.extend(gap.take().filter(|_| parts_words));
        code_chars.push(CodeChar { at, character });
        is_string ^= character == '"';
        is_algebraic ^= character == '\'' && !is_string;
    }
    code_chars
}
