//! What counts in a check code. It does not read the step, so that it stays the same for ever.

use crate::codes::{CodeChar, contracted};

const SPELLINGS: [(&str, char); 3] = [("SIGMA", 'Σ'), ("!=", '≠'), ("|-", '⊢')];
/// After these, `a` to `e` are not `A` to `E`.
const TAKING_LETTERS: [&str; 6] = ["LBL", "GTO", "XEQ", "STO", "RCL", "X<>"];

/// Case and spaces count between quotes, and case in an operand from `a` to `e`.
pub fn code_chars(text: &str) -> Vec<CodeChar> {
    let spelling = |rest: &str, is_quoted: bool| {
        let fits = |spelt: &str| {
            rest.get(..spelt.len()).is_some_and(|start| start.eq_ignore_ascii_case(spelt))
        };
        let found =
            SPELLINGS.iter().find(|&&(spelt, symbol)| fits(spelt) && (!is_quoted || symbol == '⊢'));
        found.map(|&(spelt, symbol)| (symbol, spelt.len()))
    };
    let mut code_chars: Vec<CodeChar> = Vec::new();
    let mut quote: Option<char> = None;
    for (at, character) in contracted(text, spelling) {
        let follows =
            |word: &&str| code_chars.iter().map(|code_char| code_char.character).eq(word.chars());
        let is_operand = ('a'..='e').contains(&character) && TAKING_LETTERS.iter().any(follows);
        code_chars.extend(CodeChar::new(at, character, quote.is_some() || is_operand));
        quote = match quote {
            None => Some(character).filter(|character| ['"', '\''].contains(character)),
            Some(open) => (character != open).then_some(open),
        };
    }
    code_chars
}
