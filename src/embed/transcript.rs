//! Testing a transcript, as `typein test` does.

use std::path::Path;

use super::Draft;
use crate::frontend::DriveFiles;
use crate::machine::Drive;
use crate::transcript::{self, TestFailure, Verdict};

/// A file of recorded sessions.
pub struct Transcript(transcript::Transcript);

impl Transcript {
    /// Whether the bytes of a file start as a transcript does.
    pub fn recognises(bytes: &[u8]) -> bool {
        transcript::is_transcript(bytes)
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// Why they are no transcript.
    pub fn read(bytes: &[u8]) -> Result<Self, TestFailure> {
        transcript::Transcript::parse(Path::new(""), bytes).map(Self)
    }

    /// The name of each session, in order. The only session of a file may have none.
    pub fn names(&self) -> Vec<Option<&str>> {
        self.0.names().collect()
    }

    /// Replays the session at an index, to its end. A file that the transcript does not carry is
    /// read from `drive`, and nothing is written there. A `program` replaces the session's own.
    ///
    /// # Errors
    /// The first difference, or whatever else is wrong.
    pub fn test(
        &self,
        index: usize,
        drive: &mut dyn Drive,
        program: Option<&Draft>,
    ) -> Result<(), TestFailure> {
        let files = &mut DriveFiles(drive);
        let verdict = match program {
            Some(draft) => self.0.test_listing(index, draft.model, &draft.listing(), files),
            None => self.0.test(index, false, files),
        };
        match verdict {
            Verdict::Failed(failure) => Err(failure),
            // Only an update finds a session outdated.
            Verdict::Passed | Verdict::Outdated(_) => Ok(()),
        }
    }
}
