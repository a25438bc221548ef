//! Finds the transcripts at some paths, and the sessions in them.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::console::Disk;
use crate::diagnostic::Finding;
use crate::frontend::{Files, plain_reason};
use crate::transcript::{TestFailure, Transcript, Update, Verdict, is_transcript};

/// One transcript file.
pub struct Suite {
    path: PathBuf,
    transcript: Result<Transcript, TestFailure>,
}

/// One session. A file that cannot be read counts as one, which fails.
pub struct Case<'a> {
    suite: &'a Suite,
    index: usize,
    pub name: Option<&'a str>,
}

impl Suite {
    pub fn cases(&self) -> Vec<Case<'_>> {
        let names: Vec<Option<&str>> = match &self.transcript {
            Ok(transcript) => transcript.names().collect(),
            Err(_) => vec![None],
        };
        names
            .into_iter()
            .enumerate()
            .map(|(index, name)| Case { suite: self, index, name })
            .collect()
    }
}

impl Case<'_> {
    pub fn path(&self) -> &Path {
        &self.suite.path
    }

    pub fn is_in_same_file(&self, other: &Self) -> bool {
        std::ptr::eq(self.suite, other.suite)
    }

    pub fn is_selected_by(&self, filters: &[String]) -> bool {
        // A file that cannot be read may hold the very session that is wanted.
        if filters.is_empty() || self.suite.transcript.is_err() {
            return true;
        }
        let path = self.path().to_string_lossy().to_lowercase();
        let name = self.name.unwrap_or_default().to_lowercase();
        let mut filters = filters.iter().map(|filter| filter.to_lowercase());
        filters.any(|filter| name.contains(&filter) || path.contains(&filter))
    }

    pub fn test(&self, may_update: bool) -> Verdict {
        match &self.suite.transcript {
            Ok(transcript) => transcript.test(self.index, may_update, &mut Disk),
            Err(failure) => Verdict::Failed(failure.clone()),
        }
    }

    /// Rewrites the file that this session is in.
    pub fn update_file(&self, updates: &[&Update]) -> Result<(), TestFailure> {
        match &self.suite.transcript {
            Ok(transcript) => transcript.update(updates, &mut Disk),
            Err(failure) => Err(failure.clone()),
        }
    }
}

pub fn read_suites(paths: &[PathBuf]) -> Result<Vec<Suite>, Finding> {
    let mut suites: Vec<Suite> = Vec::new();
    for path in paths {
        for path in transcripts_at(path)? {
            suites.push(Suite { transcript: Transcript::read(&path, &mut Disk), path });
        }
    }
    Ok(suites)
}

/// A file that is named is taken for a transcript. In a folder, so is any file that says so by its
/// extension or its first line.
fn transcripts_at(path: &Path) -> Result<Vec<PathBuf>, Finding> {
    let mut found: Vec<PathBuf> = Vec::new();
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry.map_err(|error| unreadable(&error, path))?;
        let is_named_file = entry.depth() == 0 && !entry.path().is_dir();
        if is_named_file || looks_like_transcript(entry.path()) {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
}

fn looks_like_transcript(path: &Path) -> bool {
    path.is_file()
        && (path.extension().is_some_and(|extension| extension == "transcript")
            || Disk.read(path).is_ok_and(|bytes| is_transcript(&bytes)))
}

fn unreadable(error: &walkdir::Error, root: &Path) -> Finding {
    let reason = error.io_error().map_or_else(|| error.to_string(), plain_reason);
    Finding::error(format!("cannot read {}: {reason}", error.path().unwrap_or(root).display()))
}
