//! `typein convert`: makes the bytes of a listing in another format.

use std::path::Path;

use super::{Printer, SubcommandError};
use crate::catalog::{Model, text_file};
use crate::diagnostic::Finding;
use crate::frontend::Opened;
use crate::page::{self, Heading};

const FOR_ANY_MACHINE: [&str; 2] = ["text", "svg"];

/// The choices for an SVG page.
#[derive(Clone, Copy, Default)]
pub struct Page<'a> {
    /// By default, the file's name.
    pub title: Option<&'a str>,
    /// The one page to set. By default, all are.
    pub number: Option<usize>,
}

pub fn format_names() -> Vec<&'static str> {
    FOR_ANY_MACHINE.into_iter().chain(Model::formats().map(|format| format.name)).collect()
}

pub fn convert(
    path: &Path,
    opened: &Opened,
    format: &str,
    page: Page<'_>,
    printer: &mut dyn Printer,
) -> Result<Vec<u8>, SubcommandError> {
    let Opened { model, loaded, .. } = opened;
    for finding in &loaded.findings {
        printer.report(finding);
    }
    if loaded.findings.iter().any(Finding::is_error) {
        return Err(SubcommandError::Failed);
    }
    match format {
        "text" => Ok(text_file(model, &loaded.listing, model.text_extension()).into_bytes()),
        "svg" => {
            let file_name = path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
            let heading = Heading { title: page.title.unwrap_or(&file_name), machine: model.title };
            Ok(page::render(model.language, &loaded.listing, &heading, page.number)?.into_bytes())
        }
        _ => match model.language.export(&loaded.listing, format) {
            Some(Ok(bytes)) => Ok(bytes),
            Some(Err(mistake)) => {
                printer.report(&mistake);
                Err(SubcommandError::Failed)
            }
            None => Err(no_such_format(model, format).into()),
        },
    }
}

fn no_such_format(model: &Model, format: &str) -> Finding {
    let mut names = FOR_ANY_MACHINE.to_vec();
    names.extend(model.language.formats().iter().map(|format| format.name));
    Finding::error(format!("{} has no {format} format", model.title))
        .hint(format!("its formats are: {}", names.join(", ")))
}
