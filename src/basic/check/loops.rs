//! FOR and NEXT that can have no partner.

use std::collections::BTreeMap;

use super::control_flow::ControlFlowGraph;
use super::lint::{Lint, RelatedTo};
use super::statements::{StatementRef, any_opaque, loops_closed};
use crate::basic::syntax::ast::{Name, Span, StatementKind};
use crate::diagnostic::{Fix, Hint};

/// How far back from a NEXT the FOR that it was meant for is looked for.
const STATEMENTS_SEARCHED: usize = 200;
/// How many counters have their control flow followed. Each costs a pass over the program.
const COUNTERS_FOLLOWED: usize = 64;
/// After this many NEXTs that name their counter, a single one that does not is suspect.
const NAMED_NEXTS_FOR_A_HABIT: usize = 4;

/// A counter's name in a FOR or a NEXT.
struct CounterUse<'a> {
    statement: StatementRef<'a>,
    name: &'a Name,
}

/// The statements that name one counter, in the order of the text.
#[derive(Default)]
struct Counter<'a> {
    fors: Vec<CounterUse<'a>>,
    nexts: Vec<CounterUse<'a>>,
}

struct LoopChecker<'s, 'a> {
    statements: &'s [StatementRef<'a>],
    graph: &'s ControlFlowGraph,
    counters: BTreeMap<&'a str, Counter<'a>>,
    /// The NEXTs that name no counter.
    bare_nexts: Vec<StatementRef<'a>>,
}

pub fn check<'a>(statements: &[StatementRef<'a>], graph: &ControlFlowGraph) -> Vec<Lint<'a>> {
    // A statement that was not parsed may be the partner of any.
    if any_opaque(statements) {
        return Vec::new();
    }
    let checker = LoopChecker::new(statements, graph);
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (position, counter) in checker.counters.values().enumerate() {
        let follows_flow = position < COUNTERS_FOLLOWED;
        lints.extend(checker.nexts_without_for(counter, follows_flow));
        lints.extend(checker.fors_without_next(counter, follows_flow));
    }
    lints.extend(checker.bare_nexts_without_for());
    lints.extend(checker.lone_bare_next());
    lints
}

impl<'s, 'a> LoopChecker<'s, 'a> {
    fn new(statements: &'s [StatementRef<'a>], graph: &'s ControlFlowGraph) -> Self {
        let mut counters: BTreeMap<&str, Counter<'a>> = BTreeMap::new();
        let mut bare_nexts: Vec<StatementRef<'a>> = Vec::new();
        for &statement in statements {
            match statement.kind() {
                StatementKind::For { counter: name, .. }
                | StatementKind::ForWhile { counter: name, .. } => {
                    let counter = counters.entry(&name.key).or_default();
                    counter.fors.push(CounterUse { statement, name });
                }
                StatementKind::Next(names) if names.is_empty() => bare_nexts.push(statement),
                StatementKind::Next(names) => {
                    for name in names {
                        let counter = counters.entry(&name.key).or_default();
                        counter.nexts.push(CounterUse { statement, name });
                    }
                }
                _ => {}
            }
        }
        Self { statements, graph, counters, bare_nexts }
    }

    fn nexts_without_for(&self, counter: &Counter<'a>, follows_flow: bool) -> Vec<Lint<'a>> {
        let mut unmatched: Vec<&CounterUse<'a>> = Vec::new();
        if counter.fors.is_empty() {
            unmatched.extend(&counter.nexts);
        } else if follows_flow {
            let after_for = self.graph.reachable_from(indices(&counter.fors));
            for next in &counter.nexts {
                let index = next.statement.index;
                if self.graph.reachable.contains(index) && !after_for.contains(index) {
                    unmatched.push(next);
                }
            }
        }
        let mut lints: Vec<Lint<'a>> = Vec::new();
        for &CounterUse { statement, name } in unmatched {
            let message = format!("no FOR {} leads to this NEXT", name.key);
            let hint = self.suggest_counter(statement, &name.span);
            lints.push(statement.warning_at(&name.span, message).maybe_hint(hint));
        }
        lints
    }

    fn fors_without_next(&self, counter: &Counter<'a>, follows_flow: bool) -> Vec<Lint<'a>> {
        let mut unmatched: Vec<&CounterUse<'a>> = Vec::new();
        if counter.nexts.is_empty() && self.bare_nexts.is_empty() {
            unmatched.extend(&counter.fors);
        } else if follows_flow {
            let mut nexts = indices(&counter.nexts);
            nexts.extend(self.bare_nexts.iter().map(|next| next.index));
            // A NEXT that comes after another FOR on this counter belongs to that one.
            let fors = indices(&counter.fors);
            let before_next =
                self.graph.leading_to_avoiding(nexts, |index| fors.binary_search(&index).is_ok());
            for start in &counter.fors {
                if !before_next.contains(start.statement.index) {
                    unmatched.push(start);
                }
            }
        }
        let mut lints: Vec<Lint<'a>> = Vec::new();
        for &CounterUse { statement, name } in unmatched {
            let message = format!("no NEXT {} follows this FOR", name.key);
            let lint = statement.warning_at(&name.span, message);
            lints.push(lint.related_to(RelatedTo::ControlFlow));
        }
        lints
    }

    fn bare_nexts_without_for(&self) -> Vec<Lint<'a>> {
        let fors = self.counters.values().flat_map(|counter| indices(&counter.fors));
        let after_for = self.graph.reachable_from(fors.collect());
        let mut lints: Vec<Lint<'a>> = Vec::new();
        for next in &self.bare_nexts {
            if self.graph.reachable.contains(next.index) && !after_for.contains(next.index) {
                lints.push(next.warning("no FOR leads to this NEXT"));
            }
        }
        lints
    }

    /// The only bare NEXT of an author who otherwise names the counter.
    fn lone_bare_next(&self) -> Option<Lint<'a>> {
        let &[next] = self.bare_nexts.as_slice() else { return None };
        let named: usize = self.counters.values().map(|counter| counter.nexts.len()).sum();
        if named < NAMED_NEXTS_FOR_A_HABIT {
            return None;
        }
        let end = next.span().end;
        let hint = self.suggest_counter(next, &(end..end));
        Some(next.warning("every other NEXT names its counter").maybe_hint(hint))
    }

    /// A hint that names the counter of the innermost loop open at a NEXT, going by the text.
    /// `place` is the NEXT's own counter, or the empty place for one.
    fn suggest_counter(&self, next: StatementRef<'_>, place: &Span) -> Option<Hint> {
        let earlier = self.statements.get(..next.index)?;
        let mut closed_loops: usize = 0;
        for statement in earlier.iter().rev().take(STATEMENTS_SEARCHED) {
            match statement.kind() {
                StatementKind::For { counter, .. } | StatementKind::ForWhile { counter, .. }
                    if closed_loops == 0 =>
                {
                    let space = if place.is_empty() { " " } else { "" };
                    let spelling = statement.text_at(&counter.span);
                    let fix = Fix::new(place.clone(), format!("{space}{spelling}"));
                    let meant = format!("{}, as in line {}", counter.key, statement.line_number());
                    return Some(Hint::guess_described(fix, &meant));
                }
                StatementKind::For { .. } | StatementKind::ForWhile { .. } => closed_loops -= 1,
                StatementKind::Next(counters) => closed_loops += loops_closed(counters),
                _ => {}
            }
        }
        None
    }
}

fn indices(uses: &[CounterUse<'_>]) -> Vec<usize> {
    uses.iter().map(|usage| usage.statement.index).collect()
}
