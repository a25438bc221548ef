//! CHIP-8's hex keypad, mapped to the left of a keyboard.
//!
//! Programs need to know how long a key is held, but most terminals report only presses. For those,
//! a release is made up a few frames after the last press.

use std::collections::{BTreeMap, VecDeque};

use crate::machine::Key;

/// The keys of the keyboard, row by row, with the digits of the keypad that they stand for.
pub const LAYOUT: [(&str, &str); 4] =
    [("1234", "123C"), ("QWER", "456D"), ("ASDF", "789E"), ("ZXCV", "A0BF")];
/// The arrow keys do the same as W, A, S and D.
const ARROWS: (&str, &str) = ("↑←↓→", "5789");

/// Without true releases a press holds its key for so many frames, and auto-repeat renews that.
const FRAMES_HELD: u64 = 8;
/// A true release waits until the key has been down so long, or a program could miss a quick tap.
const FRAMES_HELD_AT_LEAST: u64 = 2;

/// Turns the keyboard's presses and releases into those of hex digits.
pub struct Keypad {
    /// The presses and releases that the machine has not polled yet.
    pub events: VecDeque<Key>,
    /// The digits that are down.
    held: BTreeMap<char, HeldKey>,
    /// The time, in sixtieths of a second at any speed of play.
    frame: u64,
    /// Whether the terminal has shown that it reports releases.
    pub has_releases: bool,
}

struct HeldKey {
    first_frame: u64,
    /// `None` until the terminal reports the release.
    last_frame: Option<u64>,
}

fn digit_for(key: char) -> Option<char> {
    for (keys, digits) in LAYOUT.into_iter().chain([ARROWS]) {
        if let Some(index) = keys.chars().position(|known| known.eq_ignore_ascii_case(&key)) {
            return digits.chars().nth(index);
        }
    }
    None
}

impl Keypad {
    pub fn new(has_releases: bool) -> Self {
        Self { events: VecDeque::new(), held: BTreeMap::new(), frame: 0, has_releases }
    }

    pub fn press(&mut self, key: char) {
        let Some(digit) = digit_for(key) else { return };
        if !self.is_down(digit) {
            self.events.push_back(Key::Press(digit));
        }
        let newly_held = HeldKey { first_frame: self.frame, last_frame: None };
        let held = self.held.entry(digit).or_insert(newly_held);
        held.last_frame = if self.has_releases { None } else { Some(self.frame + FRAMES_HELD) };
    }

    pub fn release(&mut self, key: char) {
        self.has_releases = true;
        if let Some(digit) = digit_for(key)
            && let Some(held) = self.held.get_mut(&digit)
        {
            held.last_frame = Some(held.first_frame + FRAMES_HELD_AT_LEAST);
        }
    }

    pub fn is_down(&self, digit: char) -> bool {
        self.held.contains_key(&digit)
    }

    /// Lets so many frames pass, and releases the keys whose time is up.
    pub fn tick(&mut self, frames: u64) {
        self.frame += frames;
        let is_due = |held: &HeldKey| held.last_frame.is_some_and(|last| last < self.frame);
        for (digit, _) in self.held.extract_if(.., |_, held| is_due(held)) {
            self.events.push_back(Key::Release(digit));
        }
    }
}
