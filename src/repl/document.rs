//! A listing being edited: its lines, the way back through its changes, and its file.

use std::collections::VecDeque;
use std::path::PathBuf;

use crate::listing::Listing;

/// UNDO goes back through this many changes.
pub const MAX_UNDO_LEVELS: usize = 10_000;

/// The new text of a line, or `None` to delete it.
pub type Edit = (u32, Option<String>);

/// What a change does to the meaning of line numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// A number still means the same place in the same program.
    Lines,
    /// Lines move to other numbers.
    Numbers,
    /// It is another program.
    Program,
}

#[derive(Default)]
pub struct Document {
    listing: Listing,
    pub home: Home,
    undo: VecDeque<Undo>,
    revision: u64,
}

/// Where the listing is kept.
#[derive(Default)]
pub struct Home {
    /// The file that SAVE alone writes to.
    pub file: Option<PathBuf>,
    /// The files that hold this listing and nothing else, with the bytes last seen in each.
    pub copies: Vec<(PathBuf, Vec<u8>)>,
    /// The lines as they were last loaded or saved.
    pub saved: Listing,
}

struct Undo {
    edits: Vec<Edit>,
    reach: Reach,
    /// The home of the program that was replaced.
    home: Option<Home>,
}

impl Document {
    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// A count that goes up with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes one change, which one UNDO takes back. Returns the numbers of the lines that changed.
    pub fn apply(&mut self, edits: Vec<Edit>, reach: Reach) -> Vec<u32> {
        let edits = self.exchange(edits);
        let changed = numbers(&edits);
        let home = (reach == Reach::Program).then(|| std::mem::take(&mut self.home));
        if !edits.is_empty() {
            if self.undo.len() == MAX_UNDO_LEVELS {
                self.undo.pop_front();
            }
            self.undo.push_back(Undo { edits, reach, home });
        }
        changed
    }

    /// Takes back the last change. Returns its reach and the numbers of its lines.
    pub fn undo(&mut self) -> Option<(Reach, Vec<u32>)> {
        let Undo { edits, reach, home } = self.undo.pop_back()?;
        if let Some(home) = home {
            self.home = home;
        }
        Some((reach, numbers(&self.exchange(edits))))
    }

    /// The edits that turn this listing into another.
    pub fn edits_to(&self, wanted: &Listing) -> Vec<Edit> {
        let gone = self.listing.iter().filter(|&(number, _)| wanted.get(number).is_none());
        let new = wanted.iter().filter(|&(number, text)| self.listing.get(number) != Some(text));
        gone.map(|(number, _)| (number, None))
            .chain(new.map(|(number, text)| (number, Some(text.to_owned()))))
            .collect()
    }

    /// Whether nothing would be lost, which is quicker to tell than how much.
    pub fn is_saved(&self) -> bool {
        self.listing.is_empty() || self.listing == self.home.saved
    }

    /// How many lines differ from the saved ones. An empty listing has nothing to lose.
    pub fn unsaved_lines(&self) -> usize {
        self.edits_to(&self.home.saved).len().min(self.listing.len())
    }

    /// Makes edits to different lines, and returns the edits that take them back.
    fn exchange(&mut self, edits: Vec<Edit>) -> Vec<Edit> {
        self.revision += 1;
        let mut earlier: Vec<Edit> = Vec::new();
        for (number, text) in edits {
            if self.listing.get(number) != text.as_deref() {
                earlier.push((number, self.listing.set(number, text)));
            }
        }
        earlier
    }
}

fn numbers(edits: &[Edit]) -> Vec<u32> {
    edits.iter().map(|&(number, _)| number).collect()
}
