//! Where a machine's tones go: the bell, the sound card, a WAV file, or nowhere.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{ConsoleError, Disk, Files, plain_reason};
use crate::diagnostic::Finding;
use crate::machine::Tone;

/// A recording keeps this much sound, which takes 79 MB.
const MAX_WAV_SECONDS: u32 = 3_600;
const SAMPLES_A_SECOND: u32 = 22_050;
const LOUDNESS: i8 = 24;
/// Each tone ends in this much silence, so that two of one pitch are heard as two.
const BREATH: Duration = Duration::from_millis(15);

pub struct Speaker {
    pub is_muted: bool,
    recording: Option<(PathBuf, Recording<BufWriter<File>>)>,
    /// The sound card, once it has been asked for.
    #[cfg(feature = "tones")]
    card: std::cell::OnceCell<Option<rodio::MixerDeviceSink>>,
}

impl Speaker {
    /// `wav` is a file to record to, which must not be a file of another kind.
    pub fn new(is_muted: bool, wav: Option<&Path>) -> Result<Self, Finding> {
        let begin = |path: &Path| {
            let failed = |error: std::io::Error| cannot_record(path, &plain_reason(&error));
            let is_wav =
                |bytes: &[u8]| bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
            if path.is_file()
                && !Disk.read(path).is_ok_and(|bytes| bytes.is_empty() || is_wav(&bytes))
            {
                return Err(cannot_record(path, "it exists, and is not a WAV file"));
            }
            // Trying first refuses a full disk or an unread pipe now, and leaves an earlier
            // recording whole.
            Disk.write(path, if Disk.is_stream(path) { b"" } else { b"RIFF\0\0\0\0WAVE" })
                .map_err(failed)?;
            let mut file = File::create(path).map_err(failed)?;
            file.rewind()
                .map_err(|_| cannot_record(path, "a WAV file cannot be written to a pipe"))?;
            let recording = Recording::new(BufWriter::new(file), MAX_WAV_SECONDS);
            Ok((path.to_owned(), recording.map_err(|error| cannot_record(path, &reason(&error)))?))
        };
        Ok(Self {
            is_muted,
            recording: wav.map(begin).transpose().map_err(Finding::error)?,
            #[cfg(feature = "tones")]
            card: std::cell::OnceCell::new(),
        })
    }

    pub fn record(&mut self, tone: Tone) {
        self.recording.iter_mut().for_each(|(_, recording)| recording.tone(tone));
    }

    /// Notes that the machine lets time pass, which the recording keeps as silence.
    pub fn pass(&mut self, time: Duration) {
        self.recording.iter_mut().for_each(|(_, recording)| recording.pass(time));
    }

    /// Plays a tone for a listener. Returns whether the terminal's bell must stand in for it.
    pub fn play(&mut self, tone: Tone) -> bool {
        self.record(tone);
        !self.is_muted && !self.play_on_card(tone)
    }

    #[cfg(not(feature = "tones"))]
    fn play_on_card(&self, _tone: Tone) -> bool {
        false
    }

    #[cfg(feature = "tones")]
    fn play_on_card(&self, tone: Tone) -> bool {
        use rodio::source::{Source, SquareWave};
        let open = || {
            let mut card = rodio::DeviceSinkBuilder::open_default_sink().ok()?;
            card.log_on_drop(false);
            Some(card)
        };
        let wave = SquareWave::new(tone.hertz)
            .amplify(f32::from(LOUDNESS) / 256.0)
            .take_duration(tone.length.saturating_sub(BREATH));
        self.card.get_or_init(open).as_ref().map(|card| card.mixer().add(wave)).is_some()
    }

    /// Finishes the recording.
    pub fn close(&mut self) -> Result<(), ConsoleError> {
        let Some((path, recording)) = self.recording.take() else { return Ok(()) };
        recording.finish().map_err(|error| ConsoleError::Io(cannot_record(&path, &reason(&error))))
    }
}

fn reason(error: &hound::Error) -> String {
    if let hound::Error::IoError(error) = error { plain_reason(error) } else { error.to_string() }
}

fn cannot_record(path: &Path, reason: &str) -> String {
    format!("cannot record sound to {}: {reason}", path.display())
}

struct Recording<W: Write + Seek> {
    writer: WavWriter<W>,
    most_samples: u32,
    /// How far the tones that have been written reach past the machine's present.
    ahead: Duration,
    failure: Option<hound::Error>,
}

impl<W: Write + Seek> Recording<W> {
    fn new(file: W, most_seconds: u32) -> hound::Result<Self> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: SAMPLES_A_SECOND,
            bits_per_sample: 8,
            sample_format: SampleFormat::Int,
        };
        Ok(Self {
            writer: WavWriter::new(file, spec)?,
            most_samples: most_seconds * SAMPLES_A_SECOND,
            ahead: Duration::ZERO,
            failure: None,
        })
    }

    fn tone(&mut self, tone: Tone) {
        // A pitch of half the sample rate or more would come out as a low one. Programs use those
        // as rests.
        let is_too_high = tone.hertz * 2.0 >= SAMPLES_A_SECOND as f32;
        let sounding = if is_too_high { 0 } else { samples(tone.length.saturating_sub(BREATH)) };
        let half_waves =
            |sample: u32| (sample as f32 * 2.0 * tone.hertz / SAMPLES_A_SECOND as f32) as u32;
        self.write(tone.length, |sample| {
            if sample >= sounding {
                0
            } else if half_waves(sample) % 2 == 0 {
                LOUDNESS
            } else {
                -LOUDNESS
            }
        });
        self.ahead += tone.length;
    }

    fn pass(&mut self, time: Duration) {
        self.write(time.saturating_sub(self.ahead), |_| 0);
        self.ahead = self.ahead.saturating_sub(time);
    }

    /// The header is brought up to date each time, so that the file is whole however the run ends.
    fn write(&mut self, time: Duration, level: impl Fn(u32) -> i8) {
        let count = samples(time).min(self.most_samples - self.writer.len());
        if count > 0 && self.failure.is_none() {
            let written = (0..count).try_for_each(|sample| self.writer.write_sample(level(sample)));
            self.failure = written.and_then(|()| self.writer.flush()).err();
        }
    }

    fn finish(self) -> hound::Result<()> {
        self.failure.map_or_else(|| self.writer.finalize(), Err)
    }
}

/// An even number, since a chunk of odd length would need a byte to pad it.
fn samples(time: Duration) -> u32 {
    ((time.as_secs_f64() * f64::from(SAMPLES_A_SECOND / 2)).round() as u32).saturating_mul(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_stops_at_its_limit() {
        let mut recording = Recording::new(std::io::Cursor::new(Vec::new()), 2).unwrap();
        for expected_seconds in [1, 2, 2] {
            recording.tone(Tone { hertz: 440.0, length: Duration::from_secs(1) });
            assert_eq!(recording.writer.len(), expected_seconds * SAMPLES_A_SECOND);
        }
    }
}
