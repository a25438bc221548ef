//! Transcripts: sessions in plain text that can be recorded, replayed and compared.
//! `docs/transcripts.md` specifies the format.

mod capture;
mod difference;
mod drive_log;
mod file;
mod file_log;
mod header;
mod header_reader;
mod hex;
mod marks;
mod matching;
mod outcome;
mod polls;
mod recorder;
mod recording;
mod replay;
mod replay_console;
mod scratch;
mod session;
mod update;

pub use file::{Transcript, is_transcript};
pub use header::{Header, Mode};
pub use recorder::{Keeper, Recorder};
pub use recording::Recording;
pub use update::Update;

/// Why a session failed its test, or a transcript could not be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestFailure {
    /// The row of the transcript that the failure is about, counted from 1.
    pub row: usize,
    /// What went wrong, in one line.
    pub reason: String,
    /// Whole lines that show or explain the failure, ready to print.
    pub detail: String,
}

impl TestFailure {
    fn new(row: usize, reason: impl Into<String>) -> Self {
        Self { row, reason: reason.into(), detail: String::new() }
    }
}

/// The result of testing one session.
pub enum Verdict {
    Passed,
    /// The output differs, and this update makes the transcript expect it.
    Outdated(Update),
    Failed(TestFailure),
}
