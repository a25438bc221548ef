//! A finding: what is wrong, where, and what to do about it.

mod fix;
mod printable;
mod render;
mod suggest;

use std::ops::Range;

pub use fix::{Fix, Hint, did_you_mean};
pub use printable::{printable, printable_rows, xml_escaped};
pub use render::wrapped;
pub use suggest::{nearest, nearest_few};

/// A line gets no more findings than this, since each holds a copy of the line.
pub const MAX_FINDINGS_IN_A_LINE: usize = 10;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing; nothing is wrong.
    Note,
    /// Probably a mistake, but the listing can run.
    Warning,
    /// Certainly a mistake.
    Error,
}

impl Severity {
    /// The word that reports use.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Where the text of a [`Place`] came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A line of the listing.
    Line {
        /// The listing's own number for it.
        number: u32,
        /// How the machine names it: `line 20`, `step 07`.
        name: String,
    },
    /// A row of a file, counted from 1, that is no line of the listing.
    Row(usize),
    /// A line typed to be run at once.
    Typed,
}

/// A stretch of one line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Which line it is.
    pub origin: Origin,
    /// The whole line as the user sees it, with its number.
    pub text: String,
    /// The bytes of `text` that are meant.
    pub span: Range<usize>,
}

impl Place {
    /// A stretch of a line typed to be run at once.
    pub fn typed(text: &str, span: Range<usize>) -> Self {
        Self { origin: Origin::Typed, text: text.to_owned(), span }
    }

    /// A whole row of a file.
    pub fn row(row: usize, text: &str) -> Self {
        Self { origin: Origin::Row(row), text: text.to_owned(), span: 0..text.len() }
    }

    /// A line of the listing as its number, with the space after that, and its text.
    pub fn number_and_text(&self) -> Option<(&str, &str)> {
        let Origin::Line { .. } = self.origin else { return None };
        self.text.split_at_checked(self.text.find(' ')? + 1)
    }

    /// The column where the stretch starts, in characters from 1.
    pub fn column(&self) -> usize {
        self.text.char_indices().take_while(|&(at, _)| at < self.span.start).count() + 1
    }
}

/// Something to tell the user about their listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The cause, in plain words.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// Where it is, unless it concerns the whole listing.
    pub(crate) place: Option<Place>,
    pub(crate) fixes: Vec<Fix>,
}

impl Finding {
    fn new(severity: Severity, message: String) -> Self {
        Self { severity, message, hint: None, place: None, fixes: Vec::new() }
    }

    /// A certain mistake.
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    /// A probable mistake.
    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    /// A remark.
    pub(crate) fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message.into())
    }

    /// Says where it is.
    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Says what to do about it.
    pub(crate) fn hint(self, hint: impl Into<Hint>) -> Self {
        let Hint { text, fixes } = hint.into();
        Self { hint: Some(text), fixes, ..self }
    }

    /// Says what to do about it, if that is known.
    pub(crate) fn maybe_hint(self, hint: Option<impl Into<Hint>>) -> Self {
        match hint {
            Some(hint) => self.hint(hint),
            None => self,
        }
    }

    /// The changes to its line that may put it right, the likeliest first.
    pub fn fixes(&self) -> &[Fix] {
        &self.fixes
    }

    /// Whether it offers a fix already.
    pub(crate) fn has_guess(&self) -> bool {
        !self.fixes.is_empty()
    }

    /// Makes an error a warning, for a mistake that can be worked around.
    pub(crate) fn at_most_warning(self) -> Self {
        Self { severity: self.severity.min(Severity::Warning), ..self }
    }

    /// Whether it is a certain mistake.
    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The number of the listing's line that it concerns.
    pub fn line(&self) -> Option<u32> {
        match self.place.as_ref()?.origin {
            Origin::Line { number, .. } => Some(number),
            Origin::Row(_) | Origin::Typed => None,
        }
    }

    /// The column of that line where it starts, in characters from 1. The line's number counts too.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(Place::column)
    }
}

/// A count with its noun: `1 line`, `3 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of a text of any length, to quote in a message.
pub fn abridged(text: &str) -> String {
    const QUOTED_CHARS: usize = 40;
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(QUOTED_CHARS).collect();
    if chars.next().is_some() { start + "..." } else { start }
}
