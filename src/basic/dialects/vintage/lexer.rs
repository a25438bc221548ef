//! Reads words. Vintage BASIC finds keywords anywhere outside strings, with or without spaces. A
//! pattern could not do that: the longest match would make one name of `FORI`.

use std::sync::LazyLock;

use super::functions::{FUNCTIONS, RANDOMIZE};
use super::words::KEYWORDS;
use crate::basic::keywords::{Keyword, with_common};
use crate::basic::syntax::{BLANKS, Lexed, Token, consumed};

/// The reserved word or the name that a text starts with.
pub fn lex(text: &str) -> Option<Lexed<'_>> {
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(match lex_reserved_word(text) {
        Some((Token::Keyword(Keyword::Rem), _)) => (Token::Remark, ""),
        Some((Token::Keyword(Keyword::Data), items)) => (Token::Data(items), ""),
        Some(lexed) => lexed,
        None => lex_name(text),
    })
}

/// The part of a name that counts: two letters, one digit, and `$` or `%`.
pub fn name_key(text: &str) -> String {
    let letters =
        text.chars().take_while(|c| c.is_alphabetic()).take(2).flat_map(char::to_uppercase);
    let digit = text.chars().find(char::is_ascii_digit);
    let suffix = text.chars().next_back().filter(|c| matches!(c, '$' | '%'));
    letters.chain(digit).chain(suffix).collect()
}

#[derive(Clone, Copy)]
struct ReservedWord {
    name: &'static str,
    token: Token<'static>,
}

/// The reserved words that start with each letter from A to Z, in the order of their tables. The
/// first that matches is taken, so GO must follow GOSUB and GOTO.
static WORDS_BY_INITIAL: LazyLock<[Vec<ReservedWord>; 26]> = LazyLock::new(|| {
    let keywords = with_common(&KEYWORDS)
        .map(|&(keyword, topic)| ReservedWord { name: topic.name, token: Token::Keyword(keyword) });
    let functions = FUNCTIONS
        .iter()
        .map(|word| ReservedWord { name: word.topic.name, token: Token::Function(word) });
    let randomize = ReservedWord { name: RANDOMIZE.topic.name, token: Token::Command(&RANDOMIZE) };
    let words = keywords.chain([randomize]).chain(functions);
    std::array::from_fn(|index| {
        let initial = char::from(b'A' + index as u8);
        words.clone().filter(|word| word.name.starts_with(initial)).collect()
    })
});

/// The reserved word that a text starts with.
fn lex_reserved_word(text: &str) -> Option<Lexed<'_>> {
    let [initial, second, ..] = text.as_bytes() else { return None };
    // Most names are one letter, and no reserved word is.
    if !second.is_ascii_alphabetic() {
        return None;
    }
    let index = initial.to_ascii_uppercase().checked_sub(b'A')?;
    let words = WORDS_BY_INITIAL.get(usize::from(index))?;
    let (token, rest) =
        words.iter().find_map(|word| Some((word.token, strip_word(text, word.name)?)))?;
    if token == Token::Keyword(Keyword::Go)
        && let Some(jump) = goto_or_gosub(rest)
    {
        return Some(jump);
    }
    Some((token, rest))
}

/// A name: letters up to the first reserved word, then digits, then `$` or `%`.
fn lex_name(text: &str) -> Lexed<'_> {
    let mut rest = text;
    while let Some(after_letter) = rest.strip_prefix(char::is_alphabetic)
        && lex_reserved_word(rest).is_none()
    {
        rest = after_letter;
    }
    rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    rest = rest.strip_prefix(['$', '%']).unwrap_or(rest);
    (Token::Name(consumed(text, rest)), rest)
}

/// GO TO or GO SUB as one keyword, given the text after GO.
fn goto_or_gosub(after_go: &str) -> Option<Lexed<'_>> {
    let second_word = after_go.trim_start_matches(BLANKS);
    if let Some(rest) = strip_word(second_word, "TO") {
        return Some((Token::Keyword(Keyword::Goto), rest));
    }
    let rest = strip_word(second_word, "SUB")?;
    Some((Token::Keyword(Keyword::Gosub), rest))
}

/// What follows `word` in a text that starts with it, in either case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}
