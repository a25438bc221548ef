//! Where the REPL keeps its recovery files. What they hold is the REPL's own business.

use std::io;
use std::time::Duration;

/// A place for recovery files, which outlasts a crash.
pub trait JournalStore {
    /// Makes an empty file, which no other REPL can take while it is open.
    fn create(&mut self) -> io::Result<Box<dyn JournalFile>>;

    /// Takes the files that no living REPL has open.
    fn abandoned(&mut self) -> Vec<AbandonedFile>;
}

/// A recovery file that is open. If it is dropped, it stays for a later REPL to find.
pub trait JournalFile {
    fn append(&mut self, text: &str) -> io::Result<()>;

    /// Removes the file.
    fn discard(self: Box<Self>);
}

/// A recovery file that a REPL left behind.
pub struct AbandonedFile {
    pub file: Box<dyn JournalFile>,
    pub text: String,
    /// How long ago it was last written to.
    pub age: Duration,
}
