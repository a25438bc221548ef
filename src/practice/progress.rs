//! How far the user has come, in a file of the state folder. `docs/proofreading.md` has the format.

use std::io;
use std::path::PathBuf;

use crate::console::{Disk, Files, state_folder};
use crate::listing::Listing;
use crate::machine::Language;

const HEADER: &str = "typein practice 1\n";

/// The counts of one listing's practice.
#[derive(Default)]
pub struct Progress {
    /// The name comes from the text of the listing, so the listing's own file may move.
    file_name: String,
    /// How many lines have been typed or skipped.
    pub done: usize,
    pub mistakes: usize,
    pub skipped: usize,
}

/// FNV-1a. The standard library's hash may change between releases.
fn stable_hash(text: &str) -> u64 {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    hash
}

impl Progress {
    /// The stored progress for a listing. If there is none that can be used, practice starts over.
    pub fn load(language: &dyn Language, listing: &Listing, starts_over: bool) -> Self {
        let hash = stable_hash(&language.numbering().show_all(listing));
        let fresh = Self { file_name: format!("{hash:016x}.practice"), ..Self::default() };
        match fresh.read_counts() {
            Some([done, mistakes, skipped]) if !starts_over && done < listing.len() => {
                Self { done, mistakes, skipped, ..fresh }
            }
            _ => fresh,
        }
    }

    fn read_counts(&self) -> Option<[usize; 3]> {
        let bytes = Disk.read(&self.path().ok()?).ok()?;
        let text = String::from_utf8(bytes).ok()?;
        let mut counts: Vec<usize> = Vec::new();
        for digits in text.strip_prefix(HEADER)?.split_whitespace() {
            counts.push(digits.parse::<u32>().ok()? as usize);
        }
        counts.try_into().ok()
    }

    fn path(&self) -> io::Result<PathBuf> {
        Ok(state_folder()?.join(&self.file_name))
    }

    pub fn save(&self) -> io::Result<()> {
        let text = format!("{HEADER}{} {} {}\n", self.done, self.mistakes, self.skipped);
        Disk.write(&self.path()?, text.as_bytes())
    }

    /// Removes the file of a finished practice.
    pub fn remove(self) {
        if let Ok(path) = self.path() {
            // A file that cannot be removed says that all is done, so it will be ignored.
            _ = std::fs::remove_file(path);
        }
    }
}
