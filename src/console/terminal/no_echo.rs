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

use super::live;

/// A signal waits this long for the screen to be put back. After Ctrl-S that would take for ever.
const TIME_TO_TIDY: Duration = Duration::from_millis(300);

/// The terminal's modes as they were found.
static USUAL: OnceLock<Termios> = OnceLock::new();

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

/// Puts the terminal back when it is dropped, and when a signal ends or stops the process.
pub struct Quiet;

impl Quiet {
    pub fn begin() -> Option<Self> {
        let usual = termios::tcgetattr(stdin()).ok()?;
        let mut quiet = USUAL.get_or_init(|| usual).clone();
        let mut signals = Signals::new([SIGHUP, SIGQUIT, SIGTERM, SIGTSTP]).ok()?;
        let on_signals = move || {
            for signal in signals.forever() {
                if signal == SIGTSTP {
                    step_aside(|| _ = signal_hook::low_level::raise(SIGSTOP));
                } else {
                    die(signal);
                }
            }
        };
        thread::Builder::new().spawn(on_signals).ok()?;

        quiet.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
        // So that CR and LF in a paste can still be seen to be a pair.
        quiet.input_modes -= InputModes::ICRNL;
        quiet.special_codes[SpecialCodeIndex::VMIN] = 1;
        quiet.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(stdin(), OptionalActions::Now, &quiet).ok()?;
        Some(Self)
    }
}

impl Drop for Quiet {
    fn drop(&mut self) {
        restore_usual_modes();
    }
}

fn restore_usual_modes() {
    if let Some(usual) = USUAL.get() {
        _ = termios::tcsetattr(stdin(), OptionalActions::Now, usual);
    }
}

fn die(signal: i32) {
    let (tidied, is_tidy) = mpsc::channel::<()>();
    _ = thread::Builder::new().spawn(move || {
        // Holding the output keeps a frame from being drawn on the screen that comes back.
        let mut output = stdout().lock();
        live::leave_stage();
        // The line editor may be in the middle of a prompt.
        _ = execute!(output, DisableBracketedPaste);
        _ = tidied.send(());
        thread::sleep(Duration::MAX);
    });
    _ = is_tidy.recv_timeout(TIME_TO_TIDY);
    restore_usual_modes();
    _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Does what Ctrl-Z does, where raw mode has made it a key like any other.
pub fn suspend() {
    step_aside(|| _ = process::kill_current_process_group(Signal::STOP));
}

/// Gives the terminal back to the shell, stops, and after `fg` takes the terminal again.
fn step_aside(stop: impl FnOnce()) {
    // Without a shell that controls jobs, nothing could start the process again.
    if process::getsid(None).is_ok_and(|session| session == process::getpgrp()) {
        return;
    }
    let mut output = stdout().lock();
    let Ok(modes) = termios::tcgetattr(stdin()) else { return };
    let is_at_prompt = !modes.local_modes.contains(LocalModes::ISIG) && !live::is_on_stage();
    live::hide_stage();
    _ = execute!(output, DisableBracketedPaste);
    restore_usual_modes();
    stop();
    _ = termios::tcsetattr(stdin(), OptionalActions::Now, &modes);
    if is_at_prompt {
        _ = execute!(output, EnableBracketedPaste);
    }
    live::show_stage_again();
    _ = output.flush();
}
