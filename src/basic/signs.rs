//! What counts in a check code. It does not use the lexer, so that it is the same for every dialect
//! and for ever.

use crate::codes::{Sign, characters};

/// Case and spaces count between quotes, and within the items of DATA.
pub fn signs(text: &str) -> Vec<Sign> {
    let mut signs: Vec<Sign> = Vec::new();
    let (mut is_quoted, mut statement) = (false, 0);
    // Once DATA has begun: the spaces that count if the item goes on, or `None` between items.
    let mut data: Option<Option<Vec<Sign>>> = None;
    for (at, character) in characters(text) {
        match &mut data {
            _ if is_quoted => signs.extend(Sign::new(at, character, true)),
            Some(Some(spaces)) if character == ' ' => spaces.push(Sign { at, character }),
            Some(_) if character.is_whitespace() => {}
            Some(spaces) => {
                let is_in_item = !",\"".contains(character);
                signs.extend(
                    std::mem::replace(spaces, is_in_item.then(Vec::new))
                        .into_iter()
                        .flatten()
                        .filter(|_| is_in_item),
                );
                signs.push(Sign { at, character });
            }
            None => {
                signs.extend(Sign::new(at, character, false));
                statement = if character == ':' { signs.len() } else { statement };
                let opening =
                    signs.get(statement..).unwrap_or_default().iter().map(|sign| sign.character);
                data = opening.eq("DATA".chars()).then_some(None);
            }
        }
        is_quoted ^= character == '"';
    }
    signs
}
