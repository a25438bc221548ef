//! The terminal's bell, which stands in for tones when there is no sound card.

use std::time::{Duration, Instant};

use crate::console::Output;

/// A game may sound a tone in every frame. The bell then rings no more often than this.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Bell {
    last_rung: Option<Instant>,
}

impl Bell {
    pub fn rang_recently(&self) -> bool {
        self.last_rung.is_some_and(|last| last.elapsed() < SHORTEST_INTERVAL)
    }

    pub fn ring(&mut self, output: &mut Output) {
        self.last_rung = Some(Instant::now());
        output.write(b"\x07");
    }
}
