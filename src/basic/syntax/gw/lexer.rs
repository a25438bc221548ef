//! The tokens that GW-BASIC does not share with Vintage BASIC. Its keywords are whole words.

use crate::basic::gw::{number, reserved};
use crate::basic::keywords::Keyword;
use crate::basic::syntax::Token;
use crate::basic::syntax::lexer::{BLANKS, Lexed, consumed, goto_or_gosub, strip_word};

/// The word, or symbol of GW-BASIC's own, that a text starts with.
pub fn lex(text: &str) -> Option<Lexed<'_>> {
    let (first, rest) = text.split_at_checked(1)?;
    match first {
        "\\" => Some((Token::Backslash, rest)),
        "#" => Some((Token::Hash, rest)),
        "[" => Some((Token::Open, rest)),
        "]" => Some((Token::Close, rest)),
        "&" => Some(lex_hex_or_octal(text)),
        _ if first.starts_with(|c: char| c.is_ascii_alphabetic()) => Some(lex_word(text)),
        _ => None,
    }
}

/// How many bytes after the keyword belong to DATA: all up to a colon outside quotes.
pub fn data_length(rest: &str) -> usize {
    let mut is_quoted = false;
    for (offset, character) in rest.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            ':' if !is_quoted => return offset,
            _ => {}
        }
    }
    rest.len()
}

fn lex_hex_or_octal(text: &str) -> Lexed<'_> {
    let rest = number::parse(text).rest;
    (Token::Number(consumed(text, rest)), rest)
}

/// A reserved word, or else a name.
fn lex_word(text: &str) -> Lexed<'_> {
    // FN is the one keyword that a name may follow without a space.
    if let Some(rest) = strip_word(text, "FN") {
        return (Token::Keyword(Keyword::Fn), rest);
    }
    let after_word = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let word = consumed(text, after_word);
    // Most names are one letter, and no reserved word is.
    if word.len() > 1
        && let Some(lexed) = lex_reserved(&word.to_ascii_uppercase(), after_word)
    {
        return lexed;
    }
    let rest = after_word.strip_prefix(['$', '%', '!', '#']).unwrap_or(after_word);
    (Token::Name(consumed(text, rest)), rest)
}

/// The reserved word that is, or starts with, `word`, which is in capitals.
fn lex_reserved<'a>(word: &str, after_word: &'a str) -> Option<Lexed<'a>> {
    if let Some(lexed) = lex_two_word_keyword(word, after_word) {
        return Some(lexed);
    }
    if let Some(rest) = after_word.strip_prefix('$')
        && let Some(token) = reserved(&format!("{word}$"), false)
    {
        return Some((token, rest));
    }
    // USR may have a digit.
    let word = if word.starts_with("USR") { "USR" } else { word };
    let token = reserved(word, after_word.starts_with('('))?;
    Some((token, after_word))
}

/// GO TO, GO SUB or ON ERROR.
fn lex_two_word_keyword<'a>(first_word: &str, after_first: &'a str) -> Option<Lexed<'a>> {
    match first_word {
        "GO" => goto_or_gosub(after_first),
        "ON" => {
            let rest = strip_word(after_first.trim_start_matches(BLANKS), "ERROR")?;
            rest.starts_with(BLANKS).then_some((Token::Keyword(Keyword::OnError), rest))
        }
        _ => None,
    }
}
