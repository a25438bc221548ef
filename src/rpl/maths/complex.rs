//! Complex numbers with many digits, so that a result is rounded only once.

use std::ops::{Add, Mul, Neg, Sub};

use crate::decimal::{Turn, Wide};
use crate::rpl::error::{INFINITE_RESULT, Outcome};
use crate::rpl::modes::Modes;
use crate::rpl::object::{Complex, Object};

#[derive(Clone)]
pub struct Exact {
    pub re: Wide,
    pub im: Wide,
}

impl From<Complex> for Exact {
    fn from(z: Complex) -> Self {
        Self { re: z.re.into(), im: z.im.into() }
    }
}

impl From<Wide> for Exact {
    fn from(re: Wide) -> Self {
        Self { re, im: 0.into() }
    }
}

impl From<i64> for Exact {
    fn from(re: i64) -> Self {
        Wide::from(re).into()
    }
}

impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Neg for Exact {
    type Output = Self;

    fn neg(self) -> Self {
        Self { re: -self.re, im: -self.im }
    }
}

impl Sub for Exact {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Mul for Exact {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            re: self.re.clone() * other.re.clone() - self.im.clone() * other.im.clone(),
            im: self.re * other.im + self.im * other.re,
        }
    }
}

/// A complex function of one number. It has no value only at its poles.
pub fn of(
    modes: &mut Modes,
    z: &Object,
    function: impl FnOnce(Exact) -> Option<Exact>,
) -> Outcome<Object> {
    Ok(function(z.scalar()?.into()).ok_or(INFINITE_RESULT)?.rounded(modes)?.into())
}

impl Exact {
    pub fn rounded(&self, modes: &mut Modes) -> Outcome<Complex> {
        Ok(Complex { re: modes.fitted(self.re.round())?, im: modes.fitted(self.im.round())? })
    }

    pub fn is_zero(&self) -> bool {
        self.re.is_zero() && self.im.is_zero()
    }

    /// The square of its size.
    pub fn norm(&self) -> Wide {
        self.re.clone() * self.re.clone() + self.im.clone() * self.im.clone()
    }

    pub fn conjugate(self) -> Self {
        Self { re: self.re, im: -self.im }
    }

    pub fn times_i(self) -> Self {
        Self { re: -self.im, im: self.re }
    }

    pub fn over(self, divisor: impl Into<Self>) -> Option<Self> {
        let divisor = divisor.into();
        let (size, scaled) = if divisor.im.is_zero() {
            (divisor.re, self)
        } else {
            (divisor.norm(), self * divisor.conjugate())
        };
        Some(Self { re: scaled.re.checked_div(&size)?, im: scaled.im.checked_div(&size)? })
    }

    pub fn sqrt(self) -> Option<Self> {
        if self.is_zero() {
            return Some(self);
        }
        let larger = (self.norm().sqrt()? + self.re.abs()).checked_div(&2.into())?.sqrt()?;
        let smaller = self.im.abs().checked_div(&(larger.clone() * 2.into()))?;
        let (re, im) = if self.re < 0.into() { (smaller, larger) } else { (larger, smaller) };
        Some(Self { re, im: if self.im < 0.into() { -im } else { im } })
    }

    pub fn ln(self) -> Option<Self> {
        Some(Self {
            re: self.norm().ln()?.checked_div(&2.into())?,
            im: self.im.atan2(&self.re, Turn::Radians)?,
        })
    }

    pub fn exp(self) -> Option<Self> {
        Wide::rectangular(self.im, self.re.exp()?, Turn::Radians).map(|(im, re)| Self { re, im })
    }

    pub fn pow(self, exponent: Self) -> Option<Self> {
        (self.ln()? * exponent).exp()
    }

    pub fn sinh(self) -> Option<Self> {
        (self.clone().exp()? - (-self).exp()?).over(2)
    }

    pub fn cosh(self) -> Option<Self> {
        (self.clone().exp()? + (-self).exp()?).over(2)
    }

    pub fn tanh(self) -> Option<Self> {
        self.clone().sinh()?.over(self.cosh()?)
    }

    pub fn asinh(self) -> Option<Self> {
        (self.clone() + (self.clone() * self + 1.into()).sqrt()?).ln()
    }

    pub fn acosh(self) -> Option<Self> {
        // Between -1 and 1 the logarithm would leave a residue in the real part.
        if let Some(angle) = self.re.acos(Turn::Radians).filter(|_| self.im.is_zero()) {
            return Some(Self::from(angle).times_i());
        }
        (self.clone() + (self.clone() + 1.into()).sqrt()? * (self - 1.into()).sqrt()?).ln()
    }

    pub fn atanh(self) -> Option<Self> {
        (self.clone() + 1.into()).over(Self::from(1) - self)?.ln()?.over(2)
    }

    /// The circular function that goes with an odd hyperbolic one.
    pub fn circular(self, hyperbolic: fn(Self) -> Option<Self>) -> Option<Self> {
        hyperbolic(self.times_i()).map(|z| -z.times_i())
    }
}
