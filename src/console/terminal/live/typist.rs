//! The keyboard of a machine that is typed at: keys that wait to be read, and a line editor.

use std::collections::VecDeque;

use crate::console::ConsoleError;
use crate::console::terminal::keys::{self, Input};
use crate::machine::{Key, KeyCode};

/// So many keys are kept for a program that is busy. A PC keeps far fewer, but a paste must fit.
const MAX_KEYS_WAITING: usize = 4_096;
const CTRL_D: KeyCode = KeyCode::Character('\x04');
const CTRL_U: KeyCode = KeyCode::Character('\x15');

#[derive(Default)]
pub struct Typist {
    /// The keys that the program has not read yet.
    pub keys: VecDeque<Key>,
    /// The line that is being typed, while the program waits for one.
    pub line: Option<String>,
}

impl Typist {
    pub fn handle(&mut self, input: Input) {
        if let Input::Key(Key::Press(key)) | Input::Repeat(key) = input
            && self.keys.len() < MAX_KEYS_WAITING
        {
            self.keys.push_back(Key::Press(key));
        }
    }

    /// Edits the line with the keys that are waiting, and returns it when one of them is Enter.
    pub fn edit_line(&mut self) -> Result<Option<String>, ConsoleError> {
        let line = self.line.get_or_insert_default();
        while let Some(key) = self.keys.pop_front() {
            match key.code() {
                KeyCode::Enter => return Ok(self.line.take()),
                CTRL_D if line.is_empty() => {
                    self.line = None;
                    return Err(ConsoleError::EndOfInput);
                }
                KeyCode::Backspace | KeyCode::Left => _ = line.pop(),
                KeyCode::Escape | CTRL_U => line.clear(),
                KeyCode::Character(key) if keys::is_character(key) => line.push(key),
                _ => {}
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_past_the_limit_is_dropped() {
        let mut typist = Typist { keys: vec![Key::Press('a'); 4_095].into(), line: None };
        typist.handle(Input::Repeat('b'));
        typist.handle(Input::Repeat('c'));
        assert_eq!((typist.keys.len(), typist.keys.back()), (4_096, Some(&Key::Press('b'))));
    }
}
