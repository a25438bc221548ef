//! The digits of a number as text. Each machine has its own rule for when to use an exponent.

/// The significant digits of a size, and where its point is.
pub struct Digits {
    /// Without trailing zeros, so zero has none.
    pub digits: String,
    /// How many places stand before the point. It is 0 for .5, and -1 for .05.
    pub before_point: i32,
}

impl Digits {
    pub fn new(digits: &str, exponent: i32) -> Self {
        let digits = digits.trim_end_matches('0').to_owned();
        Self { before_point: if digits.is_empty() { 0 } else { exponent + 1 }, digits }
    }

    /// From what `{:e}` writes.
    pub fn from_scientific(text: &str) -> Self {
        let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
        Self::new(&mantissa.replace('.', ""), exponent.parse().unwrap_or(0))
    }

    /// Whether it takes no more than so many places on either side of the point.
    pub fn fits(&self, places: i32) -> bool {
        self.before_point <= places && self.digits.len() as i32 - self.before_point <= places
    }

    /// `1200`, `1.2` or `.012`.
    pub fn plain(&self) -> String {
        let Self { digits, before_point } = self;
        let whole = before_point.unsigned_abs() as usize;
        match digits.split_at_checked(whole) {
            _ if *before_point < 0 => format!(".{}{digits}", "0".repeat(whole)),
            Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
            _ => format!("{digits:0<0$}", whole.max(1)),
        }
    }

    /// The first digit and a point and the others, and the exponent that goes with them.
    pub fn scientific(&self) -> (String, i32) {
        let (first, rest) = self.digits.split_at_checked(1).unwrap_or(("0", ""));
        (format!("{first}.{rest}"), self.before_point - 1)
    }
}

/// Digits in groups of three from the right.
pub fn grouped(whole: &str, separator: char) -> String {
    let digits = whole.chars().zip((0..whole.len()).rev());
    digits
        .flat_map(|(digit, after)| {
            [Some(digit), (after > 0 && after % 3 == 0).then_some(separator)]
        })
        .flatten()
        .collect()
}
