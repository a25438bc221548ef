//! The functions that take more than a line. Each gives `None` outside its domain.

use crate::decimal::{Turn, Wide};
use crate::hp41::number::Number;

pub fn power(base: Number, exponent: Number) -> Option<Number> {
    if base.is_zero() {
        (exponent > Number::ZERO).then_some(Number::ZERO)
    } else {
        base.power(exponent)
    }
}

/// Reads the digits of a whole number in one base, and writes its value in another.
pub fn rebase(x: Number, from: u32, to: u64) -> Option<Number> {
    const DIGITS: u32 = 10;
    let digits = x.units(0).filter(|&digits| x.is_whole() && digits < 10_u64.pow(DIGITS))?;
    let value = u64::from_str_radix(&digits.to_string(), from)
        .ok()
        .filter(|&value| value < to.pow(DIGITS))?;
    let written: u64 =
        (0..DIGITS).map(|place| value / to.pow(place) % to * 10_u64.pow(place)).sum();
    Some(Number::from(if x.is_negative() { -(written as i64) } else { written as i64 }))
}

/// The tangent of a right angle is the largest number, and no error.
pub fn tangent(x: Wide, turn: Turn) -> Option<Wide> {
    x.tan(turn).or(Some(Number::largest().into()))
}
