//! `typein scan` and `typein mend`.

use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};

use clap::Args;

use super::destination::{self, Source};
use super::json;
use super::options::{ListingOptions, scheme_parser};
use crate::console::{Disk, Graphics, Output, Proofreader};
use crate::diagnostic::{Finding, counted};
use crate::frontend::{Files, plain_reason};
use crate::listing::Listing;
use crate::machine::{Scheme, count_mistakes};
use crate::repair::{self, Clues};
use crate::scan::{GLYPH_WEIGHTS, Pages, Proof, decode, is_picture};
use crate::subcommand::SubcommandError;

#[derive(Args)]
pub struct ScanOptions {
    /// The file to write, or - [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print each doubt as a line of JSON. The listing then needs -o
    #[arg(long)]
    json: bool,
    /// The check codes before the lines: our own, or a magazine's [default: as the page shows]
    #[arg(long, value_name = "SCHEME", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "typein", value_parser = scheme_parser(), ignore_case = true)]
    codes: Option<Scheme>,
    #[command(flatten)]
    listing: ListingOptions,
}

impl ScanOptions {
    fn clues(&self) -> Clues {
        Clues { choice: self.listing.choice(), scheme: self.codes }
    }

    /// The file to write. It is tried now, so that no work is lost to a refusal later.
    fn destination(&self, sources: &[PathBuf]) -> Result<Option<&Path>, Finding> {
        let Some(path) = self.output.as_deref().filter(|&path| path != Path::new("-")) else {
            let refusal = Finding::error("with --json, the listing needs a file of its own");
            return if self.json { Err(refusal.hint("name one with -o")) } else { Ok(None) };
        };
        for source in sources {
            destination::check(path, "text", Source { path: source, is_kept_whole: false })?;
        }
        Ok(Some(path))
    }
}

pub fn scan(
    pictures: &[PathBuf],
    graphics: Graphics,
    options: &ScanOptions,
) -> Result<(), SubcommandError> {
    let destination = options.destination(pictures)?;
    let mut output = Output::new();
    let mut pages = Pages::new(GLYPH_WEIGHTS)?;
    for (count, path) in (1..).zip(pictures) {
        let name = path.to_string_lossy();
        if pictures.len() > 1 && stderr().is_terminal() {
            output.remark(&format!("page {count} of {}: {name}", pictures.len()));
        }
        let picture = decode(&read(path)?).map_err(|refusal| refusal.about(&name))?;
        pages.add(&name, picture)?;
    }
    deliver(&pages.read(options.clues())?, destination, graphics, options)
}

pub fn mend(file: PathBuf, options: &ScanOptions) -> Result<(), SubcommandError> {
    let destination = options.destination(std::slice::from_ref(&file))?;
    let name = file.to_string_lossy();
    let bytes = read(&file)?;
    if is_picture(&bytes) {
        let refusal = Finding::error(format!("cannot read {name}: it is a picture, not text"));
        return Err(refusal.hint("use scan").into());
    }
    let clues = options.clues();
    let proof = Proof::new(repair::mend(&name, &bytes, clues)?, &[], clues.choice);
    deliver(&proof, destination, Graphics::default(), options)
}

fn read(path: &Path) -> Result<Vec<u8>, Finding> {
    let refusal =
        |error| Finding::error(format!("cannot read {}: {}", path.display(), plain_reason(&error)));
    Disk.read(path).map_err(refusal)
}

/// Writes the listing and its doubts. A person at a terminal may first settle those.
fn deliver(
    proof: &Proof,
    destination: Option<&Path>,
    graphics: Graphics,
    options: &ScanOptions,
) -> Result<(), SubcommandError> {
    let language = proof.model.language;
    let save = |listing: &Listing| match destination {
        Some(path) => destination::replace(path, language.as_text_file(listing).as_bytes()),
        None => Ok(()),
    };
    let mut output = Output::new();
    let mut listing = proof.listing.clone();
    let mut findings = proof.findings();
    if !options.json
        && let Some(proofreader) = Proofreader::offer(proof, graphics, &mut output)
    {
        // A file that cannot be written must show before the user's work, and not after it.
        if destination.is_some_and(|path| !Disk.is_stream(path)) {
            save(&listing)?;
        }
        (listing, findings) = proofreader.walk();
    }
    save(&listing)?;

    if destination.is_none() {
        for line in language.as_text_file(&listing).lines() {
            output.list(line);
        }
    }
    findings.extend(options.listing.unused_dialect(proof.model));
    for finding in &findings {
        match destination {
            Some(path) if options.json => {
                let row = listing.iter().position(|(number, _)| Some(number) == finding.line());
                output.print(&json::line(path, finding, row.map(|row| row + 1), false));
            }
            _ => output.report(finding),
        }
    }
    let doubts = count_mistakes(&findings);
    if stderr().is_terminal() {
        let lines = counted(listing.len(), language.numbering().noun);
        let doubts = if doubts == 0 { "no doubts".to_owned() } else { counted(doubts, "doubt") };
        output.remark(&format!("read {lines} for {}, with {doubts}", proof.model.title));
    }
    output.flush()?;
    if doubts == 0 { Ok(()) } else { Err(SubcommandError::Failed) }
}
