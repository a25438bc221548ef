//! SAVE, which asks before it replaces anything that would be lost.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::document::FileSnapshot;
use super::loading::typed_path;
use super::{CommandResult, Repl};
use crate::catalog::{self, Choice, Model, text_file};
use crate::console::{Files, Reply, plain_reason};
use crate::diagnostic::Finding;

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
fn replaced_file(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    let identity = files.identify(path)?;
    if files.is_stream(path) { None } else { Some(identity) }
}

fn file_holds(files: &mut dyn Files, path: &Path, expected: &[u8]) -> bool {
    files.read(path).is_ok_and(|bytes| bytes == expected)
}

impl Repl<'_> {
    /// Saves the listing. If there is none, it saves any programs that are in variables.
    pub(super) fn save(&mut self, name: Option<&str>) -> CommandResult {
        if self.session.is_empty() {
            let message = "the listing is empty, so nothing was saved".to_owned();
            return Err(Finding { message, ..self.session.empty_listing_note() }.into());
        }
        if self.session.listing().is_empty() {
            return self.save_variables(name);
        }
        let path = self.destination(name, self.session.document.file())?;
        let text = text_file(self.session.model, self.session.listing(), &extension_of(&path));
        let risk = self.listing_overwrite_risk(&path);
        if !self.confirm_overwrite(&path, risk)? {
            return self.respond("not saved");
        }
        self.write_file(&path, &text)?;
        if !self.console.files().is_stream(&path) {
            self.mark_saved(Some(&path), Some(text.clone().into_bytes()));
        }

        self.warn_of_other_extension(&path);
        let lines = self.session.count_lines(self.session.listing().len());
        self.console.remark(&format!("saved {lines} to {}", path.display()));
        self.warn_of_other_dialect(&path, &text);
        self.warn_of_unsaved_programs();
        Ok(())
    }

    pub(super) fn save_variables(&mut self, name: Option<&str>) -> CommandResult {
        let model = self.session.model;
        let variables = self.session.machine().variables_as_listing();
        if variables.is_empty() {
            let message = format!("the variables of {} cannot be saved", model.title);
            return Err(Finding::error(message).into());
        }
        let last_file = self.session.variables_file.as_ref();
        let path = self.destination(name, last_file.map(|file| file.path.as_path()))?;
        let text = text_file(model, &variables, &extension_of(&path));

        let files = self.console.files();
        let replaced = replaced_file(files, &path);
        let risk = match (&replaced, last_file) {
            (None, _) => None,
            (Some(_), Some(last))
                if files.identify(&last.path) == replaced
                    && file_holds(files, &path, &last.bytes) =>
            {
                None
            }
            (Some(_), _) => Some(OverwriteRisk::UnrelatedFile),
        };
        if !self.confirm_overwrite(&path, risk)? {
            return self.respond("not saved");
        }
        self.write_file(&path, &text)?;

        if let Some(identity) = &replaced {
            self.session.document.saved.forget_copy(identity);
        }
        if !self.console.files().is_stream(&path) {
            self.session.saved_programs = self.session.machine().stored_programs();
            self.session.variables_file =
                Some(FileSnapshot { path: path.clone(), bytes: text.into_bytes() });
            self.journal_variables();
            self.renew_journal();
        }
        self.respond(&format!(
            "saved the variables to {}, as a directory; LOAD stores them again",
            path.display()
        ))
    }

    /// The path to save to: the one that was typed, or else the last. It must be one for text.
    fn destination(&self, name: Option<&str>, last: Option<&Path>) -> Result<PathBuf, Finding> {
        let example = format!("SAVE game.{}", self.session.model.text_extension());
        let path = match (name, last) {
            (Some(name), _) => typed_path(name),
            (None, Some(last)) => last.to_owned(),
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
        let files = self.console.files();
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

    /// Whether a path may be written to. A risk needs the user's consent, so with nobody to ask it
    /// is an error.
    fn confirm_overwrite(
        &mut self,
        path: &Path,
        risk: Option<OverwriteRisk>,
    ) -> Result<bool, Finding> {
        let Some(risk) = risk else { return Ok(true) };
        let problem = format!("{} {}", path.display(), risk.description());
        match self.console.confirm(&format!("{problem}. Replace it?")) {
            Reply::Yes => Ok(true),
            Reply::No | Reply::Neither => Ok(false),
            Reply::Nobody => Err(Finding::error(format!("not saved: {problem}"))
                .hint("save under another name, or remove that file first")),
        }
    }

    fn write_file(&mut self, path: &Path, text: &str) -> Result<(), Finding> {
        self.console.files().write(path, text.as_bytes()).map_err(|error| {
            Finding::error(format!("cannot save {}: {}", path.display(), plain_reason(&error)))
        })
    }

    /// Notes that the listing is safe: in a file, or without a path as a bundled program. `bytes`
    /// are what the file holds, if that is the listing and nothing else.
    pub(super) fn mark_saved(&mut self, path: Option<&Path>, bytes: Option<Vec<u8>>) {
        let listing = self.session.listing().clone();
        let saved = &mut self.session.document.saved;
        saved.listing = listing;
        saved.file = path.map(Path::to_owned);
        if let Some(path) = path
            && let Some(identity) = self.console.files().identify(path)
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
            self.console.report(&warning);
        }
    }

    /// Plain text does not say which dialect it is in, and its words may not show that either.
    fn warn_of_other_dialect(&mut self, path: &Path, text: &str) {
        let model = self.session.model;
        if !self.console.wants_reminders() {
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
            self.console.report(&Finding::warning(message).hint(hint));
        }
    }

    fn warn_of_unsaved_programs(&mut self) {
        if !self.session.unsaved_programs().is_empty() {
            let extension = self.session.model.text_extension();
            let message = "the programs that were typed into variables are not in that file";
            let hint = format!("SAVE \"memory.{extension}\",VARS saves them");
            self.console.report(&Finding::warning(message).hint(hint));
        }
    }
}
