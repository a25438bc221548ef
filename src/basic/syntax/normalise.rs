//! Puts right what a web page or a word processor did to a line, but never inside a string, a
//! remark or DATA, where those characters can be meant.

use super::{Token, tokens};
use crate::basic::dialect::Dialect;
use crate::listing::straightened;

pub const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '″'];

/// The text with typographic quotes, dashes, spaces and signs made plain.
pub fn normalise(text: &str, dialect: Dialect) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut mended = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((token, span)) = tokens(rest, dialect).find(|(token, _)| needs_a_look(*token)) {
        let Some((before, from_token)) = rest.split_at_checked(span.start) else { break };
        let Some((piece, after)) = from_token.split_at_checked(span.len()) else { break };
        mended.push_str(before);
        rest = after;
        match token {
            Token::Stray if piece.starts_with(CURLY_QUOTES) => {
                rest = copy_string(after, &mut mended)
            }
            Token::Text(inside) if piece.len() == inside.len() + 1 => {
                rest = copy_string(inside, &mut mended)
            }
            Token::Stray if piece.starts_with(['‘', '’']) => return mended + "'" + after,
            // The space after the keyword is no part of the data.
            Token::Data(_) => mended.push_str(&part_from_keyword(piece)),
            Token::Stray => mended.push_str(piece.chars().next().and_then(plain).unwrap_or(piece)),
            _ => mended.push_str(piece),
        }
    }
    mended + rest
}

/// An item of DATA as it would be without a web page's dashes and spaces, to be read as a number.
pub fn mend_number(item: &str) -> String {
    let mended: String =
        item.chars().map(|c| plain(c).map_or_else(|| c.to_string(), str::to_owned)).collect();
    mended.trim_start().to_owned()
}

fn needs_a_look(token: Token<'_>) -> bool {
    matches!(token, Token::Stray | Token::Text(_) | Token::Data(_))
}

fn part_from_keyword(data: &str) -> String {
    let (keyword, items) = data.split_at_checked("DATA".len()).unwrap_or_default();
    items
        .strip_prefix('\u{a0}')
        .map_or_else(|| data.to_owned(), |items| format!("{keyword} {items}"))
}

/// Copies a string, whose opening quote is past, up to a quote of either kind. Returns the rest.
fn copy_string<'a>(text: &'a str, mended: &mut String) -> &'a str {
    let closed = text.split_once(|c: char| c == '"' || CURLY_QUOTES.contains(&c));
    mended.push('"');
    mended.push_str(closed.map_or(text, |(inside, _)| inside));
    mended.extend(closed.map(|_| '"'));
    closed.map_or("", |(_, after)| after)
}

fn plain(c: char) -> Option<&'static str> {
    Some(match c {
        _ if straightened(c) == Some('-') => "-",
        '↑' => "^",
        '×' | '∗' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => "",
        _ if c.is_whitespace() => " ",
        _ => return None,
    })
}
