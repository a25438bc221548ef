//! FOR and NEXT that can have no partner.

use std::collections::BTreeMap;

use super::flow::{Flow, is};
use super::{Lint, RelatedTo, Site};
use crate::basic::syntax::ast::{Name, StatementKind};

/// The FOR that a NEXT was meant for is looked for so far back.
const STATEMENTS_SEARCHED: usize = 200;
/// Following the flow costs a pass over the program for each counter, so only so many get one.
const COUNTERS_FOLLOWED: usize = 64;
/// An author who has done something this often has a habit.
const HABIT: usize = 4;

pub fn check<'a>(sites: &[Site<'a>], flow: &Flow) -> Vec<Lint<'a>> {
    // A statement that cannot be read may be the partner of any.
    if sites.iter().any(|site| site.kind().is_opaque()) {
        return Vec::new();
    }
    type Places<'a> = Vec<(usize, Site<'a>, &'a Name)>;
    let mut counters: BTreeMap<&str, (Places<'a>, Places<'a>)> = BTreeMap::new();
    let mut bare: Vec<(usize, Site<'a>)> = Vec::new();
    for (at, &site) in sites.iter().enumerate() {
        match site.kind() {
            StatementKind::For { counter, .. } => {
                counters.entry(&counter.key).or_default().0.push((at, site, counter))
            }
            StatementKind::Next(names) if names.is_empty() => bare.push((at, site)),
            StatementKind::Next(names) => names
                .iter()
                .for_each(|name| counters.entry(&name.key).or_default().1.push((at, site, name))),
            _ => {}
        }
    }
    let mut lints: Vec<Lint<'a>> = Vec::new();
    let open_before = |at: usize| {
        let recent =
            sites.get(at.saturating_sub(STATEMENTS_SEARCHED)..at).unwrap_or_default().iter().rev();
        let mut depth: usize = 0;
        recent.into_iter().find_map(|site| match site.kind() {
            StatementKind::For { counter, .. } if depth == 0 => {
                Some(format!("did you mean {}, as in line {}?", counter.key, site.number()))
            }
            kind => {
                depth = if let StatementKind::Next(names) = kind {
                    depth + names.len().max(1)
                } else {
                    depth - usize::from(matches!(kind, StatementKind::For { .. }))
                };
                None
            }
        })
    };
    for (count, (key, (fors, nexts))) in counters.iter().enumerate() {
        let is_followed = count < COUNTERS_FOLLOWED;
        let after_for =
            is_followed.then(|| flow.reached_from(fors.iter().map(|&(at, ..)| at).collect()));
        for &(at, site, name) in nexts {
            if fors.is_empty()
                || is(&flow.is_reached, at)
                    && after_for.as_ref().is_some_and(|marks| !is(marks, at))
            {
                lints.push(
                    site.lint(&name.span, format!("no FOR {key} leads to this NEXT"))
                        .hint(open_before(at)),
                );
            }
        }
        let ends = nexts.iter().map(|&(at, ..)| at).chain(bare.iter().map(|&(at, _)| at));
        // A NEXT that comes after another FOR on this counter belongs to that one.
        let starts_again = |at: usize| fors.binary_search_by_key(&at, |&(place, ..)| place).is_ok();
        let before_next =
            is_followed.then(|| flow.leading_to_without(ends.collect(), starts_again));
        for &(at, site, name) in fors {
            if nexts.is_empty() && bare.is_empty()
                || before_next.as_ref().is_some_and(|marks| !is(marks, at))
            {
                lints.push(
                    site.lint(&name.span, format!("no NEXT {key} follows this FOR"))
                        .related_to(RelatedTo::Flow),
                );
            }
        }
    }
    let after_any = flow
        .reached_from(counters.values().flat_map(|(fors, _)| fors).map(|&(at, ..)| at).collect());
    let stranded = bare.iter().filter(|&&(at, _)| is(&flow.is_reached, at) && !is(&after_any, at));
    lints.extend(
        stranded.map(|(_, site)| site.lint(&site.statement.span, "no FOR leads to this NEXT")),
    );
    let named: usize = counters.values().map(|(_, nexts)| nexts.len()).sum();
    if let ([(at, only)], HABIT..) = (bare.as_slice(), named) {
        lints.push(
            only.lint(&only.statement.span, "every other NEXT names its counter")
                .hint(open_before(*at)),
        );
    }
    lints
}
