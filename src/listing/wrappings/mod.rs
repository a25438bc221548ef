//! Takes off what a listing came wrapped in: a web page, a mail, a forum post, a printed page.
//!
//! A program may well print `&lt;` or an escape code. So a wrapping is taken off only if it shows
//! outside the listing's strings and remarks, but then it is taken off everywhere.

mod characters;
mod forum;
mod html;
mod mail;
mod pages;
mod table;

use std::ops::Range;

pub use mail::is_encoded_mail;
pub use table::is_heading;

use crate::diagnostic::Finding;

/// What unwrapping must know of a machine's language.
pub trait Syntax {
    /// The parts of a row, in order, in which a program may mean any character: strings and
    /// remarks.
    fn literals(&self, row: &str) -> Vec<Range<usize>> {
        quoted(row)
    }

    /// How well a row, with or without a line number, reads as this language.
    fn classify_row(&self, row: &str) -> SyntaxMatch;
}

/// How well a row reads as a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyntaxMatch {
    /// Prose, or another language.
    Foreign,
    /// Possibly this language, perhaps with a mistake.
    Plausible,
    /// Correct in this language, and unlikely to be written for another machine.
    Typical,
}

/// A text without its wrappings.
pub struct Unwrapped {
    /// A row that was dropped is left blank, so that the others keep their numbers.
    pub text: String,
    /// What was taken off.
    pub notes: Vec<Finding>,
}

/// Gives the text without one kind of wrapping, or `None` if it has none of that kind.
type Unwrapper = fn(&str, &dyn Syntax) -> Option<String>;

/// From the outermost wrapping to the innermost.
const WRAPPINGS: [(&str, Unwrapper); 10] = [
    ("a word processor's line ends", characters::with_plain_line_ends),
    ("colour codes", characters::without_colours),
    ("HTML", html::without_tags),
    ("HTML entities", html::without_entities),
    ("invisible characters", characters::without_invisibles),
    ("mail quoting", mail::without_quoting),
    ("a mail's header or signature", mail::without_header_and_signature),
    ("forum tags", forum::without_tags),
    ("a table's rules and comments", table::without_rules),
    ("backquotes", table::without_backquotes),
];

/// Takes off every wrapping that a text has, and its page breaks.
pub fn unwrap(text: &str, syntax: &dyn Syntax) -> Unwrapped {
    let mut text = text.to_owned();
    let mut taken_off: Vec<&str> = Vec::new();
    for (name, unwrapper) in WRAPPINGS {
        if let Some(inside) = unwrapper(&text, syntax) {
            text = inside;
            taken_off.push(name);
        }
    }
    let mut unwrapped = pages::without_page_breaks(text, syntax);
    if !taken_off.is_empty() {
        unwrapped.notes.insert(0, Finding::note(format!("took off {}", taken_off.join(", "))));
    }
    unwrapped.notes.extend(html::entity_kept(&unwrapped.text));
    unwrapped
}

/// The strings of a row, with their quotes. The end of the row closes the last.
fn quoted(row: &str) -> Vec<Range<usize>> {
    let mut quotes = row.match_indices('"').map(|(at, _)| at);
    let mut strings: Vec<Range<usize>> = Vec::new();
    while let Some(start) = quotes.next() {
        strings.push(start..quotes.next().map_or(row.len(), |end| end + 1));
    }
    strings
}

/// Whether a byte lies in one of some spans, which are in order.
fn is_within(spans: &[Range<usize>], at: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.contains(&at))
}

/// Whether a wrapping shows outside the literals. Wherever one of `openers` stands there, `is_mark`
/// is given the rest of the row, and says whether that starts with a mark of the wrapping.
fn shows_in_code(
    text: &str,
    syntax: &dyn Syntax,
    openers: &[char],
    is_mark: impl Fn(&str) -> bool,
) -> bool {
    for row in text.lines().filter(|row| row.contains(openers)) {
        let literals = syntax.literals(row);
        for (at, _) in row.match_indices(openers) {
            if !is_within(&literals, at) && row.get(at..).is_some_and(&is_mark) {
                return true;
            }
        }
    }
    false
}

fn starts_with_digit(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// Joins rows into a text, or returns `None` if they are just the rows of `original`.
fn if_changed(rows: &[impl AsRef<str>], original: &str) -> Option<String> {
    if rows.iter().map(AsRef::as_ref).eq(original.lines()) {
        return None;
    }
    Some(rows.iter().flat_map(|row| [row.as_ref(), "\n"]).collect())
}
