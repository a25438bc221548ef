//! What the display shows, and numbers as text.

use super::{Calculator, Value, flag};
use crate::decimal::{Layout, Notation, Rounding};
use crate::hp41::charset::shown;
use crate::hp41::functions::{Flow, Outcome};
use crate::hp41::number::Number;
use crate::hp41::step::Operand;

/// Beside an exponent the display has room for this many digits. The rest are cut off.
const DIGITS_BESIDE_EXPONENT: usize = 8;

/// A message that stays in the display until CLD or a key.
pub struct Shown {
    pub text: String,
    pub is_printed: bool,
}

/// A number with every digit that it has, and no more.
pub fn in_full(x: Number) -> String {
    let fits = x.to_places(9, Rounding::Truncate) == x;
    let layout = x.layout(if fits { Notation::Fixed } else { Notation::Scientific }, 9);
    let mantissa = format!("{}.{}", layout.signed_whole(None), layout.fraction);
    format!("{}{}", mantissa.trim_end_matches('0').trim_end_matches('.'), layout.suffix())
}

impl Calculator {
    /// The decimal point, and what parts groups of digits if anything does.
    pub fn punctuation(&self) -> (char, Option<char>) {
        let (radix, separator) =
            if self.flags.get(flag::POINT_IS_RADIX) { ('.', ',') } else { (',', '.') };
        (radix, self.flags.get(flag::GROUP_DIGITS).then_some(separator))
    }

    fn layout(&self, x: Number) -> Layout {
        let (notation, digits) = self.flags.format();
        x.layout(notation, digits)
    }

    fn mantissa(&self, layout: &Layout) -> String {
        let (radix, separator) = self.punctuation();
        let mut text = layout.signed_whole(separator);
        let has_radix =
            separator.is_some() || layout.exponent.is_some() || !layout.fraction.is_empty();
        text.extend(has_radix.then_some(radix));
        text + &layout.fraction
    }

    pub fn digits_for_alpha(&self, x: Number) -> String {
        let layout = self.layout(x);
        self.mantissa(&layout) + &layout.suffix()
    }

    fn on_display(&self, value: Value) -> String {
        if let Some(text) = value.as_text() {
            return shown(text);
        }
        let mut layout = self.layout(value.number().unwrap_or_default());
        let Some(exponent) = layout.exponent else { return self.mantissa(&layout) };
        layout.fraction.truncate(DIGITS_BESIDE_EXPONENT - layout.whole.len());
        let gap = " ".repeat(DIGITS_BESIDE_EXPONENT - layout.whole.len() - layout.fraction.len());
        format!(
            "{}{gap}{}{:02}",
            self.mantissa(&layout),
            if exponent < 0 { '-' } else { ' ' },
            exponent.abs()
        )
    }

    /// A message, else ALPHA if its keyboard is on, else X.
    pub fn display(&self) -> String {
        match &self.message {
            Some(message) => message.text.clone(),
            None if self.flags.get(flag::ALPHA) => shown(self.alpha.text()),
            None => self.on_display(self.x()),
        }
    }

    /// The annunciators that are lit, in the order that they have on the display.
    pub fn annunciators(&self, is_running: bool) -> Vec<&'static str> {
        let modes = [
            (flag::USER, "USER"),
            (flag::GRAD, "GRAD"),
            (flag::RAD, "RAD"),
            (0, "0"),
            (1, "1"),
            (2, "2"),
            (3, "3"),
            (4, "4"),
        ];
        let lit = modes.into_iter().filter(|&(flag, _)| self.flags.get(flag)).map(|(_, name)| name);
        lit.chain(is_running.then_some("PRGM"))
            .chain(self.flags.get(flag::ALPHA).then_some("ALPHA"))
            .collect()
    }

    pub fn set_message(&mut self, text: String) {
        self.message = Some(Shown { text, is_printed: false });
        self.flags.set(flag::MESSAGE, true);
    }

    pub fn clear_message(&mut self) {
        self.message = None;
        self.flags.set(flag::MESSAGE, false);
    }

    pub fn view(&mut self, operand: Operand) -> Outcome {
        self.set_message(self.on_display(self.fetch(operand)?));
        Ok(Flow::View)
    }

    pub fn view_alpha(&mut self) -> Outcome {
        self.set_message(shown(self.alpha.text()));
        Ok(Flow::View)
    }

    pub fn set_notation(&mut self, notation: Notation, operand: Operand) -> Outcome {
        self.flags.set_format(notation, self.digit(operand)?);
        Ok(Flow::Next)
    }

    /// RND. In FIX it can give 0, where the display would turn to an exponent.
    pub fn round(&mut self) -> Outcome {
        let (notation, digits) = self.flags.format();
        self.unary(|x| Some(x.as_shown(notation, digits)))
    }
}
