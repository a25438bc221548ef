//! The signs that only this dialect has. Several have two meanings, told apart by where they stand.

use std::sync::LazyLock;

use super::words::TABLES;
use crate::basic::dialects::timeshare::keywords::FILES;
use crate::basic::dialects::timeshare::operators::character_code;
use crate::basic::dialects::timeshare::syntax::lexer::{Position, Vocabulary, strip_word};
use crate::basic::keywords::Keyword;
use crate::basic::syntax::{Lexed, Token};

/// No way to write a character's code is longer than this: `ASC( DC1 )`.
const LONGEST_CODE: usize = 10;

static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new(TABLES.spellings(), &['$', '%']));

pub fn lex<'a>(text: &'a str, previous: Option<Token<'_>>) -> Option<Lexed<'a>> {
    let position = Position::after(previous);
    let may_be_value = matches!(position, Position::Value | Position::Item);
    let mut characters = text.chars();
    let first = characters.next()?;
    let rest = characters.as_str();
    match first {
        '!' => Some((Token::Apostrophe, "")),
        '&' if position == Position::Statement => Some((Token::Keyword(Keyword::Print), rest)),
        '&' | '$' => Some((Token::Symbol(first), rest)),
        '=' => Some((Token::Symbol(first), strip_word(rest, "=")?)),
        '\'' if may_be_value => {
            let (inside, after) = rest.split_once('\'')?;
            Some((Token::Text(inside), after))
        }
        '#' if takes_channel(previous) => Some((Token::Unsupported(FILES), rest)),
        '#' if may_be_value => lex_code(text).or(Some((Token::Unknown, rest))),
        'A' | 'a' if strip_word(text, "ASC(").is_some() => {
            lex_code(text).or_else(|| VOCABULARY.lex(text, previous))
        }
        _ => VOCABULARY.lex(text, previous),
    }
}

fn takes_channel(token: Option<Token<'_>>) -> bool {
    use Keyword::{Dim, Input, Own, Print, Read};
    matches!(token, Some(Token::Keyword(Dim | Input | Print | Read | Own("INPUT LINE" | "LINPUT"))))
}

/// The code of a character, as a number.
fn lex_code(text: &str) -> Option<Lexed<'_>> {
    let mut splits = (1..=LONGEST_CODE).rev().filter_map(|length| text.split_at_checked(length));
    let (code, rest) = splits.find(|(code, _)| character_code(code).is_some())?;
    Some((Token::Number(code), rest))
}
