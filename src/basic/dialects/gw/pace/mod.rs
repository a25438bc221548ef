//! Running no faster than an old computer did. A game was timed by nothing but its machine's
//! slowness, so unless the user has chosen a speed, it is slowed for as long as it is being played.

mod costs;

use std::time::Duration;

use super::graphics::words::PUT;
use crate::basic::syntax::ast::{Expr, ExprKind, StatementKind};
use crate::basic::words::Word;
use crate::machine::speed::Speed;

/// A paced program waits once it is this far ahead.
const LEAD: Duration = Duration::from_millis(10);
/// A program stays slowed for this long after it last seemed to be played in real time.
const PLAY_LINGERS: Duration = Duration::from_secs(2);
/// A loop that does nothing is taken for a pause, and slowed for this long at most. One that was
/// written for a faster PC would otherwise take minutes.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// The user is told of it if a run has been slowed for this long without being asked to.
const WORTH_TELLING: Duration = Duration::from_secs(10);

/// The count that holds a run to a speed.
#[derive(Default)]
pub struct Pace {
    /// It is [`Speed::Auto`] only if the host wants that.
    speed: Speed,
    /// The time that the work since the last wait should have taken.
    ahead: Duration,
    /// How much longer the program counts as being played.
    play_left: Duration,
    /// The count of changes to the screen at the last poll, and whether that found no key.
    last_poll: (u64, bool),
    follows_for: bool,
    /// How long the program has run nothing but FOR and NEXT, if it is in a loop that is empty.
    pause: Option<Duration>,
    slowed_for: Duration,
}

impl Pace {
    pub fn new(chosen: Speed, is_preferred: bool) -> Self {
        let speed = if chosen == Speed::Auto && !is_preferred { Speed::Full } else { chosen };
        Self { speed, ..Self::default() }
    }

    /// Whether any part of a program could be slowed. If none can, it need not be counted.
    pub fn may_slow(&self, program: &[&StatementKind]) -> bool {
        if self.speed != Speed::Auto {
            return self.speed != Speed::Full;
        }
        let has_pause = program
            .array_windows()
            .any(|pair| matches!(pair, [StatementKind::For { .. }, StatementKind::Next(_)]));
        has_pause || program.iter().any(|kind| has_word_of_play(kind))
    }

    /// Whether the work that is being done now takes time.
    pub fn is_slowed(&self) -> bool {
        matches!(self.speed, Speed::Rate(_)) || self.is_as_slow_as_pc()
    }

    fn is_as_slow_as_pc(&self) -> bool {
        let is_pausing = self.pause.is_some_and(|pause| pause < LONGEST_PAUSE);
        self.speed == Speed::Period
            || self.speed == Speed::Auto && (is_pausing || !self.play_left.is_zero())
    }

    /// Counts a statement, and gives the time to wait if any is due.
    pub fn step(&mut self, kind: &StatementKind) -> Option<Duration> {
        let is_next = matches!(kind, StatementKind::Next(_));
        let is_for = matches!(kind, StatementKind::For { .. });
        if !is_next && !is_for {
            self.pause = None;
        } else if is_next && self.follows_for {
            self.pause.get_or_insert_default();
        }
        self.follows_for = is_for;

        if let Speed::Rate(rate) = self.speed {
            self.ahead += Duration::from_secs(1) / rate;
        } else if self.is_as_slow_as_pc() {
            self.charge(costs::of_statement(kind));
        }
        if self.ahead >= LEAD { Some(std::mem::take(&mut self.ahead)) } else { None }
    }

    fn charge(&mut self, microseconds: u64) {
        if !self.is_as_slow_as_pc() {
            return;
        }
        let time = Duration::from_micros(microseconds);
        self.ahead += time;
        self.slowed_for += time;
        self.play_left = self.play_left.saturating_sub(time);
        if let Some(pause) = &mut self.pause {
            *pause += time;
        }
    }

    pub fn charge_for_characters(&mut self, count: usize) {
        self.charge(count as u64 * costs::CHARACTER);
    }

    pub fn charge_for_pixels(&mut self, plotted: usize, filled: usize) {
        self.charge(plotted as u64 * costs::PLOTTED_PIXEL + filled as u64 * costs::FILLED_PIXEL);
    }

    /// Learns that the program has waited anyway, for a time that the PC would have worked in.
    pub fn credit(&mut self, time: Duration) {
        if self.is_as_slow_as_pc() {
            self.ahead = self.ahead.saturating_sub(time);
        }
    }

    /// Learns that the program has looked for a key. If the screen changes though none has come,
    /// the program is being played in real time.
    pub fn note_poll(&mut self, screen_changes: u64, is_in_vain: bool) {
        let (changes_before, was_in_vain) = self.last_poll;
        if screen_changes != changes_before && (was_in_vain || !self.play_left.is_zero()) {
            self.play_left = PLAY_LINGERS;
        }
        self.last_poll = (screen_changes, is_in_vain);
    }

    /// Learns of a PUT, which is how things move.
    pub fn note_sprite(&mut self) {
        self.play_left = PLAY_LINGERS;
    }

    /// Learns that the program has waited for its user, for as long as they liked.
    pub fn note_question(&mut self) {
        self.play_left = Duration::ZERO;
        self.last_poll = (0, false);
    }

    /// What to tell the user at the end of a run, if it was slowed for long without being asked to.
    pub fn take_remark(&mut self) -> Option<&'static str> {
        let is_due =
            self.speed == Speed::Auto && std::mem::take(&mut self.slowed_for) > WORTH_TELLING;
        is_due.then_some(
            "play and pauses ran at the speed of an IBM PC; --speed or SET speed chooses another",
        )
    }
}

fn has_word_of_play(kind: &StatementKind) -> bool {
    fn is_in(expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Function(word, _) if is_word_of_play(word))
            || expr.kind.operands().iter().any(is_in)
    }
    matches!(kind, StatementKind::Command { word, .. } if is_word_of_play(word))
        || kind.expressions().into_iter().any(is_in)
}

/// Whether a word moves a sprite, or can look for a key.
fn is_word_of_play(word: &Word) -> bool {
    std::ptr::eq(word, &PUT)
        || ["INKEY$", "INP", "PEEK", "STICK", "STRIG", "WAIT"].contains(&word.topic.name)
}
