//! A listing being edited: its lines, the way back and forward through its changes, and its file.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::rc::Rc;

use crate::listing::Listing;

/// UNDO goes back through this many changes.
pub const MAX_UNDO_LEVELS: usize = 10_000;

/// One part of a change.
#[derive(Clone)]
pub enum Edit {
    /// The new text of a line, or `None` to delete it.
    Line(u32, Option<String>),
    /// The lines of a range move up or down by one. INSERT would otherwise copy each of them.
    Shift { numbers: RangeInclusive<u32>, is_up: bool },
}

impl Edit {
    /// Makes the edit, and returns the one that takes it back, unless nothing has changed.
    pub fn make(self, listing: &mut Listing) -> Option<Self> {
        match self {
            Self::Line(number, text) if listing.get(number) == text.as_deref() => None,
            Self::Line(number, text) => Some(Self::Line(number, listing.set(number, text))),
            Self::Shift { numbers, is_up } => {
                let moved = |number: &u32| {
                    if is_up { number.saturating_add(1) } else { number.saturating_sub(1) }
                };
                let back = Self::Shift {
                    numbers: moved(numbers.start())..=moved(numbers.end()),
                    is_up: !is_up,
                };
                listing.shift(numbers, is_up);
                Some(back)
            }
        }
    }
}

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
    /// It is shared with the line editor while a line is typed.
    listing: Rc<Listing>,
    pub home: Home,
    undo: VecDeque<Change>,
    redo: Vec<Change>,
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

/// What one command does to the listing.
struct Change {
    edits: Vec<Edit>,
    reach: Reach,
    /// The home of the program that it brings, if it brings another.
    home: Option<Home>,
}

/// A change that has been made.
pub struct Made {
    /// Those of its edits that had an effect.
    pub edits: Vec<Edit>,
    pub reach: Reach,
}

impl Document {
    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn shared_listing(&self) -> Rc<Listing> {
        Rc::clone(&self.listing)
    }

    /// A count that goes up with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes one change, which one UNDO takes back.
    pub fn apply(&mut self, edits: Vec<Edit>, reach: Reach) -> Made {
        let (made, back) =
            self.make(Change { edits, reach, home: (reach == Reach::Program).then(Home::default) });
        if !back.edits.is_empty() {
            if self.undo.len() == MAX_UNDO_LEVELS {
                self.undo.pop_front();
            }
            self.undo.push_back(back);
            self.redo.clear();
        }
        made
    }

    /// Takes back the last change.
    pub fn undo(&mut self) -> Option<Made> {
        let change = self.undo.pop_back()?;
        let (made, back) = self.make(change);
        self.redo.push(back);
        Some(made)
    }

    /// Whether REDO would put another program in place of this one.
    pub fn would_redo_replace(&self) -> bool {
        self.redo
            .last()
            .is_some_and(|change| change.home.as_ref().is_some_and(|home| !home.saved.is_empty()))
    }

    /// Makes again the last change that was taken back.
    pub fn redo(&mut self) -> Option<Made> {
        let change = self.redo.pop()?;
        let (made, back) = self.make(change);
        self.undo.push_back(back);
        Some(made)
    }

    /// The edits that turn this listing into another.
    pub fn edits_to(&self, wanted: &Listing) -> Vec<Edit> {
        let gone = self.listing.iter().filter(|&(number, _)| wanted.get(number).is_none());
        let new = wanted.iter().filter(|&(number, text)| self.listing.get(number) != Some(text));
        gone.map(|(number, _)| Edit::Line(number, None))
            .chain(new.map(|(number, text)| Edit::Line(number, Some(text.to_owned()))))
            .collect()
    }

    /// Whether nothing would be lost, which is quicker to tell than how much.
    pub fn is_saved(&self) -> bool {
        self.listing.is_empty() || *self.listing == self.home.saved
    }

    /// How many lines differ from the saved ones. An empty listing has nothing to lose.
    pub fn unsaved_lines(&self) -> usize {
        self.edits_to(&self.home.saved).len().min(self.listing.len())
    }

    /// Makes a change, and also returns the change that takes it back.
    fn make(&mut self, Change { edits, reach, home }: Change) -> (Made, Change) {
        self.revision += 1;
        let mut made = Made { edits: Vec::new(), reach };
        let mut back: Vec<Edit> = Vec::new();
        for edit in edits {
            if let Some(opposite) = edit.clone().make(Rc::make_mut(&mut self.listing)) {
                made.edits.push(edit);
                back.push(opposite);
            }
        }
        back.reverse();
        let home = home.map(|home| std::mem::replace(&mut self.home, home));
        (made, Change { edits: back, reach, home })
    }
}
