//! Moves part of a program, and mends the instructions that name its addresses.

use std::collections::BTreeMap;

use super::flow::Flow;
use crate::chip8::core::{FONTS_END, Instruction, MAX_MEMORY_BYTES};
use crate::chip8::image::Image;
use crate::chip8::text::{Row, words};
use crate::diagnostic::Finding;
use crate::listing::{Line, Listing};

pub fn shifted(listing: &Listing, from: u32, to: u32) -> Result<Listing, Finding> {
    let image = Image::of(listing);
    let flow = Flow::of(&image);
    let moved = |address: u32| if address < from { address } else { address - from + to };
    if moved(image.end() as u32) as usize > MAX_MEMORY_BYTES || to < from.min(FONTS_END.into()) {
        return Err(Finding::error(
            "the program would not fit between the fonts and the end of memory",
        ));
    }
    let mut patches: BTreeMap<u32, u8> = BTreeMap::new();
    for (&here, &instruction) in &flow.code {
        // A jump to the place of an insertion follows the old instruction, as it does in BASIC.
        let Some(target) = flow.operand(&image, here).map(|target| moved(target.into())) else {
            continue;
        };
        let (at, kept, most) = match instruction {
            Instruction::LongIndex => (here.wrapping_add(2), 0, 0xFFFF),
            _ => (here, image.word(here).unwrap_or(0) & 0xF000, 0xFFF),
        };
        if target > most {
            return Err(Finding::error(format!(
                "the instruction at {here:04X} could not reach {target:04X}"
            )));
        }
        patches.extend((u32::from(at)..).zip((kept | target as u16).to_be_bytes()));
    }
    let mut lines: Vec<Line> = Vec::new();
    for (address, text) in listing.iter() {
        let (row, mut text) = (Row::read(text), text.to_owned());
        let mut bytes = row.bytes.clone();
        for ((byte, start), at) in bytes.iter_mut().zip(row.byte_starts()).zip(address..) {
            if let Some(&patch) = patches.get(&at).filter(|&patch| patch != byte) {
                *byte = patch;
                text.replace_range(start..start + 2, &words(&[patch]));
            }
        }
        let cut =
            from.checked_sub(address).and_then(|offset| bytes.split_at_checked(offset as usize));
        match cut.filter(|(before, after)| !before.is_empty() && !after.is_empty()) {
            Some((before, after)) => {
                lines.push(Line {
                    number: address,
                    text: format!("{} {}", words(before), row.comment).trim_end().to_owned(),
                });
                lines.push(Line { number: to, text: words(after) });
            }
            None => lines.push(Line { number: moved(address), text }),
        }
    }
    Ok(lines.into_iter().collect())
}
