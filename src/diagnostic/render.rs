//! Draws a finding: its message, the line, a pointer under the place, and the hint.

use std::fmt;
use std::ops::Range;

use annotate_snippets::renderer::DEFAULT_TERM_WIDTH;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use textwrap::{Options, WordSplitter};

use super::{Finding, Origin, Place, Severity, printable};

/// Of a longer line, only this many characters around the place are shown.
const EXCERPT_CHARS: usize = 120;

/// Its message, its line with a pointer, and its hint, without colour or control characters.
impl fmt::Display for Finding {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        to.write_str(&self.render(false, None))
    }
}

impl std::error::Error for Finding {}

impl Finding {
    /// The finding as text for a person, without a final newline. It is wrapped to `columns`, if
    /// that is given.
    pub(crate) fn render(&self, colour: bool, columns: Option<usize>) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let columns_after =
            |label: &str| columns.map(|columns| columns.saturating_sub(label.len()));
        let title = format!("{}{}", self.location_prefix(), printable(&self.message));
        let title = wrapped(&title, columns_after(&format!("{}: ", self.severity.name())));
        let mut group = Group::with_title(level.primary_title(title));
        if let Some(place) = &self.place {
            let (text, span) = excerpt(place);
            let snippet = Snippet::source(text).line_numbering(false);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
        if let Some(hint) = &self.hint {
            let hint = wrapped(&printable(hint), columns_after("  = help: "));
            group = group.element(Level::HELP.message(hint));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.term_width(columns.unwrap_or(DEFAULT_TERM_WIDTH)).render(&[group])
    }

    /// The line that it concerns, made safe to show and cut to about 120 characters, and the bytes
    /// of that which are meant.
    pub fn excerpt(&self) -> Option<(String, Range<usize>)> {
        self.place.as_ref().map(excerpt)
    }

    /// What stands before the message: `line 20, column 5: `.
    fn location_prefix(&self) -> String {
        let Some(place) = &self.place else {
            return String::new();
        };
        match &place.origin {
            Origin::Line { name, .. } => format!("{name}, column {}: ", place.column()),
            Origin::Row(row) => format!("row {row} of the file: "),
            Origin::Typed => String::new(),
        }
    }
}

/// One line, broken between words if it is wider than `columns`. Its later rows are indented as the
/// first is, unless that would take half of their width.
pub fn wrapped(line: &str, columns: Option<usize>) -> String {
    let Some(columns) = columns else { return line.to_owned() };
    if textwrap::core::display_width(line) <= columns {
        return line.to_owned();
    }
    let indent = match line.strip_suffix(line.trim_start_matches(' ')) {
        Some(indent) if indent.len() < columns / 2 => indent,
        _ => "",
    };
    let options = Options::new(columns.max(1)).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(line, options.subsequent_indent(indent))
}

/// The part of the line to show, made safe to print, and the span within it.
fn excerpt(place: &Place) -> (String, Range<usize>) {
    let part = |range: Range<usize>| printable(place.text.get(range).unwrap_or_default());
    let before = part(0..place.span.start);
    let marked = part(place.span.clone());
    let after = part(place.span.end..place.text.len());

    // A long line gets a third of the excerpt each for the place, and what is before and after it.
    let fits = place.text.chars().nth(EXCERPT_CHARS).is_none();
    let room = if fits { EXCERPT_CHARS } else { EXCERPT_CHARS / 3 };

    let cut = before.chars().count().saturating_sub(room);
    let mut text = String::from(if cut > 0 { "..." } else { "" });
    text.extend(before.chars().skip(cut));

    let start = text.len();
    let mut rest = marked.chars();
    text.extend(rest.by_ref().take(room));
    let end = text.len();

    let mut rest = rest.chain(after.chars());
    text.extend(rest.by_ref().take(room));
    if rest.next().is_some() {
        text.push_str("...");
    }
    (text, start..end)
}
