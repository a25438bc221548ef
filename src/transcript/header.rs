//! The settings of a session: what to run, and how to compare.

use std::fmt::{self, Display, Formatter};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::marks::escape;
use super::matching::Matching;
use super::{TestFailure, hex};
use crate::catalog::{Model, Settings};
use crate::diagnostic::abridged;

/// Every transcript starts with this, then its format version.
pub const SIGNATURE: &str = "typein transcript";
/// Ends the settings of a session.
pub const DIVIDER: &str = "---";
/// Starts a session, in version 2. Its name follows.
const HEADING: &str = "===";
/// A program that runs for more slices than this without any input is taken to hang.
pub const USUAL_LIMIT: u64 = 5_000;

/// For someone who has given `typein test` an article, or a sample session as it was printed.
const OUTLINE: &str = "\
To test a printed session, put it in this form, with >> before all that is typed:
    typein transcript 1
    program: game.bas
    match: loose
    ---
    YOUR GUESS? >> 50
`typein run FILE --record NAME.transcript` makes one. docs/transcripts.md has the format.
";

/// The version of the format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// A file is one session.
    One,
    /// A file may hold many named sessions.
    Two,
}

impl Version {
    /// Reads the first line of a transcript.
    pub fn parse(row: usize, text: &str) -> Result<Self, TestFailure> {
        match text.trim().strip_prefix(SIGNATURE).map(str::trim) {
            Some("1") => Ok(Self::One),
            Some("2") => Ok(Self::Two),
            Some("") | None => {
                let reason = format!("a transcript starts with the line `{SIGNATURE} 1`");
                Err(TestFailure { row, reason, detail: OUTLINE.to_owned() })
            }
            Some(other) => {
                let other = abridged(other);
                let reason = format!("it is of format version {other}; this typein reads 1 and 2");
                Err(TestFailure::new(row, reason))
            }
        }
    }
}

/// If a row is a heading, the name that it gives its session.
pub fn heading_name(row: &str) -> Option<&str> {
    let name = row.strip_prefix(HEADING)?;
    if name.is_empty() || name.starts_with([' ', '\t']) { Some(name.trim()) } else { None }
}

/// The subcommand that a session is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Run,
    Repl,
    List,
    Check,
    Convert,
}

#[derive(Clone, Default)]
pub struct Header {
    /// Where the expected text came from, if not from typein itself.
    pub reference: Option<String>,
    pub machine: Option<&'static Model>,
    pub dialect: Option<&'static Model>,
    /// A file, from the transcript's own folder, or a bundled program.
    pub program: Option<PathBuf>,
    pub mode: Option<Mode>,
    /// The format that [`Mode::Convert`] writes.
    pub format: Option<&'static str>,
    /// Where LOAD finds files, from the transcript's own folder.
    pub folder: Option<PathBuf>,
    pub seed: Option<i64>,
    pub settings: Settings,
    pub lacks_screen: bool,
    /// Whether the speed `auto` slows a game down, as it does for a person.
    pub is_paced: bool,
    pub matching: Matching,
    pub shows_remarks: bool,
    /// The exit status that is expected, if any is.
    pub status: Option<u8>,
    pub limit: Option<u64>,
    /// The files that the transcript carries within it.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The files that were not there when the session began, though they may be now.
    pub absent: Vec<PathBuf>,
    /// A PNG file, from the transcript's own folder, that the screen must be like in the end.
    pub picture: Option<PathBuf>,
    /// The files that must be in the scratch folder in the end.
    pub written: Vec<(PathBuf, Vec<u8>)>,
}

impl Header {
    /// A recording is one session, so it is written as version 1, which every release reads, unless
    /// it must carry a file of bytes.
    pub fn written_version(&self) -> Version {
        let has_only_text = self.files.iter().all(|(_, content)| as_lines(content).is_some());
        if has_only_text { Version::One } else { Version::Two }
    }
}

/// Writes the settings that a recording can have, and the divider.
impl Display for Header {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.written_version() {
            Version::One => writeln!(out, "{SIGNATURE} 1")?,
            Version::Two => writeln!(out, "{SIGNATURE} 2")?,
        }
        if let Some(model) = self.machine {
            writeln!(out, "machine: {}", model.name())?;
        }
        if let Some(dialect) = self.dialect.and_then(|model| model.dialect) {
            writeln!(out, "dialect: {dialect}")?;
        }
        if self.lacks_screen {
            writeln!(out, "screen: none")?;
        } else if self.is_paced {
            writeln!(out, "screen: paced")?;
        }
        if let Some(program) = &self.program {
            writeln!(out, "program: {}", written_path(program))?;
        }
        if self.mode == Some(Mode::Repl) {
            writeln!(out, "session: repl")?;
        }
        if let Some(folder) = &self.folder {
            writeln!(out, "folder: {}", written_path(folder))?;
        }
        if let Some(seed) = self.seed {
            writeln!(out, "seed: {seed}")?;
        }
        if let Some(limit) = self.limit {
            writeln!(out, "limit: {limit}")?;
        }
        for (name, value) in self.settings.iter() {
            writeln!(out, "{name}: {}", value.trim())?;
        }
        for path in &self.absent {
            writeln!(out, "absent: {}", written_path(path))?;
        }
        for (path, content) in &self.files {
            if let Some(lines) = as_lines(content) {
                writeln!(out, "file: {}", written_path(path))?;
                for line in lines.lines() {
                    writeln!(out, "| {}", escape(line))?;
                }
            } else {
                writeln!(out, "bytes: {}", written_path(path))?;
                for row in hex::rows(content).lines() {
                    writeln!(out, "| {row}")?;
                }
            }
        }
        writeln!(out, "{DIVIDER}")
    }
}

/// A file as text, if rows under `file:` would give back just its bytes.
fn as_lines(content: &[u8]) -> Option<&str> {
    let text = str::from_utf8(content).ok()?;
    let has_whole_lines = text.is_empty() || text.ends_with('\n');
    if has_whole_lines && !text.contains("\r\n") { Some(text) } else { None }
}

fn written_path(path: &Path) -> String {
    escape(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}
