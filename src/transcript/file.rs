//! A transcript file: its format version, the sessions that it holds, and the test of each.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::difference::first_difference;
use super::header::{DIVIDER, Header, SIGNATURE, Version, heading_name};
use super::header_reader::HeaderReader;
use super::marks::TYPED;
use super::replay::replay;
use super::session::Session;
use super::update::{Update, apply, updated_body};
use super::{TestFailure, Verdict};
use crate::catalog::{Model, marked_file};
use crate::diagnostic::{abridged, printable};
use crate::frontend::{Files, plain_reason};
use crate::listing::{Listing, decode, latin1};

/// A transcript, divided into its sessions. Each is parsed only when it is tested, so a mistake in
/// one does not keep the others from running.
pub struct Transcript {
    path: PathBuf,
    text: String,
    uses_crlf: bool,
    version: Version,
    /// The settings above the first heading, which hold for every session.
    shared: Header,
    sections: Vec<Section>,
}

/// The part of the text that is one session: its own settings, then its body.
struct Section {
    /// The only session of a file need not have a name.
    name: Option<String>,
    /// The row of the heading, or of the file's first line, which the section follows.
    row: usize,
    span: Range<usize>,
}

/// A row of the text, without its line end.
#[derive(Clone, Copy)]
struct Row<'a> {
    number: usize,
    text: &'a str,
    start: usize,
    /// Where the next row starts.
    end: usize,
}

/// A section, parsed.
struct Parsed {
    header: Header,
    expected: Session,
    body: Range<usize>,
    has_divider: bool,
}

/// Whether the bytes of a file start as a transcript does.
pub fn is_transcript(bytes: &[u8]) -> bool {
    decode(bytes, latin1).is_ok_and(|text| text.trim_start().starts_with(SIGNATURE))
}

impl Transcript {
    pub fn read(path: &Path, files: &mut dyn Files) -> Result<Self, TestFailure> {
        let bytes = files.read(path).map_err(|error| unreadable(&plain_reason(&error)))?;
        Self::parse(path, &bytes)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, TestFailure> {
        let text = decode(bytes, latin1).map_err(|why| unreadable(&why.to_string()))?;
        let rows = rows_of(&text, 0..text.len(), 1);
        let Some(first) = rows.iter().find(|row| !row.text.trim().is_empty()) else {
            return Err(unreadable("it is empty"));
        };
        let version = Version::parse(first.number, first.text)?;
        let preamble = Section { name: None, row: first.number, span: first.end..text.len() };
        let mut sections = vec![preamble];
        if version == Version::Two {
            split_at_headings(&mut sections, &rows)?;
        }
        let shared = if sections.len() > 1 {
            shared_settings(&sections.remove(0).rows(&text))?
        } else {
            Header::default()
        };
        let uses_crlf = bytes.windows(2).any(|pair| pair == b"\r\n");
        Ok(Self { path: path.to_owned(), text, uses_crlf, version, shared, sections })
    }

    /// The name of each session, in order.
    pub fn names(&self) -> impl Iterator<Item = Option<&str>> {
        self.sections.iter().map(|section| section.name.as_deref())
    }

    /// Replays the session at this index. With `may_update`, output that differs is no failure,
    /// unless it came from a reference. The replay reads `files`, and never writes to them.
    pub fn test(&self, index: usize, may_update: bool, files: &mut dyn Files) -> Verdict {
        match self.parse_session(index) {
            Ok((section, parsed)) => self.judge(section, &parsed, may_update, files),
            Err(failure) => Verdict::Failed(failure),
        }
    }

    /// Replays a session with a listing in the place of its own program.
    pub fn test_listing(
        &self,
        index: usize,
        model: &'static Model,
        listing: &Listing,
        files: &mut dyn Files,
    ) -> Verdict {
        let (section, mut parsed) = match self.parse_session(index) {
            Ok(session) => session,
            Err(failure) => return Verdict::Failed(failure),
        };
        let header = &mut parsed.header;
        let reason = match (&header.program, header.machine) {
            (None, _) => "it names no `program:` that a listing could stand in for".to_owned(),
            (_, Some(machine)) if !machine.is_same_machine(model) => {
                format!("it is for {}, and the listing is for {}", machine.title, model.title)
            }
            (Some(program), _) => {
                header.files.push((program.clone(), marked_file(model, listing).into_bytes()));
                return self.judge(section, &parsed, false, files);
            }
        };
        Verdict::Failed(TestFailure::new(section.row, reason))
    }

    fn parse_session(&self, index: usize) -> Result<(&Section, Parsed), TestFailure> {
        let section =
            self.sections.get(index).ok_or(TestFailure::new(1, "there is no such session"))?;
        Ok((section, self.parse_section(section)?))
    }

    /// Rewrites the file with these updates, which are in the order of its sessions.
    pub fn update(&self, updates: &[&Update], files: &mut dyn Files) -> Result<(), TestFailure> {
        let mut text = apply(&self.text, updates);
        if self.uses_crlf {
            text = text.replace('\n', "\r\n");
        }
        let failure = |reason: String| TestFailure::new(1, format!("cannot update it: {reason}"));
        // The tests may have taken long enough for someone to edit the file.
        if Self::read(&self.path, files)?.text != self.text {
            return Err(failure("it has changed since the tests began".to_owned()));
        }
        files.write(&self.path, text.as_bytes()).map_err(|error| failure(plain_reason(&error)))
    }

    fn parse_section(&self, section: &Section) -> Result<Parsed, TestFailure> {
        let rows = section.rows(&self.text);
        let mut reader = HeaderReader::new(self.shared.clone(), self.version);
        for (index, row) in rows.iter().enumerate() {
            let has_divider = row.text.trim() == DIVIDER;
            let opens_body = self.version == Version::Two && row.text.starts_with(TYPED);
            if !has_divider && !opens_body {
                reader.read_row(row.number, row.text)?;
                continue;
            }
            let skipped = usize::from(has_divider);
            let body_rows = rows.iter().skip(index + skipped).map(|row| (row.number, row.text));
            return Ok(Parsed {
                header: reader.finish(),
                expected: Session::parse(body_rows, row.number + skipped)?,
                body: if has_divider { row.end } else { row.start }..section.span.end,
                has_divider,
            });
        }
        let last = rows.last().map_or(section.row, |row| row.number);
        let row = if section.name.is_some() { section.row } else { last };
        Err(TestFailure::new(row, format!("the header has no `{DIVIDER}` line to end it")))
    }

    fn judge(
        &self,
        section: &Section,
        parsed: &Parsed,
        may_update: bool,
        files: &mut dyn Files,
    ) -> Verdict {
        let Parsed { header, expected, .. } = parsed;
        let folder = self.path.parent().unwrap_or(&self.path);
        let replayed = match replay(header, expected, folder, files) {
            Ok(replayed) => replayed,
            Err(reason) => return Verdict::Failed(TestFailure::new(section.row, reason)),
        };
        let difference = first_difference(expected, &replayed.session, header.matching);
        let wrong_ending = match header.status {
            Some(status) if status != replayed.status => {
                let reason = format!("the exit status is {}, not {status}", replayed.status);
                Some(TestFailure::new(section.row, reason))
            }
            _ => replayed.wrong_outcome.map(|reason| TestFailure::new(section.row, reason)),
        };
        let mut failure = match (replayed.abort, difference, wrong_ending) {
            (None, None, None) => return Verdict::Passed,
            (None, Some(_), None) if may_update && header.reference.is_none() => {
                return Verdict::Outdated(self.update_for(parsed, &replayed.session));
            }
            (None, Some(difference), None) => difference,
            (None, Some(difference), Some(ending)) => {
                let reason = format!("{}, and {}", ending.reason, difference.reason);
                TestFailure { reason, ..difference }
            }
            // The first difference is nearer the cause than the abort that it led to.
            (Some(abort), Some(difference), _) => {
                TestFailure { reason: abort.reason, ..difference }
            }
            (Some(failure), None, _) | (None, None, Some(failure)) => failure,
        };
        if let Some(reference) = &header.reference {
            let refusal =
                if may_update { "; --update does not rewrite what came from it" } else { "" };
            failure.detail += &format!("the reference is {}{refusal}\n", printable(reference));
        }
        Verdict::Failed(failure)
    }

    fn update_for(&self, parsed: &Parsed, actual: &Session) -> Update {
        let mut body = updated_body(&parsed.expected, actual, parsed.header.matching, self.version);
        if !parsed.has_divider && !body.starts_with(TYPED) {
            body.insert_str(0, &format!("{DIVIDER}\n"));
        }
        Update { span: parsed.body.clone(), body }
    }

    /// Reads a transcript and briefly replays its first sessions, for the fuzzer.
    #[cfg(any(fuzzing, test))]
    pub fn replay_briefly(bytes: &[u8]) {
        let Ok(transcript) = Self::parse(Path::new("t"), bytes) else { return };
        let files = &mut crate::machine::MemoryDrive::default();
        let files = &mut crate::frontend::DriveFiles(files);
        for section in transcript.sections.iter().take(3) {
            let Ok(mut parsed) = transcript.parse_section(section) else { continue };
            parsed.header.limit = Some(3);
            transcript.judge(section, &parsed, false, files);
            if let Verdict::Outdated(update) = transcript.judge(section, &parsed, true, files) {
                apply(&transcript.text, &[&update]);
            }
        }
    }
}

impl Section {
    fn rows<'a>(&self, text: &'a str) -> Vec<Row<'a>> {
        rows_of(text, self.span.clone(), self.row + 1)
    }
}

fn unreadable(reason: &str) -> TestFailure {
    TestFailure::new(1, format!("cannot read it: {reason}"))
}

fn rows_of(text: &str, span: Range<usize>, first_number: usize) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = Vec::new();
    let mut start = span.start;
    for line in text.get(span).unwrap_or_default().split_inclusive('\n') {
        let number = first_number + rows.len();
        let end = start + line.len();
        rows.push(Row { number, text: line.trim_end_matches('\n'), start, end });
        start = end;
    }
    rows
}

/// Ends the last section at each heading, and starts another.
fn split_at_headings(sections: &mut Vec<Section>, rows: &[Row<'_>]) -> Result<(), TestFailure> {
    let mut rows_by_name: HashMap<&str, usize> = HashMap::new();
    for row in rows {
        let Some(name) = heading_name(row.text) else { continue };
        if name.is_empty() {
            let reason = "a name must follow `===` (if this row is output, put `{}` before it)";
            return Err(TestFailure::new(row.number, reason));
        }
        if let Some(earlier) = rows_by_name.insert(name, row.number) {
            let reason = format!("the session in line {earlier} is named `{}` too", abridged(name));
            return Err(TestFailure::new(row.number, reason));
        }
        let Some(previous) = sections.last_mut() else { continue };
        let span = row.end..previous.span.end;
        previous.span.end = row.start;
        sections.push(Section { name: Some(name.to_owned()), row: row.number, span });
    }
    Ok(())
}

fn shared_settings(rows: &[Row<'_>]) -> Result<Header, TestFailure> {
    let mut reader = HeaderReader::new(Header::default(), Version::Two);
    for row in rows {
        if row.text.trim() == DIVIDER || row.text.starts_with(TYPED) {
            let reason = "this session needs a line `=== NAME` above it, as a later one has \
                          (if that later row is output, put `{}` before it)";
            return Err(TestFailure::new(row.number, reason));
        }
        reader.read_row(row.number, row.text)?;
    }
    Ok(reader.finish())
}
