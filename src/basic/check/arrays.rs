//! Subscripts that do not fit their array.

use std::collections::BTreeMap;

use super::flow::constant;
use super::uses::{Role, Use, shown};
use super::{Lint, RelatedTo};
use crate::basic::dialect::Dialect;
use crate::basic::syntax::ast::{Expr, ExprKind, StatementKind, Variable};
use crate::diagnostic::counted;

/// The last subscript of an array that has no DIM.
const USUAL_BOUND: f32 = 10.0;

/// A use of an array, and the highest value of each subscript where that is known.
type Element<'u, 'a> = (&'u Use<'a>, Vec<Option<f32>>);

pub fn check<'a>(uses: &[Use<'a>]) -> Vec<Lint<'a>> {
    let mut arrays: BTreeMap<&str, Vec<Element<'_, 'a>>> = BTreeMap::new();
    let mut limits = Limits::default();
    for it in uses {
        limits.note(it);
        if it.is_array() {
            arrays.entry(&it.key).or_default().push((
                it,
                it.operands.iter().map(|subscript| limits.highest(subscript)).collect(),
            ));
        }
    }
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (&key, uses) in
        arrays.iter().filter(|(_, uses)| uses.iter().all(|(it, _)| it.role != Role::Unknown))
    {
        let (name, related_to) = (shown(key), RelatedTo::Names(vec![key.to_owned()]));
        let (dims, others): (Vec<_>, Vec<_>) =
            uses.iter().partition(|(it, _)| it.role == Role::Dimensioned);
        let counts: BTreeMap<usize, u32> =
            dims.iter().map(|(dim, _)| (dim.operands.len(), dim.site.number())).collect();
        let misfit = |(it, highest): &Element<'_, 'a>| {
            let count = it.operands.len();
            let beyond = |bounds: &dyn Fn(usize) -> Option<f32>| {
                highest.iter().enumerate().find_map(|(at, &highest)| {
                    highest.zip(bounds(at)).filter(|&(highest, bound)| highest >= bound + 1.0)
                })
            };
            let (message, hint) = match (dims.as_slice(), counts.first_key_value()) {
                (_, Some((&wanted, line))) if !counts.contains_key(&count) => (
                    format!(
                        "{name} has {} here, and {wanted} in the DIM of line {line}",
                        counted(count, "subscript")
                    ),
                    None,
                ),
                ([], _) if count != 1 && it.site.line.dialect == Dialect::Vintage => (
                    format!("{name} has {} and no DIM", counted(count, "subscript")),
                    Some("without DIM an array has one"),
                ),
                ([], _) => {
                    let (highest, _) = beyond(&|_| Some(USUAL_BOUND))?;
                    (
                        format!("{name} has no DIM, and this subscript reaches {highest}"),
                        Some("without DIM the last is 10"),
                    )
                }
                ([(dim, _)], _) => {
                    let (highest, bound) = beyond(&|at| constant(dim.operands.get(at)?))?;
                    (
                        format!(
                            "this subscript reaches {highest}, and the DIM of line {} stops at {bound}",
                            dim.site.number()
                        ),
                        None,
                    )
                }
                _ => return None,
            };
            Some(
                it.site
                    .lint(&it.span, message)
                    .hint(hint.map(str::to_owned))
                    .related_to(related_to.clone()),
            )
        };
        // If all uses are wrong, it is one mistake: that of the DIM.
        let wrong: Vec<Lint<'a>> = others.iter().copied().filter_map(misfit).collect();
        let count = if wrong.len() * 2 > others.len() { 1 } else { wrong.len() };
        lints.extend(wrong.into_iter().take(count));
    }
    lints
}

/// The constant limit of the FOR that is just before, or in the same line as, the use in hand.
#[derive(Default)]
struct Limits<'a> {
    latest: Option<(&'a str, f32, usize)>,
}

impl<'a> Limits<'a> {
    fn note(&mut self, it: &Use<'a>) {
        match it.site.kind() {
            StatementKind::For { counter, limit, step: None, .. } if it.role == Role::Received => {
                self.latest = constant(limit).map(|limit| (counter.key.as_str(), limit, it.at));
            }
            // Past the first statement of the body, the loop may have been left.
            _ => {
                _ = self.latest.take_if(|&mut (.., at)| {
                    it.at > at + 1 || matches!(it.site.kind(), StatementKind::If { .. })
                })
            }
        }
    }

    fn highest(&self, subscript: &Expr) -> Option<f32> {
        match (&subscript.kind, self.latest) {
            (
                ExprKind::Variable(Variable { name, subscripts: None }),
                Some((counter, limit, _)),
            ) if name.key == counter => Some(limit),
            _ => constant(subscript),
        }
    }
}
