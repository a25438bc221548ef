//! Where a machine's tones go: the bell, the sound card, a WAV file, or nowhere.

use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::recording::Recording;
#[cfg(feature = "tones")]
use super::recording::{AMPLITUDE, GAP_AFTER_TONE, QUEUED_TONES, SAMPLE_RATE, Synthesiser};
use super::{ConsoleError, Disk};
use crate::diagnostic::Finding;
use crate::frontend::{Files, plain_reason};
use crate::machine::Tone;

/// A recording keeps this much sound, which takes 79 MB.
const MAX_WAV_SECONDS: u32 = 3_600;

/// Plays tones, and records them if the user asked for that.
pub struct Speaker {
    pub is_muted: bool,
    wav_file: Option<WavFile>,
    /// The sound card, once it has been asked for.
    #[cfg(feature = "tones")]
    card: std::cell::OnceCell<Option<(rodio::MixerDeviceSink, rodio::Player)>>,
    #[cfg(feature = "tones")]
    synthesiser: Synthesiser,
}

impl Speaker {
    /// `wav` is a file to record to, which must not be a file of another kind.
    pub fn new(is_muted: bool, wav: Option<&Path>) -> Result<Self, Finding> {
        Ok(Self {
            is_muted,
            wav_file: wav.map(WavFile::create).transpose().map_err(Finding::error)?,
            #[cfg(feature = "tones")]
            card: std::cell::OnceCell::new(),
            #[cfg(feature = "tones")]
            synthesiser: Synthesiser::default(),
        })
    }

    /// Adds a tone to the recording, if there is one, without playing it.
    pub fn record(&mut self, tone: Tone) {
        if let Some(file) = &mut self.wav_file {
            file.recording.tone(tone);
        }
    }

    /// Notes that the machine lets time pass, which the recording keeps as silence.
    pub fn advance(&mut self, time: Duration) {
        if let Some(file) = &mut self.wav_file {
            file.recording.advance(time);
        }
    }

    /// Plays and records a tone. Returns whether the terminal's bell must stand in for the sound
    /// card.
    pub fn play(&mut self, tone: Tone) -> bool {
        self.record(tone);
        !self.is_muted && !self.play_on_card(tone)
    }

    #[cfg(not(feature = "tones"))]
    fn play_on_card(&self, _tone: Tone) -> bool {
        false
    }

    #[cfg(feature = "tones")]
    fn play_on_card(&mut self, tone: Tone) -> bool {
        use std::num::NonZero;

        use rodio::buffer::SamplesBuffer;
        use rodio::source::{Source, SquareWave};
        const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).unwrap();
        let open = || {
            let mut card = rodio::DeviceSinkBuilder::open_default_sink().ok()?;
            card.log_on_drop(false);
            let queue = rodio::Player::connect_new(card.mixer());
            Some((card, queue))
        };
        let Some((_, queue)) = self.card.get_or_init(open) else { return false };
        if tone.length.is_zero() {
            queue.stop();
        } else if queue.len() < QUEUED_TONES {
            if tone.waveform.is_some() {
                let levels = self.synthesiser.levels(tone).map(|level| f32::from(level) / 256.0);
                queue.append(SamplesBuffer::new(NonZero::<u16>::MIN, RATE, Vec::from_iter(levels)));
                return true;
            }
            let sounding = tone.length.saturating_sub(GAP_AFTER_TONE);
            let volume = if tone.is_audible() { f32::from(AMPLITUDE) / 256.0 } else { 0.0 };
            let wave = SquareWave::new(tone.hertz.max(1.0));
            queue.append(wave.clone().amplify(volume).take_duration(sounding));
            queue.append(wave.amplify(0.0).take_duration(tone.length - sounding));
        }
        true
    }

    /// Gives the last tones a moment to be heard.
    #[cfg(feature = "tones")]
    fn let_card_finish(&self) {
        let began = std::time::Instant::now();
        while let Some(Some((_, queue))) = self.card.get()
            && !queue.empty()
            && began.elapsed() < Duration::from_secs(2)
        {
            std::thread::sleep(GAP_AFTER_TONE);
        }
    }

    /// Finishes the recording.
    pub fn close(&mut self) -> Result<(), ConsoleError> {
        #[cfg(feature = "tones")]
        self.let_card_finish();
        let Some(WavFile { path, recording }) = self.wav_file.take() else { return Ok(()) };
        recording.finish().map_err(|error| ConsoleError::Io(cannot_record(&path, &reason(&error))))
    }
}

/// A recording on disk.
struct WavFile {
    path: PathBuf,
    recording: Recording<BufWriter<File>>,
}

impl WavFile {
    fn create(path: &Path) -> Result<Self, String> {
        let failed = |error: std::io::Error| cannot_record(path, &plain_reason(&error));
        if path.is_file() && !Disk.read(path).is_ok_and(|bytes| is_empty_or_wav(&bytes)) {
            return Err(cannot_record(path, "it exists, and is not a WAV file"));
        }
        // A trial write finds a full disk or an unread pipe now, and if it fails an earlier
        // recording is left whole.
        let trial: &[u8] = if Disk.is_stream(path) { b"" } else { b"RIFF\0\0\0\0WAVE" };
        Disk.write(path, trial).map_err(failed)?;
        let mut file = File::create(path).map_err(failed)?;
        file.rewind().map_err(|_| cannot_record(path, "a WAV file cannot be written to a pipe"))?;
        let recording = Recording::new(BufWriter::new(file), MAX_WAV_SECONDS)
            .map_err(|error| cannot_record(path, &reason(&error)))?;
        Ok(Self { path: path.to_owned(), recording })
    }
}

fn is_empty_or_wav(bytes: &[u8]) -> bool {
    bytes.is_empty() || bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

fn reason(error: &hound::Error) -> String {
    if let hound::Error::IoError(error) = error { plain_reason(error) } else { error.to_string() }
}

fn cannot_record(path: &Path, reason: &str) -> String {
    format!("cannot record sound to {}: {reason}", path.display())
}
