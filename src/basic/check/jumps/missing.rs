//! References to lines that are not there.

use std::collections::BTreeSet;

use super::typos::{single_digit_edits, transpositions};
use super::unreachable::UnreachableBlock;
use super::{LineReference, ReferencesByLine, retarget};
use crate::basic::check::lint::Lint;
use crate::basic::check::statements::{StatementRef, start_of_line};
use crate::basic::syntax::ast::Target;
use crate::diagnostic::Hint;

/// After this many lints, the line that was meant is no longer searched for.
const MISSING_LINES_SEARCHED: usize = 1_000;

pub struct Report<'a> {
    pub lints: Vec<Lint<'a>>,
    /// The lines that are guessed to have been meant.
    pub lines_meant: BTreeSet<u32>,
}

pub fn check<'a>(
    statements: &[StatementRef<'a>],
    references: &ReferencesByLine<'a>,
    blocks: &[UnreachableBlock<'a>],
) -> Report<'a> {
    let unreachable: BTreeSet<u32> =
        blocks.iter().flat_map(|block| &block.entry_points).copied().collect();
    let mut report = Report { lints: Vec::new(), lines_meant: BTreeSet::new() };
    for (&number, references) in references {
        if start_of_line(statements, number).is_some() {
            continue;
        }
        let is_searched = report.lints.len() < MISSING_LINES_SEARCHED;
        let meant = if is_searched { line_meant(number, statements, &unreachable) } else { None };
        report.lines_meant.extend(meant);
        for LineReference { statement, target } in references {
            if statement.kind().is_opaque() {
                continue;
            }
            let hint = match meant {
                Some(meant) => Some(guess(target, meant, &unreachable)),
                None => line_after(number, statements)
                    .map(|next| format!("it may have been left out: the next is {next}").into()),
            };
            let message = format!("there is no line {number}");
            report.lints.push(Lint::error(statement.line, &target.span, message).maybe_hint(hint));
        }
    }
    report
}

fn guess(target: &Target, meant: u32, unreachable: &BTreeSet<u32>) -> Hint {
    let fix = retarget(target, meant);
    if unreachable.contains(&meant) {
        Hint::guess_described(fix, &format!("{meant}, which nothing reaches"))
    } else {
        Hint::guess(fix).followed_by("Or that line was left out")
    }
}

/// The line one typo away from a missing one. The best is one that nothing reaches, then one with
/// two digits swapped, then the nearest.
fn line_meant(
    missing: u32,
    statements: &[StatementRef<'_>],
    unreachable: &BTreeSet<u32>,
) -> Option<u32> {
    let transposed = transpositions(missing);
    let edited = single_digit_edits(missing);
    let candidates = transposed.iter().chain(&edited).copied();
    candidates.filter(|&line| start_of_line(statements, line).is_some()).min_by_key(|line| {
        (!unreachable.contains(line), !transposed.contains(line), line.abs_diff(missing))
    })
}

fn line_after(missing: u32, statements: &[StatementRef<'_>]) -> Option<u32> {
    let index = statements.partition_point(|statement| statement.line_number() < missing);
    Some(statements.get(index)?.line_number())
}
