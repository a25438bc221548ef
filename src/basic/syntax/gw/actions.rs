//! The actions of `grammar/gw.lalrpop` that do more than fill in a node of the tree.

use std::ops::RangeInclusive;

use crate::basic::gw::{Native, RANDOMIZE, number};
use crate::basic::syntax::SyntaxError;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Name, PrintItem, Resume, Span, StatementKind, Target, Type, Variable,
};

/// What stands between INPUT and its variables.
pub struct Prompt<'a> {
    text: &'a str,
    /// Whether Enter ends the row, as it does unless a semicolon follows INPUT.
    ends_row: bool,
    /// False if a comma follows the text.
    has_question_mark: bool,
}

impl<'a> Prompt<'a> {
    /// `quoted` is the text, and the separator after it.
    pub fn new(has_leading_semicolon: bool, quoted: Option<(&'a str, PrintItem)>) -> Self {
        let ends_row = !has_leading_semicolon;
        match quoted {
            Some((text, PrintItem::Comma)) => Self { text, ends_row, has_question_mark: false },
            Some((text, _)) => Self { text, ends_row, has_question_mark: true },
            None => Self { text: "", ends_row, has_question_mark: true },
        }
    }
}

pub fn input(prompt: Prompt<'_>, variables: Vec<Variable>) -> StatementKind {
    let question_mark = if prompt.has_question_mark { "? " } else { "" };
    StatementKind::GwInput {
        prompt: format!("{}{question_mark}", prompt.text),
        ends_row: prompt.ends_row,
        is_whole_line: false,
        variables,
    }
}

/// LINE INPUT never adds a question mark.
pub fn line_input(prompt: Prompt<'_>, variable: Variable) -> StatementKind {
    StatementKind::GwInput {
        prompt: prompt.text.to_owned(),
        ends_row: prompt.ends_row,
        is_whole_line: true,
        variables: vec![variable],
    }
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

/// Line 0 switches the trap off, which leaves nothing to do.
pub fn on_event(target: Target) -> StatementKind {
    if target.line == 0 { StatementKind::Remark } else { StatementKind::OnEvent(target) }
}

/// RESUME 0 is a plain RESUME.
pub fn resume(target: Option<Target>) -> StatementKind {
    match target {
        Some(target) if target.line != 0 => StatementKind::Resume(Resume::At(target)),
        _ => StatementKind::Resume(Resume::Again),
    }
}

/// A statement from the table of commands. Any of its operands may be left out.
pub fn command(command: &'static Native, mut operands: Vec<Option<Expr>>) -> StatementKind {
    // The grammar reads no operands as one that is left out.
    if let [None] = operands.as_slice() {
        operands.clear();
    }
    let reads_clock = *command == RANDOMIZE && operands.iter().flatten().any(Expr::reads_clock);
    StatementKind::Command { command, operands, reads_clock }
}

/// Flattens PRINT's items and separators into one list.
pub fn print_items(
    separated: Vec<(Option<PrintItem>, PrintItem)>,
    last: Option<PrintItem>,
) -> Vec<PrintItem> {
    let mut items: Vec<PrintItem> = Vec::new();
    for (item, separator) in separated {
        items.extend(item);
        items.push(separator);
    }
    items.extend(last);
    items
}

pub fn number_literal(digits: &str) -> ExprKind {
    let number::ParsedNumber { value, kind, .. } = number::parse(digits);
    ExprKind::TypedNumber(value, kind)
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
    let base = number::parse(digits);
    if word.key == "BASE" && base.kind == Type::Integer && matches!(base.value, 0.0 | 1.0) {
        Ok(StatementKind::OptionBase(base.value as u8))
    } else {
        Err(SyntaxError::new(word.span.start..span.end, "expected BASE 0 or BASE 1"))
    }
}

/// Of the functions, only MID$ can be assigned to.
pub fn require_assignable(function: &Native, span: Span) -> Result<(), SyntaxError> {
    if function.topic.name == "MID$" {
        Ok(())
    } else {
        Err(SyntaxError::new(span, "expected a statement, but found a function"))
    }
}
