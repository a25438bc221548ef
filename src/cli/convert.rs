//! `typein convert`.

use std::io::IsTerminal;
use std::path::Path;

use clap::Args;

use super::options::ListingOptions;
use super::{CliError, destination};
use crate::catalog::{Model, text_file};
use crate::console::{Opened, Output};
use crate::diagnostic::Finding;
use crate::page::{self, Heading};

const FOR_ANY_MACHINE: [&str; 2] = ["text", "svg"];

pub fn formats() -> Vec<&'static str> {
    FOR_ANY_MACHINE.into_iter().chain(Model::formats().map(|format| format.name)).collect()
}

/// The format that a file's extension stands for.
fn format_for(extension: &str) -> Option<&'static str> {
    match Model::format_of(extension) {
        Some(format) => Some(format.name),
        None if extension == "svg" => Some("svg"),
        None => (extension == "txt" || Model::for_extension(extension).is_some()).then_some("text"),
    }
}

fn no_such_format(model: &Model, format: &str) -> Finding {
    let own = model.language.formats().iter().map(|format| format.name);
    let choices = FOR_ANY_MACHINE.into_iter().chain(own).collect::<Vec<_>>().join(", ");
    Finding::error(format!("{} has no {format} format", model.title))
        .hint(format!("its formats are: {choices}"))
}

#[derive(Args)]
pub struct PageOptions {
    /// The title of an SVG page [default: the file's name]
    #[arg(long)]
    title: Option<String>,
    /// Set only this page of an SVG [default: all, one below another]
    #[arg(long, value_name = "N")]
    page: Option<usize>,
}

pub fn convert(
    file: &Path,
    format: Option<&str>,
    to: Option<&Path>,
    page: &PageOptions,
    options: &ListingOptions,
) -> Result<(), CliError> {
    let to = to.filter(|&path| path != Path::new("-"));
    let extension =
        to.and_then(Path::extension).map(|extension| extension.to_string_lossy().to_lowercase());
    let format = format.or_else(|| format_for(extension.as_deref()?)).ok_or_else(|| {
        Finding::error("no format was named")
            .hint(format!("add --to and one of: {}", formats().join(", ")))
    })?;
    if format != "svg" && (page.title.is_some() || page.page.is_some()) {
        return Err(Finding::error("--title and --page apply only to --to svg").into());
    }
    let Opened { model, loaded, .. } = options.open(file)?;
    let mut output = Output::new();
    loaded.findings.iter().for_each(|finding| output.report(finding));
    if loaded.findings.iter().any(Finding::is_error) {
        return Err(CliError::Reported);
    }
    let converted = match format {
        "text" => Ok(text_file(model, &loaded.listing, model.text_extension()).into_bytes()),
        "svg" => {
            let title = page.title.clone().unwrap_or_else(|| {
                file.file_stem().unwrap_or_default().to_string_lossy().to_uppercase()
            });
            Ok(page::set(
                model.language,
                &loaded.listing,
                &Heading { title: &title, machine: model.title },
                page.page,
            )?
            .into_bytes())
        }
        _ => model
            .language
            .export(&loaded.listing, format)
            .ok_or_else(|| no_such_format(model, format))?,
    };
    let bytes = converted.map_err(|mistake| {
        output.report(&mistake);
        CliError::Reported
    })?;
    match to {
        Some(path) => {
            let is_whole = ["text", "hex"].contains(&format) && !loaded.holds_more;
            destination::write(path, &bytes, format, (file, is_whole))?;
        }
        None if !Model::is_binary_format(format) => {
            String::from_utf8_lossy(&bytes).lines().for_each(|line| output.list(line))
        }
        None if std::io::stdout().is_terminal() => {
            return Err(Finding::error("these bytes are not for a terminal")
                .hint("name a file with -o")
                .into());
        }
        None => output.write(&bytes),
    }
    Ok(output.flush()?)
}
