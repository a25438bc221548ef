//! The digits of a number as text. Each machine has its own rule for when to use an exponent.

/// The significant digits of an unsigned number, and where its point is.
pub struct Digits {
    /// Without trailing zeros, so zero has none.
    pub digits: String,
    /// How many places stand before the point. It is 0 for .5, and -1 for .05.
    pub before_point: i32,
}

impl Digits {
    /// From the digits and the exponent of a number in scientific notation.
    pub fn new(digits: &str, exponent: i32) -> Self {
        let digits = digits.trim_end_matches('0').to_owned();
        Self { before_point: if digits.is_empty() { 0 } else { exponent + 1 }, digits }
    }

    /// From what `{:e}` writes. A text with no exponent, such as `inf`, gives zero.
    pub fn from_scientific(text: &str) -> Self {
        let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
        Self::new(&mantissa.replace('.', ""), exponent.parse().unwrap_or(0))
    }

    /// Whether the number takes no more than `places` digits on either side of the point.
    pub fn fits(&self, places: i32) -> bool {
        self.before_point <= places && self.digits.len() as i32 - self.before_point <= places
    }

    /// The number without an exponent: `1200`, `1.2` or `.012`.
    pub fn plain(&self) -> String {
        let Self { digits, before_point } = self;
        let places = before_point.unsigned_abs() as usize;
        if *before_point < 0 {
            return format!(".{}{digits}", "0".repeat(places));
        }
        match digits.split_at_checked(places) {
            Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
            _ => format!("{digits:0<width$}", width = places.max(1)),
        }
    }

    /// The mantissa, with a point after its first digit, and the exponent.
    pub fn scientific(&self) -> (String, i32) {
        let (first, rest) = self.digits.split_at_checked(1).unwrap_or(("0", ""));
        (format!("{first}.{rest}"), self.before_point - 1)
    }
}

/// Digits in groups of three from the right.
pub fn grouped(whole: &str, separator: char) -> String {
    let mut text = String::new();
    for (index, digit) in whole.chars().enumerate() {
        text.push(digit);
        let remaining = whole.len() - 1 - index;
        if remaining > 0 && remaining.is_multiple_of(3) {
            text.push(separator);
        }
    }
    text
}
