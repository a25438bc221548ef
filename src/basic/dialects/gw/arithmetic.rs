//! The operators. All work in double precision, and the result is then fitted to its type, which
//! rounds a single just as working in singles would.

use super::errors::{DIVISION_BY_ZERO, FUNCTION_CALL, OVERFLOW, STRING_TOO_LONG, error};
use super::functions::MAX_STRING_CHARS;
use super::native;
use super::number::{LARGEST, SMALLEST, format};
use crate::basic::arithmetic::{ArithmeticError, CheckedArithmetic};
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::{Operator, Type};
use crate::basic::vm::Call;
use crate::basic::words::{NativeResult, Pure, Value};

pub static OPERATORS: CheckedArithmetic = CheckedArithmetic {
    result_type,
    calculate,
    fit,
    has_fast_path: true,
    join: native(&Pure(join)),
    select: native(&Pure(|call| Ok(call.within(0, 0..=255)?.into()))),
};

/// An error that the program cannot go on from.
fn fatal(fault: Fault) -> ArithmeticError {
    ArithmeticError { fault, substitute: None }
}

fn overflow(kind: Type, result: f64) -> ArithmeticError {
    let fault = error(OVERFLOW, "the result is beyond 1.701412E+38");
    ArithmeticError { fault, substitute: Some(largest(kind).copysign(result)) }
}

fn division_by_zero(kind: Type, dividend: f64) -> ArithmeticError {
    let fault = error(DIVISION_BY_ZERO, "the divisor is 0");
    ArithmeticError { fault, substitute: Some(largest(kind).copysign(dividend)) }
}

fn largest(kind: Type) -> f64 {
    if kind == Type::Double { LARGEST } else { f64::from((LARGEST as f32).next_down()) }
}

/// Rounds a value to what a variable of a type can hold.
#[inline]
pub fn fit(x: f64, kind: Type) -> Result<f64, ArithmeticError> {
    let fitted = match kind {
        Type::Integer => return integer(x).map(f64::from).map_err(fatal),
        Type::Number => f64::from(x as f32),
        Type::Double | Type::Varying | Type::Text => x,
    };
    match fitted.abs() {
        ..SMALLEST => Ok(0.0),
        ..=LARGEST => Ok(fitted),
        _ => Err(overflow(kind, x)),
    }
}

/// Rounds a value to the nearest integer, which must fit sixteen bits.
pub fn integer(x: f64) -> Result<i16, Fault> {
    let rounded = x.round();
    if (f64::from(i16::MIN)..=f64::from(i16::MAX)).contains(&rounded) {
        return Ok(rounded as i16);
    }
    let shown = format(x, Type::Number);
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
fn calculate(operator: Operator, a: f64, b: f64, kind: Type) -> Result<f64, ArithmeticError> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide if b == 0.0 => return Err(division_by_zero(kind, a)),
        Operator::Divide => a / b,
        Operator::Power if a == 0.0 && b < 0.0 => {
            return Err(division_by_zero(kind, a));
        }
        Operator::Power if a < 0.0 && b.fract() != 0.0 => {
            let fault = error(FUNCTION_CALL, "a negative number has only whole powers");
            return Err(fatal(fault));
        }
        Operator::Power => f64::from(a as f32).powf(f64::from(b as f32)),
        Operator::Compare(relation) => return Ok(if relation.holds(&a, &b) { -1.0 } else { 0.0 }),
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

/// Rounds both operands to integers, and applies an operation that gives `None` for a divisor of 0.
#[inline]
fn on_integers(
    a: f64,
    b: f64,
    operation: impl Fn(i32, i32) -> Option<i32>,
) -> Result<f64, ArithmeticError> {
    let a = integer(a).map_err(fatal)?;
    let b = integer(b).map_err(fatal)?;
    match operation(a.into(), b.into()) {
        Some(result) => Ok(result.into()),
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
            any_that_fits.prop_map(|x| x as f32),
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
        fn the_quick_way_agrees_with_the_full_one(a in single(), b in single()) {
            use Operator::*;
            for operator in [Add, Subtract, Multiply, Divide, Compare(Relation::Less), And, Or] {
                if let Some(quick) = calculate_fast(operator, a, b) {
                    let kind = result_type(operator, Type::Number, Type::Number);
                    let full = calculate(operator, a.into(), b.into(), kind);
                    prop_assert_eq!(full.ok().map(f64::to_bits), Some(f64::from(quick).to_bits()));
                }
            }
        }
    }
}
