//! What a listing needs of another dialect, or of a part of GW-BASIC that we lack.

use std::collections::{BTreeMap, BTreeSet};

use super::uses::{Role, Use};
use super::{Lint, RelatedTo, Site};
use crate::basic::gw::{Feature, reserved};
use crate::basic::syntax::GW_HINT;
use crate::basic::syntax::ast::StatementKind;
use crate::diagnostic::counted;

/// The words of GW-BASIC that Vintage BASIC reads as variables, each where it first stands.
pub fn gw_words<'a>(uses: &[Use<'a>]) -> Vec<Lint<'a>> {
    let spelt = |it: &Use<'_>| it.site.text(&it.span).to_uppercase();
    let words = || {
        uses.iter().filter(|it| {
            it.span.len() > 2 && it.role != Role::Unknown && reserved(&spelt(it), false).is_some()
        })
    };
    let mut passed: BTreeSet<String> =
        words().filter(|it| it.role != Role::Read).map(spelt).collect();
    let lint = |it: &Use<'a>| {
        it.site
            .lint(&it.span, format!("Vintage BASIC takes {} for a variable", spelt(it)))
            .hint(format!("if it is GW-BASIC, {GW_HINT}"))
    };
    words().filter(|it| passed.insert(spelt(it))).map(lint).collect()
}

/// One finding for each need, where it first shows.
pub fn needs<'a>(sites: &[Site<'a>]) -> Vec<Lint<'a>> {
    let mut places: BTreeMap<Feature, Vec<(Site<'a>, &std::ops::Range<usize>)>> = BTreeMap::new();
    for &site in sites {
        if let StatementKind::Unsupported { feature, word, .. } = site.kind() {
            places.entry(*feature).or_default().push((site, word));
        }
    }
    let lint = |(feature, places): (&Feature, &Vec<(Site<'a>, &std::ops::Range<usize>)>)| {
        let &(site, word) = places.first()?;
        let message = format!("it needs {}, which typein does not support", feature.described());
        let hint = format!(
            "that is in {}, and the program stops if it reaches one",
            counted(places.len(), "statement")
        );
        Some(site.lint(word, message).hint(hint).related_to(RelatedTo::Nothing))
    };
    places.iter().filter_map(lint).collect()
}
