//! Single keys: GETKEY, and the keys that USER mode gives to programs.

use super::Calculator;
use super::LARGEST_COUNT;
use super::flag;
use super::program::{built_in, no_global};
use crate::hp41::fault::Message;
use crate::hp41::functions::{Flow, Function, Outcome};
use crate::hp41::number::Number;
use crate::hp41::step::{Link, Operand};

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
const SHIFT: usize = 31;
/// What the keys A to J, and a to e, do when no label has their name.
const USUAL_JOBS: [&str; 15] = [
    "Σ+", "1/X", "SQRT", "LOG", "LN", "X<>Y", "RDN", "SIN", "COS", "TAN", "Σ-", "Y^X", "X^2",
    "10^X", "E^X",
];

/// A key's row and column as one number, or 0 if the calculator has no such key.
fn key_code(typed: char) -> usize {
    let column =
        |row: &[&str; 2]| row.iter().find_map(|faces| faces.find(typed.to_ascii_uppercase()));
    (1..).zip(&ROWS).find_map(|(number, row)| Some(number * 10 + column(row)? + 1)).unwrap_or(0)
}

impl Calculator {
    pub fn take_key(&mut self, typed: Option<char>) -> Outcome {
        self.recall(Number::counting(typed.map_or(0, key_code)))
    }

    pub fn await_key(&mut self) -> Outcome {
        let tenths = self
            .x()
            .number()?
            .units(1)
            .and_then(|tenths| u16::try_from(tenths).ok())
            .filter(|&tenths| usize::from(tenths) <= LARGEST_COUNT);
        Ok(Flow::Key(
            tenths
                .ok_or_else(|| Message::DataError.because("the wait must be under 100 seconds"))?,
            Self::take_key_and_character,
        ))
    }

    /// Without the ALPHA keyboard only the keys of a number have a character.
    fn take_key_and_character(&mut self, typed: Option<char>) -> Outcome {
        let code = typed.map_or(0, key_code);
        let has_character = |c: &char| {
            code != 0
                && if self.flags.get(flag::ALPHA) {
                    !c.is_control()
                } else {
                    c.is_ascii_digit() || *c == '.'
                }
        };
        let character = typed.filter(has_character).map_or(0, |c| c.to_ascii_uppercase() as usize);
        let [x, y, z, _] = self.stack;
        (self.stack, self.last_x) =
            ([Number::counting(character).into(), Number::counting(code).into(), y, z], x);
        Ok(Flow::Next)
    }

    /// PASN. A negative code is the shifted key, and an empty ALPHA clears the assignment.
    pub fn assign_key(&mut self) -> Outcome {
        let (code, name) = (self.x().whole()?, self.alpha.text().to_vec());
        let exists = (code / 10)
            .checked_sub(1)
            .and_then(|row| ROWS.get(row))
            .is_some_and(|[faces, _]| (1..=faces.len()).contains(&(code % 10)));
        if !exists || code == SHIFT {
            return Err(Message::KeycodeError
                .because("X is not the row and column of a key that can be assigned"));
        }
        let key = if self.x().number()?.is_negative() { -(code as i8) } else { code as i8 };
        if name.is_empty() {
            self.assignments.remove(&key);
        } else if self.program.find_global(&name).is_some() || built_in(&name).is_some() {
            self.assignments.insert(key, name);
        } else {
            return Err(no_global(&name));
        }
        Ok(Flow::Next)
    }

    /// Presses one of `A` to `J` or `a` to `e` in USER mode.
    pub fn press_user_key(&mut self, letter: u8) -> Outcome {
        let code = key_code(letter.into()) as i8;
        let (code, job) = if letter.is_ascii_lowercase() {
            (-code, letter - b'a' + 10)
        } else {
            (code, letter - b'A')
        };
        if let Some(name) = self.assignments.get(&code).cloned() {
            return self.jump_to_name(Link::Execute, &name);
        }
        match Operand::of_key(&[letter])
            .and_then(|label| self.program.find_local(label, self.program.pc))
        {
            Some(place) => Ok(Flow::Jump(Link::Execute, place)),
            None => {
                let usual = USUAL_JOBS.get(usize::from(job)).and_then(|name| Function::named(name));
                usual.map_or(Ok(Flow::Next), |function| (function.work)(self, Operand::default()))
            }
        }
    }
}
