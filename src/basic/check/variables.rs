//! Names that are read but never set, set but never read, or not what they seem.

use std::collections::BTreeMap;

use super::flow::{Flow, constant, is};
use super::uses::{Role, Use, shown};
use super::{Lint, RelatedTo};
use crate::basic::dialect::Dialect;
use crate::basic::syntax::ast::StatementKind;
use crate::diagnostic::counted;
use crate::listing::digit_like;

/// A name that is never set gets a finding in each of so many places.
const PLACES_NAMED: usize = 2;
/// The search for the name that was meant is for so many names, each compared with so many others.
const NAMES_SEARCHED: usize = 200;
const NAMES_COMPARED: usize = 2_000;

type Names<'u, 'a> = BTreeMap<&'u str, Vec<&'u Use<'a>>>;

/// The digit that a letter of a name is mistaken for. Names are kept in capitals, so L may have
/// been l.
pub fn digit_in_key(letter: char) -> Option<char> {
    digit_like(letter).or(digit_like(letter.to_ascii_lowercase()))
}

fn is_set(uses: &[&Use<'_>]) -> bool {
    uses.iter().any(|it| matches!(it.role, Role::Assigned | Role::Received | Role::Unknown))
}

fn is_read(uses: &[&Use<'_>]) -> bool {
    uses.iter().any(|it| matches!(it.role, Role::Read | Role::Unknown))
}

/// Whether a name is read before any line gives it a value or a size.
fn lacks_start(uses: &[&Use<'_>]) -> bool {
    uses.first().is_some_and(|first| {
        first.role == Role::Read || first.is_array() && first.role != Role::Dimensioned
    })
}

fn as_digits(key: &str) -> String {
    key.chars().map(|c| digit_in_key(c).unwrap_or(c)).collect()
}

pub fn check<'a>(uses: &[Use<'a>], flow: &Flow) -> Vec<Lint<'a>> {
    let mut names: Names<'_, 'a> = BTreeMap::new();
    uses.iter().for_each(|it| names.entry(&it.key).or_default().push(it));
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (&key, uses) in &names {
        let with = |role: Role| {
            uses.iter().filter(move |it| it.role == role && is(&flow.is_reached, it.at))
        };
        let (is_function, is_searched) =
            (uses.iter().any(|it| it.is_function()), lints.len() < NAMES_SEARCHED);
        let (cause, places): (&str, Vec<&&Use<'a>>) = match (is_set(uses), is_read(uses)) {
            (false, true) if is_function => {
                ("is never defined", with(Role::Read).take(PLACES_NAMED).collect())
            }
            (false, true) => {
                ("is never given a value", with(Role::Read).take(PLACES_NAMED).collect())
            }
            (true, false) if is_function => {
                ("is defined, and never used", with(Role::Assigned).take(1).collect())
            }
            (true, false) if !uses.iter().any(|it| it.role == Role::Received) => {
                ("is given a value that is never used", with(Role::Assigned).take(1).collect())
            }
            (true, false) => (
                "is given a value that is never used",
                with(Role::Received).filter(|it| is_wasted(it, &names)).take(1).collect(),
            ),
            (false, false) => ("is never used", with(Role::Dimensioned).take(1).collect()),
            (true, true) => ("", Vec::new()),
        };
        let meant = (is_searched && !places.is_empty()).then(|| meant(key, &names)).flatten();
        // Authors leave spare arrays, and resets of variables that they dropped.
        let is_spare = |it: &&Use<'_>| match it.site.kind() {
            StatementKind::Let { value, .. } => {
                it.role == Role::Assigned && constant(value) == Some(0.0)
            }
            _ => it.role == Role::Dimensioned,
        };
        for place in places.into_iter().filter(|_| {
            !uses.iter().all(is_spare)
                || meant.is_some_and(|meant| names.get(meant).is_some_and(|uses| lacks_start(uses)))
        }) {
            let number = Some(as_digits(key)).filter(|digits| {
                place.role == Role::Read && digits.bytes().all(|it| it.is_ascii_digit())
            });
            let hint = number
                .map(|digits| format!("did you mean the number {digits}?"))
                .or(meant.map(|it| format!("did you mean {}?", shown(it))));
            let related_to =
                RelatedTo::Names([key].into_iter().chain(meant).map(str::to_owned).collect());
            lints.push(
                place
                    .site
                    .lint(&place.span, format!("{} {cause}", shown(key)))
                    .hint(hint)
                    .related_to(related_to),
            );
        }
        lints.extend(two_spellings(key, uses));
        lints.extend(wrong_argument_count(key, uses));
    }
    lints
}

/// A string may be asked for only to pause, and an item read to skip it. Those are
/// wasted only if a like name lacks a value.
fn is_wasted(place: &Use<'_>, names: &Names<'_, '_>) -> bool {
    let bare = |key: &str| key.trim_end_matches(['$', '%', '(']).to_owned();
    let siblings = ["", "$", "(", "$("].map(|suffix| bare(&place.key) + suffix);
    let is_number_asked =
        matches!(place.site.kind(), StatementKind::Input { .. }) && !place.key.contains('$');
    is_number_asked
        || !matches!(place.site.kind(), StatementKind::For { .. })
            && siblings
                .iter()
                .filter_map(|key| names.get(key.as_str()))
                .any(|uses| is_read(uses) && !is_set(uses))
}

/// The name, one slip away, that makes most sense of this one.
fn meant<'u>(key: &str, names: &Names<'u, '_>) -> Option<&'u str> {
    let own = names.get(key)?;
    let rank = |(&other, uses): (&&'u str, &Vec<&Use<'_>>)| {
        let is_look_alike = as_digits(other) == as_digits(key);
        if other == key
            || !is_look_alike && strsim::osa_distance(key, other) > 1
            || uses.iter().all(|it| it.role == Role::Unknown)
        {
            return None;
        }
        // It lacks just what this one has.
        let is_complement = is_set(uses) != is_read(uses) && is_set(uses) != is_set(own);
        let is_kin =
            other.starts_with(key) || key.starts_with(other) || other.len() > 2 && key.len() > 2;
        (is_complement || (is_look_alike || is_kin) && is_set(uses) && is_read(uses))
            .then_some(((is_complement, is_look_alike, uses.len()), other))
    };
    names.iter().take(NAMES_COMPARED).filter_map(rank).max().map(|(_, other)| other)
}

fn two_spellings<'a>(key: &str, uses: &[&Use<'a>]) -> Option<Lint<'a>> {
    let mut spelt = uses
        .iter()
        .filter(|it| it.role != Role::Unknown && it.site.line.dialect == Dialect::Vintage)
        .map(|it| (it, it.site.text(&it.span)));
    let (first, spelling) = spelt.next()?;
    let (second, other) = spelt.find(|(_, other)| !other.eq_ignore_ascii_case(spelling))?;
    let message = format!(
        "{} is the same variable as {} in line {}",
        crate::diagnostic::abridged(other),
        crate::diagnostic::abridged(spelling),
        first.site.number()
    );
    let hint =
        format!("only two letters and one digit of a name count, so both are {}", shown(key));
    Some(
        second
            .site
            .lint(&second.span, message)
            .hint(hint)
            .related_to(RelatedTo::Names(vec![key.to_owned()])),
    )
}

fn wrong_argument_count<'a>(key: &str, uses: &[&Use<'a>]) -> Vec<Lint<'a>> {
    let definitions =
        uses.iter().filter(|it| it.is_function()).filter_map(|it| match it.site.kind() {
            StatementKind::Def { parameters, .. } if it.role == Role::Assigned => {
                Some((parameters.len(), it.site.number()))
            }
            _ => None,
        });
    let definitions: BTreeMap<usize, u32> = definitions.collect();
    let Some((&count, line)) = definitions.first_key_value() else { return Vec::new() };
    let wrong = uses
        .iter()
        .filter(|it| it.role == Role::Read && !definitions.contains_key(&it.operands.len()));
    let message =
        format!("{} takes {}, as line {line} defines it", shown(key), counted(count, "argument"));
    wrong.map(|it| it.site.lint(&it.span, &message)).collect()
}
