//! Counts the work of a run, and so decides where its slices end. Stored transcripts count slices,
//! so what an instruction costs must never change.

use super::StopReason;

/// A slice ends after this many jumps, or work that takes as long.
pub const SLICE: i64 = 100_000;
/// Within a slice there is a checkpoint after this much effort, which is counted in fast
/// instructions.
const EFFORT_BETWEEN_CHECKPOINTS: usize = 8_000_000;
/// Copying this many characters takes as long as a jump.
pub const CHARS_PER_JUMP: usize = 16;

/// The work done in the current slice.
#[derive(Default)]
pub struct Meter {
    /// How much of the slice has been used, in jumps.
    pub(super) spent: i64,
    /// The work since the last checkpoint that `spent` does not count in full.
    effort: usize,
    /// What was added to `spent` only to make the dispatch loop stop at its next jump.
    spent_to_force_stop: i64,
}

impl Meter {
    /// Counts work that takes as long as so many jumps.
    #[inline]
    pub fn spend(&mut self, cost: i64) {
        self.spent += cost;
    }

    pub(super) fn begin_slice(&mut self) {
        self.spent = 0;
        self.effort = 0;
        self.spent_to_force_stop = 0;
    }

    /// Counts work. Once there has been too much, the run stops at its next jump.
    #[inline]
    pub(super) fn add_effort(&mut self, effort: usize) {
        self.effort += effort;
        if self.effort >= EFFORT_BETWEEN_CHECKPOINTS && self.spent_to_force_stop == 0 {
            self.spent_to_force_stop = SLICE;
            self.spent += SLICE;
        }
    }

    /// Counts the handling of characters against the slice.
    #[inline]
    pub fn spend_on_chars(&mut self, count: usize) {
        self.spent += (count / CHARS_PER_JUMP) as i64;
    }

    /// Counts a step against the slice, and pauses if that is used up. This is for the ways to
    /// run for ever without a jump.
    #[inline]
    pub(super) fn spend_or_pause(&mut self, cost: i64) -> Result<(), StopReason> {
        self.spent += cost;
        if self.spent >= SLICE { Err(self.pause()) } else { Ok(()) }
    }

    /// Why to stop, once `spent` has reached the size of a slice.
    pub(super) fn pause(&mut self) -> StopReason {
        self.spent -= std::mem::take(&mut self.spent_to_force_stop);
        self.effort = 0;
        if self.spent < SLICE {
            return StopReason::Checkpoint;
        }
        self.begin_slice();
        StopReason::Yield
    }
}
