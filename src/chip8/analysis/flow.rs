//! Follows every path from the start, keeping track of I, to tell code from data.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::detection::detect;
use super::machine_code::MachineCode;
use super::stray::stray_words;
use crate::chip8::core::{Extension, Instruction, Peculiar, Platform};
use crate::chip8::image::Image;

/// An instruction is followed with so many different values of I, and then with an unknown one.
const VALUES_FOLLOWED: u8 = 48;
/// A subroutine of more instructions than this is taken to return.
const LONGEST_SUBROUTINE: usize = 200;

/// What is known of the register I.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexValue {
    Exactly(u16),
    AtLeast(u16),
    /// I points into the fonts.
    Font,
    Unknown,
}

/// What an instruction does with the memory at I.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Sprite,
    WideSprite,
    Read,
    Write,
}

/// An instruction's use of the memory at I.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// The address of the instruction.
    pub instruction: u16,
    pub index: IndexValue,
    pub length: usize,
    pub kind: AccessKind,
}

impl Access {
    /// The bytes that it is certain to use.
    pub fn bytes(&self) -> Range<usize> {
        if let IndexValue::Exactly(start) = self.index {
            start.into()..usize::from(start) + self.length
        } else {
            0..0
        }
    }
}

/// A step from one instruction to the address of the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: u16,
    pub to: u16,
}

/// What following a program's paths has found.
pub struct FlowAnalysis {
    pub platform: &'static Platform,
    pub start: u16,
    /// Each CHIP-8 instruction that can be reached, by its address.
    pub code: BTreeMap<u16, Instruction>,
    /// The steps to an address at which nothing is loaded.
    pub dangling_edges: BTreeSet<Edge>,
    pub accesses: Vec<Access>,
    pub machine_code: MachineCode,
}

impl FlowAnalysis {
    /// The paths on the platform that has been chosen, or else on the one that the program shows.
    pub fn of(image: &Image, chosen: Option<&'static Platform>) -> Self {
        Self::on(image, chosen.unwrap_or_else(|| detect(image).platform))
    }

    pub fn on(image: &Image, platform: &'static Platform) -> Self {
        let mut flow = Self {
            platform,
            start: image.start(platform),
            code: BTreeMap::new(),
            dangling_edges: BTreeSet::new(),
            accesses: Vec::new(),
            machine_code: MachineCode::default(),
        };
        let mut seen: HashSet<(u16, IndexValue)> = HashSet::new();
        let mut visit_counts: BTreeMap<u16, u8> = BTreeMap::new();
        let mut worklist: Vec<(u16, IndexValue)> = vec![(flow.start, IndexValue::Font)];
        while let Some((here, index)) = worklist.pop() {
            let visits = visit_counts.entry(here).or_default();
            let index = if *visits < VALUES_FOLLOWED { index } else { IndexValue::Unknown };
            let Some(instruction) = flow.instruction_at(image, here) else { continue };
            if !seen.insert((here, index)) {
                continue;
            }
            *visits += 1;
            flow.code.insert(here, instruction);
            if let Some((kind, length)) = memory_use(instruction, platform) {
                flow.accesses.push(Access { instruction: here, index, length, kind });
            }
            let index = index_after(image, here, instruction, index);
            for (next, index) in flow.successors(image, here, instruction, index) {
                if image.word(next).is_some() {
                    worklist.push((next, index));
                } else {
                    flow.dangling_edges.insert(Edge { from: here, to: next });
                }
            }
        }
        flow
    }

    /// The address that the instruction at `here` names.
    pub fn operand(&self, image: &Image, here: u16) -> Option<u16> {
        use Instruction as Is;
        match *self.code.get(&here)? {
            Is::Jump(to)
            | Is::Call(to)
            | Is::JumpPlus(_, to)
            | Is::Index(to)
            | Is::MachineCode(to @ 1..) => Some(to),
            Is::Extended(Extension::LongIndex) => image.word(here.wrapping_add(2)),
            _ => None,
        }
    }

    pub fn accesses_of(&self, kind: AccessKind) -> impl Iterator<Item = &Access> {
        self.accesses.iter().filter(move |access| access.kind == kind)
    }

    /// The bytes that are certainly used in one way.
    pub fn bytes_for(&self, kind: AccessKind) -> BTreeSet<usize> {
        self.accesses_of(kind).flat_map(Access::bytes).collect()
    }

    /// The addresses of the words that may not run as they were typed: the program writes to them,
    /// or they are data that a path runs into.
    pub fn doubtful_words(&self) -> BTreeSet<u16> {
        let mut words = stray_words(self);
        for byte in self.bytes_for(AccessKind::Write) {
            words.extend([byte as u16, (byte as u16).wrapping_sub(1)]);
        }
        words
    }

    /// How many of the paths end in something that cannot run.
    pub fn dead_ends(&self, image: &Image) -> usize {
        let fails = |instruction: &&Instruction| match **instruction {
            Instruction::MachineCode(routine) => !self.is_routine(image, routine),
            other => other == Instruction::Unknown,
        };
        self.dangling_edges.len() + self.code.values().filter(fails).count()
    }

    fn instruction_at(&self, image: &Image, address: u16) -> Option<Instruction> {
        image.word(address).map(|word| self.platform.decode(word))
    }

    /// Where the program can be after an instruction, and what I is there. `index` is what the
    /// instruction leaves in I.
    fn successors(
        &mut self,
        image: &Image,
        here: u16,
        instruction: Instruction,
        index: IndexValue,
    ) -> Vec<(u16, IndexValue)> {
        use Instruction as Is;
        let next = here.wrapping_add(instruction.length());
        let following = self.instruction_at(image, next);
        let code_follows = match following {
            None | Some(Is::Unknown | Is::MachineCode(0)) => false,
            Some(Is::MachineCode(routine)) => self.is_routine(image, routine),
            Some(_) => true,
        };
        match instruction {
            Is::Return
            | Is::Extended(Extension::Exit)
            | Is::Peculiar(Peculiar::Monitor)
            | Is::Unknown => Vec::new(),
            Is::Jump(to) => vec![(to, index)],
            Is::Call(to) => {
                // A call with no instruction after it may be one that is not meant to return.
                if code_follows || self.can_return(image, to) {
                    vec![(to, index), (next, IndexValue::Unknown)]
                } else {
                    vec![(to, index)]
                }
            }
            // A word of zeros is empty memory, unless the program fills it in: then more code
            // follows.
            Is::MachineCode(0) if matches!(following, None | Some(Is::MachineCode(0))) => {
                Vec::new()
            }
            Is::MachineCode(0) => vec![(next, IndexValue::Unknown)],
            Is::MachineCode(routine) => {
                let mut returns: Option<Vec<u16>> = None;
                if self.is_routine(image, routine) {
                    returns = self.machine_code.follow_call(image, routine, next);
                }
                let guess = if code_follows { vec![next] } else { Vec::new() };
                returns.unwrap_or(guess).into_iter().map(|to| (to, IndexValue::Unknown)).collect()
            }
            // The base of BNNN is mostly a table of jumps. Anything else there proves nothing,
            // since V0 may lead past it.
            Is::JumpPlus(_, base) => (base..=base + 0xFF)
                .step_by(2)
                .take_while(|&entry| matches!(self.instruction_at(image, entry), Some(Is::Jump(_))))
                .map(|entry| (entry, index))
                .collect(),
            _ if instruction.is_skip() => {
                let after_skip = next.wrapping_add(following.map_or(2, Is::length));
                vec![(next, index), (after_skip, index)]
            }
            _ => vec![(next, index)],
        }
    }

    /// Whether a subroutine has a path to a return of its own.
    fn can_return(&mut self, image: &Image, start: u16) -> bool {
        let mut seen: HashSet<u16> = HashSet::new();
        let mut worklist: Vec<u16> = vec![start];
        while let Some(here) = worklist.pop() {
            let Some(instruction) = self.instruction_at(image, here) else { continue };
            if !seen.insert(here) {
                continue;
            }
            if seen.len() > LONGEST_SUBROUTINE {
                return true;
            }
            match instruction {
                Instruction::Return | Instruction::JumpPlus(..) => return true,
                Instruction::Call(_) => worklist.push(here.wrapping_add(2)),
                _ => {
                    for (next, _) in self.successors(image, here, instruction, IndexValue::Unknown)
                    {
                        worklist.push(next);
                    }
                }
            }
        }
        false
    }

    /// Whether there is machine code at an address, and a processor to run it.
    fn is_routine(&self, image: &Image, address: u16) -> bool {
        self.platform.wiring().is_some_and(|wiring| !wiring.is_makers(address))
            && !image.is_empty_at(address)
    }
}

/// How an instruction uses the memory at I, and how many bytes of it.
fn memory_use(instruction: Instruction, platform: &Platform) -> Option<(AccessKind, usize)> {
    use Instruction as Is;
    match instruction {
        Is::Draw(_, _, 0) => match platform.design {
            Some(design) => Some((AccessKind::Sprite, design.habits.rows_of_dxy0.into())),
            None => Some((AccessKind::WideSprite, 32)),
        },
        Is::Draw(_, _, rows) => Some((AccessKind::Sprite, rows.into())),
        Is::Load(last) => Some((AccessKind::Read, usize::from(last.0) + 1)),
        Is::Store(last) => Some((AccessKind::Write, usize::from(last.0) + 1)),
        Is::Decimal(_) => Some((AccessKind::Write, 3)),
        Is::Extended(Extension::LoadRange(x, y)) => Some((AccessKind::Read, x.count_to(y))),
        Is::Extended(Extension::StoreRange(x, y)) => Some((AccessKind::Write, x.count_to(y))),
        Is::Extended(Extension::Pattern) => Some((AccessKind::Read, 16)),
        _ => None,
    }
}

/// What is known of I after the instruction at `here`.
fn index_after(
    image: &Image,
    here: u16,
    instruction: Instruction,
    index: IndexValue,
) -> IndexValue {
    use Instruction as Is;
    match (instruction, index) {
        (Is::Index(address), _) => IndexValue::Exactly(address),
        (Is::Extended(Extension::LongIndex), _) => {
            image.word(here.wrapping_add(2)).map_or(IndexValue::Unknown, IndexValue::Exactly)
        }
        (Is::SmallDigit(_) | Is::Extended(Extension::BigDigit(_)), _) => IndexValue::Font,
        (Is::AddToIndex(_) | Is::Store(_) | Is::Load(_), IndexValue::Exactly(base)) => {
            IndexValue::AtLeast(base)
        }
        (Is::AddToIndex(_), IndexValue::Font) => IndexValue::Unknown,
        _ => index,
    }
}
