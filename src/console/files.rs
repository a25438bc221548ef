//! The files that listings are read from and saved to.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::listing::MAX_FILE_BYTES;

/// A place that holds files.
pub trait Files {
    /// The bytes of a file, or enough of them to show that it is over [`MAX_FILE_BYTES`].
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// Replaces a file in one step: after any failure it is as it was.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// If a file exists, a name for it that is the same however its path is spelt.
    fn identify(&self, path: &Path) -> Option<PathBuf>;
}

/// The real file system.
pub struct Disk;

impl Files for Disk {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Through a link, it is the file behind it that is replaced.
        let path = self.identify(path).map_or_else(|| std::path::absolute(path), Ok)?;
        let existing = fs::metadata(&path).ok();
        match &existing {
            Some(file) if file.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(file) if !file.is_file() => return Err(io::Error::other("it is not an ordinary file")),
            Some(file) if file.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => {}
        }
        // Made as any new file is, so that it gets the user's usual permissions.
        let create = |draft: &Path| File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        if let Some(file) = existing {
            draft.as_file().set_permissions(file.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    }

    fn identify(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }
}

/// The folder for history and recovery files, which is made if need be.
pub fn state_folder() -> io::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("typein");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Why a file could not be used, without the system's error number.
pub fn plain_reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::NotADirectory => "a part of its path is a file, not a folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
