//! Offering back the unsaved work that an earlier REPL left in its journal.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use super::Turn;
use super::document::{EditScope, FileSnapshot};
use super::journal::{AbandonedJournal, RecoveredSession, abandoned_journals};
use super::questions::Question;
use crate::catalog::{self, Choice, Model};
use crate::diagnostic::{abridged, counted};
use crate::frontend::{Files, Reply};
use crate::listing::Listing;

/// A journal that has been offered, and those that come after it.
pub struct RecoveryOffer {
    abandoned: AbandonedJournal,
    older: VecDeque<AbandonedJournal>,
}

impl Turn<'_> {
    /// Offers each journal that was left behind, until one is taken or the user moves on.
    pub(super) fn offer_recovery(&mut self) {
        if let Some(store) = self.state.journal_store.as_deref_mut() {
            let journals = abandoned_journals(store);
            self.offer_newest(journals.into());
        }
    }

    fn offer_newest(&mut self, mut older: VecDeque<AbandonedJournal>) {
        while let Some(abandoned) = older.pop_front() {
            if let Some(description) = describe(&abandoned) {
                self.front.remark(&description);
                let offer = RecoveryOffer { abandoned, older };
                self.ask("Bring it back?".to_owned(), Question::Recover(offer));
                return;
            }
        }
    }

    pub(super) fn answer_recover(&mut self, offer: RecoveryOffer, reply: Reply) {
        match reply {
            Reply::Yes => {
                self.recover(offer.abandoned);
                if !offer.older.is_empty() {
                    self.front
                        .remark("there is older unsaved work too, which the next start will offer");
                }
            }
            Reply::No => {
                offer.abandoned.journal.discard();
                self.offer_newest(offer.older);
            }
            Reply::Neither | Reply::Nobody => self.front.remark("it is kept for the next start"),
        }
    }

    fn recover(&mut self, abandoned: AbandonedJournal) {
        for recovered in abandoned.sessions {
            let Some(model) = Model::of_own_name(&recovered.model_name) else { continue };
            self.switch_to(model);
            let machine = self.session.loaded_machine();
            if let Some(restored) = machine.restore_variables(&recovered.variables) {
                self.report_restored(&restored);
                self.journal_variables();
            }
            if recovered.has_unsaved_lines() {
                self.recover_listing(recovered);
            }
        }
        // Only once our own journal has the work is the old one needless.
        if self.state.journal.is_some() {
            abandoned.journal.discard();
        }
        let advice = if let Some(file) = self.session.document.file() {
            format!("LIST shows it, and SAVE keeps it in {}", file.display())
        } else if self.session.listing().is_empty() {
            "SAVE with a file's name keeps it".to_owned()
        } else {
            "LIST shows it, and SAVE with a file's name keeps it".to_owned()
        };
        self.front.remark(&format!("it is back: {advice}"));
    }

    /// Restores the listing as it was last saved, and then makes the unsaved edits as one change.
    fn recover_listing(&mut self, recovered: RecoveredSession) {
        let RecoveredSession { listing, saved_listing, file, .. } = recovered;
        self.replace_listing(&saved_listing, EditScope::Program);
        self.journal_saved();

        let files = self.front.files();
        let saved = &mut self.session.document.saved;
        if let Some(file) = &file
            && let Some(copy) = snapshot_of(file, &saved_listing, self.session.model, files)
        {
            saved.copies.push(copy);
        }
        saved.file = file;
        saved.listing = saved_listing;
        self.replace_listing(&listing, EditScope::Lines);
    }
}

/// What SAVE is to expect in the file of a recovered listing. Unless the file still holds what was
/// last saved, and no more, the snapshot has no bytes, so that SAVE asks first.
fn snapshot_of(
    file: &Path,
    saved_listing: &Listing,
    model: &'static Model,
    files: &mut dyn Files,
) -> Option<FileSnapshot> {
    if files.is_stream(file) {
        return None;
    }
    let bytes = files.read(file).ok()?;
    let (_, loaded) = catalog::read(&bytes, "", Choice::of(model), None).ok()?;
    let is_as_saved = loaded.listing == *saved_listing && !loaded.has_extra_text;
    let bytes = if is_as_saved { bytes } else { Vec::new() };
    Some(FileSnapshot { path: files.identify(file)?, bytes })
}

/// What a journal holds, unless some of it is for a machine that this version lacks.
fn describe(abandoned: &AbandonedJournal) -> Option<String> {
    let mut description = format!("There is unsaved work from {}:", ago(abandoned.age));
    for recovered in &abandoned.sessions {
        let model = Model::of_own_name(&recovered.model_name)?;
        let title = model.title;
        let numbering = model.language.numbering();
        if recovered.has_unsaved_lines()
            && let Some((number, text)) = recovered.listing.iter().next()
        {
            let lines = counted(recovered.listing.len(), numbering.noun);
            let first = abridged(&numbering.show(number, text));
            description += &format!("\n  {lines} of {title}, starting: {first}");
        }
        // The first line only opens the directory.
        if let Some((_, newest)) = recovered.variables.iter().nth(1) {
            description += &format!("\n  the variables of {title}, starting: {}", abridged(newest));
        }
    }
    Some(description)
}

fn ago(elapsed: Duration) -> String {
    let minutes = (elapsed.as_secs() / 60) as usize;
    let hours = minutes / 60;
    if minutes == 0 {
        "a moment ago".to_owned()
    } else if hours < 2 {
        counted(minutes, "minute") + " ago"
    } else if hours < 48 {
        counted(hours, "hour") + " ago"
    } else {
        counted(hours / 24, "day") + " ago"
    }
}
