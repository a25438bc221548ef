//! The text around a listing: Markdown's fences, and the report of what was skipped.

use super::rows;
use crate::diagnostic::{Finding, Place, abridged};

/// Whether a row opens or closes a block of code in Markdown.
pub fn is_fence(row: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| row.trim_start().starts_with(fence))
}

/// The rows of a text but its fences, each with whether it stands between two.
pub fn fenced_rows(text: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let mut is_fenced = false;
    rows(text).filter_map(move |(row, text)| {
        is_fenced ^= is_fence(text);
        (!is_fence(text)).then_some((row, text, is_fenced))
    })
}

/// Rows of a file that follow one another, and are no part of its listing.
pub struct Skipped<'a> {
    pub first: usize,
    pub last: usize,
    /// The text of the first.
    pub text: &'a str,
}

impl Skipped<'_> {
    fn what(&self, side: &str) -> String {
        let Self { first, last, .. } = self;
        let rows =
            if first == last { format!("row {first}") } else { format!("rows {first} to {last}") };
        format!("skipped {rows}, {side} the listing")
    }

    /// For what is surely a title or prose. `side` is `above` or `below`.
    pub fn note(&self, side: &str) -> Finding {
        Finding::note(format!("{}: \"{}\"", self.what(side), abridged(self.text.trim())))
    }

    /// For what may have been meant as a part of the listing.
    pub fn warning(&self, side: &str) -> Finding {
        Finding::warning(self.what(side)).at(Place::row(self.first, self.text))
    }
}

/// A finding for each stretch of rows that was skipped. Each row says whether it is of the listing.
pub fn report_skipped<'a>(rows: impl Iterator<Item = (usize, &'a str, bool)>) -> Vec<Finding> {
    let rows: Vec<(usize, &str, bool)> = rows.collect();
    let stretches: Vec<&[(usize, &str, bool)]> = rows.chunk_by(|a, b| a.2 == b.2).collect();
    let report = |(at, stretch): (usize, &&[(usize, &str, bool)])| {
        let (&(first, text, is_listing), &(last, ..)) = stretch.first().zip(stretch.last())?;
        let skipped = (!is_listing).then_some(Skipped { first, last, text })?;
        Some(match at {
            0 => skipped.note("above"),
            _ if at + 1 == stretches.len() => skipped.note("below"),
            _ => {
                skipped.warning("inside").hint("it may be a wrapped line: join it to the one above")
            }
        })
    };
    stretches.iter().enumerate().filter_map(report).collect()
}
