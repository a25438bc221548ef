//! Numbered lines, and the way from a file's bytes to them.
//!
//! A *row* is a line of a text file, and a *line* is a numbered line of the program. A file is
//! decoded (`decode`), loses its wrappings (`wrappings`), and is then searched for lines
//! (`extract`, or a machine's own reader).

mod decode;
mod extract;
mod mark;
mod numbering;
mod surroundings;
mod typography;
mod wrappings;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub use decode::{Unreadable, decode, encoded_like, is_of_another_kind, latin1, rows};
pub use extract::{extract, is_sign_off, opens_with_mistyped_number};
pub use mark::Marked;
pub use numbering::Numbering;
pub use surroundings::{fenced_rows, is_fence, report_skipped};
pub use typography::{INVISIBLE, digit_like, digit_typed_as, straightened};
pub use wrappings::{Syntax, SyntaxMatch, is_encoded_mail, is_heading, unwrap};

/// The largest file that loads, in bytes.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// The longest line, in bytes, in a file or typed.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// The most lines that a file may hold.
pub const MAX_FILE_LINES: usize = 250_000;
/// The highest line number.
pub const MAX_LINE_NUMBER: u32 = 999_999_999;

/// One numbered line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its number.
    pub number: u32,
    /// What follows the number, as typed.
    pub text: String,
}

/// A program as it is edited: a map from number to text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    lines: BTreeMap<u32, String>,
}

impl Listing {
    /// The text of a line.
    pub fn get(&self, number: u32) -> Option<&str> {
        self.lines.get(&number).map(String::as_str)
    }

    /// Stores a line, or with `None` deletes it. Returns the text that it had.
    pub fn set(&mut self, number: u32, text: Option<String>) -> Option<String> {
        match text {
            Some(text) => self.lines.insert(number, text),
            None => self.lines.remove(&number),
        }
    }

    /// Adds one to the number of each line in a range, or subtracts one. The number that the line
    /// at that end moves to must be free.
    pub fn shift(&mut self, numbers: RangeInclusive<u32>, is_up: bool) {
        let mut moving = self.lines.split_off(numbers.start());
        let mut above = moving.split_off(&numbers.end().saturating_add(1));
        let next_number =
            |number: u32| if is_up { number.saturating_add(1) } else { number.saturating_sub(1) };
        let mut moved: BTreeMap<u32, String> =
            moving.into_iter().map(|(number, text)| (next_number(number), text)).collect();
        self.lines.append(&mut moved);
        self.lines.append(&mut above);
    }

    /// Every line, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, &str)> {
        self.range(0..=u32::MAX)
    }

    /// The lines within a range of numbers, in order.
    pub fn range(
        &self,
        numbers: RangeInclusive<u32>,
    ) -> impl DoubleEndedIterator<Item = (u32, &str)> {
        // `BTreeMap::range` panics on a range that runs backwards.
        let lines =
            if numbers.is_empty() { self.lines.range(0..0) } else { self.lines.range(numbers) };
        lines.map(|(&number, text)| (number, text.as_str()))
    }

    /// How many lines there are.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there is no line.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

/// A later line replaces an earlier one of the same number.
impl FromIterator<Line> for Listing {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Self {
        let mut listing = Self::default();
        for line in lines {
            listing.set(line.number, Some(line.text));
        }
        listing
    }
}
