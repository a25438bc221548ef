//! Intel HEX.

use super::overlay::Overlay;
use super::row::Row;
use crate::diagnostic::{Finding, Place};
use crate::listing::rows;

const DATA: u8 = 0;
const END_OF_FILE: u8 = 1;
/// These two give what is added to later addresses: in sixteens, or in whole 64 KB.
const SEGMENT_ADDRESS: u8 = 2;
const LINEAR_ADDRESS: u8 = 4;
/// These give a processor's first program counter, which a CHIP-8 program has no use for.
const START_ADDRESSES: [u8; 2] = [3, 5];

pub fn is_intel_hex(text: &str) -> bool {
    text.trim_start()
        .strip_prefix(':')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_hexdigit()))
}

pub fn read(text: &str, memory: &mut Overlay) {
    let mut base: usize = 0;
    for (row, line) in rows(text).filter(|(_, line)| !line.trim().is_empty()) {
        let place = || Place::row(row, line);
        // One assembler writes a checksum of 00 as 100.
        let mended = line
            .trim()
            .strip_suffix("100")
            .filter(|rest| rest.len() % 2 == 1)
            .map(|rest| format!("{rest}00"));
        let Some(record) =
            mended.as_deref().unwrap_or(line.trim()).strip_prefix(':').map(Row::read)
        else {
            memory.report(
                Finding::warning("this is no record of Intel HEX, and is skipped").at(place()),
            );
            continue;
        };
        match record.bytes.as_slice() {
            [_, _, _, END_OF_FILE, ..] => return,
            [count, high, low, kind, data @ .., _] if usize::from(*count) == data.len() => {
                if record.bytes.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte)) != 0 {
                    memory.report(
                        Finding::warning("this record's checksum is wrong, so a digit is")
                            .at(place()),
                    );
                }
                let word = |high: u8, low: u8| usize::from(u16::from_be_bytes([high, low]));
                match (*kind, data) {
                    (DATA, _) => memory.lay(row, base + word(*high, *low), data, ""),
                    (SEGMENT_ADDRESS, &[high, low]) => base = word(high, low) << 4,
                    (LINEAR_ADDRESS, &[high, low]) => base = word(high, low) << 16,
                    (kind, _) if START_ADDRESSES.contains(&kind) => {}
                    _ => memory
                        .report(Finding::error("Intel HEX has no such kind of record").at(place())),
                }
            }
            _ => memory.report(
                Finding::error("this record does not hold as many bytes as it says").at(place()),
            ),
        }
    }
}
