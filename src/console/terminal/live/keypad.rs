//! The hex keypad, on the left of a keyboard. Most terminals report only presses, so a release may
//! have to be made up.

use std::collections::{BTreeMap, VecDeque};

use crate::machine::Key;

/// The keys of the keyboard, row by row, with those of the keypad that they stand for.
pub const LAYOUT: [(&str, &str); 4] =
    [("1234", "123C"), ("QWER", "456D"), ("ASDF", "789E"), ("ZXCV", "A0BF")];
/// The arrow keys double for W, A, S and D.
const ARROWS: (&str, &str) = ("↑←↓→", "5789");

/// Without true releases a press holds its key for so many frames, and auto-repeat renews that.
const FRAMES_HELD: u64 = 8;
/// A true release waits until the key has been down so long, or a program could miss a quick tap.
const FRAMES_HELD_AT_LEAST: u64 = 2;

#[derive(Default)]
pub struct Keypad {
    pub events: VecDeque<Key>,
    held: BTreeMap<char, Hold>,
    frame: u64,
    /// Whether the terminal has shown that it reports releases.
    pub has_releases: bool,
}

struct Hold {
    since: u64,
    until: Option<u64>,
}

fn digit_for(key: char) -> Option<char> {
    let mut pairs =
        LAYOUT.iter().chain([&ARROWS]).flat_map(|(keys, digits)| keys.chars().zip(digits.chars()));
    pairs.find(|(known, _)| known.eq_ignore_ascii_case(&key)).map(|(_, digit)| digit)
}

impl Keypad {
    pub fn press(&mut self, key: char) {
        let Some(digit) = digit_for(key) else { return };
        if !self.is_down(digit) {
            self.events.push_back(Key::Press(digit));
        }
        let hold = self.held.entry(digit).or_insert(Hold { since: self.frame, until: None });
        hold.until = (!self.has_releases).then_some(self.frame + FRAMES_HELD);
    }

    pub fn release(&mut self, key: char) {
        self.has_releases = true;
        if let Some(hold) = digit_for(key).and_then(|digit| self.held.get_mut(&digit)) {
            hold.until = Some(hold.since + FRAMES_HELD_AT_LEAST);
        }
    }

    pub fn is_down(&self, digit: char) -> bool {
        self.held.contains_key(&digit)
    }

    /// Lets go of the keys whose time is up. It counts sixtieths of a second, at any speed of play.
    pub fn tick(&mut self, frames: u64) {
        self.frame += frames;
        let due =
            self.held.extract_if(.., |_, hold| hold.until.is_some_and(|until| until < self.frame));
        self.events.extend(due.map(|(digit, _)| Key::Release(digit)));
    }
}
