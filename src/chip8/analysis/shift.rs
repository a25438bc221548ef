//! Moves part of a program, and patches the instructions that name its addresses.

use std::collections::BTreeMap;

use super::flow::FlowAnalysis;
use super::patches::patches;
use crate::chip8::core::{FONTS_END, MAX_MEMORY_BYTES, Platform};
use crate::chip8::image::Image;
use crate::chip8::text::{HexRow, hex_words};
use crate::diagnostic::Finding;
use crate::listing::{Line, Listing};

/// A move of everything at or above `from`, so that it starts at `to`.
#[derive(Clone, Copy)]
pub struct Shift {
    from: u32,
    to: u32,
}

impl Shift {
    /// Where an address ends up. A jump to the place of an insertion follows the old instruction,
    /// as it does in BASIC.
    pub fn apply(self, address: u32) -> u32 {
        if address < self.from { address } else { address - self.from + self.to }
    }
}

/// The listing with everything from one address on moved to another.
pub fn shifted(
    listing: &Listing,
    chosen: Option<&'static Platform>,
    from: u32,
    to: u32,
) -> Result<Listing, Finding> {
    let shift = Shift { from, to };
    let image = Image::of(listing);
    let passes_end = shift.apply(image.end() as u32) as usize > MAX_MEMORY_BYTES;
    let enters_fonts = to < from && to < FONTS_END.into();
    if passes_end || enters_fonts {
        let error = "the program would not fit between the fonts and the end of memory";
        return Err(Finding::error(error));
    }
    let patches = patches(&image, &FlowAnalysis::of(&image, chosen), shift)?;
    let mut lines: Vec<Line> = Vec::new();
    for (address, text) in listing.iter() {
        lines.extend(shift_row(address, text, shift, &patches));
    }
    Ok(lines.into_iter().collect())
}

/// A row, patched and moved. If the move starts within the row, it becomes two.
fn shift_row(address: u32, text: &str, shift: Shift, patches: &BTreeMap<u32, u8>) -> Vec<Line> {
    let row = HexRow::parse(text);
    let mut patched_text = text.to_owned();
    let mut bytes = row.bytes.clone();
    for ((byte, column), byte_address) in bytes.iter_mut().zip(row.byte_starts()).zip(address..) {
        if let Some(&patch) = patches.get(&byte_address)
            && patch != *byte
        {
            *byte = patch;
            patched_text.replace_range(column..column + 2, &hex_words(&[patch]));
        }
    }

    let bytes_that_stay = shift.from.saturating_sub(address) as usize;
    if bytes_that_stay == 0 || bytes_that_stay >= bytes.len() {
        return vec![Line { number: shift.apply(address), text: patched_text }];
    }
    let (staying, moving) = bytes.split_at(bytes_that_stay);
    let first_text = format!("{} {}", hex_words(staying), row.comment);
    vec![
        Line { number: address, text: first_text.trim_end().to_owned() },
        Line { number: shift.to, text: hex_words(moving) },
    ]
}
