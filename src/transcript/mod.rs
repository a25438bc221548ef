//! Transcripts: sessions in plain text that can be recorded, replayed and compared.
//! `docs/transcripts.md` specifies the format.

mod compare;
mod header;
mod marks;
mod record;
mod replay;
mod scratch;
mod session;

use std::path::Path;

pub use header::{Header, Mode};
pub use record::Recorder;
use session::Session;

use crate::console::{Disk, Files, plain_reason};
use crate::listing::{decode, latin1, rows};

/// Every transcript starts with this, then its format version.
const SIGNATURE: &str = "typein transcript";
const DIVIDER: &str = "---";

/// Why a transcript failed.
#[derive(Debug)]
pub struct Complaint {
    /// The row of the transcript that it is about, counted from 1.
    pub row: usize,
    pub reason: String,
    /// The difference or the finding, ready to print.
    pub detail: String,
}

impl Complaint {
    fn new(row: usize, reason: impl Into<String>) -> Self {
        Self { row, reason: reason.into(), detail: String::new() }
    }
}

/// What a test of a transcript that did not fail came to.
pub enum Verdict {
    Passed,
    Updated,
}

/// Whether the bytes of a file start as a transcript does.
pub fn is_transcript(bytes: &[u8]) -> bool {
    decode(bytes, latin1).is_ok_and(|text| text.trim_start().starts_with(SIGNATURE))
}

/// Reads and briefly replays a transcript, for the fuzzer.
#[cfg(any(fuzzing, test))]
pub fn replay_briefly(bytes: &[u8]) {
    let Ok(text) = decode(bytes, latin1) else { return };
    let mut rows = rows(&text);
    let Ok((header, header_rows)) = Header::parse(&mut rows) else { return };
    let Ok(expected) = Session::parse(rows, header_rows + 1) else { return };
    let header = Header {
        limit: Some(3),
        folder: None,
        program: header.program.filter(|it| it.is_relative()),
        ..header
    };
    if let Ok(replayed) = replay::replay(&header, &expected, Path::new("no such folder")) {
        compare::first_difference(&expected, &replayed.session, header.is_loose);
        compare::updated(&expected, &replayed.session, header.is_loose);
    }
}

/// Replays a transcript. With `update`, expected text that differs is rewritten.
pub fn test(path: &Path, update: bool) -> Result<Verdict, Complaint> {
    let unreadable = |reason: String| Complaint::new(1, format!("cannot read it: {reason}"));
    let bytes = Disk.read(path).map_err(|error| unreadable(plain_reason(&error)))?;
    let text = decode(&bytes, latin1).map_err(|why| unreadable(why.to_string()))?;
    let mut rows = rows(&text);
    let (header, header_rows) = Header::parse(&mut rows)?;
    let expected = Session::parse(rows, header_rows + 1)?;

    let replayed = replay::replay(&header, &expected, path.parent().unwrap_or(path))?;
    let difference = compare::first_difference(&expected, &replayed.session, header.is_loose);
    match (replayed.trouble, difference) {
        (None, None) => Ok(Verdict::Passed),
        (None, Some(_)) if update => {
            let header_text: String = text.split_inclusive('\n').take(header_rows).collect();
            let mut updated = format!(
                "{}\n{}",
                header_text.trim_end(),
                compare::updated(&expected, &replayed.session, header.is_loose)
            );
            if bytes.windows(2).any(|pair| pair == b"\r\n") {
                updated = updated.replace('\n', "\r\n");
            }
            let written = Disk.write(path, updated.as_bytes());
            written.map(|()| Verdict::Updated).map_err(|error| {
                Complaint::new(1, format!("cannot update it: {}", plain_reason(&error)))
            })
        }
        (None, Some(difference)) => Err(difference),
        (Some(trouble), None) => Err(trouble),
        // The first difference is nearer the cause than the trouble that it led to.
        (Some(trouble), Some(difference)) => {
            Err(Complaint { reason: trouble.reason, ..difference })
        }
    }
}
