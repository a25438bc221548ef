//! Numbers: their range, the operators, and reading them. An error in arithmetic prints its
//! message, and the run goes on with 0.

use std::cmp::Ordering;

use super::crunched;
use super::messages::{FLOATING_POINT, INTEGER_ERROR, LOG_ARGUMENT, error};
use crate::basic::arithmetic::ArithmeticError;
use crate::basic::fault::{Fault, Message};
use crate::basic::real::Real;
use crate::basic::syntax::ast::{Operator, Type};
use crate::basic::words::Value;
use crate::digits::Digits;

/// The sizes that a number other than 0 can have: from 2 to the power -128, up to 2 to the 127.
const SMALLEST: f64 = 2.938_735_877_055_719e-39;
const TOO_LARGE: f64 = 1.701_411_834_604_692_3e38;

/// An error that the run goes on from.
fn with_zero(fault: Fault) -> ArithmeticError {
    ArithmeticError { fault, substitute: Some(Real::default()) }
}

/// Rounds a value to what a type can hold. `to_whole` is how the dialect makes an integer.
#[inline]
pub fn fit(x: f64, kind: Type, to_whole: fn(f64) -> f64) -> Result<Real, ArithmeticError> {
    if kind == Type::Integer {
        return Ok(f64::from(integer(to_whole(x))?).into());
    }
    if x != 0.0 && !(SMALLEST..TOO_LARGE).contains(&x.abs()) {
        let cause = "a number must be 0, or from 2.9E-39 to 1.7E38 in size";
        return Err(with_zero(error(FLOATING_POINT, cause)));
    }
    // Adding 0 takes the sign off a zero.
    Ok(if kind == Type::Number { (x as f32 + 0.0).into() } else { (x + 0.0).into() })
}

/// A number as sixteen bits, without its fraction.
pub fn integer(x: f64) -> Result<i16, ArithmeticError> {
    i16::try_from(x as i64).map_err(|_| {
        with_zero(error(INTEGER_ERROR, "an integer or a subscript must be from -32768 to 32767"))
    })
}

/// The operators that are not for comparing or for logic.
#[inline]
pub fn calculate(operator: Operator, x: f64, y: f64) -> Result<f64, ArithmeticError> {
    match operator {
        Operator::Add => Ok(x + y),
        Operator::Subtract => Ok(x - y),
        Operator::Multiply => Ok(x * y),
        Operator::Divide if y == 0.0 => Err(division_by_zero("the divisor is 0")),
        Operator::Divide => Ok(x / y),
        Operator::Power if x == 0.0 && y < 0.0 => {
            Err(division_by_zero("this raises 0 to a negative power"))
        }
        Operator::Power if x < 0.0 && y.fract() != 0.0 => {
            Err(with_zero(error(LOG_ARGUMENT, "a negative number has no power that is a fraction")))
        }
        Operator::Power => Ok(x.powf(y)),
        _ => Err(with_zero(Message::Syntax.because("this dialect has no such operator"))),
    }
}

fn division_by_zero(cause: &str) -> ArithmeticError {
    with_zero(Message::DivisionByZero.because(cause))
}

/// The order of two strings, as the VM takes it.
pub fn order(ordering: Ordering) -> Value {
    f64::from(ordering as i8).into()
}

/// The digits that PRINT shows of a number. A tie is rounded up.
pub fn six_digits(x: f64) -> Digits {
    let magnitude = if x == 0.0 { 0.0 } else { x.abs().next_up() };
    Digits::from_scientific(&format!("{magnitude:.5e}"))
}

/// A text as a number, if it is one. Blanks do not count, and nothing is 0.
pub fn parse_number(text: &str) -> Option<Real> {
    let text = crunched(text);
    if text.is_empty() {
        return Some(Real::default());
    }
    // Rust would take "INF" and "NAN" too.
    if text.contains(|c: char| c.is_alphabetic() && c != 'E') {
        return None;
    }
    text.trim_end_matches('%').parse::<f64>().ok().map(Real::from)
}
