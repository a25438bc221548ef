//! The head of a transcript: what to run, and how to compare.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use super::marks::{escape, unescape};
use super::{Complaint, DIVIDER, SIGNATURE};
use crate::catalog::{Model, Settings};
use crate::diagnostic::did_you_mean;
use crate::diagnostic::{abridged, nearest};

const VERSION: &str = "1";
const KEYS: [&str; 12] = [
    "machine", "dialect", "program", "session", "folder", "screen", "seed", "match", "remarks",
    "limit", "file", "absent",
];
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
/// A program that runs for more slices than this without any input is taken to hang.
pub const USUAL_LIMIT: u64 = 5_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Run,
    Repl,
}

#[derive(Default)]
pub struct Header {
    pub machine: Option<&'static Model>,
    pub dialect: Option<&'static Model>,
    /// A file, from the transcript's own folder, or a bundled program.
    pub program: Option<PathBuf>,
    pub mode: Option<Mode>,
    /// Where LOAD finds files, from the transcript's own folder.
    pub folder: Option<PathBuf>,
    pub seed: Option<i64>,
    pub settings: Settings,
    pub lacks_screen: bool,
    pub is_loose: bool,
    pub shows_remarks: bool,
    pub limit: Option<u64>,
    /// The files that the transcript carries within it.
    pub files: Vec<(PathBuf, String)>,
    /// The files that were not there when the session began, though they may be now.
    pub absent: Vec<PathBuf>,
}

impl Header {
    /// Reads rows up to and including the divider, and returns how many that was.
    pub(super) fn parse<'a>(
        rows: &mut impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<(Self, usize), Complaint> {
        let (mut last, first) = rows.find(|(_, text)| !text.trim().is_empty()).unwrap_or((1, ""));
        match first.trim().strip_prefix(SIGNATURE).map(str::trim) {
            Some(VERSION) => {}
            Some(other) if !other.is_empty() => {
                return Err(Complaint::new(
                    last,
                    format!(
                        "it is of format version {}; this typein reads {VERSION}",
                        abridged(other)
                    ),
                ));
            }
            _ => {
                let reason = format!("a transcript starts with the line `{SIGNATURE} {VERSION}`");
                return Err(Complaint {
                    detail: OUTLINE.to_owned(),
                    ..Complaint::new(last, reason)
                });
            }
        }
        let mut header = Self::default();
        for (row, text) in rows {
            last = row;
            if text.trim() == DIVIDER {
                return Ok((header, row));
            }
            header.read_row(text).map_err(|reason| Complaint::new(row, reason))?;
        }
        Err(Complaint::new(last, format!("the header has no `{DIVIDER}` line to end it")))
    }

    fn read_row(&mut self, text: &str) -> Result<(), String> {
        if let Some(line) = text.strip_prefix('|') {
            let (_, content) = self
                .files
                .last_mut()
                .ok_or("a line that starts with `|` belongs under `file: NAME`")?;
            *content += &(unescape(line.strip_prefix(' ').unwrap_or(line))? + "\n");
            return Ok(());
        }
        if text.trim().is_empty() || text.starts_with('#') {
            return Ok(());
        }
        let (key, value) = text
            .split_once(':')
            .ok_or_else(|| format!("expected `name: value`, or `{DIVIDER}` before the session"))?;
        let (key, value) = (key.trim().to_lowercase(), value.trim());
        let wrong = |wanted: &str| format!("{key} must be {wanted}, not `{}`", abridged(value));
        let either = |no: &str, yes: &str| match value.to_lowercase() {
            word if word == no || word == yes => Ok(word == yes),
            _ => Err(wrong(&format!("{no} or {yes}"))),
        };
        match key.as_str() {
            "machine" => {
                let names: Vec<&str> = Model::all().map(Model::name).collect();
                self.machine = Some(Model::named(value).ok_or_else(|| wrong(&names.join(" or ")))?);
            }
            "dialect" => {
                let names: Vec<&str> = Model::dialect_names().collect();
                self.dialect =
                    Some(Model::of_dialect(value).ok_or_else(|| wrong(&names.join(" or ")))?);
            }
            "screen" => self.lacks_screen = either("live", "none")?,
            "program" => self.program = Some(unescape(value)?.into()),
            "session" => {
                self.mode = Some(if either("run", "repl")? { Mode::Repl } else { Mode::Run })
            }
            "folder" => self.folder = Some(unescape(value)?.into()),
            "seed" => self.seed = Some(value.parse().map_err(|_| wrong("a whole number"))?),
            "match" => self.is_loose = either("exact", "loose")?,
            "remarks" => self.shows_remarks = either("hidden", "shown")?,
            "limit" => self.limit = Some(value.parse().map_err(|_| wrong("a whole number"))?),
            "file" => self.files.push((unescape(value)?.into(), String::new())),
            "absent" => self.absent.push(unescape(value)?.into()),
            _ if Settings::named(&key).is_some() => self.settings.choose(&key, value)?,
            _ => {
                let hint = nearest(
                    &key,
                    KEYS.into_iter().chain(Settings::known().map(|(_, setting)| setting.name)),
                )
                .map_or_else(|| format!("they are {}", KEYS.join(", ")), did_you_mean);
                return Err(format!("there is no setting `{}`; {hint}", abridged(&key)));
            }
        }
        Ok(())
    }
}

/// Writes the settings that a recording has, and the divider.
impl Display for Header {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let path = |path: &PathBuf| {
            escape(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        };
        let settings = [
            ("machine", self.machine.map(|model| model.name().to_owned())),
            ("dialect", self.dialect.and_then(|model| model.dialect).map(str::to_owned)),
            ("screen", self.lacks_screen.then(|| "none".to_owned())),
            ("program", self.program.as_ref().map(path)),
            ("session", (self.mode == Some(Mode::Repl)).then(|| "repl".to_owned())),
            ("folder", self.folder.as_ref().map(path)),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("limit", self.limit.map(|limit| limit.to_string())),
        ];
        writeln!(out, "{SIGNATURE} {VERSION}")?;
        for (key, value) in settings {
            value.map_or(Ok(()), |value| writeln!(out, "{key}: {value}"))?;
        }
        self.settings
            .iter()
            .try_for_each(|(name, value)| writeln!(out, "{name}: {}", value.trim()))?;
        for name in &self.absent {
            writeln!(out, "absent: {}", path(name))?;
        }
        for (name, content) in &self.files {
            writeln!(out, "file: {}", path(name))?;
            content.lines().try_for_each(|line| writeln!(out, "| {}", escape(line)))?;
        }
        writeln!(out, "{DIVIDER}")
    }
}
