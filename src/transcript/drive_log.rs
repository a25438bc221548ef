//! What a recording notes of the program's drive. A replay has its drive in memory, so the
//! transcript carries as much of the real one as the program saw.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Default)]
pub struct DriveLog {
    /// The files that were there at the start. One that was never read is kept as an empty one.
    found: BTreeMap<String, Vec<u8>>,
    /// The files that the program has written or removed.
    changed: BTreeSet<String>,
}

impl DriveLog {
    pub fn note_read(&mut self, name: &str, bytes: &[u8]) {
        if !self.changed.contains(name) {
            self.found.insert(name.to_owned(), bytes.to_vec());
        }
    }

    /// Notes that a file exists, though the program has not seen what it holds.
    pub fn note_name(&mut self, name: &str) {
        if !self.changed.contains(name) {
            self.found.entry(name.to_owned()).or_default();
        }
    }

    pub fn note_change(&mut self, name: &str) {
        self.changed.insert(name.to_owned());
    }

    pub fn files_at_start(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.found.iter().map(|(name, bytes)| (name.into(), bytes.clone())).collect()
    }
}
