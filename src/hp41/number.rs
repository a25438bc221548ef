//! The HP-41's numbers: ten digits, and exponents from -99 to 99.

use crate::decimal::{Decimal, Precision, Rounding};

/// The HP-41's precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TenDigits;

impl Precision for TenDigits {
    const DIGITS: u32 = 10;
    const MAX_EXPONENT: i32 = 99;
    const ROUNDING: Rounding = Rounding::HalfAway;
}

pub type Number = Decimal<TenDigits>;

/// The value of keyed digits, which may have a sign, a point and an exponent. `E3` is 1000. The
/// keyboard takes ten digits and no more, and leading zeros count among them.
pub fn parse_keys(keys: &str) -> Number {
    let (mantissa, exponent) = split_exponent(keys);
    let whole = mantissa.split_once('.').map_or(mantissa, |(whole, _)| whole);
    let whole_digits = whole.trim_start_matches('-').len();
    let taken: String =
        mantissa.chars().filter(char::is_ascii_digit).take(TenDigits::DIGITS as usize).collect();
    let digits =
        if taken.is_empty() && exponent.is_some() { 1 } else { taken.parse().unwrap_or(0) };
    let places = taken.len().saturating_sub(whole_digits) as i32;
    let exponent: i16 = exponent.and_then(|exponent| exponent.parse().ok()).unwrap_or(0);
    let is_negative = mantissa.contains('-');
    Number::new(is_negative, digits, i32::from(exponent) - places, Rounding::Truncate).clamped()
}

/// The keys before the first `E`, and those after it if there is one.
pub fn split_exponent(keys: &str) -> (&str, Option<&str>) {
    match keys.split_once('E') {
        Some((mantissa, exponent)) => (mantissa, Some(exponent)),
        None => (keys, None),
    }
}

/// Whether keying a number loses any of its digits.
pub fn has_too_many_digits(keys: &str) -> bool {
    let (mantissa, _) = split_exponent(keys);
    mantissa.chars().filter(char::is_ascii_digit).count() > TenDigits::DIGITS as usize
}
