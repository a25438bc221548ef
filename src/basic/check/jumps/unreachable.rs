//! Code that nothing reaches, and the jumps that may have been meant for it.

use super::typos::{single_digit_edits, transpositions};
use super::{LineReference, ReferencesByLine, retarget};
use crate::basic::check::control_flow::{ControlFlowGraph, StatementSet};
use crate::basic::check::lint::{Lint, RelatedTo};
use crate::basic::check::statements::StatementRef;
use crate::basic::syntax::ast::{Jump, StatementKind};
use crate::diagnostic::Hint;

/// If more jumps than this could have been meant for one block, none of them is blamed.
const MOST_JUMPS_BLAMED: usize = 3;

/// A run of statements that nothing reaches. Only the first is worth a lint.
pub struct UnreachableBlock<'a> {
    first: StatementRef<'a>,
    /// The lines that a jump to it could name: its first, and any remarks above that. There are
    /// none if it starts within a line.
    pub entry_points: Vec<u32>,
}

/// A reference whose number is one typo away from an entry point.
struct NearMiss<'r, 'a> {
    entry_point: u32,
    reference: &'r LineReference<'a>,
}

pub fn find_blocks<'a>(
    statements: &[StatementRef<'a>],
    graph: &ControlFlowGraph,
) -> Vec<UnreachableBlock<'a>> {
    let continuations = continuations(statements, graph);
    let mut blocks: Vec<UnreachableBlock<'a>> = Vec::new();
    let mut previous_line: Option<u32> = None;
    // These two gather over unreachable remarks, for the statement that follows them.
    let mut entry_points: Vec<u32> = Vec::new();
    let mut continues_block = false;
    for &statement in statements {
        let line = statement.line_number();
        if previous_line != Some(line) {
            entry_points.push(line);
        }
        previous_line = Some(line);
        continues_block |= continuations.contains(statement.index);
        let is_reachable = graph.reachable.contains(statement.index);
        if !is_reachable && does_nothing(statement) {
            continue;
        }
        if !is_reachable && !continues_block && !is_safeguard(statement) {
            blocks.push(UnreachableBlock { first: statement, entry_points: entry_points.clone() });
        }
        entry_points.clear();
        continues_block = false;
    }
    blocks
}

/// The statements that an earlier unreachable one leads to, and that so start no block of their
/// own. Falling through a remark does not count.
fn continuations(statements: &[StatementRef<'_>], graph: &ControlFlowGraph) -> StatementSet {
    let mut continuations = StatementSet::new(statements.len());
    for &statement in statements {
        let index = statement.index;
        if graph.reachable.contains(index) {
            continue;
        }
        for &to in graph.successors(index).iter().chain(graph.calls(index)) {
            if to > index + 1 || to == index + 1 && !does_nothing(statement) {
                continuations.insert(to);
            }
        }
    }
    continuations
}

fn does_nothing(statement: StatementRef<'_>) -> bool {
    match statement.kind() {
        StatementKind::Remark
        | StatementKind::Data(_)
        | StatementKind::Image(_)
        | StatementKind::Else => true,
        StatementKind::Dim(_) | StatementKind::Def { .. } | StatementKind::DefBlock { .. } => {
            statement.line.dialect.rules.declares_before_run
        }
        _ => false,
    }
}

/// Authors put these where they cannot run, to be safe.
fn is_safeguard(statement: StatementRef<'_>) -> bool {
    matches!(
        statement.kind(),
        StatementKind::End
            | StatementKind::Stop
            | StatementKind::Return
            | StatementKind::FnEnd
            | StatementKind::Wend
            | StatementKind::Go { jump: Jump::Goto, .. }
    )
}

impl<'a> UnreachableBlock<'a> {
    /// Blames the jumps that have two digits of an entry point swapped, or else reports the block.
    pub fn lints(&self, references: &ReferencesByLine<'a>) -> Vec<Lint<'a>> {
        let transposed = self.near_misses(references, transpositions);
        if (1..=MOST_JUMPS_BLAMED).contains(&transposed.len()) {
            return transposed.iter().map(NearMiss::blame_transposition).collect();
        }
        let starts_within_line = self.entry_points.is_empty();
        let hint = match self.near_misses(references, single_digit_edits).as_slice() {
            [NearMiss { entry_point, reference }] => format!(
                "did line {} mean {entry_point}, where it has {}?",
                reference.statement.line_number(),
                reference.target.line
            ),
            _ if starts_within_line => "the statement before it never goes on".to_owned(),
            _ => "a jump meant for it has a wrong number, or a line is missing".to_owned(),
        };
        let what = if starts_within_line { "statement" } else { "line" };
        let lint = self.first.warning(format!("nothing reaches this {what}"));
        vec![lint.hint(hint).related_to(RelatedTo::ControlFlow)]
    }

    /// The references to the numbers that `typos` makes of an entry point. The search stops once
    /// there are too many to blame.
    fn near_misses<'r>(
        &self,
        references: &'r ReferencesByLine<'a>,
        typos: fn(u32) -> Vec<u32>,
    ) -> Vec<NearMiss<'r, 'a>> {
        let mut found: Vec<NearMiss<'r, 'a>> = Vec::new();
        for &entry_point in &self.entry_points {
            for reference in typos(entry_point).iter().filter_map(|n| references.get(n)).flatten() {
                found.push(NearMiss { entry_point, reference });
                if found.len() > MOST_JUMPS_BLAMED {
                    return found;
                }
            }
        }
        found
    }
}

impl<'a> NearMiss<'_, 'a> {
    fn blame_transposition(&self) -> Lint<'a> {
        let LineReference { statement, target } = self.reference;
        let meant = self.entry_point;
        let message = format!("nothing reaches line {meant}, and this has its digits swapped");
        statement
            .warning_at(&target.span, message)
            .hint(Hint::guess(retarget(target, meant)))
            .related_to(RelatedTo::ControlFlow)
    }
}
