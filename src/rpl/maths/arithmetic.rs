//! The operators, for every pair of kinds of object that they take.

use std::cmp::Ordering;

use super::complex::{self, Exact};
use super::matrix;
use super::pausing::finish;
use super::symbolic::is_operand;
use crate::decimal::{Rounding, Wide};
use crate::rpl::charset::encode;
use crate::rpl::error::{BAD_TYPE, BAD_VALUE, Outcome, UNDEFINED_RESULT};
use crate::rpl::modes::Modes;
use crate::rpl::object::{Object, Real};

/// A real number as a binary integer: rounded, and within its range.
pub fn bits(x: Real) -> u64 {
    x.to_places(0, Rounding::HalfAway).max(Real::ZERO).units(0).unwrap_or(u64::MAX)
}

/// What is left when neither is an array and they are not both real.
fn mixed(
    modes: &mut Modes,
    a: &Object,
    b: &Object,
    binary: fn(u64, u64) -> u64,
    exact: fn(Exact, Exact) -> Option<Exact>,
) -> Outcome<Object> {
    if matches!(a, Object::Binary(_)) || matches!(b, Object::Binary(_)) {
        let word = |object: &Object| {
            if let Object::Binary(word) = object { Ok(*word) } else { object.real().map(bits) }
                .map(|word| modes.masked(word))
        };
        return Ok(Object::Binary(modes.masked(binary(word(a)?, word(b)?))));
    }
    let second = b.scalar()?.into();
    complex::of(modes, a, |first| exact(first, second))
}

pub fn add(modes: &mut Modes, a: &Object, b: &Object) -> Outcome<Object> {
    let codes = |object: &Object| match object {
        Object::Text(codes) => codes.to_vec(),
        other => encode(&other.within_list(modes)),
    };
    match (a, b) {
        (Object::Real(a), Object::Real(b)) => modes.fitted(*a + *b).map(Object::Real),
        (Object::List(_), _) | (_, Object::List(_)) => Object::list([a.each(), b.each()].concat()),
        (Object::Text(_), _) | (_, Object::Text(_)) => Object::text([codes(a), codes(b)].concat()),
        (Object::Array(a), Object::Array(b)) => matrix::pairwise(a, b, |a, b| add(modes, a, b)),
        _ => mixed(modes, a, b, u64::wrapping_add, |a, b| Some(a + b)),
    }
}

pub fn subtract(modes: &mut Modes, a: &Object, b: &Object) -> Outcome<Object> {
    match (a, b) {
        (Object::Real(a), Object::Real(b)) => modes.fitted(*a - *b).map(Object::Real),
        (Object::Array(a), Object::Array(b)) => {
            matrix::pairwise(a, b, |a, b| subtract(modes, a, b))
        }
        _ => mixed(modes, a, b, u64::wrapping_sub, |a, b| Some(a - b)),
    }
}

pub fn multiply(modes: &mut Modes, a: &Object, b: &Object) -> Outcome<Object> {
    match (a, b) {
        (Object::Real(a), Object::Real(b)) => modes.fitted(*a * *b).map(Object::Real),
        (Object::Array(a), Object::Array(b)) => finish(matrix::product(modes, a, b)),
        (Object::Array(array), factor) | (factor, Object::Array(array)) => {
            matrix::each(array, |element| multiply(modes, element, factor))
        }
        _ => mixed(modes, a, b, u64::wrapping_mul, |a, b| Some(a * b)),
    }
}

pub fn divide(modes: &mut Modes, a: &Object, b: &Object) -> Outcome<Object> {
    match (a, b) {
        (Object::Real(a), Object::Real(b)) => match a.checked_div(*b) {
            Some(quotient) => modes.fitted(quotient).map(Object::Real),
            None if a.is_zero() => Err(UNDEFINED_RESULT),
            None => modes.infinity(a.is_negative()).map(Object::Real),
        },
        (Object::Array(right), Object::Array(square)) => {
            finish(matrix::solve(modes, square, right))
        }
        (Object::Array(array), _) => matrix::each(array, |element| divide(modes, element, b)),
        _ => mixed(modes, a, b, |a, b| a.checked_div(b).unwrap_or(0), Exact::over),
    }
}

pub fn power(modes: &mut Modes, a: &Object, b: &Object) -> Outcome<Object> {
    /// Up to here a complex power is a product, which leaves no residue in a part that is zero.
    const LARGEST_PRODUCT: usize = 64;
    let (base, exponent) = (a.scalar()?, b.scalar()?);
    if base.re.is_zero() && base.im.is_zero() {
        return if exponent.re.is_negative() {
            modes.infinity(false).map(Object::Real)
        } else {
            Ok(Object::truth(exponent.re.is_zero()))
        };
    }
    match (a, b) {
        (Object::Real(a), Object::Real(b)) if let Some(power) = a.power(*b) => {
            modes.fitted(power).map(Object::Real)
        }
        (Object::Real(a), Object::Real(b)) => complex::of(modes, &Object::count(1), |_| {
            let (angle, size) =
                (Wide::from(*b) * 180.into(), Wide::from(a.abs()).pow(&(*b).into())?);
            Wide::rectangular(angle, size, crate::decimal::Turn::DEGREES)
                .map(|(im, re)| Exact { re, im })
        }),
        (_, Object::Real(b)) if b.is_whole() && b.whole() <= LARGEST_PRODUCT => {
            complex::of(modes, a, |z| {
                let product = (0..b.whole()).fold(Exact::from(1), |product, _| product * z.clone());
                if b.is_negative() { Exact::from(1).over(product) } else { Some(product) }
            })
        }
        _ => complex::of(modes, a, |z| z.pow(exponent.into())),
    }
}

pub fn root(modes: &mut Modes, a: &Object, b: &Object) -> Outcome<Object> {
    let (x, degree) = (a.real()?, b.real()?);
    let exponent = Wide::from(1).checked_div(&degree.into()).ok_or(BAD_VALUE)?;
    if x.is_negative() && degree.abs().modulo(Real::from(2)) != Real::from(1) {
        return complex::of(modes, a, |z| z.pow(exponent.into()));
    }
    let size =
        if x.is_zero() { x } else { Wide::from(x.abs()).pow(&exponent).ok_or(BAD_VALUE)?.round() };
    modes.fitted(if x.is_negative() { -size } else { size }).map(Object::Real)
}

/// A function that works on each part of a complex number, and on each element of an array.
pub fn partwise(object: &Object, function: &dyn Fn(Real) -> Outcome<Real>) -> Outcome<Object> {
    match object {
        Object::Array(array) => matrix::each(array, |element| partwise(element, function)),
        Object::Complex(z) => {
            Ok(crate::rpl::object::Complex { re: function(z.re)?, im: function(z.im)? }.into())
        }
        other => function(other.real()?).map(Object::Real),
    }
}

pub fn size(modes: &mut Modes, object: &Object) -> Outcome<Object> {
    let norm = match object {
        Object::Real(x) => return Ok(x.abs().into()),
        Object::Array(array) => {
            array.elements.iter().fold(Wide::from(0), |sum, &z| sum + Exact::from(z).norm())
        }
        other => Exact::from(other.scalar()?).norm(),
    };
    modes.fitted(norm.sqrt().ok_or(BAD_VALUE)?.round()).map(Object::Real)
}

pub fn order(modes: &Modes, a: &Object, b: &Object) -> Outcome<Ordering> {
    match (a.untagged(), b.untagged()) {
        (Object::Real(a), Object::Real(b)) => Ok(a.cmp(b)),
        (Object::Text(a), Object::Text(b)) => Ok(a.cmp(b)),
        (Object::Binary(a), Object::Binary(b)) => Ok(modes.masked(*a).cmp(&modes.masked(*b))),
        _ => Err(BAD_TYPE),
    }
}

/// Fails where the comparison is to become an algebraic.
pub fn are_equal(modes: &Modes, a: &Object, b: &Object) -> Outcome<bool> {
    if is_operand(a) && is_operand(b) {
        return Ok(a.scalar()? == b.scalar()?);
    }
    Ok(order(modes, a, b).map_or(a == b, Ordering::is_eq))
}

/// AND, OR and XOR: of truths, of binary integers, or of each character of two strings.
pub fn logic(
    modes: &Modes,
    a: &Object,
    b: &Object,
    combine: fn(u64, u64) -> u64,
) -> Outcome<Object> {
    match (a, b) {
        (Object::Real(a), Object::Real(b)) => {
            Ok(Object::truth(combine((!a.is_zero()).into(), (!b.is_zero()).into()) & 1 == 1))
        }
        (Object::Binary(a), Object::Binary(b)) => Ok(Object::Binary(modes.masked(combine(*a, *b)))),
        (Object::Text(a), Object::Text(b)) if a.len() != b.len() => Err(BAD_VALUE),
        (Object::Text(a), Object::Text(b)) => Object::text(
            a.iter()
                .zip(b.iter())
                .map(|(&a, &b)| combine(a.into(), b.into()) as u8)
                .collect::<Vec<_>>(),
        ),
        _ => Err(BAD_TYPE),
    }
}
