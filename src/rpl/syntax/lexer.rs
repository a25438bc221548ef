//! Cuts a command line into tokens. The end of the text closes a string, a quote or a bracket.

use logos::Logos;

use super::Span;
use crate::rpl::object::Keyword;

/// A token of a command line. One that is written within delimiters carries the text inside them.
#[derive(Clone, Copy, Debug, Logos, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n,;]+")]
pub enum Token<'a> {
    /// A number, a command or a name.
    #[regex(r##"[^ \t\r\n,;«»{}\[\]()"'#:]+"##, priority = 1)]
    Word(&'a str),
    /// A word that `tokens` has found to be a keyword.
    Keyword(Keyword),
    #[regex(r#""[^"]*"?"#, |lexer| inside(lexer.slice(), '"'))]
    Text(&'a str),
    #[regex("'[^']*'?", |lexer| inside(lexer.slice(), '\''))]
    Quoted(&'a str),
    #[regex(r"\([^)]*\)?", |lexer| inside(lexer.slice(), ')'))]
    Complex(&'a str),
    #[regex("# *[0-9A-Za-z]*", |lexer| lexer.slice().trim_start_matches(['#', ' ']))]
    Binary(&'a str),
    #[regex(r":[^:\n]*:", |lexer| inside(lexer.slice(), ':'))]
    Tag(&'a str),
    #[token("«")]
    OpenProgram,
    #[token("»")]
    CloseProgram,
    #[token("{")]
    OpenList,
    #[token("}")]
    CloseList,
    #[token("[")]
    OpenArray,
    #[token("]")]
    CloseArray,
    #[token("→")]
    Arrow,
    /// A character that can start no token.
    Stray,
}

fn inside(text: &str, closer: char) -> &str {
    let rest = text.get(1..).unwrap_or_default();
    rest.strip_suffix(closer).unwrap_or(rest)
}

/// The tokens of a normalised text, each with its span.
pub fn tokens(text: &str) -> Vec<(Token<'_>, Span)> {
    let mut tokens: Vec<(Token<'_>, Span)> = Vec::new();
    for (lexed, span) in Token::lexer(text).spanned() {
        let token = match lexed {
            Ok(Token::Word(word)) => Keyword::named(word).map_or(Token::Word(word), Token::Keyword),
            Ok(token) => token,
            Err(()) => Token::Stray,
        };
        tokens.push((token, span));
    }
    tokens
}
