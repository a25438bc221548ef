//! Recovery files: each change is appended as it is made, so that nothing is lost to a crash.
//! `docs/repl.md` gives the format.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::document::Edit;
use crate::catalog::Model;
use crate::frontend::{AbandonedFile, JournalFile, JournalStore};
use crate::listing::Listing;
use crate::sorting::SharedSort;

const HEADER: &str = "typein recovery 2\n";
/// Version 1 has no [`END_OF_CHANGE`], so each of its records counts by itself.
const VERSION_1_HEADER: &str = "typein recovery 1\n";
/// Records count only once this follows them.
const END_OF_CHANGE: &str = "end\n";

/// A recovery file that is open.
pub struct Journal {
    file: Box<dyn JournalFile>,
    /// For each machine, the records of its dialect and its file as they were last written.
    headings: BTreeMap<&'static str, String>,
}

impl Journal {
    pub fn create(store: &mut dyn JournalStore) -> io::Result<Self> {
        let mut file = store.create()?;
        if let Err(error) = file.append(HEADER) {
            file.discard();
            return Err(error);
        }
        Ok(Self { file, headings: BTreeMap::new() })
    }

    /// Appends the records of one change to a machine's work, whose listing belongs to `file`. That
    /// path must be absolute.
    pub fn append(
        &mut self,
        model: &'static Model,
        file: Option<&Path>,
        records: &[String],
    ) -> io::Result<()> {
        let machine = model.name();
        // An empty path records that there is no file.
        let file = file.and_then(recordable_path).unwrap_or_default();
        let heading = format!("{machine} dialect {}\n{machine} file {file}\n", model.own_name());
        let mut text = String::new();
        if self.headings.get(machine) != Some(&heading) {
            text += &heading;
            self.headings.insert(machine, heading);
        }
        for record in records {
            text += &format!("{machine} {record}\n");
        }
        text += END_OF_CHANGE;
        self.file.append(&text)
    }

    pub fn discard(self) {
        self.file.discard();
    }
}

/// A path, if it can be written as one line of text.
fn recordable_path(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| !text.contains('\n'))
}

/// The record of an edit, without the name of its machine.
pub fn edit_record(edit: &Edit) -> String {
    match edit {
        Edit::Line(number, Some(text)) => format!("set {number} {text}"),
        Edit::Line(number, None) => format!("delete {number}"),
        Edit::Shift { numbers, is_up } => {
            let direction = if *is_up { "up" } else { "down" };
            format!("{direction} {} {}", numbers.start(), numbers.end())
        }
    }
}

/// The records that make a listing from nothing.
pub fn listing_records(listing: &Listing) -> Vec<String> {
    listing.iter().map(|(number, text)| edit_record(&Edit::set(number, text))).collect()
}

/// The records that say what the variables are now.
pub fn variable_records(variables: &Listing) -> Vec<String> {
    let mut records = vec!["variables".to_owned()];
    for (number, text) in variables.iter() {
        records.push(format!("variable {number} {text}"));
    }
    records
}

/// The record that a machine's listing, as it stands, is safe elsewhere.
pub fn saved_record() -> String {
    "saved".to_owned()
}

/// A journal that a REPL left behind, with the unsaved work in it.
pub struct AbandonedJournal {
    pub sessions: Vec<RecoveredSession>,
    /// The time since its last edit.
    pub age: Duration,
    pub journal: Journal,
}

/// The work on one machine, rebuilt from its records.
#[derive(Default)]
pub struct RecoveredSession {
    /// The name of the dialect, or else of the machine.
    pub model_name: String,
    pub listing: Listing,
    /// The listing as it was last loaded or saved.
    pub saved_listing: Listing,
    /// The file that SAVE alone wrote to.
    pub file: Option<PathBuf>,
    /// The variables as a listing, if programs among them were unsaved.
    pub variables: Listing,
    is_edited: bool,
}

impl RecoveredSession {
    pub fn has_unsaved_lines(&self) -> bool {
        self.is_edited && !self.listing.is_empty()
    }

    /// Applies one record. A record that is unknown or damaged is skipped.
    fn replay(&mut self, record: &str) {
        let (kind, operands) = split_field(record);
        match kind {
            "dialect" => self.model_name = operands.to_owned(),
            "file" if operands.is_empty() => self.file = None,
            "file" => self.file = Some(operands.into()),
            "saved" => {
                self.saved_listing = self.listing.clone();
                self.is_edited = false;
            }
            "variables" => self.variables = Listing::default(),
            "variable" => {
                let (digits, text) = split_field(operands);
                if let Ok(number) = digits.parse() {
                    self.variables.set(number, Some(text.to_owned()));
                }
            }
            _ => {
                if let Some(edit) = parse_edit(kind, operands) {
                    edit.apply(&mut self.listing);
                    self.is_edited = true;
                }
            }
        }
    }
}

/// The text before the first space, and the text after it.
fn split_field(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// The inverse of [`edit_record`].
fn parse_edit(kind: &str, operands: &str) -> Option<Edit> {
    let (digits, rest) = split_field(operands);
    let number: u32 = digits.parse().ok()?;
    match kind {
        "set" => Some(Edit::set(number, rest)),
        "delete" => Some(Edit::delete(number)),
        "up" | "down" => {
            let last: u32 = rest.parse().ok()?;
            Some(Edit::Shift { numbers: number..=last, is_up: kind == "up" })
        }
        _ => None,
    }
}

/// The journals that hold unsaved work and belong to no living REPL, newest first. Those that hold
/// none are removed.
pub fn abandoned_journals(store: &mut dyn JournalStore) -> Vec<AbandonedJournal> {
    let mut journals: Vec<AbandonedJournal> = Vec::new();
    for AbandonedFile { file, text, age } in store.abandoned() {
        // One of a later format version is left alone.
        let Some(records) = complete_records(&text) else { continue };
        let sessions = unsaved_sessions(records);
        if sessions.is_empty() {
            file.discard();
        } else {
            let journal = Journal { file, headings: BTreeMap::new() };
            journals.push(AbandonedJournal { sessions, age, journal });
        }
    }
    journals.order_by(|abandoned| abandoned.age);
    journals
}

/// A journal's records up to the end of its last whole change, if its header is a known one. What
/// follows them was cut short by a crash or a full disk.
fn complete_records(text: &str) -> Option<&str> {
    let at_last_end = match text.strip_prefix(HEADER) {
        Some(records) => records.rsplit_once(&format!("\n{END_OF_CHANGE}")),
        None => text.strip_prefix(VERSION_1_HEADER)?.rsplit_once('\n'),
    };
    Some(at_last_end.map_or("", |(complete, _)| complete))
}

/// Replays records, and returns the sessions that are left with unsaved work.
fn unsaved_sessions(records: &str) -> Vec<RecoveredSession> {
    let mut sessions: BTreeMap<&str, RecoveredSession> = BTreeMap::new();
    for row in records.split('\n') {
        let Some((machine, record)) = row.split_once(' ') else { continue };
        let session = sessions.entry(machine).or_insert_with(|| RecoveredSession {
            model_name: machine.to_owned(),
            ..RecoveredSession::default()
        });
        session.replay(record);
    }
    sessions.retain(|_, session| session.has_unsaved_lines() || !session.variables.is_empty());
    sessions.into_values().collect()
}

/// Replays any bytes as the records of a journal, for the fuzzer.
#[cfg(all(feature = "cli", any(fuzzing, test)))]
pub fn read_journal_briefly(bytes: &[u8]) {
    let text = format!("{HEADER}{}", String::from_utf8_lossy(bytes));
    unsaved_sessions(complete_records(&text).unwrap_or(""));
}
