//! `--record`: the file that a recording goes to, while the session lasts and at its end.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::console::Disk;
use crate::diagnostic::Finding;
use crate::frontend::{Files, plain_reason};
use crate::transcript::{Header, Keeper, Recording, is_transcript};

pub struct TranscriptFile<'a> {
    path: &'a Path,
    /// The header that the file holds while the session is still going on.
    draft_header: String,
    /// How many lines it holds below that.
    draft_lines: usize,
}

impl<'a> TranscriptFile<'a> {
    /// Makes sure that a transcript can be written, and that it replaces no other kind of file.
    pub fn prepare(path: &'a Path, header: &Header) -> Result<Self, Finding> {
        let file = Self { path, draft_header: String::new(), draft_lines: 0 };
        // A stream gets the transcript once, at the end.
        if Disk.is_stream(path) {
            return Ok(file);
        }
        let trial = match Disk.read(path) {
            Ok(bytes) if !bytes.is_empty() && !is_transcript(&bytes) => {
                return Err(file.refusal("it exists, and is not a transcript"));
            }
            Ok(bytes) => Disk.write(path, &bytes),
            // An empty file fits even on a full disk, so something must be written to try it.
            Err(_) => {
                Disk.write(path, header.to_string().as_bytes()).and_then(|()| Disk.write(path, b""))
            }
        };
        trial.map_err(|error| file.refusal(&plain_reason(&error)))?;
        Ok(file)
    }

    /// Writes the transcript, and returns a remark that says so.
    pub fn finish(self, recording: &Recording) -> Result<String, Finding> {
        let text = recording.text(&self.header(recording)).map_err(|why| self.refusal(&why))?;
        Disk.write(self.path, text.as_bytes())
            .map_err(|error| self.refusal(&plain_reason(&error)))?;
        Ok(format!("recorded to {0}; `typein test {0}` replays it", self.path.display()))
    }

    /// The recording's header, with paths that lead from this file.
    fn header(&self, recording: &Recording) -> Header {
        let mut header = recording.header();
        if recording.file_log.needs_folder(header.program.as_deref()) {
            let folder = self.relative_path(Path::new("."));
            header.folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        }
        if let Some(program) = &header.program
            && recording.file_log.is_unchanged(program)
            && let Some(relative) = self.relative_path(program)
        {
            header.program = Some(relative);
        }
        header
    }

    fn relative_path(&self, path: &Path) -> Option<PathBuf> {
        pathdiff::diff_paths(Disk.identify(path)?, Disk.identify(self.path)?.parent()?)
    }

    fn refusal(&self, reason: &str) -> Finding {
        Finding::error(format!("cannot record to {}: {reason}", self.path.display()))
    }
}

impl Keeper for TranscriptFile<'_> {
    /// If this fails, so will `finish`, which reports it.
    fn keep(&mut self, recording: &Recording) {
        if Disk.is_stream(self.path) {
            return;
        }
        let header = self.header(recording);
        let header_text = header.to_string();
        if self.draft_header != header_text {
            _ = Disk.write(self.path, header_text.as_bytes());
            self.draft_header = header_text;
            self.draft_lines = 0;
        }
        let new_lines = recording.lines_after(self.draft_lines, &header);
        self.draft_lines = recording.line_count();
        if let Ok(mut file) = File::options().append(true).open(self.path) {
            _ = file.write_all(new_lines.as_bytes());
        }
    }

    fn is_behind(&self, recording: &Recording) -> bool {
        self.draft_lines < recording.line_count() || self.draft_header.is_empty()
    }
}
