//! Numbers to text, and text to numbers.

use crate::basic::syntax::ast::Type;
use crate::digits::Digits;

/// The largest number of either floating type.
pub const LARGEST: f64 = 1.701_411_834_604_692e38;
/// The smallest number above 0 of either floating type.
pub const SMALLEST: f64 = 2.938_735_877_055_719e-39;
const SINGLE_DIGITS: usize = 7;
const DOUBLE_DIGITS: usize = 16;

/// How many significant digits a type shows.
fn precision(kind: Type) -> usize {
    if kind == Type::Double { DOUBLE_DIGITS } else { SINGLE_DIGITS }
}

/// The letter that a type shows before an exponent.
pub fn exponent_letter(kind: Type) -> char {
    if kind == Type::Double { 'D' } else { 'E' }
}

/// The digits of a number without its sign, rounded to the precision of its type.
pub fn digits(magnitude: f64, kind: Type) -> Digits {
    let precision = precision(kind);
    // Rust rounds an exact half to even, and GW-BASIC away from zero.
    let is_half = format!("{magnitude:.*e}", precision + 8).contains("500000000e");
    let nudged = if is_half { magnitude.next_up() } else { magnitude };
    let rounded = format!("{nudged:.*e}", precision - 1);
    // GW-BASIC's doubles have three more bits, and so give back any sixteen digits that were typed.
    // The shortest text that reads back as the same `f64` comes closest to that.
    if kind == Type::Double {
        let shortest = format!("{magnitude:e}");
        if shortest.len() < rounded.len() {
            return Digits::from_scientific(&shortest);
        }
    }
    Digits::from_scientific(&rounded)
}

/// A number as WRITE gives it: with a sign only if it is negative.
pub fn format(x: f64, kind: Type) -> String {
    let digits = digits(x.abs(), kind);
    let sign = if x < 0.0 { "-" } else { "" };
    if digits.fits(precision(kind) as i32) {
        return format!("{sign}{}", digits.plain());
    }
    let (mantissa, exponent) = digits.scientific();
    let letter = exponent_letter(kind);
    format!("{sign}{}{letter}{exponent:+03}", mantissa.trim_end_matches('.'))
}

/// A number as STR$ gives it: after a minus or a space.
pub fn format_signed(x: f64, kind: Type) -> String {
    let space = if x < 0.0 { "" } else { " " };
    format!("{space}{}", format(x, kind))
}

/// The number at the start of a text.
pub struct ParsedNumber<'a> {
    /// It may be too large for its type.
    pub value: f64,
    pub kind: Type,
    /// The text after the number.
    pub rest: &'a str,
}

/// Reads the number that a text starts with, or 0 if there is none.
pub fn parse(text: &str) -> ParsedNumber<'_> {
    if let Some(after_ampersand) = text.strip_prefix('&') {
        let (value, rest) = parse_hex_or_octal(after_ampersand);
        return ParsedNumber { value, kind: Type::Integer, rest };
    }
    let literal = DecimalLiteral::scan(text);
    let mut value = literal.value();
    let kind = literal.kind(value);
    if kind == Type::Number && value.abs() <= LARGEST {
        value = f64::from(value as f32);
    }
    ParsedNumber { value, kind, rest: literal.rest }
}

/// An item of DATA or INPUT as a number, if the whole of it is one. An empty item is 0.
pub fn parse_item(item: &str) -> Option<f64> {
    let without_blanks = item.replace([' ', '\t'], "");
    let ParsedNumber { value, rest, .. } = parse(&without_blanks);
    if rest.is_empty() { Some(value) } else { None }
}

/// Reads what follows the `&` of `&HFF`, `&O17` or `&17`. Returns the value and the rest.
fn parse_hex_or_octal(text: &str) -> (f64, &str) {
    let (radix, digits) = match text.strip_prefix(['H', 'h']) {
        Some(digits) => (16, digits),
        None => (8, text.strip_prefix(['O', 'o']).unwrap_or(text)),
    };
    let mut value = 0.0;
    for digit in digits.chars().map_while(|c| c.to_digit(radix)) {
        value = value * f64::from(radix) + f64::from(digit);
    }
    // The digits are the sixteen bits of an integer, so `&HFFFF` is -1.
    if (32_768.0..65_536.0).contains(&value) {
        value -= 65_536.0;
    }
    (value, digits.trim_start_matches(|c: char| c.is_digit(radix)))
}

/// A decimal number as it is written, such as `-12.5E+3#`. Any of its parts may be missing.
struct DecimalLiteral<'a> {
    /// The sign, the digits and the point: `-12.5`.
    mantissa: &'a str,
    /// The letter, its sign and its digits: `E+3`.
    exponent: &'a str,
    /// `!`, `#` or `%`.
    suffix: &'a str,
    /// The text after the number.
    rest: &'a str,
}

impl<'a> DecimalLiteral<'a> {
    fn scan(text: &'a str) -> Self {
        let after_mantissa = skip_mantissa(text);
        let after_exponent = skip_exponent(after_mantissa);
        let rest = after_exponent.strip_prefix(['!', '#', '%']).unwrap_or(after_exponent);
        Self {
            mantissa: skipped_part(text, after_mantissa),
            exponent: skipped_part(after_mantissa, after_exponent),
            suffix: skipped_part(after_exponent, rest),
            rest,
        }
    }

    /// The value in double precision. A mantissa without digits makes it 0.
    fn value(&self) -> f64 {
        let power = self.exponent.trim_start_matches(char::is_alphabetic);
        let parsed = if power.is_empty() {
            self.mantissa.parse()
        } else {
            format!("{}E{power}", self.mantissa).parse()
        };
        parsed.unwrap_or(0.0)
    }

    /// The type that the suffix names, or else the smallest that suits the number. `%` is ignored.
    fn kind(&self, value: f64) -> Type {
        let needs_double =
            self.exponent.starts_with(['D', 'd']) || self.significant_digits() > SINGLE_DIGITS;
        let is_digits_only = !self.mantissa.contains('.') && self.exponent.is_empty();
        match self.suffix {
            "!" => Type::Number,
            "#" => Type::Double,
            _ if needs_double => Type::Double,
            _ if is_digits_only && value.abs() <= i16::MAX.into() => Type::Integer,
            _ => Type::Number,
        }
    }

    /// Leading zeros do not count, nor do those at the end of a fraction.
    fn significant_digits(&self) -> usize {
        let mut mantissa = self.mantissa;
        if mantissa.contains('.') {
            mantissa = mantissa.trim_end_matches('0');
        }
        mantissa.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count()
    }
}

fn skip_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

fn skip_mantissa(text: &str) -> &str {
    let after_whole = skip_digits(skip_sign(text));
    after_whole.strip_prefix('.').map_or(after_whole, skip_digits)
}

/// A letter without digits is no exponent, as in `1ELSE`.
fn skip_exponent(text: &str) -> &str {
    let Some(after_letter) = text.strip_prefix(['E', 'e', 'D', 'd']) else { return text };
    let digits = skip_sign(after_letter);
    if digits.starts_with(|c: char| c.is_ascii_digit()) { skip_digits(digits) } else { text }
}

/// The start of `text`, given the `rest` that is left after skipping it.
fn skipped_part<'a>(text: &'a str, rest: &str) -> &'a str {
    text.get(..text.len() - rest.len()).unwrap_or(text)
}
