//! Breaks the rows of a listing into columns, and the columns into pages.

use super::rows::{PrintedRow, StyledLine};
use crate::listing::Listing;
use crate::machine::Language;

/// The characters across a page.
pub const PAGE_CELLS: usize = 112;
/// The rows down a page.
const PAGE_ROWS: usize = 66;
/// The check code and the gap with which a column opens.
pub const CODE_CELLS: usize = 3;
/// The gap between two columns.
const GUTTER_CELLS: usize = 3;
const MOST_COLUMNS: usize = 4;

/// The rows of each column of a page. Every column is there, even if it is empty.
pub type Page<'a> = Vec<&'a [PrintedRow]>;

/// A listing, wrapped to the width of its columns.
pub struct Columns {
    /// How many columns a page has.
    count: usize,
    rows: Vec<PrintedRow>,
}

/// The cells from the start of one column to the start of the next.
pub fn column_pitch(column_count: usize) -> usize {
    (PAGE_CELLS + GUTTER_CELLS) / column_count
}

/// The cells that a column has for the text of a line.
fn text_width(column_count: usize) -> usize {
    column_pitch(column_count) - GUTTER_CELLS - CODE_CELLS
}

impl Columns {
    pub fn lay_out(language: &dyn Language, listing: &Listing) -> Self {
        let lines: Vec<StyledLine> =
            listing.iter().map(|(number, text)| StyledLine::new(language, number, text)).collect();
        let count = choose_column_count(&lines);
        let rows = lines.into_iter().flat_map(|line| line.wrap(text_width(count))).collect();
        Self { count, rows }
    }

    pub fn pages(&self) -> Vec<Page<'_>> {
        let mut pages: Vec<Page<'_>> = Vec::new();
        let mut rest = self.rows.as_slice();
        while !rest.is_empty() {
            let (page, after) = self.split_page(rest);
            pages.push(page);
            rest = after;
        }
        pages
    }

    /// The next page, and the rows that are left. The last page takes the least depth that holds
    /// its rows, so that its columns are of about one length.
    fn split_page<'a>(&self, rows: &'a [PrintedRow]) -> (Page<'a>, &'a [PrintedRow]) {
        for depth in rows.len().div_ceil(self.count)..PAGE_ROWS {
            let (page, rest) = self.fill_columns(rows, depth);
            if rest.is_empty() {
                return (page, rest);
            }
        }
        self.fill_columns(rows, PAGE_ROWS)
    }

    /// A page whose columns have `depth` rows at most, and the rows that are left.
    fn fill_columns<'a>(
        &self,
        mut rows: &'a [PrintedRow],
        depth: usize,
    ) -> (Page<'a>, &'a [PrintedRow]) {
        let mut page: Page<'a> = Vec::new();
        for _ in 0..self.count {
            let (column, rest) = rows.split_at(column_length(rows, depth));
            page.push(column);
            rows = rest;
        }
        (page, rows)
    }
}

/// A short listing has one column. Any other has as many as leave most of its lines whole.
fn choose_column_count(lines: &[StyledLine]) -> usize {
    if lines.len() <= PAGE_ROWS / 2 {
        return 1;
    }
    for count in (2..=MOST_COLUMNS).rev() {
        let wrapped = lines.iter().filter(|line| line.width() > text_width(count)).count();
        let tolerated = if count > 2 { lines.len() / 20 } else { lines.len() / 2 };
        if wrapped <= tolerated {
            return count;
        }
    }
    1
}

/// How many rows go in a column. A line stays in one column, unless it is longer than one.
fn column_length(rows: &[PrintedRow], depth: usize) -> usize {
    let is_between_lines = |&at: &usize| rows.get(at).is_none_or(|row| row.code.is_some());
    (1..=depth).rfind(is_between_lines).unwrap_or(depth).min(rows.len())
}
