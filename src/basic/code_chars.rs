//! What counts in a check code. It does not use the lexer, so that it is the same for every dialect
//! and for ever.

use crate::codes::{CodeChar, characters};

/// Case and spaces count between quotes, and within the items of DATA.
pub fn code_chars(text: &str) -> Vec<CodeChar> {
    let mut code_chars: Vec<CodeChar> = Vec::new();
    let (mut is_quoted, mut statement) = (false, 0);
    // Once DATA has begun: the spaces that count if the item goes on, or `None` between items.
    let mut data: Option<Option<Vec<CodeChar>>> = None;
    for (at, character) in characters(text) {
        match &mut data {
            _ if is_quoted => code_chars.extend(CodeChar::new(at, character, true)),
            Some(Some(spaces)) if character == ' ' => spaces.push(CodeChar { at, character }),
            Some(_) if character.is_whitespace() => {}
            Some(spaces) => {
                let is_in_item = !",\"".contains(character);
                code_chars.extend(
                    std::mem::replace(spaces, is_in_item.then(Vec::new))
                        .into_iter()
                        .flatten()
                        .filter(|_| is_in_item),
                );
                code_chars.push(CodeChar { at, character });
            }
            None => {
                code_chars.extend(CodeChar::new(at, character, false));
                statement = if character == ':' { code_chars.len() } else { statement };
                let opening = code_chars
                    .get(statement..)
                    .unwrap_or_default()
                    .iter()
                    .map(|code_char| code_char.character);
                data = opening.eq("DATA".chars()).then_some(None);
            }
        }
        is_quoted ^= character == '"';
    }
    code_chars
}
