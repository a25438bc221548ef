//! Joins the rows of a file that make one line, for a dialect in which a row without a number goes
//! on with the line above it.

use super::dialect::Dialect;
use super::language::NUMBERING;
use super::syntax::accepts;
use crate::diagnostic::Finding;
use crate::listing::{is_fence, is_sign_off, opens_with_mistyped_number, rows};

/// The text with each such row moved to the end of its line, and a note for each line that has
/// grown. An empty row is left in its place, so that the others keep their numbers. `is_code` says
/// whether the text after a number reads as a line of the listing.
pub fn join_rows(
    text: &str,
    dialect: &Dialect,
    is_code: impl Fn(&str) -> bool,
) -> (String, Vec<Finding>) {
    let all: Vec<(usize, &str)> = rows(text).collect();
    let mut joined = String::with_capacity(text.len());
    let mut notes: Vec<Finding> = Vec::new();
    let mut rest = all.as_slice();
    while let [(_, first), after @ ..] = rest {
        let (tail, below) =
            after.split_at(after.iter().take_while(|(_, row)| is_tail(row)).count());
        let mut line = (*first).to_owned();
        for (_, row) in tail {
            line.truncate(line.trim_end().len());
            line += &format!(" {}", row.trim());
        }
        // At the end of a listing the rows may as well be prose, so they must make a sound line.
        let has_line_below = below.first().is_some_and(|(_, row)| NUMBERING.split(row).is_some());
        if let [(row, _), ..] = tail
            && let Some((number, code)) = NUMBERING.split(first)
            && is_code(code)
            && (has_line_below
                || NUMBERING.split(&line).is_some_and(|(_, all)| accepts(dialect, all)))
        {
            notes.push(Finding::note(format!(
                "row {row} has no number, so it continues line {number}"
            )));
            joined += &(line + &"\n".repeat(tail.len() + 1));
        } else {
            for (_, row) in rest.iter().take(tail.len() + 1) {
                joined += &format!("{row}\n");
            }
        }
        rest = below;
    }
    (joined, notes)
}

/// Whether a row could continue the one above it.
fn is_tail(row: &str) -> bool {
    NUMBERING.split(row).is_none()
        && !is_sign_off(row)
        && !is_fence(row)
        && !opens_with_mistyped_number(row)
}
