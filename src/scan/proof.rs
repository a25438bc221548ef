//! A listing that has been read, laid out for proofreading.

use std::collections::BTreeMap;
use std::ops::Range;

use super::sheet::Sheet;
use super::strip::{self, Region, Strip};
use crate::catalog::{self, Choice, Model};
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::machine::Loaded;
use crate::repair::{Recovered, RecoveredLine};

pub struct Proof {
    pub model: &'static Model,
    pub listing: Listing,
    pub lines: Vec<ProofLine>,
    /// What concerns no one line.
    pub notes: Vec<Finding>,
}

/// A line as it was read from a picture or from OCR text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProofLine {
    /// The line with its number.
    pub row: String,
    /// What the picture shows there, if there is a picture.
    pub strip: Option<Strip>,
    /// The places where it may be misread.
    pub doubts: Vec<Doubt>,
}

/// A place where a line may be misread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Doubt {
    /// Why, in words.
    pub finding: Finding,
    /// The bytes of the row that are meant.
    pub span: Range<usize>,
    /// Where they are in the strip.
    pub region: Option<Region>,
    /// The other reading, if there is one: bytes of the row, and what to put in their place.
    pub other: Option<(Range<usize>, String)>,
}

impl Proof {
    /// OCR text has no `sheets`.
    pub fn new(recovered: Recovered, sheets: &[Sheet], choice: Choice) -> Self {
        let listing = recovered.listing();
        let machine = recovered.model;
        // The dialect is chosen as it would be for the same listing in a file.
        let text = machine.language.as_text_file(&listing);
        let reading = catalog::read(text.as_bytes(), machine.text_extension(), choice, None);
        let model = reading.map_or(machine, |(model, _)| model);
        let lines = recovered.lines.iter().map(|line| proof_line(line, model, sheets)).collect();
        Self { model, listing, lines, notes: recovered.notes }
    }

    /// The doubts of all the lines, and then the notes.
    pub fn findings(&self) -> Vec<Finding> {
        let doubts = self.lines.iter().flat_map(|line| &line.doubts);
        doubts.map(|doubt| &doubt.finding).chain(&self.notes).cloned().collect()
    }

    pub fn into_loaded(self) -> Loaded {
        Loaded {
            findings: self.findings(),
            listing: self.listing,
            has_extra_text: true,
            ..Loaded::default()
        }
    }
}

impl ProofLine {
    /// The row with the other readings of some doubts, each given by its place among them. Of two
    /// that overlap, the later in the row is taken.
    pub fn row_with(&self, taken: &[usize]) -> String {
        let doubts = taken.iter().filter_map(|&index| self.doubts.get(index));
        let mut others: Vec<&(Range<usize>, String)> =
            doubts.filter_map(|doubt| doubt.other.as_ref()).collect();
        others.sort_by_key(|(span, _)| span.start);
        let mut row = self.row.clone();
        let mut untouched = row.len();
        for (span, replacement) in others.into_iter().rev() {
            if span.end <= untouched && row.get(span.clone()).is_some() {
                row.replace_range(span.clone(), replacement);
                untouched = span.start;
            }
        }
        row
    }
}

fn proof_line(line: &RecoveredLine, model: &Model, sheets: &[Sheet]) -> ProofLine {
    let row = model.language.numbering().show(line.number, &line.text);
    let shift = row.len() - line.text.len();
    let number_cells = line.number_cells.iter().map(|&id| (0, id));
    let text_cells = line.text_cells.iter().map(|&(at, id)| (at + shift, id));
    let cells: Vec<(usize, usize)> = number_cells.chain(text_cells).collect();
    let (strip, regions) = strip::cut(sheets, cells.iter().map(|&(_, id)| id)).unzip();
    let regions = regions.unwrap_or_default();

    let mut doubts: Vec<Doubt> = Vec::new();
    for finding in &line.doubts {
        let span = finding.place.as_ref().map_or(0..0, |place| place.span.clone());
        let other = finding.fixes().first().map(|fix| {
            (fix.span().start + shift..fix.span().end + shift, fix.replacement().to_owned())
        });
        let region = region(&span, &cells, &regions);
        doubts.push(Doubt { finding: finding.clone(), span, region, other });
    }
    ProofLine { row, strip, doubts }
}

/// Where some bytes of a row are in its strip, as far as the end of the printed row that they start
/// in. An empty span stands for the cell at it.
fn region(
    span: &Range<usize>,
    cells: &[(usize, usize)],
    regions: &BTreeMap<usize, Region>,
) -> Option<Region> {
    let start = cells.partition_point(|&(at, _)| at < span.start).min(cells.len().checked_sub(1)?);
    let mut region = regions.get(&cells.get(start)?.1)?.clone();
    for (_, id) in cells.iter().skip(start).take_while(|&&(at, _)| at < span.end) {
        if let Some(next) = regions.get(id).filter(|next| next.down == region.down) {
            region.across.end = next.across.end;
        }
    }
    Some(region)
}
