//! The bytes that CXNN takes.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A source of random bytes.
pub enum Random {
    /// The user's own bytes, which are used over and over.
    Given { bytes: Vec<u8>, taken: usize },
    /// A named generator, so that a seed gives the same game in every release.
    Seeded(Xoshiro256PlusPlus),
}

impl Random {
    pub fn seeded(seed: i64) -> Self {
        Self::Seeded(Xoshiro256PlusPlus::seed_from_u64(seed.cast_unsigned()))
    }

    pub fn next(&mut self) -> u8 {
        match self {
            Self::Given { bytes, taken } => {
                let at = taken.checked_rem(bytes.len()).unwrap_or(0);
                *taken = at + 1;
                bytes.get(at).copied().unwrap_or(0)
            }
            Self::Seeded(generator) => (generator.next_u64() >> 56) as u8,
        }
    }
}
