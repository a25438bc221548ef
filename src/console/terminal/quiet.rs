//! Turns off the terminal's own echo and line buffer between prompts.
//!
//! Otherwise the part of a paste that arrives between two prompts shows twice, and a program could
//! not see single keys. Unlike raw mode this leaves Ctrl-C a signal, and LF a new line.

use std::io::{Write, stdin, stdout};

use rustix::termios::{InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

const BRACKETED_PASTE_OFF: &[u8] = b"\x1b[?2004l";

/// Whether so much input is waiting that the terminal may be holding more back.
pub fn is_queue_nearly_full() -> bool {
    /// The smallest queue that systems have takes 1,024 bytes.
    const NEARLY_FULL: u64 = 900;
    rustix::io::ioctl_fionread(stdin()).is_ok_and(|waiting| waiting >= NEARLY_FULL)
}

/// Puts the terminal back when it is dropped, or when a signal ends the process.
pub struct Quiet(Termios);

impl Quiet {
    pub fn begin() -> Option<Self> {
        let usual = tcgetattr(stdin()).ok()?;
        let mut signals = Signals::new([SIGHUP, SIGQUIT, SIGTERM]).ok()?;
        let guard = Self(usual.clone());
        let on_signal = move || {
            if let Some(signal) = signals.forever().next() {
                // Holding the output keeps a frame from being drawn on the screen that comes back.
                let _output = stdout().lock();
                super::live::leave_stage();
                drop(guard);
                // The line editor may be in the middle of a prompt.
                _ = stdout().write_all(BRACKETED_PASTE_OFF).and_then(|()| stdout().flush());
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        };
        std::thread::Builder::new().spawn(on_signal).ok()?;

        let mut quiet = usual.clone();
        quiet.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
        // So that CR and LF in a paste can still be seen to be a pair.
        quiet.input_modes -= InputModes::ICRNL;
        quiet.special_codes[SpecialCodeIndex::VMIN] = 1;
        quiet.special_codes[SpecialCodeIndex::VTIME] = 0;
        tcsetattr(stdin(), OptionalActions::Now, &quiet).ok()?;
        Some(Self(usual))
    }
}

impl Drop for Quiet {
    fn drop(&mut self) {
        _ = tcsetattr(stdin(), OptionalActions::Now, &self.0);
    }
}
