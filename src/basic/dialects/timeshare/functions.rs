//! The functions and commands that both systems have.

use super::messages::{IMAGINARY_ROOT, LOG_ARGUMENT, error};
use super::native;
use super::terminal::Terminal;
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::MAX_STRING_CHARS;
use crate::basic::syntax::ast::Type;
use crate::basic::system::System;
use crate::basic::vm::{Call, StopReason};
use crate::basic::words::{
    Manner, NativeResult, On, Pure, Returns, Value, Word, command, common, function,
};

/// The functions whose result is a plain number, which is of this type.
#[rustfmt::skip]
pub const fn of_numbers(number: Type) -> [Word; 13] {
    let number = Returns::A(number);
    [
        common::ABS.returning(Returns::Same).native(native(&Pure(|call| apply(f64::abs, call)))),
        common::ATN.returning(number).native(native(&Pure(|call| apply(f64::atan, call)))),
        common::COS.returning(number).native(native(&Pure(|call| apply(f64::cos, call)))),
        common::EXP.returning(number).native(native(&Pure(|call| apply(f64::exp, call)))),
        common::INT.returning(number).native(native(&Pure(|call| apply(f64::floor, call)))),
        common::LEN.returning(number).native(native(&Pure(|call| Ok(call.text(0)?.len().into())))),
        common::LOG.returning(number).native(native(&On(|on, call| logarithm(f64::ln, on, call)))),
        common::SGN.returning(number).native(native(&Pure(|call| apply(sign, call)))),
        common::SIN.returning(number).native(native(&Pure(|call| apply(f64::sin, call)))),
        common::SQR.returning(number).native(native(&On(square_root))),
        common::TAN.returning(number).native(native(&Pure(|call| apply(f64::tan, call)))),
        function("RND", "|n", number,
            ["RND [(x)]", "A new random number from 0 up to 1, whatever x is.",
             "PRINT INT(RND(0)*6)+1"])
            .native(native(&On(random))),
        function("DET", "", number,
            ["DET", "The determinant of the matrix that INV was last given.",
             "10 DIM A(2,2)\n20 MAT READ A\n30 MAT B=INV(A)\n40 PRINT DET\n50 DATA 4,7,2,6"])
            .native(native(&On(|terminal: &mut Terminal, _| {
                Ok(terminal.matrices.determinant.into())
            }))),
    ]
}

#[rustfmt::skip]
pub static CHAIN: Word = command("CHAIN", "s|n",
    ["CHAIN \"program\"", "Ends the run. On the real system another program then began.",
     "10 PRINT \"BYE\"\n20 CHAIN \"MENU\"\n30 PRINT \"NOT REACHED\""])
    .manner(Manner::Leaves)
    .native(native(&Pure(|_| Err(StopReason::End))));

/// Applies a function to the one operand of a call.
pub fn apply(function: fn(f64) -> f64, call: &mut Call<'_>) -> NativeResult {
    Ok(function(call.number(0)?).into())
}

/// SGN. Unlike `f64::signum`, it gives 0 for 0.
fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

pub fn logarithm(
    function: fn(f64) -> f64,
    terminal: &mut Terminal,
    call: &mut Call<'_>,
) -> NativeResult {
    let x = call.number(0)?;
    if x > 0.0 {
        return Ok(function(x).into());
    }
    terminal.go_on_with(x, error(LOG_ARGUMENT, "LOG needs a number above 0"), call)
}

fn square_root(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let x = call.number(0)?;
    if x >= 0.0 {
        return Ok(x.sqrt().into());
    }
    let fault = error(IMAGINARY_ROOT, "SQR needs a number of 0 or more");
    terminal.go_on_with(x.abs().sqrt(), fault, call)
}

fn random(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    Ok(terminal.random(0.0, call.host).into())
}

/// The character of a code. A teletype ignores the eighth bit.
pub fn seven_bit_character(code: f64) -> char {
    char::from(code as i64 as u8 & 0x7F)
}

/// A text so many times, or not at all for a negative count.
pub fn repeated(text: &str, count: f64, call: &mut Call<'_>) -> Result<Value, Fault> {
    let count = count as usize;
    if count.saturating_mul(text.len()) > MAX_STRING_CHARS {
        let cause = format!("a string can hold {MAX_STRING_CHARS} characters at most");
        return Err(Message::OutOfMemory.because(cause));
    }
    call.meter().spend_on_chars(count);
    Ok(text.repeat(count).into())
}
