//! Turns off the terminal's own echo and line buffer between prompts.
//!
//! Otherwise the part of a paste that arrives between two prompts shows twice, and a program could
//! not see single keys. Unlike raw mode this leaves Ctrl-C a signal, and LF a new line.

use std::io::{Write, stdin, stdout};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::execute;
use rustix::process::{self, Signal};
use rustix::termios::{
    self, InputModes, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex, Termios,
};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::live::alt_screen;

/// A fatal signal waits this long for the screen to be put back. Without a limit it would wait for
/// ever after Ctrl-S, which blocks the output.
const CLEANUP_TIMEOUT: Duration = Duration::from_millis(300);

/// The terminal's modes as they were found.
static ORIGINAL_MODES: OnceLock<Termios> = OnceLock::new();

/// How many bytes are in the terminal's input queue.
pub fn bytes_waiting() -> u64 {
    rustix::io::ioctl_fionread(stdin()).unwrap_or(0)
}

/// Whether so much input is waiting that the terminal may be holding more back.
pub fn is_queue_nearly_full() -> bool {
    /// The smallest queue that systems have takes 1,024 bytes.
    const NEARLY_FULL: u64 = 900;
    bytes_waiting() >= NEARLY_FULL
}

/// Throws away what is left of a paste, which may still be arriving.
pub fn drop_waiting_input() {
    const GAP_IN_A_PASTE: Duration = Duration::from_millis(50);
    loop {
        thread::sleep(GAP_IN_A_PASTE);
        if bytes_waiting() == 0 || termios::tcflush(stdin(), QueueSelector::IFlush).is_err() {
            return;
        }
    }
}

/// Keeps the echo off. The terminal's modes are put back when this is dropped, and when a signal
/// ends or stops the process.
pub struct NoEchoGuard;

impl NoEchoGuard {
    /// `None` if the modes cannot be changed, or could not be put back after a signal.
    pub fn begin() -> Option<Self> {
        let found = termios::tcgetattr(stdin()).ok()?;
        let mut modes = ORIGINAL_MODES.get_or_init(|| found).clone();
        let signals = Signals::new([SIGHUP, SIGQUIT, SIGTERM, SIGTSTP]).ok()?;
        thread::Builder::new().spawn(move || handle_signals(signals)).ok()?;

        modes.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
        // CR must not become LF, or the CR and LF of a paste could not be seen to be a pair.
        modes.input_modes -= InputModes::ICRNL;
        // A read returns as soon as there is one byte.
        modes.special_codes[SpecialCodeIndex::VMIN] = 1;
        modes.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(stdin(), OptionalActions::Now, &modes).ok()?;
        Some(Self)
    }
}

impl Drop for NoEchoGuard {
    fn drop(&mut self) {
        restore_original_modes();
    }
}

fn restore_original_modes() {
    if let Some(modes) = ORIGINAL_MODES.get() {
        _ = termios::tcsetattr(stdin(), OptionalActions::Now, modes);
    }
}

fn handle_signals(mut signals: Signals) {
    for signal in signals.forever() {
        if signal == SIGTSTP {
            stop_until_resumed(|| _ = signal_hook::low_level::raise(SIGSTOP));
        } else {
            clean_up_and_exit(signal);
        }
    }
}

/// Puts the terminal back, and then lets `signal` end the process. The screen is put back by
/// another thread, since writing may block.
fn clean_up_and_exit(signal: i32) {
    let (done_sender, done_receiver) = mpsc::channel::<()>();
    _ = thread::Builder::new().spawn(move || {
        // This lock is never released, so that no frame is drawn on the screen that comes back.
        let mut output = stdout().lock();
        alt_screen::leave();
        // The line editor may be in the middle of a prompt.
        _ = execute!(output, DisableBracketedPaste);
        _ = done_sender.send(());
        thread::sleep(Duration::MAX);
    });
    _ = done_receiver.recv_timeout(CLEANUP_TIMEOUT);
    restore_original_modes();
    _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Does what Ctrl-Z does, where raw mode has made it a key like any other.
pub fn suspend() {
    stop_until_resumed(|| _ = process::kill_current_process_group(Signal::STOP));
}

/// Gives the terminal back to the shell, calls `stop` to stop the process, and after `fg` takes the
/// terminal again.
fn stop_until_resumed(stop: impl FnOnce()) {
    // Without a shell that controls jobs, nothing could start the process again.
    if process::getsid(None).is_ok_and(|session| session == process::getpgrp()) {
        return;
    }
    let mut output = stdout().lock();
    let Ok(modes) = termios::tcgetattr(stdin()) else { return };
    // Outside the alternate screen, only the line editor turns the signal keys off.
    let is_at_prompt = !modes.local_modes.contains(LocalModes::ISIG) && !alt_screen::is_active();
    alt_screen::hide();
    _ = execute!(output, DisableBracketedPaste);
    restore_original_modes();
    stop();
    _ = termios::tcsetattr(stdin(), OptionalActions::Now, &modes);
    if is_at_prompt {
        _ = execute!(output, EnableBracketedPaste);
    }
    alt_screen::show_again();
    _ = output.flush();
}
