//! Every number is a single. True is 1, and a number is rounded where a whole one is needed.

use crate::basic::arithmetic::{ArithmeticError, CheckedArithmetic};
use crate::basic::dialects::timeshare::arithmetic::{self, six_digits};
use crate::basic::dialects::timeshare::{native, operators};
use crate::basic::real::Real;
use crate::basic::syntax::ast::{Operator, Type};
use crate::basic::vm::Call;
use crate::basic::words::{NativeResult, Pure};

/// Plain notation may use this many places before the point, or after it.
const PLAIN_PLACES: i32 = 6;
/// A whole number up to this is printed without a point.
const LARGEST_INTEGER: f64 = 32_767.0;

pub static OPERATORS: CheckedArithmetic = CheckedArithmetic {
    result_type: |_, _, _| Type::Number,
    calculate,
    fit: |x, kind| arithmetic::fit(x.nearest, kind, rounded),
    has_fast_path: false,
    join: native(&Pure(operators::join)),
    order: Some(native(&Pure(order))),
    // No list is as long as the largest integer, and a choice beyond the list just goes on.
    select: native(&Pure(|call| Ok(call.number(0)?.clamp(0.0, LARGEST_INTEGER).into()))),
};

pub fn rounded(x: f64) -> f64 {
    (x + 0.5).floor()
}

fn calculate(operator: Operator, a: Real, b: Real, kind: Type) -> Result<Real, ArithmeticError> {
    let x = a.nearest;
    let y = b.nearest;
    let holds = match operator {
        Operator::Compare(relation) => relation.holds(&x, &y),
        Operator::And => x != 0.0 && y != 0.0,
        Operator::Or => x != 0.0 || y != 0.0,
        _ => return arithmetic::fit(arithmetic::calculate(operator, x, y)?, kind, rounded),
    };
    Ok(f64::from(u8::from(holds)).into())
}

fn order(call: &mut Call<'_>) -> NativeResult {
    let ordering = call.text(0)?.cmp(call.text(1)?);
    let length = call.text(0)?.len();
    call.meter().spend_on_chars(length);
    Ok(arithmetic::order(ordering))
}

/// A number as PRINT shows it: a space or a minus and its digits, filled out to one of four widths.
pub fn to_text(x: f64) -> String {
    let sign = if x < 0.0 { '-' } else { ' ' };
    let digits = six_digits(x);
    let (text, width) = if x.fract() == 0.0 && x.abs() <= LARGEST_INTEGER {
        (digits.plain(), if x.abs() < 1000.0 { 6 } else { 9 })
    } else if digits.fits(PLAIN_PLACES) {
        let plain = digits.plain();
        (if plain.contains('.') { plain } else { plain + "." }, 12)
    } else {
        let (mantissa, exponent) = digits.scientific();
        (format!("{mantissa:0<7}E{exponent:+03}"), 15)
    };
    format!("{:width$}", format!("{sign}{text}"))
}
