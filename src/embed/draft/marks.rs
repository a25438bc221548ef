//! The findings about a draft, each at its place in the rows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Draft;
use super::rows::Row;
use crate::diagnostic::{Finding, Fix, Place, Severity, abridged};
use crate::listing::Listing;
use crate::repair;
use crate::sorting::SharedSort;

/// A finding, placed in a draft.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// Its row, counted from 0. A finding about the whole listing is in the first.
    pub row: usize,
    /// The bytes of the row that are meant.
    pub span: Range<usize>,
    /// What is wrong.
    pub finding: Finding,
    /// The changes that may put it right, the likeliest first.
    pub corrections: Vec<Correction>,
    /// Whether the row has no number, which [`Draft::numbered`] gives it.
    pub lacks_number: bool,
}

/// A change to the row of a [`Mark`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Correction {
    /// What it does, in a few words for a button.
    pub label: String,
    /// The whole row, once it is made.
    pub row: String,
}

impl Mark {
    fn new(row: usize, span: Range<usize>, finding: Finding) -> Self {
        Self { row, span, finding, corrections: Vec::new(), lacks_number: false }
    }
}

impl Draft {
    /// What CHECK finds, and what is wrong with the rows themselves, in the order of the rows.
    pub fn check(&self) -> Vec<Mark> {
        let rows = self.rows();
        let listing = self.listing();
        let row_of_line: BTreeMap<u32, (usize, &Row<'_>)> = (0..)
            .zip(&rows)
            .filter_map(|(index, row)| Some((row.line?.number, (index, row))))
            .collect();

        let mut marks = self.marks_of_rows();
        if !listing.is_empty() {
            let machine = self.settings.switch_on(self.model, &Default::default());
            let mut findings = repair::findings(self.model.language_of(machine.as_ref()), &listing);
            findings.retain(|finding| !machine.already_follows(finding));
            for finding in findings {
                marks.push(match finding.line().and_then(|number| row_of_line.get(&number)) {
                    Some(&(index, row)) => mark_in_line(index, row, &listing, finding),
                    None => Mark::new(0, 0..0, finding),
                });
            }
        }
        marks.order_by(|mark| mark.row);
        marks
    }

    /// The finding for the first row that the listing leaves out, if there is one: it has no
    /// number, or a later row has the same.
    pub fn row_without_place(&self) -> Option<Finding> {
        let mut findings = self.marks_of_rows().into_iter().map(|mark| mark.finding);
        findings.find(|finding| finding.severity == Severity::Error)
    }

    /// The rows that have no number, a repeated one, or one out of order.
    fn marks_of_rows(&self) -> Vec<Mark> {
        let numbering = self.model.language.numbering();
        let mut marks: Vec<Mark> = Vec::new();
        let mut seen: BTreeMap<u32, usize> = BTreeMap::new();
        let mut number_above: Option<u32> = None;
        for (index, row) in self.rows().into_iter().enumerate() {
            if row.is_stray() {
                marks.push(self.mark_of_stray(index, row.text));
            }
            let Some(line) = row.line else { continue };
            let number_end = row.text.strip_suffix(line.text).unwrap_or("").trim_end().len();
            let name = numbering.name(line.number);
            let finding = if let Some(earlier) = seen.insert(line.number, index) {
                let message = format!("there is another {name}, in row {}", earlier + 1);
                Some(Finding::error(message).hint("only the later one is kept"))
            } else if let Some(above) = number_above.filter(|&above| above > line.number) {
                let message = format!("{name} stands below {}", numbering.name(above));
                Some(Finding::warning(message).hint("the listing goes by the numbers"))
            } else {
                None
            };
            if let Some(finding) = finding {
                let place = Place { span: 0..number_end, ..Place::row(index + 1, row.text) };
                marks.push(Mark::new(index, 0..number_end, finding.at(place)));
            }
            number_above = Some(line.number);
        }
        marks
    }

    fn mark_of_stray(&self, index: usize, text: &str) -> Mark {
        let numbering = self.model.language.numbering();
        let lacks_number = numbering.split(text).is_none();
        let finding = if lacks_number {
            Finding::error("this row has no number, so it is left out of the listing")
        } else {
            numbering.too_large()
        };
        let finding = finding.at(Place::row(index + 1, text));
        Mark { lacks_number, ..Mark::new(index, 0..text.len(), finding) }
    }
}

/// Places a finding about the line that a row holds.
fn mark_in_line(index: usize, row: &Row<'_>, listing: &Listing, finding: Finding) -> Mark {
    let typed = row.line.map_or("", |line| line.text);
    let stored = finding.line().and_then(|number| listing.get(number)).unwrap_or("");
    let number = row.text.strip_suffix(typed).unwrap_or("");
    // The listing has the text tidied. Where that moved anything, the whole text is marked.
    let span = match repair::span_in_text(&finding, stored) {
        Some(span) if typed.get(..span.end) == stored.get(..span.end) => {
            number.len() + span.start..number.len() + span.end
        }
        Some(_) => number.len()..row.text.len(),
        None => 0..row.text.len(),
    };
    let correction = |fix: &Fix| {
        let row = format!("{number}{}", fix.apply(stored)?);
        Some(Correction { label: label(fix, stored), row })
    };
    let corrections = finding.fixes().iter().filter_map(correction).collect();
    Mark { corrections, ..Mark::new(index, span, finding) }
}

fn label(fix: &Fix, text: &str) -> String {
    let old = abridged(text.get(fix.span()).unwrap_or(""));
    let new = abridged(fix.replacement());
    match (old.trim(), new.trim()) {
        ("", "") => "Mend the spacing".to_owned(),
        ("", new) => format!("Insert {new}"),
        (old, "") => format!("Delete {old}"),
        (_, new) => format!("Change to {new}"),
    }
}
