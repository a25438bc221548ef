//! Makes one listing of lines whose numbers start again: where pictures overlap or are out of
//! order, where a book prints other lines for other computers, or where a second program follows.

use std::collections::BTreeMap;

use super::RecoveredLine;
use super::doubts::difference;
use crate::diagnostic::{Finding, Hint, abridged, counted};
use crate::listing::Numbering;
use crate::machine::Language;
use crate::sorting::SharedSort;

/// Two readings of one printed line are at least this much alike.
const ALIKE: f64 = 0.75;

/// The lines in order, and notes on any that are left out.
pub fn in_order(
    lines: Vec<RecoveredLine>,
    language: &dyn Language,
) -> (Vec<RecoveredLine>, Vec<Finding>) {
    let numbering = language.numbering();
    let mut runs: Vec<Vec<RecoveredLine>> = Vec::new();
    for line in lines {
        match runs.last_mut() {
            Some(run) if run.last().is_some_and(|last| last.number < line.number) => run.push(line),
            _ => runs.push(vec![line]),
        }
    }
    let mut listing: BTreeMap<u32, RecoveredLine> = BTreeMap::new();
    let mut notes: Vec<Finding> = Vec::new();
    if !runs.iter().flatten().all(|line| line.is_certain) {
        runs.order_by(|run| std::cmp::Reverse(run.len()));
    }
    for run in runs {
        let differing = run.iter().filter(|line| {
            listing.get(&line.number).is_some_and(|known| !is_same(known, line) && !known.is_torn)
        });
        let is_scrap =
            !listing.is_empty() && run.len() < 4 && run.iter().any(|line| !line.doubts.is_empty());
        let is_another_listing = is_scrap || differing.count() * 3 > run.len();
        if is_another_listing && !run.iter().all(|line| line.is_certain) {
            notes.extend(left_out(&run, numbering));
            continue;
        }
        for line in run {
            let kept = match listing.remove(&line.number) {
                Some(known) => one_of(known, line, numbering),
                None => line,
            };
            listing.insert(kept.number, kept);
        }
    }
    let mut lines: Vec<RecoveredLine> = listing.into_values().collect();
    mark_gaps(&mut lines, language);
    (lines, notes)
}

/// Where each number follows from the line before, any other shows that something is missing.
fn mark_gaps(lines: &mut [RecoveredLine], language: &dyn Language) {
    let numbering = language.numbering();
    let mut expected: Option<u32> = None;
    for line in lines {
        if let Some(expected) =
            expected.filter(|&expected| expected != line.number && !line.is_certain)
        {
            let mut place = numbering.place(line.number, &line.text, 0..0);
            place.span = 0..numbering.label(line.number).len();
            let doubt = Finding::warning(format!("{} should come here", numbering.name(expected)));
            line.doubts.push(doubt.at(place).hint("compare this and the one above with the page"));
        }
        expected = match language.addressed_listing() {
            Some(addressed) => Some(line.number.saturating_add(addressed.length(&line.text))),
            None if numbering.step == 1 => Some(line.number + 1),
            None => None,
        };
    }
}

/// Whether two lines are one in two pictures, though the edge of a picture may have cut one short.
fn is_same(first: &RecoveredLine, second: &RecoveredLine) -> bool {
    let is_alike = strsim::normalized_levenshtein(&first.text, &second.text) >= ALIKE
        || first.text.starts_with(&second.text)
        || second.text.starts_with(&first.text);
    is_alike && first.page != second.page
}

/// The better of two lines with one number. If they differ, the other is its doubt.
fn one_of(known: RecoveredLine, later: RecoveredLine, numbering: &Numbering) -> RecoveredLine {
    let is_same = is_same(&known, &later);
    let merit = |line: &RecoveredLine| (line.doubts.is_empty(), line.text.len());
    let takes_later = later.is_certain
        || (known.is_torn && !later.is_torn)
        || (is_same && merit(&later) > merit(&known));
    let (mut kept, other) = if takes_later { (later, known) } else { (known, later) };
    if !kept.text.starts_with(&other.text) && (!is_same || other.doubts.is_empty()) {
        let fix = difference(&kept.text, &other.text);
        let place = numbering.place(kept.number, &kept.text, fix.span());
        let hint = Hint::explained(&format!("the other is `{}`", abridged(&other.text)), fix);
        let message = format!("there are two of {}", numbering.name(kept.number));
        kept.doubts.push(Finding::warning(message).at(place).hint(hint));
    }
    kept
}

fn left_out(run: &[RecoveredLine], numbering: &Numbering) -> Option<Finding> {
    // A run in which nothing is clear was never a listing.
    let first = run.iter().find(|line| line.is_sound && line.doubts.is_empty())?;
    let first = abridged(&numbering.show(first.number, &first.text));
    let lines = counted(run.len(), numbering.noun);
    let note =
        format!("the numbers start again near {first}, and that part of {lines} is left out");
    Some(Finding::note(note).hint("if that is another program, give it by itself"))
}
