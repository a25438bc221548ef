//! The hex keypad, and its place at the left of a keyboard.

use crate::machine::{KeyCode, Keypad};

/// Ends the run, which can then be continued.
pub const LEAVE: KeyCode = KeyCode::Escape;
/// Starts the program again.
pub const RESET: KeyCode = KeyCode::Backspace;

pub static KEYPAD: Keypad = Keypad {
    rows: &["123C", "456D", "789E", "A0BF"],
    places: &["1234", "QWER", "ASDF", "ZXCV"],
    arrows: ['5', '7', '8', '9'],
    controls: &[(LEAVE, "leave"), (RESET, "reset")],
};
