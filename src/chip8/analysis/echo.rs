//! What a row means, for the moment when it has been typed.

use super::flow::FlowAnalysis;
use crate::chip8::core::{LONG_INDEX, Platform, VIP};
use crate::chip8::disassembly::{self, cosmac, in_hex};
use crate::chip8::image::Image;
use crate::chip8::text::{HexRow, hex_digits};
use crate::listing::Listing;

/// The echo of a row has no more lines than this.
const WORDS_ECHOED: usize = 16;

/// Each word of one row, as two rows of a sprite and as an instruction, since either may be meant.
/// Where the rows typed so far lead to machine code, it is that.
pub fn echo(listing: &Listing, address: u32, chosen: Option<&'static Platform>) -> String {
    let bytes = HexRow::parse(listing.get(address).unwrap_or("")).bytes;
    // No call reaches beyond the VIP's memory, so the rest of a long listing need not be read.
    let last_callable = VIP.memory_bytes as u32 - 1;
    let is_callable = address <= last_callable;
    let image = Image::of_rows(listing.range(0..=if is_callable { last_callable } else { 0 }));
    let flow = FlowAnalysis::of(&image, chosen);
    let machine_code = &flow.machine_code;
    let word_at = |offset: usize| Some(u16::from_be_bytes(*bytes.get(offset..)?.first_chunk()?));

    let mut lines: Vec<String> = Vec::new();
    let mut offset: usize = 0;
    while let Some(rest @ [_, ..]) = bytes.get(offset..)
        && lines.len() < WORDS_ECHOED
    {
        let here = (address as usize + offset) as u16;
        let (length, meaning) = if let Some((start, end)) = machine_code.instruction_around(here) {
            let meaning = if image.byte(end - 1).is_none() {
                "(the next row must hold the rest)".to_owned()
            } else {
                cosmac::describe(start, image.bytes_at(start), &in_hex)
            };
            (end - usize::from(here), meaning)
        } else {
            let ends_early = machine_code.code.contains_key(&here.wrapping_add(1));
            let length = if ends_early { 1 } else { rest.len().min(2) };
            let is_operand = offset.checked_sub(2).and_then(word_at) == Some(LONG_INDEX);
            let description = match (machine_code.arguments.get(&here), word_at(offset)) {
                (Some(routine), _) => format!("for the routine at {routine:04X}"),
                (None, Some(word)) if !is_operand && !ends_early => {
                    let next = word_at(offset + 2).unwrap_or(0);
                    disassembly::describe(flow.platform.decode(word), next)
                }
                (None, _) => String::new(),
            };
            (length, format!("{}  {description}", half_blocks(rest.get(..length).unwrap_or(rest))))
        };
        let hex = hex_digits(rest.get(..length).unwrap_or(rest));
        lines.push(format!("  {here:04X}  {hex:5} {meaning}").trim_end().to_owned());
        offset += length;
    }
    lines.join("\n")
}

/// One or two rows of a sprite, in one row of text.
fn half_blocks(rows: &[u8]) -> String {
    let upper = rows.first().copied().unwrap_or(0);
    let lower = rows.get(1).copied().unwrap_or(0);
    (0..8)
        .map(|column| match (upper << column >= 0x80, lower << column >= 0x80) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        })
        .collect()
}
