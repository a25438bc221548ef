//! Numbers with digits to spare, for what is worked out in several steps and rounded once.

use std::ops::{Add, Mul, Neg, Sub};

use dashu_float::round::mode::HalfAway;
use dashu_float::{Context, DBig, FpResult};

use super::{Decimal, Precision, effort};

const CONTEXT: Context<HalfAway> = Context::new(32);
/// A result is first rounded to this many digits, which removes the error of the steps before, so
/// that one which is exactly a tie is seen to be.
const TRUSTED_DIGITS: usize = 27;
/// e to this power is far outside any calculator's range, and still quick to work out.
const LARGEST_POWER: i64 = 5_000;
/// The effort of making any number, and of a transcendental function.
const NUMBER_EFFORT: usize = 20;
const FUNCTION_EFFORT: usize = 3_000;

/// What an angle is measured in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Radians,
    /// So many to the full circle. A right angle is then exact.
    Of(usize),
}

impl Turn {
    pub const DEGREES: Self = Self::Of(360);
    pub const GRADS: Self = Self::Of(400);

    /// As a calculator's two flags say. With neither it is degrees.
    pub fn from_flags(is_radians: bool, is_grads: bool) -> Self {
        if is_radians { Self::Radians } else { Self::Of(if is_grads { 400 } else { 360 }) }
    }
}

/// Each function gives `None` outside its domain.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub struct Wide(DBig);

fn finite(result: FpResult<DBig>) -> Option<Wide> {
    effort::spend(FUNCTION_EFFORT);
    result
        .ok()
        .map(|rounded| rounded.value())
        .filter(|value| value.repr().is_finite())
        .map(Wide::new)
}

impl Wide {
    fn new(value: DBig) -> Self {
        effort::spend(NUMBER_EFFORT);
        // A negative zero would put an angle on the wrong side of the axis.
        let value = if value.repr().is_neg_zero() { DBig::ZERO } else { value };
        Self(value.with_precision(CONTEXT.precision()).value())
    }

    pub fn pi() -> Self {
        Self::new(DBig::pi(CONTEXT.precision()))
    }

    pub fn round<P: Precision>(&self) -> Decimal<P> {
        let (digits, exponent) =
            self.0.clone().with_precision(TRUSTED_DIGITS).value().into_repr().into_parts();
        let digits = i128::try_from(digits).unwrap_or_default();
        let excess =
            digits.unsigned_abs().checked_ilog10().unwrap_or(0).saturating_sub(P::DIGITS + 1);
        let (size, unit) = (digits.unsigned_abs(), 10_u128.pow(excess));
        let marked = (size / unit) as u64 * 10 + u64::from(!size.is_multiple_of(unit));
        Decimal::new(digits < 0, marked, exponent as i32 + excess as i32 - 1, P::ROUNDING)
    }

    pub fn abs(&self) -> Self {
        if self.0 < DBig::ZERO { -self.clone() } else { self.clone() }
    }

    pub fn is_zero(&self) -> bool {
        self.0 == DBig::ZERO
    }

    pub fn trunc(&self) -> Self {
        Self::new(self.0.trunc())
    }

    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (divisor.0 != DBig::ZERO).then(|| Self::new(&self.0 / &divisor.0))
    }

    pub fn sqrt(&self) -> Option<Self> {
        finite(CONTEXT.sqrt(self.0.repr()))
    }

    pub fn ln(&self) -> Option<Self> {
        finite(CONTEXT.ln(self.0.repr(), None))
    }

    pub fn ln_1p(&self) -> Option<Self> {
        finite(CONTEXT.ln_1p(self.0.repr(), None))
    }

    pub fn log10(&self) -> Option<Self> {
        finite(CONTEXT.log10(self.0.repr(), None))
    }

    pub fn exp(&self) -> Option<Self> {
        finite(CONTEXT.exp(self.bounded().repr(), None))
    }

    pub fn exp_m1(&self) -> Option<Self> {
        finite(CONTEXT.exp_m1(self.bounded().repr(), None))
    }

    fn bounded(&self) -> DBig {
        self.0.clone().clamp(DBig::from(-LARGEST_POWER), DBig::from(LARGEST_POWER))
    }

    /// A number above zero to any power.
    pub fn pow(&self, exponent: &Self) -> Option<Self> {
        (self.ln()? * exponent.clone()).exp()
    }

    pub fn sin(&self, turn: Turn) -> Option<Self> {
        finite(match turn {
            Turn::Radians => CONTEXT.sin(self.0.repr(), None),
            Turn::Of(units) => CONTEXT.sin_unit(self.0.repr(), units, None),
        })
    }

    pub fn cos(&self, turn: Turn) -> Option<Self> {
        finite(match turn {
            Turn::Radians => CONTEXT.cos(self.0.repr(), None),
            Turn::Of(units) => CONTEXT.cos_unit(self.0.repr(), units, None),
        })
    }

    pub fn tan(&self, turn: Turn) -> Option<Self> {
        self.sin(turn)?.checked_div(&self.cos(turn)?)
    }

    pub fn asin(&self, turn: Turn) -> Option<Self> {
        finite(CONTEXT.asin(self.0.repr(), None))?.radians_to(turn)
    }

    pub fn acos(&self, turn: Turn) -> Option<Self> {
        finite(CONTEXT.acos(self.0.repr(), None))?.radians_to(turn)
    }

    pub fn atan(&self, turn: Turn) -> Option<Self> {
        finite(CONTEXT.atan(self.0.repr(), None))?.radians_to(turn)
    }

    /// The angle of the point whose y this is.
    pub fn atan2(&self, x: &Self, turn: Turn) -> Option<Self> {
        finite(CONTEXT.atan2(self.0.repr(), x.0.repr(), None))?.radians_to(turn)
    }

    /// From an angle and a radius to y and x.
    pub fn rectangular(angle: Self, radius: Self, turn: Turn) -> Option<(Self, Self)> {
        Some((radius.clone() * angle.sin(turn)?, radius * angle.cos(turn)?))
    }

    /// From y and x to an angle and a radius. The angle of the origin is 0.
    pub fn polar(y: Self, x: Self, turn: Turn) -> Option<(Self, Self)> {
        let angle = y.atan2(&x, turn).unwrap_or(Self::from(0));
        Some((angle, (x.clone() * x + y.clone() * y).sqrt()?))
    }

    pub fn radians_to(self, turn: Turn) -> Option<Self> {
        match turn {
            Turn::Radians => Some(self),
            Turn::Of(units) => {
                (self * Self::from(units as i64)).checked_div(&(Self::pi() * Self::from(2)))
            }
        }
    }
}

impl From<i64> for Wide {
    fn from(value: i64) -> Self {
        Self::new(value.into())
    }
}

impl<P: Precision> From<Decimal<P>> for Wide {
    fn from(x: Decimal<P>) -> Self {
        Self::new(DBig::from_parts(x.mantissa.into(), x.exponent as isize))
    }
}

impl Add for Wide {
    type Output = Self;

    /// Exactly, and then rounded: at a limited precision the library's sum can be off by one.
    fn add(self, other: Self) -> Self {
        Self::new(self.0.with_precision(0).value() + other.0.with_precision(0).value())
    }
}

impl Neg for Wide {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.0)
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.0 * other.0)
    }
}
