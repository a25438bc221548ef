//! Undoes what a web page or a word processor did to a line, but never inside a string, a remark or
//! DATA, where those characters can be meant.

use super::{Token, is_unclosed_string, tokens};
use crate::basic::dialect::Dialect;
use crate::listing::straightened;

/// The typographic forms of the double quote.
pub const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '″'];
const CURLY_APOSTROPHES: [char; 2] = ['‘', '’'];
const NO_BREAK_SPACE: char = '\u{a0}';

/// The text with typographic quotes, dashes, spaces and operators made plain.
pub fn normalise(text: &str, dialect: &Dialect) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut output = String::with_capacity(text.len());
    let mut rest = text;
    // A curly quote changes where the tokens after it start, so the lexer restarts each time.
    while let Some((token, span)) = tokens(rest, dialect).find(|(token, _)| may_change(*token)) {
        let Some((before, from_token)) = rest.split_at_checked(span.start) else { break };
        let Some((lexeme, after)) = from_token.split_at_checked(span.len()) else { break };
        output.push_str(before);
        rest = after;
        match token {
            Token::Unknown if lexeme.starts_with(CURLY_QUOTES) => {
                rest = copy_string(after, &mut output);
            }
            // The rest of the line is a remark.
            Token::Unknown if lexeme.starts_with(CURLY_APOSTROPHES) => return output + "'" + after,
            Token::Unknown => {
                output.push_str(lexeme.chars().next().and_then(plain_form).unwrap_or(lexeme));
            }
            // A curly quote may close it.
            Token::Text(inside) if is_unclosed_string(inside, &span) => {
                rest = copy_string(inside, &mut output);
            }
            Token::Data(_) => copy_data(lexeme, &mut output),
            _ => output.push_str(lexeme),
        }
    }
    output + rest
}

/// An item of DATA as it would be without a web page's dashes and spaces, to be read as a number.
pub fn normalise_number(item: &str) -> String {
    let mut output = String::with_capacity(item.len());
    for character in item.chars() {
        match plain_form(character) {
            Some(plain) => output.push_str(plain),
            None => output.push(character),
        }
    }
    output.trim_start().to_owned()
}

fn may_change(token: Token<'_>) -> bool {
    matches!(token, Token::Unknown | Token::Text(_) | Token::Data(_))
}

/// Copies a DATA statement. Only the space after the keyword is made plain: it is not data.
fn copy_data(statement: &str, output: &mut String) {
    if let Some((keyword, rest)) = statement.split_at_checked("DATA".len())
        && let Some(items) = rest.strip_prefix(NO_BREAK_SPACE)
    {
        output.push_str(keyword);
        output.push(' ');
        output.push_str(items);
    } else {
        output.push_str(statement);
    }
}

/// Copies a string in straight quotes, and returns what follows it. `text` starts after the opening
/// quote, and a quote of either kind closes the string.
fn copy_string<'a>(text: &'a str, output: &mut String) -> &'a str {
    output.push('"');
    let Some((inside, after)) = text.split_once(|c| c == '"' || CURLY_QUOTES.contains(&c)) else {
        output.push_str(text);
        return "";
    };
    output.push_str(inside);
    output.push('"');
    after
}

/// The ASCII that a typographic character stands for.
fn plain_form(character: char) -> Option<&'static str> {
    Some(match character {
        _ if straightened(character) == Some('-') => "-",
        '↑' => "^",
        '×' | '∗' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        // The soft hyphen, and characters of no width.
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => "",
        _ if character.is_whitespace() => " ",
        _ => return None,
    })
}
