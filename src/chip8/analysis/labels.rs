//! Names for the addresses that a program's instructions refer to.

use std::collections::{BTreeMap, BTreeSet};

use super::flow::{AccessKind, FlowAnalysis, IndexValue};
use crate::chip8::core::Instruction;
use crate::chip8::image::Image;

/// What an address is used as. Of several uses, the first in this order gives its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    Start,
    Subroutine,
    /// The target of a jump back.
    Loop,
    /// The target of a jump forward.
    Branch,
    JumpTable,
    MachineCode,
    Sprite,
    Data,
}

/// The labels of one program. Only an address that is loaded gets one.
pub struct Labels {
    kinds: BTreeMap<u16, LabelKind>,
}

impl Labels {
    pub fn of(image: &Image, flow: &FlowAnalysis) -> Self {
        let sprites = sprite_addresses(flow);
        let mut kinds = BTreeMap::from([(flow.start, LabelKind::Start)]);
        for (&here, instruction) in &flow.code {
            let Some(target) = flow.operand(image, here) else { continue };
            if target == here || image.word(target).is_none() {
                continue;
            }
            let kind = match instruction {
                Instruction::Call(_) => LabelKind::Subroutine,
                Instruction::Jump(_) if target < here => LabelKind::Loop,
                Instruction::Jump(_) => LabelKind::Branch,
                Instruction::JumpPlus(..) => LabelKind::JumpTable,
                Instruction::MachineCode(_) => LabelKind::MachineCode,
                _ if sprites.contains(&target) => LabelKind::Sprite,
                _ => LabelKind::Data,
            };
            let best = kinds.entry(target).or_insert(kind);
            *best = kind.min(*best);
        }
        for &here in flow.machine_code.code.keys() {
            if let Some(target) = flow.machine_code.target(image, here)
                && image.word(target).is_some()
            {
                let kind = if target <= here { LabelKind::Loop } else { LabelKind::Branch };
                kinds.entry(target).or_insert(kind);
            }
        }
        Self { kinds }
    }

    pub fn kind_at(&self, address: u16) -> Option<LabelKind> {
        self.kinds.get(&address).copied()
    }

    pub fn name_at(&self, address: u16) -> Option<String> {
        let prefix = match self.kind_at(address)? {
            LabelKind::Start => return Some("start".to_owned()),
            LabelKind::Subroutine => "sub",
            LabelKind::Loop => "loop",
            LabelKind::Branch => "at",
            LabelKind::JumpTable => "table",
            LabelKind::MachineCode => "native",
            LabelKind::Sprite => "sprite",
            LabelKind::Data => "data",
        };
        Some(format!("{prefix}_{address:03X}"))
    }
}

/// The addresses that a sprite, or a table of sprites, starts at.
fn sprite_addresses(flow: &FlowAnalysis) -> BTreeSet<u16> {
    let mut addresses: BTreeSet<u16> = BTreeSet::new();
    for access in &flow.accesses {
        if matches!(access.kind, AccessKind::Sprite | AccessKind::WideSprite)
            && let IndexValue::Exactly(start) | IndexValue::AtLeast(start) = access.index
        {
            addresses.insert(start);
        }
    }
    addresses
}
