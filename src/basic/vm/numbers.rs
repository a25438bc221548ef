//! The banks of number registers.

use std::ops::{Index, IndexMut};

use crate::basic::compile::{Reg, Subscript, Value};
use crate::basic::syntax::ast::Type;

/// The positions that [`Numbers::position`] gets right are those below this.
pub const QUICK_LENGTH: usize = 8_000_000;
const COUNT: usize = 1 << u16::BITS;

pub struct Numbers {
    /// One register for every value of a [`Reg`], so that no access needs a check.
    singles: Box<[f32; COUNT]>,
    doubles: Vec<f64>,
}

impl Default for Numbers {
    fn default() -> Self {
        // Through a `Vec`, so that the pages come from the system already zero and untouched.
        Self {
            singles: vec![0.0; COUNT].try_into().unwrap_or_else(|_| Box::new([0.0; COUNT])),
            doubles: Vec::new(),
        }
    }
}

impl Numbers {
    pub fn make_room_for_doubles(&mut self, registers: usize) {
        self.doubles.resize(registers.max(self.doubles.len()), 0.0);
    }

    /// A number of any type.
    #[inline]
    pub fn get(&self, Value { kind, reg }: Value) -> f64 {
        match kind {
            Type::Double | Type::SingleOrDouble => {
                self.doubles.get(reg.index()).copied().unwrap_or(0.0)
            }
            _ => self[reg].into(),
        }
    }

    /// The value must fit the type already.
    #[inline]
    pub fn set(&mut self, Value { kind, reg }: Value, x: f64) {
        match kind {
            Type::Double | Type::SingleOrDouble => {
                self.doubles.get_mut(reg.index()).into_iter().for_each(|held| *held = x)
            }
            _ => self[reg] = x as f32,
        }
    }

    pub fn subscript(&self, subscript: Subscript) -> f32 {
        self[subscript.reg] + f32::from(subscript.offset)
    }

    /// A subscript as a position, if it is whole. One that is NaN, negative or above
    /// [`QUICK_LENGTH`] comes out above that too. Adding 2^23 puts the number in the low bits,
    /// which is much quicker than a conversion that must saturate.
    #[inline]
    pub fn position(&self, subscript: Subscript) -> Option<usize> {
        const SHIFT: f32 = 8_388_608.0;
        let x = self[subscript.reg];
        let shifted = x + SHIFT;
        let whole = shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as usize;
        // Unlike `!=` this takes one branch. It lets NaN through, whose bits are far out of range.
        let rounded = shifted - SHIFT;
        let has_fraction = rounded.lt(&x) | rounded.gt(&x);
        (!has_fraction).then_some(moved(whole, subscript.offset))
    }
}

impl Index<Reg> for Numbers {
    type Output = f32;

    #[inline]
    #[expect(clippy::indexing_slicing, reason = "the bank is as long as a `Reg` can count")]
    fn index(&self, reg: Reg) -> &f32 {
        &self.singles[reg.index()]
    }
}

impl IndexMut<Reg> for Numbers {
    #[inline]
    #[expect(clippy::indexing_slicing, reason = "the bank is as long as a `Reg` can count")]
    fn index_mut(&mut self, reg: Reg) -> &mut f32 {
        &mut self.singles[reg.index()]
    }
}

/// A position plus an offset. One that would be negative comes out above [`QUICK_LENGTH`].
#[inline]
pub fn moved(position: usize, offset: i8) -> usize {
    position.wrapping_add_signed(offset.into())
}

/// BASIC's true is -1.
#[inline]
pub fn truth(holds: bool) -> f32 {
    if holds { -1.0 } else { 0.0 }
}
