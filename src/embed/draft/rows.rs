//! From the rows of a draft to the lines of a listing.

use super::Draft;
use crate::listing::Listing;
use crate::machine::Language;

/// The line that a row holds.
#[derive(Clone, Copy)]
pub struct RowLine<'a> {
    pub number: u32,
    /// The end of the row, as it was typed.
    pub text: &'a str,
}

impl<'a> RowLine<'a> {
    pub fn parse(language: &dyn Language, row: &'a str) -> Option<Self> {
        let (digits, text) = language.numbering().split(row)?;
        Some(Self { number: language.numbering().parse(digits)?, text })
    }
}

/// A row of a draft.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: &'a str,
    pub line: Option<RowLine<'a>>,
}

impl Row<'_> {
    /// Whether something has been typed in it that is no line.
    pub fn is_stray(&self) -> bool {
        self.line.is_none() && !self.text.trim().is_empty()
    }
}

impl Draft {
    /// Every row. A text that ends in `\n` has an empty one after that.
    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        let row = |text| Row { text, line: RowLine::parse(self.model.language, text) };
        self.text.split('\n').map(row).collect()
    }

    pub(in crate::embed) fn listing(&self) -> Listing {
        let mut listing = Listing::default();
        for line in self.rows().into_iter().filter_map(|row| row.line) {
            listing.set(line.number, Some(self.model.language.tidy(line.text)));
        }
        listing
    }

    /// The row that holds a line, counted from 0.
    pub fn row_of(&self, number: u32) -> Option<usize> {
        self.rows().iter().rposition(|row| row.line.is_some_and(|line| line.number == number))
    }
}
