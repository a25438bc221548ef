//! The bytes that change when a part of a program moves, because they hold addresses.

use std::collections::BTreeMap;

use super::flow::FlowAnalysis;
use super::machine_code::{Pointer, Source};
use super::shift::Shift;
use crate::chip8::core::cosmac::Opcode;
use crate::chip8::core::{Extension, Instruction};
use crate::chip8::image::Image;
use crate::diagnostic::Finding;

const BY_PAGES: &str = "machine code is tied to its page: move it by a multiple of 100";

/// The new value of each such byte, by where it is before the move.
pub fn patches(
    image: &Image,
    flow: &FlowAnalysis,
    shift: Shift,
) -> Result<BTreeMap<u32, u8>, Finding> {
    let fixed_from = match flow.platform.design {
        Some(design) => u32::from(design.map_for(image.end()).top),
        None => u32::MAX,
    };
    let mut patcher = Patcher { image, flow, shift, fixed_from, patches: BTreeMap::new() };
    for (&here, &instruction) in &flow.code {
        patcher.patch_operand(here, instruction)?;
    }
    for (&here, &opcode) in &flow.machine_code.code {
        patcher.patch_branch(here, opcode)?;
    }
    // A loop that steps through a table loses track of a low half that was known at its start.
    let mut whole_pointers: Vec<Source> = Vec::new();
    for &Pointer { high, low_at } in &flow.machine_code.pointers {
        if let Some(low_at) = low_at {
            patcher.patch_pointer(high, low_at)?;
            if !whole_pointers.contains(&high) {
                whole_pointers.push(high);
            }
        }
    }
    for pointer in &flow.machine_code.pointers {
        if !whole_pointers.contains(&pointer.high) {
            patcher.patch_page(pointer.high)?;
        }
    }
    Ok(patcher.patches)
}

struct Patcher<'a> {
    image: &'a Image,
    flow: &'a FlowAnalysis,
    shift: Shift,
    /// The variables, the screen and the ROM are from here up, and stay where they are.
    fixed_from: u32,
    patches: BTreeMap<u32, u8>,
}

impl Patcher<'_> {
    fn moved(&self, address: u16) -> u32 {
        let address = u32::from(address);
        if address >= self.fixed_from { address } else { self.shift.apply(address) }
    }

    fn put_word(&mut self, address: u16, word: u16) {
        self.patches.extend((u32::from(address)..).zip(word.to_be_bytes()));
    }

    fn patch_operand(&mut self, here: u16, instruction: Instruction) -> Result<(), Finding> {
        let Some(old_target) = self.flow.operand(self.image, here) else { return Ok(()) };
        let target = self.moved(old_target);
        let is_long = instruction == Instruction::Extended(Extension::LongIndex);
        let word_address = if is_long { here.wrapping_add(2) } else { here };
        let address_mask: u16 = if is_long { 0xFFFF } else { 0x0FFF };
        if target > address_mask.into() {
            return Err(out_of_reach(here, target));
        }
        let opcode = self.image.word(word_address).unwrap_or(0) & !address_mask;
        self.put_word(word_address, opcode | target as u16);
        Ok(())
    }

    fn patch_branch(&mut self, here: u16, opcode: Opcode) -> Result<(), Finding> {
        let Some(old_target) = self.flow.machine_code.target(self.image, here) else {
            return Ok(());
        };
        let target = self.moved(old_target);
        let operand = here.wrapping_add(1);
        if let Opcode::LongBranch(_) = opcode {
            self.put_word(operand, target as u16);
        } else if self.moved(operand) >> 8 == target >> 8 {
            self.patches.insert(operand.into(), target as u8);
        } else {
            return Err(out_of_reach(here, target).hint(BY_PAGES));
        }
        Ok(())
    }

    fn page_from(&self, source: Source) -> Option<u8> {
        match source {
            Source::Byte(address) => self.image.byte(address.into()),
            Source::PageOf(address) => Some((address >> 8) as u8),
            Source::Computed => None,
        }
    }

    /// For a pointer that may be anywhere in a page, whose bytes must then all move alike.
    fn patch_page(&mut self, high: Source) -> Result<(), Finding> {
        let Some(page) = self.page_from(high) else { return Ok(()) };
        let addresses = (0..=u8::MAX).map(|low| u16::from_be_bytes([page, low]));
        let mut loaded = addresses.filter(|&address| self.image.byte(address.into()).is_some());
        let Some(first) = loaded.next() else { return Ok(()) };
        let last = loaded.next_back().unwrap_or(first);
        let [distance, last_distance] =
            [first, last].map(|it| self.moved(it).wrapping_sub(it.into()));
        if distance != last_distance || !distance.is_multiple_of(0x100) {
            let error =
                format!("machine code calculates addresses from {page:02X}00 to {page:02X}FF");
            return Err(Finding::error(error).hint(BY_PAGES));
        }
        if let Source::Byte(address) = high {
            self.patches.insert(address.into(), (self.moved(first) >> 8) as u8);
        }
        Ok(())
    }

    fn patch_pointer(&mut self, high: Source, low_at: u16) -> Result<(), Finding> {
        let Some(page) = self.page_from(high) else { return Ok(()) };
        let [low] = self.image.bytes_at(low_at);
        let target = self.moved(u16::from_be_bytes([page, low]));
        let [new_page, new_low] = (target as u16).to_be_bytes();
        // One byte may serve in two addresses, which must then still agree on it.
        let mut agrees = *self.patches.entry(low_at.into()).or_insert(new_low) == new_low;
        if let Source::Byte(address) = high {
            agrees &= *self.patches.entry(address.into()).or_insert(new_page) == new_page;
        } else if let Source::PageOf(address) = high {
            agrees &= self.moved(address) >> 8 == target >> 8;
        }
        if agrees {
            return Ok(());
        }
        let error = format!("the byte at {low_at:04X} could no longer point at {target:04X}");
        Err(Finding::error(error).hint(BY_PAGES))
    }
}

fn out_of_reach(here: u16, target: u32) -> Finding {
    Finding::error(format!("the instruction at {here:04X} could not reach {target:04X}"))
}
