//! The lexer. Vintage BASIC finds keywords anywhere outside strings, with or without spaces.
//! GW-BASIC's are whole words, which `gw::lexer` reads.

use std::sync::LazyLock;

use logos::{Lexer, Logos};

use super::ast::{Relation, Span};
use super::gw;
use crate::basic::builtins::{BUILTINS, Builtin};
use crate::basic::dialect::Dialect;
use crate::basic::gw::{Feature, Native, number};
use crate::basic::keywords::{KEYWORDS, Keyword};

/// A token, and where it is in its line.
pub type Spanned<'a> = (Token<'a>, Span);

/// The token that a text starts with, and the text after it.
pub type Lexed<'a> = (Token<'a>, &'a str);

/// What may stand between tokens.
pub const BLANKS: [char; 2] = [' ', '\t'];

/// A token of either dialect. Those without a pattern come from `lex_word`.
#[derive(Clone, Copy, Debug, Logos, PartialEq)]
#[logos(skip r"[ \t]+", extras = Dialect)]
pub enum Token<'a> {
    #[token("?", |_| Keyword::Print)]
    Keyword(Keyword),
    /// A function of Vintage BASIC.
    Function(&'static Builtin),
    /// A function of GW-BASIC.
    Native(&'static Native),
    /// A statement of GW-BASIC that is one word and a list of operands.
    Command(&'static Native),
    /// A word of GW-BASIC that needs a feature we lack.
    Unsupported(Feature),
    /// Only in GW-BASIC.
    Backslash,
    /// Only in GW-BASIC.
    Hash,
    Name(&'a str),
    /// REM and the rest of the line.
    Remark,
    /// An apostrophe and the rest of the line: a remark that needs no colon before it.
    #[token("'", |lexer| { take_rest(lexer); })]
    Apostrophe,
    /// DATA and its items. It holds the text after the keyword.
    Data(&'a str),
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]*)([Ee][+-]?[0-9]+)?", lex_number)]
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
    /// A character that means nothing. Its pattern also catches letters, from which `lex_word`
    /// makes the other tokens.
    #[regex(r"[^ \t]", lex_word, priority = 0)]
    Unknown,
}

impl Token<'_> {
    /// Whether it can be the last token of an operand.
    pub fn ends_operand(self) -> bool {
        matches!(
            self,
            Self::Number(_) | Self::Text(_) | Self::Name(_) | Self::Close | Self::Native(_)
        )
    }
}

/// The tokens of a line's text.
pub fn tokens(text: &str, dialect: Dialect) -> impl Iterator<Item = Spanned<'_>> {
    Token::lexer_with_extras(text, dialect)
        .spanned()
        .map(|(token, span)| (token.unwrap_or(Token::Unknown), span))
}

/// The span of a run of tokens, unless it is empty.
pub fn span_of(tokens: &[Spanned<'_>]) -> Option<Span> {
    let (_, first) = tokens.first()?;
    let (_, last) = tokens.last()?;
    Some(first.start..last.end)
}

/// Whether a [`Token::Text`] with this content and span lacks its closing quote.
pub fn is_unclosed_string(inside: &str, span: &Span) -> bool {
    span.len() == inside.len() + 1
}

/// Reads a reserved word or a name. A pattern could not do this: the longest match would make one
/// name of Vintage BASIC's `FORI`.
fn lex_word<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> Token<'a> {
    let text = text_from_token(lexer);
    let lexed = match lexer.extras {
        Dialect::Vintage => lex_vintage_word(text),
        Dialect::Gw => gw::lexer::lex(text),
    };
    let Some((token, rest)) = lexed else { return Token::Unknown };
    lexer.bump(lexer.remainder().len() - rest.len());
    match token {
        Token::Keyword(Keyword::Rem) => {
            take_rest(lexer);
            Token::Remark
        }
        Token::Keyword(Keyword::Data) => {
            lexer.bump(match lexer.extras {
                Dialect::Vintage => rest.len(),
                Dialect::Gw => gw::lexer::data_length(rest),
            });
            Token::Data(consumed(rest, lexer.remainder()))
        }
        _ => token,
    }
}

/// In GW-BASIC a number may go on beyond the pattern, with a D exponent or a suffix.
fn lex_number<'a>(lexer: &mut Lexer<'a, Token<'a>>) -> &'a str {
    if lexer.extras == Dialect::Gw {
        let rest = number::parse(text_from_token(lexer)).rest;
        lexer.bump(lexer.remainder().len().saturating_sub(rest.len()));
    }
    lexer.slice()
}

/// The text from the start of the current token to the end of the line.
fn text_from_token<'a>(lexer: &Lexer<'a, Token<'a>>) -> &'a str {
    lexer.source().get(lexer.span().start..).unwrap_or_default()
}

/// Makes the rest of the line part of the current token.
fn take_rest<'a>(lexer: &mut Lexer<'a, Token<'a>>) {
    lexer.bump(lexer.remainder().len());
}

fn lex_vintage_word(text: &str) -> Option<Lexed<'_>> {
    if !text.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(lex_reserved_word(text).unwrap_or_else(|| lex_name(text)))
}

/// A reserved word of Vintage BASIC.
#[derive(Clone, Copy)]
struct ReservedWord {
    name: &'static str,
    token: Token<'static>,
}

/// The reserved words that start with each letter from A to Z, in the order of their tables.
static WORDS_BY_INITIAL: LazyLock<[Vec<ReservedWord>; 26]> = LazyLock::new(|| {
    let keywords = KEYWORDS
        .iter()
        .map(|&(keyword, topic)| ReservedWord { name: topic.name, token: Token::Keyword(keyword) });
    let functions = BUILTINS
        .iter()
        .map(|builtin| ReservedWord { name: builtin.topic.name, token: Token::Function(builtin) });
    let words = keywords.chain(functions);
    std::array::from_fn(|index| {
        let initial = char::from(b'A' + index as u8);
        words.clone().filter(|word| word.name.starts_with(initial)).collect()
    })
});

/// The reserved word of Vintage BASIC that a text starts with.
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

/// A name of Vintage BASIC: letters up to the first reserved word, then digits, then `$` or `%`.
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
pub fn goto_or_gosub(after_go: &str) -> Option<Lexed<'_>> {
    let second_word = after_go.trim_start_matches(BLANKS);
    if let Some(rest) = strip_word(second_word, "TO") {
        return Some((Token::Keyword(Keyword::Goto), rest));
    }
    let rest = strip_word(second_word, "SUB")?;
    Some((Token::Keyword(Keyword::Gosub), rest))
}

/// What follows `word` in a text that starts with it, in either case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The part of `text` before `rest`, which is its end.
pub fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    text.get(..text.len() - rest.len()).unwrap_or_default()
}
