//! Jumps to lines that exist, but that are unlikely to be the ones that were meant.

use super::flow::{Flow, is, start_of};
use super::jumps::{Named, swaps};
use super::uses::uses;
use super::{Lint, RelatedTo, Site};
use crate::basic::compile::DefaultTypes;
use crate::basic::dialect::Dialect;
use crate::basic::syntax::ast::{Jump, StatementKind, Target};

/// Deeper than any program nests, loops have no NEXT in the text.
const DEEPEST_NESTING: usize = 20;
/// A jump over no more statements than this is the usual way to leave something out.
const SHORT_HOP: usize = 12;
/// A loop is searched for the jumps out of it over so many statements.
const LONGEST_EXCURSION: usize = 100;

struct Survey<'s, 'a> {
    sites: &'s [Site<'a>],
    flow: &'s Flow,
    named: &'s Named<'a>,
    can_return: &'s [bool],
    /// Whether the program can end, or ask for input, after each statement.
    has_way_out: Vec<bool>,
    /// The FOR of the innermost loop that each statement stands in, going by the text.
    loops: Vec<Option<usize>>,
}

pub fn check<'a>(
    sites: &[Site<'a>],
    flow: &Flow,
    named: &Named<'a>,
    can_return: &[bool],
) -> Vec<Lint<'a>> {
    let is_way_out = |(at, site): &(usize, &Site<'_>)| {
        let leaves = flow
            .onward
            .get(*at)
            .is_some_and(|onward| onward.is_empty() || onward.contains(&sites.len()));
        leaves
            || flow.calls.get(*at).is_some_and(|calls| !calls.is_empty())
            || matches!(
                site.kind(),
                StatementKind::Input { .. }
                    | StatementKind::Ask { .. }
                    | StatementKind::Read(_)
                    | StatementKind::Invalid(_)
            )
    };
    let has_way_out =
        flow.leading_to(sites.iter().enumerate().filter(is_way_out).map(|(at, _)| at).collect());
    let survey =
        Survey { sites, flow, named, can_return, has_way_out, loops: enclosing_loops(sites) };
    let jumps = sites.iter().enumerate().filter(|&(at, site)| {
        is(&flow.is_reached, at)
            && matches!(
                site.kind(),
                StatementKind::Go { .. } | StatementKind::On { .. } | StatementKind::If { .. }
            )
    });
    jumps
        .flat_map(|(at, &site)| site.kind().targets().iter().map(move |target| (at, site, target)))
        .filter_map(|(at, site, target)| survey.lint(at, site, target))
        .collect()
}

fn enclosing_loops(sites: &[Site<'_>]) -> Vec<Option<usize>> {
    let mut open: Vec<(usize, &str)> = Vec::new();
    let mut loops: Vec<Option<usize>> = vec![None; sites.len()];
    for (at, site) in sites.iter().enumerate() {
        match site.kind() {
            StatementKind::For { counter, .. } => open.push((at, &counter.key)),
            StatementKind::Next(names) => {
                let closed = (0..names.len().max(1)).map_while(|nth| {
                    open.pop_if(|(_, key)| names.get(nth).is_none_or(|name| name.key == *key))
                });
                for (start, _) in closed {
                    let body = loops.get_mut(start + 1..=at).unwrap_or_default();
                    body.iter_mut().for_each(|inner| _ = inner.get_or_insert(start));
                }
            }
            _ => {}
        }
        open.drain(..open.len().saturating_sub(DEEPEST_NESTING));
    }
    loops
}

impl<'a> Survey<'_, 'a> {
    fn lint(&self, at: usize, site: Site<'a>, target: &Target) -> Option<Lint<'a>> {
        let to = start_of(self.sites, target.line)?;
        let is_call = matches!(
            site.kind(),
            StatementKind::Go { jump: Jump::Gosub, .. }
                | StatementKind::On { jump: Jump::Gosub, .. }
        );
        let others =
            swaps(target.line).filter_map(|line| Some((line, start_of(self.sites, line)?)));
        let meant = others
            .filter(|&(_, other)| is_call || self.harm(at, other).is_none())
            .min_by_key(|&(_, other)| other.abs_diff(at));
        let cause = match (self.harm(at, to).filter(|_| !is_call), meant) {
            (Some(harm), Some(_)) => harm.to_owned(),
            (Some(harm), None) if harm == ENDLESS && to < at => harm.to_owned(),
            (None, Some((line, other)))
                if self.is_likelier(at, (line, other), (target.line, to)) =>
            {
                format!(
                    "no other jump goes to line {}, and line {line} is a likelier place",
                    target.line
                )
            }
            _ => return None,
        };
        let hint = meant.map(|(line, _)| format!("did you mean {line}?"));
        Some(site.lint(&target.span, cause).hint(hint).related_to(RelatedTo::Flow))
    }

    /// What is wrong with a jump from one statement to another.
    fn harm(&self, from: usize, to: usize) -> Option<&'static str> {
        let innermost = |at: usize| self.loops.get(at).copied().flatten();
        let is_within = |start: usize| {
            from == start
                || std::iter::successors(innermost(from), |&inner| innermost(inner))
                    .any(|it| it == start)
        };
        let is_own_line = self
            .sites
            .get(from)
            .zip(self.sites.get(to))
            .is_some_and(|(a, b)| a.number() == b.number());
        // In GW-BASIC a line may well wait for INKEY$ or TIMER.
        let is_idle = || {
            self.sites.get(to..=from).unwrap_or_default().iter().all(|site| {
                matches!(
                    site.kind(),
                    StatementKind::Let { .. }
                        | StatementKind::Print(_)
                        | StatementKind::If { .. }
                        | StatementKind::Go { jump: Jump::Goto, .. }
                ) && site.line.dialect == Dialect::Vintage
            })
        };
        if !is(&self.has_way_out, to) && to <= from {
            Some(ENDLESS)
        } else if is(&self.flow.is_main, from)
            && !is(&self.flow.is_called, from)
            && is(&self.flow.is_called, to)
            && is(self.can_return, to)
        {
            Some("this jumps into a subroutine, whose RETURN will have no GOSUB")
        } else if innermost(to)
            .is_some_and(|start| !is_within(start) && !self.is_excursion(start, from))
        {
            Some("this jumps into the middle of a loop")
        } else if is_own_line && is_idle() {
            Some("this jumps to its own line")
        } else {
            None
        }
    }

    /// Whether a statement is in a stretch that a loop jumps out to, and so may well jump back.
    fn is_excursion(&self, start: usize, from: usize) -> bool {
        let end =
            |at: usize| self.loops.get(at).copied().flatten().is_none_or(|inner| inner < start);
        let body = (start + 1..=start + LONGEST_EXCURSION).take_while(|&at| !end(at));
        let mut exits = body.flat_map(|at| {
            self.flow.onward.get(at).into_iter().flatten().filter(move |&&to| to != at + 1)
        });
        exits.any(|&to| end(to) && (to..to + SHORT_HOP).contains(&from))
    }

    /// Whether a test jumps a short way back, to where the value that it refused is chosen.
    fn tries_again(&self, from: usize, to: usize) -> bool {
        let (Some(&test), Some(&choice)) = (self.sites.get(from), self.sites.get(to)) else {
            return false;
        };
        let types = DefaultTypes::default();
        let tested = uses(from, test, &types);
        let is_chosen =
            matches!(choice.kind(), StatementKind::Input { .. } | StatementKind::Ask { .. })
                || choice.text(&choice.statement.span).to_uppercase().contains("RND");
        let sets_tested = uses(to, choice, &types)
            .last()
            .is_some_and(|set| tested.iter().any(|it| it.key == set.key));
        (to + 1..=to + SHORT_HOP).contains(&from) && is_chosen && sets_tested
    }

    /// Authors jump a few statements on, or to a line that they jump to elsewhere, or to one that
    /// cannot be fallen into. A slip lands anywhere.
    fn is_likelier(
        &self,
        from: usize,
        (line, other): (u32, usize),
        (target, to): (u32, usize),
    ) -> bool {
        let jumps_to = |line: u32| self.named.get(&line).map_or(0, Vec::len);
        let is_hop = |at: usize| (from + 2..=from + SHORT_HOP).contains(&at);
        let is_door = |at: usize| {
            let before = self
                .sites
                .get(..at)
                .unwrap_or_default()
                .iter()
                .enumerate()
                .rev()
                .take(SHORT_HOP)
                .find(|(_, site)| !matches!(site.kind(), StatementKind::Remark));
            before.is_some_and(|(before, _)| {
                self.flow.onward.get(before).is_some_and(|onward| !onward.contains(&(before + 1)))
            })
        };
        let is_remark =
            self.sites.get(to).is_some_and(|site| matches!(site.kind(), StatementKind::Remark));
        let is_odd = jumps_to(target) == 1
            && !is_door(to)
            && !is_remark
            && !is_hop(to)
            && !self.tries_again(from, to);
        is_odd
            && (is_hop(other) || jumps_to(line) > 0 && other.abs_diff(from) < to.abs_diff(from) * 2)
    }
}

const ENDLESS: &str = "this closes a loop that has no way out";
