//! Tones as samples, and a WAV file of them.

use std::collections::VecDeque;
use std::io::{Seek, Write};
use std::time::Duration;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::machine::{Tone, Waveform};

pub const SAMPLE_RATE: u32 = 22_050;
pub const AMPLITUDE: i8 = 24;
/// Each plain tone ends in this much silence, so that two of one pitch are heard as two.
pub const GAP_AFTER_TONE: Duration = Duration::from_millis(15);
/// So many tones can wait for their turn, and so can still be cut off.
pub const QUEUED_TONES: usize = 512;

/// Turns tones into samples.
#[derive(Default)]
pub struct Synthesiser {
    /// How far into its 128 bits the last waveform had come.
    position: f64,
}

impl Synthesiser {
    /// The samples of the next tone.
    pub fn levels(&mut self, tone: Tone) -> impl Iterator<Item = i8> + use<> {
        let count = samples(tone.length);
        let start = self.position;
        if let Some(waveform) = tone.waveform {
            self.position =
                (start + bits_a_sample(waveform) * f64::from(count)) % f64::from(u128::BITS);
        }
        (0..count).map(move |sample| match tone.waveform {
            Some(waveform) => level_of_waveform(waveform, start, sample),
            None => level_of_square_wave(tone, sample),
        })
    }
}

fn bits_a_sample(waveform: Waveform) -> f64 {
    f64::from(waveform.rate) / f64::from(SAMPLE_RATE)
}

/// The mean of the bits that pass during one sample, since a waveform may be the faster.
fn level_of_waveform(waveform: Waveform, start: f64, sample: u32) -> i8 {
    let step = bits_a_sample(waveform);
    let first = start + step * f64::from(sample);
    let count = step.round().max(1.0) as u32;
    let passing = waveform.bits.rotate_left(first as u32);
    let ones = (0..count).filter(|&bit| passing.rotate_left(bit).leading_ones() > 0).count();
    (f64::from(AMPLITUDE) * (2.0 * ones as f64 / f64::from(count) - 1.0)).round() as i8
}

fn level_of_square_wave(tone: Tone, sample: u32) -> i8 {
    // A pitch of half the sample rate or more would come out as a low one. Programs use those as
    // rests.
    let is_rest = !tone.is_audible() || tone.hertz * 2.0 >= SAMPLE_RATE as f32;
    let half_waves = (sample as f32 * 2.0 * tone.hertz / SAMPLE_RATE as f32) as u32;
    if is_rest || sample >= samples(tone.length.saturating_sub(GAP_AFTER_TONE)) {
        0
    } else if half_waves.is_multiple_of(2) {
        AMPLITUDE
    } else {
        -AMPLITUDE
    }
}

/// Writes tones, and the time between them as silence.
pub struct Recording<W: Write + Seek> {
    synthesiser: Synthesiser,
    writer: WavWriter<W>,
    sample_limit: u32,
    /// The tones that are not over yet. Each is written once it is.
    queue: VecDeque<Tone>,
    /// For how long the first of those has sounded.
    elapsed: Duration,
    /// The first failure, after which nothing more is written.
    failure: Option<hound::Error>,
}

impl<W: Write + Seek> Recording<W> {
    pub fn new(file: W, limit_in_seconds: u32) -> hound::Result<Self> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 8,
            sample_format: SampleFormat::Int,
        };
        Ok(Self {
            synthesiser: Synthesiser::default(),
            writer: WavWriter::new(file, spec)?,
            sample_limit: limit_in_seconds * SAMPLE_RATE,
            queue: VecDeque::new(),
            elapsed: Duration::ZERO,
            failure: None,
        })
    }

    pub fn tone(&mut self, tone: Tone) {
        if tone.length.is_zero() {
            let length = std::mem::take(&mut self.elapsed);
            if let Some(&first) = std::mem::take(&mut self.queue).front() {
                self.write_tone(Tone { length, ..first });
            }
            return;
        }
        self.queue.push_back(tone);
        if self.queue.len() > QUEUED_TONES
            && let Some(first) = self.queue.front()
        {
            self.advance(first.length.saturating_sub(self.elapsed));
        }
    }

    fn write_tone(&mut self, tone: Tone) {
        let levels = self.synthesiser.levels(tone);
        self.write(levels);
    }

    pub fn advance(&mut self, time: Duration) {
        self.elapsed += time;
        while let Some(tone) = self.queue.pop_front_if(|tone| tone.length <= self.elapsed) {
            self.elapsed -= tone.length;
            self.write_tone(tone);
        }
        if self.queue.is_empty() {
            let silence = std::mem::take(&mut self.elapsed);
            self.write((0..samples(silence)).map(|_| 0));
        }
    }

    /// Adds as many of some samples as there is room for.
    fn write(&mut self, levels: impl Iterator<Item = i8>) {
        let mut levels = levels.take((self.sample_limit - self.writer.len()) as usize).peekable();
        if levels.peek().is_some() && self.failure.is_none() {
            self.failure = self.write_samples(levels).err();
        }
    }

    fn write_samples(&mut self, levels: impl Iterator<Item = i8>) -> hound::Result<()> {
        for level in levels {
            self.writer.write_sample(level)?;
        }
        // Flushing brings the header up to date, so that the file is whole however the run ends.
        self.writer.flush()
    }

    pub fn finish(mut self) -> hound::Result<()> {
        for tone in std::mem::take(&mut self.queue) {
            self.write_tone(tone);
        }
        match self.failure {
            Some(error) => Err(error),
            None => self.writer.finalize(),
        }
    }
}

/// How many samples last so long. The number is even, since a WAV chunk of odd length would need a
/// byte to pad it.
fn samples(time: Duration) -> u32 {
    ((time.as_secs_f64() * f64::from(SAMPLE_RATE / 2)).round() as u32).saturating_mul(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_of_no_length_cuts_off_those_before_it() {
        let mut recording = Recording::new(std::io::Cursor::new(Vec::new()), 60).unwrap();
        for _ in 0..2 {
            recording.tone(Tone::new(440.0, Duration::from_secs(9)));
        }
        recording.advance(Duration::from_secs(1));
        recording.tone(Tone::HUSH);
        recording.advance(Duration::from_secs(1));
        assert_eq!((recording.writer.len(), recording.queue.len()), (2 * SAMPLE_RATE, 0));
    }

    #[test]
    fn a_recording_stops_at_its_limit() {
        let mut recording = Recording::new(std::io::Cursor::new(Vec::new()), 2).unwrap();
        for expected_seconds in [1, 2, 2] {
            recording.tone(Tone::new(440.0, Duration::from_secs(1)));
            recording.advance(Duration::from_secs(1));
            assert_eq!(recording.writer.len(), expected_seconds * SAMPLE_RATE);
        }
    }
}
