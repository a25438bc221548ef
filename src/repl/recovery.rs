//! Keeping the journal, and offering back what an earlier REPL left in its own.

use std::io;
use std::time::SystemTime;

use super::Repl;
use super::document::Reach;
use super::journal::{Journal, Orphan, orphans};
use crate::catalog::Model;
use crate::console::{Reply, plain_reason, state_folder};
use crate::diagnostic::{Finding, abridged, counted};
use crate::listing::Listing;

/// A listing with unsaved lines that LOAD replaced. UNDO has it, and a journal of its own.
pub struct Shelf {
    listing: Listing,
    pub unsaved: usize,
    journal: Option<Journal>,
}

impl Repl<'_> {
    pub(super) fn shelve(&mut self, unsaved: usize) {
        let listing = self.desk.document.listing().clone();
        let numbers: Vec<u32> = listing.iter().map(|(number, _)| number).collect();
        let write = || {
            let mut journal = Journal::create(&state_folder()?)?;
            journal.record_lines(self.desk.model, &numbers, &listing).map(|()| journal)
        };
        let journal = self.journal.is_some().then(write).transpose().inspect_err(|error| self.warn_unprotected(error));
        self.desk.shelved.push(Shelf { listing, unsaved, journal: journal.ok().flatten() });
    }

    /// Drops the shelf of a listing that UNDO has brought back.
    pub(super) fn unshelve(&mut self) {
        let back = self.desk.shelved.pop_if(|shelf| shelf.listing == *self.desk.document.listing());
        back.and_then(|shelf| shelf.journal).into_iter().for_each(Journal::discard);
    }

    pub(super) fn start_journal(&mut self) {
        match state_folder().and_then(|folder| Journal::create(&folder)) {
            Ok(journal) => self.journal = Some(journal),
            Err(error) => self.warn_unprotected(&error),
        }
    }

    /// Offers each journal that was left behind, until one is taken or the user moves on.
    pub fn offer_recovery(&mut self) {
        let folder = self.console.is_interactive().then(state_folder).and_then(Result::ok);
        let mut orphans = folder.as_deref().map(orphans).unwrap_or_default().into_iter();
        while let Some(orphan) = orphans.next() {
            let Some(description) = describe(&orphan) else { continue };
            self.console.remark(&description);
            match self.console.confirm("Bring it back?") {
                Reply::Yes => {
                    self.recover(orphan);
                    return orphans.take(1).for_each(|_| {
                        self.console.remark("there is older unsaved work too, which the next start will offer")
                    });
                }
                Reply::No => orphan.journal.discard(),
                Reply::Neither | Reply::Nobody => return self.console.remark("it is kept for the next start"),
            }
        }
    }

    fn recover(&mut self, orphan: Orphan) {
        for (model, listing) in orphan.listings.iter().filter_map(|(name, listing)| Some((model_of(name)?, listing))) {
            self.switch_to(model);
            self.replace_listing(listing, Reach::Program);
        }
        // Only once our own journal has the work is the old one needless.
        if self.journal.is_some() {
            orphan.journal.discard();
        }
        self.console.remark("it is back: LIST shows it, and SAVE with a file's name keeps it");
    }

    pub(super) fn journal_lines(&mut self, numbers: &[u32]) {
        let (machine, listing) = (self.desk.model, self.desk.document.listing());
        let written = self.journal.as_mut().map(|journal| journal.record_lines(machine, numbers, listing));
        self.check_journal(written);
    }

    pub(super) fn journal_saved(&mut self) {
        let written = self.journal.as_mut().map(|journal| journal.record_saved(self.desk.model.name()));
        self.check_journal(written);
    }

    pub(super) fn discard_journal(&mut self) {
        let shelves = std::iter::once(&mut self.desk).chain(&mut self.others).flat_map(|desk| desk.shelved.drain(..));
        shelves.filter_map(|shelf| shelf.journal).chain(self.journal.take()).for_each(Journal::discard);
    }

    fn check_journal(&mut self, written: Option<io::Result<()>>) {
        if let Some(Err(error)) = written {
            self.journal = None;
            self.warn_unprotected(&error);
        }
    }

    fn warn_unprotected(&mut self, error: &io::Error) {
        let warning = Finding::warning(format!("cannot write to the state folder: {}", plain_reason(error)));
        self.console.report(&warning.hint("history and unsaved lines will not outlast this run, so SAVE often"));
    }
}

fn model_of(name: &str) -> Option<&'static Model> {
    Model::named(name).or_else(|| Model::of_dialect(name))
}

/// What an orphan holds, unless some of it is for a machine that this version lacks.
fn describe(orphan: &Orphan) -> Option<String> {
    let mut description = format!("There is unsaved work from {}:", ago(orphan.last_edit));
    for (name, listing) in &orphan.listings {
        let model = model_of(name)?;
        let numbering = model.language.numbering();
        let (number, text) = listing.iter().next()?;
        let (lines, first) = (counted(listing.len(), numbering.noun), abridged(&numbering.show(number, text)));
        description += &format!("\n  {lines} of {}, starting: {first}", model.title);
    }
    Some(description)
}

fn ago(then: SystemTime) -> String {
    let minutes = (then.elapsed().unwrap_or_default().as_secs() / 60) as usize;
    match minutes {
        0 => "a moment ago".to_owned(),
        1..120 => counted(minutes, "minute") + " ago",
        120..2880 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}
