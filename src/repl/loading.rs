//! LOAD and MERGE.

use std::path::Path;

use super::document::{Edit, EditScope, FileSnapshot};
use super::editing::NOTHING_CHANGED;
use super::{CommandResult, Turn};
use crate::catalog::Choice;
use crate::diagnostic::{Finding, abridged, counted};
use crate::frontend::{Opened, open};
use crate::machine::Restored;

impl Turn<'_> {
    fn open(&mut self, path: &Path) -> Result<Opened, Finding> {
        let choice = Choice { machine: None, dialect: self.state.dialect };
        open(path, choice, Some(self.session.model), self.front.files())
    }

    pub(super) fn load(&mut self, name: &str) -> CommandResult {
        let path = self.front.files().path_of(name);
        let opened = self.open(&path)?;
        self.load_opened(&path, opened);
        Ok(())
    }

    /// Takes a listing that has been read as the one to work on.
    pub(super) fn load_opened(&mut self, path: &Path, opened: Opened) {
        let Opened { model, mut loaded, file_bytes, rules } = opened;
        self.switch_to(model);
        let unsaved_lines = self.protect_unsaved_listing();
        self.session.apply_file_settings(&mut loaded);
        self.replace_listing(&loaded.listing, EditScope::Program);

        self.session.loaded_machine().note_file(file_bytes.as_deref().unwrap_or_default());
        self.front.use_folder_of(path);

        // SAVE alone can write neither to a bundled program nor to a stream.
        let is_file = file_bytes.is_some() && !self.front.files().is_stream(path);
        let file = is_file.then_some(path);
        // Saving over a file that held more than the listing, such as a title, would lose that.
        let replaceable_bytes = if loaded.has_extra_text { None } else { file_bytes };
        self.mark_saved(file, replaceable_bytes.clone());

        let size = self.session.size_summary();
        self.front.remark(&format!("loaded {size} for {} from {}", model.title, path.display()));
        self.remind_of_undo(unsaved_lines);
        self.report_loading(loaded.findings);
        if let Some(restored) = self.session.loaded_machine().restore_variables(&loaded.listing) {
            self.session.variables_file = match replaceable_bytes {
                Some(bytes) if is_file => Some(FileSnapshot { path: path.to_owned(), bytes }),
                _ => None,
            };
            self.report_restored(&restored);
        }
        if let Some(rules) = rules {
            self.tell_person(rules);
        }
    }

    /// Says which variables have been restored from a listing of them, and which could not be.
    pub(super) fn report_restored(&mut self, restored: &Restored) {
        if !restored.stored.is_empty() {
            let count = counted(restored.stored.len(), "variable");
            let names = abridged(&restored.stored.join(" "));
            self.front.remark(&format!("stored {count}: {names}"));
        }
        if !restored.taken.is_empty() {
            let names = abridged(&restored.taken.join(" "));
            let message = format!("these variables hold something else, and keep it: {names}");
            let warning = Finding::warning(message).hint("PURGE them, and LOAD the file again");
            self.front.report(&warning);
        }
    }

    pub(super) fn merge(&mut self, name: &str) -> CommandResult {
        let path = self.front.files().path_of(name);
        let Opened { model, loaded, .. } = self.open(&path)?;
        let in_use = self.session.model;
        if !model.is_same_machine(in_use) {
            let message = format!("{name} is for {}, and this is {}", model.title, in_use.title);
            return Err(Finding::error(message));
        }
        for finding in &loaded.findings {
            self.front.report(finding);
        }

        // A calculator's listing always loads from its first number, so its numbers say nothing,
        // and its lines go after the last.
        let offset =
            if self.session.is_calculator() { self.session.last_number().unwrap_or(0) } else { 0 };
        let mut edits: Vec<Edit> = Vec::new();
        let mut replaced: usize = 0;
        let mut changes_anything = false;
        for (number_in_file, text) in loaded.listing.iter() {
            let number = offset + number_in_file;
            if number > self.numbering().last {
                return Err(self.numbering().too_large());
            }
            let old_text = self.session.listing().get(number);
            if old_text.is_some() {
                replaced += 1;
            }
            changes_anything |= old_text != Some(text);
            edits.push(Edit::set(number, text));
        }
        if !changes_anything {
            return self.respond(NOTHING_CHANGED);
        }
        self.apply_edits(edits, EditScope::Lines);
        let merged = self.session.count_lines(loaded.listing.len());
        self.respond(&format!("merged {merged}, replacing {replaced}"))
    }
}
