//! The operators. All work in double precision, and the result is then fitted to its type, which
//! rounds a single just as working in singles would.

use super::errors::{DIVISION_BY_ZERO, FUNCTION_CALL, OVERFLOW, error};
use super::number::{LARGEST, SMALLEST, format};
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::{Operator, Type};

/// An error, and if the program can go on from it, the value that stands in for the result.
pub type ArithmeticError = (Fault, Option<f64>);

fn largest(kind: Type, like: f64) -> f64 {
    (if kind == Type::Double { LARGEST } else { (LARGEST as f32).next_down().into() })
        .copysign(like)
}

/// A value as a variable of a type holds it.
#[inline]
pub fn fit(x: f64, kind: Type) -> Result<f64, ArithmeticError> {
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
        format!(
            "{} is needed as an integer, and those go from -32768 to 32767",
            format(x, Type::Number)
        ),
    ))
}

pub fn result_type(operator: Operator, a: Type, b: Type) -> Type {
    match operator {
        Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => {
            [Type::Double, Type::SingleOrDouble]
                .into_iter()
                .find(|kind| [a, b].contains(kind))
                .unwrap_or(Type::Number)
        }
        Operator::Power => Type::Number,
        _ => Type::Integer,
    }
}

#[inline]
pub fn calculate(operator: Operator, a: f64, b: f64, kind: Type) -> Result<f64, ArithmeticError> {
    let by_zero = |stand_in: f64| (error(DIVISION_BY_ZERO, "the divisor is 0"), Some(stand_in));
    let whole = || {
        integer(a)
            .and_then(|a| Ok((i32::from(a), i32::from(integer(b)?))))
            .map_err(|fault| (fault, None))
    };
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
        Operator::Compare(relation) => {
            return Ok(-f64::from(u8::from(relation.holds(&a, &b))) + 0.0);
        }
        Operator::WholeDivide | Operator::Modulo => {
            let (a, b) = whole()?;
            let result =
                if operator == Operator::Modulo { a.checked_rem(b) } else { a.checked_div(b) };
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

/// What [`integer`] gives, for a single that needs no rounding.
#[inline]
pub fn plain_integer(x: f32) -> Option<i16> {
    let whole = x as i32 as i16;
    (f32::from(whole) == x).then_some(whole)
}

/// What [`calculate`] gives for two singles, in the common cases in which nothing is amiss.
#[inline]
pub fn calculate_plainly(operator: Operator, a: f32, b: f32) -> Option<f32> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Compare(relation) => {
            return Some(if relation.holds(&a, &b) { -1.0 } else { 0.0 });
        }
        Operator::And => return Some((plain_integer(a)? & plain_integer(b)?).into()),
        Operator::Or => return Some((plain_integer(a)? | plain_integer(b)?).into()),
        _ => return None,
    };
    // Adding 0 takes the sign off a zero.
    (result == 0.0 || (f32::MIN_POSITIVE..LARGEST as f32).contains(&result.abs()))
        .then_some(result + 0.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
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
        #![proptest_config(ProptestConfig { cases: 5_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_quick_way_agrees_with_the_full_one(a in single(), b in single()) {
            use Operator::*;
            for operator in [Add, Subtract, Multiply, Divide, Compare(Relation::Less), And, Or] {
                if let Some(quick) = calculate_plainly(operator, a, b) {
                    let full = calculate(operator, a.into(), b.into(), result_type(operator, Type::Number, Type::Number));
                    prop_assert_eq!(full.ok().map(f64::to_bits), Some(f64::from(quick).to_bits()));
                }
            }
        }
    }
}
