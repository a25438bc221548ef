//! Jumps to lines that exist, but that are unlikely to be the ones that were meant.
//!
//! All distances here are counted in statements.

use std::ops::RangeInclusive;

use super::typos::transpositions;
use super::{ReferencesByLine, retarget};
use crate::basic::check::control_flow::{ControlFlowGraph, StatementSet};
use crate::basic::check::lint::{Lint, RelatedTo};
use crate::basic::check::statements::{StatementRef, loops_closed, start_of_line};
use crate::basic::check::uses::uses_in;
use crate::basic::compile::DefaultTypes;
use crate::basic::syntax::ast::{Jump, StatementKind, Target};
use crate::diagnostic::Hint;

/// No program nests its loops deeper. Where more are open, the outer ones have no NEXT in the text.
const DEEPEST_NESTING: usize = 20;
/// How much of a loop's body is searched for a jump out of it that may come back.
const LONGEST_EXCURSION: usize = 100;
/// Code that a loop jumps out to is taken to jump back within this distance.
const EXCURSION_RETURNS_WITHIN: usize = 12;
/// A jump this far forward is the usual way to skip something.
const SKIP_DISTANCES: RangeInclusive<usize> = 2..=12;
/// A jump this far back is the usual way to ask again, or to draw another random number.
const RETRY_DISTANCES: RangeInclusive<usize> = 1..=12;
/// How far above a line the last statement that is not a remark is looked for.
const REMARKS_SEARCHED: usize = 12;
/// A line that other jumps go to is likelier than the target only if it is less than this many
/// times as far away.
const ALTERNATIVE_DISTANCE_RATIO: usize = 2;

/// What is wrong with a jump.
#[derive(Clone, Copy)]
enum Problem {
    EndlessLoop,
    IntoSubroutine,
    IntoLoop,
    ToOwnLine,
}

impl Problem {
    fn message(self) -> &'static str {
        match self {
            Self::EndlessLoop => "this closes a loop that has no way out",
            Self::IntoSubroutine => "this jumps into a subroutine, whose RETURN will have no GOSUB",
            Self::IntoLoop => "this jumps into the middle of a loop",
            Self::ToOwnLine => "this jumps to its own line",
        }
    }
}

/// A line that a jump goes to, or may have been meant to.
#[derive(Clone, Copy)]
struct Destination {
    line: u32,
    /// The index of its first statement.
    index: usize,
}

struct JumpChecker<'s, 'a> {
    statements: &'s [StatementRef<'a>],
    graph: &'s ControlFlowGraph,
    references: &'s ReferencesByLine<'a>,
    can_return: &'s StatementSet,
    /// The statements after which the program can end, or ask for input.
    can_exit: StatementSet,
    /// For each statement, the FOR of the innermost loop that it stands in, going by the text.
    enclosing_loops: Vec<Option<usize>>,
}

pub fn check<'a>(
    statements: &[StatementRef<'a>],
    graph: &ControlFlowGraph,
    references: &ReferencesByLine<'a>,
    can_return: &StatementSet,
) -> Vec<Lint<'a>> {
    let checker = JumpChecker {
        statements,
        graph,
        references,
        can_return,
        can_exit: leading_to_exit(statements, graph),
        enclosing_loops: enclosing_loops(statements),
    };
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for &statement in statements {
        let is_jump = matches!(
            statement.kind(),
            StatementKind::Go { .. } | StatementKind::On { .. } | StatementKind::If { .. }
        );
        if is_jump && graph.reachable.contains(statement.index) {
            for target in statement.kind().targets() {
                lints.extend(checker.check_jump(statement, target));
            }
        }
    }
    lints
}

/// The statements that lead to a way out of a loop: the program's end, a call, or any input.
fn leading_to_exit(statements: &[StatementRef<'_>], graph: &ControlFlowGraph) -> StatementSet {
    let mut exits: Vec<usize> = Vec::new();
    for statement in statements {
        let successors = graph.successors(statement.index);
        let may_end = successors.is_empty() || successors.contains(&statements.len());
        let may_call = !graph.calls(statement.index).is_empty();
        let may_stop = matches!(
            statement.kind(),
            StatementKind::Input { .. } | StatementKind::Read(_) | StatementKind::Invalid(_)
        );
        if may_end || may_call || may_stop {
            exits.push(statement.index);
        }
    }
    graph.leading_to(exits)
}

fn enclosing_loops(statements: &[StatementRef<'_>]) -> Vec<Option<usize>> {
    let mut enclosing: Vec<Option<usize>> = vec![None; statements.len()];
    // The index and the counter of each FOR that has met no NEXT yet.
    let mut open: Vec<(usize, &str)> = Vec::new();
    for statement in statements {
        match statement.kind() {
            StatementKind::For { counter, .. } | StatementKind::ForWhile { counter, .. } => {
                open.push((statement.index, &counter.key));
                if open.len() > DEEPEST_NESTING {
                    open.remove(0);
                }
            }
            StatementKind::Next(counters) => {
                for position in 0..loops_closed(counters) {
                    let Some(&(start, key)) = open.last() else { break };
                    if counters.get(position).is_some_and(|counter| counter.key != key) {
                        break;
                    }
                    open.pop();
                    // Inner loops close first, and keep their statements.
                    let body = enclosing.get_mut(start + 1..=statement.index).unwrap_or_default();
                    for innermost in body {
                        innermost.get_or_insert(start);
                    }
                }
            }
            _ => {}
        }
    }
    enclosing
}

impl<'a> JumpChecker<'_, 'a> {
    /// A jump is reported if swapping two digits of its target gives a better one, and always if it
    /// goes back into an endless loop.
    fn check_jump(&self, jump: StatementRef<'a>, target: &Target) -> Option<Lint<'a>> {
        let from = jump.index;
        let actual = self.destination(target.line)?;
        let alternative = transpositions(target.line)
            .into_iter()
            .filter_map(|line| self.destination(line))
            .filter(|other| self.problem(jump, other.index).is_none())
            .min_by_key(|other| other.index.abs_diff(from));
        let message = match (self.problem(jump, actual.index), alternative) {
            (Some(problem), Some(_)) => problem.message().to_owned(),
            // Where keys can be polled, Ctrl-Break is the usual end of a picture or a game.
            (Some(problem @ Problem::EndlessLoop), None)
                if actual.index < from && !jump.line.dialect.rules.can_poll =>
            {
                problem.message().to_owned()
            }
            (None, Some(other))
                if self.is_unusual(jump, actual) && self.is_likelier(from, other, actual) =>
            {
                format!(
                    "no other jump goes to line {}, and line {} is a likelier place",
                    actual.line, other.line
                )
            }
            _ => return None,
        };
        let hint = alternative.map(|other| Hint::guess(retarget(target, other.line)));
        let lint = jump.warning_at(&target.span, message).maybe_hint(hint);
        Some(lint.related_to(RelatedTo::ControlFlow))
    }

    fn destination(&self, line: u32) -> Option<Destination> {
        Some(Destination { line, index: start_of_line(self.statements, line)? })
    }

    /// What would be wrong if a jump went to a statement. A GOSUB may go anywhere.
    fn problem(&self, jump: StatementRef<'_>, to: usize) -> Option<Problem> {
        let from = jump.index;
        if let StatementKind::Go { jump: Jump::Gosub, .. }
        | StatementKind::On { jump: Jump::Gosub, .. } = jump.kind()
        {
            None
        } else if to <= from && !self.can_exit.contains(to) {
            Some(Problem::EndlessLoop)
        } else if self.enters_subroutine(from, to) {
            Some(Problem::IntoSubroutine)
        } else if self.enters_loop(from, to) {
            Some(Problem::IntoLoop)
        } else if self.spins_in_own_line(jump, to) {
            Some(Problem::ToOwnLine)
        } else {
            None
        }
    }

    fn enters_subroutine(&self, from: usize, to: usize) -> bool {
        self.graph.is_only_in_main_program(from)
            && self.graph.in_subroutine.contains(to)
            && self.can_return.contains(to)
    }

    fn enters_loop(&self, from: usize, to: usize) -> bool {
        self.innermost_loop(to).is_some_and(|start| {
            !self.is_within_loop(from, start) && !self.is_excursion_from_loop(from, start)
        })
    }

    /// Whether a jump goes to the start of its own line, past nothing that is worth waiting for.
    fn spins_in_own_line(&self, jump: StatementRef<'_>, to: usize) -> bool {
        let is_own_line =
            self.statements.get(to).is_some_and(|to| to.line_number() == jump.line_number());
        if !is_own_line || jump.line.dialect.rules.can_poll {
            return false;
        }
        self.statements.get(to..=jump.index).unwrap_or_default().iter().all(|statement| {
            matches!(
                statement.kind(),
                StatementKind::Let { .. }
                    | StatementKind::Print(_)
                    | StatementKind::If { .. }
                    | StatementKind::Go { jump: Jump::Goto, .. }
            )
        })
    }

    fn innermost_loop(&self, index: usize) -> Option<usize> {
        *self.enclosing_loops.get(index)?
    }

    /// Whether a statement is the FOR at `start`, or stands in its loop at any depth.
    fn is_within_loop(&self, index: usize, start: usize) -> bool {
        std::iter::successors(Some(index), |&inner| self.innermost_loop(inner))
            .any(|enclosing| enclosing == start)
    }

    /// Whether a statement is in code that the loop at `start` jumps out to, and so may well jump
    /// back.
    fn is_excursion_from_loop(&self, index: usize, start: usize) -> bool {
        let is_outside = |other: usize| self.innermost_loop(other).is_none_or(|its| its < start);
        for inside in start + 1..=start + LONGEST_EXCURSION {
            if is_outside(inside) {
                break;
            }
            for &to in self.graph.successors(inside) {
                let jumps_out = to != inside + 1 && is_outside(to);
                if jumps_out && (to..to + EXCURSION_RETURNS_WITHIN).contains(&index) {
                    return true;
                }
            }
        }
        false
    }

    /// Authors jump a little way on, back to try again, to a remark, to a line that they jump to
    /// elsewhere, or to one that only a jump can reach. A typo lands anywhere.
    fn is_unusual(&self, jump: StatementRef<'_>, destination: Destination) -> bool {
        let Some(&landing) = self.statements.get(destination.index) else { return false };
        self.reference_count(destination.line) == 1
            && !is_skip(jump.index, landing.index)
            && !is_retry(jump, landing)
            && !matches!(landing.kind(), StatementKind::Remark)
            && !self.needs_a_jump(landing.index)
    }

    fn is_likelier(&self, from: usize, alternative: Destination, actual: Destination) -> bool {
        let is_near = alternative.index.abs_diff(from)
            < actual.index.abs_diff(from) * ALTERNATIVE_DISTANCE_RATIO;
        is_skip(from, alternative.index) || is_near && self.reference_count(alternative.line) > 0
    }

    fn reference_count(&self, line: u32) -> usize {
        self.references.get(&line).map_or(0, Vec::len)
    }

    /// Whether the code above a statement, remarks aside, cannot fall through to it.
    fn needs_a_jump(&self, index: usize) -> bool {
        let above = self.statements.get(..index).unwrap_or_default();
        let mut nearest = above.iter().rev().take(REMARKS_SEARCHED);
        nearest
            .find(|statement| !matches!(statement.kind(), StatementKind::Remark))
            .is_some_and(|code| !self.graph.successors(code.index).contains(&(code.index + 1)))
    }
}

fn is_skip(from: usize, to: usize) -> bool {
    to.checked_sub(from).is_some_and(|distance| SKIP_DISTANCES.contains(&distance))
}

/// Whether a test jumps a short way back, to where the value that it rejected is chosen.
fn is_retry(test: StatementRef<'_>, choice: StatementRef<'_>) -> bool {
    let distance = test.index.checked_sub(choice.index);
    if !distance.is_some_and(|distance| RETRY_DISTANCES.contains(&distance)) {
        return false;
    }
    // A loop that waits for a key need not test what its first statement gets.
    if test.line.dialect.rules.can_poll {
        return true;
    }
    let chooses_anew = matches!(choice.kind(), StatementKind::Input { .. })
        || choice.text().to_uppercase().contains("RND");
    let types = DefaultTypes::default();
    let Some(chosen) = uses_in(choice, &types).pop() else { return false };
    chooses_anew && uses_in(test, &types).iter().any(|tested| tested.key == chosen.key)
}
