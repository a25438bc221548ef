//! A listing being edited: its lines, its undo and redo history, and its file.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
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
    pub fn set(number: u32, text: impl Into<String>) -> Self {
        Self::Line(number, Some(text.into()))
    }

    pub fn delete(number: u32) -> Self {
        Self::Line(number, None)
    }

    /// Stores a line, or deletes it if the text is blank.
    pub fn set_or_delete(number: u32, text: &str) -> Self {
        if text.trim().is_empty() { Self::delete(number) } else { Self::set(number, text) }
    }

    /// Makes the edit, and returns the one that takes it back, unless nothing has changed.
    pub fn apply(self, listing: &mut Listing) -> Option<Self> {
        match self {
            Self::Line(number, text) if listing.get(number) == text.as_deref() => None,
            Self::Line(number, text) => {
                let old_text = listing.set(number, text);
                Some(Self::Line(number, old_text))
            }
            Self::Shift { numbers, is_up } => {
                let distance = if is_up { 1 } else { -1 };
                let new_start = numbers.start().saturating_add_signed(distance);
                let new_end = numbers.end().saturating_add_signed(distance);
                listing.shift(numbers, is_up);
                Some(Self::Shift { numbers: new_start..=new_end, is_up: !is_up })
            }
        }
    }
}

/// What a change does to the meaning of line numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EditScope {
    /// A number still means the same place in the same program.
    Lines,
    /// Lines move to other numbers.
    Numbers,
    /// Another program takes the place of this one.
    Program,
}

/// A listing, with the history of its changes.
#[derive(Default)]
pub struct Document {
    /// The line editor shares the listing while a line is typed.
    listing: Rc<Listing>,
    pub saved: SavedState,
    undo_stack: VecDeque<Change>,
    redo_stack: Vec<Change>,
    revision: u64,
}

/// What has been saved of a listing, and where.
#[derive(Default)]
pub struct SavedState {
    /// The file that SAVE alone writes to.
    pub file: Option<PathBuf>,
    /// The files that hold this listing and nothing else, as `Files::identify` names them.
    pub copies: Vec<FileSnapshot>,
    /// The lines as they were last loaded or saved.
    pub listing: Listing,
    /// Tells this program from every other that the REPL has held.
    pub program: u32,
}

impl SavedState {
    /// Notes that a file no longer holds what it did.
    pub fn forget_copy(&mut self, identity: &Path) {
        self.copies.retain(|copy| copy.path != identity);
    }
}

/// A file, with the bytes that were last seen in it.
pub struct FileSnapshot {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// What one command does to the listing.
struct Change {
    edits: Vec<Edit>,
    scope: EditScope,
    /// If the change brings another program, what has been saved of that one.
    saved: Option<SavedState>,
}

/// A change that has been made.
pub struct AppliedChange {
    /// Those of its edits that had an effect.
    pub edits: Vec<Edit>,
    pub scope: EditScope,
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

    /// The file that SAVE alone writes to.
    pub fn file(&self) -> Option<&Path> {
        self.saved.file.as_deref()
    }

    /// Makes one change, which one UNDO takes back.
    pub fn apply(&mut self, edits: Vec<Edit>, scope: EditScope) -> AppliedChange {
        let saved = match scope {
            EditScope::Program => Some(SavedState::default()),
            EditScope::Lines | EditScope::Numbers => None,
        };
        let (applied, inverse) = self.apply_change(Change { edits, scope, saved });
        if !inverse.edits.is_empty() {
            if self.undo_stack.len() == MAX_UNDO_LEVELS {
                self.undo_stack.pop_front();
            }
            self.undo_stack.push_back(inverse);
            self.redo_stack.clear();
        }
        applied
    }

    /// Takes back the last change.
    pub fn undo(&mut self) -> Option<AppliedChange> {
        let change = self.undo_stack.pop_back()?;
        let (applied, inverse) = self.apply_change(change);
        self.redo_stack.push(inverse);
        Some(applied)
    }

    /// Whether REDO would put another program in place of this one.
    pub fn would_redo_replace(&self) -> bool {
        let next_program = self.redo_stack.last().and_then(|change| change.saved.as_ref());
        next_program.is_some_and(|saved| !saved.listing.is_empty())
    }

    /// Makes again the last change that was taken back.
    pub fn redo(&mut self) -> Option<AppliedChange> {
        let change = self.redo_stack.pop()?;
        let (applied, inverse) = self.apply_change(change);
        self.undo_stack.push_back(inverse);
        Some(applied)
    }

    /// The edits that turn this listing into another.
    pub fn edits_to(&self, wanted: &Listing) -> Vec<Edit> {
        let mut edits: Vec<Edit> = Vec::new();
        for (number, _) in self.listing.iter() {
            if wanted.get(number).is_none() {
                edits.push(Edit::delete(number));
            }
        }
        for (number, text) in wanted.iter() {
            if self.listing.get(number) != Some(text) {
                edits.push(Edit::set(number, text));
            }
        }
        edits
    }

    /// Whether nothing would be lost, which is quicker to tell than how much.
    pub fn is_saved(&self) -> bool {
        self.listing.is_empty() || *self.listing == self.saved.listing
    }

    /// How many lines differ from the saved ones. An empty listing has nothing to lose.
    pub fn unsaved_lines(&self) -> usize {
        self.edits_to(&self.saved.listing).len().min(self.listing.len())
    }

    /// Makes a change, and also returns the change that takes it back.
    fn apply_change(&mut self, change: Change) -> (AppliedChange, Change) {
        self.revision += 1;
        let scope = change.scope;
        let mut applied = AppliedChange { edits: Vec::new(), scope };
        let mut inverse = Change { edits: Vec::new(), scope, saved: None };
        for edit in change.edits {
            if let Some(opposite) = edit.clone().apply(Rc::make_mut(&mut self.listing)) {
                applied.edits.push(edit);
                inverse.edits.push(opposite);
            }
        }
        inverse.edits.reverse();
        if let Some(saved) = change.saved {
            inverse.saved = Some(std::mem::replace(&mut self.saved, saved));
        }
        (applied, inverse)
    }
}
