//! Follows every path from the start, keeping track of I, to tell code from data.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use crate::chip8::core::{Extension, Instruction};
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
#[derive(Default)]
pub struct FlowAnalysis {
    /// Each instruction that can be reached, by its address.
    pub code: BTreeMap<u16, Instruction>,
    /// The steps to an address at which nothing is loaded.
    pub dangling_edges: BTreeSet<Edge>,
    pub accesses: Vec<Access>,
}

impl FlowAnalysis {
    pub fn of(image: &Image) -> Self {
        let mut flow = Self::default();
        let mut seen: HashSet<(u16, IndexValue)> = HashSet::new();
        let mut visit_counts: BTreeMap<u16, u8> = BTreeMap::new();
        let mut worklist: Vec<(u16, IndexValue)> = vec![(image.start(), IndexValue::Font)];
        while let Some((here, index)) = worklist.pop() {
            let visits = visit_counts.entry(here).or_default();
            let index = if *visits < VALUES_FOLLOWED { index } else { IndexValue::Unknown };
            let Some(instruction) = instruction_at(image, here) else { continue };
            if !seen.insert((here, index)) {
                continue;
            }
            *visits += 1;
            flow.code.insert(here, instruction);
            if let Some((kind, length)) = memory_use(instruction) {
                flow.accesses.push(Access { instruction: here, index, length, kind });
            }
            for (next, index) in successors(image, here, instruction, index) {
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
}

fn instruction_at(image: &Image, address: u16) -> Option<Instruction> {
    image.word(address).map(Instruction::decode)
}

/// How an instruction uses the memory at I, and how many bytes of it.
fn memory_use(instruction: Instruction) -> Option<(AccessKind, usize)> {
    use Instruction as Is;
    match instruction {
        Is::Draw(_, _, 0) => Some((AccessKind::WideSprite, 32)),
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

/// Where the program can be after an instruction, and what I is there.
fn successors(
    image: &Image,
    here: u16,
    instruction: Instruction,
    index: IndexValue,
) -> Vec<(u16, IndexValue)> {
    use Instruction as Is;
    let index = index_after(image, here, instruction, index);
    let next = here.wrapping_add(instruction.length());
    let following = instruction_at(image, next);
    match instruction {
        Is::Return | Is::Extended(Extension::Exit) | Is::Unknown => Vec::new(),
        Is::Jump(to) => vec![(to, index)],
        Is::Call(to) => {
            // A call with no instruction after it may be one that is not meant to return.
            let code_follows = !matches!(following, None | Some(Is::Unknown | Is::MachineCode(_)));
            if code_follows || can_return(image, to) {
                vec![(to, index), (next, IndexValue::Unknown)]
            } else {
                vec![(to, index)]
            }
        }
        // A word of zeros is empty memory, unless the program fills it in: then more code follows.
        Is::MachineCode(0) if matches!(following, None | Some(Is::MachineCode(0))) => Vec::new(),
        Is::MachineCode(to @ 1..) if image.word(to).is_none() => Vec::new(),
        Is::MachineCode(_) => vec![(next, IndexValue::Unknown)],
        // The base of BNNN is mostly a table of jumps. Anything else there proves nothing, since V0
        // may lead past it.
        Is::JumpPlus(_, base) => (base..=base + 0xFF)
            .step_by(2)
            .take_while(|&entry| matches!(instruction_at(image, entry), Some(Is::Jump(_))))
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
fn can_return(image: &Image, start: u16) -> bool {
    let mut seen: HashSet<u16> = HashSet::new();
    let mut worklist: Vec<u16> = vec![start];
    while let Some(here) = worklist.pop() {
        let Some(instruction) = instruction_at(image, here) else { continue };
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
                for (next, _) in successors(image, here, instruction, IndexValue::Unknown) {
                    worklist.push(next);
                }
            }
        }
    }
    false
}
