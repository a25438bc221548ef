//! `typein convert`.

use std::io::IsTerminal;
use std::path::Path;

use clap::Args;

use super::Failure;
use super::options::ListingOptions;
use crate::catalog::Model;
use crate::console::{Disk, Files, Opened, Output, plain_reason};
use crate::diagnostic::Finding;
use crate::page::{self, Heading};

const FOR_ANY_MACHINE: [&str; 2] = ["text", "svg"];

pub fn formats() -> Vec<&'static str> {
    FOR_ANY_MACHINE.into_iter().chain(Model::formats().map(|format| format.name)).collect()
}

fn no_such_format(model: &Model, format: &str) -> Finding {
    let own = model.language.formats().iter().map(|format| format.name);
    let choices = FOR_ANY_MACHINE.into_iter().chain(own).collect::<Vec<_>>().join(", ");
    Finding::error(format!("{} has no {format} format", model.title)).hint(format!("its formats are: {choices}"))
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
    format: &str,
    to: Option<&Path>,
    page: &PageOptions,
    options: &ListingOptions,
) -> Result<(), Failure> {
    if format != "svg" && (page.title.is_some() || page.page.is_some()) {
        return Err(Finding::error("--title and --page apply only to --to svg").into());
    }
    let Opened { model, loaded, .. } = options.open(file)?;
    let mut output = Output::new();
    loaded.findings.iter().for_each(|finding| output.report(finding));
    if loaded.findings.iter().any(Finding::is_error) {
        return Err(Failure::Reported);
    }
    let converted = match format {
        "text" => Ok(model.language.as_text_file(&loaded.listing).into_bytes()),
        "svg" => {
            let title = page
                .title
                .clone()
                .unwrap_or_else(|| file.file_stem().unwrap_or_default().to_string_lossy().to_uppercase());
            Ok(page::set(model.language, &loaded.listing, &Heading { title: &title, machine: model.title }, page.page)?
                .into_bytes())
        }
        _ => model.language.export(&loaded.listing, format).ok_or_else(|| no_such_format(model, format))?,
    };
    let bytes = converted.map_err(|mistake| {
        output.report(&mistake);
        Failure::Reported
    })?;
    match to {
        Some(path) => Disk
            .write(path, &bytes)
            .map_err(|error| Finding::error(format!("cannot write {}: {}", path.display(), plain_reason(&error))))?,
        None if !Model::is_binary_format(format) => {
            String::from_utf8_lossy(&bytes).lines().for_each(|line| output.list(line))
        }
        None if std::io::stdout().is_terminal() => {
            return Err(Finding::error("these bytes are not for a terminal").hint("name a file with -o").into());
        }
        None => output.write(&bytes),
    }
    Ok(output.flush()?)
}
