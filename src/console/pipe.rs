//! The console of a script: no prompt, echo or waiting.

use std::io::{self, BufRead, BufReader, Read, Stdin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::SIGINT;

use super::files::plain_reason;
use super::system::{self, Interrupts};
use super::{Console, Cut, Disk, Files, Output, Prompt, Speaker, Styles};
use crate::diagnostic::Finding;
use crate::listing::{MAX_LINE_BYTES, latin1};
use crate::machine::{Host, Key, Tone};

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

pub struct Pipe {
    input: BufReader<Stdin>,
    is_at_start: bool,
    output: Output,
    disk: Disk,
    speaker: Speaker,
    seed: Option<i64>,
    interrupts: Interrupts,
    /// A read cannot be broken off, so while this is set Ctrl-C ends the process.
    is_waiting: Arc<AtomicBool>,
}

impl Pipe {
    pub fn new(seed: Option<i64>, speaker: Speaker) -> Self {
        let is_waiting = Arc::new(AtomicBool::new(false));
        _ = signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), Arc::clone(&is_waiting));
        let input = BufReader::new(io::stdin());
        Self {
            input,
            is_at_start: true,
            output: Output::new(),
            disk: Disk,
            speaker,
            seed,
            interrupts: Interrupts::catch(),
            is_waiting,
        }
    }

    /// Reads up to `end` or to a limit. Output is flushed only if the read may have to wait for
    /// whoever is reading that output.
    fn read_bytes(&mut self, end: u8, limit: usize) -> Result<Vec<u8>, Cut> {
        self.interrupts.check()?;
        if !self.input.buffer().contains(&end) {
            self.output.flush()?;
            self.is_waiting.store(true, Ordering::SeqCst);
        }
        let mut bytes: Vec<u8> = Vec::new();
        let result = self.input.by_ref().take(limit as u64).read_until(end, &mut bytes);
        self.is_waiting.store(false, Ordering::SeqCst);
        match result {
            Ok(0) => Err(Cut::EndOfInput),
            Ok(_) => Ok(bytes),
            Err(error) => Err(Cut::Trouble(format!("cannot read the input: {}", plain_reason(&error)))),
        }
    }

    fn read_line(&mut self) -> Result<String, Cut> {
        let bytes = self.read_bytes(b'\n', MAX_LINE_BYTES + "\r\n".len())?;
        let mut line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > MAX_LINE_BYTES {
            return Err(Cut::Trouble(format!("a line of input is longer than {} MB", MAX_LINE_BYTES >> 20)));
        }
        if std::mem::take(&mut self.is_at_start) {
            line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        }
        Ok(str::from_utf8(line).map_or_else(|_| latin1(line), str::to_owned))
    }
}

impl Host for Pipe {
    fn print(&mut self, text: &str) {
        self.output.print(text);
    }

    fn can_animate(&self) -> bool {
        false
    }

    fn remark(&mut self, text: &str) {
        self.output.remark(text);
    }

    fn seed(&mut self) -> i64 {
        system::seed(self.seed)
    }

    fn stopwatch(&self) -> Duration {
        system::stopwatch()
    }

    fn clock(&mut self) -> Duration {
        system::clock()
    }

    fn sound(&mut self, tone: Tone) {
        self.speaker.record(tone);
    }

    fn poll_key(&mut self) -> Option<Key> {
        self.read_key(None).ok().flatten()
    }
}

impl Console for Pipe {
    fn read_command(&mut self, _prompt: &Prompt<'_>) -> Result<String, Cut> {
        self.read_line()
    }

    fn read_answer(&mut self) -> Result<String, Cut> {
        self.read_line()
    }

    /// Each byte of input is a key.
    fn read_key(&mut self, _patience: Option<Duration>) -> Result<Option<Key>, Cut> {
        let bytes = self.read_bytes(b'\n', 1)?;
        Ok(bytes.first().map(|&byte| Key::Press(if byte == b'\n' { '\r' } else { char::from(byte) })))
    }

    fn wait(&mut self, time: Duration) -> Result<(), Cut> {
        self.speaker.pass(time);
        self.check_in()
    }

    fn check_in(&mut self) -> Result<(), Cut> {
        self.output.flush()?;
        self.interrupts.check()
    }

    fn report(&mut self, finding: &Finding) {
        self.output.report(finding);
    }

    fn list(&mut self, line: &str, _styles: &Styles) {
        self.output.list(line);
    }

    fn close(&mut self) -> Result<(), Cut> {
        self.speaker.close().and(self.output.flush())
    }

    fn files(&mut self) -> &mut dyn Files {
        &mut self.disk
    }
}
