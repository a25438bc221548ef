//! Numbers with digits to spare, for what is worked out in several steps and rounded once.

use std::ops::{Add, Mul, Neg, Sub};

use dashu_float::round::mode::HalfAway;
use dashu_float::{Context, DBig, FpResult};

use super::{Decimal, Precision, effort};

const CONTEXT: Context<HalfAway> = Context::new(32);
/// A result is first rounded to this many digits. That removes the error of the earlier steps, so
/// that an exact tie is rounded as a tie.
const TRUSTED_DIGITS: usize = 27;
/// e to this power is far outside any calculator's range, and still quick to work out.
const LARGEST_POWER: i64 = 5_000;
/// The effort of making any number, and of a transcendental function.
const NUMBER_EFFORT: usize = 20;
const FUNCTION_EFFORT: usize = 3_000;

/// The unit that angles are measured in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AngleUnit {
    Radians,
    /// This many units make the full circle. A right angle is then exact.
    Of(usize),
}

impl AngleUnit {
    pub const DEGREES: Self = Self::Of(360);
    pub const GRADS: Self = Self::Of(400);

    /// The unit that a calculator's RAD and GRAD flags select. With neither it is degrees.
    pub fn from_flags(is_radians: bool, is_grads: bool) -> Self {
        if is_radians {
            Self::Radians
        } else if is_grads {
            Self::GRADS
        } else {
            Self::DEGREES
        }
    }
}

/// A decimal number of 32 digits. Each function gives `None` outside its domain.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub struct Wide(DBig);

/// Charges the effort of a transcendental function, and takes its result if that is finite.
fn finite(result: FpResult<DBig>) -> Option<Wide> {
    effort::spend(FUNCTION_EFFORT);
    let value = result.ok()?.value();
    if value.repr().is_finite() { Some(Wide::new(value)) } else { None }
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

    /// Rounds to a machine's precision.
    pub fn round<P: Precision>(&self) -> Decimal<P> {
        let (mantissa, exponent) =
            self.0.clone().with_precision(TRUSTED_DIGITS).value().into_repr().into_parts();
        // The trusted digits always fit in 128 bits.
        let mantissa = i128::try_from(mantissa).unwrap_or(0);
        let digits = mantissa.unsigned_abs();
        // To fit in 64 bits, the excess digits are replaced by one sticky digit.
        let excess = digits.checked_ilog10().unwrap_or(0).saturating_sub(P::DIGITS + 1);
        let unit = 10_u128.pow(excess);
        let shortened = (digits / unit) as u64 * 10 + u64::from(!digits.is_multiple_of(unit));
        Decimal::new(mantissa < 0, shortened, exponent as i32 + excess as i32 - 1, P::ROUNDING)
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
        if divisor.is_zero() { None } else { Some(Self::new(&self.0 / &divisor.0)) }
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

    /// The value, clamped to a power of e that is quick to work out.
    fn bounded(&self) -> DBig {
        self.0.clone().clamp(DBig::from(-LARGEST_POWER), DBig::from(LARGEST_POWER))
    }

    /// A number above zero to any power.
    pub fn pow(&self, exponent: &Self) -> Option<Self> {
        (self.ln()? * exponent.clone()).exp()
    }

    pub fn sin(&self, unit: AngleUnit) -> Option<Self> {
        finite(match unit {
            AngleUnit::Radians => CONTEXT.sin(self.0.repr(), None),
            AngleUnit::Of(units) => CONTEXT.sin_unit(self.0.repr(), units, None),
        })
    }

    pub fn cos(&self, unit: AngleUnit) -> Option<Self> {
        finite(match unit {
            AngleUnit::Radians => CONTEXT.cos(self.0.repr(), None),
            AngleUnit::Of(units) => CONTEXT.cos_unit(self.0.repr(), units, None),
        })
    }

    pub fn tan(&self, unit: AngleUnit) -> Option<Self> {
        self.sin(unit)?.checked_div(&self.cos(unit)?)
    }

    pub fn asin(&self, unit: AngleUnit) -> Option<Self> {
        finite(CONTEXT.asin(self.0.repr(), None))?.radians_to(unit)
    }

    pub fn acos(&self, unit: AngleUnit) -> Option<Self> {
        finite(CONTEXT.acos(self.0.repr(), None))?.radians_to(unit)
    }

    pub fn atan(&self, unit: AngleUnit) -> Option<Self> {
        finite(CONTEXT.atan(self.0.repr(), None))?.radians_to(unit)
    }

    /// The angle of the point (`x`, `self`).
    pub fn atan2(&self, x: &Self, unit: AngleUnit) -> Option<Self> {
        finite(CONTEXT.atan2(self.0.repr(), x.0.repr(), None))?.radians_to(unit)
    }

    /// From an angle and a radius to y and x.
    pub fn rectangular(angle: Self, radius: Self, unit: AngleUnit) -> Option<(Self, Self)> {
        Some((radius.clone() * angle.sin(unit)?, radius * angle.cos(unit)?))
    }

    /// From y and x to an angle and a radius. The angle of the origin is 0.
    pub fn polar(y: Self, x: Self, unit: AngleUnit) -> Option<(Self, Self)> {
        let angle = y.atan2(&x, unit).unwrap_or(Self::from(0));
        Some((angle, (x.clone() * x + y.clone() * y).sqrt()?))
    }

    /// Converts an angle from radians to another unit.
    pub fn radians_to(self, unit: AngleUnit) -> Option<Self> {
        match unit {
            AngleUnit::Radians => Some(self),
            AngleUnit::Of(units) => {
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

    /// Adds exactly, and then rounds: at a limited precision the library's sum can be off by one.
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
