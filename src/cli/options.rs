//! The options that several subcommands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::settings::SettingOptions;
use crate::catalog::Model;
use crate::console::{Disk, Opened, open};
use crate::diagnostic::Finding;
use crate::machine::Scheme;

/// How to read a listing.
#[derive(Args)]
pub struct ListingOptions {
    /// The machine that the listing is for [default: as the file shows]
    #[arg(long, value_parser = model_parser(), ignore_case = true)]
    pub machine: Option<&'static Model>,
    /// The dialect of BASIC
    #[arg(long, ignore_case = true)]
    dialect: Option<Dialect>,
}

#[derive(Clone, ValueEnum)]
enum Dialect {
    Vintage,
}

impl ListingOptions {
    pub fn open(&self, file: &Path) -> Result<Opened, Finding> {
        open(file, self.machine, None, &mut Disk)
    }
}

/// How to run.
#[derive(Args)]
pub struct SessionOptions {
    #[command(flatten)]
    pub listing: ListingOptions,
    /// Start the random numbers from N, so that a run can be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Write the session to FILE, as a transcript that `typein test` replays
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Make no sound
    #[arg(long)]
    pub mute: bool,
    /// Record the machine's sound in a WAV file
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    #[command(flatten)]
    pub settings: SettingOptions,
}

fn model_parser() -> impl TypedValueParser<Value = &'static Model> {
    PossibleValuesParser::new(Model::all().map(Model::name))
        .try_map(|name| Model::named(&name).ok_or("no such machine"))
}

pub fn scheme_parser() -> impl TypedValueParser<Value = Scheme> {
    PossibleValuesParser::new(Scheme::names()).try_map(|name| Scheme::named(&name).ok_or("no such scheme"))
}
