//! Recovery files: each edit is appended as it is made, so that nothing is lost to a crash.
//! `docs/repl.md` gives the format. A REPL keeps its own file locked for as long as it lives,
//! which is how another tells it from one that was left behind.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::catalog::Model;
use crate::listing::Listing;

const HEADER: &str = "typein recovery 1\n";
const SUFFIX: &str = ".recovery";

pub struct Journal {
    file: File,
    path: PathBuf,
    /// The title of the dialect that was last recorded.
    dialect: Option<&'static str>,
}

/// The unsaved work in a journal that was left behind.
pub struct Orphan {
    /// Each listing, with the name of its dialect, or else of its machine.
    pub listings: Vec<(String, Listing)>,
    pub last_edit: SystemTime,
    pub journal: Journal,
}

impl Journal {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let (mut file, path) = tempfile::Builder::new().prefix("").suffix(SUFFIX).tempfile_in(folder)?.keep()?;
        // Until it has a header, no other REPL takes it for an orphan.
        file.lock()?;
        file.write_all(HEADER.as_bytes())?;
        Ok(Self { file, path, dialect: None })
    }

    /// Records how some lines of a machine's listing now stand.
    pub fn record_lines(&mut self, model: &Model, numbers: &[u32], listing: &Listing) -> io::Result<()> {
        let machine = model.name();
        let dialect = model.dialect.filter(|_| self.dialect.replace(model.title) != Some(model.title));
        let dialect = dialect.map(|dialect| format!("{machine} dialect {dialect}\n"));
        let record = |&number: &u32| match listing.get(number) {
            Some(text) => format!("{machine} set {number} {text}\n"),
            None => format!("{machine} delete {number}\n"),
        };
        self.file.write_all(dialect.into_iter().chain(numbers.iter().map(record)).collect::<String>().as_bytes())
    }

    /// Records that a machine's listing, as it stands, is safe elsewhere.
    pub fn record_saved(&mut self, machine: &str) -> io::Result<()> {
        self.file.write_all(format!("{machine} saved\n").as_bytes())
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
    for orphan in paths.filter(|path| path.to_string_lossy().ends_with(SUFFIX)).filter_map(adopt) {
        if orphan.listings.is_empty() { orphan.journal.discard() } else { orphans.push(orphan) }
    }
    orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.last_edit));
    orphans
}

/// A journal of another format version is left alone.
fn adopt(path: PathBuf) -> Option<Orphan> {
    let mut file = File::open(&path).ok()?;
    file.try_lock().ok()?;
    let mut bytes: Vec<u8> = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    let listings = unsaved(String::from_utf8_lossy(&bytes).strip_prefix(HEADER)?);
    Some(Orphan {
        listings,
        last_edit: file.metadata().ok()?.modified().ok()?,
        journal: Journal { file, path, dialect: None },
    })
}

fn unsaved(records: &str) -> Vec<(String, Listing)> {
    let mut machines: BTreeMap<&str, (Listing, bool, Option<&str>)> = BTreeMap::new();
    // A last record without its line end was cut short by the crash.
    for record in records.split_inclusive('\n').filter_map(|record| record.strip_suffix('\n')) {
        let mut fields = record.splitn(4, ' ');
        let (listing, is_unsaved, dialect) = machines.entry(fields.next().unwrap_or_default()).or_default();
        match fields.next() {
            Some("dialect") => *dialect = fields.next(),
            kind => *is_unsaved = kind != Some("saved"),
        }
        if let Some(Ok(number)) = fields.next().map(str::parse) {
            listing.set(number, fields.next().map(str::to_owned));
        }
    }
    let wanted = machines.into_iter().filter(|(_, (listing, is_unsaved, _))| *is_unsaved && !listing.is_empty());
    wanted.map(|(machine, (listing, _, dialect))| (dialect.unwrap_or(machine).to_owned(), listing)).collect()
}
