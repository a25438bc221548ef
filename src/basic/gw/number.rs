//! Numbers as text, and as the bytes of Microsoft Binary Format.

use crate::basic::syntax::ast::Type;
use crate::digits::Digits;

/// The largest number of either floating type, and the smallest.
pub const LARGEST: f64 = 1.701_411_834_604_692e38;
pub const SMALLEST: f64 = 2.938_735_877_055_719e-39;
const SINGLE_DIGITS: usize = 7;
const DOUBLE_DIGITS: usize = 16;

/// The type of a value that VAL gave, which only the value itself still tells.
pub fn settled(x: f64, kind: Type) -> Type {
    let is_long_whole = (1e7..1e16).contains(&x.abs()) && x.fract() == 0.0;
    match kind {
        Type::SingleOrDouble if f64::from(x as i16) == x => Type::Integer,
        Type::SingleOrDouble if f64::from(x as f32) == x && !is_long_whole => Type::Number,
        Type::SingleOrDouble => Type::Double,
        _ => kind,
    }
}

/// The digits that a type shows of a size.
pub fn digits(size: f64, kind: Type) -> Digits {
    let precision = if kind == Type::Double { DOUBLE_DIGITS } else { SINGLE_DIGITS };
    // Rust rounds an exact half to even, and GW-BASIC away from zero.
    let is_half = format!("{size:.*e}", precision + 8)
        .split('e')
        .next()
        .is_some_and(|digits| digits.ends_with("500000000"));
    let scientific = format!("{:.*e}", precision - 1, if is_half { size.next_up() } else { size });
    // GW-BASIC's doubles have three more bits, and so give back any sixteen digits that were typed.
    let shortest = Some(format!("{size:e}"))
        .filter(|shortest| kind == Type::Double && shortest.len() < scientific.len());
    Digits::from_scientific(&shortest.unwrap_or(scientific))
}

/// A number as WRITE gives it: with a sign only if it is negative.
pub fn format(x: f64, kind: Type) -> String {
    let (digits, sign) = (digits(x.abs(), kind), if x < 0.0 { "-" } else { "" });
    let (most, letter) =
        if kind == Type::Double { (DOUBLE_DIGITS, 'D') } else { (SINGLE_DIGITS, 'E') };
    if digits.fits(most as i32) {
        return format!("{sign}{}", digits.plain());
    }
    let (mantissa, exponent) = digits.scientific();
    format!("{sign}{}{letter}{exponent:+03}", mantissa.trim_end_matches('.'))
}

/// A number as STR$ gives it.
pub fn signed(x: f64, kind: Type) -> String {
    format!("{}{}", if x < 0.0 { "" } else { " " }, format(x, kind))
}

/// The number that a text starts with, its type, and the rest of the text. It may be too large.
pub fn parse(text: &str) -> (f64, Type, &str) {
    if let Some(based) = text.strip_prefix('&') {
        let (radix, digits) = based
            .strip_prefix(['H', 'h'])
            .map_or((8, based.strip_prefix(['O', 'o']).unwrap_or(based)), |it| (16, it));
        let rest = digits.trim_start_matches(|c: char| c.is_digit(radix));
        let value = digits
            .chars()
            .map_while(|c| c.to_digit(radix))
            .fold(0.0, |value, digit| value * f64::from(radix) + f64::from(digit));
        return (
            if (32_768.0..65_536.0).contains(&value) { value - 65_536.0 } else { value },
            Type::Integer,
            rest,
        );
    }
    let skip_digits = |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit());
    let taken = |rest: &str| text.get(..text.len() - rest.len()).unwrap_or_default();
    let after_whole = skip_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
    let after_fraction = after_whole.strip_prefix('.').map_or(after_whole, skip_digits);
    let exponent = after_fraction
        .strip_prefix(['E', 'e', 'D', 'd'])
        .map(|it| it.strip_prefix(['+', '-']).unwrap_or(it));
    let after_exponent = exponent
        .filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        .map_or(after_fraction, skip_digits);
    let (mantissa, whole) = (taken(after_fraction), taken(after_exponent));
    let value: f64 = whole.replace(['D', 'd'], "E").parse().unwrap_or(0.0);
    let counted = if mantissa.contains('.') { mantissa.trim_end_matches('0') } else { mantissa };
    let significant =
        counted.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count();
    let kind = match after_exponent.chars().next() {
        Some('!') => Type::Number,
        Some('#') => Type::Double,
        _ if whole.contains(['D', 'd']) || significant > SINGLE_DIGITS => Type::Double,
        _ if after_whole.len() == after_exponent.len() && value.abs() <= i16::MAX.into() => {
            Type::Integer
        }
        _ => Type::Number,
    };
    let value = if kind == Type::Number && value.abs() <= LARGEST {
        f64::from(value as f32)
    } else {
        value
    };
    (value, kind, after_exponent.strip_prefix(['!', '#', '%']).unwrap_or(after_exponent))
}

/// An item of DATA or INPUT as a number, if it is all one. An empty one is 0.
pub fn parse_item(item: &str) -> Option<f64> {
    let packed = item.replace([' ', '\t'], "");
    let (value, _, rest) = parse(&packed);
    rest.is_empty().then_some(value)
}

/// The value of four or eight bytes: the mantissa from its low end with the sign in its top bit,
/// and then the exponent.
pub fn from_bytes(bytes: &[u8]) -> f64 {
    let [lower @ .., top, exponent @ 1..=255] = bytes else { return 0.0 };
    let mantissa = lower
        .iter()
        .rev()
        .fold(u64::from(top | 0x80), |mantissa, &byte| mantissa << 8 | u64::from(byte));
    let size = mantissa as f64
        * f64::from(i32::from(*exponent) - 128 - 8 * (lower.len() as i32 + 1)).exp2();
    if top & 0x80 == 0 { size } else { -size }
}

/// The eight bytes of a double. The last four are those of the single, cut and not rounded.
pub fn to_bytes(x: f64) -> [u8; 8] {
    let bits = x.to_bits();
    match u8::try_from((bits >> 52 & 0x7FF).wrapping_sub(894)) {
        Ok(exponent @ 1..) => {
            (u64::from(exponent) << 56 | bits >> 63 << 55 | bits << 12 >> 9).to_le_bytes()
        }
        _ => [0; 8],
    }
}
