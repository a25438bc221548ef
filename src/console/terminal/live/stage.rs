//! The alternate screen in raw mode, which is left again however the process ends.

use std::io::{Write, stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

use super::canvas::Canvas;

const USUAL_WINDOW: (u16, u16) = (80, 24);

static IS_ON_STAGE: AtomicBool = AtomicBool::new(false);

pub struct Stage {
    shown: Canvas,
    /// Its column and row, if it shows.
    cursor: Option<(usize, usize)>,
}

/// The window's columns and rows.
pub fn window() -> (usize, usize) {
    let (columns, rows) = terminal::window_size().map_or(USUAL_WINDOW, |size| (size.columns, size.rows));
    let (columns, rows) = if columns == 0 || rows == 0 { USUAL_WINDOW } else { (columns, rows) };
    (columns.into(), rows.into())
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
        // Asking whether key releases can be had may block for seconds, and a terminal that lacks
        // them ignores the request.
        let releases = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
            | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
            | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        // With those flags a shifted key would come as the plain one.
        let releases = if wants_releases { releases } else { KeyboardEnhancementFlags::empty() };
        IS_ON_STAGE.store(true, Ordering::SeqCst);
        _ = terminal::enable_raw_mode();
        _ = execute!(
            stdout(),
            EnterAlternateScreen,
            cursor::Hide,
            DisableLineWrap,
            PushKeyboardEnhancementFlags(releases)
        );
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
            (_, Some((column, row))) => execute!(stdout(), cursor::MoveTo(column as u16, row as u16), cursor::Show),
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

/// Puts the terminal back, if it is on the alternate screen.
pub fn leave_stage() {
    if IS_ON_STAGE.swap(false, Ordering::SeqCst) {
        let plain = SetAttribute(Attribute::Reset);
        _ = execute!(stdout(), PopKeyboardEnhancementFlags, plain, EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}
