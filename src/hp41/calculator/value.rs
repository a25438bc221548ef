//! What a register holds: seven bytes, which are nearly always a number or six characters.

use crate::decimal::Rounding;
use crate::hp41::charset::listing_text;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::number::Number;

pub const REGISTER_BYTES: usize = 7;

/// The contents of a register, as the calculator stores them.
pub type Bytes = [u8; REGISTER_BYTES];

/// The first half-byte of a register that holds characters.
const TEXT_MARK: u8 = 1;
/// The first half-byte of a negative number.
const NEGATIVE: u64 = 9;

/// The contents of a register, with numbers kept decoded for speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Number(Number),
    /// Characters, or whatever a synthetic step has made. Never the bytes of a proper number.
    Bytes(Bytes),
}

impl Default for Value {
    fn default() -> Self {
        Self::Number(Number::ZERO)
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

/// Decodes a number, which is 14 decimal digits, two to a byte: its sign, ten digits, and the
/// exponent as a complement to 1000.
fn decode_number(bytes: Bytes) -> Option<Number> {
    let mut all: u64 = 0;
    for digit in bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]) {
        if digit > 9 {
            return None;
        }
        all = all * 10 + u64::from(digit);
    }
    let is_negative = match all / 10_u64.pow(13) {
        0 => false,
        NEGATIVE => true,
        _ => return None,
    };
    let digits = all / 1000 % 10_u64.pow(10);
    let complement = (all % 1000) as i32;
    let exponent = if complement >= 500 { complement - 1000 } else { complement };
    Some(Number::new(is_negative, digits, exponent - 9, Rounding::Truncate).clamped())
}

impl Value {
    /// The last six characters of a text, as a register holds them.
    pub fn text(text: &[u8]) -> Self {
        let mut bytes = [TEXT_MARK << 4, 0, 0, 0, 0, 0, 0];
        let [_, characters @ ..] = &mut bytes;
        for (byte, &code) in characters.iter_mut().rev().zip(text.iter().rev()) {
            *byte = code;
        }
        Self::Bytes(bytes)
    }

    /// Bytes become a number only if that number encodes to the same bytes.
    pub fn from_bytes(bytes: Bytes) -> Self {
        match decode_number(bytes).map(Self::Number) {
            Some(number) if number.to_bytes() == bytes => number,
            _ => Self::Bytes(bytes),
        }
    }

    pub fn to_bytes(self) -> Bytes {
        let x = match self {
            Self::Bytes(bytes) => return bytes,
            Self::Number(x) => x,
        };
        let sign = if x.is_negative() { NEGATIVE } else { 0 };
        let mut all =
            sign * 10_u64.pow(13) + x.digits() * 1000 + x.magnitude().rem_euclid(1000) as u64;
        let mut bytes = Bytes::default();
        for byte in bytes.iter_mut().rev() {
            *byte = ((all / 10 % 10) << 4 | (all % 10)) as u8;
            all /= 100;
        }
        bytes
    }

    /// The characters, unless the value can be read as a number.
    pub fn as_text(&self) -> Option<&[u8]> {
        let Self::Bytes(bytes @ [_, characters @ ..]) = self else { return None };
        if decode_number(*bytes).is_some() {
            return None;
        }
        let nulls = characters.iter().take_while(|&&code| code == 0).count();
        characters.get(nulls..)
    }

    /// The value as a number. Text is an ALPHA DATA error.
    #[inline]
    pub fn number(self) -> Result<Number, Fault> {
        match self {
            Self::Number(x) => Ok(x),
            Self::Bytes(bytes) => decode_number(bytes).ok_or_else(|| {
                Message::AlphaData.because("this needs a number, and was given text")
            }),
        }
    }

    /// The whole part without its sign.
    pub fn whole(self) -> Result<usize, Fault> {
        self.number().map(Number::whole)
    }

    /// Every digit or character, however the display is set.
    pub fn in_full(self) -> String {
        match self.as_text() {
            Some(text) => format!("\"{}\"", listing_text(text)),
            // Whatever is not text is a number.
            None => super::display::in_full(self.number().unwrap_or(Number::ZERO)),
        }
    }
}
