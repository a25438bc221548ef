//! The speaker, and the time that a program spends waiting. A host plays each tone after those
//! that it was given before, so what is kept here is how long that will take.

use std::collections::VecDeque;
use std::time::Duration;

use crate::machine::{Host, Tone};

/// So many notes can wait in the background. A program that has more waits for them.
const BACKGROUND_NOTES: usize = 32;
/// A note that is longer than this does not outlast the run.
const LONGEST_LAST_NOTE: Duration = Duration::from_secs(10);
/// How long a tone sounds if nothing cuts it off.
const HELD: Duration = Duration::from_secs(60);

/// A time that passes, at the start of which a tone may sound.
pub struct Note {
    pub tone: Option<Tone>,
    pub duration: Duration,
}

#[derive(Default)]
pub struct Speaker {
    /// What must pass before the program goes on.
    foreground: VecDeque<Note>,
    /// What is left of each note that the host has, and that the program does not wait for.
    background: VecDeque<Duration>,
}

impl Speaker {
    /// Holds the program up for a time.
    pub fn rest(&mut self, duration: Duration) {
        self.foreground.push_back(Note { tone: None, duration });
    }

    /// Holds the program up until some notes have been heard.
    pub fn play(&mut self, mut notes: Vec<Note>) {
        if let Some(first) = notes.first_mut() {
            first.duration += self.backlog();
        }
        self.foreground.extend(notes);
    }

    /// Hands notes to the host, and holds the program up only while there are too many.
    pub fn play_in_background(&mut self, notes: Vec<Note>, host: &mut dyn Host) {
        for note in notes {
            self.hand_over(&note, host);
        }
        let excess = self.background.len().saturating_sub(BACKGROUND_NOTES);
        if excess > 0 {
            self.rest(self.background.iter().take(excess).sum());
        }
    }

    /// Holds the program up until a note has begun.
    pub fn begin(&mut self, note: &Note, host: &mut dyn Host) {
        self.rest(self.backlog());
        self.hand_over(note, host);
    }

    /// Cuts off all that sounds.
    pub fn hush(&mut self, host: &mut dyn Host) {
        self.background.clear();
        host.sound(Tone::HUSH);
    }

    /// The same, at the end of a run, if what is left would go on and on.
    pub fn hush_if_endless(&mut self, host: &mut dyn Host) {
        if self.background.iter().any(|&left| left > LONGEST_LAST_NOTE) {
            self.hush(host);
        }
    }

    /// Starts a tone that lasts until it is cut off, as one that a program makes through the ports.
    pub fn hold(&mut self, hertz: f32, host: &mut dyn Host) {
        self.hush(host);
        self.hand_over(&Note { tone: Some(Tone::new(hertz, HELD)), duration: HELD }, host);
    }

    pub fn notes_in_background(&self) -> usize {
        self.background.len()
    }

    pub fn must_wait(&self) -> bool {
        !self.foreground.is_empty()
    }

    /// Sounds the next note or rest that the program waits for, and returns its length.
    pub fn next_wait(&mut self, host: &mut dyn Host) -> Option<Duration> {
        let Note { tone, duration } = self.foreground.pop_front()?;
        if let Some(tone) = tone {
            host.sound(tone);
        }
        Some(duration)
    }

    /// Learns that time has gone by.
    pub fn pass(&mut self, mut time: Duration) {
        while let Some(left) = self.background.pop_front() {
            if left > time {
                self.background.push_front(left - time);
                return;
            }
            time -= left;
        }
    }

    fn backlog(&self) -> Duration {
        self.background.iter().sum()
    }

    fn hand_over(&mut self, note: &Note, host: &mut dyn Host) {
        let sounding = note.tone.map_or(Duration::ZERO, |tone| tone.length);
        let silence = Tone::new(0.0, note.duration.saturating_sub(sounding));
        for tone in note.tone.into_iter().chain([silence]) {
            if !tone.length.is_zero() {
                host.sound(tone);
            }
        }
        self.background.push_back(note.duration);
    }
}
