//! The state that GW-BASIC has beside variables, loops and GOSUBs.

use std::collections::VecDeque;
use std::time::Duration;

use super::arithmetic::ArithmeticError;
use super::codepage::{code, encode};
use super::display::Display;
use super::errors::{number_of, text_of};
use super::random::Generator;
use super::tune::{MusicState, Note};
use crate::basic::fault::Fault;
use crate::basic::program::Point;
use crate::machine::{Answer, Host, Key};

pub const SECONDS_A_DAY: u64 = 86_400;
/// What INKEY$ gives after a zero for each key of [`Key::PAD`].
const SCAN_CODES: [u8; 10] = [71, 72, 73, 75, 77, 79, 80, 81, 82, 83];
const F1_SCAN_CODE: u8 = 59;

/// The screen, keyboard, speaker, clock and error handler, as a program sees them.
#[derive(Default)]
pub struct Computer {
    pub display: Display,
    pub generator: Generator,
    pub music: MusicState,
    /// The notes that must sound before the program goes on.
    pub notes: VecDeque<Note>,
    /// What F1 to F10 type.
    pub soft_keys: [Vec<u8>; 10],
    /// The keys that have been pressed and not yet read, each as INKEY$ gives it.
    pub keys: VecDeque<Vec<u8>>,
    /// What came of the last wait for a line or a key.
    pub answer: Option<Answer>,
    /// The items of an INPUT that no variable has taken yet.
    pub input_items: VecDeque<Vec<u8>>,
    /// Within RANDOMIZE, what stands in for the clock.
    pub seed_clock: Option<Duration>,
    /// What TIMER last gave.
    pub last_timer: Option<Duration>,
    /// The line of ON ERROR GOTO.
    pub handler: Option<u32>,
    pub handling: Option<Handling>,
    pub last_error: LastError,
}

/// What ERR and ERL give.
#[derive(Default)]
pub struct LastError {
    pub number: u8,
    pub line: u32,
}

/// An error that the program's handler is dealing with.
pub struct Handling {
    pub fault: Fault,
    /// The point before the statement that failed.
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

    /// Queues a key that was pressed, or keeps any other answer for the native that waits.
    pub fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::Key(Key::Press(key)) => self.press(key),
            Answer::Key(Key::Release(_)) => {}
            other => self.answer = Some(other),
        }
    }

    fn press(&mut self, key: char) {
        if let Some(index) = Key::FUNCTION_KEYS.into_iter().position(|known| known == key) {
            self.press_function_key(index);
        } else if let Some(scan_code) = pad_scan_code(key) {
            self.keys.push_back(vec![0, scan_code]);
        } else {
            self.keys.push_back(vec![code(key)]);
        }
    }

    /// A function key types its text, or gives its scan code if it has none.
    fn press_function_key(&mut self, index: usize) {
        if let Some(text) = self.soft_keys.get(index)
            && !text.is_empty()
        {
            self.keys.extend(text.iter().map(|&code| vec![code]));
        } else {
            self.keys.push_back(vec![0, F1_SCAN_CODE + index as u8]);
        }
    }

    /// Without ON ERROR, an overflow or a division by zero only prints a message, and the program
    /// goes on with the value that this returns.
    pub fn recover(&mut self, error: ArithmeticError, host: &mut dyn Host) -> Result<f64, Fault> {
        let ArithmeticError { fault, substitute } = error;
        if let Some(value) = substitute
            && self.handler.is_none()
        {
            let text = text_of(number_of(&fault.message));
            self.display.print(&encode(&format!("{text}\n")), host);
            return Ok(value);
        }
        Err(fault)
    }
}

fn pad_scan_code(key: char) -> Option<u8> {
    let index = Key::PAD.into_iter().position(|known| known == key)?;
    SCAN_CODES.get(index).copied()
}
