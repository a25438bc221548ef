//! The text around a listing: Markdown's fences, and the report of what was skipped.

use super::rows;
use crate::diagnostic::{Finding, Place, abridged};

/// Whether a row opens or closes a block of code in Markdown.
pub fn is_fence(row: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| row.trim_start().starts_with(fence))
}

/// The rows of a text other than its fences: the number of each, its text, and whether it stands
/// between two fences.
pub fn fenced_rows(text: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let mut is_fenced = false;
    rows(text).filter_map(move |(row, text)| {
        if is_fence(text) {
            is_fenced = !is_fenced;
            return None;
        }
        Some((row, text, is_fenced))
    })
}

/// A run of rows of a file that are no part of its listing.
pub struct Skipped<'a> {
    /// The number of the first row.
    pub first: usize,
    /// The number of the last row.
    pub last: usize,
    /// The text of the first row.
    pub text: &'a str,
}

impl Skipped<'_> {
    fn message(&self, side: &str) -> String {
        let Self { first, last, .. } = self;
        let rows =
            if first == last { format!("row {first}") } else { format!("rows {first} to {last}") };
        format!("skipped {rows}, {side} the listing")
    }

    /// Reports rows that are surely a title or prose. `side` is `above` or `below`.
    pub fn note(&self, side: &str) -> Finding {
        Finding::note(format!("{}: \"{}\"", self.message(side), abridged(self.text.trim())))
    }

    /// Reports rows that may have been meant as a part of the listing.
    pub fn warning(&self, side: &str) -> Finding {
        Finding::warning(self.message(side)).at(Place::row(self.first, self.text))
    }
}

/// A finding for each run of rows that was skipped. Each of `rows` is a row's number, its text, and
/// whether it belongs to the listing.
pub fn report_skipped<'a>(rows: impl Iterator<Item = (usize, &'a str, bool)>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    let mut skipped: Option<Skipped<'a>> = None;
    let mut has_listing_begun = false;
    for (row, text, is_listing) in rows {
        if !is_listing {
            skipped.get_or_insert(Skipped { first: row, last: row, text }).last = row;
            continue;
        }
        if let Some(skipped) = skipped.take() {
            findings.push(if has_listing_begun {
                skipped.warning("inside").hint("it may be a wrapped line: join it to the one above")
            } else {
                skipped.note("above")
            });
        }
        has_listing_begun = true;
    }
    if let Some(skipped) = skipped {
        findings.push(skipped.note(if has_listing_begun { "below" } else { "above" }));
    }
    findings
}
