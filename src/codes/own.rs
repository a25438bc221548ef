//! Our own code. A weighted sum would miss a few of the slips that lose a character or move a
//! quote, so it has three parts, each of which is certain of one kind of slip.

use std::fmt::{self, Display, Formatter};

use super::CodeChar;

/// There is no I or O, which look like digits.
const DIGITS: &str = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// They take the values after those of ASCII.
const SYMBOLS: &str = "¡¢£¤¥¦§¨©ª¬®¯°±²³´µ¶·¸¹º¼½¾¿×÷Øß∡ẍ∇√∫▶π∂α←↓↑γδεηθλρστωΔΠΩ■∞∠├μ∑∏∆‾«»→≠≤≥Σ⊢";
const FIRST_SYMBOL: usize = 95;
/// Any other character shares one of the values from here on.
const FIRST_SHARED: usize = 169;
const VALUES: usize = 192;
/// A prime above every line's code.
const LISTING_MODULUS: usize = 1153;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(usize);

fn value(character: char) -> usize {
    if character.is_ascii_graphic() {
        return character.to_ascii_uppercase() as usize - ' ' as usize;
    }
    let listed = SYMBOLS.chars().position(|symbol| symbol == character).map(|at| FIRST_SYMBOL + at);
    listed.unwrap_or(FIRST_SHARED + character as usize % (VALUES - FIRST_SHARED))
}

impl Code {
    /// `label` is the line's number, as its machine writes it.
    pub fn of_line(label: &str, code_chars: &[CodeChar]) -> Self {
        // The sum is certain of a wrong character, and the order of two that are swapped. The
        // last part is certain of what those ignore: a space or a small letter.
        let (mut sum, mut disorder, mut fine_print, mut count): (usize, u8, usize, usize) =
            (0, 0, 0, 0);
        let mut parities = [0u8; VALUES];
        for character in format!("{label:0>9}")
            .chars()
            .chain(code_chars.iter().map(|code_char| code_char.character))
        {
            if character == ' ' || character.is_ascii_lowercase() {
                fine_print += 1 + count % 2;
            }
            if character != ' ' {
                let value = value(character);
                (sum, count) = (sum + value, count + 1);
                if let Some([own, higher @ ..]) = parities.get_mut(value..) {
                    disorder = higher.iter().fold(disorder, |disorder, parity| disorder ^ parity);
                    *own ^= 1;
                }
            }
        }
        Self(sum % VALUES + VALUES * (usize::from(disorder) + 2 * (fine_print % 3)))
    }

    pub fn of_listing(lines: impl Iterator<Item = Self>) -> Self {
        Self(lines.fold(0, |total, line| (total * 5 + line.0 + 1) % LISTING_MODULUS))
    }

    /// Reads two characters, in either case.
    pub fn parse(text: &str) -> Option<Self> {
        let mut digits = text.chars().map(|c| DIGITS.find(c.to_ascii_uppercase()));
        let code = digits.next()?? * DIGITS.len() + digits.next()??;
        digits.next().is_none().then_some(Self(code))
    }
}

impl Display for Code {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let digits = [self.0 / DIGITS.len(), self.0 % DIGITS.len()];
        digits
            .into_iter()
            .try_for_each(|digit| out.write_str(DIGITS.get(digit..=digit).unwrap_or_default()))
    }
}
