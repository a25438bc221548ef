//! The banks of number registers, and the conversions that instructions apply to numbers.

use std::ops::Index;

use super::single::Single;
use crate::basic::compile::{Reg, Subscript, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::number;
use crate::basic::real::Real;
use crate::basic::syntax::ast::Type;

const REGISTER_COUNT: usize = 1 << u16::BITS;

/// The registers for singles and integers, which indexing reaches, and those for doubles.
pub struct Numbers {
    /// One register for every value of a [`Reg`], so that no access needs a check.
    singles: Box<[(f32, i32); REGISTER_COUNT]>,
    doubles: Vec<Real>,
    /// For each of the doubles, the type of the varying number that it last held.
    varying_types: Vec<Type>,
}

impl Default for Numbers {
    fn default() -> Self {
        // Tuples, through a `Vec`, so that the system gives pages that are zero and untouched.
        Self {
            singles: vec![(0.0, 0); REGISTER_COUNT]
                .try_into()
                .unwrap_or_else(|_| Box::new([(0.0, 0); REGISTER_COUNT])),
            doubles: Vec::new(),
            varying_types: Vec::new(),
        }
    }
}

impl Numbers {
    pub fn make_room_for_doubles(&mut self, registers: usize) {
        self.doubles.resize(registers.max(self.doubles.len()), Real::default());
        self.varying_types.resize(self.doubles.len(), Type::Double);
    }

    #[inline(always)]
    #[expect(clippy::indexing_slicing, reason = "the bank is as long as a `Reg` can count")]
    pub fn single(&self, reg: Reg) -> Single {
        let (value, whole) = self.singles[reg.index()];
        Single { value, whole }
    }

    #[inline(always)]
    #[expect(clippy::indexing_slicing, reason = "the bank is as long as a `Reg` can count")]
    pub fn put(&mut self, reg: Reg, x: impl Into<Single>) {
        let Single { value, whole } = x.into();
        self.singles[reg.index()] = (value, whole);
    }

    /// Finds out whether a register's number is whole, so that the quick code can use it next time.
    pub fn examine(&mut self, reg: Reg) {
        self.put(reg, self[reg]);
    }

    /// A number of any type.
    #[inline]
    pub fn get(&self, TypedReg { kind, reg }: TypedReg) -> Real {
        if kind.is_wide() {
            self.doubles.get(reg.index()).copied().unwrap_or_default()
        } else {
            self[reg].into()
        }
    }

    /// The value must fit the type already.
    #[inline]
    pub fn set(&mut self, TypedReg { kind, reg }: TypedReg, x: Real) {
        if !kind.is_wide() {
            self.put(reg, x.nearest as f32);
        } else if let Some(register) = self.doubles.get_mut(reg.index()) {
            *register = x;
        }
    }

    /// A number with its type, which is never [`Type::Varying`].
    #[inline]
    pub fn get_typed(&self, register: TypedReg) -> (Real, Type) {
        if register.kind != Type::Varying {
            return (self.get(register), register.kind);
        }
        let kind = self.varying_types.get(register.reg.index()).copied();
        (self.get(register), kind.unwrap_or(Type::Double))
    }

    /// As [`Self::set`], but a varying register also takes on a type.
    #[inline]
    pub fn set_typed(&mut self, register: TypedReg, x: Real, kind: Type) {
        self.set(register, x);
        if register.kind == Type::Varying
            && let Some(held) = self.varying_types.get_mut(register.reg.index())
        {
            *held = kind;
        }
    }

    pub fn subscript(&self, subscript: Subscript) -> f32 {
        self[subscript.reg] + f32::from(subscript.offset)
    }

    pub fn subscripts(&self, subscripts: &[Subscript]) -> Vec<f32> {
        subscripts.iter().map(|&subscript| self.subscript(subscript)).collect()
    }

    /// A subscript as an index, if it is known to be whole. Any other, and one that is negative,
    /// comes out far too high.
    #[inline(always)]
    pub fn fast_index(&self, subscript: Subscript) -> usize {
        let index = self.single(subscript.reg).whole + i32::from(subscript.offset);
        index.cast_unsigned() as usize
    }
}

impl Index<Reg> for Numbers {
    type Output = f32;

    #[inline]
    #[expect(clippy::indexing_slicing, reason = "the bank is as long as a `Reg` can count")]
    fn index(&self, reg: Reg) -> &f32 {
        &self.singles[reg.index()].0
    }
}

/// A number rounded down, unless it is negative or NaN.
#[inline]
pub fn to_index(x: f32) -> Option<usize> {
    (x >= 0.0).then_some(x as u32 as usize)
}

/// The error for a number that breaks a function's rule.
#[cold]
pub fn invalid_argument(rule: &str, given: f32) -> Fault {
    Message::InvalidArgument.because(format!("{rule}, but this is {}", number::describe(given)))
}
