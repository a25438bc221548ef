//! Text that is pasted at the prompt. A page of a listing is read as LOAD reads a file; anything
//! else is taken a line at a time.

use super::command::{Command, first_word};
use super::document::Reach;
use super::{Outcome, Repl};
use crate::catalog::{self, Choice, Model};
use crate::codes::split_code;
use crate::console::{Paste, Reply};
use crate::diagnostic::{Finding, counted};
use crate::listing::{Fit, unwrap};
use crate::machine::{Loaded, WholeProgram};

/// What a paste is judged against.
#[derive(Clone, Copy)]
pub struct PasteReader {
    pub model: &'static Model,
    pub dialect: Option<&'static Model>,
    pub has_listing: bool,
}

/// A paste that holds a listing.
struct Page {
    model: &'static Model,
    loaded: Loaded,
    /// Whether it would do as well for lines to be run at once, as a program of RPL does.
    is_doubtful: bool,
    /// Whether it is a calculator's numbered program and nothing else, so that more steps may
    /// follow.
    opens_entry: bool,
}

impl PasteReader {
    /// A page ends at a command, such as RUN, unless it is an article that goes on after that.
    pub fn divide(self, rows: &[String]) -> Paste {
        let language = self.model.language;
        // A sentence may start with Save or Load, but a command is all in one case.
        let is_command = |row: &String| {
            let (word, _) = first_word(row);
            let is_one_case = word == word.to_uppercase() || word == word.to_lowercase();
            is_one_case && Command::parse(row, language.numbering()).is_some()
        };
        let length = rows.iter().position(is_command).unwrap_or(rows.len());
        let start = rows.get(..length).unwrap_or(rows);
        let has_prose =
            start.iter().any(|row| row.contains(char::is_lowercase) && self.is_foreign(row));
        let whole = rows.join("\n");
        if has_prose && (self.is_only_prose(&whole) || self.read(&whole).is_some()) {
            Paste::Page(rows.len())
        } else if length > 1 && self.read(&start.join("\n")).is_some() {
            Paste::Page(length)
        } else {
            Paste::Lines(length.max(1))
        }
    }

    /// A page that is copied from a browser may lose all its line ends.
    pub fn is_page_in_one_row(self, row: &str) -> bool {
        const LONGER_THAN_ANY_LINE: usize = 255;
        let language = self.model.language;
        // On a calculator, what is merely plausible may still be keystrokes that work.
        let is_no_code = || match language.fit(row) {
            Fit::Foreign => true,
            Fit::Plausible => !language.is_calculator(),
            Fit::Typical => false,
        };
        row.len() > LONGER_THAN_ANY_LINE
            // In hex, the `A` that opens a sentence would pass for an address.
            && (!self.is_numbered(row) || language.addressed_listing().is_some() && language.fit(row) == Fit::Foreign)
            && is_no_code()
            && Command::parse(row, language.numbering()).is_none()
            && self.read(row).is_some_and(|page| page.loaded.listing.len() > 1)
    }

    fn is_numbered(self, row: &str) -> bool {
        split_code(row).is_some() || self.model.language.numbering().split(row).is_some()
    }

    fn is_foreign(self, row: &str) -> bool {
        !row.trim().is_empty()
            && !self.is_numbered(row)
            && self.model.language.fit(row) == Fit::Foreign
    }

    /// An article whose listing is a picture, say. A title such as `End` may pass for code.
    fn is_only_prose(self, text: &str) -> bool {
        let rows = || text.lines().filter(|row| !row.trim().is_empty());
        let sentences =
            rows().filter(|row| row.contains(char::is_lowercase) && self.is_foreign(row)).count();
        sentences > 2 && 3 * sentences > 2 * rows().count()
    }

    fn read(self, text: &str) -> Option<Page> {
        let own = self.model.language;
        let has_typical_row = |model: &Model| {
            let rows = unwrap(text, model.language).text;
            rows.lines().any(|row| {
                model.language.fit(split_code(row).map_or(row, |(_, line)| line)) == Fit::Typical
            })
        };
        let choice = Choice { machine: None, dialect: self.dialect };
        if let Ok((model, loaded)) = catalog::read(text.as_bytes(), "", choice, Some(self.model))
            && model.name() != self.model.name()
            && (has_typical_row(model)
                || loaded.holds_more
                    && model.language.is_recognisable(&loaded.listing)
                    && !has_typical_row(self.model))
        {
            return Some(Page { model, loaded, is_doubtful: false, opens_entry: false });
        }
        // Lines that join a listing are in its dialect.
        let dialect = if self.has_listing { Some(self.model) } else { self.dialect };
        let choice = Choice { machine: Model::named(self.model.name()), dialect };
        let (model, loaded) = catalog::read(text.as_bytes(), "", choice, None).ok()?;
        let rows = unwrap(text, own).text;
        let rows = || rows.lines().filter(|row| !row.trim().is_empty());
        let mut is_doubtful = false;
        let mut opens_entry = false;
        if own.is_calculator() {
            // The loader numbers a calculator's lines from the first, so only a whole program will
            // do.
            let is_numbered =
                rows().any(|row| own.opens_program(split_code(row).map_or(row, |(_, line)| line)));
            let is_article = loaded.holds_more && rows().any(|row| self.is_foreign(row));
            let program = own.whole_program(&loaded.listing);
            if !(is_numbered
                || program.is_some()
                || is_article && !self.has_listing && has_typical_row(model))
            {
                return None;
            }
            opens_entry = is_numbered && !is_article;
            is_doubtful =
                !is_numbered && !loaded.holds_more && program == Some(WholeProgram::OrObject);
        } else if own.addressed_listing().is_none()
            && !rows().any(|row| self.is_foreign(row))
            && !rows().all(|row| self.is_numbered(row))
        {
            // Its other rows are statements, to be run at once.
            return None;
        }
        (!loaded.listing.is_empty() || !loaded.findings.is_empty()).then_some(Page {
            model,
            loaded,
            is_doubtful,
            opens_entry,
        })
    }
}

impl Repl<'_> {
    pub(super) fn paste_reader(&self) -> PasteReader {
        PasteReader {
            model: self.desk.model,
            dialect: self.dialect,
            has_listing: !self.desk.document.listing().is_empty(),
        }
    }

    pub(super) fn paste(&mut self, text: &str) -> Outcome {
        let Some(Page { model, loaded, is_doubtful, opens_entry }) = self.paste_reader().read(text)
        else {
            if self.paste_reader().is_only_prose(text) {
                return Err(Finding::error(
                    "nothing was stored or run: no listing was found in this text",
                )
                .into());
            }
            return self.obey_rows(text);
        };
        if model.name() != self.desk.model.name() && !self.offer_machine(model, "listing") {
            let refusal = Finding::error(format!(
                "nothing was stored: this is a listing for {}",
                model.title
            ));
            return Err(refusal
                .hint(format!("type MACHINE {}, and paste it again", model.name()))
                .into());
        }
        if is_doubtful {
            let lines = counted(loaded.listing.len(), self.numbering().noun);
            match self.console.confirm(&format!(
                "Make these {lines} the listing? n puts the program on the stack."
            )) {
                Reply::Yes => {}
                Reply::No | Reply::Nobody => return self.obey_rows(text),
                Reply::Neither => return self.say("it was neither stored nor run"),
            }
        }
        self.switch_to(model);
        if model.language.is_calculator() && !self.desk.document.listing().is_empty() {
            // As when its lines are typed over the old ones, it is still the same file's program.
            self.replace_listing(&loaded.listing, Reach::Lines);
            self.desk.abandon("the program has been replaced");
            self.console.remark(&format!(
                "stored {} in place of the listing, which UNDO brings back",
                self.extent()
            ));
        } else {
            self.store_all(&loaded.listing);
        }
        self.desk.is_in_program_mode = opens_entry;
        self.desk.from_loading = (self.desk.document.revision(), loaded.findings);
        self.report_loading();
        Ok(())
    }
}
