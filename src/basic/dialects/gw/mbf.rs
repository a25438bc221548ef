//! Microsoft Binary Format, in which GW-BASIC holds singles and doubles.
//!
//! A number is its mantissa, low byte first, and then a byte of exponent. The mantissa is a
//! fraction from 0.5 up to 1, and the sign takes the place of its leading 1. An exponent of 0
//! makes the number 0.

const EXPONENT_BIAS: i32 = 128;
const SIGN_BIT: u8 = 0x80;
/// The exponent field of an `f64` is this much greater than that of the same number here.
const IEEE_EXPONENT_EXCESS: u64 = 894;
const IEEE_FRACTION_BITS: u32 = 52;

/// The value of four or eight bytes.
pub fn from_bytes(bytes: &[u8]) -> f64 {
    let [lower @ .., top, exponent @ 1..=255] = bytes else { return 0.0 };
    let mut mantissa = u64::from(top | SIGN_BIT);
    for &byte in lower.iter().rev() {
        mantissa = mantissa << 8 | u64::from(byte);
    }
    let mantissa_bits = 8 * (lower.len() as i32 + 1);
    let power = i32::from(*exponent) - EXPONENT_BIAS - mantissa_bits;
    let magnitude = mantissa as f64 * f64::from(power).exp2();
    if top & SIGN_BIT == 0 { magnitude } else { -magnitude }
}

/// The eight bytes of a double. The last four are those of the single, truncated and not rounded.
pub fn to_bytes(x: f64) -> [u8; 8] {
    let bits = x.to_bits();
    let sign = bits >> 63;
    let ieee_exponent = bits >> IEEE_FRACTION_BITS & 0x7FF;
    let fraction = bits & ((1 << IEEE_FRACTION_BITS) - 1);
    match ieee_exponent.wrapping_sub(IEEE_EXPONENT_EXCESS) {
        // The fraction has 55 bits here, which is three more.
        exponent @ 1..=255 => (exponent << 56 | sign << 55 | fraction << 3).to_le_bytes(),
        _ => [0; 8],
    }
}
