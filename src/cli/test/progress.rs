//! The line in a terminal that shows how far the tests have come.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use crossterm::cursor::MoveToColumn;
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType};
use unicode_width::UnicodeWidthChar;

use crate::console::{is_dumb_terminal, window};
use crate::diagnostic::printable;

/// The line is drawn no more often than this.
pub const INTERVAL: Duration = Duration::from_millis(100);

pub struct Progress {
    total: usize,
    is_wanted: bool,
    /// When the line that is on the screen was drawn.
    drawn_at: Option<Instant>,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        Self { total, is_wanted: stderr().is_terminal() && !is_dumb_terminal(), drawn_at: None }
    }

    /// `awaited` names the session whose result comes next.
    pub fn show(&mut self, done: usize, failed: usize, awaited: impl FnOnce() -> String) {
        if !self.is_wanted || self.drawn_at.is_some_and(|time| time.elapsed() < INTERVAL) {
            return;
        }
        let line = format!("{done} of {} tested, {failed} failed: {}", self.total, awaited());
        draw(&fit_to_window(&printable(&line).replace('\t', " ")));
        self.drawn_at = Some(Instant::now());
    }

    /// Takes the line away, so that something else can be printed.
    pub fn clear(&mut self) {
        if self.drawn_at.take().is_some() {
            draw("");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn draw(line: &str) {
    // A failure to write to standard error has nowhere to be reported.
    _ = execute!(stderr(), MoveToColumn(0), Print(line), Clear(ClearType::UntilNewLine));
}

/// A line that wrapped could not be drawn over.
fn fit_to_window(line: &str) -> String {
    let (columns, _) = window();
    let mut fitted = String::new();
    let mut width = 0;
    for c in line.chars() {
        width += c.width().unwrap_or(0);
        if width >= columns {
            break;
        }
        fitted.push(c);
    }
    fitted
}
