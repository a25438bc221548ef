//! Spans, colours and findings as the page takes them. Rust counts bytes of UTF-8, and JavaScript
//! units of UTF-16.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;
use typein::{Finding, Severity, Style};

/// The position in JavaScript of a byte of a text.
pub fn units_before(text: &str, byte: usize) -> usize {
    text.get(..byte).unwrap_or(text).encode_utf16().count()
}

/// The byte of a text at a position in JavaScript.
pub fn byte_at(text: &str, position: usize) -> usize {
    let mut units = 0;
    for (byte, character) in text.char_indices() {
        if units >= position {
            return byte;
        }
        units += character.len_utf16();
    }
    text.len()
}

#[derive(Clone, Serialize, Tsify)]
pub struct Colour {
    from: usize,
    to: usize,
    style: &'static str,
}

/// The colours of a text, whose spans are in order.
pub fn colours(text: &str, styles: &[(Range<usize>, Style)]) -> Vec<Colour> {
    let mut colours: Vec<Colour> = Vec::new();
    let mut byte = 0;
    let mut to = 0;
    for (span, style) in styles {
        let (Some(gap), Some(part)) = (text.get(byte..span.start), text.get(span.clone())) else {
            continue;
        };
        let from = to + gap.encode_utf16().count();
        to = from + part.encode_utf16().count();
        byte = span.end;
        if from < to {
            colours.push(Colour { from, to, style: style_name(*style) });
        }
    }
    colours
}

fn style_name(style: Style) -> &'static str {
    match style {
        Style::LineNumber => "line-number",
        Style::Keyword => "keyword",
        Style::Function => "function",
        Style::Number => "number",
        Style::Text => "text",
        Style::Remark => "remark",
        Style::Mistake => "mistake",
        _ => "plain",
    }
}

/// The words that could replace a text from a position on.
#[derive(Serialize, Tsify)]
pub struct Completions {
    from: usize,
    words: Vec<String>,
}

impl Completions {
    pub fn new(before: &str, (start, mut words): (usize, Vec<String>)) -> Self {
        words.sort();
        words.dedup();
        Self { from: units_before(before, start), words }
    }
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Info,
    Warning,
    Error,
}

impl From<Severity> for Level {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            _ => Self::Info,
        }
    }
}

/// A finding, as it is shown on the paper.
#[derive(Clone, Serialize, Tsify)]
pub struct Report {
    level: Level,
    /// Its severity, its place and its message.
    headline: String,
    /// Its line in three parts, of which the second is meant.
    excerpt: Option<(String, String, String)>,
    hint: Option<String>,
}

impl Report {
    pub fn of(finding: &Finding) -> Self {
        let excerpt = finding.excerpt().map(|(text, span)| {
            let part = |range: Range<usize>| text.get(range).unwrap_or_default().to_owned();
            (part(0..span.start), part(span.clone()), part(span.end..text.len()))
        });
        Self {
            level: finding.severity.into(),
            headline: finding.to_string().lines().next().unwrap_or_default().to_owned(),
            excerpt,
            hint: finding.hint.clone(),
        }
    }
}
