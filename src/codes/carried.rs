//! Codes in a file: `7K| 10 PRINT`.

use super::Code;
use crate::listing::{decode, latin1};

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

/// A file that carries codes, taken apart.
pub struct Carried {
    /// The file without them. Its rows keep their numbers.
    pub bytes: Vec<u8>,
    /// The first word of each line, which is its number, with its code.
    pub lines: Vec<(String, Code)>,
    pub whole: Option<Code>,
}

impl Carried {
    /// It works on bytes, because the machine, and so the code page, is not yet known.
    pub fn find(file: &[u8]) -> Option<Self> {
        let text = file.contains(&b'|').then(|| decode(file, latin1).ok())??;
        let is_wide = file.contains(&0) || file.starts_with("\u{feff}".as_bytes());
        let bytes = if is_wide { text.as_bytes() } else { file };
        let mut carried = Self { bytes: Vec::new(), lines: Vec::new(), whole: None };
        for row in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let ascii: String = row.iter().map(|&byte| as_ascii(byte)).collect();
            let kept = match split_code(&ascii) {
                Some((code, line)) if is_listing_label(line) => {
                    carried.whole = Some(code);
                    line.len() - line.trim_end().len()
                }
                Some((code, line)) => {
                    carried.lines.push((line.split_whitespace().next()?.to_owned(), code));
                    line.len()
                }
                None => row.len(),
            };
            carried.bytes.extend(row.get(row.len() - kept..)?);
        }
        (!carried.lines.is_empty()).then_some(carried)
    }
}

/// One character for each byte. A web page's no-break space is A0, and in UTF-8 has C2 before that.
fn as_ascii(byte: u8) -> char {
    match byte {
        0xA0 | 0xC2 => ' ',
        0x80.. => '?',
        _ => char::from(byte),
    }
}
