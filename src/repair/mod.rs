//! Finds the fix for a typing mistake, and applies fixes. It knows no machine, only a [`Language`].
//!
//! For each finding, `search` undoes the `slips` that could have led to it, and keeps the readings
//! that are right as a line by themselves. `trial` checks those in the whole listing, `verdict`
//! ranks them, `caution` says which could be sure, and `offer` words the best.
//! `placing` makes sure fixes in the bytes of a file.
//!
//! `ocr` puts right what a machine has misread, where the rest is about a typist's slips.

mod caution;
mod habits;
mod jumps;
mod ocr;
mod offer;
mod placing;
mod search;
mod slips;
mod tokens;
mod trial;
mod verdict;

use std::collections::BTreeSet;
use std::ops::Range;

use caution::Faults;
pub use ocr::{
    Cell, Clues, Guess, Lesson, MARKED_SPACE, Recovered, RecoveredLine, Row, STRAY_CHARACTER,
    Source, mend, recover,
};
pub use placing::{Unplaced, place};
use search::Search;
use trial::Trial;
use verdict::Judge;

use crate::diagnostic::{Finding, Fix, Severity};
use crate::listing::Listing;
use crate::machine::{Language, count_mistakes};

/// A listing with more mistakes than this is of another language, or too far gone. Its findings
/// keep the guesses of their machine, and none is sure.
pub const MAX_MISTAKES_REPAIRED: usize = 500;
/// No fix is looked for in a longer line. The real machines took 255 characters at most.
const MAX_REPAIRED_LINE_BYTES: usize = 300;
/// The most times that sure fixes are made and the listing is checked again. Each round makes one
/// fix in every line.
const MAX_ROUNDS: usize = 16;

/// How unlikely something is: the natural logarithm of its chance, negated. Costs add up.
pub type Cost = f32;
/// The cost of a listing being meant to have an error, for a reason that no slip here explains.
const ERROR: Cost = 12.0;
/// The cost of its author having meant what a warning is about.
const WARNING: Cost = 4.0;

/// A finding that a fix is looked for.
struct Suspect<'a> {
    finding: &'a Finding,
    number: u32,
    text: &'a str,
    /// What the finding marks in `text`.
    span: Range<usize>,
    /// Whether it is an error that shows in the line by itself.
    is_fault: bool,
    /// The line that it names, if it marks a jump.
    jump: Option<u32>,
}

/// The findings of [`Language::check`], each with its fixes. The first fix may be sure.
pub fn findings(language: &dyn Language, listing: &Listing) -> Vec<Finding> {
    let findings = language.check(listing);
    if count_mistakes(&findings) > MAX_MISTAKES_REPAIRED {
        return findings;
    }
    let suspects: Vec<(usize, Suspect<'_>)> = (0..)
        .zip(&findings)
        .filter_map(|(index, finding)| Some((index, suspect(language, listing, finding)?)))
        .collect();
    if suspects.is_empty() {
        return findings;
    }

    let mut search = Search::new(language, listing, &findings);
    let mut cheapest_untried: Vec<Cost> = Vec::new();
    let mut trials: Vec<Trial<'_>> = Vec::new();
    let mut faults = Faults::default();
    for (_, suspect) in &suspects {
        let readings = search.readings(suspect);
        if suspect.is_fault {
            faults.all += 1;
            faults.unexplained += usize::from(readings.found.is_empty());
        }
        cheapest_untried.push(readings.cheapest_untried);
        for reading in readings.found {
            trials.push(Trial::new(&search.lexer, suspect, reading));
        }
    }
    trial::run(&search.lexer, listing, &findings, &mut trials);

    let judge = Judge { search: &search, trials: &trials, faults };
    let mut with_fixes = findings.clone();
    for ((index, suspect), untried) in suspects.iter().zip(cheapest_untried) {
        let verdict = judge.verdict(*index, suspect, untried);
        if let Some(finding) = with_fixes.get_mut(*index) {
            *finding = offer::offer(&search.lexer, finding, suspect.text, &verdict);
        }
    }
    with_fixes
}

/// `None` for a note, and for what else is found in a line that does not parse: that can wait.
fn suspect<'a>(
    language: &dyn Language,
    listing: &'a Listing,
    finding: &'a Finding,
) -> Option<Suspect<'a>> {
    let number = finding.line()?;
    let text = listing.get(number)?;
    if finding.severity == Severity::Note || text.len() > MAX_REPAIRED_LINE_BYTES {
        return None;
    }
    let fault = language.check_line(number, text).filter(Finding::is_error);
    if fault.as_ref().is_some_and(|fault| fault.place != finding.place) {
        return None;
    }
    let span = span_in_text(finding, text)?;
    let is_fault = fault.is_some();
    let jumps = if is_fault { Vec::new() } else { language.references(text) };
    let jump = jumps.into_iter().find(|(written, _)| *written == span).map(|(_, target)| target);
    Some(Suspect { finding, number, text, span, is_fault, jump })
}

/// What a finding marks in the text of its line, which is without the number.
pub fn span_in_text(finding: &Finding, text: &str) -> Option<Range<usize>> {
    let place = finding.place.as_ref()?;
    let shift = place.text.strip_suffix(text)?.len();
    Some(place.span.start.checked_sub(shift)?..place.span.end.checked_sub(shift)?)
}

fn cost_of(finding: &Finding) -> Cost {
    if finding.is_error() { ERROR } else { WARNING }
}

/// A finding whose first fix is sure.
pub struct Repair {
    pub finding: Finding,
    pub number: u32,
    pub fix: Fix,
    /// The line's text after the fix.
    pub text: String,
}

/// The sure fixes of a listing, in rounds: one fix may bring another to light. No round has two in
/// one line, and each is for the listing as the rounds before it leave it.
pub fn sure_repairs(language: &dyn Language, listing: &Listing) -> Vec<Vec<Repair>> {
    let mut listing = listing.clone();
    let mut rounds: Vec<Vec<Repair>> = Vec::new();
    while rounds.len() < MAX_ROUNDS {
        let mut lines: BTreeSet<u32> = BTreeSet::new();
        let mut round: Vec<Repair> = Vec::new();
        for finding in findings(language, &listing) {
            if let Some(repair) = sure_repair(&listing, finding)
                && lines.insert(repair.number)
            {
                listing.set(repair.number, Some(repair.text.clone()));
                round.push(repair);
            }
        }
        if round.is_empty() {
            break;
        }
        rounds.push(round);
    }
    rounds
}

/// The listing with all its sure fixes made.
pub fn repaired(language: &dyn Language, listing: &Listing) -> Listing {
    let mut repaired = listing.clone();
    for repair in sure_repairs(language, listing).into_iter().flatten() {
        repaired.set(repair.number, Some(repair.text));
    }
    repaired
}

fn sure_repair(listing: &Listing, finding: Finding) -> Option<Repair> {
    let fix = finding.fixes.first().filter(|fix| fix.is_sure())?.clone();
    let number = finding.line()?;
    let text = fix.apply(listing.get(number)?)?;
    Some(Repair { finding, number, fix, text })
}
