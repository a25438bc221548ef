//! The clock of a transcript. An event is placed by how often the machine had looked for one,
//! which is the same on every computer, and never by the time.

/// A checkpoint comes after as much work as this many slices usually do.
const SLICES_IN_A_CHECKPOINT: u64 = 10;

/// How often the machine has looked for each kind of event since the last one of any kind.
#[derive(Clone, Copy, Default)]
pub struct Polls {
    pub key: u64,
    pub clock: u64,
    pub seed: u64,
    pub slices: u64,
    /// The checkpoints that have been passed within the current slice.
    pub checkpoints: u64,
    /// All the slices and checkpoints, as `limit:` counts them.
    pub work: u64,
}

impl Polls {
    pub fn pass_slice(&mut self) {
        self.slices += 1;
        self.checkpoints = 0;
        self.work += 1;
    }

    pub fn pass_checkpoint(&mut self) {
        self.checkpoints += 1;
        self.work += SLICES_IN_A_CHECKPOINT;
    }
}
