//! Complex numbers with many digits, so that a result is rounded only once.

use std::ops::{Add, Mul, Neg, Sub};

use crate::decimal::{AngleUnit, Wide};
use crate::rpl::error::{INFINITE_RESULT, Outcome};
use crate::rpl::modes::Modes;
use crate::rpl::object::{Complex, Object};

/// A complex number whose parts are [`Wide`].
#[derive(Clone)]
pub struct WideComplex {
    pub re: Wide,
    pub im: Wide,
}

impl From<Complex> for WideComplex {
    fn from(z: Complex) -> Self {
        Self { re: z.re.into(), im: z.im.into() }
    }
}

impl From<Wide> for WideComplex {
    fn from(re: Wide) -> Self {
        Self { re, im: 0.into() }
    }
}

impl From<i64> for WideComplex {
    fn from(re: i64) -> Self {
        Wide::from(re).into()
    }
}

impl Add for WideComplex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Neg for WideComplex {
    type Output = Self;

    fn neg(self) -> Self {
        Self { re: -self.re, im: -self.im }
    }
}

impl Sub for WideComplex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Mul for WideComplex {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            re: self.re.clone() * other.re.clone() - self.im.clone() * other.im.clone(),
            im: self.re * other.im + self.im * other.re,
        }
    }
}

/// Applies a complex function to a number, and rounds the result. The function gives `None` only
/// at its poles.
pub fn apply(
    modes: &mut Modes,
    z: &Object,
    function: impl FnOnce(WideComplex) -> Option<WideComplex>,
) -> Outcome<Object> {
    let result = function(z.scalar()?.into()).ok_or(INFINITE_RESULT)?;
    Ok(result.rounded(modes)?.into())
}

impl WideComplex {
    pub fn rounded(&self, modes: &mut Modes) -> Outcome<Complex> {
        Ok(Complex {
            re: modes.fit_to_range(self.re.round())?,
            im: modes.fit_to_range(self.im.round())?,
        })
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

    pub fn checked_div(self, divisor: impl Into<Self>) -> Option<Self> {
        let divisor = divisor.into();
        if divisor.im.is_zero() {
            return self.div_by_real(&divisor.re);
        }
        let norm = divisor.norm();
        (self * divisor.conjugate()).div_by_real(&norm)
    }

    fn div_by_real(self, divisor: &Wide) -> Option<Self> {
        Some(Self { re: self.re.checked_div(divisor)?, im: self.im.checked_div(divisor)? })
    }

    pub fn sqrt(self) -> Option<Self> {
        if self.is_zero() {
            return Some(self);
        }
        let larger = (self.norm().sqrt()? + self.re.abs()).checked_div(&2.into())?.sqrt()?;
        let smaller = self.im.abs().checked_div(&(larger.clone() * 2.into()))?;
        let mut root = if self.re < 0.into() {
            Self { re: smaller, im: larger }
        } else {
            Self { re: larger, im: smaller }
        };
        if self.im < 0.into() {
            root.im = -root.im;
        }
        Some(root)
    }

    pub fn ln(self) -> Option<Self> {
        Some(Self {
            re: self.norm().ln()?.checked_div(&2.into())?,
            im: self.im.atan2(&self.re, AngleUnit::Radians)?,
        })
    }

    pub fn log10(self) -> Option<Self> {
        self.ln()?.checked_div(Wide::from(10).ln()?)
    }

    pub fn exp(self) -> Option<Self> {
        Wide::rectangular(self.im, self.re.exp()?, AngleUnit::Radians)
            .map(|(im, re)| Self { re, im })
    }

    pub fn pow(self, exponent: Self) -> Option<Self> {
        (self.ln()? * exponent).exp()
    }

    pub fn sinh(self) -> Option<Self> {
        (self.clone().exp()? - (-self).exp()?).checked_div(2)
    }

    pub fn cosh(self) -> Option<Self> {
        (self.clone().exp()? + (-self).exp()?).checked_div(2)
    }

    pub fn tanh(self) -> Option<Self> {
        self.clone().sinh()?.checked_div(self.cosh()?)
    }

    pub fn asinh(self) -> Option<Self> {
        (self.clone() + (self.clone() * self + 1.into()).sqrt()?).ln()
    }

    pub fn acosh(self) -> Option<Self> {
        // Between -1 and 1 the logarithm would leave a residue in the real part.
        if let Some(angle) = self.re.acos(AngleUnit::Radians)
            && self.im.is_zero()
        {
            return Some(Self::from(angle).times_i());
        }
        (self.clone() + (self.clone() + 1.into()).sqrt()? * (self - 1.into()).sqrt()?).ln()
    }

    pub fn atanh(self) -> Option<Self> {
        (self.clone() + 1.into()).checked_div(Self::from(1) - self)?.ln()?.checked_div(2)
    }

    pub fn sin(self) -> Option<Self> {
        self.circular(Self::sinh)
    }

    pub fn cos(self) -> Option<Self> {
        self.times_i().cosh()
    }

    pub fn tan(self) -> Option<Self> {
        self.circular(Self::tanh)
    }

    pub fn asin(self) -> Option<Self> {
        self.circular(Self::asinh)
    }

    pub fn acos(self) -> Option<Self> {
        Some(Self::from(Wide::pi()).checked_div(2)? - self.asin()?)
    }

    pub fn atan(self) -> Option<Self> {
        self.circular(Self::atanh)
    }

    /// The circular function that goes with an odd hyperbolic one.
    fn circular(self, hyperbolic: fn(Self) -> Option<Self>) -> Option<Self> {
        hyperbolic(self.times_i()).map(|z| -z.times_i())
    }
}
