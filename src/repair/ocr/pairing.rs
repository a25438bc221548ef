//! Pairs a block of line numbers with a block of statements, where some of each may be lost.
//!
//! The jumps show when the two are out of step: the line after a bare jump is nearly always one
//! that something jumps to, and a line does not jump to itself or to the next.

use std::collections::BTreeSet;

use crate::repair::Cost;

/// The cost of a number's having no statement, and of a clear statement's having no number.
const LOST_STATEMENT: Cost = 5.0;
const LOST_NUMBER: Cost = 6.0;
/// A number is likely to be lost where the others skip a step, or before they start.
const NUMBER_LOST_IN_GAP: Cost = 1.0;
/// The cost of each that is left over at the end.
const LEFT_OVER: Cost = 0.7;

pub struct Statement {
    /// How much it looks like the start of a statement. It is negative for a wrapped row.
    pub promise: Cost,
    pub jumps: Vec<u32>,
    /// Whether it is a jump and nothing else.
    pub is_bare_jump: bool,
}

/// A number and a statement, as places in their blocks.
pub type Pair = (usize, usize);

/// The pairs in order. A number is `None` if it cannot be made out. `targets`
/// are the numbers that anything jumps to.
pub fn pairs(
    numbers: &[Option<u32>],
    statements: &[Statement],
    targets: &BTreeSet<u32>,
) -> Vec<Pair> {
    let value = |number: usize| numbers.get(number).copied().flatten();
    let step_to = |number: usize| value(number)?.checked_sub(value(number.checked_sub(1)?)?);
    let width = statements.len() + 1;
    // For each count of numbers and of statements, the least cost and the counts just before.
    let mut ways: Vec<(Cost, Pair)> = Vec::with_capacity((numbers.len() + 1) * width);
    let cost_at =
        |ways: &[(Cost, Pair)], (n, s): Pair| ways.get(n * width + s).map_or(0.0, |way| way.0);
    for n in 0..=numbers.len() {
        let has_gap = step_to(n).zip(step_to(n + 1)).is_some_and(|(here, next)| here == 2 * next);
        for s in 0..=statements.len() {
            let mut options: Vec<(Cost, Pair)> = Vec::new();
            let statement = s.checked_sub(1).and_then(|last| statements.get(last));
            if let Some(statement) = statement {
                let lost = match n {
                    _ if n == numbers.len() => LEFT_OVER,
                    _ if has_gap || n == 0 => NUMBER_LOST_IN_GAP,
                    _ => LOST_NUMBER,
                };
                options.push((statement.promise.clamp(0.0, lost), (n, s - 1)));
            }
            if n > 0 {
                options.push((
                    if s == statements.len() { 2.0 * LEFT_OVER } else { LOST_STATEMENT },
                    (n - 1, s),
                ));
            }
            if n > 0
                && let Some(statement) = statement
            {
                let mut cost = (-statement.promise).max(0.0);
                if let Some(number) = value(n - 1) {
                    let before = s.checked_sub(2).and_then(|before| statements.get(before));
                    if before.is_some_and(|before| before.is_bare_jump) {
                        cost += if targets.contains(&number) { -2.0 } else { 1.5 };
                    }
                    let is_idle = |target: &u32| *target == number || Some(*target) == value(n);
                    cost += if matches!(statement.jumps.as_slice(), [only] if is_idle(only)) {
                        2.5
                    } else {
                        0.0
                    };
                }
                options.push((cost, (n - 1, s - 1)));
            }
            let totals =
                options.into_iter().map(|(cost, before)| (cost + cost_at(&ways, before), before));
            ways.push(totals.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default());
        }
    }

    let mut pairs: Vec<Pair> = Vec::new();
    let mut at: Pair = (numbers.len(), statements.len());
    while at != (0, 0)
        && let Some(&(_, before)) = ways.get(at.0 * width + at.1)
    {
        if before.0 < at.0 && before.1 < at.1 {
            pairs.push(before);
        }
        at = before;
    }
    pairs.reverse();
    pairs
}
