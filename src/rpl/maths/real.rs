//! Functions of real numbers that need more than one step.

use super::symbolic::written;
use crate::decimal::{Rounding, Turn, Wide};
use crate::rpl::error::{BAD_VALUE, Outcome};
use crate::rpl::modes::Modes;
use crate::rpl::object::{Object, Real};

/// From here on a factorial overflows, and so does any product of that many of its factors.
const OVERFLOWING_FACTORS: usize = 2_000;

pub fn floor(x: Real) -> Real {
    if x.is_negative() && !x.is_whole() { x.trunc() - Real::from(1) } else { x.trunc() }
}

pub fn sinh(x: Wide) -> Option<Wide> {
    (x.exp_m1()? - (-x).exp_m1()?).checked_div(&2.into())
}

pub fn cosh(x: Wide) -> Option<Wide> {
    (x.exp()? + (-x).exp()?).checked_div(&2.into())
}

pub fn asinh(x: Wide) -> Option<Wide> {
    let square = x.clone() * x.clone();
    let size = (x.abs() + square.checked_div(&((square.clone() + 1.into()).sqrt()? + 1.into()))?)
        .ln_1p()?;
    Some(if x < 0.into() { -size } else { size })
}

pub fn acosh(x: Wide) -> Option<Wide> {
    (x.clone() + (x.clone() * x - 1.into()).sqrt()?).ln()
}

pub fn atanh(x: Wide) -> Option<Wide> {
    (x.ln_1p()? - (-x).ln_1p()?).checked_div(&2.into())
}

/// Γ(x + 1), which has a pole at each negative whole number.
pub fn factorial(x: Real) -> Option<Real> {
    match (x.is_whole(), x.is_negative()) {
        (true, _) => x.factorial(),
        (false, false) => Some(gamma(Wide::from(x) + 1.into())?.round()),
        (false, true) => {
            let sine = ((Wide::from(x) + 1.into()) * 180.into()).sin(Turn::DEGREES)?;
            Some(Wide::pi().checked_div(&(sine * gamma((-x).into())?))?.round())
        }
    }
}

/// Stirling's series, far enough out that its first four terms give 17 digits.
fn gamma(x: Wide) -> Option<Wide> {
    const SHIFT: i64 = 40;
    let skipped = (0..SHIFT).fold(Wide::from(1), |product, k| product * (x.clone() + k.into()));
    let z = x + SHIFT.into();
    let mut series = Wide::from(0);
    for divisor in [-1680, 1260, -360, 12] {
        series = series.checked_div(&(z.clone() * z.clone()))?
            + Wide::from(1).checked_div(&divisor.into())?;
    }
    let root = (Wide::pi() * 2.into()).checked_div(&z)?.sqrt()?;
    ((z.clone() * (z.ln()? - 1.into()) + series.checked_div(&z)?).exp()? * root)
        .checked_div(&skipped)
}

/// PERM, or COMB if the order does not matter.
pub fn selections(all: Real, chosen: Real, is_ordered: bool) -> Outcome<Real> {
    if !all.is_whole() || !chosen.is_whole() || chosen.is_negative() || chosen > all {
        return Err(BAD_VALUE);
    }
    let count = if is_ordered { chosen } else { chosen.min(all - chosen) }
        .whole()
        .min(OVERFLOWING_FACTORS) as i64;
    let step = |product: Wide, k: i64| {
        (product * (Wide::from(all) - k.into()))
            .checked_div(&if is_ordered { 1 } else { k + 1 }.into())
    };
    (0..count).try_fold(Wide::from(1), step).map(|product| product.round()).ok_or(BAD_VALUE)
}

/// RND and TRNC: places, or significant digits if negative, or from 12 on as the display has it.
pub fn shortened(modes: &Modes, x: Real, places: &Object, rounding: Rounding) -> Outcome<Real> {
    let count = places.real()?.abs().to_places(0, Rounding::HalfAway).whole().min(12) as u32;
    Ok(match (places.real()?.is_negative(), count, modes.format()) {
        (true, 1.., _) => x.to_significant(count, rounding),
        (_, ..12, _) => x.to_places(count as i32, rounding),
        (_, _, None) => x,
        (_, _, Some((crate::decimal::Notation::Fixed, places))) => {
            x.to_places(places.into(), rounding)
        }
        (_, _, Some((_, places))) => x.to_significant(u32::from(places) + 1, rounding),
    })
}

/// The simplest fraction that agrees with a number to the places of the display.
pub fn fraction(modes: &Modes, x: Real) -> Outcome<Object> {
    const MOST_TERMS: usize = 40;
    let tolerance = Real::from(1)
        .shifted(-modes.format().map_or(11 - x.magnitude().min(0), |(_, places)| places.into()));
    let [zero, one] = [0, 1].map(Real::from);
    let (mut before, mut latest, mut rest) = ((zero, one), (one, zero), Wide::from(x.abs()));
    for _ in 0..MOST_TERMS {
        let term: Real = rest.trunc().round();
        (before, latest) = (latest, (term * latest.0 + before.0, term * latest.1 + before.1));
        let is_near =
            latest.0.checked_div(latest.1).is_some_and(|value| (value - x.abs()).abs() < tolerance);
        match Wide::from(1).checked_div(&(rest.clone() - rest.trunc())) {
            Some(next) if !is_near => rest = next,
            _ => break,
        }
    }
    if latest.1 == one || !latest.1.is_in_range() {
        return Ok(if latest.1 == one && x.is_negative() {
            -latest.0
        } else if latest.1 == one {
            latest.0
        } else {
            x
        }
        .into());
    }
    let quotient = written("/", &[latest.0.into(), latest.1.into()])?;
    if x.is_negative() { written("NEG", &[quotient]) } else { Ok(quotient) }
}
