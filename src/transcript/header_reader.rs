//! Reads the settings of a session, and says what is wrong with one.

use super::header::{DIVIDER, Header, Mode, SIGNATURE, Version, heading_name};
use super::marks::{MORE, unescape};
use super::matching::Matching;
use super::{TestFailure, hex};
use crate::catalog::{Model, Settings};
use crate::diagnostic::{abridged, did_you_mean, nearest};
use crate::subcommand::format_names;
use std::path::PathBuf;

const KEYS: [&str; 12] = [
    "machine", "dialect", "program", "session", "folder", "screen", "seed", "match", "remarks",
    "limit", "file", "absent",
];
const KEYS_OF_VERSION_2: [&str; 7] =
    ["reference", "status", "bytes", "to", "picture", "written", "written bytes"];

/// How the `|` rows of a carried file are written.
#[derive(Clone, Copy)]
enum FileRows {
    Text,
    Hex,
}

/// Adds settings to a header, a row at a time.
pub struct HeaderReader {
    header: Header,
    version: Version,
    /// Set once a file has been named for `|` rows to go into.
    file_rows: Option<FileRows>,
    /// Whether that file is one that is expected, and not one that is given.
    is_written: bool,
}

impl HeaderReader {
    pub fn new(header: Header, version: Version) -> Self {
        Self { header, version, file_rows: None, is_written: false }
    }

    pub fn finish(self) -> Header {
        self.header
    }

    pub fn read_row(&mut self, row: usize, text: &str) -> Result<(), TestFailure> {
        let result = if let Some(content) = text.strip_prefix('|') {
            self.extend_file(content.strip_prefix(' ').unwrap_or(content))
        } else if text.trim().is_empty() || text.starts_with('#') {
            Ok(())
        } else if heading_name(text).is_some() {
            self.require_version_2("a named session")
        } else if let Some((key, value)) = text.split_once(':') {
            self.set(&key.trim().to_lowercase(), value.trim())
        } else {
            Err(format!("expected `name: value`, or `{DIVIDER}` before the session"))
        };
        result.map_err(|reason| TestFailure::new(row, reason))
    }

    fn extend_file(&mut self, row: &str) -> Result<(), String> {
        let version = self.version;
        let (Some(rows), Some((_, content))) = (self.file_rows, self.files().last_mut()) else {
            return Err("a line that starts with `|` belongs under `file: NAME`".to_owned());
        };
        match (rows, row.strip_suffix(MORE)) {
            (FileRows::Hex, _) => content.extend(hex::parse(row)?),
            (FileRows::Text, Some(unended)) if version == Version::Two => {
                content.extend(unescape(unended)?.bytes());
            }
            (FileRows::Text, _) => {
                content.extend(unescape(row)?.bytes());
                content.push(b'\n');
            }
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        if KEYS_OF_VERSION_2.contains(&key) {
            self.require_version_2(&format!("`{key}:`"))?;
        }
        let setting = Setting { key, value };
        match key {
            "reference" if value.is_empty() => {
                return Err("reference must say where the expected text came from".to_owned());
            }
            "reference" => self.header.reference = Some(value.to_owned()),
            "machine" => {
                let names = Model::all().map(Model::name);
                let model = Model::named(value).ok_or_else(|| setting.not_one_of(names))?;
                self.header.machine = Some(model);
            }
            "dialect" => {
                let names = Model::dialect_names();
                let model = Model::of_dialect(value).ok_or_else(|| setting.not_one_of(names))?;
                self.header.dialect = Some(model);
            }
            "program" => self.header.program = Some(setting.path()?),
            "session" => self.header.mode = Some(self.mode(setting)?),
            "to" => {
                let formats: Vec<(&str, &str)> =
                    format_names().into_iter().map(|name| (name, name)).collect();
                self.header.format = Some(setting.choice(&formats)?);
            }
            "folder" => self.header.folder = Some(setting.path()?),
            "seed" => self.header.seed = Some(setting.number("a whole number")?),
            "screen" => {
                let screens =
                    [("live", [false, false]), ("none", [true, false]), ("paced", [false, true])];
                [self.header.lacks_screen, self.header.is_paced] = setting.choice(&screens)?;
            }
            "match" => self.header.matching = self.matching(setting)?,
            "remarks" => {
                self.header.shows_remarks =
                    setting.choice(&[("hidden", false), ("shown", true)])?;
            }
            "status" => self.header.status = Some(setting.number("a number from 0 to 255")?),
            "limit" => self.header.limit = Some(setting.number("a whole number")?),
            "file" | "written" => self.start_file(setting, FileRows::Text)?,
            "bytes" | "written bytes" => self.start_file(setting, FileRows::Hex)?,
            "picture" => self.header.picture = Some(setting.path()?),
            "absent" => self.header.absent.push(setting.path()?),
            _ if Settings::named(key).is_some() => self.header.settings.choose(key, value)?,
            _ => return Err(self.no_such_setting(key)),
        }
        Ok(())
    }

    fn mode(&self, setting: Setting<'_>) -> Result<Mode, String> {
        let mode = setting.choice(&[
            ("run", Mode::Run),
            ("repl", Mode::Repl),
            ("list", Mode::List),
            ("check", Mode::Check),
            ("convert", Mode::Convert),
        ])?;
        if !matches!(mode, Mode::Run | Mode::Repl) {
            self.require_version_2(&format!("`session: {}`", setting.value))?;
        }
        Ok(mode)
    }

    fn matching(&self, setting: Setting<'_>) -> Result<Matching, String> {
        let matching = setting.choice(&[
            ("exact", Matching::Exact),
            ("loose", Matching::Loose),
            ("close", Matching::Close),
        ])?;
        if matching == Matching::Close {
            self.require_version_2("`match: close`")?;
        }
        Ok(matching)
    }

    fn start_file(&mut self, setting: Setting<'_>, rows: FileRows) -> Result<(), String> {
        self.is_written = setting.key.starts_with("written");
        self.files().push((setting.path()?, Vec::new()));
        self.file_rows = Some(rows);
        Ok(())
    }

    /// The list whose last file `|` rows go into.
    fn files(&mut self) -> &mut Vec<(PathBuf, Vec<u8>)> {
        if self.is_written { &mut self.header.written } else { &mut self.header.files }
    }

    fn require_version_2(&self, feature: &str) -> Result<(), String> {
        match self.version {
            Version::One => Err(format!("{feature} needs `{SIGNATURE} 2` as the first line")),
            Version::Two => Ok(()),
        }
    }

    fn no_such_setting(&self, key: &str) -> String {
        let mut keys = KEYS.to_vec();
        if self.version == Version::Two {
            keys.extend(KEYS_OF_VERSION_2);
        }
        let machines_keys = Settings::known().map(|(_, setting)| setting.name);
        let hint = match nearest(key, keys.iter().copied().chain(machines_keys)) {
            Some(meant) => did_you_mean(meant),
            None => format!("they are {}", keys.join(", ")),
        };
        format!("there is no setting `{}`; {hint}", abridged(key))
    }
}

/// One row of a header.
#[derive(Clone, Copy)]
struct Setting<'a> {
    key: &'a str,
    value: &'a str,
}

impl Setting<'_> {
    fn path(self) -> Result<PathBuf, String> {
        unescape(self.value).map(PathBuf::from)
    }

    fn number<T: std::str::FromStr>(self, wanted: &str) -> Result<T, String> {
        self.value.parse().map_err(|_| self.must_be(wanted))
    }

    fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, String> {
        match choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(self.value)) {
            Some(&(_, choice)) => Ok(choice),
            None => Err(self.not_one_of(choices.iter().map(|&(word, _)| word))),
        }
    }

    fn not_one_of<'a>(self, words: impl Iterator<Item = &'a str>) -> String {
        self.must_be(&words.collect::<Vec<&str>>().join(" or "))
    }

    fn must_be(self, wanted: &str) -> String {
        format!("{} must be {wanted}, not `{}`", self.key, abridged(self.value))
    }
}
