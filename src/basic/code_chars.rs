//! Which characters of a line count towards its check code.
//!
//! Printed codes rest on this rule, so it must never change. That is why it does not use the lexer,
//! which differs between dialects and may change.

use crate::codes::{CodeChar, characters};

/// Where in the line the scan is. Quoted text can interrupt any of these.
enum Context {
    /// Outside DATA. The current statement starts at this index of the result.
    Code { statement_start: usize },
    /// In DATA: after the keyword, a comma or a quote.
    BetweenItems,
    /// In an unquoted item of DATA. The pending spaces count only if more of the item follows.
    InItem { pending_spaces: Vec<CodeChar> },
}

/// The characters that count. Case and spaces count between quotes, and within the items of DATA.
/// A statement that opens with DATA runs to the end of the line, colons and all.
pub fn code_chars(text: &str) -> Vec<CodeChar> {
    let mut counted: Vec<CodeChar> = Vec::new();
    let mut context = Context::Code { statement_start: 0 };
    let mut is_quoted = false;
    for (at, character) in characters(text) {
        let verbatim = CodeChar { at, character };
        match &mut context {
            _ if is_quoted => counted.push(verbatim),
            Context::Code { statement_start } => {
                if let Some(in_capitals) = CodeChar::new(at, character, false) {
                    counted.push(in_capitals);
                }
                if character == ':' {
                    *statement_start = counted.len();
                } else if counted.get(*statement_start..).is_some_and(spells_data) {
                    context = Context::BetweenItems;
                }
            }
            Context::InItem { pending_spaces } if character == ' ' => pending_spaces.push(verbatim),
            Context::BetweenItems | Context::InItem { .. } if character.is_whitespace() => {}
            Context::BetweenItems | Context::InItem { .. } if matches!(character, ',' | '"') => {
                counted.push(verbatim);
                context = Context::BetweenItems;
            }
            Context::BetweenItems => {
                counted.push(verbatim);
                context = Context::InItem { pending_spaces: Vec::new() };
            }
            Context::InItem { pending_spaces } => {
                counted.append(pending_spaces);
                counted.push(verbatim);
            }
        }
        if character == '"' {
            is_quoted = !is_quoted;
        }
    }
    counted
}

fn spells_data(statement: &[CodeChar]) -> bool {
    statement.iter().map(|code_char| code_char.character).eq("DATA".chars())
}
