//! References to lines that are not there.

use std::collections::BTreeSet;

use super::typos::{single_digit_edits, transpositions};
use super::unreachable::UnreachableBlock;
use super::{LineReference, ReferencesByLine};
use crate::basic::check::lint::Lint;
use crate::basic::check::statements::{StatementRef, start_of_line};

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
        let hint = if report.lints.len() < MISSING_LINES_SEARCHED
            && let Some(meant) = line_meant(number, statements, &unreachable)
        {
            report.lines_meant.insert(meant);
            Some(if unreachable.contains(&meant) {
                format!("did you mean {meant}, which nothing reaches?")
            } else {
                format!("did you mean {meant}? Or that line was left out")
            })
        } else {
            line_after(number, statements)
                .map(|next| format!("it may have been left out: the next is {next}"))
        };
        for LineReference { statement, target } in references {
            if !statement.kind().is_opaque() {
                let message = format!("there is no line {number}");
                let lint = Lint::error(statement.line, &target.span, message);
                report.lints.push(lint.maybe_hint(hint.clone()));
            }
        }
    }
    report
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
