//! A listing as the text of an editor, which may be half typed.

mod marks;
mod merging;
mod numbering;
mod rows;

use std::fmt;
use std::path::Path;

pub use marks::{Correction, Mark};
pub use rows::RowLine;

use super::Model;
use crate::catalog::{self, Choice, Settings, Unrecognised};
use crate::diagnostic::Finding;
use crate::listing::Listing;
use crate::page::{self, Heading};
use crate::repl::complete_program_text;
use crate::subcommand::export;

/// The text of an editor, with the machine that it is for and that machine's settings.
///
/// Each row that starts with a number is a line of the listing, as if it were typed at the prompt.
/// Nothing is guessed: any other row stays in the text, and [`Draft::check`] marks it.
#[derive(Clone)]
pub struct Draft {
    pub(super) model: &'static catalog::Model,
    pub(super) settings: Settings,
    text: String,
}

/// What [`Draft::read`] found in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The listing, with the settings that the kind of file asks for.
    pub draft: Draft,
    /// What was skipped or replaced. If one is an error, the listing is incomplete.
    pub findings: Vec<Finding>,
    /// Whether the file held more than the listing, such as an article.
    pub has_extra_text: bool,
}

impl Draft {
    /// A draft without settings. Its rows end in `\n`.
    pub fn new(model: Model, text: &str) -> Self {
        Self { model: model.0, settings: Settings::default(), text: text.to_owned() }
    }

    pub(super) fn of(
        model: &'static catalog::Model,
        listing: &Listing,
        settings: Settings,
    ) -> Self {
        Self { model, settings, text: model.language.numbering().show_all(listing) }
    }

    /// Finds the listing in a file, as LOAD does. `in_use` is the machine to take if the file suits
    /// several.
    ///
    /// # Errors
    /// Why the file gives no listing.
    pub fn read(name: &str, bytes: &[u8], in_use: Model) -> Result<Reading, Finding> {
        let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
        let (model, loaded) = catalog::read(bytes, &extension, Choice::default(), Some(in_use.0))
            .map_err(|why| unreadable(name, &why))?;
        let mut draft = Self::of(model, &loaded.listing, Settings::default());
        for (setting, value) in loaded.settings {
            draft.set(setting, value)?;
        }
        Ok(Reading { draft, findings: loaded.findings, has_extra_text: loaded.has_extra_text })
    }

    /// The machine that it is for.
    pub fn model(&self) -> Model {
        Model(self.model)
    }

    /// All its rows.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name and the value of each setting that has been chosen, in order.
    pub fn settings(&self) -> Vec<(&'static str, &str)> {
        self.settings.iter().collect()
    }

    /// Chooses a setting, as [`Machine::set`](crate::Machine::set) does.
    ///
    /// # Errors
    /// What is wrong with the name or the value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Finding> {
        let mut settings = self.settings.clone();
        settings.choose(name, value).map_err(Finding::error)?;
        if settings.foreign_to(self.model).is_some() {
            return Err(Finding::error(format!("{} has no setting {name}", self.model.title)));
        }
        self.settings = settings;
        Ok(())
    }

    /// What could follow the start of a row: a byte, and the words that could replace the text
    /// from there on.
    pub fn complete(&self, before: &str) -> (usize, Vec<String>) {
        complete_program_text(self.model, self.listing(), before).among(&[], before)
    }

    /// The bytes of a file in one of [`Model::formats`]. `title` heads an SVG page.
    ///
    /// # Errors
    /// A mistake that the format cannot hold. `text` holds any.
    pub fn export(&self, format: &str, title: &str) -> Result<Vec<u8>, Finding> {
        match self.row_without_place() {
            None => export(self.model, &self.listing(), format, title, None),
            Some(_) if format == "text" => Ok(self.text.clone().into_bytes()),
            Some(mistake) => Err(mistake),
        }
    }

    /// The pages of a magazine, each as an SVG file.
    ///
    /// # Errors
    /// A row that the pages would leave out.
    pub fn pages(&self, title: &str) -> Result<Vec<String>, Finding> {
        if let Some(mistake) = self.row_without_place() {
            return Err(mistake);
        }
        let heading = Heading { title, machine: self.model.title };
        Ok(page::render_apart(self.model.language, &self.listing(), &heading))
    }

    /// A file from which LOAD gets just these lines, in this dialect.
    pub fn to_file(&self) -> String {
        catalog::marked_file(self.model, &self.listing())
    }
}

impl fmt::Debug for Draft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Draft")
            .field("model", &self.model())
            .field("settings", &self.settings())
            .field("text", &self.text)
            .finish()
    }
}

/// An editor has no `--machine`, so there the name of the file must choose.
fn unreadable(name: &str, why: &Unrecognised) -> Finding {
    let error = why.to_finding(name);
    let Unrecognised::Ambiguous(models) = why else { return error };
    let endings: Vec<String> =
        models.iter().map(|model| format!(".{}", model.text_extension())).collect();
    error.hint(format!("end its name in {}", endings.join(" or ")))
}
