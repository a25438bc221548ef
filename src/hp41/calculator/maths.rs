//! The functions that take more than a line. Each gives `None` outside its domain.

use crate::decimal::{AngleUnit, Wide};
use crate::hp41::number::Number;

/// Y^X. Zero has only positive powers.
pub fn power(base: Number, exponent: Number) -> Option<Number> {
    if !base.is_zero() {
        base.power(exponent)
    } else if exponent > Number::ZERO {
        Some(Number::ZERO)
    } else {
        None
    }
}

/// Reads the digits of a whole number in one base, and writes its value in another.
pub fn rebase(x: Number, from: u32, to: u64) -> Option<Number> {
    const DIGITS: u32 = 10;
    if !x.is_whole() {
        return None;
    }
    let digits = x.units(0).filter(|&digits| digits < 10_u64.pow(DIGITS))?;
    let value = u64::from_str_radix(&digits.to_string(), from)
        .ok()
        .filter(|&value| value < to.pow(DIGITS))?;
    let written: u64 =
        (0..DIGITS).map(|place| value / to.pow(place) % to * 10_u64.pow(place)).sum();
    Some(Number::from(if x.is_negative() { -(written as i64) } else { written as i64 }))
}

/// The tangent of a right angle is the largest number, and no error.
pub fn tangent(x: Wide, unit: AngleUnit) -> Option<Wide> {
    x.tan(unit).or(Some(Number::largest().into()))
}
