//! One walk along all the paths of a routine, with what is known of the registers on each.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::knowledge::{Halves, Knowledge, Known, Pointer, Source};
use crate::chip8::analysis::flow::Edge;
use crate::chip8::core::cosmac::{Condition, Opcode, Operand, Operation, Test};
use crate::chip8::core::routine::{CALLER, CHIP8_PC, INDEX, ROUTINE, STACK};
use crate::chip8::image::Image;

/// The paths that meet at an instruction are kept apart if they would return to different places.
#[derive(PartialEq, Eq, Hash)]
struct Place {
    address: u16,
    p: u8,
    x: u8,
    /// R3, in a subroutine that has a program counter of its own.
    routine_pc: Option<u16>,
    chip8_pc: Option<u16>,
}

pub struct Walk<'a> {
    image: &'a Image,
    /// Whether the walk is for one call, whose arguments decide the branches that they can.
    is_for_one_call: bool,
    seen: FxHashMap<Place, Knowledge>,
    /// The instructions still to be followed, each with what is known before it.
    worklist: Vec<(u16, Knowledge)>,
    pub code: BTreeMap<u16, Opcode>,
    pub dangling_edges: BTreeSet<Edge>,
    pub pointers: Vec<Pointer>,
    pub arguments: BTreeSet<u16>,
    pub returns: BTreeSet<u16>,
    pub uses_chip8_pc: bool,
    /// Whether some path could not be followed to its return.
    pub is_lost: bool,
}

impl<'a> Walk<'a> {
    /// `next` is the address after the call, if the walk is for just one.
    pub fn new(image: &'a Image, routine: u16, next: Option<u16>) -> Self {
        let mut known = Knowledge::on_entry(routine);
        known.put(CHIP8_PC, next.map(Halves::at).unwrap_or_default());
        Self {
            image,
            is_for_one_call: next.is_some(),
            seen: FxHashMap::default(),
            worklist: vec![(routine, known)],
            code: BTreeMap::new(),
            dangling_edges: BTreeSet::new(),
            pointers: Vec::new(),
            arguments: BTreeSet::new(),
            returns: BTreeSet::new(),
            uses_chip8_pc: false,
            is_lost: false,
        }
    }

    /// Follows one more instruction. Returns false if none is left.
    pub fn step(&mut self) -> bool {
        let Some((here, mut known)) = self.worklist.pop() else { return false };
        let [first, following @ ..] = self.image.bytes_at::<3>(here);
        let opcode = Opcode::decode(first);
        let next = here.wrapping_add(opcode.length());
        self.code.insert(here, opcode);
        known.put(known.p, Halves::at(next));

        let (condition, target) = match opcode {
            Opcode::ShortBranch(condition) | Opcode::LongBranch(condition) => {
                (condition, opcode.target(here, following).unwrap_or(next))
            }
            Opcode::LongSkip(condition) => (condition, next.wrapping_add(2)),
            _ => {
                self.apply(opcode, here, &mut known);
                self.go_on(here, known);
                return true;
            }
        };
        let is_taken = self.outcome(condition, &known);
        for (address, when_taken) in [(target, true), (next, false)] {
            if is_taken.is_none_or(|is_taken| is_taken == when_taken) {
                known.put(known.p, Halves::at(address));
                self.go_on(here, known.clone());
            }
        }
        true
    }

    /// Whether a condition holds, if that can be told.
    fn outcome(&self, condition: Condition, known: &Knowledge) -> Option<bool> {
        let is_true = match condition.test {
            Test::Always => true,
            Test::Zero if self.is_for_one_call => known.d?.value == 0,
            _ => return None,
        };
        Some(is_true != condition.is_negated)
    }

    /// Queues what comes after the instruction at `from`, unless that would show nothing new.
    fn go_on(&mut self, from: u16, mut known: Knowledge) {
        if known.p == CALLER {
            self.pointers.extend(known.get(INDEX).pointer());
            self.pointers.extend(known.get(CHIP8_PC).jump());
            match known.get(CHIP8_PC).value() {
                Some(address) => _ = self.returns.insert(address),
                None => self.is_lost = true,
            }
            return;
        }
        let Some(address) = known.get(known.p).value() else {
            self.is_lost = true;
            return;
        };
        self.pointers.extend(known.get(known.p).jump());
        if self.image.byte(address.into()).is_none() {
            self.dangling_edges.insert(Edge { from, to: address });
            self.is_lost = true;
            return;
        }
        let place = Place {
            address,
            p: known.p,
            x: known.x,
            routine_pc: known.get(ROUTINE).value(),
            chip8_pc: known.get(CHIP8_PC).value(),
        };
        if let Some(earlier) = self.seen.get(&place) {
            known = earlier.common_to(&known);
            if known == *earlier {
                return;
            }
        }
        self.seen.insert(place, known.clone());
        self.worklist.push((address, known));
    }

    /// Changes what is known as an instruction would that does not branch.
    fn apply(&mut self, opcode: Opcode, here: u16, known: &mut Knowledge) {
        let x = known.x;
        match opcode {
            Opcode::Increment(n) => known.advance(self.using(n), 1),
            Opcode::Decrement(n) => known.advance(self.using(n), -1),
            Opcode::IncrementX => known.advance(x, 1),
            Opcode::ShortSkip => known.advance(known.p, 1),
            Opcode::Load(n) => known.d = self.access(known, n, 0),
            Opcode::LoadAndAdvance(n) => known.d = self.access(known, n, 1),
            Opcode::LoadViaXAndAdvance => known.d = self.access(known, x, 1),
            Opcode::Store(n) => _ = self.access(known, n, 0),
            Opcode::StoreViaXAndDecrement => _ = self.access(known, x, -1),
            Opcode::Output(_) => _ = self.access(known, x, 1),
            Opcode::GetLow(n) => known.d = known.get(n).low,
            Opcode::GetHigh(n) => known.d = known.get(n).high,
            Opcode::PutLow(n) => known.put(self.using(n), Halves { low: known.d, ..known.get(n) }),
            Opcode::PutHigh(n) => {
                known.put(self.using(n), Halves { high: known.d, ..known.get(n) })
            }
            Opcode::SetX(n) => known.x = self.using(n),
            Opcode::Input(_) | Opcode::Shift { .. } => known.d = None,
            Opcode::Arithmetic(operation, Operand::AtX) => {
                known.d = result(operation, known.d, self.access(known, x, 0));
            }
            Opcode::Arithmetic(operation, Operand::Immediate) => {
                known.d = result(operation, known.d, self.byte_at(here.wrapping_add(1)));
            }
            // A subroutine that an earlier call has pointed a register at is taken to come back.
            Opcode::SetP(n) if n != CALLER && known.get(n).value().is_none() => {
                self.pointers.extend(known.get(n).pointer());
                self.is_lost = true;
                known.d = None;
            }
            Opcode::SetP(n) => known.p = n,
            Opcode::Mark => {
                known.x = known.p;
                known.advance(STACK, -1);
            }
            Opcode::Return { .. } => match self.access(known, x, 1) {
                Some(saved) => (known.x, known.p) = (saved.value >> 4, saved.value & 15),
                None => known.put(known.p, Halves::default()),
            },
            Opcode::Undefined => known.put(known.p, Halves::default()),
            _ => {}
        }
    }

    /// Notes that the routine may move a register, and gives its number back.
    fn using(&mut self, register: u8) -> u8 {
        self.uses_chip8_pc |= register == CHIP8_PC;
        register
    }

    /// Uses the memory that a register points at, and then moves the register. The byte there is
    /// known only if it is among the instructions, since all else may have been written to.
    fn access(&mut self, known: &mut Knowledge, register: u8, distance: i16) -> Option<Known> {
        let halves = known.get(self.using(register));
        known.advance(register, distance);
        let is_in_code = [CHIP8_PC, ROUTINE, known.p].contains(&register);
        self.pointers.extend(if is_in_code { halves.jump() } else { halves.pointer() });
        let address = halves.value()?;
        if register == CHIP8_PC {
            self.arguments.insert(address);
        }
        if is_in_code { self.byte_at(address) } else { None }
    }

    fn byte_at(&self, address: u16) -> Option<Known> {
        Some(Known { value: self.image.byte(address.into())?, source: Source::Byte(address) })
    }
}

/// What is known of D after an operation. Nothing is ever known of DF.
fn result(operation: Operation, d: Option<Known>, operand: Option<Known>) -> Option<Known> {
    if operation == Operation::Load {
        return operand;
    }
    let d = d?.value;
    let operand = operand?.value;
    let [value, with_carry] = [false, true].map(|df| operation.apply(d, operand, df).0);
    if value == with_carry { Some(Known { value, source: Source::Computed }) } else { None }
}
