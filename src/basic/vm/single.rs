//! A single as the VM holds it. Most numbers in a game are small and whole, and a processor adds,
//! compares and stores its integers several times sooner than its floats. So a single also carries
//! its value as an integer, where that is known. The results are the same either way.

use crate::basic::arithmetic::calculate_fast;
use crate::basic::number::floor;
use crate::basic::syntax::ast::{Operator, Relation};

/// Below this size, singles work out sums, products and `INT(X/Y)` of whole numbers exactly.
pub const WHOLE_LIMIT: i32 = 16_000_000;
/// So large that a sum with it, or an index, is out of range, and needs no check of its own.
const UNKNOWN: i32 = 1 << 30;

#[derive(Clone, Copy, Default)]
pub struct Single {
    pub value: f32,
    /// The same number, or else [`UNKNOWN`], as it always is for -0.
    pub(super) whole: i32,
}

impl From<f32> for Single {
    /// Finds out whether the number is whole.
    #[inline(always)]
    fn from(value: f32) -> Self {
        match Self::exactly(value as i32) {
            Some(whole) if whole.value.to_bits() == value.to_bits() => whole,
            Some(_) | None => Self::float(value),
        }
    }
}

impl Single {
    /// A number that is not worth asking whether it is whole.
    #[inline(always)]
    pub fn float(value: f32) -> Self {
        Self { value, whole: UNKNOWN }
    }

    /// A number that is known to be small, such as a length or a character's code.
    #[inline(always)]
    pub fn small(whole: i32) -> Self {
        Self { value: whole as f32, whole }
    }

    /// BASIC's true is -1.
    #[inline(always)]
    pub fn truth(holds: bool) -> Self {
        Self::small(-i32::from(holds))
    }

    #[inline(always)]
    pub fn exactly(whole: i32) -> Option<Self> {
        if (-WHOLE_LIMIT..WHOLE_LIMIT).contains(&whole) { Some(Self::small(whole)) } else { None }
    }

    /// The number as an integer, if that is known.
    #[inline(always)]
    pub fn known(self) -> Option<i32> {
        if self.whole == UNKNOWN { None } else { Some(self.whole) }
    }

    /// The same, if it fits sixteen bits.
    #[inline(always)]
    pub fn to_integer(self) -> Option<i16> {
        i16::try_from(self.whole).ok()
    }

    /// The same, if it is not negative.
    #[inline(always)]
    pub fn to_count(self) -> Option<usize> {
        if (0..UNKNOWN).contains(&self.whole) { Some(self.whole as usize) } else { None }
    }

    #[inline(always)]
    pub fn relates(self, relation: Relation, other: Self) -> bool {
        if self.whole != UNKNOWN && other.whole != UNKNOWN {
            return relation.holds(&self.whole, &other.whole);
        }
        std::hint::cold_path();
        relation.holds(&self.value, &other.value)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        match self.known() {
            Some(whole) => Self::small(whole.abs()),
            None => Self::float(self.value.abs()),
        }
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        match self.known() {
            Some(0) | None => Self::float(-self.value),
            Some(whole) => Self::small(-whole),
        }
    }

    #[inline(always)]
    pub fn floor(self) -> Self {
        if (0.0..WHOLE_LIMIT as f32).contains(&self.value) {
            return Self::small(self.value as i32);
        }
        std::hint::cold_path();
        Self::float(floor(self.value))
    }

    /// `INT(self/divisor)`, given that quotient.
    #[inline(always)]
    pub fn floor_of_quotient(self, divisor: Self, quotient: Self) -> Self {
        if (0..UNKNOWN).contains(&(self.whole | divisor.whole)) && divisor.whole != 0 {
            Self::small((self.whole.cast_unsigned() / divisor.whole.cast_unsigned()).cast_signed())
        } else {
            quotient.floor()
        }
    }

    /// Applies an operator, unless it fails or the dialect must work it out.
    #[inline(always)]
    #[expect(clippy::wildcard_enum_match_arm, reason = "any operator may be left to `execute`")]
    pub fn calculate<const CHECKED: bool>(self, operator: Operator, other: Self) -> Option<Self> {
        if let Some(result) = calculate_wholes(operator, self.whole, other.whole) {
            return Some(result);
        }
        let a = self.value;
        let b = other.value;
        match operator {
            Operator::And if !CHECKED => Some(if b == 0.0 { Self::default() } else { self }),
            Operator::Or if !CHECKED => Some(if a == 0.0 { other } else { self }),
            _ if CHECKED => calculate_fast(operator, a, b).map(Self::float),
            Operator::Add => Some(Self::float(a + b)),
            Operator::Subtract => Some(Self::float(a - b)),
            Operator::Multiply => Some(Self::float(a * b)),
            Operator::Divide if b != 0.0 => Some(Self::float(a / b)),
            _ => None,
        }
    }

    /// An operator of checked arithmetic that works on sixteen bits, unless it fails or must round.
    #[inline(always)]
    #[expect(clippy::wildcard_enum_match_arm, reason = "any operator may be left to `execute`")]
    pub fn calculate_integers(self, operator: Operator, other: Self) -> Option<Self> {
        let a = self.to_integer()?;
        let b = other.to_integer()?;
        let result = match operator {
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::Modulo => a.checked_rem(b)?,
            Operator::IntegerDivide => a.checked_div(b)?,
            _ => return None,
        };
        Some(Self::small(result.into()))
    }
}

#[inline(always)]
#[expect(clippy::wildcard_enum_match_arm, reason = "the rest are worked out in floats")]
fn calculate_wholes(operator: Operator, a: i32, b: i32) -> Option<Single> {
    match operator {
        Operator::Add => Single::exactly(a.wrapping_add(b)),
        Operator::Subtract if b != UNKNOWN => Single::exactly(a - b),
        // A product of 0 may be -0, or come of a number that is not known.
        Operator::Multiply => match a.checked_mul(b)? {
            0 if !(0..UNKNOWN).contains(&(a | b)) => None,
            product => Single::exactly(product),
        },
        _ => None,
    }
}
