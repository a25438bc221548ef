//! A program in words and pixels.

use std::collections::{BTreeMap, BTreeSet};

use super::flow::{Flow, Pointer, Purpose};
use crate::chip8::core::{Instruction, LONG_INDEX};
use crate::chip8::image::Image;
use crate::chip8::meaning::meaning;
use crate::chip8::text::{Row, words};
use crate::listing::{Line, Listing};

/// The echo of a row explains no more words than this.
const WORDS_ECHOED: usize = 16;

/// Each word of one row, as two rows of a sprite and as an instruction, since either may be meant.
pub fn echo(address: u32, text: &str) -> String {
    let bytes = Row::read(text).bytes;
    let word = |at: usize| {
        bytes.get(at..at + 2).and_then(|pair| pair.try_into().ok()).map(u16::from_be_bytes)
    };
    let line = |(count, pair): (usize, &[u8])| {
        let is_lit = |row: usize, bit: usize| pair.get(row).is_some_and(|byte| byte << bit >= 0x80);
        let pixels = (0..8).map(|bit| match (is_lit(0, bit), is_lit(1, bit)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        });
        let at = 2 * count;
        let is_operand = at.checked_sub(2).and_then(word) == Some(LONG_INDEX);
        let does = word(at)
            .filter(|_| !is_operand)
            .map(|it| meaning(it, word(at + 2).unwrap_or(0), &|_| None));
        let line = format!(
            "  {:04X}  {:4}  {}  {}",
            address as usize + at,
            words(pair),
            pixels.collect::<String>(),
            does.unwrap_or_default()
        );
        line.trim_end().to_owned()
    };
    bytes.chunks(2).take(WORDS_ECHOED).enumerate().map(line).collect::<Vec<_>>().join("\n")
}

pub fn explain(listing: &Listing) -> Vec<Line> {
    let image = Image::of(listing);
    let flow = Flow::of(&image);
    let labels = labels(&image, &flow);
    let wide = flow.bytes_for(&[Purpose::WideSprite]);
    let mut lines: Vec<Line> = Vec::new();
    let (mut next, mut was_code) = (0, true);
    for (here, _) in image.iter() {
        let (at, instruction) = (usize::from(here), flow.code.get(&here));
        if at < next && instruction.is_none() {
            continue;
        }
        let label = labels.get(&here).map_or("", String::as_str);
        let is_new_part = at > next
            || instruction.is_some() != was_code
            || !label.is_empty() && !label.starts_with("at_");
        if is_new_part && !lines.is_empty() && !label.starts_with("loop_") {
            lines.push(Line { number: here.into(), text: String::new() });
        }
        let is_pair = wide.contains(&at)
            && wide.contains(&(at + 1))
            && !labels.contains_key(&here.wrapping_add(1));
        let length = instruction.map_or(1 + usize::from(is_pair), |it| it.length().into());
        let bytes: Vec<u8> = (at..at + length).map_while(|at| image.byte(at)).collect();
        let word = |address: u16| image.word(address).unwrap_or(0);
        let does = match instruction {
            Some(&Instruction::Jump(to)) if to == here => "stop: jump to itself".to_owned(),
            Some(_) => meaning(word(here), word(here.wrapping_add(2)), &|address| {
                labels.get(&address).cloned()
            }),
            None => bytes
                .iter()
                .flat_map(|byte| {
                    (0..8).map(move |bit| if byte << bit >= 0x80 { "██" } else { " ·" })
                })
                .collect(),
        };
        let remark = listing
            .get(here.into())
            .map(|text| Row::read(text).remark())
            .filter(|remark| !remark.is_empty());
        let remark = remark.map(|remark| format!(" ; {remark}")).unwrap_or_default();
        let text = format!("{here:04X}  {:4}  {label:11} {does:30}{remark}", words(&bytes));
        lines.push(Line { number: here.into(), text: text.trim_end().to_owned() });
        (next, was_code) = (at + length, instruction.is_some());
    }
    lines
}

/// A name for each address in the program that an instruction names.
fn labels(image: &Image, flow: &Flow) -> BTreeMap<u16, String> {
    let draws = flow
        .accesses
        .iter()
        .filter(|access| matches!(access.purpose, Purpose::Sprite | Purpose::WideSprite));
    let sprites: BTreeSet<u16> = draws
        .filter_map(|access| {
            if let Pointer::At(start) | Pointer::From(start) = access.pointer {
                Some(start)
            } else {
                None
            }
        })
        .collect();
    // Of two names for one address, that with the lower rank is kept.
    let mut ranked: BTreeMap<u16, (u8, &str)> = BTreeMap::new();
    for (&here, instruction) in &flow.code {
        let Some(to) =
            flow.operand(image, here).filter(|&to| to != here && image.word(to).is_some())
        else {
            continue;
        };
        let name = match instruction {
            Instruction::Call(_) => (0, "sub"),
            Instruction::Jump(_) if to < here => (1, "loop"),
            Instruction::Jump(_) => (2, "at"),
            Instruction::JumpPlus(..) => (3, "table"),
            Instruction::MachineCode(_) => (4, "native"),
            _ if sprites.contains(&to) => (5, "sprite"),
            _ => (6, "data"),
        };
        ranked.entry(to).and_modify(|best| *best = name.min(*best)).or_insert(name);
    }
    let named =
        ranked.into_iter().map(|(address, (_, kind))| (address, format!("{kind}_{address:03X}")));
    named.chain([(image.start(), "start".to_owned())]).collect()
}
