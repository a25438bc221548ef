//! The header that the calculator puts on a file that it sends: `%%HP: T(3)A(D)F(.);`.

use crate::decimal::AngleUnit;

/// What every header starts with.
pub const OPENING: &str = "%%HP";

/// How the text below a header is to be read. It changes no mode of the calculator. `T(…)`, which
/// says how characters are spelt, is so often wrong that every spelling is always understood.
#[derive(Clone, Copy, Default)]
pub struct Header {
    /// Whether the comma is the fraction mark.
    pub has_decimal_comma: bool,
    /// The unit of the angles in polar numbers.
    pub turn: Option<AngleUnit>,
}

impl Header {
    /// The header that a text starts with.
    pub fn of(text: &str) -> Option<Self> {
        let settings = text.trim_start().strip_prefix(OPENING)?.split([';', '\n']).next()?;
        let turns = [
            ("A(D)", AngleUnit::DEGREES),
            ("A(R)", AngleUnit::Radians),
            ("A(G)", AngleUnit::GRADS),
        ];
        let turn =
            turns.into_iter().find(|(written, _)| settings.contains(written)).map(|(_, turn)| turn);
        Some(Self { has_decimal_comma: settings.contains("F(,)"), turn })
    }
}
