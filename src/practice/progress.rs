//! How far the user has come, in a file of the state folder. `docs/proofreading.md` has the format.

use std::io;
use std::path::PathBuf;

use crate::console::{Disk, Files, state_folder};
use crate::listing::Listing;
use crate::machine::Language;

const HEADER: &str = "typein practice 1\n";

#[derive(Default)]
pub struct Progress {
    /// It is named after the text of the listing, so the listing's file may move.
    name: String,
    pub done: usize,
    pub slips: usize,
    pub skipped: usize,
}

/// FNV-1a. The standard library's hash may change between releases.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

impl Progress {
    pub fn of(language: &dyn Language, listing: &Listing, starts_over: bool) -> Self {
        let fresh = Self {
            name: format!("{:016x}.practice", hash(&language.numbering().show_all(listing))),
            ..Self::default()
        };
        let stored = || -> Option<Vec<usize>> {
            let text = String::from_utf8(Disk.read(&fresh.path().ok()?).ok()?).ok()?;
            text.strip_prefix(HEADER)?
                .split_whitespace()
                .map(|count| count.parse::<u32>().ok().map(|it| it as usize))
                .collect()
        };
        match stored().as_deref() {
            Some(&[done, slips, skipped]) if !starts_over && done < listing.len() => {
                Self { done, slips, skipped, ..fresh }
            }
            _ => fresh,
        }
    }

    fn path(&self) -> io::Result<PathBuf> {
        Ok(state_folder()?.join(&self.name))
    }

    pub fn save(&self) -> io::Result<()> {
        Disk.write(
            &self.path()?,
            format!("{HEADER}{} {} {}\n", self.done, self.slips, self.skipped).as_bytes(),
        )
    }

    /// If the file stays, it is ignored, since it says that all is done.
    pub fn forget(self) {
        _ = self.path().and_then(std::fs::remove_file);
    }
}
