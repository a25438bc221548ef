//! Decides whether pasted text is a page of a listing, and reads it if so.

use super::classify::without_check_code;
use super::command::Command;
use super::operands::first_word;
use crate::catalog::{self, Choice, Model};
use crate::codes::split_code;
use crate::frontend::Paste;
use crate::listing::{SyntaxMatch, unwrap};
use crate::machine::{Loaded, WholeProgram};

/// What a paste is judged against.
#[derive(Clone, Copy)]
pub struct PasteReader {
    /// The machine in use.
    pub model: &'static Model,
    /// The dialect that the user has chosen.
    pub dialect: Option<&'static Model>,
    pub has_listing: bool,
}

/// A paste that holds a listing.
pub struct PastedPage {
    pub model: &'static Model,
    pub loaded: Loaded,
    pub kind: PageKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PageKind {
    Listing,
    /// A calculator's numbered program and nothing else, so more steps may follow.
    NumberedProgram,
    /// Lines that would do as well to be run at once, as a program of RPL does.
    ListingOrObject,
}

impl PasteReader {
    /// Says how many rows at the start of a paste belong together. A page ends at a command, such
    /// as RUN, unless it is an article that goes on after that.
    pub fn classify_paste(self, rows: &[String]) -> Paste {
        let length = rows.iter().position(|row| self.is_command(row)).unwrap_or(rows.len());
        let before_command = rows.get(..length).unwrap_or(rows);
        let has_prose = before_command.iter().any(|row| self.is_prose(row));
        let whole = rows.join("\n");
        if has_prose && (self.is_only_prose(&whole) || self.read(&whole).is_some()) {
            Paste::Page(rows.len())
        } else if length > 1 && self.read(&before_command.join("\n")).is_some() {
            Paste::Page(length)
        } else {
            Paste::Lines(length.max(1))
        }
    }

    /// Whether a row is a page that lost all its line ends, as one copied from a browser may.
    pub fn is_page_in_one_row(self, row: &str) -> bool {
        const LONGER_THAN_ANY_LINE: usize = 255;
        let language = self.model.language;
        if row.len() <= LONGER_THAN_ANY_LINE {
            return false;
        }
        let could_be_one_line = match language.classify_row(row) {
            SyntaxMatch::Typical => true,
            // On a calculator, what is merely plausible may still be keystrokes that work.
            SyntaxMatch::Plausible => self.is_numbered(row) || language.is_calculator(),
            // In hex, the `A` that opens a sentence would pass for an address.
            SyntaxMatch::Foreign => self.is_numbered(row) && language.addressed_listing().is_none(),
        };
        if could_be_one_line || Command::parse(row, language).is_some() {
            return false;
        }
        self.read(row).is_some_and(|page| page.loaded.listing.len() > 1)
    }

    /// Whether a text has no code, like an article whose listing is a picture. A few rows may pass
    /// for code all the same, as the title `End` does.
    pub fn is_only_prose(self, text: &str) -> bool {
        let sentences = filled_rows(text).filter(|row| self.is_prose(row)).count();
        sentences > 2 && 3 * sentences > 2 * filled_rows(text).count()
    }

    /// The listing in a paste, or `None` if the paste is to be taken a line at a time.
    pub fn read(self, text: &str) -> Option<PastedPage> {
        self.read_for_other_machine(text).or_else(|| self.read_for_own_machine(text))
    }

    fn read_for_other_machine(self, text: &str) -> Option<PastedPage> {
        let choice = Choice { machine: None, dialect: self.dialect };
        let (model, loaded) = catalog::read(text.as_bytes(), "", choice, Some(self.model)).ok()?;
        if model.is_same_machine(self.model) {
            return None;
        }
        let is_convincing = has_typical_row(model, text)
            || (loaded.has_extra_text
                && model.language.is_recognisable(&loaded.listing)
                && !has_typical_row(self.model, text));
        is_convincing.then_some(PastedPage { model, loaded, kind: PageKind::Listing })
    }

    fn read_for_own_machine(self, text: &str) -> Option<PastedPage> {
        let language = self.model.language;
        // Lines that join a listing are in its dialect.
        let dialect = if self.has_listing { Some(self.model) } else { self.dialect };
        let choice = Choice { machine: Model::named(self.model.name()), dialect };
        let (model, loaded) = catalog::read(text.as_bytes(), "", choice, None).ok()?;
        if loaded.listing.is_empty() && loaded.findings.is_empty() {
            return None;
        }
        let rows = unwrap(text, language).text;
        let kind = if language.is_calculator() {
            self.calculator_page_kind(text, &rows, &loaded)?
        } else if language.addressed_listing().is_none() && self.has_immediate_statements(&rows) {
            return None;
        } else {
            PageKind::Listing
        };
        Some(PastedPage { model, loaded, kind })
    }

    /// What a paste at a calculator is, unless it is keystrokes. The loader numbers a calculator's
    /// lines from the first, so only a whole program will do. `rows` is `text`, unwrapped.
    fn calculator_page_kind(self, text: &str, rows: &str, loaded: &Loaded) -> Option<PageKind> {
        let language = self.model.language;
        let is_article = loaded.has_extra_text && filled_rows(rows).any(|row| self.is_foreign(row));
        if filled_rows(rows).any(|row| language.opens_program(without_check_code(row))) {
            return Some(if is_article { PageKind::Listing } else { PageKind::NumberedProgram });
        }
        match language.whole_program(&loaded.listing) {
            Some(WholeProgram::OrObject) if !loaded.has_extra_text => {
                Some(PageKind::ListingOrObject)
            }
            Some(WholeProgram::OrObject | WholeProgram::Listing) => Some(PageKind::Listing),
            None if is_article && !self.has_listing && has_typical_row(self.model, text) => {
                Some(PageKind::Listing)
            }
            None => None,
        }
    }

    /// Whether some rows have no number, and all of those are statements to be run at once.
    fn has_immediate_statements(self, rows: &str) -> bool {
        filled_rows(rows).all(|row| !self.is_foreign(row))
            && filled_rows(rows).any(|row| !self.is_numbered(row))
    }

    fn is_command(self, row: &str) -> bool {
        // A sentence may start with Save or Load, but a command is all in one case.
        let (word, _) = first_word(row);
        let is_one_case = word == word.to_uppercase() || word == word.to_lowercase();
        is_one_case && Command::parse(row, self.model.language).is_some()
    }

    fn is_numbered(self, row: &str) -> bool {
        split_code(row).is_some() || self.model.language.numbering().split(row).is_some()
    }

    /// Whether a row has no number, and makes no sense on the machine in use.
    fn is_foreign(self, row: &str) -> bool {
        !row.trim().is_empty()
            && !self.is_numbered(row)
            && self.model.language.classify_row(row) == SyntaxMatch::Foreign
    }

    fn is_prose(self, row: &str) -> bool {
        row.contains(char::is_lowercase) && self.is_foreign(row)
    }
}

/// The rows of a text that are not blank.
pub fn filled_rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|row| !row.trim().is_empty())
}

fn has_typical_row(model: &Model, text: &str) -> bool {
    let rows = unwrap(text, model.language).text;
    rows.lines()
        .any(|row| model.language.classify_row(without_check_code(row)) == SyntaxMatch::Typical)
}
