//! Names that are read but never set, set but never read, or not what they seem.

use std::collections::BTreeMap;

use super::control_flow::ControlFlowGraph;
use super::lint::{Lint, RelatedTo};
use super::statements::constant;
use super::uses::{Access, Use, display_name};
use crate::basic::syntax::ast::{StatementKind, Taken};
use crate::diagnostic::{Fix, Hint, abridged, counted, did_you_mean};
use crate::listing::digit_like;

/// How many reads of a name that is never set get a lint.
const READS_REPORTED: usize = 2;
/// After this many lints, the name that was meant is no longer searched for.
const NAMES_SEARCHED: usize = 200;
/// How many names each such search compares with.
const NAMES_COMPARED: usize = 2_000;
/// Among names no longer than this, being one typo apart is mere chance.
const SHORT_NAME_LENGTH: usize = 2;

/// The uses of each name, by key, in the order of the text.
type UsesByName<'u, 'a> = BTreeMap<&'u str, Vec<&'u Use<'a>>>;

/// A name that is not both set and read.
struct Problem<'u, 'a> {
    /// What the message says after the name.
    description: &'static str,
    /// The uses to point at.
    places: Vec<&'u Use<'a>>,
}

/// A name that may have been meant. The fields are in order of weight, and the greatest is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'u> {
    /// Whether it is only set where the suspect name is only read, or the other way round.
    is_complement: bool,
    looks_alike: bool,
    use_count: usize,
    key: &'u str,
}

pub fn check<'a>(uses: &[Use<'a>], graph: &ControlFlowGraph) -> Vec<Lint<'a>> {
    let mut names: UsesByName<'_, 'a> = BTreeMap::new();
    for usage in uses {
        names.entry(&usage.key).or_default().push(usage);
    }
    let mut lints: Vec<Lint<'a>> = Vec::new();
    for (&key, uses) in &names {
        if let Some(problem) = find_problem(uses, &names, graph) {
            let meant = if lints.len() < NAMES_SEARCHED { name_meant(key, &names) } else { None };
            // A spare name is harmless, unless a similar one lacks just what it was given.
            let is_spare = uses.iter().all(|usage| is_dim_or_reset(usage));
            let meant_uses = meant.and_then(|meant| names.get(meant));
            if !is_spare || meant_uses.is_some_and(|uses| is_uninitialised(uses)) {
                for place in problem.places {
                    lints.push(lint_for(place, problem.description, meant, &names));
                }
            }
        }
        lints.extend(two_spellings(key, uses));
        lints.extend(wrong_argument_counts(key, uses));
    }
    lints
}

/// The digit that a letter of a key is mistaken for. Keys are in capitals, so L may have been l.
pub fn digit_in_key(letter: char) -> Option<char> {
    digit_like(letter).or(digit_like(letter.to_ascii_lowercase()))
}

/// What is wrong with the uses of one name, if it shows in a statement that can run.
fn find_problem<'u, 'a>(
    uses: &[&'u Use<'a>],
    names: &UsesByName<'_, '_>,
    graph: &ControlFlowGraph,
) -> Option<Problem<'u, 'a>> {
    let reachable = |access: Access| {
        uses.iter().copied().filter(move |usage| {
            usage.access == access && graph.reachable.contains(usage.statement.index)
        })
    };
    let is_function = uses.iter().any(|usage| usage.is_function());
    let is_received = uses.iter().any(|usage| usage.access == Access::Received);
    let problem = match (is_set(uses), is_read(uses)) {
        (true, true) => return None,
        (false, true) => Problem {
            description: if is_function { "is never defined" } else { "is never given a value" },
            places: reachable(Access::Read).take(READS_REPORTED).collect(),
        },
        (true, false) if is_function => Problem {
            description: "is defined, and never used",
            places: reachable(Access::Assigned).take(1).collect(),
        },
        (true, false) => Problem {
            description: "is given a value that is never used",
            places: if is_received {
                let wasted = reachable(Access::Received).filter(|usage| is_wasted(usage, names));
                wasted.take(1).collect()
            } else {
                reachable(Access::Assigned).take(1).collect()
            },
        },
        (false, false) => Problem {
            description: "is never used",
            places: reachable(Access::Dimensioned).take(1).collect(),
        },
    };
    if problem.places.is_empty() { None } else { Some(problem) }
}

fn lint_for<'a>(
    place: &Use<'a>,
    description: &str,
    meant: Option<&str>,
    names: &UsesByName<'_, '_>,
) -> Lint<'a> {
    let digits = as_digits(&place.key);
    let hint = if place.access == Access::Read && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let fix = Fix::new(place.span.clone(), digits.as_str());
        Some(Hint::guess_described(fix, &format!("the number {digits}")))
    } else {
        meant.and_then(|meant| guess_name(place, names.get(meant)?))
    };
    let mut related = vec![place.key.clone()];
    if let Some(meant) = meant {
        related.push(meant.to_owned());
    }
    place
        .warning(format!("{} {description}", display_name(&place.key)))
        .maybe_hint(hint)
        .related_to(RelatedTo::Names(related))
}

/// The guess that the name with these `uses` was meant at `place`.
fn guess_name(place: &Use<'_>, uses: &[&Use<'_>]) -> Option<Hint> {
    let meant = uses.iter().find(|usage| usage.access != Access::Unknown)?;
    let description = display_name(&meant.key);
    // To make a variable an array, or the reverse, takes more than another name.
    if meant.is_array() != place.is_array() || meant.is_function() != place.is_function() {
        return Some(did_you_mean(&description).into());
    }
    Some(Hint::guess_described(Fix::new(place.span.clone(), meant.spelling()), &description))
}

fn is_set(uses: &[&Use<'_>]) -> bool {
    uses.iter()
        .any(|usage| matches!(usage.access, Access::Assigned | Access::Received | Access::Unknown))
}

fn is_read(uses: &[&Use<'_>]) -> bool {
    uses.iter().any(|usage| matches!(usage.access, Access::Read | Access::Unknown))
}

/// Whether the text uses a name before it gives it a value or, if it is an array, a size.
fn is_uninitialised(uses: &[&Use<'_>]) -> bool {
    uses.first().is_some_and(|first| {
        first.access == Access::Read || first.is_array() && first.access != Access::Dimensioned
    })
}

/// Authors leave in spare arrays, and the resets to 0 of variables that they dropped.
fn is_dim_or_reset(usage: &Use<'_>) -> bool {
    match usage.statement.kind() {
        StatementKind::Let { value, .. } | StatementKind::LetAll { value, .. } => {
            usage.access == Access::Assigned && constant(value) == Some(0.0)
        }
        _ => usage.access == Access::Dimensioned,
    }
}

/// Whether it is suspect that a value from INPUT, READ or FOR is never read.
fn is_wasted(usage: &Use<'_>, names: &UsesByName<'_, '_>) -> bool {
    let may_be_retyped = usage.statement.line.dialect.names.has_default_types;
    match usage.statement.kind() {
        StatementKind::For { .. } | StatementKind::ForWhile { .. } => false,
        // The time that an answer took is often of no interest.
        StatementKind::Input { question, .. } if question.takes == Taken::TimedItem => false,
        // Where names can be retyped, one without a `$` may be a string too.
        StatementKind::Input { .. } if !may_be_retyped && !usage.key.contains('$') => true,
        // A string may be asked for only to pause, and an item read only to skip it.
        _ => has_unset_namesake(&usage.key, names),
    }
}

/// Whether the same name with another suffix, or as an array, is read and never set.
fn has_unset_namesake(key: &str, names: &UsesByName<'_, '_>) -> bool {
    let stem = key.trim_end_matches(['$', '%', '(']);
    ["", "$", "(", "$("]
        .iter()
        .filter_map(|suffix| names.get(format!("{stem}{suffix}").as_str()))
        .any(|uses| is_read(uses) && !is_set(uses))
}

/// A key with each letter that looks like a digit replaced by that digit.
fn as_digits(key: &str) -> String {
    key.chars().map(|c| digit_in_key(c).unwrap_or(c)).collect()
}

/// The name, one typo away, that makes most sense in place of this one.
fn name_meant<'u>(key: &str, names: &UsesByName<'u, '_>) -> Option<&'u str> {
    let key_is_set = is_set(names.get(key)?);
    let candidates = names
        .iter()
        .take(NAMES_COMPARED)
        .filter_map(|(&other, uses)| candidate(key, key_is_set, other, uses));
    candidates.max().map(|best| best.key)
}

/// How well `other`, which has these uses, would do in place of `key`.
fn candidate<'u>(
    key: &str,
    key_is_set: bool,
    other: &'u str,
    uses: &[&Use<'_>],
) -> Option<Candidate<'u>> {
    let looks_alike = as_digits(other) == as_digits(key);
    let is_near = looks_alike || strsim::osa_distance(key, other) <= 1;
    if other == key || !is_near || uses.iter().all(|usage| usage.access == Access::Unknown) {
        return None;
    }
    let is_complement = is_set(uses) != is_read(uses) && is_set(uses) != key_is_set;
    let is_similar = looks_alike
        || other.starts_with(key)
        || key.starts_with(other)
        || other.len() > SHORT_NAME_LENGTH && key.len() > SHORT_NAME_LENGTH;
    if is_complement || is_similar && is_set(uses) && is_read(uses) {
        Some(Candidate { is_complement, looks_alike, use_count: uses.len(), key: other })
    } else {
        None
    }
}

/// Two different names that are one variable.
fn two_spellings<'a>(key: &str, uses: &[&Use<'a>]) -> Option<Lint<'a>> {
    let mut uses = uses.iter().filter(|usage| usage.access != Access::Unknown);
    let first = uses.next()?;
    let rule = first.statement.line.dialect.names.short_names?;
    let second = uses.find(|usage| !usage.spelling().eq_ignore_ascii_case(first.spelling()))?;
    let message = format!(
        "{} is the same variable as {} in line {}",
        abridged(second.spelling()),
        abridged(first.spelling()),
        first.statement.line_number()
    );
    let name = display_name(key);
    let hint = format!("{rule}, so both are {name}");
    Some(second.warning(message).hint(hint).related_to(RelatedTo::Names(vec![key.to_owned()])))
}

/// The calls of a function that fit none of its definitions.
fn wrong_argument_counts<'a>(key: &str, uses: &[&Use<'a>]) -> Vec<Lint<'a>> {
    // Each number of parameters that a DEF gives it, with the last line that does so.
    let mut arities: BTreeMap<usize, u32> = BTreeMap::new();
    for usage in uses {
        if usage.is_function()
            && usage.access == Access::Assigned
            && let StatementKind::Def { parameters, .. } = usage.statement.kind()
        {
            arities.insert(parameters.len(), usage.statement.line_number());
        }
    }
    let Some((&arity, line)) = arities.first_key_value() else { return Vec::new() };
    let arguments = counted(arity, "argument");
    let message = format!("{} takes {arguments}, as line {line} defines it", display_name(key));
    uses.iter()
        .filter(|call| call.access == Access::Read && !arities.contains_key(&call.operands.len()))
        .map(|call| call.warning(&message))
        .collect()
}
