//! `typein test`.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::CliError;
use crate::console::{Disk, Files, Output, plain_reason};
use crate::diagnostic::{Finding, printable};
use crate::transcript::{self, Verdict, is_transcript};

pub fn test(paths: &[PathBuf], update: bool) -> Result<(), CliError> {
    let found: Vec<Vec<PathBuf>> =
        paths.iter().map(|path| transcripts_at(path)).collect::<Result<_, _>>()?;
    let mut output = Output::new();
    let (mut passed, mut failed): (usize, usize) = (0, 0);
    for path in found.concat() {
        let name = printable(&path.to_string_lossy()).into_owned();
        match transcript::test(&path, update) {
            Ok(verdict) => {
                passed += 1;
                if matches!(verdict, Verdict::Updated) {
                    output.print(&format!("updated {name}\n"));
                }
            }
            Err(complaint) => {
                failed += 1;
                output.print(&format!(
                    "FAIL {name}:{}: {}\n{}",
                    complaint.row,
                    printable(&complaint.reason),
                    complaint.detail
                ));
            }
        }
        output.flush()?;
    }
    if passed + failed == 0 {
        output.report(
            &Finding::error("no transcript was found")
                .hint("`typein run FILE --record NAME.transcript` makes one"),
        );
    }
    output.print(&format!("{passed} passed, {failed} failed\n"));
    output.flush()?;
    if failed > 0 || passed == 0 { Err(CliError::Reported) } else { Ok(()) }
}

/// A file that is named is a transcript. In a folder, so is any that says so by its extension or
/// its first line.
fn transcripts_at(path: &Path) -> Result<Vec<PathBuf>, Finding> {
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut found: Vec<PathBuf> = Vec::new();
    for entry in
        WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry))
    {
        let entry = entry.map_err(|error| {
            let reason = error.io_error().map_or_else(|| error.to_string(), plain_reason);
            Finding::error(format!(
                "cannot read {}: {reason}",
                error.path().unwrap_or(path).display()
            ))
        })?;
        let file = entry.path();
        let says_so = || {
            file.extension().is_some_and(|it| it == "transcript")
                || Disk.read(file).is_ok_and(|bytes| is_transcript(&bytes))
        };
        if entry.depth() == 0 && !file.is_dir() || file.is_file() && says_so() {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}
