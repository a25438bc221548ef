//! Follows every path from the start, keeping track of I, to tell code from data.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use crate::chip8::core::Instruction;
use crate::chip8::image::Image;

/// An instruction is followed with so many different values of I, and then with an unknown one.
const VALUES_FOLLOWED: u8 = 48;
/// A subroutine of more instructions than this is taken to return.
const LONGEST_SUBROUTINE: usize = 200;

/// What is known of I.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pointer {
    /// It is this address.
    At(u16),
    /// It is this address or above.
    From(u16),
    Font,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Sprite,
    WideSprite,
    Read,
    Write,
}

/// An instruction's use of the memory at I.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub by: u16,
    pub pointer: Pointer,
    pub length: usize,
    pub purpose: Purpose,
}

impl Access {
    /// The bytes that it is certain to use.
    pub fn bytes(&self) -> Range<usize> {
        if let Pointer::At(start) = self.pointer {
            start.into()..usize::from(start) + self.length
        } else {
            0..0
        }
    }
}

#[derive(Default)]
pub struct Flow {
    /// Each instruction that can be reached.
    pub code: BTreeMap<u16, Instruction>,
    /// Each step from an instruction to an address at which nothing is loaded.
    pub exits: BTreeSet<(u16, u16)>,
    pub accesses: Vec<Access>,
}

impl Flow {
    pub fn of(image: &Image) -> Self {
        let mut flow = Self::default();
        let mut seen: HashSet<(u16, Pointer)> = HashSet::new();
        let mut visits: BTreeMap<u16, u8> = BTreeMap::new();
        let mut waiting: Vec<(u16, Pointer)> = vec![(image.start(), Pointer::Font)];
        while let Some((here, pointer)) = waiting.pop() {
            let count = visits.entry(here).or_default();
            let pointer = if *count < VALUES_FOLLOWED { pointer } else { Pointer::Unknown };
            let Some(word) = image.word(here).filter(|_| seen.insert((here, pointer))) else {
                continue;
            };
            *count += 1;
            let instruction = Instruction::decode(word);
            flow.code.insert(here, instruction);
            flow.accesses.extend(access(instruction).map(|(purpose, length)| Access {
                by: here,
                pointer,
                length,
                purpose,
            }));
            for (next, pointer) in successors(image, here, instruction, pointer) {
                if image.word(next).is_some() {
                    waiting.push((next, pointer));
                } else {
                    flow.exits.insert((here, next));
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
            Is::LongIndex => image.word(here.wrapping_add(2)),
            _ => None,
        }
    }

    /// The bytes that are certainly used for one of these purposes.
    pub fn bytes_for(&self, purposes: &[Purpose]) -> BTreeSet<usize> {
        self.accesses
            .iter()
            .filter(|access| purposes.contains(&access.purpose))
            .flat_map(Access::bytes)
            .collect()
    }
}

fn access(instruction: Instruction) -> Option<(Purpose, usize)> {
    use Instruction as Is;
    let (purpose, length) = match instruction {
        Is::Draw(_, _, 0) => (Purpose::WideSprite, 32),
        Is::Draw(_, _, rows) => (Purpose::Sprite, rows),
        Is::Load(last) => (Purpose::Read, last.0 + 1),
        Is::LoadRange(x, y) => (Purpose::Read, x.0.abs_diff(y.0) + 1),
        Is::Pattern => (Purpose::Read, 16),
        Is::Store(last) => (Purpose::Write, last.0 + 1),
        Is::StoreRange(x, y) => (Purpose::Write, x.0.abs_diff(y.0) + 1),
        Is::Decimal(_) => (Purpose::Write, 3),
        _ => return None,
    };
    Some((purpose, length.into()))
}

/// Where the program can be after an instruction, and what I is there.
fn successors(
    image: &Image,
    here: u16,
    instruction: Instruction,
    pointer: Pointer,
) -> Vec<(u16, Pointer)> {
    use Instruction as Is;
    let next = here.wrapping_add(instruction.length());
    let at = |address: u16| image.word(address).map(Instruction::decode);
    let pointer = match (instruction, pointer) {
        (Is::Index(address), _) => Pointer::At(address),
        (Is::LongIndex, _) => {
            image.word(here.wrapping_add(2)).map_or(Pointer::Unknown, Pointer::At)
        }
        (Is::SmallDigit(_) | Is::BigDigit(_), _) => Pointer::Font,
        (Is::AddToIndex(_) | Is::Store(_) | Is::Load(_), Pointer::At(base)) => Pointer::From(base),
        (Is::AddToIndex(_), Pointer::Font) => Pointer::Unknown,
        _ => pointer,
    };
    match instruction {
        Is::Return | Is::Exit | Is::Unknown => Vec::new(),
        Is::Jump(to) => vec![(to, pointer)],
        // A call with no instruction after it is one that is not meant to return.
        Is::Call(to)
            if matches!(at(next), None | Some(Is::Unknown | Is::MachineCode(_)))
                && !can_return(image, to) =>
        {
            vec![(to, pointer)]
        }
        Is::Call(to) => vec![(to, pointer), (next, Pointer::Unknown)],
        // A word of zeros is empty memory, unless the program fills it in: then more code follows.
        Is::MachineCode(0) => matches!(at(next), Some(it) if it != instruction)
            .then_some((next, Pointer::Unknown))
            .into_iter()
            .collect(),
        Is::MachineCode(to) => at(to).map(|_| (next, Pointer::Unknown)).into_iter().collect(),
        // Its base is mostly a table of jumps. Any other may be offset by V0, and so prove nothing.
        Is::JumpPlus(_, base) => {
            let table = (base..=base + 0xFF)
                .step_by(2)
                .take_while(|&entry| matches!(at(entry), Some(Is::Jump(_))));
            table.map(|entry| (entry, pointer)).collect()
        }
        _ if instruction.is_skip() => {
            vec![(next, pointer), (next.wrapping_add(at(next).map_or(2, Is::length)), pointer)]
        }
        _ => vec![(next, pointer)],
    }
}

/// Whether a subroutine has a path to a return of its own.
fn can_return(image: &Image, start: u16) -> bool {
    let (mut seen, mut waiting): (HashSet<u16>, Vec<u16>) = (HashSet::new(), vec![start]);
    while let Some(here) = waiting.pop() {
        match image.word(here).filter(|_| seen.insert(here)).map(Instruction::decode) {
            _ if seen.len() > LONGEST_SUBROUTINE => return true,
            Some(Instruction::Return | Instruction::JumpPlus(..)) => return true,
            Some(Instruction::Call(_)) => waiting.push(here.wrapping_add(2)),
            Some(other) => waiting.extend(
                successors(image, here, other, Pointer::Unknown).into_iter().map(|(next, _)| next),
            ),
            None => {}
        }
    }
    false
}
