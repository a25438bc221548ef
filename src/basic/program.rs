//! Parsed lines, and places in them that outlast an edit.

use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use super::dialect::Dialect;
use super::dialects::foreign::{self, Foreign};
use super::keywords::Keyword;
use super::language::NUMBERING;
use super::syntax::ast::{Span, Statement, StatementKind};
use super::syntax::{SyntaxError, Token, accepts, parse, tokens};
use super::system::TAB_STOPS;
use crate::diagnostic::{Finding, Hint, Place};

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

/// A line's text, without its number, and its statements.
#[derive(Debug)]
pub struct ParsedLine {
    pub id: LineId,
    pub text: String,
    pub statements: Vec<Statement>,
    pub dialect: &'static Dialect,
    /// The file that a running program loaded it from. `None` if it is the user's own line.
    pub file: Option<Rc<str>>,
}

impl ParsedLine {
    pub fn new(id: LineId, text: &str, dialect: &'static Dialect) -> Rc<Self> {
        Self::from_file(id, text, None, dialect)
    }

    pub fn from_file(
        id: LineId,
        text: &str,
        file: Option<Rc<str>>,
        dialect: &'static Dialect,
    ) -> Rc<Self> {
        Rc::new(Self { id, text: text.to_owned(), statements: parse(text, dialect), dialect, file })
    }

    /// The keyword that a statement starts with, even if it does not parse.
    pub fn first_keyword(&self, statement: &Statement) -> Option<Keyword> {
        match tokens(self.text_at(&statement.span), self.dialect).next()? {
            (Token::Keyword(keyword), _) => Some(keyword),
            _ => None,
        }
    }

    /// What runs of a statement that has a syntax error.
    pub fn salvage(&self, statement: &Statement) -> Option<StatementKind> {
        let StatementKind::Invalid(error) = &statement.kind else { return None };
        (self.dialect.grammar.salvage)(&self.text, &statement.span, error.span.start, self.dialect)
    }

    /// The part of the text that a token or statement covers.
    pub fn text_at(&self, span: &Span) -> &str {
        self.text.get(span.clone()).unwrap_or("")
    }

    /// A part of the line, as a finding points to it.
    pub fn place(&self, span: Span) -> Place {
        let LineId::Numbered(number) = self.id else { return Place::typed(&self.text, span) };
        let place = NUMBERING.place(number, &self.text, span);
        // In the user's listing that number is another line's.
        if self.file.is_some() { Place::typed(&place.text, place.span) } else { place }
    }

    /// A string of the line, with spaces for its tabs, as many as they show as in the listing.
    /// `span` includes its quotes.
    pub fn as_listed(&self, string: &str, span: &Span) -> String {
        let number = self.id.number().map_or(0, |number| NUMBERING.label(number).len() + 1);
        let mut column = number + span.start + "\"".len();
        let mut listed = String::new();
        for character in string.chars() {
            let (shown, count) = if character == '\t' {
                (' ', TAB_STOPS - column % TAB_STOPS)
            } else {
                (character, 1)
            };
            listed.extend(std::iter::repeat_n(shown, count));
            column += count;
        }
        listed
    }

    /// Whether a statement opens the line or follows a separator, as one after THEN or ELSE does
    /// not. BASIC sees no others when it searches the text.
    pub fn is_top_level(&self, statement: &Statement) -> bool {
        let before = self.text_at(&(0..statement.span.start)).trim_end();
        before.is_empty() || before.ends_with([':', '\\'])
    }

    pub fn has_error(&self) -> bool {
        self.statements.iter().any(|statement| matches!(statement.kind, StatementKind::Invalid(_)))
    }

    /// The first syntax error. Later ones in the same line mostly follow from it. `foreign` is the
    /// BASIC that the whole listing is in, if we do not run that.
    pub fn first_error(&self, foreign: Option<Foreign>) -> Option<SyntaxError> {
        for statement in &self.statements {
            if let StatementKind::Invalid(error) = &statement.kind {
                return Some(SyntaxError { hint: self.hint_for(error, foreign), ..error.clone() });
            }
        }
        None
    }

    /// The error's own hint, with a mention of any other dialect that would accept the line.
    fn hint_for(&self, error: &SyntaxError, foreign: Option<Foreign>) -> Option<Hint> {
        let accepting: Vec<&Dialect> =
            self.dialect.alternatives().filter(|other| accepts(other, &self.text)).collect();
        if let Some(Foreign { title, .. }) = foreign {
            let is_plainly_foreign = !accepting.is_empty() || error.hint.is_none();
            let hint = format!("this is {title}, which typein does not run");
            return if is_plainly_foreign { Some(hint.into()) } else { error.hint.clone() };
        }
        let is_evident = |other: &&&Dialect| {
            other.evidence.is_some_and(|evidence| (evidence.in_line)(&self.text))
        };
        if let Some(other) = accepting.iter().find(is_evident) {
            return Some(format!("this is {}: {}", other.title, other.how_to_choose()).into());
        }
        let Some(other) = accepting.first() else { return error.hint.clone() };
        let advice = format!("it is {}, {}", other.title, other.how_to_choose());
        let Some(mut hint) = error.hint.clone() else { return Some(format!("if {advice}").into()) };
        let full_stop = if hint.text.ends_with('?') { "" } else { "." };
        hint.text += &format!("{full_stop} If {advice}");
        Some(hint)
    }

    /// The first syntax error, as a finding.
    pub fn syntax_error(&self, foreign: Option<Foreign>) -> Option<Finding> {
        let error = self.first_error(foreign)?;
        Some(Finding::error(error.message).at(self.place(error.span)).maybe_hint(error.hint))
    }

    /// The kinds of the first `count` statements.
    fn statement_kinds(&self, count: usize) -> impl Iterator<Item = Discriminant<StatementKind>> {
        self.statements.iter().take(count).map(|statement| discriminant(&statement.kind))
    }
}

/// The BASIC that some lines of the usual dialect are really in, if we know it and do not run it.
pub fn foreign_basic(lines: &[Rc<ParsedLine>]) -> Option<Foreign> {
    // Every other mark of one is a syntax error.
    let may_have_mark = |line: &ParsedLine| line.has_error() || line.text.contains('{');
    if !lines.first()?.dialect.is_usual() || !lines.iter().any(|line| may_have_mark(line)) {
        return None;
    }
    foreign::recognise(&lines.iter().map(|line| line.text.as_str()).collect::<Vec<&str>>())
}

/// A place between statements, where a run can go on.
#[derive(Clone, Debug)]
pub struct Point {
    pub line: Rc<ParsedLine>,
    /// How many of the line's statements come before the point.
    pub statements_done: usize,
}

impl Point {
    /// Whether the point still exists in a new version of its line: the statements before it
    /// must be of the same kinds as they were.
    pub fn exists_in(&self, edited: &ParsedLine) -> bool {
        let count = self.statements_done;
        std::ptr::eq(&*self.line, edited)
            || self.line.statement_kinds(count).eq(edited.statement_kinds(count))
    }

    /// The statement that comes next, if the line has one.
    pub fn statement(&self) -> Option<&Statement> {
        self.line.statements.get(self.statements_done)
    }

    /// The statement that comes next, as a finding points to it.
    pub fn statement_place(&self) -> Option<Place> {
        Some(self.line.place(self.statement()?.span.clone()))
    }

    /// The point after the statement that comes next.
    pub fn after_statement(self) -> Self {
        Self { statements_done: self.statements_done + 1, ..self }
    }
}
