//! Our own codes as a file carries them, each before its line: `7K| 10 PRINT`.

use super::Code;

/// What stands after the code of the whole listing.
pub const LISTING_LABEL: &str = "whole listing";

/// Whether a line starts with [`LISTING_LABEL`], however that is spaced.
pub fn is_listing_label(line: &str) -> bool {
    line.split_whitespace().take(2).eq(LISTING_LABEL.split(' '))
}

/// A line as a file carries it, with its code and the bar in front.
pub fn with_code(code: impl std::fmt::Display, line: &str) -> String {
    format!("{code}| {line}")
}

/// The code that opens a row, and the numbered line or the label after it.
pub fn split_code(row: &str) -> Option<(Code, &str)> {
    let (code, rest) = row.trim_start().split_at_checked(2)?;
    let line = rest.strip_prefix('|')?.trim_start();
    let is_line = line.starts_with(|c: char| c.is_ascii_hexdigit()) || is_listing_label(line);
    if !is_line {
        return None;
    }
    Some((Code::parse(code)?, line))
}

/// A text that carries codes, taken apart.
pub struct CodedText {
    /// The text without the codes. Its rows keep their numbers.
    pub text: String,
    /// The first word of each line that has a code, which is the line's number, with that code.
    pub line_codes: Vec<(String, Code)>,
    /// The code of the whole listing, if the text has it.
    pub listing_code: Option<Code>,
}

impl CodedText {
    /// `None` if no line of `text` has a code.
    pub fn parse(text: &str) -> Option<Self> {
        if !text.contains('|') {
            return None;
        }
        let mut coded = Self { text: String::new(), line_codes: Vec::new(), listing_code: None };
        for row in text.lines() {
            match split_code(row) {
                Some((code, line)) if is_listing_label(line) => coded.listing_code = Some(code),
                Some((code, line)) => {
                    coded.line_codes.push((line.split_whitespace().next()?.to_owned(), code));
                    coded.text += line;
                }
                None => coded.text += row,
            }
            coded.text.push('\n');
        }
        if coded.line_codes.is_empty() { None } else { Some(coded) }
    }
}
