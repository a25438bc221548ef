//! Numbers are doubles, or with `%` integers of sixteen bits. True is -1, and logic works on bits.

use crate::basic::arithmetic::{ArithmeticError, CheckedArithmetic};
use crate::basic::dialects::timeshare::arithmetic::{self, integer, six_digits};
use crate::basic::dialects::timeshare::messages::{ON_RANGE, error};
use crate::basic::dialects::timeshare::{native, operators};
use crate::basic::real::Real;
use crate::basic::syntax::ast::{Operator, Type};
use crate::basic::vm::Call;
use crate::basic::words::{NativeResult, Pure};
use crate::diagnostic::counted;

/// Plain notation may use this many places before the point, or after it.
const PLAIN_PLACES: i32 = 6;

pub static OPERATORS: CheckedArithmetic = CheckedArithmetic {
    result_type,
    calculate,
    fit: |x, kind| arithmetic::fit(x.nearest, kind, f64::trunc),
    has_fast_path: false,
    join: native(&Pure(operators::join)),
    order: Some(native(&Pure(order))),
    select: native(&Pure(select)),
};

fn result_type(operator: Operator, a: Type, b: Type) -> Type {
    use Operator::{Add, Divide, Multiply, Power, Subtract};
    let is_arithmetic = matches!(operator, Add | Subtract | Multiply | Divide | Power);
    if is_arithmetic && [a, b] != [Type::Integer; 2] { Type::Double } else { Type::Integer }
}

fn calculate(operator: Operator, a: Real, b: Real, kind: Type) -> Result<Real, ArithmeticError> {
    let x = a.nearest;
    let y = b.nearest;
    let bits: i16 = match operator {
        Operator::Compare(relation) => -i16::from(relation.holds(&x, &y)),
        Operator::And => integer(x)? & integer(y)?,
        Operator::Or => integer(x)? | integer(y)?,
        Operator::Xor => integer(x)? ^ integer(y)?,
        Operator::Eqv => !(integer(x)? ^ integer(y)?),
        Operator::Imp => !integer(x)? | integer(y)?,
        // Arithmetic on integers wraps around.
        Operator::Power if kind == Type::Integer && y >= 0.0 => (x as i16).wrapping_pow(y as u32),
        _ if kind == Type::Integer => arithmetic::calculate(operator, x, y)? as i64 as i16,
        _ => return arithmetic::fit(arithmetic::calculate(operator, x, y)?, kind, f64::trunc),
    };
    Ok(f64::from(bits).into())
}

/// Blanks at the end of a string do not count.
fn order(call: &mut Call<'_>) -> NativeResult {
    let first = without_last_blanks(call.text(0)?);
    let ordering = first.cmp(without_last_blanks(call.text(1)?));
    let length = call.text(0)?.len() + call.text(1)?.len();
    call.meter().spend_on_chars(length);
    Ok(arithmetic::order(ordering))
}

fn without_last_blanks(mut text: &[char]) -> &[char] {
    while let [rest @ .., ' '] = text {
        text = rest;
    }
    text
}

fn select(call: &mut Call<'_>) -> NativeResult {
    let choice = call.number(0)?.trunc();
    let count = call.number(1)?;
    if (1.0..=count).contains(&choice) {
        return Ok(choice.into());
    }
    let lines = counted(count as usize, "line");
    let cause = format!("ON is given {}, and has {lines} to choose from", to_text(choice).trim());
    Err(error(ON_RANGE, cause).into())
}

/// A number as PRINT shows it: a space or a minus, six digits at most, and a space.
pub fn to_text(x: f64) -> String {
    let sign = if x < 0.0 { '-' } else { ' ' };
    let digits = six_digits(x);
    if digits.fits(PLAIN_PLACES) {
        return format!("{sign}{} ", digits.plain());
    }
    let exponent_sign = if digits.before_point < 0 { '-' } else { ' ' };
    format!("{sign}.{}E{exponent_sign}{} ", digits.digits, digits.before_point.abs())
}
