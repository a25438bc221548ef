//! The HP-41's numbers: ten digits, and exponents from -99 to 99.

use crate::decimal::{Decimal, Precision, Rounding};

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
pub fn keyed(keys: &str) -> Number {
    let (mantissa, exponent) = keys.split_once('E').unwrap_or((keys, ""));
    let whole_digits = mantissa.split('.').next().unwrap_or_default().trim_start_matches('-').len();
    let taken: String =
        mantissa.chars().filter(char::is_ascii_digit).take(TenDigits::DIGITS as usize).collect();
    let digits =
        if taken.is_empty() && keys.contains('E') { 1 } else { taken.parse().unwrap_or(0) };
    let exponent = exponent.parse::<i16>().map_or(0, i32::from)
        - taken.len().saturating_sub(whole_digits) as i32;
    Number::new(mantissa.contains('-'), digits, exponent, Rounding::Truncate).clamped()
}

/// Whether keying a number loses any of its digits.
pub fn has_too_many_digits(keys: &str) -> bool {
    keys.chars().take_while(|&key| key != 'E').filter(char::is_ascii_digit).count()
        > TenDigits::DIGITS as usize
}
