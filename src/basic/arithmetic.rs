//! A dialect's rules for numbers: how they are worked out, written and read.

use super::fault::Fault;
use super::real::Real;
use super::syntax::ast::{Operator, Type};
use super::words::Native;

/// How a dialect treats numbers.
#[derive(Clone, Copy)]
pub struct NumberRules {
    pub arithmetic: Arithmetic,
    /// A number without spaces around it, for VARS and WATCH.
    pub describe: fn(Real, Type) -> String,
    /// An item of DATA as a number, if it is one.
    pub parse_item: fn(&str) -> Option<Real>,
}

/// The two kinds of code that an expression can be compiled to.
#[derive(Clone, Copy)]
pub enum Arithmetic {
    /// Every number is the processor's single, and each operator is one instruction. An overflow
    /// gives infinity, and a fraction is rounded down where a whole number is needed, as in a
    /// variable that ends in `%`. A value is evaluated before the subscripts of the variable that
    /// takes it, and a user's function has the type of its body.
    Unchecked,
    /// Numbers have types, and the dialect's own code rounds and checks each result. A variable's
    /// subscripts are evaluated before its value, and it is set only once nothing more can fail.
    Checked(&'static CheckedArithmetic),
}

/// The operators of a dialect whose arithmetic is [`Arithmetic::Checked`].
#[derive(Clone, Copy)]
pub struct CheckedArithmetic {
    /// The type of what an operator gives for operands of two types, neither of them varying.
    pub result_type: fn(Operator, Type, Type) -> Type,
    /// Applies an operator, and fits the result to a type.
    pub calculate: fn(Operator, Real, Real, Type) -> Result<Real, ArithmeticError>,
    /// Rounds a value to what a variable of a type can hold.
    pub fit: fn(Real, Type) -> Result<Real, ArithmeticError>,
    /// Whether `calculate` agrees with [`calculate_fast`], which the dispatch loop may then use.
    pub has_fast_path: bool,
    /// `+` on two strings.
    pub join: Native,
    /// Orders two strings, as -1, 0 or 1. `None` if every character counts, and true is -1.
    pub order: Option<Native>,
    /// Makes the selector of ON an integer, given that and the number of lines.
    pub select: Native,
}

/// Why a calculation has no result.
pub struct ArithmeticError {
    pub fault: Fault,
    /// If the program can go on from the error, the value that stands in for the result.
    pub substitute: Option<Real>,
}

impl Arithmetic {
    /// Whether it is checked, and the dispatch loop can do that.
    pub fn has_fast_path(self) -> bool {
        matches!(self, Self::Checked(checked) if checked.has_fast_path)
    }

    /// Rounds a value to what a variable of a type can hold. Unchecked, the register does that.
    #[inline]
    pub fn fit(self, x: Real, kind: Type) -> Result<Real, ArithmeticError> {
        match self {
            Self::Unchecked => Ok(x),
            Self::Checked(checked) => (checked.fit)(x, kind),
        }
    }
}

/// The fast path leaves a result from this size on to the dialect. It is 2 to the power 127.
const FAST_PATH_CEILING: f32 = 1.701_411_8e38;

/// A single as an integer of sixteen bits, if it is one already.
#[inline]
pub fn exact_integer(x: f32) -> Option<i16> {
    let whole = x as i32 as i16;
    if f32::from(whole) == x { Some(whole) } else { None }
}

/// The product of two singles as Microsoft's BASICs give it: cut to 27 bits, and then rounded.
#[inline]
pub fn multiply_singles(a: f32, b: f32) -> f32 {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - 27;
    let exact = f64::from(a) * f64::from(b);
    f64::from_bits(exact.to_bits() >> DROPPED_BITS << DROPPED_BITS) as f32 + 0.0
}

/// Microsoft's common operators on two singles, where true is -1 and logic works on sixteen bits.
/// `None` leaves the work to the dialect: the operator is a rare one, or the result is an error or
/// near the ends of the range.
#[inline(always)]
pub fn calculate_fast(operator: Operator, a: f32, b: f32) -> Option<f32> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => multiply_singles(a, b),
        // Adding 0 takes the sign off a zero.
        Operator::Divide => a / b + 0.0,
        Operator::Compare(relation) => {
            return Some(if relation.holds(&a, &b) { -1.0 } else { 0.0 });
        }
        Operator::And => return Some((exact_integer(a)? & exact_integer(b)?).into()),
        Operator::Or => return Some((exact_integer(a)? | exact_integer(b)?).into()),
        Operator::Power
        | Operator::Xor
        | Operator::Eqv
        | Operator::Imp
        | Operator::Modulo
        | Operator::IntegerDivide => return None,
    };
    // Positive numbers are in the order of their bits, and this way one comparison is enough.
    let size = result.abs().to_bits();
    let is_in_range =
        (f32::MIN_POSITIVE.to_bits()..FAST_PATH_CEILING.to_bits()).contains(&size) | (size == 0);
    if is_in_range { Some(result) } else { None }
}
