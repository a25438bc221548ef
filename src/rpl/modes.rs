//! The flags, which hold the modes too, and what they make of a result that is out of range.

use super::error::{INFINITE_RESULT, NEGATIVE_UNDERFLOW, OVERFLOW, Outcome, POSITIVE_UNDERFLOW};
use super::object::Real;
use crate::decimal::{Notation, Turn};

pub mod flag {
    pub const NUMERIC_CONSTANTS: i8 = -2;
    pub const NUMERIC_RESULTS: i8 = -3;
    pub const POLAR: i8 = -16;
    pub const RAD: i8 = -17;
    pub const GRAD: i8 = -18;
    pub const COMPLEX_PAIRS: i8 = -19;
    pub const UNDERFLOW_IS_ERROR: i8 = -20;
    pub const OVERFLOW_IS_ERROR: i8 = -21;
    pub const INFINITY_IS_LARGEST: i8 = -22;
    pub const HAD_NEGATIVE_UNDERFLOW: i8 = -23;
    pub const HAD_POSITIVE_UNDERFLOW: i8 = -24;
    pub const HAD_OVERFLOW: i8 = -25;
    pub const HAD_INFINITY: i8 = -26;
    pub const DAY_FIRST: i8 = -42;
    pub const NO_LASTARG: i8 = -55;
    pub const SILENT: i8 = -56;
    pub const INDEX_WRAPPED: i8 = -64;
}

/// Several system flags that hold a number: the first of them, and how many there are.
type Field = (u32, u32);
const MOST_PLACES: usize = 11;
const WORD_SIZE: Field = (5, 6);
const BASE: Field = (11, 2);
const PLACES: Field = (45, 4);
const NOTATION: Field = (49, 2);

/// The bases, in the order of their flags, each with its letter.
pub const BASES: [(u32, char); 4] = [(10, 'd'), (8, 'o'), (2, 'b'), (16, 'h')];
const NOTATIONS: [Option<Notation>; 4] =
    [None, Some(Notation::Fixed), Some(Notation::Scientific), Some(Notation::Engineering)];

/// Flag 1 or -1 is the lowest bit, as RCLF shows them.
#[derive(Clone, Copy)]
pub struct Modes {
    pub system: u64,
    pub user: u64,
    /// Whether strings are written so that they can be read back from one line of a file. It is no
    /// flag.
    pub is_for_file: bool,
}

impl Modes {
    pub fn new() -> Self {
        let mut modes = Self { system: 0, user: 0, is_for_file: false };
        modes.set_word_size(u64::BITS);
        modes
    }

    /// In hexadecimal every binary integer is right that could be.
    pub fn for_any_base() -> Self {
        let mut modes = Self::new();
        modes.set_base(16);
        modes
    }

    #[inline]
    pub fn get(&self, flag: i8) -> bool {
        (if flag < 0 { self.system } else { self.user }) >> (flag.unsigned_abs() - 1) & 1 == 1
    }

    pub fn set(&mut self, flag: i8, is_set: bool) {
        let (bits, bit) = (
            if flag < 0 { &mut self.system } else { &mut self.user },
            1 << (flag.unsigned_abs() - 1),
        );
        *bits = if is_set { *bits | bit } else { *bits & !bit };
    }

    fn field(&self, (first, count): Field) -> usize {
        (self.system >> (first - 1) & ((1 << count) - 1)) as usize
    }

    fn set_field(&mut self, (first, count): Field, value: usize) {
        self.system =
            self.system & !(((1 << count) - 1) << (first - 1)) | (value as u64) << (first - 1);
    }

    pub fn word_size(&self) -> u32 {
        self.field(WORD_SIZE) as u32 + 1
    }

    pub fn set_word_size(&mut self, bits: u32) {
        self.set_field(WORD_SIZE, bits.clamp(1, u64::BITS) as usize - 1);
    }

    pub fn masked(&self, bits: u64) -> u64 {
        bits & u64::MAX >> (u64::BITS - self.word_size())
    }

    pub fn base(&self) -> (u32, char) {
        BASES.get(self.field(BASE)).copied().unwrap_or_default()
    }

    pub fn set_base(&mut self, radix: u32) {
        self.set_field(BASE, BASES.iter().position(|&(known, _)| known == radix).unwrap_or(0));
    }

    /// `None` is STD.
    pub fn format(&self) -> Option<(Notation, u8)> {
        Some((
            NOTATIONS.get(self.field(NOTATION)).copied()??,
            self.field(PLACES).min(MOST_PLACES) as u8,
        ))
    }

    pub fn set_format(&mut self, notation: Option<Notation>, places: usize) {
        self.set_field(
            NOTATION,
            NOTATIONS.iter().position(|&known| known == notation).unwrap_or(0),
        );
        self.set_field(PLACES, places.min(MOST_PLACES));
    }

    pub fn turn(&self) -> Turn {
        Turn::from_flags(self.get(flag::RAD), self.get(flag::GRAD))
    }

    pub fn set_turn(&mut self, turn: Turn) {
        self.set(flag::RAD, turn == Turn::Radians);
        self.set(flag::GRAD, turn == Turn::GRADS);
    }

    /// A result within the range. One beyond it is cut down silently, unless a flag says otherwise.
    #[inline]
    pub fn fitted(&mut self, x: Real) -> Outcome<Real> {
        if x.is_in_range() {
            return Ok(x);
        }
        let (forbidden, error, noted) = match (x.magnitude() > 0, x.is_negative()) {
            (true, _) => (flag::OVERFLOW_IS_ERROR, OVERFLOW, flag::HAD_OVERFLOW),
            (false, true) => {
                (flag::UNDERFLOW_IS_ERROR, NEGATIVE_UNDERFLOW, flag::HAD_NEGATIVE_UNDERFLOW)
            }
            (false, false) => {
                (flag::UNDERFLOW_IS_ERROR, POSITIVE_UNDERFLOW, flag::HAD_POSITIVE_UNDERFLOW)
            }
        };
        if self.get(forbidden) {
            return Err(error);
        }
        self.set(noted, true);
        Ok(x.clamped())
    }

    pub fn infinity(&mut self, is_negative: bool) -> Outcome<Real> {
        if !self.get(flag::INFINITY_IS_LARGEST) {
            return Err(INFINITE_RESULT);
        }
        self.set(flag::HAD_INFINITY, true);
        Ok(if is_negative { -Real::largest() } else { Real::largest() })
    }
}
