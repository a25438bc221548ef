//! Pairs brackets and the words of structures. The grammar could only say where that goes wrong;
//! this also knows what was open, and keeps the grammar's tree from growing too deep.

use super::lexer::Token;
use super::{Mistake, Span};
use crate::rpl::limits::MAX_NESTING;
use crate::rpl::object::Word;

/// Something that is open, by what it waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaiting {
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
    /// After `→`.
    Scope,
}

impl Awaiting {
    fn opened_by(token: Token<'_>) -> Option<Self> {
        Some(match token {
            Token::OpenProgram => Self::Bracket(Token::CloseProgram, "»"),
            Token::OpenList => Self::Bracket(Token::CloseList, "}"),
            Token::OpenArray => Self::Bracket(Token::CloseArray, "]"),
            Token::Arrow => Self::Scope,
            Token::Structure(Word::If | Word::IfErr) => Self::Then,
            Token::Structure(Word::Case) => Self::CaseOrEnd,
            Token::Structure(Word::Start | Word::For) => Self::NextOrStep,
            Token::Structure(Word::Do) => Self::Until,
            Token::Structure(Word::While) => Self::Repeat,
            Token::Structure(Word::Dir) => Self::End,
            _ => return None,
        })
    }

    /// If the token is one that it waits for: what it waits for next, unless it is closed.
    fn after(self, token: Token<'_>) -> Option<Option<Self>> {
        let word = match (self, token) {
            (Self::Bracket(closer, _), _) => return (closer == token).then_some(None),
            (_, Token::Structure(word)) => word,
            _ => return None,
        };
        Some(match (self, word) {
            (Self::Then, Word::Then) => Some(Self::ElseOrEnd),
            (Self::ElseOrEnd, Word::Else)
            | (Self::Until, Word::Until)
            | (Self::Repeat, Word::Repeat) => Some(Self::End),
            (Self::CaseOrEnd, Word::Then) => Some(Self::EndOfCase),
            (Self::EndOfCase, Word::End) => Some(Self::CaseOrEnd),
            (Self::ElseOrEnd | Self::End | Self::CaseOrEnd, Word::End)
            | (Self::NextOrStep, Word::Next | Word::Step) => None,
            _ => return None,
        })
    }

    fn wanted(self) -> &'static str {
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

#[derive(Clone)]
struct Open {
    awaiting: Awaiting,
    span: Span,
    /// How deep it lies. Each tag before it counts too.
    depth: usize,
}

impl Open {
    fn unclosed(&self, span: Span, found: &str) -> Mistake {
        Mistake {
            opener: Some(self.span.clone()),
            ..Mistake::new(span, format!("expected {}, but {found}", self.awaiting.wanted()))
        }
    }
}

/// What is open after some tokens.
#[derive(Clone, Default)]
pub struct Balance {
    open: Vec<Open>,
    /// How many tags wait for their object.
    tags: usize,
}

impl Balance {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes in the next tokens, which are cut from `text`.
    pub fn follow(&mut self, tokens: &[(Token<'_>, Span)], text: &str) -> Result<(), Mistake> {
        let Self { open, tags } = self;
        for (token, span) in tokens {
            let unexpected = |open: &[Open]| {
                let written = text.get(span.clone()).unwrap_or_default();
                let stray = || {
                    Mistake::new(
                        span.clone(),
                        format!("`{written}` has nothing before it to go with"),
                    )
                };
                open.last().map_or_else(stray, |open| {
                    open.unclosed(
                        span.clone(),
                        &format!("found `{}`", crate::diagnostic::abridged(written)),
                    )
                })
            };
            if open.last().is_some_and(|open| open.awaiting == Awaiting::Scope) {
                match token {
                    Token::Word(word) if !word.starts_with(|c: char| c.is_ascii_digit()) => {
                        continue;
                    }
                    Token::OpenProgram | Token::Quoted(_) => _ = open.pop(),
                    _ => return Err(unexpected(open)),
                }
            }
            let depth = open.last().map_or(0, |open| open.depth) + *tags + 1;
            *tags = if matches!(token, Token::Tag(_)) { *tags + 1 } else { 0 };
            let opened = Awaiting::opened_by(*token);
            if depth > MAX_NESTING && (opened.is_some() || *tags > 0) {
                return Err(Mistake::new(
                    span.clone(),
                    format!("objects can lie {MAX_NESTING} deep within one another"),
                ));
            }
            if let Some(awaiting) = opened {
                open.push(Open { awaiting, span: span.clone(), depth });
            } else if matches!(
                token,
                Token::Structure(_)
                    | Token::CloseProgram
                    | Token::CloseList
                    | Token::CloseArray
                    | Token::Stray
            ) {
                let next = open
                    .last()
                    .and_then(|open| open.awaiting.after(*token))
                    .ok_or_else(|| unexpected(open))?;
                let closed = open.pop();
                open.extend(closed.zip(next).map(|(closed, awaiting)| Open { awaiting, ..closed }));
            }
        }
        Ok(())
    }
}

/// Checks the pairing. If the text ends with something open it says what, and closes the brackets
/// among that, as the calculator does.
pub fn close(tokens: &mut Vec<(Token<'_>, Span)>, text: &str) -> Result<Option<Mistake>, Mistake> {
    let mut balance = Balance::default();
    balance.follow(tokens, text)?;
    let open = balance.open;
    let end = text.trim_end().len();
    let unfinished = unclosed_quote(tokens, end)
        .or_else(|| open.last().map(|open| open.unclosed(end..end, "the text ends")));
    let closers = open.iter().rev().map_while(|open| {
        if let Awaiting::Bracket(closer, _) = open.awaiting { Some(closer) } else { None }
    });
    tokens.extend(closers.map(|closer| (closer, end..end)));
    Ok(unfinished)
}

/// The quote or bracket that the last token lacks, and where that token starts.
pub fn open_quote(tokens: &[(Token<'_>, Span)]) -> Option<(char, usize)> {
    let (token, span) = tokens.last()?;
    let (inside, closer) = match token {
        Token::Text(inside) => (inside, '"'),
        Token::Quoted(inside) => (inside, '\''),
        Token::Complex(inside) => (inside, ')'),
        _ => return None,
    };
    (span.len() == inside.len() + 1).then_some((closer, span.start))
}

fn unclosed_quote(tokens: &[(Token<'_>, Span)], end: usize) -> Option<Mistake> {
    let (closer, start) = open_quote(tokens)?;
    Some(Mistake {
        opener: Some(start..start + 1),
        ..Mistake::new(end..end, format!("expected {closer}, but the text ends"))
    })
}
