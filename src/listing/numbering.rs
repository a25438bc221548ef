//! How a machine writes and counts the numbers of its lines.

use std::ops::Range;

use super::{Line, Listing, MAX_LINE_NUMBER};
use crate::diagnostic::{Finding, Origin, Place};

/// A machine's way of numbering lines.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    /// What the machine calls a line: `line`, `step`.
    pub noun: &'static str,
    /// What it calls their numbers: `line numbers`, `addresses`.
    pub numbers: &'static str,
    /// Numbers are padded with zeros to this many digits.
    pub width: usize,
    /// The number of a new program's first line.
    pub first: u32,
    /// The usual distance from one number to the next.
    pub step: u32,
    /// 10, or 16 for addresses.
    pub radix: u32,
    /// The highest number.
    pub last: u32,
}

impl Numbering {
    /// Decimal numbering, in which the first line has the number `step`.
    pub const fn decimal(noun: &'static str, width: usize, step: u32) -> Self {
        Self {
            noun,
            numbers: "line numbers",
            width,
            first: step,
            step,
            radix: 10,
            last: MAX_LINE_NUMBER,
        }
    }

    /// A number as the machine writes it.
    pub fn label(&self, number: u32) -> String {
        let width = self.width;
        if self.radix == 10 { format!("{number:0width$}") } else { format!("{number:0width$X}") }
    }

    /// A line's name in a message: `line 20`.
    pub fn name(&self, number: u32) -> String {
        format!("{} {}", self.noun, self.label(number))
    }

    /// Reads a text that is a line number and nothing else.
    pub fn parse(&self, digits: &str) -> Option<u32> {
        let number = u32::from_str_radix(self.without_prefix(digits), self.radix).ok()?;
        // `from_str_radix` takes a sign, which no line number has.
        if number > self.last || digits.starts_with('+') { None } else { Some(number) }
    }

    /// Splits a line into the digits that open it and its text, dropping one blank between them.
    pub fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let line = self.without_prefix(line.trim_start());
        let mut text = line.trim_start_matches(|c: char| c.is_digit(self.radix));
        let digits = line.strip_suffix(text).filter(|digits| !digits.is_empty())?;
        // Many words start with hex digits, so an address must end in a colon or a blank.
        if self.radix != 10 && !text.is_empty() && !text.starts_with(char::is_whitespace) {
            text = text.strip_prefix(':')?;
        }
        Some((digits, text.strip_prefix(char::is_whitespace).unwrap_or(text)))
    }

    fn without_prefix<'a>(&self, number: &'a str) -> &'a str {
        if self.radix == 16 { number.strip_prefix("0x").unwrap_or(number) } else { number }
    }

    /// The error for a number above the highest.
    pub fn too_large(&self) -> Finding {
        Finding::error(format!("{} go up to {}", self.numbers, self.label(self.last)))
    }

    /// The number that is `step` above another.
    pub fn advanced(&self, number: u32, step: u32) -> Result<u32, Finding> {
        number.checked_add(step).filter(|&next| next <= self.last).ok_or_else(|| self.too_large())
    }

    /// A line as LIST shows it.
    pub fn show(&self, number: u32, text: &str) -> String {
        let gap = if text.is_empty() { "" } else { " " };
        format!("{}{gap}{text}", self.label(number))
    }

    /// A whole listing as LIST shows it and SAVE writes it.
    pub fn show_all(&self, listing: &Listing) -> String {
        listing.iter().map(|(number, text)| self.show(number, text) + "\n").collect()
    }

    /// The lines of a text in the form that SAVE writes: every row has a number, higher than the
    /// last, and then one space. Nothing in such a text is a title or a footer. `None` for any
    /// other text.
    pub fn saved_lines(&self, text: &str) -> Option<Vec<Line>> {
        let mut lines: Vec<Line> = Vec::new();
        for row in text.trim_end_matches('\n').split('\n') {
            let (digits, text) = row.split_once(' ').unwrap_or((row, ""));
            let number = self.parse(digits)?;
            let is_padded_as_ours = digits.len() == self.label(number).len() || lines.is_empty();
            if !is_padded_as_ours || lines.last().is_some_and(|above| above.number >= number) {
                return None;
            }
            lines.push(Line { number, text: text.to_owned() });
        }
        Some(lines)
    }

    /// The place of a span of a line's text, within the line as LIST shows it.
    pub fn place(&self, number: u32, text: &str, span: Range<usize>) -> Place {
        let shown = self.show(number, text);
        let shift = shown.len() - text.len();
        Place {
            origin: Origin::Line { number, name: self.name(number) },
            text: shown,
            span: span.start + shift..span.end + shift,
        }
    }
}
