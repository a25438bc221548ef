//! The fields of PRINT USING.

use super::errors::{FUNCTION_CALL, error};
use super::native::{Argument, mismatch};
use super::number::digits;
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::Type;
use crate::digits::{Digits, grouped};

const MAX_FIELD_DIGITS: usize = 24;

enum Field {
    /// So many characters, or all.
    Text(Option<usize>),
    Number(NumberField),
}

#[derive(Default)]
struct NumberField {
    width: usize,
    /// The places before the point, without those of a leading plus or the dollar.
    before: usize,
    after: usize,
    has_point: bool,
    has_commas: bool,
    has_dollar: bool,
    has_stars: bool,
    has_exponent: bool,
    has_leading_plus: bool,
    trailing_sign: Option<u8>,
}

/// Writes values in a format. After an error, `output` holds what came before it.
pub fn write(format: &[u8], values: &[Argument], output: &mut Vec<u8>) -> Result<(), Fault> {
    let (mut values, mut rest, mut has_field) = (values.iter().peekable(), format, false);
    loop {
        match (field(rest), rest) {
            (Some((field, after)), _) => {
                let Some(value) = values.next() else { return Ok(()) };
                output.extend(field.filled(value)?);
                (rest, has_field) = (after, true);
            }
            // As in PC-BASIC, which looks for a second such sign and loses the first.
            (None, [b'*' | b'$']) => rest = &[],
            (None, [b'_', literal, after @ ..] | [literal, after @ ..]) => {
                output.push(*literal);
                rest = after;
            }
            (None, []) if !has_field => {
                return Err(error(FUNCTION_CALL, "this format has no field"));
            }
            (None, []) if values.peek().is_none() => return Ok(()),
            (None, []) => rest = format,
        }
    }
}

/// The field that a format starts with, and what follows it.
fn field(format: &[u8]) -> Option<(Field, &[u8])> {
    match format {
        [b'!', rest @ ..] => return Some((Field::Text(Some(1)), rest)),
        [b'&', rest @ ..] => return Some((Field::Text(None), rest)),
        [b'\\', rest @ ..] => {
            let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
            return Some((Field::Text(Some(spaces + 2)), rest.get(spaces..)?.strip_prefix(b"\\")?));
        }
        _ => {}
    }
    let mut rest = format;
    let mut take = |start: &[u8]| rest.strip_prefix(start).map(|after| rest = after).is_some();
    let mut field = NumberField {
        has_leading_plus: take(b"+"),
        has_stars: take(b"**"),
        ..NumberField::default()
    };
    field.has_dollar = take(if field.has_stars { b"$" } else { b"$$" });
    field.before = if field.has_stars { 2 } else { field.has_dollar.into() };
    loop {
        let is_comma = field.before > 0 && take(b",");
        if !is_comma && !take(b"#") {
            break;
        }
        (field.before, field.has_commas) = (field.before + 1, field.has_commas || is_comma);
    }
    field.has_point = take(b".");
    while field.has_point && take(b"#") {
        field.after += 1;
    }
    field.has_exponent = take(b"^^^^");
    field.trailing_sign =
        [b'+', b'-'].into_iter().find(|&sign| !field.has_leading_plus && take(&[sign]));
    field.width = format.len() - rest.len();
    (field.before + field.after > 0).then_some((Field::Number(field), rest))
}

impl Field {
    fn filled(&self, value: &Argument) -> Result<Vec<u8>, Fault> {
        match (self, value) {
            (Self::Text(width), Argument::Text(text)) => Ok(text
                .iter()
                .copied()
                .chain(std::iter::repeat(b' '))
                .take(width.unwrap_or(text.len()))
                .collect()),
            (Self::Number(field), _) if field.before + field.after > MAX_FIELD_DIGITS => {
                Err(error(FUNCTION_CALL, format!("a field has {MAX_FIELD_DIGITS} digits at most")))
            }
            (Self::Number(field), &Argument::Number(x, kind)) => {
                Ok(field.filled(x, kind).into_bytes())
            }
            (Self::Text(_), _) => Err(mismatch(Type::Text)),
            (Self::Number(_), _) => Err(mismatch(Type::Number)),
        }
    }
}

/// The first `count` of some digits, rounded half up, which may make them one longer.
fn rounded(digits: &str, count: i32) -> String {
    let Ok(count) = usize::try_from(count) else { return String::new() };
    let mut kept: Vec<u8> = digits.bytes().chain(std::iter::repeat(b'0')).take(count).collect();
    if digits.as_bytes().get(count).is_some_and(|&next| next >= b'5') {
        let nines = kept.iter().rev().take_while(|&&digit| digit == b'9').count();
        kept.truncate(count - nines);
        let raised = kept.pop().map_or(b'1', |last| last + 1);
        kept.extend(std::iter::once(raised).chain(std::iter::repeat_n(b'0', nines)));
    }
    kept.into_iter().map(char::from).collect()
}

impl NumberField {
    /// The digits before the point, those after it, and the exponent.
    fn parts(&self, size: f64, kind: Type) -> (String, String, String) {
        let Digits { digits, before_point } = digits(size, kind);
        let (mut kept, mut exponent) =
            (rounded(&digits, before_point + self.after as i32), String::new());
        if self.has_exponent {
            let keeps_place_for_sign = !self.has_leading_plus && self.trailing_sign.is_none();
            let whole = self.before.saturating_sub(keeps_place_for_sign.into());
            let count = (whole + self.after).max(1);
            kept = rounded(&digits, count as i32);
            let power = if digits.is_empty() {
                0
            } else {
                before_point + (kept.len() - count) as i32 - (count - self.after) as i32
            };
            kept.truncate(count);
            exponent = format!("{}{power:+03}", if kind == Type::Double { 'D' } else { 'E' });
        }
        let kept = format!("{kept:0>0$}", self.after);
        let (whole, fraction) = kept.split_at(kept.len() - self.after);
        (whole.trim_start_matches('0').to_owned(), fraction.to_owned(), exponent)
    }

    fn filled(&self, x: f64, kind: Type) -> String {
        let (mut whole, fraction, exponent) = self.parts(x.abs(), kind);
        if self.has_commas && !self.has_exponent {
            whole = grouped(&whole, ',');
        }
        let sign = if x < 0.0 { "-" } else { "+" };
        let (leading, trailing) = match self.trailing_sign {
            Some(b'-') if x >= 0.0 => ("", " "),
            Some(_) => ("", sign),
            None if self.has_leading_plus || x < 0.0 => (sign, ""),
            None => ("", ""),
        };
        let (dollar, point) =
            (if self.has_dollar { "$" } else { "" }, if self.has_point { "." } else { "" });
        let with =
            |whole: &str| format!("{leading}{dollar}{whole}{point}{fraction}{exponent}{trailing}");
        let wants_zero = whole.is_empty() && (!self.has_point || with("").len() < self.width);
        let text = with(if wants_zero { "0" } else { &whole });
        match self.width.checked_sub(text.len()) {
            Some(room) => (if self.has_stars { "*" } else { " " }).repeat(room) + &text,
            None => format!("%{text}"),
        }
    }
}
