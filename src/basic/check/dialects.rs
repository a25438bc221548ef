//! What a listing needs of another dialect, or of a part of its own that we lack.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::lint::{Lint, RelatedTo};
use super::statements::StatementRef;
use super::uses::{Access, Use};
use crate::basic::dialect::Dialect;
use crate::basic::dialects;
use crate::basic::fault::Feature;
use crate::basic::program::{ParsedLine, foreign_basic};
use crate::basic::syntax::ast::{Span, StatementKind};
use crate::basic::syntax::{accepts, reserved};
use crate::diagnostic::{Finding, counted};

/// A name no longer than this is an ordinary one, whatever another dialect reserves.
const ORDINARY_NAME_LENGTH: usize = 2;
/// Another dialect is named if the chosen one has more than this many times its errors.
const FEWER_ERRORS: usize = 4;

/// A note that names the BASIC which a listing seems to be in, if that is another.
pub fn other_basic(lines: &[Rc<ParsedLine>]) -> Option<Finding> {
    if let Some(foreign) = foreign_basic(lines) {
        return Some(Finding::note(foreign.describe()));
    }
    let dialect = lines.iter().find(|line| line.has_error())?.dialect;
    let (other, reads) = if dialect.is_usual() {
        (hinted_at(lines, dialect)?, "every line of it")
    } else {
        (reading_better(lines, dialect)?, "most of the lines that have errors here")
    };
    let note = format!("this listing may be in {}, which reads {reads}", other.title);
    Some(Finding::note(note).hint(other.how_to_choose()))
}

/// The dialect that lines of the usual one hint at, unless one of their errors names it already.
fn hinted_at(lines: &[Rc<ParsedLine>], usual: &Dialect) -> Option<&'static Dialect> {
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    let is_hinted_at =
        |other: &&Dialect| other.evidence.is_some_and(|evidence| (evidence.hinted_at)(&texts));
    let other = usual.alternatives().find(is_hinted_at)?;
    let advice = other.how_to_choose();
    let mut hints = lines.iter().filter_map(|line| line.first_error(None)?.hint);
    (!hints.any(|hint| hint.text.contains(&advice))).then_some(other)
}

/// The dialect in which a listing has far fewer errors than in the one that was chosen.
fn reading_better(lines: &[Rc<ParsedLine>], chosen: &Dialect) -> Option<&'static Dialect> {
    let errors = lines.iter().filter(|line| line.has_error()).count();
    let allowed = (errors / FEWER_ERRORS).checked_sub(1)?;
    let has_fewer = |other: &&Dialect| {
        let mut refused = lines.iter().filter(|line| !accepts(other, &line.text));
        other.name != chosen.name && refused.nth(allowed).is_none()
    };
    dialects::ALL.iter().copied().find(has_fewer)
}

/// The words of another dialect that this one reads as variables, each where it first stands. A
/// word that the program sets is meant as a variable.
pub fn foreign_words<'a>(uses: &[Use<'a>], other: &Dialect) -> Vec<Lint<'a>> {
    let mut first_reads: BTreeMap<String, &Use<'a>> = BTreeMap::new();
    let mut variables: BTreeSet<String> = BTreeSet::new();
    for usage in uses {
        if usage.span.len() <= ORDINARY_NAME_LENGTH || usage.access == Access::Unknown {
            continue;
        }
        let word = usage.spelling().to_uppercase();
        if reserved(&word, other).is_none() {
            continue;
        }
        if usage.access == Access::Read {
            first_reads.entry(word).or_insert(usage);
        } else {
            variables.insert(word);
        }
    }
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (word, usage) in first_reads {
        if !variables.contains(&word) {
            let title = usage.statement.line.dialect.title;
            let lint = usage.warning(format!("{title} takes {word} for a variable"));
            lints.push(lint.hint(format!("if it is {}, {}", other.title, other.how_to_choose())));
        }
    }
    lints
}

/// One lint for each missing feature, where the program first needs it.
pub fn missing_features<'a>(statements: &[StatementRef<'a>]) -> Vec<Lint<'a>> {
    let mut by_feature: BTreeMap<Feature, Vec<(StatementRef<'a>, &Span)>> = BTreeMap::new();
    for &statement in statements {
        if let StatementKind::Unsupported { feature, word, .. } = statement.kind() {
            by_feature.entry(*feature).or_default().push((statement, word));
        }
    }
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (feature, places) in by_feature {
        let Some(&(first, word)) = places.first() else { continue };
        let message = feature.needed_by("it");
        let hint = format!(
            "that is in {}, and the program stops if it reaches one",
            counted(places.len(), "statement")
        );
        lints.push(first.warning_at(word, message).hint(hint).related_to(RelatedTo::Nothing));
    }
    lints
}
