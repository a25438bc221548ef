//! The operators. All work in double precision, and the result is then fitted to its type, which
//! rounds a single just as working in singles would.

use super::errors::{DIVISION_BY_ZERO, FUNCTION_CALL, OVERFLOW, error};
use super::number::{LARGEST, SMALLEST, format};
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::{Operator, Type};

/// An error, and if the program can go on from it, the value that stands in for the result.
pub type Trouble = (Fault, Option<f64>);

fn largest(kind: Type, like: f64) -> f64 {
    (if kind == Type::Double { LARGEST } else { (LARGEST as f32).next_down().into() }).copysign(like)
}

/// A value as a variable of a type holds it.
#[inline]
pub fn fit(x: f64, kind: Type) -> Result<f64, Trouble> {
    let fitted = match kind {
        Type::Integer => return integer(x).map(f64::from).map_err(|fault| (fault, None)),
        Type::Number => f64::from(x as f32),
        _ => x,
    };
    match fitted.abs() {
        ..SMALLEST => Ok(0.0),
        ..=LARGEST => Ok(fitted),
        _ => Err((error(OVERFLOW, "the result is beyond 1.701412E+38"), Some(largest(kind, x)))),
    }
}

pub fn integer(x: f64) -> Result<i16, Fault> {
    let rounded = x.round();
    if (f64::from(i16::MIN)..=f64::from(i16::MAX)).contains(&rounded) {
        return Ok(rounded as i16);
    }
    Err(error(
        OVERFLOW,
        format!("{} is needed as an integer, and those go from -32768 to 32767", format(x, Type::Number)),
    ))
}

pub fn result_type(operator: Operator, a: Type, b: Type) -> Type {
    match operator {
        Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => {
            [Type::Double, Type::SingleOrDouble].into_iter().find(|kind| [a, b].contains(kind)).unwrap_or(Type::Number)
        }
        Operator::Power => Type::Number,
        _ => Type::Integer,
    }
}

#[inline]
pub fn calculate(operator: Operator, a: f64, b: f64, kind: Type) -> Result<f64, Trouble> {
    let by_zero = |stand_in: f64| (error(DIVISION_BY_ZERO, "the divisor is 0"), Some(stand_in));
    let whole = || integer(a).and_then(|a| Ok((i32::from(a), i32::from(integer(b)?)))).map_err(|fault| (fault, None));
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b == 0.0 => return Err(by_zero(largest(kind, a))),
        Operator::Divide => a / b,
        Operator::Power if a == 0.0 && b < 0.0 => return Err(by_zero(largest(kind, a))),
        Operator::Power if a < 0.0 && b.fract() != 0.0 => {
            return Err((error(FUNCTION_CALL, "a negative number has only whole powers"), None));
        }
        Operator::Power => f64::from(a as f32).powf(f64::from(b as f32)),
        Operator::Compare(relation) => return Ok(-f64::from(u8::from(relation.holds(&a, &b))) + 0.0),
        Operator::WholeDivide | Operator::Modulo => {
            let (a, b) = whole()?;
            let result = if operator == Operator::Modulo { a.checked_rem(b) } else { a.checked_div(b) };
            result.ok_or_else(|| by_zero(largest(Type::Number, a.into())))?.into()
        }
        Operator::And => whole().map(|(a, b)| a & b)?.into(),
        Operator::Or => whole().map(|(a, b)| a | b)?.into(),
        Operator::Xor => whole().map(|(a, b)| a ^ b)?.into(),
        Operator::Eqv => whole().map(|(a, b)| !(a ^ b))?.into(),
        Operator::Imp => whole().map(|(a, b)| !a | b)?.into(),
    };
    fit(result, kind)
}
