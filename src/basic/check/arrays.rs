//! Subscripts that do not fit their array.

use std::collections::BTreeMap;

use super::lint::{Lint, RelatedTo};
use super::statements::constant;
use super::uses::{Access, Use, display_name};
use crate::basic::rules::{UNDECLARED_BOUND, UndeclaredArrays};
use crate::basic::syntax::ast::{Expr, ExprKind, StatementKind, Variable};
use crate::diagnostic::counted;

/// What the program says about one array.
#[derive(Default)]
struct Array<'u, 'a> {
    dims: Vec<&'u Use<'a>>,
    /// Each number of subscripts that a DIM gives it, with the last line that does so.
    ranks: BTreeMap<usize, u32>,
    elements: Vec<Element<'u, 'a>>,
}

/// A use of an array other than in DIM.
struct Element<'u, 'a> {
    usage: &'u Use<'a>,
    /// The highest value of each subscript, where that is known.
    highest: Vec<Option<f32>>,
}

/// A FOR with a constant limit and no STEP.
#[derive(Clone, Copy)]
struct CountedLoop<'a> {
    /// The index of the FOR.
    index: usize,
    counter: &'a str,
    limit: f32,
}

pub fn check<'a>(uses: &[Use<'a>]) -> Vec<Lint<'a>> {
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (key, array) in collect_arrays(uses) {
        if array.elements.iter().any(|element| element.usage.access == Access::Unknown) {
            continue;
        }
        let mut wrong: Vec<Lint<'a>> =
            array.elements.iter().filter_map(|element| array.check_element(element)).collect();
        // If most uses are wrong, it is one mistake: that of the DIM.
        if wrong.len() * 2 > array.elements.len() {
            wrong.truncate(1);
        }
        for lint in wrong {
            lints.push(lint.related_to(RelatedTo::Names(vec![key.to_owned()])));
        }
    }
    lints
}

fn collect_arrays<'u, 'a>(uses: &'u [Use<'a>]) -> BTreeMap<&'u str, Array<'u, 'a>> {
    let mut arrays: BTreeMap<&str, Array<'u, 'a>> = BTreeMap::new();
    let mut current_loop: Option<CountedLoop<'a>> = None;
    for usage in uses {
        current_loop = loop_at(usage, current_loop);
        if !usage.is_array() {
            continue;
        }
        let array = arrays.entry(&usage.key).or_default();
        if usage.access == Access::Dimensioned {
            array.dims.push(usage);
            array.ranks.insert(usage.operands.len(), usage.statement.line_number());
        } else {
            let subscripts = usage.operands.iter();
            let highest = subscripts.map(|subscript| highest_value(subscript, current_loop));
            array.elements.push(Element { usage, highest: highest.collect() });
        }
    }
    arrays
}

/// The loop whose counter is certain to reach its limit at a use, given that of the use before.
fn loop_at<'a>(usage: &Use<'a>, previous: Option<CountedLoop<'a>>) -> Option<CountedLoop<'a>> {
    let index = usage.statement.index;
    match usage.statement.kind() {
        StatementKind::For { counter, limit, step: None, .. }
            if usage.access == Access::Received =>
        {
            Some(CountedLoop { index, counter: &counter.key, limit: constant(limit)? })
        }
        StatementKind::If { .. } => None,
        // Past the first statement of its body, the loop may have been left.
        _ => previous.filter(|counted_loop| index <= counted_loop.index + 1),
    }
}

fn highest_value(subscript: &Expr, current_loop: Option<CountedLoop<'_>>) -> Option<f32> {
    if let ExprKind::Variable(Variable { name, subscripts: None }) = &subscript.kind
        && let Some(CountedLoop { counter, limit, .. }) = current_loop
        && name.key == counter
    {
        return Some(limit);
    }
    constant(subscript)
}

impl<'a> Array<'_, 'a> {
    fn check_element(&self, element: &Element<'_, 'a>) -> Option<Lint<'a>> {
        self.check_rank(element.usage).or_else(|| self.check_bounds(element))
    }

    /// Checks the number of subscripts.
    fn check_rank(&self, usage: &Use<'a>) -> Option<Lint<'a>> {
        let rank = usage.operands.len();
        let opening = || format!("{} has {}", display_name(&usage.key), counted(rank, "subscript"));
        let undeclared = usage.statement.line.dialect.rules.undeclared_arrays;
        match self.ranks.first_key_value() {
            Some((declared, line)) if !self.ranks.contains_key(&rank) => {
                let message =
                    format!("{} here, and {declared} in the DIM of line {line}", opening());
                Some(usage.warning(message))
            }
            None if rank != 1 && undeclared == UndeclaredArrays::OneDimension => {
                let message = format!("{} and no DIM", opening());
                Some(usage.warning(message).hint("without DIM an array has one"))
            }
            _ => None,
        }
    }

    fn check_bounds(&self, element: &Element<'_, 'a>) -> Option<Lint<'a>> {
        let usage = element.usage;
        match self.dims.as_slice() {
            [] => {
                let (highest, _) = element.first_overrun(|_| Some(UNDECLARED_BOUND))?;
                let name = display_name(&usage.key);
                let message = format!("{name} has no DIM, and this subscript reaches {highest}");
                Some(usage.warning(message).hint("without DIM the last is 10"))
            }
            [dim] => {
                let (highest, bound) =
                    element.first_overrun(|position| constant(dim.operands.get(position)?))?;
                let line = dim.statement.line_number();
                Some(usage.warning(format!(
                    "this subscript reaches {highest}, and the DIM of line {line} stops at {bound}"
                )))
            }
            // Which of several DIMs applies is not known.
            _ => None,
        }
    }
}

impl Element<'_, '_> {
    /// The highest value and the bound of the first subscript that goes beyond its bound.
    fn first_overrun(&self, bound_at: impl Fn(usize) -> Option<f32>) -> Option<(f32, f32)> {
        for (position, &highest) in self.highest.iter().enumerate() {
            if let Some(highest) = highest
                && let Some(bound) = bound_at(position)
                && highest >= bound + 1.0
            {
                return Some((highest, bound));
            }
        }
        None
    }
}
