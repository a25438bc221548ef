//! The alternate screen in raw mode, which is left again however the process ends.
//!
//! Its state is in statics, because the panic hook and the thread that handles signals need it too.

use std::io::{Write, stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{
    self, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

use super::canvas::Canvas;

static IS_ACTIVE: AtomicBool = AtomicBool::new(false);
static WANTS_RELEASES: AtomicBool = AtomicBool::new(false);
/// Whether the process has been stopped since the screen was drawn, which leaves it blank.
static NEEDS_REDRAW: AtomicBool = AtomicBool::new(false);

/// Keeps the terminal on its alternate screen and in raw mode until it is dropped.
pub struct AltScreen {
    /// What the terminal shows.
    shown: Canvas,
    /// The cursor's column and row, if it shows.
    cursor: Option<(usize, usize)>,
}

impl AltScreen {
    /// `wants_releases` asks the terminal to report key releases too. Failures are not reported
    /// here: the next read of a key meets them as well.
    pub fn enter(wants_releases: bool) -> Self {
        install_panic_hook();
        IS_ACTIVE.store(true, Ordering::SeqCst);
        WANTS_RELEASES.store(wants_releases, Ordering::SeqCst);
        _ = terminal::enable_raw_mode();
        show();
        Self { shown: Canvas::default(), cursor: None }
    }

    /// Writes only what differs from the last canvas.
    pub fn draw(&mut self, canvas: Canvas) {
        let changes = canvas.changes_from(&self.shown);
        if !changes.is_empty() {
            _ = stdout().write_all(changes.as_bytes()).and_then(|()| stdout().flush());
        }
        self.shown = canvas;
    }

    /// Shows the cursor at a column and row, or with `None` hides it.
    pub fn place_cursor(&mut self, place: Option<(usize, usize)>) {
        if let Some((column, row)) = place {
            _ = execute!(stdout(), cursor::MoveTo(column as u16, row as u16), cursor::Show);
        } else if self.cursor.is_some() {
            _ = execute!(stdout(), cursor::Hide);
        }
        self.cursor = place;
    }

    /// Makes the next `draw` write everything. After a change of size, the terminal may show
    /// anything.
    pub fn invalidate(&mut self) {
        self.shown = Canvas::default();
    }
}

impl Drop for AltScreen {
    fn drop(&mut self) {
        // Keys that were meant for the program must not be read as a command.
        while event::poll(Duration::ZERO).unwrap_or(false) && event::read().is_ok() {}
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

/// Whether an [`AltScreen`] is in use, even if it is hidden for now.
pub fn is_active() -> bool {
    IS_ACTIVE.load(Ordering::SeqCst)
}

/// Shows the terminal's normal screen, if the alternate one is in use. Raw mode stays.
pub fn hide() {
    if is_active() {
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
    hide();
    if IS_ACTIVE.swap(false, Ordering::SeqCst) {
        _ = terminal::disable_raw_mode();
    }
}
