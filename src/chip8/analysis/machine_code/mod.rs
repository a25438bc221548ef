//! Follows the paths of machine code, to find its instructions, its arguments and where it returns.

mod knowledge;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

pub use knowledge::{Pointer, Source};
use rustc_hash::FxHashMap;
use walk::Walk;

use super::flow::Edge;
use crate::chip8::core::cosmac::Opcode;
use crate::chip8::image::Image;

/// In one program, so many steps of machine code are followed in all.
const STEPS_FOLLOWED: usize = 100_000;

/// What has been found in a program's routines.
#[derive(Default)]
pub struct MachineCode {
    /// Each instruction that can be reached, by its address.
    pub code: BTreeMap<u16, Opcode>,
    /// The steps to an address at which nothing is loaded.
    pub dangling_edges: BTreeSet<Edge>,
    /// The addresses that are put together from bytes of the listing, some many times.
    pub pointers: Vec<Pointer>,
    /// The bytes after a call that its routine reads, each with the address of the routine.
    pub arguments: FxHashMap<u16, u16>,
    /// For each routine, whether it has anything to do with R5.
    uses_chip8_pc: FxHashMap<u16, bool>,
    /// For the address after each call, where CHIP-8 goes on.
    returns: FxHashMap<u16, Option<Vec<u16>>>,
    steps_taken: usize,
}

impl MachineCode {
    /// Follows a call of `routine`, which has `next` after it. Returns the addresses at which
    /// CHIP-8 may go on, or `None` if they cannot be told.
    pub fn follow_call(&mut self, image: &Image, routine: u16, next: u16) -> Option<Vec<u16>> {
        if let Some(returns) = self.returns.get(&next) {
            return returns.clone();
        }
        // One walk takes every branch, whatever the arguments are.
        if !self.uses_chip8_pc.contains_key(&routine) {
            let walk = self.walk(image, routine, None);
            self.uses_chip8_pc.insert(routine, walk.uses_chip8_pc);
            self.code.extend(walk.code);
            self.dangling_edges.extend(walk.dangling_edges);
            self.pointers.extend(walk.pointers);
        }
        let mut returns = Some(vec![next]);
        // Another reads this call's own arguments, and so finds where they end.
        if self.uses_chip8_pc.get(&routine) == Some(&true) {
            let walk = self.walk(image, routine, Some(next));
            returns = if walk.is_lost { None } else { Some(walk.returns.into_iter().collect()) };
            self.arguments.extend(walk.arguments.into_iter().map(|address| (address, routine)));
            self.code.extend(walk.code);
            self.pointers.extend(walk.pointers);
        }
        self.returns.insert(next, returns.clone());
        returns
    }

    fn walk<'a>(&mut self, image: &'a Image, routine: u16, next: Option<u16>) -> Walk<'a> {
        let mut walk = Walk::new(image, routine, next);
        while self.steps_taken < STEPS_FOLLOWED && walk.step() {
            self.steps_taken += 1;
        }
        walk.is_lost |= self.steps_taken == STEPS_FOLLOWED;
        walk
    }

    /// Whether some 0NNN calls an address.
    pub fn is_entry(&self, address: u16) -> bool {
        self.uses_chip8_pc.contains_key(&address)
    }

    /// Where the branch at an address goes.
    pub fn target(&self, image: &Image, here: u16) -> Option<u16> {
        let [_, following @ ..] = image.bytes_at::<3>(here);
        self.code.get(&here)?.target(here, following)
    }

    /// Where the instruction starts that a byte is a part of, and the address after it.
    pub fn instruction_around(&self, address: u16) -> Option<(u16, usize)> {
        let nearby = self.code.range(address.saturating_sub(2)..=address);
        let mut extents = nearby
            .map(|(&start, opcode)| (start, usize::from(start) + usize::from(opcode.length())));
        extents.find(|&(_, end)| end > address.into())
    }
}
