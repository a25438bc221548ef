//! The operators and statements that the grammar names, and a word works out.

use super::arithmetic::six_digits;
use super::functions::seven_bit_character;
use super::syntax::lexer::strip_word;
use super::{crunched, native};
use crate::basic::fault::Message;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::Call;
use crate::basic::words::{
    INTEGER, NativeResult, Pure, SINGLE, TEXT, Value, Word, form, function, mismatch,
};

pub static JOIN: Word = function("&", "ss", TEXT, ["a$ & b$", "", ""]).native(native(&Pure(join)));

pub static NEARLY_EQUAL: Word =
    function("==", "aa", INTEGER, ["a == b", "", ""]).native(native(&Pure(nearly_equal)));

pub static LESSER: Word = function("MIN", "nn", SINGLE, ["a MIN b", "", ""])
    .native(native(&Pure(|call| Ok(call.number(0)?.min(call.number(1)?).into()))));

pub static GREATER: Word = function("MAX", "nn", SINGLE, ["a MAX b", "", ""])
    .native(native(&Pure(|call| Ok(call.number(0)?.max(call.number(1)?).into()))));

pub static TO_CODES: Word = form("CHANGE s$ TO array", "sm").native(native(&Pure(to_codes)));

pub static FROM_CODES: Word = form("CHANGE array TO s$", "mS").native(native(&Pure(from_codes)));

/// The names that ASC takes for the characters that cannot be printed, from code 0.
#[rustfmt::skip]
const CONTROL_NAMES: [&str; 33] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR",
    "SO", "SI", "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC",
    "FS", "GS", "RS", "US", "SP",
];

/// The code that a text stands for, if it is `ASC(*)`, `ASC(BEL)`, `#Y` or `#"Y"`.
pub fn character_code(text: &str) -> Option<u32> {
    let written = match text.strip_prefix('#') {
        Some(quoted) if quoted.len() > 1 => quoted.strip_prefix('"')?.strip_suffix('"')?,
        Some(bare) => bare,
        None => strip_word(text, "ASC(")?.strip_suffix(')')?,
    };
    if let [only] = *written.as_bytes() {
        return Some(only.into());
    }
    let name = crunched(written);
    match *name.as_bytes() {
        [only] => Some(only.into()),
        [b'L', b'C', letter] => Some(letter.to_ascii_lowercase().into()),
        _ => (0..).zip(CONTROL_NAMES).find(|(_, known)| *known == name).map(|(code, _)| code),
    }
}

pub fn join(call: &mut Call<'_>) -> NativeResult {
    let joined = [call.text(0)?, call.text(1)?].concat();
    call.meter().spend_on_chars(joined.len());
    Ok(Value::Text(joined))
}

/// Numbers are nearly equal if they print alike. Strings must agree in their last blanks too.
fn nearly_equal(call: &mut Call<'_>) -> NativeResult {
    let holds = if call.is_text(0) {
        call.text(0)? == call.text(1)?
    } else {
        let as_printed = |x: f64| (x < 0.0, six_digits(x).plain());
        as_printed(call.number(0)?) == as_printed(call.number(1)?)
    };
    Ok(if holds { -1.0 } else { 0.0 }.into())
}

fn to_codes(call: &mut Call<'_>) -> NativeResult {
    let array = call.array(1)?;
    let codes: Vec<usize> = call.text(0)?.iter().map(|&character| character as usize).collect();
    call.meter().spend(codes.len() as i64);
    for (index, value) in [codes.len()].into_iter().chain(codes).enumerate() {
        call.set(&array.element(vec![index as f32]), value.into())?;
    }
    Ok(Value::Nothing)
}

fn from_codes(call: &mut Call<'_>) -> NativeResult {
    let array = call.array(0)?;
    let mut element = |index: usize| match call.get(&array.element(vec![index as f32]))? {
        Value::Number(x, _) => Ok(x.nearest),
        Value::Text(_) | Value::Nothing => Err(mismatch(Type::Number)),
    };
    let length = element(0)?;
    if length < 0.0 {
        return Err(Message::OutOfBounds.because("element 0, the length, is negative").into());
    }
    let mut text: Vec<char> = Vec::new();
    for index in 1..=length as usize {
        text.push(seven_bit_character(element(index)?));
    }
    call.meter().spend(text.len() as i64);
    call.set(&call.variable(1)?, Value::Text(text))?;
    Ok(Value::Nothing)
}
