//! The keys that a program has yet to read.

use std::collections::{BTreeMap, VecDeque};

use typein::{Key, KeyCode};

/// So many presses are kept for a program that is busy.
const MAX_KEYS_QUEUED: usize = 4_096;
/// A release waits until the key has been down so long, or a program could miss a quick tap.
const FRAMES_HELD_AT_LEAST: u64 = 2;

#[derive(Default)]
pub struct Keys {
    waiting: VecDeque<Key>,
    /// The frame in which the machine saw each key go down.
    held_since: BTreeMap<char, u64>,
    frame: u64,
}

impl Keys {
    /// `name` is a character, or the name that a browser gives a key.
    pub fn push(&mut self, name: &str, is_down: bool) {
        let Some(character) = code_of(name).and_then(KeyCode::character) else { return };
        if self.waiting.len() < MAX_KEYS_QUEUED {
            let key = if is_down { Key::Press(character) } else { Key::Release(character) };
            self.waiting.push_back(key);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn pass_frame(&mut self) {
        self.frame += 1;
    }

    /// The next press or release, if it is due.
    pub fn next(&mut self) -> Option<Key> {
        match *self.waiting.front()? {
            Key::Press(key) => _ = self.held_since.insert(key, self.frame),
            Key::Release(key) => {
                let since = self.held_since.get(&key);
                if since.is_some_and(|since| self.frame < since + FRAMES_HELD_AT_LEAST) {
                    return None;
                }
            }
            _ => {}
        }
        self.waiting.pop_front()
    }
}

fn code_of(name: &str) -> Option<KeyCode> {
    Some(match name {
        "Enter" => KeyCode::Enter,
        "Escape" => KeyCode::Escape,
        "Backspace" => KeyCode::Backspace,
        "Tab" => KeyCode::Tab,
        "ArrowUp" => KeyCode::Up,
        "ArrowDown" => KeyCode::Down,
        "ArrowLeft" => KeyCode::Left,
        "ArrowRight" => KeyCode::Right,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PageUp" => KeyCode::PageUp,
        "PageDown" => KeyCode::PageDown,
        "Insert" => KeyCode::Insert,
        "Delete" => KeyCode::Delete,
        _ => match name.parse() {
            Ok(character) => KeyCode::Character(character),
            Err(_) => KeyCode::Function(name.strip_prefix('F')?.parse().ok()?),
        },
    })
}
