//! Rows of hex that are set in columns, side by side.

use std::collections::BTreeMap;
use std::ops::Range;

use super::row::HexRow;
use super::token::{has_digit, tokens};
use crate::diagnostic::Place;
use crate::listing::rows;

/// No page has more columns than this.
const MAX_COLUMNS: usize = 8;

/// A row of the file, or the part of one that lies in one column.
#[derive(Clone, Copy)]
pub struct FileRow<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl FileRow<'_> {
    pub fn place(self) -> Place {
        Place::row(self.number, self.text)
    }
}

/// A number that could be the address of a row in some column.
struct Address {
    value: usize,
    /// Where it is written in its line.
    start: usize,
}

/// The address that opens a line, and each later number of the same form that a word follows.
fn addresses(line: &str) -> Vec<Address> {
    // A comment in one column may stand before the next.
    let line_without_marks = line.replace([';', '#'], " ");
    let found = tokens(&line_without_marks);
    let width = found.first().map_or(0, |first| first.text.len());
    let mut addresses: Vec<Address> = Vec::new();
    for (index, [number, word]) in found.array_windows().enumerate() {
        let digits = number.text.trim_end_matches(':');
        let has_address_form =
            number.text.len() == width && (3..=4).contains(&digits.len()) && has_digit(digits);
        // The token after the first address is that row's first word.
        let is_first_word = index == 1;
        if has_address_form
            && !is_first_word
            && word.is_data()
            && let Ok(value @ ..0x1000) = usize::from_str_radix(digits, 16)
        {
            addresses.push(Address { value, start: number.outer_start });
        } else if index == 0 {
            break;
        }
        if addresses.len() > 4 * MAX_COLUMNS {
            break;
        }
    }
    addresses
}

/// Where the second column starts in each of two lines. In both columns, the address of the lower
/// line must follow on from the words of the upper.
fn second_column(above: &str, below: &str) -> Option<(usize, usize)> {
    let upper = addresses(above);
    let lower = addresses(below);
    let (top_left, top_others) = upper.split_first()?;
    let (bottom_left, bottom_others) = lower.split_first()?;
    if bottom_left.value <= top_left.value {
        return None;
    }
    let stride = bottom_left.value - top_left.value;
    for top_right in top_others {
        if top_right.value <= bottom_left.value
            || byte_count(above, top_left.start..top_right.start) != stride
        {
            continue;
        }
        for bottom_right in bottom_others {
            let distance = bottom_right.value.saturating_sub(top_right.value);
            if distance == stride
                || (distance > 0 && distance == byte_count(above, top_right.start..above.len()))
            {
                return Some((top_right.start, bottom_right.start));
            }
        }
    }
    None
}

/// How many bytes follow the address in a part of a line.
fn byte_count(line: &str, part: Range<usize>) -> usize {
    match line.get(part).and_then(|row| row.split_once(char::is_whitespace)) {
        Some((_, words)) => HexRow::parse(words).bytes.len(),
        None => 0,
    }
}

/// Where the second column starts, by the index of each row that has one.
fn second_column_starts(rows: &[FileRow<'_>]) -> BTreeMap<usize, usize> {
    let filled: Vec<(usize, &FileRow<'_>)> =
        rows.iter().enumerate().filter(|(_, row)| !row.text.trim().is_empty()).collect();
    let mut starts: BTreeMap<usize, usize> = BTreeMap::new();
    for &[(upper_index, above), (lower_index, below)] in filled.array_windows() {
        if let Some((upper_start, lower_start)) = second_column(above.text, below.text) {
            starts.entry(upper_index).or_insert(upper_start);
            starts.insert(lower_index, lower_start);
        }
    }
    starts
}

/// The rows of a text, with those of a second or later column after those of the first.
pub fn in_reading_order(text: &str) -> Vec<FileRow<'_>> {
    let mut ordered: Vec<FileRow<'_>> = Vec::new();
    let mut remaining: Vec<FileRow<'_>> =
        rows(text).map(|(number, text)| FileRow { number, text }).collect();
    // Each pass takes off the leftmost column.
    for _ in 1..MAX_COLUMNS {
        let starts = second_column_starts(&remaining);
        let mut right_parts: Vec<FileRow<'_>> = Vec::new();
        for (index, row) in remaining.into_iter().enumerate() {
            if let Some(&start) = starts.get(&index)
                && let Some((left, right)) = row.text.split_at_checked(start)
            {
                ordered
                    .push(FileRow { text: left.trim_end_matches([' ', '\t', '|', '│']), ..row });
                right_parts.push(FileRow { text: right, ..row });
            } else {
                ordered.push(row);
            }
        }
        remaining = right_parts;
    }
    ordered.extend(remaining);
    ordered
}
