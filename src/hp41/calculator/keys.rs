//! Single keys: GETKEY, and the keys that USER mode gives to programs.

use super::program::{built_in, no_global_label};
use super::{Calculator, LARGEST_COUNT, flag};
use crate::hp41::fault::Message;
use crate::hp41::functions::{Effect, Function, Outcome};
use crate::hp41::number::Number;
use crate::hp41::step::{LabelOp, Operand};

/// For each row of keys, what is typed for them: their ALPHA letters, and their usual faces.
/// Enter is ENTER, Backspace is the back arrow, Tab is R/S, `^` is the shift key and `_` is SST.
const ROWS: [[&str; 2]; 8] = [
    ["ABCDE", ""],
    ["FGHIJ", ""],
    ["^KLM_", ""],
    ["NOP\x08", "\r"],
    ["QRST", "-789"],
    ["UVWX", "+456"],
    ["YZ=?", "*123"],
    [": ,\t", "/0."],
];
/// The key code of the shift key.
const SHIFT: usize = 31;
/// What the keys A to J, and a to e, do when no label has their name.
const DEFAULT_FUNCTIONS: [&str; 15] = [
    "Σ+", "1/X", "SQRT", "LOG", "LN", "X<>Y", "RDN", "SIN", "COS", "TAN", "Σ-", "Y^X", "X^2",
    "10^X", "E^X",
];

/// A key's row and column as one number, or 0 if the calculator has no such key.
fn key_code(typed: char) -> usize {
    let typed = typed.to_ascii_uppercase();
    for (row, faces) in (1..).zip(&ROWS) {
        if let Some(index) = faces.iter().find_map(|keys| keys.find(typed)) {
            return row * 10 + index + 1;
        }
    }
    0
}

/// Whether a key code is that of a key which PASN can assign.
fn is_assignable(code: usize) -> bool {
    let row = (code / 10).checked_sub(1).and_then(|index| ROWS.get(index));
    let Some([letters, _]) = row else { return false };
    (1..=letters.len()).contains(&(code % 10)) && code != SHIFT
}

impl Calculator {
    /// Finishes GETKEY, given the key or none.
    pub fn take_key(&mut self, typed: Option<char>) -> Outcome {
        self.recall(Number::counting(typed.map_or(0, key_code)))
    }

    /// Starts GETKEYX.
    pub fn await_key(&mut self) -> Outcome {
        match self.x().number()?.units(1) {
            Some(tenths) if tenths <= LARGEST_COUNT as u64 => {
                Ok(Effect::WaitForKey(tenths as u16, Self::take_key_and_character))
            }
            _ => Err(Message::DataError.because("the wait must be under 100 seconds")),
        }
    }

    /// Finishes GETKEYX.
    fn take_key_and_character(&mut self, typed: Option<char>) -> Outcome {
        let code = typed.map_or(0, key_code);
        let character = match typed {
            Some(c) if code != 0 && self.key_has_character(c) => c.to_ascii_uppercase() as usize,
            _ => 0,
        };
        let [x, y, z, _] = self.stack;
        self.stack = [Number::counting(character).into(), Number::counting(code).into(), y, z];
        self.last_x = x;
        Ok(Effect::Next)
    }

    /// Without the ALPHA keyboard only the keys of a number have a character.
    fn key_has_character(&self, typed: char) -> bool {
        if self.flags.get(flag::ALPHA) {
            !typed.is_control()
        } else {
            typed.is_ascii_digit() || typed == '.'
        }
    }

    /// PASN. A negative code is the shifted key, and an empty ALPHA clears the assignment.
    pub fn assign_key(&mut self) -> Outcome {
        let code = self.x().whole()?;
        let name = self.alpha.text().to_vec();
        if !is_assignable(code) {
            return Err(Message::KeycodeError
                .because("X is not the row and column of a key that can be assigned"));
        }
        let key = if self.x().number()?.is_negative() { -(code as i8) } else { code as i8 };
        if name.is_empty() {
            self.assignments.remove(&key);
        } else if self.program.find_global(&name).is_some() || built_in(&name).is_some() {
            self.assignments.insert(key, name);
        } else {
            return Err(no_global_label(&name));
        }
        Ok(Effect::Next)
    }

    /// Presses one of `A` to `J` or `a` to `e` in USER mode. An assignment comes first, then a
    /// local label, and then the key's own function.
    pub fn press_user_key(&mut self, letter: u8) -> Outcome {
        let is_shifted = letter.is_ascii_lowercase();
        let code = key_code(letter.into()) as i8;
        let key = if is_shifted { -code } else { code };
        if let Some(name) = self.assignments.get(&key).cloned() {
            return self.jump_to_name(LabelOp::Execute, &name);
        }
        if let Some(label) = Operand::of_key(&[letter])
            && let Some(place) = self.program.find_local(label, self.program.pc)
        {
            return Ok(Effect::Jump(LabelOp::Execute, place));
        }
        let index = if is_shifted { letter - b'a' + 10 } else { letter - b'A' };
        match DEFAULT_FUNCTIONS.get(usize::from(index)).and_then(|name| Function::named(name)) {
            Some(function) => (function.handler)(self, Operand::default()),
            None => Ok(Effect::Next),
        }
    }
}
