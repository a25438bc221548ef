//! Intel HEX.

use super::builder::ListingBuilder;
use super::row::HexRow;
use crate::diagnostic::{Finding, Place};
use crate::listing::rows;

// The kinds of record.
const DATA: u8 = 0;
const END_OF_FILE: u8 = 1;
/// Gives the base of later addresses, in sixteens.
const SEGMENT_ADDRESS: u8 = 2;
/// Gives the base of later addresses, in units of 64 KB.
const LINEAR_ADDRESS: u8 = 4;
/// These give a processor's first program counter, which a CHIP-8 program has no use for.
const START_ADDRESSES: [u8; 2] = [3, 5];

/// Whether a text opens as a record does.
pub fn is_intel_hex(text: &str) -> bool {
    text.trim_start()
        .strip_prefix(':')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_hexdigit()))
}

/// Reads each record, up to the one that ends the file.
pub fn read(text: &str, builder: &mut ListingBuilder) {
    let mut base: usize = 0;
    for (row, line) in rows(text).filter(|(_, line)| !line.trim().is_empty()) {
        let here = |finding: Finding| finding.at(Place::row(row, line));
        let Some(record) = record_bytes(line.trim()) else {
            builder
                .report(here(Finding::warning("this is no record of Intel HEX, and is skipped")));
            continue;
        };
        if let [_, _, _, END_OF_FILE, ..] = *record.as_slice() {
            return;
        }
        let Some(Record { address, kind, data }) = Record::parse(&record) else {
            let error = Finding::error("this record does not hold as many bytes as it says");
            builder.report(here(error));
            continue;
        };
        if record.iter().copied().fold(0, u8::wrapping_add) != 0 {
            let warning = Finding::warning("this record's checksum is wrong, so a digit is");
            builder.report(here(warning));
        }
        match (kind, data) {
            (DATA, _) => builder.add_bytes(row, base + address, data, ""),
            (SEGMENT_ADDRESS, &[high, low]) => base = word(high, low) << 4,
            (LINEAR_ADDRESS, &[high, low]) => base = word(high, low) << 16,
            _ if START_ADDRESSES.contains(&kind) => {}
            _ => builder.report(here(Finding::error("Intel HEX has no such kind of record"))),
        }
    }
}

/// The bytes of a line, or `None` if it does not open with a colon.
fn record_bytes(line: &str) -> Option<Vec<u8>> {
    let digits = line.strip_prefix(':')?;
    // One assembler writes a checksum of 00 as 100.
    if let Some(before_checksum) = digits.strip_suffix("100")
        && before_checksum.len().is_multiple_of(2)
    {
        return Some(HexRow::parse(&format!("{before_checksum}00")).bytes);
    }
    Some(HexRow::parse(digits).bytes)
}

/// What a record holds between its count and its checksum.
struct Record<'a> {
    address: usize,
    kind: u8,
    data: &'a [u8],
}

impl<'a> Record<'a> {
    /// `None` if the count does not agree with the data.
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        match *bytes {
            [count, high, low, kind, ref data @ .., _checksum]
                if usize::from(count) == data.len() =>
            {
                Some(Self { address: word(high, low), kind, data })
            }
            _ => None,
        }
    }
}

fn word(high: u8, low: u8) -> usize {
    u16::from_be_bytes([high, low]).into()
}
