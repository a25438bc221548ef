//! Whether the numbers that open the lines of a text are addresses, or only more hex.

use super::columns::FileRow;
use super::row::HexRow;
use super::token::{has_digit, tokens};
use crate::chip8::language::NUMBERING;

/// The number that opens a line, and may be its address.
#[derive(Clone, Copy)]
pub struct LeadingNumber<'a> {
    pub digits: &'a str,
    pub has_colon: bool,
    /// The value of the digits in hex.
    pub value: usize,
    /// What follows the number.
    pub rest: &'a str,
}

impl<'a> LeadingNumber<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let first = *tokens(line).first()?;
        let digits = first.text.strip_suffix(':').unwrap_or(first.text);
        if digits.starts_with('+') {
            return None;
        }
        let value = usize::from_str_radix(digits, 16).ok()?;
        let rest = line.get(first.span().end..)?.trim_start();
        Some(Self { digits, has_colon: digits != first.text, value, rest })
    }

    /// Whether no program would open with it as data.
    pub fn looks_like_address(&self) -> bool {
        if self.has_colon {
            return true;
        }
        match self.digits.len() {
            3 => true,
            // 00C0 to 00FF are instructions, such as 00E0.
            4 => self.digits.starts_with('0') && !(0xC0..=0xFF).contains(&self.value),
            6..=8 => self.digits.starts_with("00"),
            _ => false,
        }
    }
}

/// The first address of a text that is just as SAVE writes one.
pub fn first_saved_address(text: &str) -> Option<LeadingNumber<'_>> {
    let first = LeadingNumber::of(text)?;
    let is_saved = first.digits.len() == 4
        && first.looks_like_address()
        && NUMBERING.saved_lines(text).is_some();
    if is_saved { Some(first) } else { None }
}

/// The number that shows that some rows have addresses, if they do.
pub fn first_address<'a>(rows: &[FileRow<'a>]) -> Option<LeadingNumber<'a>> {
    if let Some(first) = numbered_rows(rows).find(NumberedRow::is_clearly_hex)
        && first.number.looks_like_address()
    {
        return Some(first.number);
    }
    // An article may open a line with a year, so three rows that follow on also prove addresses.
    let candidates: Vec<NumberedRow<'a>> =
        numbered_rows(rows).filter(|row| row.number.looks_like_address()).collect();
    for [first, second, third] in candidates.array_windows() {
        if first.is_followed_by(second) && second.is_followed_by(third) {
            return Some(first.number);
        }
    }
    None
}

/// A row that is a number and then hex.
struct NumberedRow<'a> {
    number: LeadingNumber<'a>,
    byte_count: usize,
    has_comment: bool,
}

impl<'a> NumberedRow<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let number = LeadingNumber::of(line)?;
        let row = HexRow::parse(number.rest);
        if row.bytes.is_empty() || (number.digits.len() == 1 && !number.has_colon) {
            return None;
        }
        Some(Self { number, byte_count: row.bytes.len(), has_comment: !row.comment.is_empty() })
    }

    /// False for a sentence that happens to open with words such as `ADD` and `FACE`.
    fn is_clearly_hex(&self) -> bool {
        has_digit(self.number.digits) || !self.has_comment
    }

    fn is_followed_by(&self, next: &Self) -> bool {
        next.number.value.checked_sub(self.number.value) == Some(self.byte_count)
    }
}

fn numbered_rows<'a>(rows: &[FileRow<'a>]) -> impl Iterator<Item = NumberedRow<'a>> {
    rows.iter().filter_map(|row| NumberedRow::of(row.text))
}
