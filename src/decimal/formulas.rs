//! Formulas that every HP calculator shares. Each gives `None` outside its domain.

use super::{Decimal, Precision, Wide};

impl<P: Precision> Decimal<P> {
    /// A real power of a number other than zero.
    pub fn power(self, exponent: Self) -> Option<Self> {
        if self.is_negative() && !exponent.is_whole() {
            return None;
        }
        let size: Self = Wide::from(self.abs()).pow(&exponent.into())?.round();
        let is_negative = self.is_negative() && !exponent.modulo(Self::from(2)).is_zero();
        Some(if is_negative { -size } else { size })
    }

    pub fn percent_change(self, to: Self) -> Option<Self> {
        Some((Wide::from(to) - self.into()).checked_div(&self.shifted(-2).into())?.round())
    }

    /// The product stops early once it is certain to be out of range.
    pub fn factorial(self) -> Option<Self> {
        if !self.is_whole() || self.is_negative() {
            return None;
        }
        let factors = 1..=self.whole().min(P::MAX_EXPONENT as usize) as i64;
        Some(factors.fold(Wide::from(1), |product, factor| product * factor.into()).round())
    }

    /// Decimal hours as H.MMSS.
    pub fn to_hms(self) -> Option<Self> {
        Some(to_clock(Wide::from(self) * Wide::from(3600))?.round())
    }

    /// H.MMSS as decimal hours.
    pub fn to_hours(self) -> Option<Self> {
        Some(to_seconds(self.into()).checked_div(&Wide::from(3600))?.round())
    }

    pub fn add_hms(self, other: Self) -> Option<Self> {
        Some(to_clock(to_seconds(self.into()) + to_seconds(other.into()))?.round())
    }

    pub fn to_radians(self) -> Option<Self> {
        Some((Wide::from(self) * Wide::pi()).checked_div(&Wide::from(180))?.round())
    }

    /// Splits a control number such as `bbb.eeeii` into its whole part and two fields, of `first`
    /// and `second` digits.
    pub fn fields(self, first: u32, second: u32) -> [usize; 3] {
        let fraction = self.fract().units((first + second) as i32).unwrap_or(0) as usize;
        [self.whole(), fraction / 10_usize.pow(second), fraction % 10_usize.pow(second)]
    }
}

/// H.MMSS as seconds.
fn to_seconds(time: Wide) -> Wide {
    let hours = time.trunc();
    let rest = (time - hours.clone()) * Wide::from(100);
    let minutes = rest.trunc();
    hours * Wide::from(3600) + minutes.clone() * Wide::from(60) + (rest - minutes) * Wide::from(100)
}

/// Seconds as H.MMSS.
fn to_clock(seconds: Wide) -> Option<Wide> {
    let sixty = Wide::from(60);
    let minutes = seconds.checked_div(&sixty)?.trunc();
    let hours = minutes.checked_div(&sixty)?.trunc();
    let in_hour = (minutes.clone() - hours.clone() * sixty.clone()) * Wide::from(100)
        + (seconds - minutes * sixty);
    Some(hours + in_hour.checked_div(&Wide::from(10_000))?)
}
