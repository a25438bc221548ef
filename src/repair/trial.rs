//! Tries readings in the whole listing. Those that cannot bear on each other share one check, so
//! the number of checks does not grow with the number of mistakes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::search::Reading;
use super::tokens::{Kind, Lexer, Token, difference};
use super::{Cost, Suspect, WARNING, cost_of, span_in_text};
use crate::diagnostic::{Finding, Severity};
use crate::listing::Listing;

/// How often the whole listing is checked again, to try readings that bear on each other.
const TRIAL_CHECKS: usize = 12;
/// A large listing is checked fewer times, so that no more bytes than this are, but at least once.
const TRIAL_BYTES: usize = 2 << 20;

/// A reading of a suspect line, and what the whole listing makes of it.
pub struct Trial<'a> {
    pub suspect: &'a Suspect<'a>,
    pub reading: Reading,
    /// The names and numbers that the reading takes out of the line, and those that it puts in.
    removed: BTreeSet<String>,
    added: BTreeSet<String>,
    /// Where the reading differs from the line, in the reading.
    changed: Range<usize>,
    /// `None` if there was no check to spare for it.
    pub outcome: Option<Outcome>,
}

pub struct Outcome {
    /// The indices of the findings that it does away with, in any line.
    pub cleared: Vec<usize>,
    /// Whether one of them, in another line, is about a name or number that it puts in.
    pub is_corroborated: bool,
    /// The gravest finding about the very thing that it puts in.
    pub doubt: Option<Severity>,
    /// Whether it brings any new finding.
    pub raises_finding: bool,
    /// How much better it is than the line as it stands, all things counted.
    pub gain: Cost,
}

impl<'a> Trial<'a> {
    pub fn new(lexer: &Lexer<'_>, suspect: &'a Suspect<'a>, reading: Reading) -> Self {
        let old = lexer.tokens(suspect.text);
        let new = lexer.tokens(&reading.text);
        let (gone, come) = difference(&old, &new);
        let removed = subjects(old.get(gone).unwrap_or_default());
        let added = subjects(new.get(come).unwrap_or_default());
        let start = reading.edit.fix.span().start;
        let changed = start..start + reading.edit.fix.replacement().len();
        Self {
            removed: &removed - &added,
            added: &added - &removed,
            changed,
            suspect,
            reading,
            outcome: None,
        }
    }

    /// Whether two trials give one line the same text.
    pub fn is_like(&self, other: &Trial<'_>) -> bool {
        self.suspect.number == other.suspect.number && self.reading.text == other.reading.text
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        self.suspect.number == other.suspect.number
            || !self.removed.is_disjoint(&other.added)
            || !self.added.is_disjoint(&other.removed)
    }

    /// Whether a finding in another line is about something that the reading takes out or puts in.
    fn bears_on(&self, change: &Change<'_>) -> bool {
        !self.removed.is_disjoint(&change.subjects) || !self.added.is_disjoint(&change.subjects)
    }

    fn outcome(&self, changes: &[Change<'_>]) -> Outcome {
        let mut outcome = Outcome {
            cleared: Vec::new(),
            is_corroborated: false,
            doubt: None,
            raises_finding: false,
            gain: -self.reading.cost,
        };
        for change in changes {
            let is_own_line = change.finding.line() == Some(self.suspect.number);
            if !is_own_line && !self.bears_on(change) {
                continue;
            }
            let cost = cost_of(change.finding);
            if let Some(index) = change.cleared {
                outcome.cleared.push(index);
                outcome.is_corroborated |=
                    !is_own_line && !self.added.is_disjoint(&change.subjects);
                outcome.gain += if is_own_line { cost } else { cost.min(WARNING) };
                continue;
            }
            outcome.raises_finding = true;
            let span = span_in_text(change.finding, &self.reading.text).unwrap_or_default();
            if is_own_line && span.start <= self.changed.end && self.changed.start <= span.end {
                outcome.doubt = outcome.doubt.max(Some(change.finding.severity));
                outcome.gain -= cost;
            } else if is_own_line && self.suspect.is_fault {
                // It may have been there all along, hidden by the syntax error.
                outcome.gain -= WARNING / 2.0;
            } else {
                outcome.gain -= cost.min(WARNING);
            }
        }
        outcome
    }
}

fn subjects(tokens: &[Token<'_>]) -> BTreeSet<String> {
    let subjects = tokens.iter().filter(|token| matches!(token.kind, Kind::Name | Kind::Number));
    subjects.map(|token| token.text.to_uppercase()).collect()
}

/// A finding that has come or gone.
struct Change<'f> {
    finding: &'f Finding,
    /// Its index, if it has gone.
    cleared: Option<usize>,
    /// The names and numbers that it marks, and the number of its line.
    subjects: BTreeSet<String>,
}

/// Gives the trials their outcomes. If there are too many, the earlier ones come first.
pub fn run(lexer: &Lexer<'_>, listing: &Listing, findings: &[Finding], trials: &mut [Trial<'_>]) {
    let bytes: usize = listing.iter().map(|(_, text)| text.len() + 1).sum();
    let mut changed = listing.clone();
    for _ in 0..(TRIAL_BYTES / bytes.max(1)).clamp(1, TRIAL_CHECKS) {
        let mut batch: Vec<&mut Trial<'_>> = Vec::new();
        for trial in trials.iter_mut().filter(|trial| trial.outcome.is_none()) {
            if !batch.iter().any(|other| other.conflicts_with(trial)) {
                changed.set(trial.suspect.number, Some(trial.reading.text.clone()));
                batch.push(trial);
            }
        }
        if batch.is_empty() {
            return;
        }
        let after = lexer.language.check(&changed);
        let changes = changes(lexer, findings, &after);
        for trial in batch {
            trial.outcome = Some(trial.outcome(&changes));
            changed.set(trial.suspect.number, Some(trial.suspect.text.to_owned()));
        }
    }
}

/// The findings that are in only one of two checks. An edit moves those after it in its line, so
/// they are told apart by their words and by what they mark.
fn changes<'f>(lexer: &Lexer<'_>, before: &'f [Finding], after: &'f [Finding]) -> Vec<Change<'f>> {
    let key = |finding: &'f Finding| (finding.line(), finding.message.as_str(), marked(finding));
    let change = |finding: &'f Finding, cleared: Option<usize>| {
        let mut subjects = subjects(&lexer.tokens(marked(finding)));
        subjects.extend(finding.line().map(|line| line.to_string()));
        Change { finding, cleared, subjects }
    };
    let mut unmatched: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
    for finding in after.iter().filter(|finding| finding.severity > Severity::Note) {
        unmatched.entry(key(finding)).or_default().push(finding);
    }
    let mut changes: Vec<Change<'f>> = Vec::new();
    // Of two alike in a line, it is the first that counts as gone.
    for (index, finding) in before.iter().enumerate().rev() {
        let has_stayed = unmatched.get_mut(&key(finding)).and_then(Vec::pop).is_some();
        if !has_stayed && finding.severity > Severity::Note {
            changes.push(change(finding, Some(index)));
        }
    }
    changes.extend(unmatched.into_values().flatten().map(|finding| change(finding, None)));
    changes
}

fn marked(finding: &Finding) -> &str {
    let place = finding.place.as_ref();
    place.and_then(|place| place.text.get(place.span.clone())).unwrap_or_default()
}
