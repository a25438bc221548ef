//! What a recording notes of the files that LOAD and SAVE use, so that its replay finds the same.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::scratch::file_key;
use crate::listing::{decode, latin1};

/// A note of each file that is read or written.
#[derive(Default)]
pub struct FileLog {
    /// The files that the session found on the disk, as they were.
    found: BTreeMap<PathBuf, Vec<u8>>,
    /// The files that the session looked for in vain.
    missed: BTreeSet<PathBuf>,
    written: BTreeSet<PathBuf>,
}

impl FileLog {
    /// Notes a file that was read before the recording began.
    pub fn note_found(&mut self, path: &Path, bytes: Vec<u8>) {
        self.found.insert(file_key(path), bytes);
    }

    /// Whether the session has read this file from the disk, and not saved over it.
    pub fn is_unchanged(&self, path: &Path) -> bool {
        let key = file_key(path);
        self.found.contains_key(&key) && !self.written.contains(&key)
    }

    /// Whether a replay must look on the disk for any file but the program.
    pub fn needs_folder(&self, program: Option<&Path>) -> bool {
        let program = program.map(file_key);
        self.found.keys().any(|key| self.is_unchanged(key) && Some(key) != program.as_ref())
    }

    /// The listings that the session saved over, as the lines of text that they held before.
    pub fn replaced_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        for path in &self.written {
            if let Some(bytes) = self.found.get(path)
                && let Ok(text) = decode(bytes, latin1)
            {
                let lines: String = text.lines().map(|line| format!("{line}\n")).collect();
                files.push((path.clone(), lines.into_bytes()));
            }
        }
        files
    }

    /// The files that the session looked for in vain, and later made.
    pub fn absent_at_start(&self) -> Vec<PathBuf> {
        self.missed.intersection(&self.written).cloned().collect()
    }

    /// The files that the session has read and not saved over, with what they hold.
    pub fn unchanged_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.found.clone().into_iter().filter(|(path, _)| self.is_unchanged(path)).collect()
    }

    pub fn note_read(&mut self, path: &Path, read: &io::Result<Vec<u8>>) {
        let key = file_key(path);
        match read {
            Ok(bytes) if !self.written.contains(&key) => {
                self.found.entry(key).or_insert_with(|| bytes.clone());
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.missed.insert(key);
            }
            Ok(_) | Err(_) => {}
        }
    }

    pub fn note_written(&mut self, path: &Path) {
        self.written.insert(file_key(path));
    }
}
