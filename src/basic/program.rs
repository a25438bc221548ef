//! Parsed lines, and places in them that outlast an edit.

use std::mem::discriminant;
use std::rc::Rc;

use super::dialect::Dialect;
use super::gw::{accepts, has_sign_of_gw};
use super::language::NUMBERING;
use super::syntax::ast::{Span, Statement, StatementKind};
use super::syntax::{GW_HINT, SyntaxError, parse};
use crate::diagnostic::{Finding, Place};

/// Which line. Direct lines, typed to be run at once, come after the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum LineId {
    Numbered(u32),
    Direct(u64),
}

impl LineId {
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Numbered(number) => Some(number),
            Self::Direct(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct ParsedLine {
    pub id: LineId,
    pub text: String,
    pub statements: Vec<Statement>,
    pub dialect: Dialect,
}

impl ParsedLine {
    pub fn new(id: LineId, text: &str, dialect: Dialect) -> Rc<Self> {
        Rc::new(Self { id, text: text.to_owned(), statements: parse(text, dialect), dialect })
    }

    pub fn place(&self, span: Span) -> Place {
        match self.id {
            LineId::Numbered(number) => NUMBERING.place(number, &self.text, span),
            LineId::Direct(_) => Place::typed(&self.text, span),
        }
    }

    /// Whether a statement opens the line or follows a colon, as one after THEN or ELSE does not.
    /// GW-BASIC sees no others when it searches the text.
    pub fn stands_apart(&self, statement: &Statement) -> bool {
        let before = self.text.get(..statement.span.start).unwrap_or_default().trim_end();
        before.is_empty() || before.ends_with(':')
    }

    /// The first syntax error. Later ones in the same line mostly follow from it.
    pub fn first_error(&self) -> Option<SyntaxError> {
        let error = self.statements.iter().find_map(|it| {
            if let StatementKind::Invalid(error) = &it.kind { Some(error) } else { None }
        })?;
        let hint = match &error.hint {
            own if self.dialect == Dialect::Gw || !accepts(Dialect::Gw, &self.text) => own.clone(),
            _ if has_sign_of_gw(&self.text) => Some(format!("this is GW-BASIC: {GW_HINT}")),
            Some(own) if own.ends_with('?') => Some(format!("{own} If it is GW-BASIC, {GW_HINT}")),
            Some(own) => Some(format!("{own}. If it is GW-BASIC, {GW_HINT}")),
            None => Some(format!("if it is GW-BASIC, {GW_HINT}")),
        };
        Some(SyntaxError { hint, ..error.clone() })
    }

    pub fn syntax_error(&self) -> Option<Finding> {
        self.first_error().map(|error| {
            Finding::error(error.message).at(self.place(error.span)).maybe_hint(error.hint)
        })
    }
}

/// A place where a run can go on: in a line, with so many of its statements behind it.
#[derive(Clone, Debug)]
pub struct Point {
    pub line: Rc<ParsedLine>,
    pub done: usize,
}

impl Point {
    /// Whether the place still exists in a new version of its line: the statements before it
    /// must be of the same kinds as they were.
    pub fn exists_in(&self, edited: &ParsedLine) -> bool {
        let kinds = |line: &ParsedLine| -> Vec<_> {
            line.statements
                .iter()
                .take(self.done)
                .map(|statement| discriminant(&statement.kind))
                .collect()
        };
        std::ptr::eq(&*self.line, edited) || kinds(&self.line) == kinds(edited)
    }

    /// The statement that comes next, if the line has one.
    pub fn statement(&self) -> Option<&Statement> {
        self.line.statements.get(self.done)
    }
}
