//! The folder that a replay sees. It reads through to the disk, but what it writes stays in
//! memory, so no transcript can change a file.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::Header;
use crate::console::{Disk, Files};

pub struct ScratchFolder {
    /// Where a file that has not been written is looked for.
    pub folder: PathBuf,
    files: HashMap<PathBuf, Vec<u8>>,
    absent: Vec<PathBuf>,
}

impl ScratchFolder {
    pub fn new(folder: PathBuf, header: &Header) -> Self {
        let files = header.files.iter().map(|(path, bytes)| (file_key(path), bytes.clone()));
        let absent = header.absent.iter().map(|path| file_key(path));
        Self { folder, files: files.collect(), absent: absent.collect() }
    }
}

/// A path without its `.` parts, so that `./a` and `a` are one file.
pub fn file_key(path: &Path) -> PathBuf {
    path.components().filter(|component| *component != Component::CurDir).collect()
}

impl Files for ScratchFolder {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.files.get(&file_key(path)) {
            return Ok(bytes.clone());
        }
        if self.absent.contains(&file_key(path)) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let path = self.folder.join(path);
        // A pipe or a terminal would keep the test waiting.
        if std::fs::metadata(&path).is_ok_and(|file| !file.is_file() && !file.is_dir()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Disk.read(&path)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.insert(file_key(path), bytes.to_vec());
        Ok(())
    }

    /// Files on the disk do not count: the recorded session may itself have saved them.
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        Some(file_key(path)).filter(|key| self.files.contains_key(key))
    }
}
