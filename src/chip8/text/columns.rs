//! Rows of hex that are set in columns, side by side.

use super::row::{Row, has_digit, tokens};
use crate::listing::rows;

/// No page has more columns than this.
const MAX_COLUMNS: usize = 8;

/// A row of the file, counted from 1, or the part of one that lies in one column.
pub type Part<'a> = (usize, &'a str);

/// A number that could be the address of a row in some column.
struct Address {
    value: usize,
    /// Where it is written in its line.
    start: usize,
}

/// The address that opens a line, and each higher number of its form that words follow.
fn addresses(line: &str) -> Vec<Address> {
    // A comment in one column may stand before the next.
    let line_without_marks = line.replace([';', '#'], " ");
    let (found, _) = tokens(&line_without_marks);
    let width = found.first().map_or(0, |first| first.text.len());
    let mut addresses: Vec<Address> = Vec::new();
    for (nth, [number, word]) in found.array_windows().enumerate() {
        let digits = number.text.trim_end_matches(':');
        let is_address =
            number.text.len() == width && (3..=4).contains(&digits.len()) && has_digit(digits);
        match usize::from_str_radix(digits, 16) {
            Ok(value) if is_address && word.is_data() && nth != 1 && value < 0x1000 => {
                addresses.push(Address { value, start: number.outer_start });
            }
            _ if nth == 0 => break,
            _ => {}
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
    let (upper, lower) = (addresses(above), addresses(below));
    let ((first, others), (next, others_below)) = (upper.split_first()?, lower.split_first()?);
    let stride = next.value.checked_sub(first.value).filter(|&stride| stride > 0)?;
    let length = |address: &Address, end: usize| {
        let words =
            above.get(address.start..end).and_then(|row| row.split_once(char::is_whitespace));
        words.map_or(0, |(_, words)| Row::read(words).bytes.len())
    };
    others.iter().filter(|other| length(first, other.start) == stride).find_map(|other| {
        let follows_on = |under: &&Address| {
            let distance = under.value.saturating_sub(other.value);
            distance == stride || distance > 0 && distance == length(other, above.len())
        };
        let under = others_below.iter().find(follows_on)?;
        (other.value > next.value).then_some((other.start, under.start))
    })
}

/// The rows of a text, with those of a second or later column after those of the first.
pub fn in_reading_order(text: &str) -> Vec<Part<'_>> {
    let mut ordered: Vec<Part<'_>> = Vec::new();
    let mut column: Vec<Part<'_>> = rows(text).collect();
    for _ in 1..MAX_COLUMNS {
        let mut cuts: Vec<Option<usize>> = vec![None; column.len()];
        let filled: Vec<(usize, &str)> = column
            .iter()
            .map(|&(_, line)| line)
            .enumerate()
            .filter(|(_, line)| !line.trim().is_empty())
            .collect();
        for &[(upper, above), (lower, below)] in filled.array_windows() {
            let starts = second_column(above, below);
            for (at, start) in
                starts.into_iter().flat_map(|(top, bottom)| [(upper, top), (lower, bottom)])
            {
                if let Some(cut) = cuts.get_mut(at).filter(|cut| cut.is_none()) {
                    *cut = Some(start);
                }
            }
        }
        let mut rest: Vec<Part<'_>> = Vec::new();
        for ((row, line), cut) in column.into_iter().zip(cuts) {
            let halves = cut.and_then(|at| line.split_at_checked(at));
            ordered.push((
                row,
                halves.map_or(line, |(left, _)| left.trim_end_matches([' ', '\t', '|', '│'])),
            ));
            rest.extend(halves.map(|(_, right)| (row, right)));
        }
        column = rest;
    }
    ordered.extend(column);
    ordered
}
