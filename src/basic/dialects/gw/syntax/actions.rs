//! The actions of `grammar/gw.lalrpop` that do more than fill in a node of the tree.

use std::ops::RangeInclusive;

use crate::basic::dialects::gw::commands::{MID, MID_FROM_VARIABLE, RANDOMIZE};
use crate::basic::dialects::gw::numbers::arithmetic::{CEILING, largest};
use crate::basic::dialects::gw::numbers::reading;
use crate::basic::dialects::gw::{clock, disk};
use crate::basic::syntax::SyntaxError;
use crate::basic::syntax::ast::{
    Channel, Expr, ExprKind, Name, PrintItem, Question, Resume, Span, StatementKind, Taken, Target,
    Type, Variable,
};
use crate::basic::words::{Native, Word};

/// What stands between INPUT and its variables.
pub struct Prompt<'a> {
    text: &'a str,
    /// Whether Enter ends the row, as it does unless a semicolon follows INPUT.
    ends_row: bool,
    /// False if a comma follows the text.
    has_question_mark: bool,
    /// The number of the file that is read instead.
    file: Option<Expr>,
}

impl<'a> Prompt<'a> {
    /// `quoted` is the text, and the separator after it.
    pub fn new(has_leading_semicolon: bool, quoted: Option<(&'a str, PrintItem)>) -> Self {
        let ends_row = !has_leading_semicolon;
        let has_question_mark = !matches!(quoted, Some((_, PrintItem::Comma)));
        Self { text: quoted.map_or("", |(text, _)| text), ends_row, has_question_mark, file: None }
    }

    pub fn of_file(number: Expr) -> Self {
        Self { text: "", ends_row: true, has_question_mark: false, file: Some(number) }
    }
}

fn channel(number: Expr, select: Native) -> Box<Channel> {
    Box::new(Channel { number, select, release: disk::words::RELEASE })
}

pub fn input(prompt: Prompt, variables: Vec<Variable>) -> StatementKind {
    let question_mark = if prompt.has_question_mark { "? " } else { "" };
    let usual = Question::new(&format!("{}{question_mark}", prompt.text));
    let question = Question { ends_row: prompt.ends_row, ..usual };
    let channel = prompt.file.map(|number| channel(number, disk::words::SELECT_INPUT));
    StatementKind::Input { question, channel, variables }
}

/// LINE INPUT never adds a question mark.
pub fn line_input(
    Prompt { text, ends_row, file, .. }: Prompt,
    variable: Variable,
) -> StatementKind {
    let question = Question { prompt: text.to_owned(), ends_row, takes: Taken::Line };
    let channel = file.map(|number| channel(number, disk::words::SELECT_INPUT));
    StatementKind::Input { question, channel, variables: vec![variable] }
}

pub fn print_to_file(
    number: Expr,
    items: Vec<PrintItem>,
    last: Option<PrintItem>,
) -> StatementKind {
    let channel = PrintItem::Channel(channel(number, disk::words::SELECT_OUTPUT));
    StatementKind::Print([channel].into_iter().chain(items).chain(last).collect())
}

/// `MID$(variable, from, count) = new`.
pub fn replace(variable: Expr, from: Expr, count: Option<Expr>, new: Expr) -> StatementKind {
    let word = if is_same_name(&variable, &new) { &MID_FROM_VARIABLE } else { &MID };
    StatementKind::command(word, vec![Some(variable), Some(from), count, Some(new)])
}

fn is_same_name(a: &Expr, b: &Expr) -> bool {
    let (ExprKind::Variable(a), ExprKind::Variable(b)) = (&a.kind, &b.kind) else { return false };
    a.name.key == b.name.key
}

/// DIM accepts a name without subscripts, and ignores it.
pub fn dim(variables: Vec<Variable>) -> StatementKind {
    let arrays = variables.into_iter().filter_map(|array| Some((array.name, array.subscripts?)));
    StatementKind::Dim(arrays.collect())
}

/// Line 0 switches the trap off.
pub fn on_error(target: Target) -> StatementKind {
    StatementKind::OnError(if target.line == 0 { None } else { Some(target) })
}

/// Line 0 switches the trap off.
pub fn on_event(set_handler: Native, operand: Option<Expr>, target: Target) -> StatementKind {
    let target = if target.line == 0 { None } else { Some(target) };
    StatementKind::OnEvent { set_handler, operand: operand.map(Box::new), target }
}

/// RESUME 0 is a plain RESUME.
pub fn resume(target: Option<Target>) -> StatementKind {
    match target {
        Some(target) if target.line != 0 => StatementKind::Resume(Resume::At(target)),
        _ => StatementKind::Resume(Resume::Again),
    }
}

/// A statement from the table of commands. Any of its operands may be left out.
pub fn command(word: &'static Word, operands: Vec<Option<Expr>>) -> StatementKind {
    if *word == RANDOMIZE && operands.iter().flatten().any(reads_clock) {
        StatementKind::Command { word, operands, prelude: Some(clock::FREEZE) }
    } else {
        StatementKind::command(word, operands)
    }
}

/// Whether TIMER or TIME$ occurs in an expression.
fn reads_clock(expr: &Expr) -> bool {
    matches!(expr.kind.function_name(), Some("TIMER" | "TIME$"))
        || expr.kind.operands().iter().any(reads_clock)
}

pub fn number_literal(digits: &str) -> ExprKind {
    let reading::ParsedNumber { value, kind, .. } = reading::parse(digits);
    // The largest single is printed as 1.701412E+38, which is just too large to be read back.
    if kind == Type::Number && (CEILING..CEILING * 1.000_000_2).contains(&value.nearest) {
        return ExprKind::Number(largest(kind, 1.0), kind);
    }
    ExprKind::Number(value, kind)
}

/// `A` or `A-Z`, after DEFINT and the like.
pub fn letter_range(first: &Name, last: Option<&Name>) -> Result<RangeInclusive<u8>, SyntaxError> {
    Ok(single_letter(first)?..=single_letter(last.unwrap_or(first))?)
}

fn single_letter(name: &Name) -> Result<u8, SyntaxError> {
    match *name.key.as_bytes() {
        [letter] => Ok(letter),
        _ => Err(SyntaxError::new(name.span.clone(), "expected one letter")),
    }
}

/// BASE is not a reserved word, so it arrives as a name.
pub fn option_base(word: &Name, digits: &str, span: Span) -> Result<StatementKind, SyntaxError> {
    let base = reading::parse(digits);
    if word.key == "BASE" && base.kind == Type::Integer && matches!(base.value.nearest, 0.0 | 1.0) {
        Ok(StatementKind::OptionBase(base.value.nearest as u8))
    } else {
        Err(SyntaxError::new(word.span.start..span.end, "expected BASE 0 or BASE 1"))
    }
}
