//! A program in words and pixels.

use std::collections::BTreeSet;

use super::flow::{AccessKind, FlowAnalysis};
use super::labels::{LabelKind, Labels};
use crate::chip8::core::cosmac::Opcode;
use crate::chip8::core::{Instruction, Platform};
use crate::chip8::disassembly::{cosmac, describe_with_labels};
use crate::chip8::image::Image;
use crate::chip8::text::{HexRow, hex_digits, hex_words};
use crate::listing::{Line, Listing};

/// One row of a sprite, with two characters for each pixel.
fn full_blocks(bytes: &[u8]) -> String {
    let mut pixels = String::new();
    for &byte in bytes {
        for column in 0..8 {
            pixels += if byte << column >= 0x80 { "██" } else { " ·" };
        }
    }
    pixels
}

/// The whole program, with a line for each instruction and for each row of data. A blank line
/// sets each subroutine and each block of data apart.
pub fn explain(listing: &Listing, chosen: Option<&'static Platform>) -> Vec<Line> {
    let disassembler = Disassembler::new(listing, chosen);
    let mut lines: Vec<Line> = Vec::new();
    let mut previous_end: usize = 0;
    let mut was_code = true;
    for (here, _) in disassembler.image.iter() {
        let content = disassembler.content_at(here);
        let is_code = content != Content::Data;
        // An instruction that overlaps the one before it still gets a line.
        if usize::from(here) < previous_end
            && matches!(content, Content::Data | Content::Argument(_))
        {
            continue;
        }
        let starts_section = match disassembler.labels.kind_at(here) {
            Some(LabelKind::Loop) => false,
            Some(LabelKind::Branch) | None => {
                usize::from(here) > previous_end || is_code != was_code
            }
            Some(_) => true,
        };
        if starts_section && !lines.is_empty() {
            lines.push(Line { number: here.into(), text: String::new() });
        }
        let length = disassembler.length_at(here);
        lines.push(Line { number: here.into(), text: disassembler.line_at(here, length) });
        previous_end = usize::from(here) + length;
        was_code = is_code;
    }
    lines
}

/// What starts at an address.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Chip8(Instruction),
    MachineCode(Opcode),
    /// A byte that the routine at this address reads from behind its call.
    Argument(u16),
    Data,
}

/// What [`explain`] knows about a program.
struct Disassembler<'a> {
    listing: &'a Listing,
    image: Image,
    flow: FlowAnalysis,
    labels: Labels,
    wide_sprite_bytes: BTreeSet<usize>,
}

impl<'a> Disassembler<'a> {
    fn new(listing: &'a Listing, chosen: Option<&'static Platform>) -> Self {
        let image = Image::of(listing);
        let flow = FlowAnalysis::of(&image, chosen);
        let labels = Labels::of(&image, &flow);
        let wide_sprite_bytes = flow.bytes_for(AccessKind::WideSprite);
        Self { listing, image, flow, labels, wide_sprite_bytes }
    }

    fn content_at(&self, here: u16) -> Content {
        let machine_code = &self.flow.machine_code;
        if let Some(&instruction) = self.flow.code.get(&here) {
            Content::Chip8(instruction)
        } else if let Some(&opcode) = machine_code.code.get(&here) {
            Content::MachineCode(opcode)
        } else {
            machine_code.arguments.get(&here).copied().map_or(Content::Data, Content::Argument)
        }
    }

    /// How many bytes the line for an address shows.
    fn length_at(&self, here: u16) -> usize {
        let next = here.wrapping_add(1);
        let is_word = match self.content_at(here) {
            Content::Chip8(instruction) => return instruction.length().into(),
            Content::MachineCode(opcode) => return opcode.length().into(),
            argument @ Content::Argument(_) => self.content_at(next) == argument,
            Content::Data => {
                [here, next].iter().all(|&byte| self.wide_sprite_bytes.contains(&byte.into()))
            }
        };
        if is_word && self.labels.kind_at(next).is_none() { 2 } else { 1 }
    }

    fn line_at(&self, here: u16, length: usize) -> String {
        let addresses = usize::from(here)..usize::from(here) + length;
        let bytes: Vec<u8> = addresses.map_while(|address| self.image.byte(address)).collect();
        let name = |address: u16| self.labels.name_at(address).unwrap_or(format!("{address:04X}"));
        let description = match self.content_at(here) {
            Content::Chip8(Instruction::Jump(to)) if to == here => {
                "stop: jump to itself".to_owned()
            }
            Content::Chip8(instruction) => {
                let next = self.image.word(here.wrapping_add(2)).unwrap_or(0);
                describe_with_labels(instruction, next, &name)
            }
            Content::MachineCode(_) => cosmac::describe(here, self.image.bytes_at(here), &name),
            Content::Argument(routine) => format!("  for {}", name(routine)),
            Content::Data => full_blocks(&bytes),
        };
        let hex = if length == 3 { hex_digits(&bytes) } else { hex_words(&bytes) + " " };
        let label = self.labels.name_at(here).unwrap_or_default();
        let mut line = format!("{here:04X}  {:17} {description:30}", format!("{hex:5} {label}"));
        let remark = self.listing.get(here.into()).map_or("", |text| HexRow::parse(text).remark());
        if !remark.is_empty() {
            line += &format!(" ; {remark}");
        }
        line.trim_end().to_owned()
    }
}
