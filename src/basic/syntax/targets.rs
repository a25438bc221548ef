//! Finds line numbers from tokens alone, where there is no syntax tree to take them from.

use super::ast::{Span, Target};
use super::{Token, gw, tokens};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;

/// The line numbers within `range` of a line. RENUM needs them even from a statement with a syntax
/// error. In GW-BASIC a number that ERL is compared with counts too.
pub fn likely_targets(text: &str, range: &Span, dialect: Dialect) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    let mut scanner = Scanner { dialect, previous: None, expects_line: false, zero: Zero::IsLine };
    for (token, span) in tokens(text.get(range.clone()).unwrap_or_default(), dialect) {
        if let Token::Number(digits) = token
            && scanner.is_line_number(digits)
            && let Ok(target) =
                Target::new(digits, range.start + span.start..range.start + span.end)
        {
            targets.push(target);
        }
        scanner.advance(token);
    }
    targets
}

/// What the tokens so far say about a number that comes next.
struct Scanner<'a> {
    dialect: Dialect,
    previous: Option<Token<'a>>,
    expects_line: bool,
    zero: Zero,
}

/// What a 0 means where a line number is expected.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zero {
    IsLine,
    /// No line, straight after ON ERROR GOTO, RESUME or `ERL=`.
    IsNoLine,
    /// No line, up to the end of an ON KEY, ON TIMER or ON PLAY statement.
    DisablesEvent,
}

impl<'a> Scanner<'a> {
    fn is_line_number(&self, digits: &str) -> bool {
        self.expects_line && (digits != "0" || self.zero == Zero::IsLine)
    }

    fn advance(&mut self, token: Token<'a>) {
        self.expects_line = self.expects_line_after(token);
        self.zero = self.zero_after(token);
        self.previous = Some(token);
    }

    fn expects_line_after(&self, token: Token<'_>) -> bool {
        match token {
            Token::Keyword(
                Keyword::Goto | Keyword::Gosub | Keyword::Then | Keyword::Restore | Keyword::Else,
            ) => true,
            Token::Keyword(Keyword::Resume | Keyword::Return | Keyword::Run) => {
                self.dialect == Dialect::Gw
            }
            Token::Equals | Token::Inequality(_) => self.previous.is_some_and(is_erl),
            // ON has a list of lines.
            Token::Number(_) | Token::Comma => self.expects_line,
            _ => is_erl(token),
        }
    }

    fn zero_after(&self, token: Token<'_>) -> Zero {
        if self.previous == Some(Token::Keyword(Keyword::On)) && gw::is_event(token) {
            return Zero::DisablesEvent;
        }
        match (self.zero, token) {
            (_, Token::Colon | Token::Keyword(Keyword::Else)) => Zero::IsLine,
            (Zero::DisablesEvent, _) => Zero::DisablesEvent,
            (_, Token::Keyword(Keyword::OnError | Keyword::Resume) | Token::Native(_))
            | (
                Zero::IsNoLine,
                Token::Keyword(Keyword::Goto) | Token::Equals | Token::Inequality(_),
            ) => Zero::IsNoLine,
            _ => Zero::IsLine,
        }
    }
}

fn is_erl(token: Token<'_>) -> bool {
    matches!(token, Token::Native(function) if function.topic.name == "ERL")
}
