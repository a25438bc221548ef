//! The real file system, as LOAD, SAVE and the subcommands use it.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::frontend::Files;
use crate::listing::MAX_FILE_BYTES;
use crate::scan::{MAX_PICTURE_BYTES, is_picture};

/// No system follows a longer chain of links.
const LONGEST_CHAIN: usize = 40;

/// The real file system.
pub struct Disk;

impl Files for Disk {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        let mut file = File::open(path)?.take(MAX_FILE_BYTES as u64 + 1);
        file.read_to_end(&mut bytes)?;
        if is_picture(&bytes) {
            file.set_limit((MAX_PICTURE_BYTES + 1 - bytes.len()) as u64);
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.is_stream(path) {
            // This fails at once if nothing reads the stream, where `send` would wait. It stays
            // open so that a reader does not see the end of the stream too early.
            let _probe = open_without_waiting(path)?;
            return send(path, bytes);
        }
        // Through a link, it is the file behind it that is written, even if that is not there yet.
        let path = links_from(path).last().unwrap_or_default();
        let file = match fs::metadata(&path) {
            Ok(file) => file,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return replace(&path, bytes),
            Err(error) => return Err(error),
        };
        if file.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if file.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        if must_stay_the_same_file(&file) {
            return overwrite(&path, bytes);
        }
        match replace(&path, bytes) {
            // A file may be writable in a folder that is not.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                overwrite(&path, bytes)
            }
            replaced => replaced,
        }
    }

    fn identify(&mut self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }

    fn is_stream(&mut self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
            || links_from(path).any(|link| is_descriptor(&link))
    }

    fn path_of(&mut self, typed: &str) -> PathBuf {
        if let Some(rest) = typed.strip_prefix("~/")
            && let Ok(home) = etcetera::home_dir()
        {
            return home.join(rest);
        }
        typed.into()
    }

    fn absolute(&mut self, path: &Path) -> Option<PathBuf> {
        std::path::absolute(path).ok()
    }
}

/// Whether a path is in one of the folders that list a process's open files.
fn is_descriptor(path: &Path) -> bool {
    let Some(Ok(folder)) = path.parent().map(fs::canonicalize) else { return false };
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

/// A path, and then each path that its symbolic links lead to in turn.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let start = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(start), follow).take(LONGEST_CHAIN)
}

/// Writes a new file that has no name, and then gives it `path` in one atomic step.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = AtomicWriteFile::open(path)?;
    draft.write_all(bytes)?;
    draft.commit()
}

/// Writes into the existing file. The bytes that make it longer are written first, so that a full
/// disk shows before any old byte has changed.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(io::SeekFrom::End(0))?;
    let (start, growth) = bytes.split_at(bytes.len().min(old_length as usize));
    if let Err(error) = file.write_all(growth).and_then(|()| file.sync_all()) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Writes to a stream. For a named pipe, it waits until something reads that.
pub fn send(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(bytes)
}

/// Whether replacing a file would break its hard links, or change its owner.
#[cfg(unix)]
fn must_stay_the_same_file(file: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.nlink() > 1 || file.uid() != rustix::process::geteuid().as_raw()
}

#[cfg(not(unix))]
fn must_stay_the_same_file(_file: &Metadata) -> bool {
    false
}

#[cfg(unix)]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags};
    match rustix::fs::open(path, OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty()) {
        Ok(stream) => Ok(stream.into()),
        Err(rustix::io::Errno::NXIO) => {
            Err(io::Error::other("it is a pipe or a device, and nothing reads it"))
        }
        Err(error) => Err(error.into()),
    }
}

#[cfg(not(unix))]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}
