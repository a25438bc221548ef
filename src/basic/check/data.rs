//! READ without enough DATA, and items that are nearly numbers.

use super::lint::{Lint, RelatedTo};
use super::statements::{StatementRef, any_opaque, constant, loops_closed};
use crate::basic::fields;
use crate::basic::syntax::ast::{Expr, Jump, StatementKind};
use crate::diagnostic::{abridged, counted};
use crate::listing::digit_like;

pub fn check<'a>(statements: &[StatementRef<'a>]) -> Vec<Lint<'a>> {
    let mut lints: Vec<Lint<'a>> = Vec::new();
    let mut item_count: usize = 0;
    for &statement in statements {
        if let StatementKind::Data(text) = statement.kind() {
            let items = fields::split(text);
            item_count += items.len();
            if is_meant_as_numbers(statement, &items) {
                lints.extend(mistyped_numbers(statement));
            }
        }
    }
    // A program that traps errors may read until there is no more.
    let traps_errors =
        statements.iter().any(|statement| matches!(statement.kind(), StatementKind::OnError(_)));
    if !traps_errors && !any_opaque(statements) {
        lints.extend(shortage(statements, item_count));
    }
    lints
}

/// Whether at least half the items are numbers, the rest nearly so, and none is quoted.
fn is_meant_as_numbers(statement: StatementRef<'_>, items: &[&str]) -> bool {
    let (numbers, others): (Vec<&str>, Vec<&str>) = items.iter().partition(|item| is_number(item));
    numbers.len() >= others.len()
        && !statement.text().contains('"')
        && others.iter().all(|item| is_nearly_number(item))
}

fn is_number(item: &str) -> bool {
    item.bytes().any(|byte| byte.is_ascii_digit()) && item.parse::<f32>().is_ok()
}

/// Allows letters that look like digits, and a space or a second point in place of a comma.
fn is_nearly_number(item: &str) -> bool {
    let fits = |c: char| c.is_ascii_digit() || " .-".contains(c) || digit_like(c).is_some();
    !item.is_empty() && item.chars().all(fits)
}

/// A lint for each item of a DATA statement that is not a number.
fn mistyped_numbers(statement: StatementRef<'_>) -> Vec<Lint<'_>> {
    let mut lints: Vec<Lint<'_>> = Vec::new();
    let mut field_start = statement.span().start + "DATA".len();
    for field in statement.text().get("DATA".len()..).unwrap_or_default().split(',') {
        let item = field.trim();
        if !is_number(item) {
            let start = field_start + field.len() - field.trim_start().len();
            let message = format!("{} is no number, and the items beside it are", abridged(item));
            let hint = if item.contains(char::is_alphabetic) {
                "is that a letter typed for a digit?"
            } else {
                "is a comma missing?"
            };
            let lint = statement.warning_at(&(start..start + item.len()), message);
            lints.push(lint.hint(hint).related_to(RelatedTo::Reads));
        }
        field_start += field.len() + ",".len();
    }
    lints
}

/// A FOR whose NEXT has not been met yet.
struct OpenLoop {
    iterations: f64,
    /// How many items had been read before the loop.
    read_before: f64,
}

/// The first READ by which a stretch without branches is certain to need more than `item_count`.
fn shortage<'a>(statements: &[StatementRef<'a>], item_count: usize) -> Option<Lint<'a>> {
    let has_restore =
        statements.iter().any(|statement| matches!(statement.kind(), StatementKind::Restore(_)));
    let mut open_loops: Vec<OpenLoop> = Vec::new();
    let mut items_read: f64 = 0.0;
    let mut last_read: Option<StatementRef<'a>> = None;
    for &statement in statements {
        match statement.kind() {
            StatementKind::Read(variables) => {
                items_read += variables.len() as f64;
                last_read = Some(statement);
            }
            StatementKind::For { start, limit, step, .. } => {
                // Where the count is unknown, the body is counted once.
                let iterations = iterations(start, limit, step.as_deref()).unwrap_or(1.0);
                open_loops.push(OpenLoop { iterations, read_before: items_read });
            }
            StatementKind::Next(counters) => {
                for _ in 0..loops_closed(counters) {
                    let Some(OpenLoop { iterations, read_before }) = open_loops.pop() else {
                        break;
                    };
                    items_read = read_before + (items_read - read_before) * iterations;
                }
            }
            // Without RESTORE, a subroutine can only add to what is read.
            StatementKind::Go { jump: Jump::Gosub, .. } if !has_restore => {}
            StatementKind::If { .. }
            | StatementKind::Go { .. }
            | StatementKind::On { .. }
            | StatementKind::Restore(_)
            | StatementKind::Else
            | StatementKind::While(_)
            | StatementKind::ForWhile { .. }
            | StatementKind::DefBlock { .. }
            | StatementKind::FnEnd
            | StatementKind::Run(_)
            | StatementKind::Resume(_)
            | StatementKind::ReturnTo(_)
            | StatementKind::Return
            | StatementKind::Stop
            | StatementKind::End => {
                items_read = 0.0;
                open_loops.clear();
            }
            _ => {}
        }
        if items_read > item_count as f64
            && let Some(read) = last_read
        {
            let needed = counted(items_read as usize, "item");
            let message = format!("by here {needed} must be read, and DATA has {item_count}");
            let hint = "look for a missing comma, or a missing line of DATA";
            return Some(read.warning(message).hint(hint).related_to(RelatedTo::Reads));
        }
    }
    None
}

/// How often a loop with constant bounds runs.
fn iterations(start: &Expr, limit: &Expr, step: Option<&Expr>) -> Option<f64> {
    let step = match step {
        Some(step) => constant(step)?,
        None => 1.0,
    };
    if step == 0.0 {
        return None;
    }
    let steps = (constant(limit)? - constant(start)?) / step;
    Some((f64::from(steps).floor() + 1.0).max(1.0))
}
