//! How FIX, SCI and ENG round a number and divide its digits.

use super::{Decimal, Precision, Rounding, grouped};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Fixed,
    Scientific,
    Engineering,
}

pub struct Layout {
    pub is_negative: bool,
    pub whole: String,
    pub fraction: String,
    pub exponent: Option<i32>,
}

impl Layout {
    /// The sign and the digits before the point, in groups of three if there is a separator.
    pub fn signed_whole(&self, separator: Option<char>) -> String {
        let whole = separator
            .map_or_else(|| self.whole.clone(), |separator| grouped(&self.whole, separator));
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
        let (is_negative, all) = (self.is_negative(), P::DIGITS as i32);
        let fixed = self.to_places(places.into(), Rounding::HalfAway);
        if notation == Notation::Fixed
            && fixed.magnitude() < all
            && fixed.is_zero() == self.is_zero()
        {
            let places = i32::from(places).min(all - 1 - fixed.magnitude().max(0));
            let mut whole = format!(
                "{:0width$}",
                fixed.units(places).unwrap_or_default(),
                width = places as usize + 1
            );
            let fraction = whole.split_off(whole.len() - places as usize);
            return Layout { is_negative, whole, fraction, exponent: None };
        }
        let x = self.as_shown(Notation::Scientific, places);
        let extra_places =
            if notation == Notation::Engineering { x.magnitude().rem_euclid(3) } else { 0 };
        let mut whole = format!("{:0width$}", x.digits(), width = all as usize);
        whole.truncate(usize::from(places).max(extra_places as usize) + 1);
        let fraction = whole.split_off(extra_places as usize + 1);
        Layout { is_negative, whole, fraction, exponent: Some(x.magnitude() - extra_places) }
    }

    /// Rounded to a display setting, but never up and out of the range. In FIX it can become 0.
    pub fn as_shown(self, notation: Notation, places: u8) -> Self {
        let rounded = |rounding: Rounding| match notation {
            Notation::Fixed => self.to_places(places.into(), rounding),
            Notation::Scientific | Notation::Engineering => {
                self.to_significant(u32::from(places) + 1, rounding)
            }
        };
        Some(rounded(Rounding::HalfAway))
            .filter(|x| x.magnitude() <= P::MAX_EXPONENT)
            .unwrap_or_else(|| rounded(Rounding::Truncate))
    }
}
