//! The files that listings are read from and saved to.

use std::io;
use std::path::{Path, PathBuf};

use crate::machine::Drive;

/// A place that holds files. A user may name any path in it, where a program has only its
/// [`Drive`](crate::Drive).
pub trait Files {
    /// The bytes of a file, or enough of them to show that it is too large.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// Replaces what a file holds, and keeps its links, owner and permissions. A full disk leaves
    /// it as it was.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// If a file exists, a name for it that is the same however its path is spelt.
    fn identify(&mut self, path: &Path) -> Option<PathBuf>;

    /// Whether a path leads to a pipe, a device or a file that the process was handed open, as
    /// `/dev/stdout` does. Such a thing is written to, but never read first or replaced.
    fn is_stream(&mut self, _path: &Path) -> bool {
        false
    }

    /// The path for a name that was typed at the prompt, where no shell has expanded `~`.
    fn path_of(&mut self, typed: &str) -> PathBuf {
        typed.into()
    }

    /// The path by which a later start, in any folder, finds a file.
    fn absolute(&mut self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }
}

/// The files on a drive. Each path is taken as a name.
pub struct DriveFiles<'a>(pub &'a mut dyn Drive);

impl Files for DriveFiles<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(&path.to_string_lossy())
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.write(&path.to_string_lossy(), bytes)
    }

    fn identify(&mut self, path: &Path) -> Option<PathBuf> {
        // A file that is too large to read exists all the same.
        match self.read(path).map_err(|error| error.kind()) {
            Ok(_) | Err(io::ErrorKind::FileTooLarge) => Some(path.to_owned()),
            Err(_) => None,
        }
    }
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
