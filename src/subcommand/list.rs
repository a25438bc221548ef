//! `typein list`: prints a listing.

use super::{Printer, SubcommandError};
use crate::catalog::Settings;
use crate::diagnostic::Finding;
use crate::frontend::Opened;
use crate::machine::Scheme;

#[derive(Clone, Copy)]
pub enum ListStyle {
    Plain,
    /// With a check code before each line.
    Codes(Scheme),
    /// Hex, disassembled.
    Explained,
}

pub fn list(
    Opened { model, mut loaded, .. }: Opened,
    settings: &Settings,
    style: ListStyle,
    printer: &mut dyn Printer,
) -> Result<(), SubcommandError> {
    let language = model.language_of(settings.switch_on_for(model, &mut loaded).as_ref());
    for finding in &loaded.findings {
        printer.report(finding);
    }
    match style {
        ListStyle::Plain => {
            for (number, text) in loaded.listing.iter() {
                printer.list(&language.numbering().show(number, text));
            }
        }
        ListStyle::Codes(scheme) => {
            for line in scheme.lines(language, &loaded.listing) {
                printer.list(&line);
            }
        }
        ListStyle::Explained => {
            let Some(addressed) = language.addressed_listing() else {
                let message =
                    format!("--explain is for hex, and this listing is for {}", model.title);
                return Err(Finding::error(message).into());
            };
            for line in addressed.explain(&loaded.listing) {
                printer.list(&line.text);
            }
        }
    }
    if let Some(size) = language.size(&loaded.listing) {
        // The size leaves out any step that cannot be read, so those are named.
        for finding in language.check(&loaded.listing) {
            if finding.is_error() {
                printer.report(&finding);
            }
        }
        for part in language.sizes_of_parts(&loaded.listing) {
            printer.remark(&part);
        }
        printer.remark(&size);
    }
    if loaded.findings.iter().any(Finding::is_error) {
        Err(SubcommandError::Failed)
    } else {
        Ok(())
    }
}
