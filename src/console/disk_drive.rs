//! A folder on the disk as a program's drive.

use std::io::{self, Read, Write};
use std::path::Path;

use cap_std::ambient_authority;
use cap_std::fs::{Dir, Metadata, OpenOptions};
use rand::TryRng;
use rand::rngs::SysRng;

use crate::listing::MAX_FILE_BYTES;
use crate::machine::{Drive, check_file_name, check_file_size};

/// A [`Drive`] that is a folder on the disk. Nothing outside the folder can be reached through it.
/// Only ordinary files count: a link, a device or a folder within it is neither listed nor touched.
#[derive(Debug)]
pub struct DiskDrive {
    folder: Dir,
}

impl DiskDrive {
    /// Opens a folder that exists.
    ///
    /// # Errors
    /// The reason why it cannot be opened.
    pub fn open(folder: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { folder: Dir::open_ambient_dir(folder, ambient_authority())? })
    }

    /// What is known of the ordinary file of a name. A link could lead to a hidden file, and a pipe
    /// would keep the program waiting.
    fn ordinary_file(&self, name: &str) -> io::Result<Metadata> {
        check_file_name(name)?;
        let file = self.folder.symlink_metadata(name)?;
        if file.is_file() { Ok(file) } else { Err(io::Error::other("it is not an ordinary file")) }
    }

    /// The same, for a file that is to be replaced or removed.
    fn writable_file(&self, name: &str) -> io::Result<Metadata> {
        let file = self.ordinary_file(name)?;
        if file.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok(file)
    }
}

impl Drive for DiskDrive {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.ordinary_file(name)?;
        let mut bytes: Vec<u8> = Vec::new();
        self.folder.open(name)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        check_file_size(bytes.len())?;
        Ok(bytes)
    }

    /// Writes a hidden draft, and then gives it the name in one atomic step.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let permissions = match self.writable_file(name) {
            Ok(old) => Some(old.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        check_file_size(bytes.len())?;

        let draft_name = format!(".{name}.{:x}", SysRng.try_next_u64().map_err(io::Error::other)?);
        let mut draft =
            self.folder.open_with(&draft_name, OpenOptions::new().write(true).create_new(true))?;
        let finish = || {
            if let Some(permissions) = permissions {
                draft.set_permissions(permissions)?;
            }
            draft.write_all(bytes)?;
            draft.sync_all()?;
            self.folder.rename(&draft_name, &self.folder, name)
        };
        let result = finish();
        if result.is_err() {
            _ = self.folder.remove_file(&draft_name);
        }
        result
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.writable_file(name)?;
        self.folder.remove_file(name)
    }

    fn names(&mut self) -> io::Result<Vec<String>> {
        let mut names: Vec<String> = Vec::new();
        for entry in self.folder.entries()? {
            if let Ok(name) = entry?.file_name().into_string()
                && self.ordinary_file(&name).is_ok()
            {
                names.push(name);
            }
        }
        names.sort();
        Ok(names)
    }
}
