//! Recovers a listing from print that may be misread: the rows of a picture, or OCR text.
//!
//! A [`Source`] offers rows of cells, each with its guesses (`print`). The rows are put in order
//! (`torn`, `pairing`, `columns`), those that start lines are found (`numbers`, `sequence`), and
//! wrapped rows are joined to them (`wrapping`). Each line is read with a `model` of its language
//! (`lattice`), and its readings are ranked (`judge`). The source learns from that (`lessons`), and
//! all is done again. `doubts` says what is still unsure, and `ordering` makes the listing.

mod columns;
mod doubts;
mod judge;
mod lattice;
mod lessons;
mod model;
mod numbers;
mod ordering;
mod pairing;
mod print;
mod reader;
mod sequence;
mod text;
mod torn;
mod unnumbered;
mod wrapping;

pub use lessons::Lesson;
pub use print::{Cell, Guess, MARKED_SPACE, Row, STRAY_CHARACTER};
pub use reader::recover;
pub use text::mend;

use crate::catalog::{Choice, Model};
use crate::diagnostic::Finding;
use crate::listing::{Line, Listing};
use crate::machine::Scheme;

/// Print that can be looked at again, once it is known what most of it says.
pub trait Source {
    /// The rows of each page in turn, from the top.
    fn rows(&self) -> Vec<Row>;

    /// Takes note of how some cells were read.
    fn learn(&mut self, lessons: &[Lesson]);

    /// Whether cells stand exactly where they were printed, so that spaces can be counted.
    fn is_exact(&self) -> bool;
}

/// What the user has said about a page.
#[derive(Clone, Copy, Default)]
pub struct Clues {
    pub choice: Choice,
    /// The check codes that stand before its lines.
    pub scheme: Option<Scheme>,
}

/// A listing as it was read.
pub struct Recovered {
    pub model: &'static Model,
    pub lines: Vec<RecoveredLine>,
    /// What concerns no one line.
    pub notes: Vec<Finding>,
    /// The id of the first cell of each line that was found, whether it is kept or not.
    pub line_starts: Vec<usize>,
}

pub struct RecoveredLine {
    pub number: u32,
    pub text: String,
    pub doubts: Vec<Finding>,
    /// The ids of its number's cells.
    pub number_cells: Vec<usize>,
    /// The id of each cell of its text, after the byte at which its character starts.
    pub text_cells: Vec<(usize, usize)>,
    page: usize,
    /// Whether it was plainly a line as it stood.
    is_certain: bool,
    /// Whether its number stood apart from it, and may not be its own.
    is_torn: bool,
    /// Whether it parses.
    is_sound: bool,
}

impl Recovered {
    pub fn listing(&self) -> Listing {
        self.lines
            .iter()
            .map(|line| Line { number: line.number, text: line.text.clone() })
            .collect()
    }
}
