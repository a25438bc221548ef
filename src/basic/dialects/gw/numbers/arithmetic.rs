//! The operators, and how a result is fitted to its type.

use super::mbf::{Float, from_bytes, size_of};
use super::writing::format;
use crate::basic::arithmetic::{
    ArithmeticError, CheckedArithmetic, exact_integer, multiply_singles,
};
use crate::basic::dialects::gw::errors::{
    DIVISION_BY_ZERO, FUNCTION_CALL, OVERFLOW, STRING_TOO_LONG, error,
};
use crate::basic::dialects::gw::functions::MAX_STRING_CHARS;
use crate::basic::dialects::gw::native;
use crate::basic::fault::Fault;
use crate::basic::real::Real;
use crate::basic::syntax::ast::{Operator, Type};
use crate::basic::vm::Call;
use crate::basic::words::{NativeResult, Pure, Shortcut, Value};

/// 2 to the power 127, which no number reaches.
pub const CEILING: f64 = 1.701_411_834_604_692_3e38;
/// The smallest number above 0.
const SMALLEST: f64 = 2.938_735_877_055_719e-39;

pub static OPERATORS: CheckedArithmetic = CheckedArithmetic {
    result_type,
    calculate,
    fit,
    has_fast_path: true,
    join: native(&Pure(join)).or(Shortcut::Join),
    order: None,
    select: native(&Pure(|call| Ok(call.within(0, 0..=255)?.into()))).or(Shortcut::Select),
};

/// An error that the program cannot go on from.
fn fatal(fault: Fault) -> ArithmeticError {
    ArithmeticError { fault, substitute: None }
}

fn overflow(kind: Type, result: f64) -> ArithmeticError {
    let fault = error(OVERFLOW, "the result is beyond 1.701412E+38");
    ArithmeticError { fault, substitute: Some(largest(kind, result)) }
}

fn division_by_zero(kind: Type, dividend: f64) -> ArithmeticError {
    let fault = error(DIVISION_BY_ZERO, "the divisor is 0");
    ArithmeticError { fault, substitute: Some(largest(kind, dividend)) }
}

/// The largest single or double, with the sign of another number.
pub fn largest(kind: Type, like: f64) -> Real {
    let size = size_of(if kind == Type::Double { kind } else { Type::Number });
    let lowest = from_bytes(&vec![0xFF; size]);
    if like < 0.0 { lowest } else { -lowest }
}

/// Rounds a value to what a variable of a type can hold.
#[inline]
pub fn fit(x: Real, kind: Type) -> Result<Real, ArithmeticError> {
    let fitted = match kind {
        Type::Integer => return Ok(f64::from(integer(x.nearest).map_err(fatal)?).into()),
        Type::Number if x.nearest.is_finite() && x != Real::from(x.nearest as f32) => {
            Float::from(x).narrowed().into()
        }
        Type::Number | Type::Double | Type::Varying | Type::Text => x,
    };
    if !fitted.abs().lt(&CEILING.into()) {
        return Err(overflow(kind, x.nearest));
    }
    // A zero keeps its sign, which MKS$ shows.
    Ok(if fitted.nearest != 0.0 && fitted.nearest.abs() < SMALLEST {
        Real::default()
    } else {
        fitted
    })
}

/// What [`fit`] makes a single of, more quickly, if that is far from the ends of the range.
pub fn ordinary_single(x: f64) -> Option<f32> {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    if x != 0.0 && !(1e-30..1e30).contains(&x.abs()) {
        return None;
    }
    // A half rounds away from zero.
    let rounded = (x.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS << DROPPED_BITS;
    Some(f64::from_bits(rounded) as f32)
}

/// Rounds a value to the nearest integer, which must fit sixteen bits.
pub fn integer(x: f64) -> Result<i16, Fault> {
    let rounded = x.round();
    if (f64::from(i16::MIN)..=f64::from(i16::MAX)).contains(&rounded) {
        return Ok(rounded as i16);
    }
    let shown = format(x.into(), Type::Number);
    let cause = format!("{shown} is needed as an integer, and those go from -32768 to 32767");
    Err(error(OVERFLOW, cause))
}

/// The type of what an operator gives for operands of two types.
fn result_type(operator: Operator, a: Type, b: Type) -> Type {
    match operator {
        Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => {
            if a == Type::Double || b == Type::Double { Type::Double } else { Type::Number }
        }
        Operator::Power => Type::Number,
        Operator::Compare(_)
        | Operator::And
        | Operator::Or
        | Operator::Xor
        | Operator::Eqv
        | Operator::Imp
        | Operator::Modulo
        | Operator::IntegerDivide => Type::Integer,
    }
}

/// Applies an operator, and fits the result to the type `kind`.
fn calculate(operator: Operator, x: Real, y: Real, kind: Type) -> Result<Real, ArithmeticError> {
    let [a, b] = [x.nearest, y.nearest];
    let is_double = kind == Type::Double;
    let single = |result: f64| Real::from(result as f32);
    let result = match operator {
        Operator::Divide if b == 0.0 => return Err(division_by_zero(kind, a)),
        // Negation subtracts from -0, and turns the sign of a zero too.
        Operator::Subtract if a == 0.0 && b == 0.0 => (a - b).into(),
        Operator::Add if is_double => (Float::from(x) + Float::from(y)).into(),
        Operator::Subtract if is_double => (Float::from(x) + -Float::from(y)).into(),
        Operator::Multiply if is_double => (Float::from(x) * Float::from(y)).into(),
        Operator::Divide if is_double => (Float::from(x) / Float::from(y)).into(),
        Operator::Add => single(a + b),
        Operator::Subtract => single(a - b),
        Operator::Multiply => multiply_singles(a as f32, b as f32).into(),
        Operator::Divide => Real::from((a / b) as f32 + 0.0),
        Operator::Power => power(fit(x, kind)?.nearest as f32, fit(y, kind)?.nearest as f32)?,
        Operator::Compare(relation) => Real::from(if relation.holds(&x, &y) { -1.0 } else { 0.0 }),
        Operator::IntegerDivide => on_integers(a, b, i32::checked_div)?,
        Operator::Modulo => on_integers(a, b, i32::checked_rem)?,
        Operator::And => on_integers(a, b, |a, b| Some(a & b))?,
        Operator::Or => on_integers(a, b, |a, b| Some(a | b))?,
        Operator::Xor => on_integers(a, b, |a, b| Some(a ^ b))?,
        Operator::Eqv => on_integers(a, b, |a, b| Some(!(a ^ b)))?,
        Operator::Imp => on_integers(a, b, |a, b| Some(!a | b))?,
    };
    fit(result, kind)
}

/// A whole power is worked out by squaring, and so has the rounding of each product.
fn power(base: f32, exponent: f32) -> Result<Real, ArithmeticError> {
    if base == 0.0 && exponent < 0.0 {
        return Err(division_by_zero(Type::Number, 0.0));
    }
    if base < 0.0 && exponent.fract() != 0.0 {
        return Err(fatal(error(FUNCTION_CALL, "a negative number has only whole powers")));
    }
    let Some(whole) = exact_integer(exponent) else {
        return Ok(f64::from(base).powf(exponent.into()).into());
    };
    let mut result = 1.0;
    let mut square = base;
    let mut bits = whole.unsigned_abs();
    while bits > 0 {
        if bits % 2 == 1 {
            result = multiply_singles(result, square);
        }
        square = multiply_singles(square, square);
        bits /= 2;
    }
    Ok(Real::from(if whole < 0 { 1.0 / result } else { result }))
}

/// Rounds both operands to integers, and applies an operation that gives `None` for a divisor of 0.
#[inline]
fn on_integers(
    a: f64,
    b: f64,
    operation: impl Fn(i32, i32) -> Option<i32>,
) -> Result<Real, ArithmeticError> {
    let a = integer(a).map_err(fatal)?;
    let b = integer(b).map_err(fatal)?;
    match operation(a.into(), b.into()) {
        Some(result) => Ok(f64::from(result).into()),
        None => Err(division_by_zero(Type::Number, a.into())),
    }
}

/// `+` on strings.
fn join(call: &mut Call<'_>) -> NativeResult {
    let joined = [call.text(0)?, call.text(1)?].concat();
    if joined.len() > MAX_STRING_CHARS {
        let cause = format!("a string can hold {MAX_STRING_CHARS} characters at most");
        return Err(error(STRING_TOO_LONG, cause).into());
    }
    Ok(Value::Text(joined))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::basic::arithmetic::calculate_fast;
    use crate::basic::syntax::ast::Relation;

    fn single() -> impl Strategy<Value = f32> {
        let any_that_fits =
            any::<f32>().prop_filter_map("too large", |x| fit(x.into(), Type::Number).ok());
        prop_oneof![
            any_that_fits.prop_map(|x| x.nearest as f32),
            (-70_000..70_000).prop_map(|x| x as f32 / 2.0),
            Just(0.0)
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5_000,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn an_ordinary_single_is_rounded_as_any_other(a in single(), b in single()) {
            let between = f64::from(a).midpoint(a.next_up().into());
            for x in [f64::from(a) / f64::from(b), between] {
                if let Some(quick) = ordinary_single(x) {
                    let bits = fit(x.into(), Type::Number).ok().map(|x| x.nearest.to_bits());
                    prop_assert_eq!(bits, Some(f64::from(quick).to_bits()));
                }
            }
        }

        #[test]
        fn the_quick_way_agrees_with_the_full_one(a in single(), b in single()) {
            use Operator::*;
            for operator in [Add, Subtract, Multiply, Divide, Compare(Relation::Less), And, Or] {
                if let Some(quick) = calculate_fast(operator, a, b) {
                    let kind = result_type(operator, Type::Number, Type::Number);
                    let full = calculate(operator, a.into(), b.into(), kind);
                    let bits = full.ok().map(|x| x.nearest.to_bits());
                    prop_assert_eq!(bits, Some(f64::from(quick).to_bits()));
                }
            }
        }
    }
}
