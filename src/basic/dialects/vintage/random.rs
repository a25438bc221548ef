//! Vintage BASIC's random numbers: L'Ecuyer's combined generator (CACM 31(6), 1988).

const FIRST_MODULUS: i64 = 2_147_483_563;
const SECOND_MODULUS: i64 = 2_147_483_399;
/// A step gives a value from 1 to this.
const RANGE: i64 = FIRST_MODULUS - 1;
/// A number is a whole multiple of one part in this many.
const RESOLUTION: i64 = 1 << 24;

/// The states of the two generators that are combined.
#[derive(Clone, Debug)]
pub struct Generator {
    first: i64,
    second: i64,
}

impl Generator {
    pub fn new(seed: i64) -> Self {
        let seed = seed & 0x7fff_ffff;
        Self { first: seed % RANGE + 1, second: seed / RANGE + 1 }
    }

    /// The next number, from 0 up to but not including 1.
    pub fn draw(&mut self) -> f32 {
        let high = self.step() - 1;
        let low = self.step() - 1;
        ((high * RANGE + low) % RESOLUTION) as f32 / RESOLUTION as f32
    }

    fn step(&mut self) -> i64 {
        self.first = 40_014 * self.first % FIRST_MODULUS;
        self.second = 40_692 * self.second % SECOND_MODULUS;
        let difference = self.first - self.second;
        if difference < 1 { difference + RANGE } else { difference }
    }
}
