//! Moves part of a program, and patches the instructions that name its addresses.

use std::collections::BTreeMap;

use super::flow::FlowAnalysis;
use crate::chip8::core::{Extension, FONTS_END, Instruction, MAX_MEMORY_BYTES};
use crate::chip8::image::Image;
use crate::chip8::text::{HexRow, hex_words};
use crate::diagnostic::Finding;
use crate::listing::{Line, Listing};

/// A move of everything at or above `from`, so that it starts at `to`.
#[derive(Clone, Copy)]
struct Shift {
    from: u32,
    to: u32,
}

impl Shift {
    /// Where an address ends up. A jump to the place of an insertion follows the old instruction,
    /// as it does in BASIC.
    fn apply(self, address: u32) -> u32 {
        if address < self.from { address } else { address - self.from + self.to }
    }
}

/// The listing with everything from one address on moved to another.
pub fn shifted(listing: &Listing, from: u32, to: u32) -> Result<Listing, Finding> {
    let shift = Shift { from, to };
    let image = Image::of(listing);
    let passes_end = shift.apply(image.end() as u32) as usize > MAX_MEMORY_BYTES;
    let enters_fonts = to < from && to < FONTS_END.into();
    if passes_end || enters_fonts {
        let error = "the program would not fit between the fonts and the end of memory";
        return Err(Finding::error(error));
    }
    let patches = operand_patches(&image, shift)?;
    let mut lines: Vec<Line> = Vec::new();
    for (address, text) in listing.iter() {
        lines.extend(shift_row(address, text, shift, &patches));
    }
    Ok(lines.into_iter().collect())
}

/// The new bytes of each word that holds an address, by where those bytes are before the move.
fn operand_patches(image: &Image, shift: Shift) -> Result<BTreeMap<u32, u8>, Finding> {
    let flow = FlowAnalysis::of(image);
    let mut patches: BTreeMap<u32, u8> = BTreeMap::new();
    for (&here, &instruction) in &flow.code {
        let Some(old_target) = flow.operand(image, here) else { continue };
        let target = shift.apply(old_target.into());
        let is_long = instruction == Instruction::Extended(Extension::LongIndex);
        let word_address = if is_long { here.wrapping_add(2) } else { here };
        let address_mask: u16 = if is_long { 0xFFFF } else { 0x0FFF };
        if target > address_mask.into() {
            let error = format!("the instruction at {here:04X} could not reach {target:04X}");
            return Err(Finding::error(error));
        }
        let opcode = image.word(word_address).unwrap_or(0) & !address_mask;
        let [high, low] = (opcode | target as u16).to_be_bytes();
        patches.insert(u32::from(word_address), high);
        patches.insert(u32::from(word_address) + 1, low);
    }
    Ok(patches)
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
