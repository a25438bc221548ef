//! LOAD, SAVE and MERGE.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::document::{Edit, Reach};
use super::editing::NOTHING_CHANGED;
use super::{Outcome, Repl};
use crate::catalog::{self, Choice, Model, text_file};
use crate::console::{Opened, Reply, open, plain_reason};
use crate::diagnostic::{Finding, abridged, counted};
use crate::machine::Restored;

/// No shell has seen the name, so `~` is ours to expand.
fn path_of(name: &str) -> PathBuf {
    let at_home =
        name.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    at_home.unwrap_or_else(|| name.into())
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Repl<'_> {
    fn open(&mut self, path: &Path) -> Result<Opened, Finding> {
        open(
            path,
            Choice { machine: None, dialect: self.dialect },
            Some(self.desk.model),
            self.console.files(),
        )
    }

    pub(super) fn load(&mut self, name: &str) -> Outcome {
        let path = path_of(name);
        let opened = self.open(&path)?;
        self.load_opened(&path, opened);
        Ok(())
    }

    /// Takes a listing that has been read as the one to work on.
    pub fn load_opened(
        &mut self,
        path: &Path,
        Opened { model, loaded, file_bytes, rules }: Opened,
    ) {
        self.switch_to(model);
        let unsaved = self.desk.document.unsaved_lines();
        if unsaved > 0 {
            self.shelve(unsaved);
        }
        self.replace_listing(&loaded.listing, Reach::Program);
        self.desk.apply_file_settings(&loaded.settings);
        let file = file_bytes
            .is_some()
            .then_some(path)
            .filter(|path| !self.console.files().is_stream(path));
        // Saving over a file that held more than the listing, such as a title, would lose that.
        let bytes = file_bytes.filter(|_| !loaded.holds_more);
        self.note_saved(file, bytes.clone());
        self.console.remark(&format!(
            "loaded {} for {} from {}",
            self.extent(),
            model.title,
            path.display()
        ));
        self.mention_undo(unsaved);
        self.desk.from_loading = (self.desk.document.revision(), loaded.findings);
        self.report_loading();
        if let Some(restored) = self.desk.machine().restore_variables(&loaded.listing) {
            self.desk.variables_file = file.map(Path::to_owned).zip(bytes);
            self.report_restored(&restored);
        }
        if self.console.is_interactive()
            && let Some(rules) = rules
        {
            self.console.remark(rules);
        }
    }

    pub(super) fn report_restored(&mut self, Restored { stored, taken }: &Restored) {
        if !stored.is_empty() {
            self.console.remark(&format!(
                "stored {}: {}",
                counted(stored.len(), "variable"),
                abridged(&stored.join(" "))
            ));
        }
        if !taken.is_empty() {
            let names = abridged(&taken.join(" "));
            let warning = Finding::warning(format!(
                "these variables hold something else, and keep it: {names}"
            ));
            self.console.report(&warning.hint("PURGE them, and LOAD the file again"));
        }
    }

    pub(super) fn merge(&mut self, name: &str) -> Outcome {
        let Opened { model, loaded, .. } = self.open(&path_of(name))?;
        if model.name() != self.desk.model.name() {
            return Err(Finding::error(format!(
                "{name} is for {}, and this is {}",
                model.title, self.desk.model.title
            ))
            .into());
        }
        loaded.findings.iter().for_each(|finding| self.console.report(finding));
        let listing = self.desk.document.listing();
        // A calculator's listing always loads from its first number, so its numbers say nothing.
        let last = listing
            .iter()
            .next_back()
            .filter(|_| model.language.is_calculator())
            .map_or(0, |(last, _)| last);
        let lines: Vec<(u32, &str)> =
            loaded.listing.iter().map(|(number, text)| (last + number, text)).collect();
        if lines.last().is_some_and(|&(number, _)| number > self.numbering().last) {
            return Err(self.numbering().too_large().into());
        }
        let replaced = lines.iter().filter(|&&(number, _)| listing.get(number).is_some()).count();
        if lines.iter().all(|&(number, text)| listing.get(number) == Some(text)) {
            return self.say(NOTHING_CHANGED);
        }
        self.change(
            lines
                .into_iter()
                .map(|(number, text)| Edit::Line(number, Some(text.to_owned())))
                .collect(),
            Reach::Lines,
        );
        self.say(&format!(
            "merged {}, replacing {replaced}",
            counted(loaded.listing.len(), self.numbering().noun)
        ))
    }

    /// With no listing, it is the variables that are saved, on a machine that keeps programs in
    /// them.
    pub(super) fn save(&mut self, name: Option<&str>) -> Outcome {
        if self.desk.document.listing().is_empty() {
            if !self.desk.idle_machine().stored_programs().is_empty() {
                return self.save_variables(name);
            }
            let message = "the listing is empty, so nothing was saved".to_owned();
            return Err(Finding { message, ..self.empty_listing() }.into());
        }
        let path =
            self.text_path(name.map(path_of).or_else(|| self.desk.document.home.file.clone()))?;
        let model = self.desk.model;
        let listing = self.desk.document.shared_listing();
        let text = text_file(model, &listing, &extension_of(&path));
        let loss = self.loss_by_replacing(&path);
        if !self.write(&path, &text, loss)? {
            return Ok(());
        }
        if !self.console.files().is_stream(&path) {
            self.note_saved(Some(&path), Some(text.clone().into_bytes()));
        }
        self.warn_of_other_extension(&path);
        self.console.remark(&format!(
            "saved {} to {}",
            counted(listing.len(), self.numbering().noun),
            path.display()
        ));
        self.warn_of_other_dialect(&path, &text);
        if !self.desk.unsaved_programs().is_empty() {
            let warning = Finding::warning(
                "the programs that were typed into variables are not in that file",
            );
            self.console.report(
                &warning
                    .hint(format!("SAVE \"memory.{}\",VARS saves them", model.text_extension())),
            );
        }
        Ok(())
    }

    pub(super) fn save_variables(&mut self, name: Option<&str>) -> Outcome {
        let model = self.desk.model;
        let variables = self.desk.idle_machine().variables_as_listing();
        if variables.is_empty() {
            return Err(Finding::error(format!(
                "the variables of {} cannot be saved",
                model.title
            ))
            .into());
        }
        let last_file = self.desk.variables_file.clone();
        let path = self.text_path(name.map(path_of).or_else(|| Some(last_file.clone()?.0)))?;
        let text = text_file(model, &variables, &extension_of(&path));
        let files = self.console.files();
        let identity = files.identify(&path).filter(|_| !files.is_stream(&path));
        let is_last_file = last_file.is_some_and(|(last, bytes)| {
            identity.is_some()
                && files.identify(&last) == identity
                && files.read(&path).is_ok_and(|now| now == bytes)
        });
        if !self.write(
            &path,
            &text,
            (identity.is_some() && !is_last_file).then_some("exists already"),
        )? {
            return Ok(());
        }
        self.desk.document.home.copies.retain(|(copy, _)| Some(copy) != identity.as_ref());
        if !self.console.files().is_stream(&path) {
            self.desk.saved_programs = self.desk.idle_machine().stored_programs();
            self.desk.variables_file = Some((path.clone(), text.into_bytes()));
            self.journal_variables();
            self.renew_journal();
        }
        self.say(&format!(
            "saved the variables to {}, as a directory; LOAD stores them again",
            path.display()
        ))
    }

    /// The path to save to, if there is one that may hold text.
    fn text_path(&self, path: Option<PathBuf>) -> Result<PathBuf, Finding> {
        let example = format!("SAVE game.{}", self.desk.model.text_extension());
        let path = path.ok_or_else(|| {
            Finding::error("the listing has no file yet").hint(format!("give it one: {example}"))
        })?;
        let given = extension_of(&path);
        match Model::format_of(&given).filter(|format| format.is_binary) {
            Some(format) => {
                let refusal = Finding::error(format!(
                    "not saved: SAVE writes text, and a .{given} file holds bytes"
                ));
                Err(refusal.hint(format!(
                    "{example}; `typein convert --to {}` makes the bytes",
                    format.name
                )))
            }
            None => Ok(path),
        }
    }

    /// Writes a file, after asking if that means a `loss`. Says whether it has.
    fn write(&mut self, path: &Path, text: &str, loss: Option<&str>) -> Result<bool, Finding> {
        if let Some(loss) = loss {
            match self.console.confirm(&format!("{} {loss}. Replace it?", path.display())) {
                Reply::Yes => {}
                Reply::No | Reply::Neither => {
                    self.console.remark("not saved");
                    return Ok(false);
                }
                Reply::Nobody => {
                    let refusal = Finding::error(format!("not saved: {} {loss}", path.display()));
                    return Err(refusal.hint("save under another name, or remove that file first"));
                }
            }
        }
        let written = self.console.files().write(path, text.as_bytes());
        written.map_err(|error| {
            Finding::error(format!("cannot save {}: {}", path.display(), plain_reason(&error)))
        })?;
        Ok(true)
    }

    /// Plain text does not say which dialect it is in, so its words may not show that.
    fn warn_of_other_extension(&mut self, path: &Path) {
        let model = self.desk.model;
        let given = extension_of(path);
        if let Some(other) =
            Model::for_extension(&given).filter(|other| other.name() != model.name())
        {
            let warning = Finding::warning(format!("a .{given} file loads as {}", other.title));
            self.console
                .report(&warning.hint(format!("end its name in .{}", model.text_extension())));
        }
    }

    fn warn_of_other_dialect(&mut self, path: &Path, text: &str) {
        let model = self.desk.model;
        if !self.console.wants_reminders() {
            return;
        }
        let Some(dialect) = model.dialect else { return };
        let reading =
            catalog::read(text.as_bytes(), &extension_of(path), Choice::default(), Some(model));
        if let Some((other, _)) = reading.ok().filter(|&(other, _)| other != model) {
            let warning =
                Finding::warning(format!("by its words alone this file loads as {}", other.title));
            let hint =
                format!("run it with --dialect {dialect}, or type DIALECT {dialect} before LOAD");
            self.console.report(&warning.hint(hint));
        }
    }

    /// Why replacing a file would lose something, if it would.
    fn loss_by_replacing(&mut self, path: &Path) -> Option<&'static str> {
        let (files, home) = (self.console.files(), &self.desk.document.home);
        let identity = files.identify(path).filter(|_| !files.is_stream(path))?;
        match home.copies.iter().find(|(copy, _)| *copy == identity) {
            Some((_, bytes)) if files.read(path).is_ok_and(|now| now == *bytes) => None,
            Some(_) => Some("has been changed by something else"),
            None if home.file.as_ref().and_then(|file| files.identify(file)) == Some(identity) => {
                Some("holds more than the listing")
            }
            // A folder is refused when it is written to.
            None if files
                .read(path)
                .is_err_and(|error| error.kind() == ErrorKind::IsADirectory) =>
            {
                None
            }
            None => Some("exists already"),
        }
    }

    /// Notes that the listing is safe: in a file, which holds just these bytes, or in the binary.
    fn note_saved(&mut self, path: Option<&Path>, bytes: Option<Vec<u8>>) {
        let identity = path.and_then(|path| self.console.files().identify(path));
        let saved = self.desk.document.listing().clone();
        let home = &mut self.desk.document.home;
        home.saved = saved;
        home.file = path.map(Path::to_owned);
        home.copies.retain(|(copy, _)| Some(copy) != identity.as_ref());
        home.copies.extend(identity.zip(bytes));
        self.journal_saved();
        self.renew_journal();
    }
}
