//! The tokens, and the part of the lexer that all dialects share. Each dialect reads its own words
//! and symbols, and leaves strings, plain numbers and punctuation to the patterns here.

use logos::{Lexer, Logos};

use super::ast::{Relation, Span};
use crate::basic::dialect::Dialect;
use crate::basic::fault::Feature;
use crate::basic::keywords::Keyword;
use crate::basic::words::Word;

/// A token, and where it is in its line.
pub type Spanned<'a> = (Token<'a>, Span);

/// The token that a text starts with, and the text after it.
pub type Lexed<'a> = (Token<'a>, &'a str);

/// What may stand between tokens.
pub const BLANKS: [char; 2] = [' ', '\t'];

/// A token of any dialect. Those without a pattern come from a dialect's own lexer.
#[derive(Clone, Copy, Debug, Logos, PartialEq)]
pub enum Token<'a> {
    #[token("?", |_| Keyword::Print)]
    Keyword(Keyword),
    Function(&'static Word),
    /// A statement that is one word and a list of operands.
    Command(&'static Word),
    /// A word that needs a feature we lack.
    Unsupported(Feature),
    /// A symbol that only some dialects have.
    Symbol(char),
    Name(&'a str),
    /// REM and the rest of the line.
    Remark,
    /// An apostrophe and the rest of the line: a remark that needs no colon before it.
    #[token("'", take_rest)]
    Apostrophe,
    /// DATA and its items. It holds the text after the keyword.
    Data(&'a str),
    /// IMAGE and its format. It holds the text after the keyword.
    Image(&'a str),
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]*)([Ee][+-]?[0-9]+)?")]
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
    /// The place between two items of PRINT that have no separator. It takes up no text.
    ItemBreak,
    /// A character that means nothing.
    #[regex(r"[^ \t]", priority = 0)]
    Unknown,
}

impl Token<'_> {
    /// Whether it can be the last token of an operand.
    pub fn ends_operand(self) -> bool {
        matches!(
            self,
            Self::Number(_) | Self::Text(_) | Self::Name(_) | Self::Close | Self::Function(_)
        )
    }
}

/// The tokens of a line's text.
pub fn tokens<'a>(text: &'a str, dialect: &Dialect) -> impl Iterator<Item = Spanned<'a>> + use<'a> {
    let lex_own = dialect.grammar.lex;
    let mut rest = text;
    let mut previous: Option<Token<'a>> = None;
    std::iter::from_fn(move || {
        let from_token = rest.trim_start_matches(BLANKS);
        let token;
        (token, rest) = lex_own(from_token, previous).or_else(|| lex_common(from_token))?;
        previous = Some(token);
        Some((token, text.len() - from_token.len()..text.len() - rest.len()))
    })
}

fn lex_common(text: &str) -> Option<Lexed<'_>> {
    let mut lexer = Token::lexer(text);
    let token = lexer.next()?.unwrap_or(Token::Unknown);
    Some((token, lexer.remainder()))
}

/// The token of a reserved word, if a text is one and no more.
pub fn reserved<'a>(word: &'a str, dialect: &Dialect) -> Option<Token<'a>> {
    match (dialect.grammar.lex)(word, None)? {
        (Token::Name(_) | Token::Number(_) | Token::Symbol(_) | Token::Open | Token::Close, _) => {
            None
        }
        (token, rest) => rest.is_empty().then_some(token),
    }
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

/// Makes the rest of the line part of the current token.
fn take_rest<'a>(lexer: &mut Lexer<'a, Token<'a>>) {
    lexer.bump(lexer.remainder().len());
}

/// The part of `text` before `rest`, which is its end.
pub fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    text.get(..text.len() - rest.len()).unwrap_or_default()
}
