//! The four operations, remainders and square roots, on machine integers.
//!
//! Each works out a few guard digits more than are kept, and then a sticky digit, which is 1 if
//! anything at all was left over. That is enough to round as the exact result would be rounded.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Decimal, Precision, power_of_ten};

/// An addend is extended by this many digits, of which the last is the sticky digit.
const GUARD_DIGITS: u32 = 4;

impl<P: Precision> Decimal<P> {
    /// Rounds `digits` × 10^`exponent`, with a sticky digit for the remainder.
    #[inline]
    fn from_inexact(is_negative: bool, digits: u128, has_remainder: bool, exponent: i32) -> Self {
        Self::new(
            is_negative,
            digits as u64 * 10 + u64::from(has_remainder),
            exponent - 1,
            P::ROUNDING,
        )
    }

    #[inline]
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        let extra = P::DIGITS + 1;
        let dividend = u128::from(self.digits()) * u128::from(power_of_ten(extra));
        let divisor_digits = u128::from(divisor.digits());
        let quotient = dividend.checked_div(divisor_digits)?;
        let exponent = self.exponent - divisor.exponent - extra as i32;
        Some(Self::from_inexact(
            self.is_negative() != divisor.is_negative(),
            quotient,
            quotient * divisor_digits != dividend,
            exponent,
        ))
    }

    pub fn checked_sqrt(self) -> Option<Self> {
        let mut extra = P::DIGITS + 2;
        // The exponent must be even, to be halved.
        extra += (self.exponent - extra as i32).rem_euclid(2) as u32;
        let square =
            u128::from(u64::try_from(self.mantissa).ok()?) * u128::from(power_of_ten(extra));
        let root = square.isqrt();
        Some(Self::from_inexact(
            false,
            root,
            root * root != square,
            (self.exponent - extra as i32) / 2,
        ))
    }

    /// The remainder that has the sign of the divisor. A divisor of zero gives the dividend.
    pub fn modulo(self, divisor: Self) -> Self {
        let remainder = match u32::try_from(self.exponent - divisor.exponent) {
            Ok(shift) if !divisor.is_zero() => {
                // Long division, one zero of the dividend at a time.
                let mut digits = self.digits() % divisor.digits();
                for _ in 0..shift {
                    digits = digits * 10 % divisor.digits();
                }
                Self::new(self.is_negative(), digits, divisor.exponent, P::ROUNDING)
            }
            _ => self,
        };
        if remainder.is_zero() || remainder.is_negative() == divisor.is_negative() {
            remainder
        } else {
            remainder + divisor
        }
    }
}

impl<P: Precision> Neg for Decimal<P> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl<P: Precision> Add for Decimal<P> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.is_zero() {
            return other;
        }
        if other.is_zero() {
            return self;
        }
        let (large, small) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let gap = large.exponent.abs_diff(small.exponent);
        let aligned = if gap < GUARD_DIGITS {
            small.digits() * power_of_ten(GUARD_DIGITS - gap)
        } else {
            let unit = power_of_ten(gap - GUARD_DIGITS + 1);
            small.digits() / unit * 10 + u64::from(!small.digits().is_multiple_of(unit))
        };
        let sum = large.mantissa * power_of_ten(GUARD_DIGITS) as i64
            + aligned as i64 * small.mantissa.signum();
        Self::scaled(sum, large.exponent - GUARD_DIGITS as i32)
    }
}

impl<P: Precision> Sub for Decimal<P> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<P: Precision> Mul for Decimal<P> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let dropped = P::DIGITS.saturating_sub(2);
        let product = u128::from(self.digits()) * u128::from(other.digits());
        let unit = u128::from(power_of_ten(dropped));
        let kept = product / unit;
        let exponent = self.exponent + other.exponent + dropped as i32;
        Self::from_inexact(
            self.is_negative() != other.is_negative(),
            kept,
            kept * unit != product,
            exponent,
        )
    }
}
