//! The table view: `200-201 0512-0513 ▀▀ ▄ ▀ 6108 24840`, anywhere in a text. Each number is there
//! in hex and in decimal, which tells a row from the prose around it.

use super::builder::ListingBuilder;
use crate::diagnostic::{Finding, counted};
use crate::listing::rows;

const DASHES: [char; 2] = ['-', '–'];

/// The bytes that one row of the table gives.
struct Extent {
    address: usize,
    /// 1 or 2.
    length: usize,
}

/// Each word of a text with its row. Block art counts as space.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let is_gap = |c: char| c.is_whitespace() || ('▀'..='▟').contains(&c);
    let words = rows(text).flat_map(|(row, line)| line.split(is_gap).map(move |word| (row, word)));
    words.filter(|(_, word)| !word.is_empty()).collect()
}

fn number(digits: &str, radix: u32) -> Option<usize> {
    if digits.starts_with('+') { None } else { usize::from_str_radix(digits, radix).ok() }
}

/// An address that is the same in hex and in decimal.
fn agreed_address(hex: &str, decimal: &str) -> Option<usize> {
    let address = number(hex, 16)?;
    if hex.len() >= 3 && number(decimal, 10) == Some(address) { Some(address) } else { None }
}

/// The one or two addresses that the first two columns of a row agree on.
fn address_range(hex: &str, decimal: &str) -> Option<Extent> {
    match (hex.split_once(DASHES), decimal.split_once(DASHES)) {
        (None, None) => Some(Extent { address: agreed_address(hex, decimal)?, length: 1 }),
        (Some((first_hex, last_hex)), Some((first_decimal, last_decimal))) => {
            let address = agreed_address(first_hex, first_decimal)?;
            let last = agreed_address(last_hex, last_decimal)?;
            if last.checked_sub(address) == Some(1) {
                Some(Extent { address, length: 2 })
            } else {
                None
            }
        }
        _ => None,
    }
}

/// Whether a text has a row of two bytes. A single number in hex and decimal could be chance.
pub fn is_table(text: &str) -> bool {
    tokens(text).array_windows().any(|[(_, hex), (_, decimal)]| {
        address_range(hex, decimal).is_some_and(|extent| extent.length == 2)
    })
}

/// Reads each row of the table, and skips all else.
pub fn read(text: &str, builder: &mut ListingBuilder) {
    let tokens = tokens(text);
    let mut rest = tokens.as_slice();
    let mut rows_read: usize = 0;
    while let Some((columns, after_row)) = rest.split_first_chunk() {
        let &[(row, hex_address), (_, decimal_address), (_, hex), (_, decimal)] = columns;
        let Some(Extent { address, length }) = address_range(hex_address, decimal_address) else {
            rest = rest.get(1..).unwrap_or(&[]);
            continue;
        };
        // The last two columns also agree in hex and decimal, and must not be taken for the first
        // two of another row.
        rest = after_row;
        let hex_value = if hex.len() == 2 * length { number(hex, 16) } else { None };
        let decimal_value = number(decimal, 10);
        if hex_value != decimal_value {
            builder.report(mismatch_warning(address, length, decimal_value));
        } else if let Some(value) = hex_value {
            let word = (value as u16).to_be_bytes();
            builder.add_bytes(row, address, word.get(2 - length..).unwrap_or(&word), "");
            rows_read += 1;
        }
    }
    let count = counted(rows_read, "row");
    let note = format!("took the hex from {count} of a table, and skipped the rest");
    builder.report(Finding::note(note));
}

fn mismatch_warning(address: usize, length: usize, decimal_value: Option<usize>) -> Finding {
    let warning = format!("the row for {address:04X} is skipped: its hex and its decimal differ");
    let digits = 2 * length;
    let hint = decimal_value.map(|value| format!("the decimal column makes it {value:0digits$X}"));
    Finding::warning(warning).maybe_hint(hint)
}
