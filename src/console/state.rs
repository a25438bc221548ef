//! The state folder, which has the history, the recovery files and the place in each practice.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;

use super::DiskDrive;
use crate::frontend::{AbandonedFile, JournalFile, JournalStore};
use crate::machine::Drive;

const JOURNAL_SUFFIX: &str = ".recovery";

/// The path of the state folder, which is made if need be.
pub fn state_folder() -> io::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("typein");
    let mut builder = fs::DirBuilder::new();
    // It holds all that the user has typed.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    Ok(folder)
}

/// The state folder. It is looked for at each use, so trouble with it is that use's error.
pub struct StateFolder;

impl StateFolder {
    fn drive() -> io::Result<DiskDrive> {
        DiskDrive::open(state_folder()?)
    }
}

impl Drive for StateFolder {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        Self::drive()?.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        Self::drive()?.write(name, bytes)
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        Self::drive()?.remove(name)
    }

    fn names(&mut self) -> io::Result<Vec<String>> {
        Self::drive()?.names()
    }
}

/// A REPL keeps its own recovery file locked for as long as it lives, which is how another tells
/// it from one that was left behind.
impl JournalStore for StateFolder {
    fn create(&mut self) -> io::Result<Box<dyn JournalFile>> {
        let mut names = tempfile::Builder::new();
        let draft = names.prefix("").suffix(JOURNAL_SUFFIX).tempfile_in(state_folder()?)?;
        // The lock comes before the header: no other REPL takes a file that lacks one.
        draft.as_file().lock()?;
        let (file, path) = draft.keep()?;
        Ok(Box::new(LockedFile { file, path }))
    }

    fn abandoned(&mut self) -> Vec<AbandonedFile> {
        let mut files: Vec<AbandonedFile> = Vec::new();
        let Ok(entries) = state_folder().and_then(fs::read_dir) else { return files };
        for entry in entries.flatten() {
            let path = entry.path();
            if path.to_string_lossy().ends_with(JOURNAL_SUFFIX) {
                files.extend(take_unless_locked(path));
            }
        }
        files
    }
}

fn take_unless_locked(path: PathBuf) -> Option<AbandonedFile> {
    // NFS locks only a file that is open for writing.
    let mut file = File::options().read(true).write(true).open(&path).ok()?;
    file.try_lock().ok()?;
    let mut bytes: Vec<u8> = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    // A time in the future means that the clock has been set back.
    let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or(Duration::ZERO);
    Some(AbandonedFile { file: Box::new(LockedFile { file, path }), text, age })
}

struct LockedFile {
    file: File,
    path: PathBuf,
}

impl JournalFile for LockedFile {
    fn append(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())
    }

    fn discard(self: Box<Self>) {
        // If the file cannot be removed it is offered once more, which loses nothing.
        _ = fs::remove_file(&self.path);
    }
}
