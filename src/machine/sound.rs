//! The sounds that a machine makes.

use std::time::Duration;

/// A sound of one pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    /// Its pitch. 0 is a rest.
    pub hertz: f32,
    /// How long it lasts. A tone of no length cuts off those before it.
    pub length: Duration,
    /// Its exact shape, which goes on without a break from that of the tone before it. Without one,
    /// the tone is a square wave and a note of its own.
    pub waveform: Option<Waveform>,
}

/// A sound as 128 samples of one bit, which are played over and over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waveform {
    /// The samples, from the highest bit down.
    pub bits: u128,
    /// How many are played in a second.
    pub rate: f32,
}

impl Tone {
    pub(crate) const HUSH: Self = Self::new(0.0, Duration::ZERO);

    pub(crate) const fn new(hertz: f32, length: Duration) -> Self {
        Self { hertz, length, waveform: None }
    }

    /// Its pitch is that of a square wave with as many cycles.
    pub(crate) fn of(waveform: Waveform, length: Duration) -> Self {
        let cycles = (waveform.bits & !waveform.bits.rotate_left(1)).count_ones();
        let hertz = waveform.rate * cycles as f32 / u128::BITS as f32;
        Self { hertz, length, waveform: Some(waveform) }
    }

    pub(crate) fn is_audible(self) -> bool {
        self.hertz > 0.0 && !self.length.is_zero()
    }
}

impl Waveform {
    pub(crate) fn square(hertz: f32) -> Self {
        Self { bits: u128::MAX << (u128::BITS / 2), rate: hertz * u128::BITS as f32 }
    }
}
