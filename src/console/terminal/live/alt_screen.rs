//! The alternate screen in raw mode, which is left again however the process ends.
//!
//! Its state is in statics, because the panic hook and the thread that handles signals need it too.

use std::io::{Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock};

use crossterm::event::{
    KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

use crate::console::terminal::graphics::Protocol;
use crate::console::terminal::keys;

static IS_ACTIVE: AtomicBool = AtomicBool::new(false);
static WANTS_RELEASES: AtomicBool = AtomicBool::new(false);
/// Whether the process has been stopped since the screen was drawn, which leaves it blank.
static NEEDS_REDRAW: AtomicBool = AtomicBool::new(false);
/// How images have been sent, if any have.
static IMAGES: OnceLock<Protocol> = OnceLock::new();

/// Keeps the terminal on its alternate screen and in raw mode until it is dropped.
pub struct AltScreen;

impl AltScreen {
    /// `wants_releases` asks the terminal to report key releases too. Failures are not reported
    /// here: the next read of a key meets them as well.
    pub fn enter(wants_releases: bool) -> Self {
        install_panic_hook();
        IS_ACTIVE.store(true, Ordering::SeqCst);
        WANTS_RELEASES.store(wants_releases, Ordering::SeqCst);
        _ = terminal::enable_raw_mode();
        show();
        Self
    }
}

impl Drop for AltScreen {
    fn drop(&mut self) {
        // Keys that were meant for the program must not be read as a command.
        keys::discard_waiting();
        leave();
    }
}

/// Leaves the alternate screen before a panic is reported, or the message would vanish with it.
fn install_panic_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
    });
}

fn show() {
    _ = execute!(stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap);
    // Asking whether key releases can be had may block for seconds, and a terminal that lacks them
    // ignores the request. Without the alternate keys, a shifted key would come as the plain one.
    let releases = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
        | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    let flags = if WANTS_RELEASES.load(Ordering::SeqCst) {
        releases
    } else {
        KeyboardEnhancementFlags::empty()
    };
    // Windows refuses this, and a refusal would end any commands that were sent with it.
    _ = execute!(stdout(), PushKeyboardEnhancementFlags(flags));
}

/// Writes to the alternate screen, unless it has been left. Nothing can come in between the parts
/// of `text`, since whoever else writes or leaves must lock the output too.
pub fn write(text: &str) {
    let mut output = stdout().lock();
    if is_active() {
        _ = output.write_all(text.as_bytes()).and_then(|()| output.flush());
    }
}

/// Has images erased from now on, whenever the screen is hidden.
pub fn note_images(protocol: Protocol) {
    IMAGES.get_or_init(|| protocol);
}

/// Whether an [`AltScreen`] is in use, even if it is hidden for now.
pub fn is_active() -> bool {
    IS_ACTIVE.load(Ordering::SeqCst)
}

/// Shows the terminal's normal screen, if the alternate one is in use. Raw mode stays.
pub fn hide() {
    if is_active() {
        if let Some(protocol) = IMAGES.get() {
            write(&protocol.eraser());
        }
        _ = execute!(stdout(), PopKeyboardEnhancementFlags);
        _ = execute!(
            stdout(),
            SetAttribute(Attribute::Reset),
            EnableLineWrap,
            cursor::Show,
            LeaveAlternateScreen
        );
    }
}

/// Undoes [`hide`].
#[cfg(unix)]
pub fn show_again() {
    if is_active() {
        show();
        NEEDS_REDRAW.store(true, Ordering::SeqCst);
    }
}

/// Whether everything must be drawn again after [`show_again`]. Asking clears the flag.
pub fn take_needs_redraw() -> bool {
    NEEDS_REDRAW.swap(false, Ordering::SeqCst)
}

/// Leaves the alternate screen and raw mode, if they are in use.
pub fn leave() {
    let _output = stdout().lock();
    hide();
    if IS_ACTIVE.swap(false, Ordering::SeqCst) {
        _ = terminal::disable_raw_mode();
    }
}
