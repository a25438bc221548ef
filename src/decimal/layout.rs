//! How FIX, SCI and ENG round a number and divide its digits.

use super::{Decimal, Precision, Rounding};
use crate::digits::grouped;

/// A calculator's display mode: FIX, SCI or ENG.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Fixed,
    Scientific,
    Engineering,
}

/// The parts of a number as it is displayed, without any punctuation.
pub struct Layout {
    pub is_negative: bool,
    pub whole: String,
    pub fraction: String,
    pub exponent: Option<i32>,
}

impl Layout {
    /// The sign and the digits before the point, in groups of three if there is a separator.
    pub fn signed_whole(&self, separator: Option<char>) -> String {
        let whole = match separator {
            Some(separator) => grouped(&self.whole, separator),
            None => self.whole.clone(),
        };
        if self.is_negative { format!("-{whole}") } else { whole }
    }

    /// `E-5`, or nothing.
    pub fn suffix(&self) -> String {
        self.exponent.map(|exponent| format!("E{exponent}")).unwrap_or_default()
    }
}

impl<P: Precision> Decimal<P> {
    /// FIX turns to an exponent for a number that is too large, or that would show as zero.
    pub fn layout(self, notation: Notation, places: u8) -> Layout {
        if notation == Notation::Fixed
            && let Some(layout) = self.fixed_layout(places)
        {
            return layout;
        }
        self.layout_with_exponent(notation, places)
    }

    /// The layout without an exponent, if the number can be shown so.
    fn fixed_layout(self, places: u8) -> Option<Layout> {
        let precision = P::DIGITS as i32;
        let rounded = self.to_places(places.into(), Rounding::HalfAway);
        if rounded.magnitude() >= precision || rounded.is_zero() != self.is_zero() {
            return None;
        }
        let places = i32::from(places).min(precision - 1 - rounded.magnitude().max(0));
        // There are no more digits than the precision, so `units` cannot overflow.
        let digits = rounded.units(places).unwrap_or(0);
        let mut whole = format!("{digits:0width$}", width = places as usize + 1);
        let fraction = whole.split_off(whole.len() - places as usize);
        Some(Layout { is_negative: self.is_negative(), whole, fraction, exponent: None })
    }

    fn layout_with_exponent(self, notation: Notation, places: u8) -> Layout {
        let rounded = self.as_shown(Notation::Scientific, places);
        // ENG moves the point to the right until the exponent is a multiple of three.
        let shift =
            if notation == Notation::Engineering { rounded.magnitude().rem_euclid(3) } else { 0 };
        let mut whole = format!("{:0width$}", rounded.digits(), width = P::DIGITS as usize);
        whole.truncate(usize::from(places).max(shift as usize) + 1);
        let fraction = whole.split_off(shift as usize + 1);
        let exponent = Some(rounded.magnitude() - shift);
        Layout { is_negative: self.is_negative(), whole, fraction, exponent }
    }

    /// Rounded to a display setting, but never up and out of the range. In FIX it can become 0.
    pub fn as_shown(self, notation: Notation, places: u8) -> Self {
        let rounded = |rounding: Rounding| match notation {
            Notation::Fixed => self.to_places(places.into(), rounding),
            Notation::Scientific | Notation::Engineering => {
                self.to_significant(u32::from(places) + 1, rounding)
            }
        };
        let nearest = rounded(Rounding::HalfAway);
        if nearest.magnitude() <= P::MAX_EXPONENT { nearest } else { rounded(Rounding::Truncate) }
    }
}
