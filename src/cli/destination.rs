//! Where `convert`, `scan` and `mend` write, and what they must not replace.

use std::path::Path;

use crate::catalog::Model;
use crate::console::{Disk, send};
use crate::diagnostic::Finding;
use crate::frontend::{Files, plain_reason};
use crate::listing::{decode, is_of_another_kind, latin1};
use crate::transcript::is_transcript;

/// Whether an existing file looks like one in this format, which the user then means to replace.
fn is_of_format(bytes: &[u8], path: &Path, format: &str) -> bool {
    let text = decode(bytes, latin1).ok();
    let is_picture = text
        .as_ref()
        .is_some_and(|text| text.trim_start().starts_with('<') && text.contains("<svg"));
    let named_format =
        path.extension().and_then(|extension| Model::format_of(&extension.to_string_lossy()));
    if bytes.is_empty() {
        true
    } else if is_of_another_kind(bytes) || is_transcript(bytes) {
        false
    } else if format == "svg" || is_picture {
        format == "svg" && is_picture
    } else if let Some(named) = named_format.filter(|named| named.is_binary) {
        named.name == format
    } else {
        let is_text = text.is_some_and(|text| {
            !text.contains(|c: char| c.is_control() && !"\t\n\x0c\x1b".contains(c))
        });
        is_text != Model::is_binary_format(format)
    }
}

/// The file that is being converted.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a Path,
    /// Whether the result has all that the file holds, and so may replace it.
    pub is_kept_whole: bool,
}

pub fn write(path: &Path, bytes: &[u8], format: &str, source: Source<'_>) -> Result<(), Finding> {
    check(path, format, source)?;
    replace(path, bytes)
}

/// Refuses a file that the user cannot mean to replace.
pub fn check(path: &Path, format: &str, source: Source<'_>) -> Result<(), Finding> {
    if Disk.is_stream(path) || !path.is_file() {
        return Ok(());
    }
    let is_source =
        source.path.is_file() && same_file::is_same_file(source.path, path).unwrap_or(false);
    if is_source && !source.is_kept_whole {
        let refusal = refusal(path, "it is the file that is being converted");
        return Err(refusal.hint("name another with -o"));
    }
    if !Disk.read(path).is_ok_and(|old| is_of_format(&old, path, format)) {
        let refusal = refusal(path, "it exists, and is a file of another kind");
        return Err(refusal.hint("name another, or remove it first"));
    }
    Ok(())
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Finding> {
    let written = if Disk.is_stream(path) { send(path, bytes) } else { Disk.write(path, bytes) };
    written.map_err(|error| refusal(path, &plain_reason(&error)))
}

fn refusal(path: &Path, reason: &str) -> Finding {
    Finding::error(format!("cannot write {}: {reason}", path.display()))
}
