//! The characters that count in a check code. The step is not parsed, so that a change to the
//! parser can never change a code.

use crate::codes::{CodeChar, contracted};

/// The symbols that may be spelt out in ASCII.
const SPELLINGS: [(&str, char); 3] = [("SIGMA", 'Σ'), ("!=", '≠'), ("|-", '⊢')];
/// After these, `a` to `e` are not `A` to `E`.
const TAKING_LETTERS: [&str; 6] = ["LBL", "GTO", "XEQ", "STO", "RCL", "X<>"];

/// Case and spaces count between quotes, and case in an operand from `a` to `e`.
pub fn code_chars(text: &str) -> Vec<CodeChar> {
    let mut code_chars: Vec<CodeChar> = Vec::new();
    let mut open_quote: Option<char> = None;
    for (at, character) in contracted(text, spelt_out_symbol) {
        let is_operand = ('a'..='e').contains(&character) && takes_letter(&code_chars);
        code_chars.extend(CodeChar::new(at, character, open_quote.is_some() || is_operand));
        if open_quote == Some(character) {
            open_quote = None;
        } else if open_quote.is_none() && ['"', '\''].contains(&character) {
            open_quote = Some(character);
        }
    }
    code_chars
}

/// The symbol whose spelling `rest` starts with, and the length of that spelling. Between quotes
/// only the append mark is spelt out.
fn spelt_out_symbol(rest: &str, is_quoted: bool) -> Option<(char, usize)> {
    for (spelling, symbol) in SPELLINGS {
        let matches =
            rest.get(..spelling.len()).is_some_and(|start| start.eq_ignore_ascii_case(spelling));
        if matches && (!is_quoted || symbol == '⊢') {
            return Some((symbol, spelling.len()));
        }
    }
    None
}

/// Whether the characters so far are the name of a function whose operand may be a letter.
fn takes_letter(code_chars: &[CodeChar]) -> bool {
    let characters = || code_chars.iter().map(|code_char| code_char.character);
    TAKING_LETTERS.iter().any(|name| characters().eq(name.chars()))
}
