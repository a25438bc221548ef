//! Data that a path runs into, as if it were code.

use std::collections::BTreeSet;

use super::flow::{AccessKind, FlowAnalysis};
use crate::chip8::core::Instruction;

/// Data that is run as code shows itself within this many words.
const LONGEST_STRAY_RUN: usize = 32;

/// The words in a sprite that run straight on to one that fails, with those on the way. A sprite
/// that runs without fault is code, which some programs draw as noise.
pub fn stray_words(flow: &FlowAnalysis) -> BTreeSet<u16> {
    let sprite_bytes = flow.bytes_for(AccessKind::Sprite);
    let leaving: BTreeSet<u16> = flow.dangling_edges.iter().map(|edge| edge.from).collect();
    let fails = |here: &u16| {
        leaving.contains(here)
            || matches!(
                flow.code.get(here),
                Some(Instruction::Unknown | Instruction::MachineCode(_))
            )
    };
    let mut stray: BTreeSet<u16> = BTreeSet::new();
    for &first in flow.code.keys().filter(|&&here| sprite_bytes.contains(&here.into())) {
        let run = straight_run(flow, first);
        if let Some(last_failure) = run.iter().rposition(fails) {
            stray.extend(run.iter().take(last_failure + 1));
        }
    }
    stray
}

/// The addresses of the instructions from `first` on, up to a jump or a return.
fn straight_run(flow: &FlowAnalysis, first: u16) -> Vec<u16> {
    (first..=u16::MAX)
        .step_by(2)
        .take(LONGEST_STRAY_RUN)
        .take_while(|&here| {
            flow.code.contains_key(&here) && (here == first || may_fall_into(flow, here))
        })
        .collect()
}

/// Whether the word before an address is anything but a jump or a return.
pub fn may_fall_into(flow: &FlowAnalysis, address: u16) -> bool {
    let before = flow.code.get(&address.wrapping_sub(2));
    !matches!(before, Some(Instruction::Jump(_) | Instruction::Return))
}
