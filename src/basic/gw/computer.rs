//! The state that GW-BASIC has beside variables, loops and GOSUBs.

use std::collections::VecDeque;
use std::time::Duration;

use super::arithmetic::ArithmeticError;
use super::codepage::{code, encode};
use super::display::Display;
use super::errors::{number_of, text_of};
use super::random::Generator;
use super::tune::{Musician, Note};
use crate::basic::fault::Fault;
use crate::basic::program::Point;
use crate::machine::{Answer, Host, Key};

/// What INKEY$ gives after a zero for each key of [`Key::PAD`].
const SCAN_CODES: [u8; 10] = [71, 72, 73, 75, 77, 79, 80, 81, 82, 83];
const F1_SCAN_CODE: u8 = 59;

#[derive(Default)]
pub struct Computer {
    pub display: Display,
    pub generator: Generator,
    pub musician: Musician,
    /// The notes that must sound before the program goes on.
    pub notes: VecDeque<Note>,
    /// What F1 to F10 type.
    pub soft_keys: [Vec<u8>; 10],
    /// The keys that have been pressed and not yet read, each as INKEY$ gives it.
    pub keys: VecDeque<Vec<u8>>,
    /// What came of the last wait for a line or a key.
    pub answer: Option<Answer>,
    /// The items of an INPUT that no variable has taken yet.
    pub items: VecDeque<Vec<u8>>,
    /// Within RANDOMIZE, what stands in for the clock.
    pub seed_clock: Option<Duration>,
    pub last_timer: Option<Duration>,
    /// The line of ON ERROR GOTO.
    pub handler: Option<u32>,
    pub handling: Option<Handling>,
    /// ERR and ERL.
    pub last_error: (u8, u32),
}

/// An error that the program's handler is dealing with.
pub struct Handling {
    pub fault: Fault,
    /// Before the statement that failed.
    pub point: Point,
}

impl Computer {
    /// What CLEAR and RUN leave.
    pub fn cleared(self) -> Self {
        Self {
            display: self.display,
            soft_keys: self.soft_keys,
            keys: self.keys,
            ..Self::default()
        }
    }

    pub fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::Key(Key::Press(key)) => self.press(key),
            Answer::Key(Key::Release(_)) => {}
            other => self.answer = Some(other),
        }
    }

    fn press(&mut self, key: char) {
        let function = Key::FUNCTION_KEYS.into_iter().position(|known| known == key);
        let scan_code = Key::PAD
            .into_iter()
            .zip(SCAN_CODES)
            .find(|&(known, _)| known == key)
            .map(|(_, code)| code);
        match function.and_then(|at| self.soft_keys.get(at)).filter(|text| !text.is_empty()) {
            Some(text) => self.keys.extend(text.iter().map(|&code| vec![code])),
            None => {
                let extended = scan_code.or(function.map(|at| F1_SCAN_CODE + at as u8));
                self.keys.push_back(
                    extended.map_or_else(|| vec![code(key)], |scan_code| vec![0, scan_code]),
                );
            }
        }
    }

    /// Without ON ERROR, an overflow or a division by zero is only mentioned.
    pub fn recover(
        &mut self,
        (fault, stand_in): ArithmeticError,
        host: &mut dyn Host,
    ) -> Result<f64, Fault> {
        let Some(value) = stand_in.filter(|_| self.handler.is_none()) else { return Err(fault) };
        self.display.print(&encode(&format!("{}\n", text_of(number_of(&fault.message)))), host);
        Ok(value)
    }
}
