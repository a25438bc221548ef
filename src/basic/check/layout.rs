//! Lines that hold more than was meant: a second column of the page, or a statement within a
//! string.

use std::rc::Rc;

use super::lint::Lint;
use crate::basic::dialect::Dialect;
use crate::basic::dialects;
use crate::basic::language::NUMBERING;
use crate::basic::program::ParsedLine;
use crate::basic::syntax::{Token, accepts, is_unclosed_string, tokens};

/// How many of the wide gaps in one line, or of the separators in one string, are looked at.
const PLACES_TRIED: usize = 8;

/// What parts two columns of a page: a wide gap, or a rule.
const COLUMN_GAPS: [&str; 3] = ["  ", "\t", "| "];

/// What seems to be another line, standing within the text of one.
#[derive(Clone, Copy)]
struct SecondColumn {
    /// Where its number starts.
    start: usize,
    number: u32,
}

/// The errors for a page in two columns that was copied row by row. A remark may hold anything, so
/// a line without a syntax error counts only beside a faulty one whose second column is in order
/// with its own.
pub fn two_columns(lines: &[Rc<ParsedLine>]) -> Vec<Lint<'_>> {
    let columns: Vec<Option<SecondColumn>> = lines.iter().map(|line| second_column(line)).collect();
    // The number in the second column of a line that has a syntax error.
    let number_in_faulty = |index: usize| -> Option<u32> {
        let column = (*columns.get(index)?)?;
        let is_faulty = lines.get(index)?.has_error();
        is_faulty.then_some(column.number)
    };
    let mut lints: Vec<Lint<'_>> = Vec::new();
    for (index, (line, column)) in lines.iter().zip(&columns).enumerate() {
        let Some(SecondColumn { start, number }) = *column else { continue };
        let above = index.checked_sub(1).and_then(number_in_faulty);
        let below = number_in_faulty(index + 1);
        let is_in_sequence =
            above.is_some_and(|above| above < number) || below.is_some_and(|below| below > number);
        if is_in_sequence || line.has_error() {
            let message =
                format!("line {number} stands beside this one: the listing is in two columns");
            let lint = Lint::error(line, &(start..line.text.len()), message);
            lints.push(lint.hint("put each line on a row of its own"));
        }
    }
    lints
}

/// Where a line goes on, after a gap, with a higher number and a statement.
fn second_column(line: &ParsedLine) -> Option<SecondColumn> {
    let digits = line.text.match_indices(|c: char| c.is_ascii_digit());
    digits
        .filter_map(|(offset, _)| line.text.split_at_checked(offset))
        .filter(|(left, _)| COLUMN_GAPS.iter().any(|gap| left.ends_with(gap)))
        .take(PLACES_TRIED)
        .find_map(|(left, right)| column_between(line, left, right))
}

/// The second column, if it is `right`, given the two halves of a line's text.
fn column_between(line: &ParsedLine, left: &str, right: &str) -> Option<SecondColumn> {
    let is_in_string = left.matches('"').count() % 2 == 1;
    if is_in_string || left.trim().is_empty() {
        return None;
    }
    let (digits, rest) = NUMBERING.split(right)?;
    let number = NUMBERING.parse(digits).filter(|&number| Some(number) > line.id.number())?;
    // A third column may follow.
    let code = rest.trim_start().split("  ").next()?;
    let is_code = code.starts_with(char::is_alphabetic)
        && dialects::ALL.iter().any(|dialect| accepts(dialect, code));
    is_code.then_some(SecondColumn { start: left.len(), number })
}

/// A string that runs to the end of its line, and ends in what reads as code.
pub fn unclosed_string(line: &ParsedLine) -> Option<Lint<'_>> {
    let (Token::Text(inside), span) = tokens(&line.text, line.dialect).last()? else { return None };
    if !is_unclosed_string(inside, &span) {
        return None;
    }
    let (offset, _) =
        inside.match_indices([':', ';']).take(PLACES_TRIED).find(|&(offset, _)| {
            inside.get(offset..).is_some_and(|tail| is_code(tail, line.dialect))
        })?;
    let start = span.start + "\"".len() + offset;
    let message = "this is a part of the string, which has no closing quote";
    Some(Lint::warning(line, &(start..span.end), message).hint("is a \" missing before it?"))
}

/// Whether the end of a string is a colon and statements, or a semicolon and items of PRINT.
fn is_code(tail: &str, dialect: &Dialect) -> bool {
    match tail.split_at_checked(1) {
        Some((":", statements)) => !statements.trim().is_empty() && accepts(dialect, statements),
        // In prose a space follows a semicolon.
        Some((";", items)) => {
            !items.starts_with(' ') && accepts(dialect, &format!("PRINT {items}"))
        }
        _ => false,
    }
}
