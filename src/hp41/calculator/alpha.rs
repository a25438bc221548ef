//! The ALPHA register, and its functions.

use super::display::Punctuation;
use super::value::Bytes;
use super::{Calculator, Value, flag};
use crate::hp41::charset::APPEND;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::functions::{Effect, Outcome};
use crate::hp41::number::{Number, parse_keys};
use crate::hp41::step::Operand;

/// ALPHA holds this many characters. When there are more, the first are lost.
pub const ALPHA_CHARS: usize = 24;

/// The registers P, O, N and M, with the text at the end of them and nulls before it.
#[derive(Default)]
pub struct Alpha([Bytes; 4]);

impl Alpha {
    pub fn text(&self) -> &[u8] {
        let bytes = self.0.as_flattened();
        let hidden = bytes.len() - ALPHA_CHARS;
        let nulls = bytes.iter().skip(hidden).take_while(|&&code| code == 0).count();
        bytes.get(hidden + nulls..).unwrap_or(&[])
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn append(&mut self, text: &[u8]) {
        let bytes = self.0.as_flattened_mut();
        bytes.rotate_left(text.len().min(bytes.len()));
        for (byte, &code) in bytes.iter_mut().rev().zip(text.iter().rev()) {
            *byte = code;
        }
    }

    pub fn set(&mut self, text: &[u8]) {
        self.clear();
        self.append(text);
    }

    /// Does what a text step does. One with no characters does nothing.
    pub fn enter(&mut self, text: &[u8]) {
        match text {
            [] => {}
            [APPEND, rest @ ..] => self.append(rest),
            _ => self.set(text),
        }
    }

    /// Removes up to `count` characters from the start, and returns them.
    pub fn take_first(&mut self, count: usize) -> Vec<u8> {
        let mut taken = self.text().to_vec();
        self.set(&taken.split_off(count.min(taken.len())));
        taken
    }

    /// One of the four registers. M, which holds the end of the text, is part 0.
    pub fn part(&self, part: usize) -> Bytes {
        self.0.iter().rev().nth(part).copied().unwrap_or_default()
    }

    pub fn set_part(&mut self, part: usize, bytes: Bytes) {
        if let Some(register) = self.0.iter_mut().rev().nth(part) {
            *register = bytes;
        }
    }
}

/// Where one text first stands within another.
pub fn position(text: &[u8], wanted: &[u8]) -> Option<usize> {
    text.windows(wanted.len().max(1)).position(|window| window == wanted)
}

impl Calculator {
    pub fn alpha_store(&mut self, operand: Operand) -> Outcome {
        let text = self.alpha.text();
        self.write(self.address(operand)?, Value::text(text.get(..6).unwrap_or(text)));
        Ok(Effect::Next)
    }

    pub fn alpha_recall(&mut self, operand: Operand) -> Outcome {
        let value = self.fetch(operand)?;
        match value.as_text() {
            Some(text) => self.alpha.append(text),
            None => self.alpha.append(self.digits_for_alpha(value.number()?).as_bytes()),
        }
        Ok(Effect::Next)
    }

    pub fn x_as_byte(&self) -> Result<u8, Fault> {
        u8::try_from(self.x().whole()?)
            .map_err(|_| Message::DataError.because("this needs a number up to 255"))
    }

    /// The characters in X, or the one whose code X is.
    fn x_as_text(&self) -> Result<Vec<u8>, Fault> {
        match self.x().as_text() {
            Some(text) => Ok(text.to_vec()),
            None => Ok(vec![self.x_as_byte()?]),
        }
    }

    pub fn x_to_alpha(&mut self) -> Outcome {
        self.alpha.append(&self.x_as_text()?);
        Ok(Effect::Next)
    }

    pub fn alpha_to_x(&mut self) -> Outcome {
        let code = self.alpha.take_first(1).pop().unwrap_or(0);
        self.recall(Number::counting(code.into()))
    }

    /// POSA.
    pub fn alpha_position(&mut self) -> Outcome {
        let found = position(self.alpha.text(), &self.x_as_text()?);
        self.replace_x(found.map_or(Number::from(-1), Number::counting))
    }

    pub fn alpha_rotate(&mut self) -> Outcome {
        let mut text = self.alpha.text().to_vec();
        let count = usize::from(self.x_as_byte()?).checked_rem(text.len()).unwrap_or(0);
        if self.x().number()?.is_negative() {
            text.rotate_right(count)
        } else {
            text.rotate_left(count)
        }
        self.alpha.set(&text);
        Ok(Effect::Next)
    }

    /// ANUM reads the point and the separators as the flags say that numbers are written.
    pub fn alpha_number(&mut self) -> Outcome {
        let Some(keys) = first_number_keys(self.alpha.text(), self.punctuation()) else {
            return Ok(Effect::Next);
        };
        self.flags.set(flag::NUMBER_KEYED, true);
        self.recall(parse_keys(&keys))
    }
}

/// The first number in a text, as the keys that would enter it.
fn first_number_keys(text: &[u8], punctuation: Punctuation) -> Option<String> {
    let Punctuation { radix, separator } = punctuation;
    let first_digit = text.iter().position(u8::is_ascii_digit)?;
    let (before, rest) = text.split_at(first_digit);
    let before_point = before.strip_suffix(&[radix as u8]);
    let mut keys = String::new();
    if before_point.unwrap_or(before).ends_with(b"-") {
        keys.push('-');
    }
    if before_point.is_some() {
        keys.push('.');
    }
    for c in rest.iter().copied().map(char::from) {
        let exponent = keys.split_once('E').map(|(_, exponent)| exponent.trim_start_matches('-'));
        match (c, exponent) {
            ('0'..='9', _) if exponent.is_none_or(|digits| digits.len() < 2) => keys.push(c),
            ('E', None) => keys.push(c),
            ('-', _) if keys.ends_with('E') => keys.push(c),
            ('+', Some("")) => {}
            (_, None) if c == radix && !keys.contains('.') => keys.push('.'),
            (_, None) if Some(c) == separator => {}
            _ => break,
        }
    }
    Some(keys)
}
