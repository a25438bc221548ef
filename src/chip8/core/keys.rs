//! The state of the sixteen keys.

/// Which keys are down, and which the program has asked about. Each is a bit.
#[derive(Default)]
pub struct Keys {
    down: u16,
    asked: u16,
    sees_highest_only: bool,
}

impl Keys {
    pub fn new(sees_highest_only: bool) -> Self {
        Self { sees_highest_only, ..Self::default() }
    }

    pub fn set(&mut self, key: u8, is_down: bool) {
        let bit = 1 << (key & 15);
        self.down = if is_down { self.down | bit } else { self.down & !bit };
    }

    pub fn release_all(&mut self) {
        self.down = 0;
    }

    /// Whether a key that went down now would be told from those that are down already.
    pub fn is_ready_for_press(&self) -> bool {
        self.down == 0 || !self.sees_highest_only
    }

    /// Whether the program finds the key of a byte's low digit down.
    pub fn ask(&mut self, key: u8) -> bool {
        self.asked |= 1 << (key & 15);
        let from_key_up = self.down >> (key & 15);
        if self.sees_highest_only { from_key_up == 1 } else { from_key_up & 1 == 1 }
    }

    /// The keys that have been asked about since the last call.
    pub fn take_asked(&mut self) -> u16 {
        std::mem::take(&mut self.asked)
    }
}
