//! Which statement can follow which.

use std::collections::HashMap;

use super::Site;
use crate::basic::syntax::ast::{Expr, ExprKind, Jump, StatementKind, Target, Then};
use crate::basic::syntax::likely_targets;

/// Statements are named by their places in the list of all.
pub struct Flow {
    /// Where each statement can lead, with a GOSUB taken to come back.
    pub onward: Vec<Vec<usize>>,
    /// The subroutines that each can call.
    pub calls: Vec<Vec<usize>>,
    /// Whether each can be reached at all.
    pub is_reached: Vec<bool>,
    /// Whether each can be reached while no GOSUB waits, and while one does.
    pub is_main: Vec<bool>,
    pub is_called: Vec<bool>,
}

/// The first statement of a line, if the line is there.
pub fn start_of(sites: &[Site<'_>], line: u32) -> Option<usize> {
    let at = sites.partition_point(|site| site.number() < line);
    sites.get(at).filter(|site| site.number() == line).map(|_| at)
}

pub fn targets(site: Site<'_>) -> Vec<Target> {
    match site.kind() {
        kind if kind.is_opaque() => {
            likely_targets(&site.line.text, &site.statement.span, site.line.dialect)
        }
        kind => kind.targets().iter().filter(|target| !target.span.is_empty()).cloned().collect(),
    }
}

/// The value of a number, with or without a sign.
pub fn constant(expr: &Expr) -> Option<f32> {
    match &expr.kind {
        ExprKind::Number(value) => Some(*value),
        ExprKind::Typed(value, _) => Some(*value as f32),
        ExprKind::Negate(operand) => constant(operand).map(|value| -value),
        _ => None,
    }
}

/// For each IF that has an ELSE, the statement after that. One that cannot be read may be an IF.
fn else_branches(sites: &[Site<'_>]) -> HashMap<usize, usize> {
    let (mut branches, mut open): (HashMap<usize, usize>, Vec<(usize, u32)>) =
        (HashMap::new(), Vec::new());
    for (at, site) in sites.iter().enumerate() {
        match site.kind() {
            StatementKind::If { .. }
            | StatementKind::Unsupported { is_if: true, .. }
            | StatementKind::Invalid(_) => open.push((at, site.number())),
            StatementKind::Else => branches.extend(
                open.pop()
                    .filter(|&(_, line)| line == site.number())
                    .map(|(test, _)| (test, at + 1)),
            ),
            _ => {}
        }
    }
    branches
}

impl Flow {
    pub fn of(sites: &[Site<'_>]) -> Self {
        let (mut onward, mut calls): (Vec<Vec<usize>>, Vec<Vec<usize>>) = (Vec::new(), Vec::new());
        let otherwise = else_branches(sites);
        for (at, &site) in sites.iter().enumerate() {
            let named = targets(site).into_iter().filter_map(|target| start_of(sites, target.line));
            let next_line = || sites.partition_point(|other| other.number() <= site.number());
            let (to, called): (Vec<usize>, Vec<usize>) = match site.kind() {
                StatementKind::Go { jump: Jump::Gosub, .. }
                | StatementKind::On { jump: Jump::Gosub, .. } => (vec![at + 1], named.collect()),
                StatementKind::Go { .. } => (named.collect(), Vec::new()),
                StatementKind::If { then: Then::Goto(_), .. } => {
                    (named.chain([next_line()]).collect(), Vec::new())
                }
                StatementKind::If { then: Then::Rest, .. } => (
                    vec![at + 1, otherwise.get(&at).copied().unwrap_or_else(next_line)],
                    Vec::new(),
                ),
                StatementKind::Else => (vec![next_line()], Vec::new()),
                StatementKind::OnError(_) | StatementKind::OnEvent(_) => {
                    (vec![at + 1], named.collect())
                }
                StatementKind::Resume(_) | StatementKind::ReturnTo(_) | StatementKind::Run(_) => {
                    (Vec::new(), named.collect())
                }
                StatementKind::If { .. } | StatementKind::On { .. } => {
                    (named.chain([at + 1]).collect(), Vec::new())
                }
                // Only what is in its own line was surely meant for CONT.
                StatementKind::Stop if next_line() > at + 1 => (vec![at + 1], Vec::new()),
                StatementKind::Return | StatementKind::Stop | StatementKind::End => {
                    (Vec::new(), Vec::new())
                }
                kind if kind.is_opaque() => (
                    vec![at + 1, otherwise.get(&at).copied().unwrap_or_else(next_line)],
                    named.collect(),
                ),
                _ => (vec![at + 1], Vec::new()),
            };
            onward.push(to);
            calls.push(called);
        }
        let is_reached = reach(sites.len(), vec![0], |at| {
            [&onward, &calls].into_iter().filter_map(move |edges| edges.get(at)).flatten().copied()
        });
        let entries = calls
            .iter()
            .zip(&is_reached)
            .filter(|&(_, &is_reached)| is_reached)
            .flat_map(|(called, _)| called)
            .copied();
        let within = |from: Vec<usize>| {
            reach(sites.len(), from, |at| onward.get(at).into_iter().flatten().copied())
        };
        Self {
            is_main: within(vec![0]),
            is_called: within(entries.collect()),
            is_reached,
            onward,
            calls,
        }
    }

    /// The statements that can follow any of these, with them, without a return.
    pub fn reached_from(&self, from: Vec<usize>) -> Vec<bool> {
        reach(self.onward.len(), from, |at| {
            [&self.onward, &self.calls]
                .into_iter()
                .filter_map(move |edges| edges.get(at))
                .flatten()
                .copied()
        })
    }

    /// The statements from which one of these can be reached, passing over subroutines.
    pub fn leading_to(&self, ends: Vec<usize>) -> Vec<bool> {
        self.leading_to_without(ends, |_| false)
    }

    /// The same, by ways on which no statement but the first is barred.
    pub fn leading_to_without(
        &self,
        ends: Vec<usize>,
        is_barred: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        let mut before: Vec<Vec<usize>> = vec![Vec::new(); self.onward.len()];
        for (at, next) in self
            .onward
            .iter()
            .enumerate()
            .flat_map(|(at, onward)| onward.iter().map(move |&next| (at, next)))
        {
            if !is_barred(next)
                && let Some(before) = before.get_mut(next)
            {
                before.push(at);
            }
        }
        reach(before.len(), ends, |at| before.get(at).into_iter().flatten().copied())
    }
}

/// Whether a statement has a mark.
pub fn is(marks: &[bool], at: usize) -> bool {
    marks.get(at).is_some_and(|&mark| mark)
}

fn reach<I: Iterator<Item = usize>>(
    count: usize,
    mut waiting: Vec<usize>,
    next: impl Fn(usize) -> I,
) -> Vec<bool> {
    let mut marks = vec![false; count];
    while let Some(at) = waiting.pop() {
        if marks.get_mut(at).is_some_and(|mark| !std::mem::replace(mark, true)) {
            waiting.extend(next(at));
        }
    }
    marks
}
