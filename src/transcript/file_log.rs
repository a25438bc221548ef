//! What a recording notes of the files that LOAD and SAVE use, so that its replay finds the same.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use super::scratch::file_key;
use crate::console::Disk;
use crate::frontend::Files;
use crate::listing::{decode, latin1};

/// The disk, with a note of each file that is read or written.
#[derive(Default)]
pub struct FileLog {
    /// The files that the session found on the disk, as they were.
    found: HashMap<PathBuf, Vec<u8>>,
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
}

impl Files for FileLog {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let read = Disk.read(path);
        let key = file_key(path);
        match &read {
            Ok(bytes) if !self.written.contains(&key) => {
                self.found.entry(key).or_insert_with(|| bytes.clone());
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.missed.insert(key);
            }
            Ok(_) | Err(_) => {}
        }
        read
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Disk.write(path, bytes)?;
        self.written.insert(file_key(path));
        Ok(())
    }

    fn identify(&mut self, path: &Path) -> Option<PathBuf> {
        Disk.identify(path)
    }

    fn is_stream(&self, path: &Path) -> bool {
        Disk.is_stream(path)
    }

    fn path_of(&self, typed: &str) -> PathBuf {
        Disk.path_of(typed)
    }

    fn absolute(&self, path: &Path) -> Option<PathBuf> {
        Disk.absolute(path)
    }
}
