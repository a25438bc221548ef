//! Random numbers: a linear congruential generator, whose constants each system chooses.

use crate::machine::Host;

/// A step takes the state to `multiplier * state + increment`, modulo 2 to the power `bits`.
pub struct Generator {
    pub multiplier: u64,
    pub increment: u64,
    pub bits: u32,
    /// The state for the user's seed, or for a fresh one.
    pub seeded: fn(&Generator, i64) -> u64,
    /// The state at RUN if the user has chosen no seed. `None` for a fresh one.
    pub unseeded: Option<u64>,
}

impl Generator {
    pub fn step(&self, state: u64) -> u64 {
        self.reduced(self.multiplier.wrapping_mul(state).wrapping_add(self.increment))
    }

    pub fn reduced(&self, x: u64) -> u64 {
        x % (1 << self.bits)
    }

    /// The number from 0 up to 1 that a state stands for.
    pub fn fraction(&self, state: u64) -> f64 {
        state as f64 / (1_u64 << self.bits) as f64
    }

    /// The state at the start of a run.
    pub fn first_state(&self, host: &mut dyn Host) -> u64 {
        match (seed_of(host), self.unseeded) {
            (Seed::Fresh(_), Some(state)) => state,
            (Seed::Fresh(seed) | Seed::Chosen(seed), _) => (self.seeded)(self, seed),
        }
    }

    /// The state after RANDOMIZE, unless the user has chosen a seed.
    pub fn fresh_state(&self, host: &mut dyn Host) -> Option<u64> {
        match seed_of(host) {
            Seed::Fresh(seed) => Some((self.seeded)(self, seed)),
            Seed::Chosen(_) => None,
        }
    }
}

enum Seed {
    Chosen(i64),
    Fresh(i64),
}

/// A host gives the user's seed every time that it is asked, and a fresh one only once.
fn seed_of(host: &mut dyn Host) -> Seed {
    let seed = host.seed();
    if host.seed() == seed { Seed::Chosen(seed) } else { Seed::Fresh(seed) }
}
