//! `typein list`.

use std::path::Path;

use super::CliError;
use super::options::ListingOptions;
use crate::catalog::Model;
use crate::console::{Opened, Output};
use crate::diagnostic::{Finding, counted};
use crate::machine::Scheme;

pub fn list(
    file: &Path,
    explain: bool,
    codes: Option<Scheme>,
    mut options: ListingOptions,
) -> Result<(), CliError> {
    // The magazines printed BASIC, in dialects that might not be recognised as that.
    if matches!(codes, Some(Scheme::Magazine(_))) {
        options.machine.get_or_insert(Model::of_magazine_codes());
    }
    let Opened { model, loaded, .. } = options.open(file)?;
    let mut output = Output::new();
    loaded.findings.iter().for_each(|finding| output.report(finding));
    if explain {
        let refusal = || {
            Finding::error(format!("--explain is for hex, and this listing is for {}", model.title))
        };
        let lines =
            model.language.addressed_listing().ok_or_else(refusal)?.explain(&loaded.listing);
        lines.iter().for_each(|line| output.list(&line.text));
    } else if let Some(scheme) = codes {
        scheme.lines(model.language, &loaded.listing).iter().for_each(|line| output.list(line));
    } else {
        loaded
            .listing
            .iter()
            .for_each(|(number, text)| output.list(&model.language.numbering().show(number, text)));
    }
    if let Some(bytes) = model.language.size_in_bytes(&loaded.listing) {
        // The count leaves out a step that cannot be read.
        model
            .language
            .check(&loaded.listing)
            .iter()
            .filter(|finding| finding.is_error())
            .for_each(|error| output.report(error));
        output.remark(&counted(bytes, "byte"));
    }
    output.flush()?;
    if loaded.findings.iter().any(Finding::is_error) { Err(CliError::Reported) } else { Ok(()) }
}
