//! Addressing, and the functions of the numbered registers.

use std::cmp::Ordering;
use std::ops::Range;

use super::LARGEST_COUNT;
use super::{Calculator, Value};
use crate::decimal::Rounding;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::{Effect, Outcome};
use crate::hp41::number::Number;
use crate::hp41::step::Operand;

/// Main memory, which registers share with programs at seven bytes to the register.
pub const MEMORY_REGISTERS: usize = 319;

/// A register that exists.
#[derive(Clone, Copy)]
pub enum Address {
    Numbered(usize),
    /// A level of the stack. X is 0.
    Stack(usize),
    LastX,
    /// M, N, O and P, which make up ALPHA. M is 0.
    Alpha(usize),
    /// The status register Q, which is 0, or a.
    Scratch(usize),
    /// The status register d, which holds the flags.
    Flags,
}

impl Calculator {
    /// Resolves an operand, direct or indirect, to a register.
    #[inline]
    pub fn address(&self, operand: Operand) -> Result<Address, Fault> {
        let direct = self.direct_address(operand.direct())?;
        if operand.is_indirect() { self.numbered(self.read(direct).whole()?) } else { Ok(direct) }
    }

    #[inline]
    fn direct_address(&self, operand: Operand) -> Result<Address, Fault> {
        Ok(match operand.0.checked_sub(Operand::FIRST_NAMED).map(usize::from) {
            None => self.numbered(operand.0.into())?,
            Some(level @ 0..=3) => Address::Stack(3 - level),
            Some(4) => Address::LastX,
            Some(part @ 5..=8) => Address::Alpha(part - 5),
            Some(9) => Address::Scratch(0),
            Some(11) => Address::Scratch(1),
            Some(14) => Address::Flags,
            Some(_) => return Err(unmodelled(operand)),
        })
    }

    #[inline]
    fn numbered(&self, number: usize) -> Result<Address, Fault> {
        if number < self.registers.len() {
            Ok(Address::Numbered(number))
        } else {
            Err(self.no_register(number))
        }
    }

    #[cold]
    fn no_register(&self, number: usize) -> Fault {
        let which = if number < 1000 {
            format!("register {number:02}")
        } else {
            "such register".to_owned()
        };
        Message::Nonexistent
            .because(format!("with SIZE {:03} there is no {which}", self.registers.len()))
    }

    /// The `count` registers from `first` on, if they all exist.
    pub fn block(&self, first: usize, count: usize) -> Result<Range<usize>, Fault> {
        let last = first.saturating_add(count - 1);
        self.numbered(last)?;
        Ok(first..last + 1)
    }

    /// The registers from `first` to `last`, or just the first if those run backwards.
    pub fn span(&self, first: usize, last: usize) -> Result<Range<usize>, Fault> {
        self.block(first, last.saturating_sub(first) + 1)
    }

    #[inline]
    pub fn read(&self, address: Address) -> Value {
        let value = match address {
            Address::Numbered(number) => self.registers.get(number),
            Address::Stack(level) => self.stack.get(level),
            Address::Scratch(index) => self.scratch.get(index),
            Address::LastX => Some(&self.last_x),
            Address::Alpha(part) => return Value::from_bytes(self.alpha.part(part)),
            Address::Flags => return Value::from_bytes(self.flags.to_bytes()),
        };
        // An address is always that of a register which exists.
        value.copied().unwrap_or_default()
    }

    #[inline]
    pub fn write(&mut self, address: Address, value: Value) {
        let place = match address {
            Address::Numbered(number) => self.registers.get_mut(number),
            Address::Stack(level) => self.stack.get_mut(level),
            Address::Scratch(index) => self.scratch.get_mut(index),
            Address::LastX => Some(&mut self.last_x),
            Address::Alpha(part) => return self.alpha.set_part(part, value.to_bytes()),
            Address::Flags => return self.flags.set_bytes(value.to_bytes()),
        };
        if let Some(place) = place {
            *place = value;
        }
    }

    /// The value of the register that an operand names.
    #[inline]
    pub fn fetch(&self, operand: Operand) -> Result<Value, Fault> {
        Ok(self.read(self.address(operand)?))
    }

    /// The operand's own number, or with IND the number in the register that it names.
    pub fn operand_number(&self, operand: Operand) -> Result<usize, Fault> {
        if operand.is_indirect() {
            self.fetch(operand.direct())?.whole()
        } else {
            Ok(operand.0.into())
        }
    }

    /// An operand of one digit. A synthetic step may have a larger one.
    pub fn digit(&self, operand: Operand) -> Result<u8, Fault> {
        match self.operand_number(operand)? {
            10.. if operand.is_indirect() => {
                Err(Message::DataError.because("this needs a digit from 0 to 9"))
            }
            digit => Ok(digit as u8),
        }
    }

    #[inline]
    pub fn store(&mut self, operand: Operand) -> Outcome {
        self.write(self.address(operand)?, self.x());
        Ok(Effect::Next)
    }

    pub fn exchange(&mut self, operand: Operand) -> Outcome {
        let address = self.address(operand)?;
        let other = self.read(address);
        self.write(address, self.x());
        self.stack[0] = other;
        Ok(Effect::Next)
    }

    /// Register arithmetic: replaces a register with a function of it and X.
    #[inline]
    pub fn update(
        &mut self,
        operand: Operand,
        function: impl FnOnce(Number, Number) -> Option<Number>,
    ) -> Outcome {
        let address = self.address(operand)?;
        let result =
            self.check_result(function(self.read(address).number()?, self.x().number()?))?;
        self.write(address, result.into());
        Ok(Effect::Next)
    }

    /// ISG and DSE. The signed whole part changes and the fraction stays, so -1.001 becomes 0.001.
    pub fn count(&mut self, operand: Operand, direction: i64) -> Outcome {
        const ONE: u64 = 1_000_000_000;
        let address = self.address(operand)?;
        let counter = self.read(address).number()?;
        let Some(units) = counter.units(9).filter(|&units| units < 10 * ONE * ONE) else {
            // The counter is too large for a step to change it.
            return Ok(Effect::Loop(counter.is_negative() == (direction > 0)));
        };
        // The counter is `iii.fffcc`: the current value, the limit and the step.
        let whole = (units / ONE) as i64;
        let fraction = units % ONE;
        let limit = (fraction / 1_000_000) as i64;
        let step = (fraction / 10_000 % 100).max(1) as i64;
        let current = if counter.is_negative() { -whole } else { whole };
        let next = current + direction * step;
        let digits = next.unsigned_abs() * ONE + fraction;
        self.write(address, Number::new(next < 0, digits, -9, Rounding::Truncate).into());
        Ok(Effect::Loop((next > limit) != (direction > 0)))
    }

    /// SIZE and PSIZE.
    pub fn resize(&mut self, size: usize) -> Outcome {
        let room = MEMORY_REGISTERS.saturating_sub(self.program.registers_used());
        if size > LARGEST_COUNT {
            return Err(Message::DataError.because("a size has three digits at most"));
        }
        if size > room.max(self.registers.len()) {
            return Err(Message::NoRoom
                .because(format!("beside the programs there is room for {room} registers")));
        }
        self.registers.resize(size, Value::default());
        Ok(Effect::Next)
    }

    /// REGMOVE and REGSWAP, which start at the end that keeps overlapping blocks whole.
    pub fn move_block(&mut self, swaps: bool) -> Outcome {
        let [from, to, count] = self.x().number()?.fields(3, 3);
        let mut pairs: Vec<(usize, usize)> =
            self.block(from, count.max(1))?.zip(self.block(to, count.max(1))?).collect();
        if to > from {
            pairs.reverse();
        }
        for (from, to) in pairs {
            if swaps {
                self.registers.swap(from, to)
            } else {
                self.registers.copy_within(from..=from, to)
            }
        }
        Ok(Effect::Next)
    }

    /// CLRGX.
    pub fn clear_block(&mut self) -> Outcome {
        let [first, last, step] = self.x().number()?.fields(3, 2);
        for number in self.span(first, last)?.step_by(step.max(1)) {
            self.write(Address::Numbered(number), Value::default());
        }
        Ok(Effect::Next)
    }

    /// Compares X with the register whose number, or whose letter, is in Y.
    pub fn compare_with_register(&self, holds: fn(Ordering) -> bool) -> Outcome {
        let address = match self.y().as_text() {
            Some(&[letter @ (b'X' | b'Y' | b'Z' | b'T' | b'L')]) => {
                self.address(Operand::named(letter.into()).unwrap_or_default())?
            }
            _ => self.numbered(self.y().whole()?)?,
        };
        // Any text sorts after every number.
        let rank = |value: Value| (value.as_text().map(<[u8]>::to_vec), value.number().ok());
        Ok(Effect::Test(holds(rank(self.x()).cmp(&rank(self.read(address))))))
    }
}

/// The error for a status register that we do not model. Each of those has a name.
#[cold]
fn unmodelled(operand: Operand) -> Fault {
    let name = operand.name().unwrap_or_default();
    Message::Nonexistent.because(format!(
        "status register {name} holds the calculator's own addresses and key maps, which are not \
         modelled"
    ))
}
