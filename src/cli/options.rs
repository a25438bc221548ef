//! The options that several subcommands share.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::settings::SettingOptions;
use crate::catalog::{Choice, Model};
use crate::console::{Disk, Graphics};
use crate::diagnostic::Finding;
use crate::frontend::{Opened, open};
use crate::machine::Scheme;

/// How to read a listing.
#[derive(Args)]
pub struct ListingOptions {
    /// The machine that the listing is for [default: as the file shows]
    #[arg(long, value_parser = model_parser(), ignore_case = true)]
    pub machine: Option<&'static Model>,
    /// The dialect of BASIC [default: vintage, unless the file is plainly in another]
    #[arg(long, value_parser = dialect_parser(), ignore_case = true)]
    dialect: Option<&'static Model>,
}

impl ListingOptions {
    pub fn choice(&self) -> Choice {
        Choice { machine: self.machine, dialect: self.dialect }
    }

    pub fn open(&self, file: &Path) -> Result<Opened, Finding> {
        let mut opened = open(file, self.choice(), None, &mut Disk)?;
        opened.loaded.findings.extend(self.unused_dialect(opened.model));
        Ok(opened)
    }

    /// The note that a dialect was chosen for a machine that has none.
    pub fn unused_dialect(&self, model: &Model) -> Option<Finding> {
        if self.dialect.is_none() || model.dialect.is_some() {
            return None;
        }
        Some(Finding::note(format!("--dialect is for BASIC, and does nothing on {}", model.title)))
    }
}

/// How to draw.
#[derive(Args)]
pub struct DisplayOptions {
    /// How to show pixels in a terminal: as images by one of three protocols, or as characters
    #[arg(long, value_name = "WAY", value_enum, ignore_case = true, default_value_t)]
    #[arg(env = "TYPEIN_GRAPHICS", hide_env_values = true)]
    pub graphics: Graphics,
}

/// How to run.
#[derive(Args)]
pub struct SessionOptions {
    #[command(flatten)]
    pub listing: ListingOptions,
    /// Start the random numbers from N, so that a run can be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<i64>,
    /// The folder that a program's files are in, or none [default: the listing's folder]
    #[arg(long, value_name = "DIR")]
    pub disk: Option<PathBuf>,
    /// Write the session to FILE, as a transcript that `typein test` replays
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write a PNG of the machine's screen to FILE, when the run or the session ends
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    #[command(flatten)]
    pub display: DisplayOptions,
    /// Make no sound
    #[arg(long)]
    pub mute: bool,
    /// Record the machine's sound in a WAV file
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    #[command(flatten)]
    pub settings: SettingOptions,
}

fn seed(text: &str) -> Result<i64, &'static str> {
    text.parse().map_err(|_| "a seed is a whole number of up to 18 digits")
}

fn model_parser() -> impl TypedValueParser<Value = &'static Model> {
    PossibleValuesParser::new(Model::all().map(Model::name))
        .try_map(|name| Model::named(&name).ok_or("no such machine"))
}

fn dialect_parser() -> impl TypedValueParser<Value = &'static Model> {
    PossibleValuesParser::new(Model::dialect_names())
        .try_map(|name| Model::of_dialect(&name).ok_or("no such dialect"))
}

pub fn scheme_parser() -> impl TypedValueParser<Value = Scheme> {
    PossibleValuesParser::new(Scheme::names())
        .try_map(|name| Scheme::named(&name).ok_or("no such scheme"))
}
