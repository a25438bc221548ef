//! How far the user has come, in a file of its own. `docs/proofreading.md` has the format.

use std::io;

use crate::listing::Listing;
use crate::machine::{Drive, Language};

const HEADER: &str = "typein practice 1\n";

/// The counts of one listing's practice.
pub struct Progress {
    drive: Box<dyn Drive>,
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
    pub fn load(
        language: &dyn Language,
        listing: &Listing,
        starts_over: bool,
        mut drive: Box<dyn Drive>,
    ) -> Self {
        let hash = stable_hash(&language.numbering().show_all(listing));
        let file_name = format!("{hash:016x}.practice");
        let [done, mistakes, skipped] = match read_counts(drive.as_mut(), &file_name) {
            Some(counts @ [done, ..]) if !starts_over && done < listing.len() => counts,
            _ => [0; 3],
        };
        Self { drive, file_name, done, mistakes, skipped }
    }

    pub fn save(&mut self) -> io::Result<()> {
        let text = format!("{HEADER}{} {} {}\n", self.done, self.mistakes, self.skipped);
        self.drive.write(&self.file_name, text.as_bytes())
    }

    /// Removes the file of a finished practice.
    pub fn remove(&mut self) {
        // A file that cannot be removed says that all is done, so it will be ignored.
        _ = self.drive.remove(&self.file_name);
    }
}

fn read_counts(drive: &mut dyn Drive, file_name: &str) -> Option<[usize; 3]> {
    let text = String::from_utf8(drive.read(file_name).ok()?).ok()?;
    let mut counts: Vec<usize> = Vec::new();
    for digits in text.strip_prefix(HEADER)?.split_whitespace() {
        counts.push(digits.parse::<u32>().ok()? as usize);
    }
    counts.try_into().ok()
}
