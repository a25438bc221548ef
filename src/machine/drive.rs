//! The files that a program may use: whole files, in one folder.

use std::collections::BTreeMap;
use std::io;

use crate::listing::MAX_FILE_BYTES;

/// The longest name of a file on a drive, in bytes. It leaves room for a draft's longer name.
pub const MAX_FILE_NAME_BYTES: usize = 200;

/// One folder of files, which are read and written whole. A machine holds its open files in memory.
///
/// A name is that of a file in the folder, and never a path. The drives of this library refuse a
/// name that has a `/`, `\`, `:` or control character, or that starts with a dot.
///
/// # Errors
/// Each method fails with [`io::ErrorKind::NotFound`] if it needs a file that is not there.
pub trait Drive {
    /// All that a file holds.
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>>;

    /// Makes or replaces a file. If that fails, the old file stays whole.
    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// The names of all the files, in order.
    fn names(&mut self) -> io::Result<Vec<String>>;
}

/// A [`Drive`] in memory, which starts empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryDrive {
    files: BTreeMap<String, Vec<u8>>,
}

impl Drive for MemoryDrive {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        check_file_name(name)?;
        self.files.get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        check_file_name(name)?;
        check_file_size(bytes.len())?;
        self.files.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        check_file_name(name)?;
        match self.files.remove(name) {
            Some(_) => Ok(()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn names(&mut self) -> io::Result<Vec<String>> {
        Ok(self.files.keys().cloned().collect())
    }
}

/// Refuses a name that would be a path or a hidden file on some system. Every drive has this one
/// rule, so that a program does the same on each.
pub fn check_file_name(name: &str) -> io::Result<()> {
    let reason = if name.is_empty() {
        "its name is empty".to_owned()
    } else if name.len() > MAX_FILE_NAME_BYTES {
        format!("its name is longer than {MAX_FILE_NAME_BYTES} bytes")
    } else if name.contains(['/', '\\', ':']) {
        "its name is a path, and only one folder can be used".to_owned()
    } else if name.starts_with('.') {
        "its name starts with a dot, as a hidden file's does".to_owned()
    } else if name.contains(char::is_control) {
        "its name has a control character".to_owned()
    } else {
        return Ok(());
    };
    Err(io::Error::new(io::ErrorKind::InvalidFilename, reason))
}

pub fn check_file_size(bytes: usize) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        let reason = format!("it is larger than {} MB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(())
}
