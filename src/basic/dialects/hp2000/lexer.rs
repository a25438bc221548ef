//! The tokens that only this dialect has.

use std::sync::LazyLock;

use super::words::TABLES;
use crate::basic::dialects::timeshare::crunched;
use crate::basic::dialects::timeshare::keywords::FILES;
use crate::basic::dialects::timeshare::syntax::lexer::Vocabulary;
use crate::basic::keywords::Keyword::{Gosub, Goto, Own, Print, Read};
use crate::basic::syntax::{Lexed, Token};

/// How far past a jump its OF is looked for. No real line is longer.
const BYTES_LOOKED_AHEAD: usize = 255;

static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new(TABLES.spellings(), &['$']));

pub fn lex<'a>(text: &'a str, previous: Option<Token<'_>>) -> Option<Lexed<'a>> {
    let (token, rest) = VOCABULARY.lex(text, previous)?;
    let takes_file = matches!(previous, Some(Token::Keyword(Print | Read)));
    let token = match token {
        // What follows these is a value, even if it looks like a line number.
        Token::Keyword(Goto) if has_of(rest) => Token::Keyword(Own("GOTO OF")),
        Token::Keyword(Gosub) if has_of(rest) => Token::Keyword(Own("GOSUB OF")),
        _ if takes_file && text.starts_with('#') => Token::Unsupported(FILES),
        _ => token,
    };
    Some((token, rest))
}

fn has_of(text: &str) -> bool {
    let near = text.get(..text.floor_char_boundary(BYTES_LOOKED_AHEAD)).unwrap_or(text);
    near.split('\'').next().is_some_and(|code| crunched(code).contains("OF"))
}
