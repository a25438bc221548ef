//! What `hexdump`, `od` and `xxd` print: how they count offsets, and in which order they set bytes.

use super::row::{Row, tokens};
use crate::diagnostic::{Finding, Place};
use crate::listing::rows;

/// The layout of one dump.
pub struct Dump {
    /// The radix of its offsets: `od` counts in octal unless it is told otherwise.
    pub radix: u32,
    /// The offset that closes it, which tells whether the last word was padded.
    pub end: Option<usize>,
    /// Whether the bytes of each group are in reverse.
    is_little_endian: bool,
    /// The warning, if nothing shows the order of the bytes.
    pub doubt: Option<Finding>,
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
        is_offset.then(|| Self { offset, ..Self::after_offset(text) })
    }

    fn after_offset(text: &'a str) -> Self {
        let text = text.trim_start();
        let is_last_column =
            |&(hex, last): &(&str, &str)| last.trim().len() <= Row::read(hex).bytes.len();
        let halves =
            text.match_indices("  ").map(|(at, _)| text.split_at(at)).take(8).find(is_last_column);
        let (hex, characters) = halves.unwrap_or((text, ""));
        let (found, _) = tokens(hex);
        let groups = found
            .iter()
            .take_while(|token| token.is_data())
            .map(|token| Row::read(token.text).bytes);
        Self { offset: "", groups: groups.collect(), characters: characters.trim() }
    }

    fn bytes(&self, is_little_endian: bool) -> Vec<u8> {
        let mut bytes: Vec<u8> = Vec::new();
        for group in &self.groups {
            if is_little_endian { bytes.extend(group.iter().rev()) } else { bytes.extend(group) }
        }
        bytes
    }

    fn fits_characters(&self, is_little_endian: bool) -> bool {
        let shown =
            |byte: u8| if byte.is_ascii_graphic() || byte == b' ' { char::from(byte) } else { '.' };
        let characters: String = self.bytes(is_little_endian).into_iter().map(shown).collect();
        !self.characters.is_empty() && characters.trim() == self.characters
    }
}

impl Dump {
    pub fn of(text: &str) -> Self {
        let rows: Vec<DumpRow<'_>> = text.lines().filter_map(DumpRow::of).collect();
        let offset = |row: &DumpRow<'_>, radix: u32| usize::from_str_radix(row.offset, radix).ok();
        let rows_that_follow_on = |&radix: &u32| {
            let follows_on = |[above, below]: &[DumpRow<'_>; 2]| {
                let distance = offset(below, radix)?.checked_sub(offset(above, radix)?)?;
                let padding = above.bytes(false).len().checked_sub(distance)?;
                (padding < above.groups.last()?.len()).then_some(())
            };
            rows.array_windows().filter_map(follows_on).count()
        };
        // A tie goes to the last.
        let radix = [10, 8, 16].into_iter().max_by_key(rows_that_follow_on).unwrap_or(16);
        let end =
            rows.last().filter(|last| last.groups.is_empty()).and_then(|last| offset(last, radix));

        let is_xxd = text.contains(": ");
        let width = rows.first().and_then(|row| row.groups.first()).map_or(1, Vec::len);
        let fitting = |is_little_endian: bool| {
            rows.iter().filter(|row| row.fits_characters(is_little_endian)).count()
        };
        // `hexdump` and `od` print words as a PC holds them, and close with an offset. `xxd -e`
        // does too.
        let is_of_words = rows.first().is_some_and(|row| row.offset.len() == 7) || end.is_some();
        let is_little_endian =
            fitting(true) > fitting(false) || !is_xxd && is_of_words && fitting(false) == 0;
        let doubt = (is_xxd && width > 2 && fitting(true) == fitting(false)).then(|| {
            Finding::warning("nothing shows the order of the bytes in these groups, so they are read from the left")
                .hint("if `xxd -e` made this dump, make it again without -e")
        });
        Self { radix, end, is_little_endian, doubt }
    }

    /// The bytes in what follows a row's offset.
    pub fn bytes(&self, text: &str) -> Vec<u8> {
        DumpRow::after_offset(text).bytes(self.is_little_endian)
    }
}

/// The error for a text whose numbers are octal, decimal or binary, and would load as other bytes.
pub fn other_radix(text: &str) -> Option<Finding> {
    let mut first: Option<Place> = None;
    let (mut numbers, mut unlike_hex): (usize, usize) = (0, 0);
    for (row, line) in rows(text) {
        let (found, _) = tokens(line);
        let data = found.get(1..).unwrap_or_default();
        for token in data.iter().take_while(|token| token.is_hex()) {
            let is_decimal = token.text.bytes().all(|byte| byte.is_ascii_digit());
            let is_binary =
                token.text.len() == 8 && token.text.bytes().all(|byte| b"01".contains(&byte));
            if !is_decimal {
                return None;
            }
            numbers += 1;
            if is_binary && token.text.contains('1') || ![2, 4, 8].contains(&token.text.len()) {
                unlike_hex += 1;
                first.get_or_insert_with(|| Place { span: token.span(), ..Place::row(row, line) });
            }
        }
    }
    if unlike_hex <= 2 || unlike_hex * 3 <= numbers {
        return None;
    }
    let place = first?;
    let error =
        Finding::error("these numbers are octal, decimal or binary, and only hex loads").at(place);
    Some(error.hint("load the file of bytes itself, or dump it with `xxd`"))
}
