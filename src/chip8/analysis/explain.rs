//! A program in words and pixels.

use std::collections::BTreeSet;

use super::flow::{AccessKind, FlowAnalysis};
use super::labels::{LabelKind, Labels};
use crate::chip8::core::{Instruction, LONG_INDEX};
use crate::chip8::disassembly::{describe, describe_with_labels};
use crate::chip8::image::Image;
use crate::chip8::text::{HexRow, hex_words};
use crate::listing::{Line, Listing};

/// The echo of a row explains no more words than this.
const WORDS_ECHOED: usize = 16;

/// Each word of one row, as two rows of a sprite and as an instruction, since either may be meant.
pub fn echo(address: u32, text: &str) -> String {
    let bytes = HexRow::parse(text).bytes;
    let word_at = |offset: usize| Some(u16::from_be_bytes(*bytes.get(offset..)?.first_chunk()?));
    let mut lines: Vec<String> = Vec::new();
    for (offset, pair) in (0usize..).step_by(2).zip(bytes.chunks(2)).take(WORDS_ECHOED) {
        let is_operand = offset.checked_sub(2).and_then(word_at) == Some(LONG_INDEX);
        let description = match word_at(offset) {
            Some(word) if !is_operand => describe(word, word_at(offset + 2).unwrap_or(0)),
            _ => String::new(),
        };
        let here = address as usize + offset;
        let line =
            format!("  {here:04X}  {:4}  {}  {description}", hex_words(pair), half_blocks(pair));
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

/// Whether a sprite's row has a pixel in a column, counted from the left.
fn is_lit(byte: u8, column: u8) -> bool {
    byte << column >= 0x80
}

/// One or two rows of a sprite, in one row of text.
fn half_blocks(rows: &[u8]) -> String {
    let upper = rows.first().copied().unwrap_or(0);
    let lower = rows.get(1).copied().unwrap_or(0);
    (0..8)
        .map(|column| match (is_lit(upper, column), is_lit(lower, column)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        })
        .collect()
}

/// One row of a sprite, with two characters for each pixel.
fn full_blocks(bytes: &[u8]) -> String {
    let mut pixels = String::new();
    for &byte in bytes {
        for column in 0..8 {
            pixels += if is_lit(byte, column) { "██" } else { " ·" };
        }
    }
    pixels
}

/// The whole program, with a line for each instruction and for each row of data. A blank line
/// sets each subroutine and each block of data apart.
pub fn explain(listing: &Listing) -> Vec<Line> {
    let disassembler = Disassembler::new(listing);
    let mut lines: Vec<Line> = Vec::new();
    let mut previous_end: usize = 0;
    let mut was_code = true;
    for (here, _) in disassembler.image.iter() {
        let is_code = disassembler.flow.code.contains_key(&here);
        // An instruction that overlaps the one before it still gets a line.
        if usize::from(here) < previous_end && !is_code {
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

/// What [`explain`] knows about a program.
struct Disassembler<'a> {
    listing: &'a Listing,
    image: Image,
    flow: FlowAnalysis,
    labels: Labels,
    wide_sprite_bytes: BTreeSet<usize>,
}

impl<'a> Disassembler<'a> {
    fn new(listing: &'a Listing) -> Self {
        let image = Image::of(listing);
        let flow = FlowAnalysis::of(&image);
        let labels = Labels::of(&image, &flow);
        let wide_sprite_bytes = flow.bytes_for(AccessKind::WideSprite);
        Self { listing, image, flow, labels, wide_sprite_bytes }
    }

    /// How many bytes the line for an address shows.
    fn length_at(&self, here: u16) -> usize {
        if let Some(instruction) = self.flow.code.get(&here) {
            return instruction.length().into();
        }
        let is_wide_row = self.wide_sprite_bytes.contains(&usize::from(here))
            && self.wide_sprite_bytes.contains(&(usize::from(here) + 1))
            && self.labels.kind_at(here.wrapping_add(1)).is_none();
        if is_wide_row { 2 } else { 1 }
    }

    fn line_at(&self, here: u16, length: usize) -> String {
        let addresses = usize::from(here)..usize::from(here) + length;
        let bytes: Vec<u8> = addresses.map_while(|address| self.image.byte(address)).collect();
        let description = match self.flow.code.get(&here) {
            Some(&Instruction::Jump(to)) if to == here => "stop: jump to itself".to_owned(),
            Some(_) => {
                let word = self.image.word(here).unwrap_or(0);
                let next = self.image.word(here.wrapping_add(2)).unwrap_or(0);
                describe_with_labels(word, next, &|address| self.labels.name_at(address))
            }
            None => full_blocks(&bytes),
        };
        let label = self.labels.name_at(here);
        let label = label.as_deref().unwrap_or("");
        let mut line = format!("{here:04X}  {:4}  {label:11} {description:30}", hex_words(&bytes));
        let remark = self.listing.get(here.into()).map_or("", |text| HexRow::parse(text).remark());
        if !remark.is_empty() {
            line += &format!(" ; {remark}");
        }
        line.trim_end().to_owned()
    }
}
