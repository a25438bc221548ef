//! Our own check code.
//!
//! A weighted sum would miss a few of the slips that lose a character or move a quote. So the code
//! has three parts, each of which is certain to change with one kind of slip.

use std::fmt::{self, Display, Formatter};

use super::CodeChar;

/// The digits of base 34. There is no I or O, which look like 1 and 0.
const DIGITS: &str = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// The symbols that have a value of their own, from [`FIRST_SYMBOL`] on.
const SYMBOLS: &str = "¡¢£¤¥¦§¨©ª¬®¯°±²³´µ¶·¸¹º¼½¾¿×÷Øß∡ẍ∇√∫▶π∂α←↓↑γδεηθλρστωΔΠΩ■∞∠├μ∑∏∆‾«»→≠≤≥Σ⊢";
const FIRST_SYMBOL: usize = 95;
/// Any other character shares one of the values from here on.
const FIRST_SHARED: usize = 169;
/// Every character's value is below this.
const VALUES: usize = 192;
/// A prime above every line's code.
const LISTING_MODULUS: usize = 1153;

/// The code of a line or of a whole listing, which is written as two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(usize);

fn value(character: char) -> usize {
    if character.is_ascii_graphic() {
        return character.to_ascii_uppercase() as usize - ' ' as usize;
    }
    match SYMBOLS.chars().position(|symbol| symbol == character) {
        Some(index) => FIRST_SYMBOL + index,
        None => FIRST_SHARED + character as usize % (VALUES - FIRST_SHARED),
    }
}

/// The three parts of a line's code, for the characters so far. The specification calls them *S*,
/// *D* and *F*.
struct LineHasher {
    /// *S*, the sum of the values. A wrong character changes it.
    sum: usize,
    /// *D*, whether an odd number of pairs have the higher value first. A swap of neighbours
    /// changes it.
    has_odd_inversions: bool,
    /// *F*, a weighted count of what the other two ignore: spaces and small letters.
    spacing_and_case: usize,
    /// How many characters have had a value, which is all but the spaces.
    valued: usize,
    /// For each value, whether it has come an odd number of times.
    is_odd: [bool; VALUES],
}

impl LineHasher {
    fn new() -> Self {
        Self {
            sum: 0,
            has_odd_inversions: false,
            spacing_and_case: 0,
            valued: 0,
            is_odd: [false; VALUES],
        }
    }

    fn add(&mut self, character: char) {
        if character == ' ' || character.is_ascii_lowercase() {
            self.spacing_and_case += 1 + self.valued % 2;
        }
        if character == ' ' {
            return;
        }
        let value = value(character);
        self.sum += value;
        self.valued += 1;
        // Each earlier character of a higher value makes one more inversion.
        if let Some([own, higher @ ..]) = self.is_odd.get_mut(value..) {
            self.has_odd_inversions ^= higher.iter().fold(false, |parity, is_odd| parity ^ is_odd);
            *own = !*own;
        }
    }

    fn finish(&self) -> Code {
        let sum = self.sum % VALUES;
        let inversions = usize::from(self.has_odd_inversions);
        let spacing_and_case = self.spacing_and_case % 3;
        Code(sum + VALUES * inversions + 2 * VALUES * spacing_and_case)
    }
}

impl Code {
    /// The code of a line. `label` is the line's number, as its machine writes it.
    pub fn of_line(label: &str, code_chars: &[CodeChar]) -> Self {
        let mut hasher = LineHasher::new();
        for digit in format!("{label:0>9}").chars() {
            hasher.add(digit);
        }
        for code_char in code_chars {
            hasher.add(code_char.character);
        }
        hasher.finish()
    }

    /// The code of a whole listing, from those of its lines in order.
    pub fn of_listing(lines: impl Iterator<Item = Self>) -> Self {
        Self(lines.fold(0, |total, Self(line)| (total * 5 + line + 1) % LISTING_MODULUS))
    }

    /// Reads two characters, in either case.
    pub fn parse(text: &str) -> Option<Self> {
        let digit = |c: char| DIGITS.find(c.to_ascii_uppercase());
        let mut chars = text.chars();
        let high = digit(chars.next()?)?;
        let low = digit(chars.next()?)?;
        if chars.next().is_some() { None } else { Some(Self(high * DIGITS.len() + low)) }
    }
}

impl Display for Code {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self(number) = *self;
        for digit in [number / DIGITS.len(), number % DIGITS.len()] {
            out.write_str(DIGITS.get(digit..=digit).unwrap_or_default())?;
        }
        Ok(())
    }
}
