//! Calculator arithmetic: decimal numbers of a fixed precision, correctly rounded at every step.
//!
//! [`Decimal`] is small and quick, and does `+ - * /` and square roots itself. Longer formulas and
//! transcendental functions go through [`Wide`], and are rounded once at the end. A result may
//! lie outside the range of exponents: each machine decides what happens then.

mod arithmetic;
pub mod effort;
mod formulas;
mod layout;
#[cfg(test)]
mod properties;
mod wide;

use std::cmp::Ordering;
use std::fmt::Debug;
use std::marker::PhantomData;

pub use layout::{Layout, Notation};
pub use wide::{AngleUnit, Wide};

/// How many digits a machine keeps, and how its arithmetic rounds to them.
pub trait Precision: Copy + Debug + Default + Eq {
    /// From 1 to 14, which leaves room in 64 bits for guard digits.
    const DIGITS: u32;
    const ROUNDING: Rounding;
    /// The largest exponent in scientific notation. Its negative is the smallest.
    const MAX_EXPONENT: i32;
}

/// What happens to the digits that do not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearest, and a tie away from zero.
    HalfAway,
    /// To the nearest, and a tie to an even digit.
    HalfEven,
    /// Toward zero.
    Truncate,
}

/// `mantissa` × 10^`exponent`. The mantissa has exactly `P::DIGITS` digits, or both are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decimal<P> {
    mantissa: i64,
    exponent: i32,
    precision: PhantomData<P>,
}

/// Ten to a power of up to 19. A higher power gives `u64::MAX`.
#[inline]
fn power_of_ten(power: u32) -> u64 {
    const POWERS: [u64; 20] = {
        let mut powers = [1; 20];
        let mut index = 0;
        while let (_, [power, ..]) = powers.split_at_mut(index) {
            *power = 10_u64.pow(index as u32);
            index += 1;
        }
        powers
    };
    POWERS.get(power as usize).copied().unwrap_or(u64::MAX)
}

/// Drops the last `count` digits of a number.
#[inline]
fn drop_digits(digits: u64, count: u32, rounding: Rounding) -> u64 {
    if count > u64::MAX.ilog10() {
        return 0;
    }
    let unit = power_of_ten(count);
    let kept = digits / unit;
    let dropped = digits % unit;
    let rounds_up = match rounding {
        Rounding::HalfAway => dropped >= unit - dropped,
        Rounding::HalfEven => {
            dropped > unit - dropped || dropped == unit - dropped && kept % 2 == 1
        }
        Rounding::Truncate => false,
    };
    kept + u64::from(rounds_up)
}

impl<P: Precision> Decimal<P> {
    pub const ZERO: Self = Self { mantissa: 0, exponent: 0, precision: PhantomData };

    /// `digits` × 10^`exponent`, rounded to the precision.
    #[inline]
    pub fn new(is_negative: bool, digits: u64, exponent: i32, rounding: Rounding) -> Self {
        let Some(length) = digits.checked_ilog10().map(|log| log + 1) else { return Self::ZERO };
        let mut exponent = exponent + length as i32 - P::DIGITS as i32;
        let mut mantissa = match length.checked_sub(P::DIGITS) {
            Some(excess @ 1..) => drop_digits(digits, excess, rounding),
            _ => digits * power_of_ten(P::DIGITS - length),
        };
        if mantissa == power_of_ten(P::DIGITS) {
            // Rounding has carried into a new digit.
            mantissa = power_of_ten(P::DIGITS - 1);
            exponent += 1;
        }
        let mantissa = if is_negative { -(mantissa as i64) } else { mantissa as i64 };
        Self { mantissa, exponent, precision: PhantomData }
    }

    /// `value` × 10^`exponent`.
    pub fn scaled(value: i64, exponent: i32) -> Self {
        Self::new(value < 0, value.unsigned_abs(), exponent, P::ROUNDING)
    }

    pub fn largest() -> Self {
        Self::scaled(power_of_ten(P::DIGITS) as i64 - 1, P::MAX_EXPONENT + 1 - P::DIGITS as i32)
    }

    #[inline]
    pub fn is_in_range(self) -> bool {
        self.magnitude().abs() <= P::MAX_EXPONENT
    }

    /// The nearest number within the range.
    pub fn clamped(self) -> Self {
        if self.magnitude() < -P::MAX_EXPONENT {
            Self::ZERO
        } else {
            self.clamp(-Self::largest(), Self::largest())
        }
    }

    /// A count or a position, as a number.
    pub fn counting(count: usize) -> Self {
        Self::from(count as i64)
    }

    /// The whole part without its sign, or `usize::MAX` if that is too large.
    pub fn whole(self) -> usize {
        self.units(0).and_then(|whole| usize::try_from(whole).ok()).unwrap_or(usize::MAX)
    }

    pub fn is_whole(self) -> bool {
        self.trunc() == self
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    pub fn is_negative(self) -> bool {
        self.mantissa < 0
    }

    /// All the digits, without sign or point.
    pub fn digits(self) -> u64 {
        self.mantissa.unsigned_abs()
    }

    /// The exponent in scientific notation, which is 0 for zero.
    #[inline]
    pub fn magnitude(self) -> i32 {
        if self.is_zero() { 0 } else { self.exponent + P::DIGITS as i32 - 1 }
    }

    pub fn abs(self) -> Self {
        Self { mantissa: self.mantissa.abs(), ..self }
    }

    /// Multiplies by a power of ten.
    pub fn shifted(self, places: i32) -> Self {
        if self.is_zero() { self } else { Self { exponent: self.exponent + places, ..self } }
    }

    /// Rounds to `places` digits after the point.
    pub fn to_places(self, places: i32, rounding: Rounding) -> Self {
        match u32::try_from(-places - self.exponent) {
            Ok(count) => Self::new(
                self.is_negative(),
                drop_digits(self.digits(), count, rounding),
                -places,
                rounding,
            ),
            Err(_) => self,
        }
    }

    /// Rounds to `digits` significant digits.
    pub fn to_significant(self, digits: u32, rounding: Rounding) -> Self {
        self.to_places(digits as i32 - 1 - self.magnitude(), rounding)
    }

    pub fn trunc(self) -> Self {
        self.to_places(0, Rounding::Truncate)
    }

    pub fn fract(self) -> Self {
        self - self.trunc()
    }

    /// The absolute value in units of 10^-`places`, truncated. `None` if that overflows.
    #[inline]
    pub fn units(self, places: i32) -> Option<u64> {
        let shift = self.exponent + places;
        match u32::try_from(shift) {
            Ok(zeros) => self.digits().checked_mul(power_of_ten(zeros)),
            Err(_) => Some(drop_digits(self.digits(), shift.unsigned_abs(), Rounding::Truncate)),
        }
    }
}

impl<P: Precision> From<i64> for Decimal<P> {
    fn from(value: i64) -> Self {
        Self::scaled(value, 0)
    }
}

impl<P: Precision> Ord for Decimal<P> {
    fn cmp(&self, other: &Self) -> Ordering {
        // Among negative numbers, a larger exponent makes a smaller number.
        let sort_key = |x: &Self| {
            let sign = x.mantissa.signum();
            (sign, sign * i64::from(x.exponent), x.mantissa)
        };
        sort_key(self).cmp(&sort_key(other))
    }
}

impl<P: Precision> PartialOrd for Decimal<P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
