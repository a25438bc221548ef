//! Keeping the journal, and offering back what an earlier REPL left in its own.

use std::io;
use std::time::SystemTime;

use super::Repl;
use super::desk::Desk;
use super::document::{Edit, Reach};
use super::journal::{
    Journal, Orphan, Work, edit_record, listing_records, orphans, saved_record, variable_records,
};
use crate::catalog::{self, Choice, Model};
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
        let write = || journal_of([&self.desk], |desk| listing_records(desk.document.listing()));
        let journal = self
            .journal
            .is_some()
            .then(write)
            .transpose()
            .inspect_err(|error| self.warn_unprotected(error));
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
                        self.console.remark(
                            "there is older unsaved work too, which the next start will offer",
                        )
                    });
                }
                Reply::No => orphan.journal.discard(),
                Reply::Neither | Reply::Nobody => {
                    return self.console.remark("it is kept for the next start");
                }
            }
        }
    }

    fn recover(&mut self, orphan: Orphan) {
        for work in orphan.work {
            let Some(model) = Model::of_own_name(&work.name) else { continue };
            self.switch_to(model);
            if let Some(restored) = self.desk.machine().restore_variables(&work.variables) {
                self.report_restored(&restored);
                self.journal_variables();
            }
            if work.has_unsaved_lines() {
                self.recover_listing(work);
            }
        }
        // Only once our own journal has the work is the old one needless.
        if self.journal.is_some() {
            orphan.journal.discard();
        }
        let how = match &self.desk.document.home.file {
            Some(file) => format!("LIST shows it, and SAVE keeps it in {}", file.display()),
            None if self.desk.document.listing().is_empty() => {
                "SAVE with a file's name keeps it".to_owned()
            }
            None => "LIST shows it, and SAVE with a file's name keeps it".to_owned(),
        };
        self.console.remark(&format!("it is back: {how}"));
    }

    fn recover_listing(&mut self, Work { listing, saved, file, .. }: Work) {
        self.replace_listing(&saved, Reach::Program);
        self.journal_saved();
        let model = self.desk.model;
        let files = self.console.files();
        // SAVE asks first unless the file still holds what was last saved, and no more.
        let copy = file.as_deref().filter(|file| !files.is_stream(file)).and_then(|file| {
            let bytes = files.read(file).ok()?;
            let (_, loaded) = catalog::read(&bytes, "", Choice::of(model), None).ok()?;
            let is_as_saved = loaded.listing == saved && !loaded.holds_more;
            Some((files.identify(file)?, if is_as_saved { bytes } else { Vec::new() }))
        });
        let home = &mut self.desk.document.home;
        home.copies.extend(copy);
        home.file = file;
        home.saved = saved;
        self.replace_listing(&listing, Reach::Lines);
    }

    fn record(&mut self, records: impl FnOnce(&Desk) -> Vec<String>) {
        let Some(journal) = &mut self.journal else { return };
        if let Err(error) = journal.record(
            self.desk.model,
            self.desk.document.home.file.as_deref(),
            &records(&self.desk),
        ) {
            self.stale_journal = self.journal.take();
            self.warn_unprotected(&error);
        }
    }

    pub(super) fn journal_edits(&mut self, edits: &[Edit]) {
        self.record(|_| edits.iter().map(edit_record).collect());
    }

    pub(super) fn journal_saved(&mut self) {
        self.record(|_| vec![saved_record()]);
    }

    /// Records the variables each time that the unsaved programs among them change.
    pub(super) fn journal_variables(&mut self) {
        if self.journal.is_none() {
            return;
        }
        let programs = self.desk.unsaved_programs();
        if programs != self.desk.journalled_programs {
            self.desk.journalled_programs = programs;
            self.record(unsaved_variables);
        }
    }

    /// After a good SAVE, replaces a journal that could not be kept up, so that it is never offered
    /// back.
    pub(super) fn renew_journal(&mut self) {
        if self.stale_journal.is_none() {
            return;
        }
        let all_of = |desk: &Desk| {
            let saved = desk.document.is_saved().then(saved_record);
            listing_records(desk.document.listing())
                .into_iter()
                .chain(saved)
                .chain(unsaved_variables(desk))
                .collect()
        };
        self.journal = journal_of(self.desks(), all_of).ok();
        if (self.journal.is_some() || self.unsaved_work().is_empty())
            && let Some(stale) = self.stale_journal.take()
        {
            stale.discard();
        }
    }

    pub(super) fn discard_journal(&mut self) {
        let shelves = std::iter::once(&mut self.desk)
            .chain(&mut self.others)
            .flat_map(|desk| desk.shelved.drain(..));
        shelves
            .filter_map(|shelf| shelf.journal)
            .chain(self.journal.take())
            .chain(self.stale_journal.take())
            .for_each(Journal::discard);
    }

    fn warn_unprotected(&mut self, error: &io::Error) {
        let warning =
            Finding::warning(format!("cannot write to the state folder: {}", plain_reason(error)));
        self.console.report(
            &warning.hint("history and unsaved lines will not outlast this run, so SAVE often"),
        );
    }
}

/// A new journal, with the records of some machines' work.
fn journal_of<'a>(
    desks: impl IntoIterator<Item = &'a Desk>,
    records: impl Fn(&Desk) -> Vec<String>,
) -> io::Result<Journal> {
    let mut journal = Journal::create(&state_folder()?)?;
    for desk in desks {
        if let Err(error) =
            journal.record(desk.model, desk.document.home.file.as_deref(), &records(desk))
        {
            journal.discard();
            return Err(error);
        }
    }
    Ok(journal)
}

fn unsaved_variables(desk: &Desk) -> Vec<String> {
    let is_saved = desk.unsaved_programs().is_empty();
    variable_records(&if is_saved {
        Listing::default()
    } else {
        desk.idle_machine().variables_as_listing()
    })
}

/// What an orphan holds, unless some of it is for a machine that this version lacks.
fn describe(orphan: &Orphan) -> Option<String> {
    let mut description = format!("There is unsaved work from {}:", ago(orphan.last_edit));
    for work in &orphan.work {
        let model = Model::of_own_name(&work.name)?;
        let numbering = model.language.numbering();
        if work.has_unsaved_lines()
            && let Some((number, text)) = work.listing.iter().next()
        {
            let (lines, first) = (
                counted(work.listing.len(), numbering.noun),
                abridged(&numbering.show(number, text)),
            );
            description += &format!("\n  {lines} of {}, starting: {first}", model.title);
        }
        if let Some((_, newest)) = work.variables.iter().nth(1) {
            description +=
                &format!("\n  the variables of {}, starting: {}", model.title, abridged(newest));
        }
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
