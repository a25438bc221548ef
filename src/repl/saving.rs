//! SAVE, which asks before it replaces anything that would be lost.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::document::FileSnapshot;
use super::questions::Question;
use super::{CommandResult, Turn};
use crate::catalog::{self, Choice, Model, text_file};
use crate::diagnostic::Finding;
use crate::frontend::{Files, Reply, plain_reason};

/// A file that SAVE is about to write.
pub struct PlannedSave {
    content: Content,
    path: PathBuf,
    text: String,
}

enum Content {
    Listing,
    Variables,
}

/// Why writing over a file would lose something.
#[derive(Clone, Copy)]
enum OverwriteRisk {
    UnrelatedFile,
    ChangedElsewhere,
    HoldsMore,
}

impl OverwriteRisk {
    /// The words that follow the name of the file.
    fn description(self) -> &'static str {
        match self {
            Self::UnrelatedFile => "exists already",
            Self::ChangedElsewhere => "has been changed by something else",
            Self::HoldsMore => "holds more than the listing",
        }
    }
}

/// A path's extension in small letters, which is empty if it has none.
fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The identity of the file that writing to a path would replace. A stream is never replaced.
fn replaced_file(files: &mut dyn Files, path: &Path) -> Option<PathBuf> {
    let identity = files.identify(path)?;
    if files.is_stream(path) { None } else { Some(identity) }
}

fn file_holds(files: &mut dyn Files, path: &Path, expected: &[u8]) -> bool {
    files.read(path).is_ok_and(|bytes| bytes == expected)
}

impl Turn<'_> {
    /// Saves the listing. If there is none, it saves any programs that are in variables.
    pub(super) fn save(&mut self, name: Option<&str>) -> CommandResult {
        if self.session.is_empty() {
            let message = "the listing is empty, so nothing was saved".to_owned();
            return Err(Finding { message, ..self.session.empty_listing_note() });
        }
        if self.session.listing().is_empty() {
            return self.save_variables(name);
        }
        let last_path = self.session.document.saved.file.clone();
        let path = self.destination(name, last_path)?;
        let text = text_file(self.session.model, self.session.listing(), &extension_of(&path));
        let risk = self.listing_overwrite_risk(&path);
        self.save_unless_at_risk(PlannedSave { content: Content::Listing, path, text }, risk)
    }

    pub(super) fn save_variables(&mut self, name: Option<&str>) -> CommandResult {
        let model = self.session.model;
        let variables = self.session.machine().variables_as_listing();
        if variables.is_empty() {
            let message = format!("the variables of {} cannot be saved", model.title);
            return Err(Finding::error(message));
        }
        let last_path = self.session.variables_file.as_ref().map(|file| file.path.clone());
        let path = self.destination(name, last_path)?;
        let text = text_file(model, &variables, &extension_of(&path));
        let risk = self.variables_overwrite_risk(&path);
        self.save_unless_at_risk(PlannedSave { content: Content::Variables, path, text }, risk)
    }

    fn save_unless_at_risk(
        &mut self,
        save: PlannedSave,
        risk: Option<OverwriteRisk>,
    ) -> CommandResult {
        let Some(risk) = risk else { return self.write_file(save) };
        let problem = format!("{} {}", save.path.display(), risk.description());
        self.ask(format!("{problem}. Replace it?"), Question::Overwrite { save, problem });
        Ok(())
    }

    /// A risk needs the user's consent, so with nobody to ask it is an error.
    pub(super) fn answer_overwrite(
        &mut self,
        save: PlannedSave,
        problem: &str,
        reply: Reply,
    ) -> CommandResult {
        match reply {
            Reply::Yes => self.write_file(save),
            Reply::No | Reply::Neither => self.respond("not saved"),
            Reply::Nobody => Err(Finding::error(format!("not saved: {problem}"))
                .hint("save under another name, or remove that file first")),
        }
    }

    fn write_file(&mut self, save: PlannedSave) -> CommandResult {
        let PlannedSave { content, path, text } = save;
        self.front.files().write(&path, text.as_bytes()).map_err(|error| {
            Finding::error(format!("cannot save {}: {}", path.display(), plain_reason(&error)))
        })?;
        match content {
            Content::Listing => self.after_saving_listing(&path, &text),
            Content::Variables => self.after_saving_variables(&path, text),
        }
        Ok(())
    }

    fn after_saving_listing(&mut self, path: &Path, text: &str) {
        if !self.front.files().is_stream(path) {
            self.mark_saved(Some(path), Some(text.into()));
        }
        self.warn_of_other_extension(path);
        let lines = self.session.count_lines(self.session.listing().len());
        self.front.remark(&format!("saved {lines} to {}", path.display()));
        self.warn_of_other_dialect(path, text);
        self.warn_of_unsaved_programs();
    }

    fn after_saving_variables(&mut self, path: &Path, text: String) {
        if let Some(identity) = replaced_file(self.front.files(), path) {
            self.session.document.saved.forget_copy(&identity);
        }
        if !self.front.files().is_stream(path) {
            self.session.saved_programs = self.session.machine().stored_programs();
            self.session.variables_file =
                Some(FileSnapshot { path: path.to_owned(), bytes: text.into_bytes() });
            self.journal_variables();
            self.renew_journal();
        }
        self.front.remark(&format!(
            "saved the variables to {}, as a directory; LOAD stores them again",
            path.display()
        ));
    }

    /// The path to save to: the one that was typed, or else the last. It must be one for text.
    fn destination(
        &mut self,
        name: Option<&str>,
        last: Option<PathBuf>,
    ) -> Result<PathBuf, Finding> {
        let example = format!("SAVE game.{}", self.session.model.text_extension());
        let path = match (name, last) {
            (Some(name), _) => self.front.files().path_of(name),
            (None, Some(last)) => last,
            (None, None) => {
                let error = Finding::error("the listing has no file yet");
                return Err(error.hint(format!("give it one: {example}")));
            }
        };
        let extension = extension_of(&path);
        if let Some(format) = Model::format_of(&extension)
            && format.is_binary
        {
            let message =
                format!("not saved: SAVE writes text, and a .{extension} file holds bytes");
            let hint = format!("{example}; `typein convert --to {}` makes the bytes", format.name);
            return Err(Finding::error(message).hint(hint));
        }
        Ok(path)
    }

    /// Why saving the listing to a path would lose something, if it would.
    fn listing_overwrite_risk(&mut self, path: &Path) -> Option<OverwriteRisk> {
        let files = self.front.files();
        let saved = &self.session.document.saved;
        let identity = replaced_file(files, path)?;
        if let Some(copy) = saved.copies.iter().find(|copy| copy.path == identity) {
            let is_unchanged = file_holds(files, path, &copy.bytes);
            return if is_unchanged { None } else { Some(OverwriteRisk::ChangedElsewhere) };
        }
        if let Some(own_file) = &saved.file
            && files.identify(own_file) == Some(identity)
        {
            return Some(OverwriteRisk::HoldsMore);
        }
        // A folder is refused when it is written to, so there is nothing to ask.
        let is_folder =
            files.read(path).is_err_and(|error| error.kind() == ErrorKind::IsADirectory);
        if is_folder { None } else { Some(OverwriteRisk::UnrelatedFile) }
    }

    /// The same for the variables, which may replace only their own last file.
    fn variables_overwrite_risk(&mut self, path: &Path) -> Option<OverwriteRisk> {
        let files = self.front.files();
        let identity = replaced_file(files, path)?;
        if let Some(last) = &self.session.variables_file
            && files.identify(&last.path) == Some(identity)
            && file_holds(files, path, &last.bytes)
        {
            return None;
        }
        Some(OverwriteRisk::UnrelatedFile)
    }

    /// Notes that the listing is safe: in a file, or without a path as a bundled program. `bytes`
    /// are what the file holds, if that is the listing and nothing else.
    pub(super) fn mark_saved(&mut self, path: Option<&Path>, bytes: Option<Vec<u8>>) {
        let listing = self.session.listing().clone();
        let saved = &mut self.session.document.saved;
        saved.listing = listing;
        saved.file = path.map(Path::to_owned);
        if let Some(path) = path
            && let Some(identity) = self.front.files().identify(path)
        {
            saved.forget_copy(&identity);
            if let Some(bytes) = bytes {
                saved.copies.push(FileSnapshot { path: identity, bytes });
            }
        }
        self.journal_saved();
        self.renew_journal();
    }

    fn warn_of_other_extension(&mut self, path: &Path) {
        let model = self.session.model;
        let extension = extension_of(path);
        if let Some(other) = Model::for_extension(&extension)
            && !other.is_same_machine(model)
        {
            let warning = Finding::warning(format!("a .{extension} file loads as {}", other.title))
                .hint(format!("end its name in .{}", model.text_extension()));
            self.front.report(&warning);
        }
    }

    /// Plain text does not say which dialect it is in, and its words may not show that either.
    fn warn_of_other_dialect(&mut self, path: &Path, text: &str) {
        let model = self.session.model;
        if !self.front.wants_reminders() {
            return;
        }
        let Some(dialect) = model.dialect else { return };
        let reading =
            catalog::read(text.as_bytes(), &extension_of(path), Choice::default(), Some(model));
        if let Ok((read_as, _)) = reading
            && read_as != model
        {
            let message = format!("by its words alone this file loads as {}", read_as.title);
            let hint =
                format!("run it with --dialect {dialect}, or type DIALECT {dialect} before LOAD");
            self.front.report(&Finding::warning(message).hint(hint));
        }
    }

    fn warn_of_unsaved_programs(&mut self) {
        if !self.session.unsaved_programs().is_empty() {
            let extension = self.session.model.text_extension();
            let message = "the programs that were typed into variables are not in that file";
            let hint = format!("SAVE \"memory.{extension}\",VARS saves them");
            self.front.report(&Finding::warning(message).hint(hint));
        }
    }
}
