//! Cuts a line into tokens. Vintage BASIC finds keywords anywhere outside strings, with or without
//! spaces. GW-BASIC's are whole words.

use std::sync::LazyLock;

use logos::{Lexer, Logos};

use super::ast::{Relation, Span};
use super::gw;
use crate::basic::builtins::{BUILTINS, Builtin};
use crate::basic::dialect::Dialect;
use crate::basic::gw::{Feature, Native, number};
use crate::basic::keywords::{KEYWORDS, Keyword};

#[derive(Clone, Copy, Debug, Logos, PartialEq)]
#[logos(skip r"[ \t]+", extras = Dialect)]
pub enum Token<'a> {
    #[token("?", |_| Keyword::Print)]
    Keyword(Keyword),
    Function(&'static Builtin),
    /// GW-BASIC's own, as are the next four: a function, a simple statement, and a word that we
    /// lack.
    Native(&'static Native),
    Command(&'static Native),
    Unsupported(Feature),
    Backslash,
    Hash,
    Name(&'a str),
    /// REM and the rest of the line.
    Remark,
    /// An apostrophe and the rest of the line: a remark that needs no colon before it.
    #[token("'", |lexer| { take_rest(lexer); })]
    Aside,
    /// What follows DATA.
    Data(&'a str),
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]*)([Ee][+-]?[0-9]+)?", whole_number)]
    Number(&'a str),
    /// What is between the quotes. The end of the line closes a string too.
    #[regex(r#""[^"]*"?"#, |lexer| lexer.slice().trim_matches('"'))]
    Text(&'a str),
    #[token("<", |_| Relation::Less)]
    #[token(">", |_| Relation::Greater)]
    #[regex("< *=|= *<", |_| Relation::NotGreater)]
    #[regex("> *=|= *>", |_| Relation::NotLess)]
    #[regex("< *>|> *<", |_| Relation::NotEqual)]
    Inequality(Relation),
    #[token("=")]
    Equals,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("^")]
    #[token("**")]
    Caret,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    /// A character that means nothing. Letters come this way too, and `word` makes them into more.
    #[regex(r"[^ \t]", word, priority = 0)]
    Stray,
}

/// The tokens of a line's text, with their places.
pub fn tokens(text: &str, dialect: Dialect) -> impl Iterator<Item = (Token<'_>, Span)> {
    Token::lexer_with_extras(text, dialect)
        .spanned()
        .map(|(token, span)| (token.unwrap_or(Token::Stray), span))
}

/// Reads a keyword, or a name up to the first keyword in it. A pattern could not do this: the
/// longest match would make one name of `FORI`.
fn word<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> Token<'a> {
    let text = lexer.source().get(lexer.span().start..).unwrap_or_default();
    let found = match lexer.extras {
        Dialect::Vintage => text
            .starts_with(char::is_alphabetic)
            .then(|| reserved_word(text).unwrap_or_else(|| name(text))),
        Dialect::Gw => gw::token(text),
    };
    let Some((token, rest)) = found else { return Token::Stray };
    lexer.bump(lexer.remainder().len() - rest.len());
    match token {
        Token::Keyword(Keyword::Rem) => {
            take_rest(lexer);
            Token::Remark
        }
        Token::Keyword(Keyword::Data) if lexer.extras == Dialect::Gw => {
            lexer.bump(gw::data_length(rest));
            Token::Data(rest.strip_suffix(lexer.remainder()).unwrap_or(rest))
        }
        Token::Keyword(Keyword::Data) => Token::Data(take_rest(lexer)),
        _ => token,
    }
}

/// In GW-BASIC a number may go on, with a D exponent or a suffix.
fn whole_number<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> &'a str {
    if lexer.extras == Dialect::Gw {
        let (_, _, rest) =
            number::parse(lexer.source().get(lexer.span().start..).unwrap_or_default());
        lexer.bump(lexer.remainder().len().saturating_sub(rest.len()));
    }
    lexer.slice()
}

fn take_rest<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> &'a str {
    let rest = lexer.remainder();
    lexer.bump(rest.len());
    rest
}

/// The reserved word that a text starts with, and what follows it.
fn reserved_word(text: &str) -> Option<(Token<'static>, &str)> {
    // Most names are one letter, and no reserved word is.
    if !text.as_bytes().get(1)?.is_ascii_alphabetic() {
        return None;
    }
    static BY_INITIAL: LazyLock<[Vec<(Token<'static>, &str)>; 26]> = LazyLock::new(|| {
        let keywords =
            KEYWORDS.iter().map(|(keyword, topic)| (Token::Keyword(*keyword), topic.name));
        let words = keywords
            .chain(BUILTINS.iter().map(|builtin| (Token::Function(builtin), builtin.topic.name)));
        std::array::from_fn(|nth| {
            words
                .clone()
                .filter(|(_, name)| name.starts_with(char::from(b'A' + nth as u8)))
                .collect()
        })
    });
    let words = BY_INITIAL
        .get(usize::from(text.bytes().next()?.to_ascii_uppercase().checked_sub(b'A')?))?;
    let (token, rest) =
        words.iter().find_map(|&(token, name)| Some((token, after(name, text)?)))?;
    if token == Token::Keyword(Keyword::Go) {
        let second = rest.trim_start_matches([' ', '\t']);
        for (half, whole) in [("TO", Keyword::Goto), ("SUB", Keyword::Gosub)] {
            if let Some(rest) = after(half, second) {
                return Some((Token::Keyword(whole), rest));
            }
        }
    }
    Some((token, rest))
}

/// What follows `word` in a text that starts with it, in either case.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Letters, then digits, then `$` or `%`.
fn name(text: &str) -> (Token<'_>, &str) {
    let mut rest = text;
    while let Some(next) =
        rest.strip_prefix(char::is_alphabetic).filter(|_| reserved_word(rest).is_none())
    {
        rest = next;
    }
    rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    rest = rest.strip_prefix(['$', '%']).unwrap_or(rest);
    (Token::Name(text.strip_suffix(rest).unwrap_or(text)), rest)
}
