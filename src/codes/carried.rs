//! Codes in a file: `7K| 10 PRINT`.

use super::Code;

/// What stands after the code of the whole listing.
pub const LISTING_LABEL: &str = "whole listing";

pub fn is_listing_label(line: &str) -> bool {
    line.split_whitespace().take(2).eq(LISTING_LABEL.split(' '))
}

pub fn with_code(code: impl std::fmt::Display, line: &str) -> String {
    format!("{code}| {line}")
}

/// The code that opens a row, and the numbered line or the label after it.
pub fn split_code(row: &str) -> Option<(Code, &str)> {
    let (code, rest) = row.trim_start().split_at_checked(2)?;
    let line = rest.strip_prefix('|')?.trim_start();
    let is_line = line.starts_with(|c: char| c.is_ascii_hexdigit()) || is_listing_label(line);
    Some((Code::parse(code).filter(|_| is_line)?, line))
}

/// A text that carries codes, taken apart.
pub struct Carried {
    /// The text without them. Its rows keep their numbers.
    pub text: String,
    /// The first word of each line, which is its number, with its code.
    pub lines: Vec<(String, Code)>,
    pub whole: Option<Code>,
}

impl Carried {
    pub fn find(text: &str) -> Option<Self> {
        if !text.contains('|') {
            return None;
        }
        let mut carried = Self { text: String::new(), lines: Vec::new(), whole: None };
        for row in text.lines() {
            match split_code(row) {
                Some((code, line)) if is_listing_label(line) => carried.whole = Some(code),
                Some((code, line)) => {
                    carried.lines.push((line.split_whitespace().next()?.to_owned(), code));
                    carried.text += line;
                }
                None => carried.text += row,
            }
            carried.text.push('\n');
        }
        (!carried.lines.is_empty()).then_some(carried)
    }
}
