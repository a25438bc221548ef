//! Pairs brackets and the keywords of structures. The grammar could only say where that goes wrong;
//! this also knows what was open, and keeps the grammar's tree from growing too deep.

use super::lexer::Token;
use super::{Span, SyntaxError};
use crate::diagnostic::abridged;
use crate::rpl::limits::MAX_NESTING;
use crate::rpl::object::Keyword;

/// What an open bracket or structure needs next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    /// The closing token, and its text.
    Bracket(Token<'static>, &'static str),
    Then,
    ElseOrEnd,
    End,
    /// Between the cases of CASE.
    CaseOrEnd,
    EndOfCase,
    NextOrStep,
    Until,
    Repeat,
    /// After `→`: names, and then a program or an algebraic.
    Scope,
}

/// What a keyword or a closing bracket does to the innermost thing that is open.
enum Transition {
    /// It leaves that open, with something else expected.
    Continues(Expected),
    Closes,
    Unexpected,
}

impl Expected {
    fn opened_by(token: Token<'_>) -> Option<Self> {
        Some(match token {
            Token::OpenProgram => Self::Bracket(Token::CloseProgram, "»"),
            Token::OpenList => Self::Bracket(Token::CloseList, "}"),
            Token::OpenArray => Self::Bracket(Token::CloseArray, "]"),
            Token::Arrow => Self::Scope,
            Token::Keyword(Keyword::If | Keyword::IfErr) => Self::Then,
            Token::Keyword(Keyword::Case) => Self::CaseOrEnd,
            Token::Keyword(Keyword::Start | Keyword::For) => Self::NextOrStep,
            Token::Keyword(Keyword::Do) => Self::Until,
            Token::Keyword(Keyword::While) => Self::Repeat,
            Token::Keyword(Keyword::Dir) => Self::End,
            _ => return None,
        })
    }

    fn after(self, token: Token<'_>) -> Transition {
        if let Self::Bracket(closer, _) = self
            && closer == token
        {
            return Transition::Closes;
        }
        let Token::Keyword(keyword) = token else { return Transition::Unexpected };
        match (self, keyword) {
            (Self::Then, Keyword::Then) => Transition::Continues(Self::ElseOrEnd),
            (Self::ElseOrEnd, Keyword::Else)
            | (Self::Until, Keyword::Until)
            | (Self::Repeat, Keyword::Repeat) => Transition::Continues(Self::End),
            (Self::CaseOrEnd, Keyword::Then) => Transition::Continues(Self::EndOfCase),
            (Self::EndOfCase, Keyword::End) => Transition::Continues(Self::CaseOrEnd),
            (Self::ElseOrEnd | Self::End | Self::CaseOrEnd, Keyword::End)
            | (Self::NextOrStep, Keyword::Next | Keyword::Step) => Transition::Closes,
            _ => Transition::Unexpected,
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Bracket(_, closer) => closer,
            Self::Then => "THEN",
            Self::ElseOrEnd | Self::End | Self::CaseOrEnd | Self::EndOfCase => "END",
            Self::NextOrStep => "NEXT or STEP",
            Self::Until => "UNTIL",
            Self::Repeat => "REPEAT",
            Self::Scope => "names and then a program or an algebraic",
        }
    }
}

/// A bracket or a structure that is open.
#[derive(Clone)]
struct Opener {
    expected: Expected,
    span: Span,
    /// How deep it lies. Each tag before it counts too.
    depth: usize,
}

impl Opener {
    fn unclosed_error(&self, span: Span, found: &str) -> SyntaxError {
        let message = format!("expected {}, but {found}", self.expected.description());
        SyntaxError { span, message, opener: Some(self.span.clone()) }
    }
}

/// What is open after some tokens.
#[derive(Clone, Default)]
pub struct Balance {
    /// The innermost is the last.
    openers: Vec<Opener>,
    /// How many tags wait for their object.
    tags: usize,
}

impl Balance {
    pub fn is_open(&self) -> bool {
        !self.openers.is_empty()
    }

    /// Takes in the next tokens, whose spans are in `text`.
    pub fn feed(&mut self, tokens: &[(Token<'_>, Span)], text: &str) -> Result<(), SyntaxError> {
        for (token, span) in tokens {
            self.feed_token(*token, span, text)?;
        }
        Ok(())
    }

    fn feed_token(&mut self, token: Token<'_>, span: &Span, text: &str) -> Result<(), SyntaxError> {
        if self.openers.last().is_some_and(|opener| opener.expected == Expected::Scope) {
            match token {
                Token::Word(word) if !word.starts_with(|c: char| c.is_ascii_digit()) => {
                    return Ok(());
                }
                Token::OpenProgram | Token::Quoted(_) => {
                    self.openers.pop();
                }
                _ => return Err(self.unexpected(span, text)),
            }
        }

        let depth = self.openers.last().map_or(0, |opener| opener.depth) + self.tags + 1;
        let is_tag = matches!(token, Token::Tag(_));
        self.tags = if is_tag { self.tags + 1 } else { 0 };
        let opened = Expected::opened_by(token);
        if depth > MAX_NESTING && (opened.is_some() || is_tag) {
            let message = format!("objects can lie {MAX_NESTING} deep within one another");
            return Err(SyntaxError::new(span.clone(), message));
        }

        if let Some(expected) = opened {
            self.openers.push(Opener { expected, span: span.clone(), depth });
        } else if needs_opener(token) {
            let Some(innermost) = self.openers.last_mut() else {
                return Err(self.unexpected(span, text));
            };
            match innermost.expected.after(token) {
                Transition::Continues(expected) => innermost.expected = expected,
                Transition::Closes => {
                    self.openers.pop();
                }
                Transition::Unexpected => return Err(self.unexpected(span, text)),
            }
        }
        Ok(())
    }

    /// The error for a token that does not go with what is open.
    fn unexpected(&self, span: &Span, text: &str) -> SyntaxError {
        let written = text.get(span.clone()).unwrap_or_default();
        match self.openers.last() {
            Some(opener) => {
                opener.unclosed_error(span.clone(), &format!("found `{}`", abridged(written)))
            }
            None => {
                let message = format!("`{written}` has nothing before it to go with");
                SyntaxError::new(span.clone(), message)
            }
        }
    }
}

/// Whether a token that opens nothing can be right only as part of something that is open.
fn needs_opener(token: Token<'_>) -> bool {
    matches!(
        token,
        Token::Keyword(_)
            | Token::CloseProgram
            | Token::CloseList
            | Token::CloseArray
            | Token::Stray
    )
}

/// Checks the pairing. If the text ends with something open, the `Ok` value says what, and tokens
/// are added that close the innermost brackets, as the calculator closes them.
pub fn check_and_close(
    tokens: &mut Vec<(Token<'_>, Span)>,
    text: &str,
) -> Result<Option<SyntaxError>, SyntaxError> {
    let mut balance = Balance::default();
    balance.feed(tokens, text)?;
    let end = text.trim_end().len();
    let unfinished = match open_quote(tokens) {
        Some(OpenQuote { closer, start }) => Some(SyntaxError {
            span: end..end,
            message: format!("expected {closer}, but the text ends"),
            opener: Some(start..start + 1),
        }),
        None => balance.openers.last().map(|last| last.unclosed_error(end..end, "the text ends")),
    };
    for opener in balance.openers.iter().rev() {
        let Expected::Bracket(closer, _) = opener.expected else { break };
        tokens.push((closer, end..end));
    }
    Ok(unfinished)
}

/// A string, an algebraic or a complex number that the text ends within.
pub struct OpenQuote {
    /// The quote or bracket that it lacks.
    pub closer: char,
    start: usize,
}

/// What the last token leaves open, if it lacks its closing quote or bracket.
pub fn open_quote(tokens: &[(Token<'_>, Span)]) -> Option<OpenQuote> {
    let (token, span) = tokens.last()?;
    let (inside, closer) = match token {
        Token::Text(inside) => (inside, '"'),
        Token::Quoted(inside) => (inside, '\''),
        Token::Complex(inside) => (inside, ')'),
        _ => return None,
    };
    let has_only_opener = span.len() == inside.len() + 1;
    if has_only_opener { Some(OpenQuote { closer, start: span.start }) } else { None }
}
