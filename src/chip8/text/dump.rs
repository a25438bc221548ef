//! What `hexdump`, `od` and `xxd` print: how they count offsets, and in which order they set bytes.

use super::row::HexRow;
use super::token::tokens;
use crate::diagnostic::{Finding, Place};
use crate::listing::rows;

/// The order of the bytes within each group of digits.
#[derive(Clone, Copy)]
enum ByteOrder {
    BigEndian,
    LittleEndian,
    /// Nothing shows the order, so it is taken to be big-endian.
    Unknown,
}

/// The layout of one dump.
pub struct Dump {
    /// The radix of its offsets: `od` counts in octal unless it is told otherwise.
    radix: u32,
    /// The offset that closes it, which tells whether the last word was padded.
    pub end: Option<usize>,
    byte_order: ByteOrder,
}

impl Dump {
    pub fn of(text: &str) -> Self {
        let rows: Vec<DumpRow<'_>> = text.lines().filter_map(DumpRow::of).collect();
        let radix = guess_radix(&rows);
        let end = match rows.last() {
            Some(last) if last.groups.is_empty() => last.offset_in(radix),
            _ => None,
        };
        let is_xxd = text.contains(": ");
        Self { radix, end, byte_order: guess_byte_order(&rows, is_xxd, end.is_some()) }
    }

    pub fn parse_offset(&self, digits: &str) -> Option<usize> {
        usize::from_str_radix(digits, self.radix).ok()
    }

    /// The bytes in what follows a row's offset.
    pub fn bytes(&self, text: &str) -> Vec<u8> {
        DumpRow::new("", text).bytes(self.byte_order)
    }

    /// A warning, if the order of the bytes is only a guess.
    pub fn byte_order_warning(&self) -> Option<Finding> {
        let ByteOrder::Unknown = self.byte_order else { return None };
        let warning =
            "nothing shows the order of the bytes in these groups, so they are read from the left";
        Some(Finding::warning(warning).hint("if `xxd -e` made this dump, make it again without -e"))
    }
}

/// The radix in which the most offsets follow on from the row above.
fn guess_radix(rows: &[DumpRow<'_>]) -> u32 {
    let score = |&radix: &u32| {
        rows.array_windows().filter(|[above, below]| above.is_followed_by(below, radix)).count()
    };
    // A tie goes to the last.
    [10, 8, 16].into_iter().max_by_key(score).unwrap_or(16)
}

/// The order that agrees with the column of characters, or else the one that the tool uses.
fn guess_byte_order(rows: &[DumpRow<'_>], is_xxd: bool, has_closing_offset: bool) -> ByteOrder {
    let votes = |order: ByteOrder| rows.iter().filter(|row| row.matches_characters(order)).count();
    let little_votes = votes(ByteOrder::LittleEndian);
    let big_votes = votes(ByteOrder::BigEndian);
    if little_votes > big_votes {
        return ByteOrder::LittleEndian;
    }
    if is_xxd {
        // `xxd -e` prints little-endian groups of more than two bytes, and says so nowhere.
        let group_bytes = rows.first().and_then(|row| row.groups.first()).map_or(1, Vec::len);
        let is_in_doubt = group_bytes > 2 && little_votes == big_votes;
        return if is_in_doubt { ByteOrder::Unknown } else { ByteOrder::BigEndian };
    }
    // `hexdump` and `od` print words as a PC holds them. Their offsets have seven digits, and one
    // closes the dump.
    let is_of_words = has_closing_offset || rows.first().is_some_and(|row| row.offset.len() == 7);
    if is_of_words && big_votes == 0 { ByteOrder::LittleEndian } else { ByteOrder::BigEndian }
}

/// A row of a dump.
struct DumpRow<'a> {
    offset: &'a str,
    groups: Vec<Vec<u8>>,
    /// The last column, which shows the bytes again as characters.
    characters: &'a str,
}

impl<'a> DumpRow<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let (offset, text) = line.trim_start().split_once(' ').unwrap_or((line.trim(), ""));
        let offset = offset.trim_end_matches(':');
        let is_offset = offset.len() > 4 && offset.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_offset { Some(Self::new(offset, text)) } else { None }
    }

    /// Takes the offset, and the text that follows it.
    fn new(offset: &'a str, text: &'a str) -> Self {
        let (hex, characters) = split_off_characters(text.trim_start());
        let groups = tokens(hex)
            .iter()
            .take_while(|token| token.is_data())
            .map(|token| HexRow::parse(token.text).bytes)
            .collect();
        Self { offset, groups, characters }
    }

    fn offset_in(&self, radix: u32) -> Option<usize> {
        usize::from_str_radix(self.offset, radix).ok()
    }

    /// Whether the next row starts where this one ends, less any padding in its last group.
    fn is_followed_by(&self, next: &Self, radix: u32) -> bool {
        let length: usize = self.groups.iter().map(Vec::len).sum();
        if let Some(start) = self.offset_in(radix)
            && let Some(end) = next.offset_in(radix)
            && let Some(distance) = end.checked_sub(start)
            && let Some(padding) = length.checked_sub(distance)
            && let Some(last_group) = self.groups.last()
        {
            return padding < last_group.len();
        }
        false
    }

    fn bytes(&self, order: ByteOrder) -> Vec<u8> {
        let mut bytes: Vec<u8> = Vec::new();
        for group in &self.groups {
            match order {
                ByteOrder::LittleEndian => bytes.extend(group.iter().rev()),
                ByteOrder::BigEndian | ByteOrder::Unknown => bytes.extend(group),
            }
        }
        bytes
    }

    /// Whether the column of characters shows the bytes in an order.
    fn matches_characters(&self, order: ByteOrder) -> bool {
        let shown =
            |byte: u8| if byte.is_ascii_graphic() || byte == b' ' { char::from(byte) } else { '.' };
        let characters: String = self.bytes(order).into_iter().map(shown).collect();
        !self.characters.is_empty() && characters.trim() == self.characters
    }
}

/// Parts the hex from the column of characters, which follows two spaces and is no longer than the
/// count of bytes.
fn split_off_characters(text: &str) -> (&str, &str) {
    for (gap, _) in text.match_indices("  ").take(8) {
        let (hex, characters) = text.split_at(gap);
        if characters.trim().len() <= HexRow::parse(hex).bytes.len() {
            return (hex, characters.trim());
        }
    }
    (text, "")
}

/// The error for a text whose numbers are octal, decimal or binary, and would load as other bytes.
pub fn other_radix_error(text: &str) -> Option<Finding> {
    let mut first_unlike_hex: Option<Place> = None;
    let mut numbers: usize = 0;
    let mut unlike_hex: usize = 0;
    for (row, line) in rows(text) {
        // The first token may be an address.
        for token in tokens(line).iter().skip(1).take_while(|token| token.is_hex()) {
            if !token.text.bytes().all(|byte| byte.is_ascii_digit()) {
                return None;
            }
            numbers += 1;
            if is_unlike_hex(token.text) {
                unlike_hex += 1;
                if first_unlike_hex.is_none() {
                    first_unlike_hex = Some(Place { span: token.span(), ..Place::row(row, line) });
                }
            }
        }
    }
    if unlike_hex <= 2 || unlike_hex * 3 <= numbers {
        return None;
    }
    let error = Finding::error("these numbers are octal, decimal or binary, and only hex loads");
    Some(error.at(first_unlike_hex?).hint("load the file of bytes itself, or dump it with `xxd`"))
}

/// Whether some decimal digits are a byte in binary, or have a length that no group of hex has.
fn is_unlike_hex(digits: &str) -> bool {
    match digits.len() {
        2 | 4 => false,
        8 => digits.contains('1') && digits.bytes().all(|byte| b"01".contains(&byte)),
        _ => true,
    }
}
