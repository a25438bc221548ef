//! Which keys of a machine's keypad are down.
//!
//! Programs need to know how long a key is held, but most terminals report only presses. For those,
//! a release is made up a few frames after the last press.

use std::collections::{BTreeMap, VecDeque};

use crate::machine::Key;

/// Without true releases a press holds its key for so many frames, and auto-repeat renews that.
const FRAMES_HELD: u64 = 8;
/// A true release waits until the key has been down so long, or a program could miss a quick tap.
const FRAMES_HELD_AT_LEAST: u64 = 2;

/// Gives every press of a keypad's key a release.
pub struct HeldKeys {
    /// The presses and releases that the machine has not polled yet.
    pub events: VecDeque<Key>,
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

impl HeldKeys {
    pub fn new(has_releases: bool) -> Self {
        Self { events: VecDeque::new(), held: BTreeMap::new(), frame: 0, has_releases }
    }

    pub fn press(&mut self, key: char) {
        if !self.held.contains_key(&key) {
            self.events.push_back(Key::Press(key));
        }
        let newly_held = HeldKey { first_frame: self.frame, last_frame: None };
        let held = self.held.entry(key).or_insert(newly_held);
        held.last_frame = if self.has_releases { None } else { Some(self.frame + FRAMES_HELD) };
    }

    pub fn release(&mut self, key: char) {
        if let Some(held) = self.held.get_mut(&key) {
            held.last_frame = Some(held.first_frame + FRAMES_HELD_AT_LEAST);
        }
    }

    /// The keys that are down.
    pub fn down(&self) -> String {
        self.held.keys().collect()
    }

    /// Moves the time on to a frame, and releases the keys whose time is up.
    pub fn advance_to(&mut self, frame: u64) {
        self.frame = frame;
        let is_due = |held: &HeldKey| held.last_frame.is_some_and(|last| last < frame);
        for (key, _) in self.held.extract_if(.., |_, held| is_due(held)) {
            self.events.push_back(Key::Release(key));
        }
    }
}
