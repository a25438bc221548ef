//! The functions on numbers and strings, each declared once: its help, its types and its code.

use std::ops::RangeInclusive;

use super::codepage::decode;
use super::computer::Computer;
use super::errors::{FUNCTION_CALL, OVERFLOW, SYNTAX, error, number_of};
use super::native;
use super::numbers::arithmetic::{fit, ordinary_single};
use super::numbers::mbf::{from_bytes, size_of, to_bytes};
use super::numbers::reading::parse;
use super::numbers::writing::format_signed;
use crate::basic::fault::Fault;
use crate::basic::number::{few_digits, sign};
use crate::basic::real::Real;
use crate::basic::syntax::ast::Type;
use crate::basic::system::System;
use crate::basic::vm::Call;
use crate::basic::words::{
    DOUBLE, INTEGER, Manner, NativeResult, On, Pure, Returns, SINGLE, Shortcut, TEXT, Value, Word,
    common, function,
};

pub const MAX_STRING_CHARS: usize = 255;
pub const LENGTH: RangeInclusive<usize> = 0..=MAX_STRING_CHARS;
pub const POSITION: RangeInclusive<usize> = 1..=MAX_STRING_CHARS;
/// Memory is not counted in bytes here, so FRE gives what a PC had when it was switched on.
const FREE_BYTES: usize = 60_300;
/// ERL after an error in a direct line.
const NO_LINE: u32 = 65_535;
/// From this many radians on, a single cannot tell one part of a turn from another.
const LARGEST_ANGLE: f64 = 1e8;

#[rustfmt::skip]
pub static WORDS: [Word; 37] = [
    common::ABS.taking("a").native(native(&Pure(magnitude)).or(Shortcut::Abs)),
    common::ASC.native(native(&Pure(character_code)).or(Shortcut::Asc)),
    common::ATN.native(native(&Pure(|call| Ok(call.single(0)?.atan().into())))
        .or(Shortcut::Apply(|x| quickly(f64::atan, x)))),
    common::COS.native(native(&Pure(|call| Ok(call.single(0)?.cos().into())))
        .or(Shortcut::Apply(|x| quickly(f64::cos, x)))),
    common::EXP.native(native(&Pure(|call| Ok(call.single(0)?.exp().into())))
        .or(Shortcut::Apply(|x| quickly(f64::exp, x)))),
    common::INT.taking("a").native(native(&Pure(floor)).or(Shortcut::Floor)),
    common::LEFT.native(native(&Pure(left)).or(Shortcut::Left)),
    common::LEN.native(native(&Pure(|call| Ok(call.text(0)?.len().into())))
        .or(Shortcut::Len)),
    common::LOG.native(native(&Pure(logarithm)).or(Shortcut::Apply(|x| quickly(f64::ln, x)))),
    common::RIGHT.native(native(&Pure(right)).or(Shortcut::Right)),
    common::SGN.native(native(&Pure(signum)).or(Shortcut::Apply(sign))),
    common::SIN.native(native(&Pure(|call| Ok(angle(call)?.sin().into())))
        .or(Shortcut::Apply(|x| quickly(f64::sin, x)))),
    common::SQR.native(native(&Pure(square_root)).or(Shortcut::Apply(|x| quickly(f64::sqrt, x)))),
    common::STR.native(native(&Pure(number_to_text)).or(Shortcut::Str)),
    common::TAN.native(native(&Pure(|call| Ok(angle(call)?.tan().into())))
        .or(Shortcut::Apply(|x| quickly(f64::tan, x)))),
    common::VAL.native(native(&Pure(text_to_number))),

    function("CDBL", "n", DOUBLE,
        ["CDBL(x)", "x in double precision.", "PRINT CDBL(1)/3"])
        .native(native(&Pure(convert))),
    function("CHR$", "n", TEXT,
        ["CHR$(n)", "The character with a code from 0 to 255, in code page 437.",
         "PRINT CHR$(201)"])
        .native(native(&Pure(character)).or(Shortcut::Chr)),
    function("CINT", "n", INTEGER,
        ["CINT(x)", "x rounded to an integer.", "PRINT CINT(2.5)"])
        .native(native(&Pure(convert))),
    function("CSNG", "n", SINGLE,
        ["CSNG(x)", "x in single precision.", "PRINT CSNG(1#/3)"])
        .native(native(&Pure(convert))),
    function("CVD", "s", DOUBLE,
        ["CVD(s$)", "Undoes MKD$.", "PRINT CVD(MKD$(.5))"])
        .native(native(&Pure(|call| unpack(call, Type::Double)))),
    function("CVI", "s", INTEGER,
        ["CVI(s$)", "Undoes MKI$.", "PRINT CVI(\"AB\")"])
        .native(native(&Pure(|call| unpack(call, Type::Integer)))),
    function("CVS", "s", SINGLE,
        ["CVS(s$)", "Undoes MKS$.", "PRINT CVS(MKS$(.5))"])
        .native(native(&Pure(|call| unpack(call, Type::Number)))),
    function("ERL", "", SINGLE,
        ["ERL", "The line of the last error.", "PRINT ERL"])
        .native(native(&Pure(error_line))),
    function("ERR", "", INTEGER,
        ["ERR", "The number of the last error.", "PRINT ERR"])
        .native(native(&Pure(error_number))),
    function("FIX", "n", Returns::Same,
        ["FIX(x)", "x without its fraction.", "PRINT FIX(-2.7)"])
        .native(native(&Pure(|call| in_same_type(call, Real::trunc)))),
    function("FRE", "a", SINGLE,
        ["FRE(x)", "The free memory, which is always 60300 here.", "PRINT FRE(0)"])
        .native(native(&Pure(|_| Ok(FREE_BYTES.into())))),
    function("HEX$", "n", TEXT,
        ["HEX$(n)", "n in hexadecimal.", "PRINT HEX$(255)"])
        .native(native(&Pure(|call| Ok(format!("{:X}", sixteen_bits(call, 0)?).into())))),
    function("INSTR", "as|s", INTEGER,
        ["INSTR([from,] s$, part$)", "Where part$ first stands in s$, or 0.",
         "PRINT INSTR(\"BANANA\",\"NA\")"])
        .manner(Manner::Eager).native(native(&Pure(find_substring))),
    function("MID$", "sn|n", TEXT,
        ["MID$(s$, from [, n]) [= new$]",
         "n characters, or all, from a position. As a statement it replaces them.",
         "A$=\"CAT\":MID$(A$,2)=\"O\":PRINT A$"])
        .native(native(&Pure(middle)).or(Shortcut::Mid)),
    function("MKD$", "n", TEXT,
        ["MKD$(x)", "The 8 bytes of a double.", "PRINT LEN(MKD$(1))"])
        .native(native(&Pure(|call| pack(call, Type::Double)))),
    function("MKI$", "n", TEXT,
        ["MKI$(n)", "The 2 bytes of an integer.", "PRINT MKI$(16961)"])
        .native(native(&Pure(|call| pack(call, Type::Integer)))),
    function("MKS$", "n", TEXT,
        ["MKS$(x)", "The 4 bytes of a single.", "PRINT LEN(MKS$(1))"])
        .native(native(&Pure(|call| pack(call, Type::Number)))),
    function("OCT$", "n", TEXT,
        ["OCT$(n)", "n in octal.", "PRINT OCT$(8)"])
        .native(native(&Pure(|call| Ok(format!("{:o}", sixteen_bits(call, 0)?).into())))),
    function("RND", "|n", SINGLE,
        ["RND [(n)]",
         "A random number from 0 up to 1. RND(0) repeats the last, and a negative n is a new seed.",
         "PRINT INT(RND*6)+1"])
        .native(native(&On(random))),
    function("SPACE$", "n", TEXT,
        ["SPACE$(n)", "n spaces.", "PRINT SPACE$(5);\"A\""])
        .native(native(&Pure(spaces))),
    function("STRING$", "na", TEXT,
        ["STRING$(n, code | s$)", "One character, n times.", "PRINT STRING$(10,205)"])
        .manner(Manner::Eager).native(native(&Pure(repeat_character))),
];

// Numbers.

/// A function of a single, or NaN if the argument or the result is out of the ordinary.
fn quickly(function: fn(f64) -> f64, x: f32) -> f32 {
    let x = f64::from(x);
    if x.abs() < LARGEST_ANGLE {
        ordinary_single(function(x)).unwrap_or(f32::NAN)
    } else {
        f32::NAN
    }
}

fn in_same_type(call: &Call<'_>, function: fn(Real) -> Real) -> NativeResult {
    let (x, kind) = call.typed_number(0)?;
    Ok(Value::Number(function(x), kind))
}

/// This and ABS leave a string as it is.
fn floor(call: &mut Call<'_>) -> NativeResult {
    if call.is_text(0) { Ok(call.value(0)) } else { in_same_type(call, Real::floor) }
}

fn angle(call: &Call<'_>) -> Result<f64, Fault> {
    let radians = call.single(0)?;
    Ok(if radians.abs() < LARGEST_ANGLE { radians } else { 0.0 })
}

/// The magnitude of an integer is a single, since 32768 is too large for one.
fn magnitude(call: &mut Call<'_>) -> NativeResult {
    if call.is_text(0) {
        return Ok(call.value(0));
    }
    let (x, kind) = call.typed_number(0)?;
    Ok(Value::Number(x.abs(), if kind == Type::Integer { Type::Number } else { kind }))
}

fn logarithm(call: &mut Call<'_>) -> NativeResult {
    Ok(at_least(call, f64::MIN_POSITIVE, "LOG needs a number above 0")?.ln().into())
}

fn square_root(call: &mut Call<'_>) -> NativeResult {
    Ok(at_least(call, 0.0, "SQR needs a number of 0 or more")?.sqrt().into())
}

/// The operand as a single. If it is less than `least`, the error quotes `rule`.
fn at_least(call: &Call<'_>, least: f64, rule: &str) -> Result<f64, Fault> {
    let x = call.single(0)?;
    if x >= least {
        return Ok(x);
    }
    let shown = format_signed(x.into(), Type::Number);
    Err(error(FUNCTION_CALL, format!("{rule}, but this is {}", shown.trim())))
}

fn signum(call: &mut Call<'_>) -> NativeResult {
    let x = call.number(0)?;
    let sign = if x == 0.0 { x } else { x.signum() };
    Ok(sign.into())
}

fn random(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let argument = if call.is_given(0) { call.number(0)? } else { 1.0 };
    Ok(computer.random(argument, call.host).into())
}

// Strings.

fn left(call: &mut Call<'_>) -> NativeResult {
    Ok(substring(call.text(0)?, 0, call.within(1, LENGTH)?))
}

fn middle(call: &mut Call<'_>) -> NativeResult {
    let text = call.text(0)?;
    let from = call.within(1, POSITION)?;
    let count = call.optional_within(2, LENGTH)?.unwrap_or(usize::MAX);
    Ok(substring(text, from - 1, count))
}

fn right(call: &mut Call<'_>) -> NativeResult {
    let text = call.text(0)?;
    let count = call.within(1, LENGTH)?;
    Ok(substring(text, text.len().saturating_sub(count), count))
}

fn substring(text: &[char], start: usize, count: usize) -> Value {
    Value::Text(text.iter().copied().skip(start).take(count).collect())
}

fn find_substring(call: &mut Call<'_>) -> NativeResult {
    let has_position = !call.is_text(0);
    let from = if has_position { call.within(0, POSITION)? } else { 1 };
    let first_string = usize::from(has_position);
    if call.is_given(2) != has_position {
        call.require_end()?;
        return Err(error(SYNTAX, "INSTR takes two strings, perhaps after a position").into());
    }
    let text = call.text(first_string)?;
    let wanted = call.text(first_string + 1)?;
    let position = (from..=text.len())
        .find(|position| text.get(position - 1..).is_some_and(|rest| rest.starts_with(wanted)));
    Ok(position.unwrap_or(0).into())
}

fn spaces(call: &mut Call<'_>) -> NativeResult {
    Ok(Value::Text(vec![' '; call.within(0, LENGTH)?]))
}

fn repeat_character(call: &mut Call<'_>) -> NativeResult {
    let count = call.within(0, LENGTH)?;
    let code = match call.text(1) {
        Ok(text) => first_character(text)?,
        Err(_) => char::from(call.within(1, 0..=255)? as u8),
    };
    Ok(Value::Text(vec![code; count]))
}

// Conversions between numbers and strings.

fn character(call: &mut Call<'_>) -> NativeResult {
    Ok(Value::Text(vec![char::from(call.within(0, 0..=255)? as u8)]))
}

fn character_code(call: &mut Call<'_>) -> NativeResult {
    Ok(f64::from(u32::from(first_character(call.text(0)?)?)).into())
}

fn first_character(text: &[char]) -> Result<char, Fault> {
    text.first()
        .copied()
        .ok_or_else(|| error(FUNCTION_CALL, "this needs a character, but the string is empty"))
}

fn number_to_text(call: &mut Call<'_>) -> NativeResult {
    let (x, kind) = call.typed_number(0)?;
    Ok(format_signed(x, kind).into())
}

fn text_to_number(call: &mut Call<'_>) -> NativeResult {
    if let Some(whole) = few_digits(call.text(0)?) {
        let kind = if whole > i16::MAX.into() { Type::Number } else { Type::Integer };
        return Ok(Value::Number(f64::from(whole).into(), kind));
    }
    let without_blanks = decode(&call.codes(0)?).replace([' ', '\t', '\n'], "");
    let number = parse(&without_blanks);
    // In a program these codes open a stored number, and GW-BASIC takes them for one here too.
    if number.rest.starts_with(['\x1c', '\x1d', '\x1f']) {
        return Ok(Value::Number(Real::default(), Type::Integer));
    }
    Ok(Value::Number(number.value, number.kind))
}

/// The VM fits a result to its declared type, which is all that CINT, CSNG and CDBL do.
fn convert(call: &mut Call<'_>) -> NativeResult {
    let (x, _) = call.typed_number(0)?;
    Ok(x.into())
}

fn pack(call: &Call<'_>, kind: Type) -> NativeResult {
    let (x, _) = call.typed_number(0)?;
    let fitted = fit(x, kind).map_err(|error| error.fault)?;
    Ok(to_bytes(fitted, kind).as_slice().into())
}

fn unpack(call: &Call<'_>, kind: Type) -> NativeResult {
    let size = size_of(kind);
    match call.codes(0)?.get(..size) {
        Some(bytes) => Ok(from_bytes(bytes).into()),
        None => {
            Err(error(FUNCTION_CALL, format!("this needs a string of {size} characters")).into())
        }
    }
}

/// The bits of an operand, which may be a signed or an unsigned integer.
pub fn sixteen_bits(call: &Call<'_>, position: usize) -> Result<u16, Fault> {
    let whole = call.number(position)?.round();
    if (f64::from(i16::MIN)..=f64::from(u16::MAX)).contains(&whole) {
        Ok(whole as i32 as u16)
    } else {
        Err(error(OVERFLOW, "this needs a number from -32768 to 65535"))
    }
}

// The state of the computer.

fn error_number(call: &mut Call<'_>) -> NativeResult {
    let message = call.last_error().filter(|last| !last.is_resumed).map(|last| &last.message);
    Ok(f64::from(message.map_or(0, number_of)).into())
}

fn error_line(call: &mut Call<'_>) -> NativeResult {
    Ok(f64::from(call.last_error().map_or(0, |last| last.line.unwrap_or(NO_LINE))).into())
}
