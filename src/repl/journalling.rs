//! Keeping the journal up to date with every session's unsaved work.

use std::io;

use super::Turn;
use super::document::Edit;
use super::journal::{Journal, edit_record, listing_records, saved_record, variable_records};
use super::session::MachineSession;
use crate::diagnostic::Finding;
use crate::frontend::{Files, JournalStore, plain_reason};
use crate::listing::Listing;

/// A listing with unsaved lines that LOAD replaced. UNDO brings it back, and until then a journal
/// of its own protects it.
pub struct ReplacedListing {
    listing: Listing,
    pub unsaved_lines: usize,
    journal: Option<Journal>,
}

impl Turn<'_> {
    /// A script still has the lines that it typed, so only a person's are journalled.
    pub(super) fn start_journal(&mut self, mut store: Box<dyn JournalStore>) {
        if !self.front.is_interactive() {
            return;
        }
        match Journal::create(store.as_mut()) {
            Ok(journal) => self.state.journal = Some(journal),
            Err(error) => self.warn_unprotected(&error),
        }
        self.state.journal_store = Some(store);
    }

    pub(super) fn journal_edits(&mut self, edits: &[Edit]) {
        if self.state.journal.is_some() {
            let records: Vec<String> = edits.iter().map(edit_record).collect();
            self.append_to_journal(&records);
        }
    }

    pub(super) fn journal_saved(&mut self) {
        self.append_to_journal(&[saved_record()]);
    }

    /// Records the variables each time that the unsaved programs among them change.
    pub(super) fn journal_variables(&mut self) {
        if self.state.journal.is_none() {
            return;
        }
        let programs = self.session.unsaved_programs();
        if programs != self.session.journalled_programs {
            self.session.journalled_programs = programs;
            self.append_to_journal(&unsaved_variable_records(self.session));
        }
    }

    /// Appends one change to the journal, if there is one. If that fails, the journal is stale.
    fn append_to_journal(&mut self, records: &[String]) {
        if let Some(journal) = &mut self.state.journal
            && let Err(error) = append(journal, self.session, records, self.front.files())
        {
            self.state.stale_journal = self.state.journal.take();
            self.warn_unprotected(&error);
        }
    }

    /// After a good SAVE, replaces a stale journal, so that it is never offered back.
    pub(super) fn renew_journal(&mut self) {
        if self.state.stale_journal.is_none() {
            return;
        }
        let Some(store) = self.state.journal_store.as_deref_mut() else { return };
        let sessions = std::iter::once(&*self.session).chain(&self.state.other_sessions);
        self.state.journal =
            write_new_journal(sessions, session_records, store, self.front.files()).ok();
        let is_work_safe = self.state.journal.is_some() || self.unsaved_work().is_empty();
        if is_work_safe && let Some(stale) = self.state.stale_journal.take() {
            stale.discard();
        }
    }

    /// Removes every journal that this REPL has written.
    pub(super) fn discard_journals(&mut self) {
        for session in std::iter::once(&mut *self.session).chain(&mut self.state.other_sessions) {
            for replaced in session.replaced_listings.drain(..) {
                if let Some(journal) = replaced.journal {
                    journal.discard();
                }
            }
        }
        if let Some(journal) = self.state.journal.take() {
            journal.discard();
        }
        if let Some(stale) = self.state.stale_journal.take() {
            stale.discard();
        }
    }

    /// Keeps track of a listing that is about to be replaced, if it has unsaved lines. Returns how
    /// many it has.
    pub(super) fn protect_unsaved_listing(&mut self) -> usize {
        let unsaved_lines = self.session.document.unsaved_lines();
        if unsaved_lines == 0 {
            return 0;
        }
        let mut journal: Option<Journal> = None;
        if self.state.journal.is_some()
            && let Some(store) = self.state.journal_store.as_deref_mut()
        {
            let records_of = |session: &MachineSession| listing_records(session.listing());
            match write_new_journal([&*self.session], records_of, store, self.front.files()) {
                Ok(written) => journal = Some(written),
                Err(error) => self.warn_unprotected(&error),
            }
        }
        let listing = self.session.listing().clone();
        self.session.replaced_listings.push(ReplacedListing { listing, unsaved_lines, journal });
        unsaved_lines
    }

    /// Stops keeping track of the last replaced listing, if UNDO has just brought it back.
    pub(super) fn release_restored_listing(&mut self) {
        let current = self.session.document.listing();
        let restored = self.session.replaced_listings.pop_if(|last| last.listing == *current);
        if let Some(restored) = restored
            && let Some(journal) = restored.journal
        {
            journal.discard();
        }
    }

    fn warn_unprotected(&mut self, error: &io::Error) {
        let message = format!("cannot write to the state folder: {}", plain_reason(error));
        let hint = "history and unsaved lines will not outlast this run, so SAVE often";
        self.front.report(&Finding::warning(message).hint(hint));
    }
}

fn append(
    journal: &mut Journal,
    session: &MachineSession,
    records: &[String],
    files: &mut dyn Files,
) -> io::Result<()> {
    let file = session.document.file().and_then(|file| files.absolute(file));
    journal.append(session.model, file.as_deref(), records)
}

/// A new journal, with the records of each of some sessions.
fn write_new_journal<'a>(
    sessions: impl IntoIterator<Item = &'a MachineSession>,
    records_of: impl Fn(&MachineSession) -> Vec<String>,
    store: &mut dyn JournalStore,
    files: &mut dyn Files,
) -> io::Result<Journal> {
    let mut journal = Journal::create(store)?;
    for session in sessions {
        if let Err(error) = append(&mut journal, session, &records_of(session), files) {
            journal.discard();
            return Err(error);
        }
    }
    Ok(journal)
}

/// The records that make a session's listing and variables from nothing.
fn session_records(session: &MachineSession) -> Vec<String> {
    let mut records = listing_records(session.listing());
    if session.document.is_saved() {
        records.push(saved_record());
    }
    records.extend(unsaved_variable_records(session));
    records
}

/// The records of all the variables, or of none if no program among them is unsaved.
fn unsaved_variable_records(session: &MachineSession) -> Vec<String> {
    if session.unsaved_programs().is_empty() {
        variable_records(&Listing::default())
    } else {
        variable_records(&session.machine().variables_as_listing())
    }
}
