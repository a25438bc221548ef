//! What a register holds: seven bytes, which are nearly always a number or six characters.

use crate::decimal::Rounding;
use crate::hp41::charset::spelt;
use crate::hp41::fault::{Fault, Message};
use crate::hp41::number::Number;

pub const REGISTER_BYTES: usize = 7;

pub type Bytes = [u8; REGISTER_BYTES];

/// The first half-byte of a register that holds characters.
const TEXT_MARK: u8 = 1;
const NEGATIVE: u64 = 9;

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

/// A number is 14 decimal digits, two to a byte: its sign, ten digits, and the exponent as a
/// complement to 1000.
fn number_in(bytes: Bytes) -> Option<Number> {
    let mut halves = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    let all =
        halves.try_fold(0, |all: u64, digit| (digit < 10).then(|| all * 10 + u64::from(digit)))?;
    let (sign, digits, exponent) =
        (all / 10_u64.pow(13), all / 1000 % 10_u64.pow(10), (all % 1000) as i32);
    let exponent = if exponent >= 500 { exponent - 1000 } else { exponent };
    matches!(sign, 0 | NEGATIVE).then(|| {
        Number::clamped(Number::new(sign == NEGATIVE, digits, exponent - 9, Rounding::Truncate))
    })
}

impl Value {
    /// Up to six characters.
    pub fn text(text: &[u8]) -> Self {
        let mut bytes = [TEXT_MARK << 4, 0, 0, 0, 0, 0, 0];
        bytes
            .iter_mut()
            .skip(1)
            .rev()
            .zip(text.iter().rev())
            .for_each(|(byte, &code)| *byte = code);
        Self::Bytes(bytes)
    }

    pub fn from_bytes(bytes: Bytes) -> Self {
        number_in(bytes)
            .map(Self::Number)
            .filter(|number| number.to_bytes() == bytes)
            .unwrap_or(Self::Bytes(bytes))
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

    /// The characters, unless it can be read as a number.
    pub fn as_text(&self) -> Option<&[u8]> {
        let Self::Bytes(bytes @ [_, characters @ ..]) = self else { return None };
        let nulls = characters.iter().take_while(|&&code| code == 0).count();
        characters.get(nulls..).filter(|_| number_in(*bytes).is_none())
    }

    #[inline]
    pub fn number(self) -> Result<Number, Fault> {
        match self {
            Self::Number(x) => Ok(x),
            Self::Bytes(bytes) => number_in(bytes).ok_or_else(|| {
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
        self.as_text().map_or_else(
            || super::display::in_full(self.number().unwrap_or_default()),
            |text| format!("\"{}\"", spelt(text)),
        )
    }
}
