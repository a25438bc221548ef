//! `typein list`.

use std::path::Path;

use super::options::ListingOptions;
use crate::catalog::Model;
use crate::catalog::Settings;
use crate::console::Output;
use crate::machine::Scheme;
use crate::subcommand::{self, ListStyle, SubcommandError};

pub fn list(
    file: &Path,
    explain: bool,
    codes: Option<Scheme>,
    mut options: ListingOptions,
    settings: &Settings,
) -> Result<(), SubcommandError> {
    // The magazines printed BASIC, in dialects that might not be recognised as that.
    if matches!(codes, Some(Scheme::Magazine(_))) {
        options.machine.get_or_insert(Model::of_magazine_codes());
    }
    let style = match codes {
        Some(scheme) => ListStyle::Codes(scheme),
        None if explain => ListStyle::Explained,
        None => ListStyle::Plain,
    };
    let mut output = Output::new();
    let result = subcommand::list(options.open(file)?, settings, style, &mut output);
    output.flush()?;
    result
}
