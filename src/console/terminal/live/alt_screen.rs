//! The alternate screen in raw mode, which is left again however the process ends.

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

static IS_ON_STAGE: AtomicBool = AtomicBool::new(false);
static WANTS_RELEASES: AtomicBool = AtomicBool::new(false);
/// Whether the process has been stopped since the stage was drawn, which leaves it blank.
static IS_BLANK: AtomicBool = AtomicBool::new(false);

pub struct Stage {
    shown: Canvas,
    /// Its column and row, if it shows.
    cursor: Option<(usize, usize)>,
}

impl Stage {
    /// Failures are not reported here: the next read of a key meets them too.
    pub fn enter(wants_releases: bool) -> Self {
        static PANIC_HOOK: Once = Once::new();
        PANIC_HOOK.call_once(|| {
            // Otherwise the message would vanish with the alternate screen.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                leave_stage();
                report(panic);
            }));
        });
        IS_ON_STAGE.store(true, Ordering::SeqCst);
        WANTS_RELEASES.store(wants_releases, Ordering::SeqCst);
        _ = terminal::enable_raw_mode();
        show_stage();
        Self { shown: Canvas::default(), cursor: None }
    }

    pub fn draw(&mut self, canvas: Canvas) {
        let changes = canvas.changes_from(&self.shown);
        if !changes.is_empty() {
            _ = stdout().write_all(changes.as_bytes()).and_then(|()| stdout().flush());
        }
        self.shown = canvas;
    }

    pub fn place_cursor(&mut self, place: Option<(usize, usize)>) {
        _ = match (std::mem::replace(&mut self.cursor, place), place) {
            (_, Some((column, row))) => {
                execute!(stdout(), cursor::MoveTo(column as u16, row as u16), cursor::Show)
            }
            (Some(_), None) => execute!(stdout(), cursor::Hide),
            (None, None) => Ok(()),
        };
    }

    /// After a change of size, the terminal may show anything.
    pub fn forget_drawing(&mut self) {
        self.shown = Canvas::default();
    }
}

/// The keys of a game that has ended are no command.
impl Drop for Stage {
    fn drop(&mut self) {
        while event::poll(Duration::ZERO).unwrap_or(false) && event::read().is_ok() {}
        leave_stage();
    }
}

fn show_stage() {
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

pub fn is_on_stage() -> bool {
    IS_ON_STAGE.load(Ordering::SeqCst)
}

/// Goes back to the terminal's own screen, if the stage is in use.
pub fn hide_stage() {
    if is_on_stage() {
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

#[cfg(unix)]
pub fn show_stage_again() {
    if is_on_stage() {
        show_stage();
        IS_BLANK.store(true, Ordering::SeqCst);
    }
}

/// Whether all must be drawn again. It is said once.
pub fn take_blank() -> bool {
    IS_BLANK.swap(false, Ordering::SeqCst)
}

/// Puts the terminal back, if it is on the alternate screen.
pub fn leave_stage() {
    hide_stage();
    if IS_ON_STAGE.swap(false, Ordering::SeqCst) {
        _ = terminal::disable_raw_mode();
    }
}
