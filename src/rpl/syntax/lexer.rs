//! Cuts a command line into tokens. The end of the text closes a string, a quote or a bracket.

use logos::Logos;

use super::Span;
use crate::rpl::object::Word;

#[derive(Clone, Copy, Debug, Logos, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n,;]+")]
pub enum Token<'a> {
    #[regex(r##"[^ \t\r\n,;«»{}\[\]()"'#:]+"##, priority = 1)]
    Word(&'a str),
    Structure(Word),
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
    Stray,
}

fn inside(text: &str, closer: char) -> &str {
    let rest = text.get(1..).unwrap_or_default();
    rest.strip_suffix(closer).unwrap_or(rest)
}

pub fn tokens(text: &str) -> Vec<(Token<'_>, Span)> {
    let structure = |token| {
        if let Token::Word(word) = token {
            Word::named(word).map_or(token, Token::Structure)
        } else {
            token
        }
    };
    Token::lexer(text)
        .spanned()
        .map(|(token, span)| (token.map_or(Token::Stray, structure), span))
        .collect()
}
