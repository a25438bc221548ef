//! LOAD, SAVE and MERGE, and leaving without losing work.

use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::document::Reach;
use super::editing::NOTHING_CHANGED;
use super::{Outcome, Repl};
use crate::catalog::{Choice, Model};
use crate::console::{Opened, Reply, open, plain_reason};
use crate::diagnostic::{Finding, counted};

/// No shell has seen the name, so `~` is ours to expand.
fn path_of(name: &str) -> PathBuf {
    let at_home = name.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest)));
    at_home.unwrap_or_else(|| name.into())
}

impl Repl<'_> {
    fn open(&mut self, path: &Path) -> Result<Opened, Finding> {
        open(path, Choice { machine: None, dialect: self.dialect }, Some(self.desk.model), self.console.files())
    }

    pub(super) fn load(&mut self, name: &str) -> Outcome {
        let path = path_of(name);
        let opened = self.open(&path)?;
        self.adopt(&path, opened);
        Ok(())
    }

    /// Takes a listing that has been read as the one to work on.
    pub fn adopt(&mut self, path: &Path, Opened { model, loaded, file_bytes }: Opened) {
        self.switch_to(model);
        let unsaved = self.desk.document.unsaved_lines();
        if unsaved > 0 {
            self.shelve(unsaved);
        }
        self.replace_listing(&loaded.listing, Reach::Program);
        // Saving over a file that held more than the listing, such as a title, would lose that.
        self.note_saved(file_bytes.is_some().then_some(path), file_bytes.filter(|_| !loaded.holds_more));
        self.console.remark(&format!("loaded {} for {} from {}", self.extent(), model.title, path.display()));
        self.mention_undo(unsaved);
        self.desk.from_loading = (self.desk.document.revision(), loaded.findings);
        self.report_loading();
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
        let last = listing.iter().next_back().filter(|_| model.language.is_calculator()).map_or(0, |(last, _)| last);
        let edits: Vec<_> =
            loaded.listing.iter().map(|(number, text)| (last + number, Some(text.to_owned()))).collect();
        if edits.last().is_some_and(|&(number, _)| number > self.numbering().last) {
            return Err(self.numbering().too_large().into());
        }
        let replaced = edits.iter().filter(|&&(number, _)| listing.get(number).is_some()).count();
        if edits.iter().all(|(number, text)| listing.get(*number) == text.as_deref()) {
            return self.say(NOTHING_CHANGED);
        }
        self.change(edits, Reach::Lines);
        self.say(&format!("merged {}, replacing {replaced}", counted(loaded.listing.len(), self.numbering().noun)))
    }

    pub(super) fn save(&mut self, name: Option<&str>) -> Outcome {
        if self.desk.document.listing().is_empty() {
            return Err(Finding {
                message: "the listing is empty, so nothing was saved".to_owned(),
                ..self.empty_listing()
            }
            .into());
        }
        let extension = self.desk.model.text_extension();
        let path = name.map(path_of).or_else(|| self.desk.document.home.file.clone());
        let path = path.ok_or_else(|| {
            Finding::error("the listing has no file yet").hint(format!("give it one: SAVE game.{extension}"))
        })?;
        let listing = self.desk.document.listing();
        let (text, lines) =
            (self.desk.model.language.as_text_file(listing), counted(listing.len(), self.numbering().noun));
        let given = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if Model::is_binary_format(&given) {
            let refusal = Finding::error(format!("not saved: SAVE writes text, and a .{given} file holds bytes"));
            return Err(refusal
                .hint(format!("SAVE game.{extension}; `typein convert --to {given}` makes the bytes"))
                .into());
        }
        if let Some(loss) = self.loss_by_replacing(&path) {
            match self.console.confirm(&format!("{} {loss}. Replace it?", path.display())) {
                Reply::Yes => {}
                Reply::No | Reply::Neither => return self.say("not saved"),
                Reply::Nobody => {
                    let refusal = Finding::error(format!("not saved: {} {loss}", path.display()));
                    return Err(refusal.hint("save under another name, or remove that file first").into());
                }
            }
        }
        let written = self.console.files().write(&path, text.as_bytes());
        written.map_err(|error| Finding::error(format!("cannot save {}: {}", path.display(), plain_reason(&error))))?;
        self.note_saved(Some(&path), Some(text.into_bytes()));
        if let Some(other) = Model::for_extension(&given).filter(|other| other.name() != self.desk.model.name()) {
            let warning = Finding::warning(format!("a .{given} file loads as {}", other.title));
            self.console.report(&warning.hint(format!("end its name in .{extension}")));
        }
        self.say(&format!("saved {lines} to {}", path.display()))
    }

    /// Why replacing a file would lose something, if it would.
    fn loss_by_replacing(&mut self, path: &Path) -> Option<&'static str> {
        let (files, home) = (self.console.files(), &self.desk.document.home);
        let identity = files.identify(path)?;
        match home.copies.iter().find(|(copy, _)| *copy == identity) {
            Some((_, bytes)) if files.read(path).is_ok_and(|now| now == *bytes) => None,
            Some(_) => Some("has been changed by something else"),
            None if home.file.as_ref().and_then(|file| files.identify(file)) == Some(identity) => {
                Some("holds more than the listing")
            }
            // A folder is refused when it is written to.
            None if files.read(path).is_err_and(|error| error.kind() == ErrorKind::IsADirectory) => None,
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
    }

    /// Ends the REPL, unless there is unsaved work and the user would rather stay.
    pub(super) fn leave(&mut self) -> ControlFlow<()> {
        let desks = std::iter::once(&self.desk).chain(&self.others);
        let unsaved = desks.filter_map(|desk| {
            let lines = Some(desk.document.unsaved_lines()).filter(|&lines| lines > 0)?;
            Some(format!(
                "{} of {}",
                counted(lines, &format!("unsaved {}", desk.model.language.numbering().noun)),
                desk.model.title
            ))
        });
        let shelved: usize = std::iter::once(&self.desk)
            .chain(&self.others)
            .flat_map(|desk| &desk.shelved)
            .map(|shelf| shelf.unsaved)
            .sum();
        let shelved = (shelved > 0)
            .then(|| format!("{} that LOAD replaced and UNDO brings back", counted(shelved, "unsaved line")));
        let unsaved = unsaved.chain(shelved).collect::<Vec<_>>().join(", and ");
        let reply = if unsaved.is_empty() {
            Reply::Yes
        } else {
            self.console.confirm(&format!("You have {unsaved}. Leave anyway?"))
        };
        match reply {
            Reply::No | Reply::Neither => return ControlFlow::Continue(()),
            Reply::Yes => self.discard_journal(),
            Reply::Nobody if self.journal.is_some() => {
                self.console.remark("the next start will offer the unsaved work back")
            }
            // A script still has the lines that it typed.
            Reply::Nobody => self.console.report(&Finding::warning(format!("leaving with {unsaved}"))),
        }
        ControlFlow::Break(())
    }
}
