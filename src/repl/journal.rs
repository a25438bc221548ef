//! Recovery files: each change is appended as it is made, so that nothing is lost to a crash.
//! `docs/repl.md` gives the format. A REPL keeps its own file locked for as long as it lives,
//! which is how another tells it from one that was left behind.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::document::Edit;
use crate::catalog::Model;
use crate::listing::Listing;

const HEADER: &str = "typein recovery 2\n";
/// That version has no [`END_OF_CHANGE`], so each of its records counts by itself.
const FIRST_HEADER: &str = "typein recovery 1\n";
/// Records count only once this follows them.
const END_OF_CHANGE: &str = "end\n";
const SUFFIX: &str = ".recovery";

pub struct Journal {
    file: File,
    path: PathBuf,
    /// For each machine, the records of its dialect and its file as they were last written.
    headings: BTreeMap<&'static str, String>,
}

/// What one machine had in hand.
#[derive(Default)]
pub struct Work {
    /// The name of its dialect, or else its own.
    pub name: String,
    pub listing: Listing,
    /// The listing as it was last loaded or saved, and the file for that.
    pub saved: Listing,
    pub file: Option<PathBuf>,
    /// Its variables as a listing, if programs among them were unsaved.
    pub variables: Listing,
    is_edited: bool,
}

impl Work {
    pub fn has_unsaved_lines(&self) -> bool {
        self.is_edited && !self.listing.is_empty()
    }

    fn follow(&mut self, record: &str) -> Option<()> {
        let (kind, operands) = record.split_once(' ').unwrap_or((record, ""));
        let (first, rest) = operands.split_once(' ').unwrap_or((operands, ""));
        match kind {
            "dialect" => self.name = operands.to_owned(),
            "file" => self.file = (!operands.is_empty()).then(|| operands.into()),
            "saved" => {
                self.saved = self.listing.clone();
                self.is_edited = false;
            }
            "variables" => self.variables = Listing::default(),
            "variable" => _ = self.variables.set(first.parse().ok()?, Some(rest.to_owned())),
            "set" | "delete" | "up" | "down" => {
                let number: u32 = first.parse().ok()?;
                let edit = match kind {
                    "set" | "delete" => {
                        Edit::Line(number, (kind == "set").then(|| rest.to_owned()))
                    }
                    _ => Edit::Shift { numbers: number..=rest.parse().ok()?, is_up: kind == "up" },
                };
                edit.make(&mut self.listing);
                self.is_edited = true;
            }
            _ => {}
        }
        Some(())
    }
}

/// The unsaved work in a journal that was left behind.
pub struct Orphan {
    pub work: Vec<Work>,
    pub last_edit: SystemTime,
    pub journal: Journal,
}

/// The record of an edit, without the name of its machine.
pub fn edit_record(edit: &Edit) -> String {
    match edit {
        Edit::Line(number, Some(text)) => format!("set {number} {text}"),
        Edit::Line(number, None) => format!("delete {number}"),
        Edit::Shift { numbers, is_up } => {
            format!("{} {} {}", if *is_up { "up" } else { "down" }, numbers.start(), numbers.end())
        }
    }
}

/// The records that make a listing from nothing.
pub fn listing_records(listing: &Listing) -> Vec<String> {
    listing
        .iter()
        .map(|(number, text)| edit_record(&Edit::Line(number, Some(text.to_owned()))))
        .collect()
}

/// The records that say what the variables are now.
pub fn variable_records(variables: &Listing) -> Vec<String> {
    let lines = variables.iter().map(|(number, text)| format!("variable {number} {text}"));
    std::iter::once("variables".to_owned()).chain(lines).collect()
}

/// The record that a machine's listing, as it stands, is safe elsewhere.
pub fn saved_record() -> String {
    "saved".to_owned()
}

impl Journal {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let mut draft = tempfile::Builder::new().prefix("").suffix(SUFFIX).tempfile_in(folder)?;
        // Until it has a header, no other REPL takes it for an orphan.
        draft.as_file().lock()?;
        draft.write_all(HEADER.as_bytes())?;
        let (file, path) = draft.keep()?;
        Ok(Self { file, path, headings: BTreeMap::new() })
    }

    /// Appends the records of one change to a machine's work, whose listing belongs to `file`.
    pub fn record(
        &mut self,
        model: &'static Model,
        file: Option<&Path>,
        records: &[String],
    ) -> io::Result<()> {
        let machine = model.name();
        let file = file.and_then(|file| std::path::absolute(file).ok());
        let file = file
            .as_deref()
            .and_then(Path::to_str)
            .filter(|file| !file.contains('\n'))
            .unwrap_or_default();
        let heading = format!("{machine} dialect {}\n{machine} file {file}\n", model.own_name());
        let is_known = self.headings.insert(machine, heading.clone()).as_ref() == Some(&heading);
        let mut text = if is_known { String::new() } else { heading };
        for record in records {
            text += &format!("{machine} {record}\n");
        }
        self.file.write_all((text + END_OF_CHANGE).as_bytes())
    }

    pub fn discard(self) {
        // If it cannot be removed it is offered once more, which loses nothing.
        _ = fs::remove_file(&self.path);
    }
}

/// The journals that hold unsaved work and belong to no living REPL, newest first. Those that hold
/// none are removed.
pub fn orphans(folder: &Path) -> Vec<Orphan> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut orphans: Vec<Orphan> = Vec::new();
    for orphan in
        paths.filter(|path| path.to_string_lossy().ends_with(SUFFIX)).filter_map(load_opened)
    {
        if orphan.work.is_empty() { orphan.journal.discard() } else { orphans.push(orphan) }
    }
    orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.last_edit));
    orphans
}

/// A journal of a later format version is left alone.
fn load_opened(path: PathBuf) -> Option<Orphan> {
    // NFS locks only a file that is open for writing.
    let mut file = File::options().read(true).write(true).open(&path).ok()?;
    file.try_lock().ok()?;
    let mut bytes: Vec<u8> = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    // What follows the last whole change was cut short by a crash or a full disk.
    let (records, end) = match text.strip_prefix(HEADER) {
        Some(records) => (records, format!("\n{END_OF_CHANGE}")),
        None => (text.strip_prefix(FIRST_HEADER)?, "\n".to_owned()),
    };
    let work = unsaved(records.rsplit_once(&end).map_or("", |(whole, _)| whole));
    let last_edit = file.metadata().ok()?.modified().ok()?;
    Some(Orphan { work, last_edit, journal: Journal { file, path, headings: BTreeMap::new() } })
}

fn unsaved(records: &str) -> Vec<Work> {
    let mut machines: BTreeMap<&str, Work> = BTreeMap::new();
    for (machine, record) in records.split('\n').filter_map(|record| record.split_once(' ')) {
        machines
            .entry(machine)
            .or_insert_with(|| Work { name: machine.to_owned(), ..Work::default() })
            .follow(record);
    }
    machines
        .into_values()
        .filter(|work| work.has_unsaved_lines() || !work.variables.is_empty())
        .collect()
}
