//! Pauses long output each time that it fills the window.

use std::time::Duration;

use crossterm::cursor::MoveToColumn;
use crossterm::terminal::{Clear, ClearType};

use super::keys;
use crate::console::Output;
use crate::console::output::window;
use crate::console::system::Interrupts;
use crate::machine::Key;

const PROMPT: &str = "-- more: Space for a page, Enter for a line, Q to stop --";
/// At the prompt, Ctrl-C is checked for this often.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Counts the rows of one command's output.
pub struct Pager {
    /// How many more rows can be shown before the first of them scrolls away.
    rows_left: usize,
    /// Whether the user has asked to see no more.
    is_dismissed: bool,
    /// What the user typed at the prompt in place of going on, which starts their next command.
    pub typed: String,
}

impl Pager {
    pub fn new() -> Self {
        let (_, rows) = window();
        // One row is the command's own, and one is the prompt's.
        Self { rows_left: rows.saturating_sub(2), is_dismissed: false, typed: String::new() }
    }

    /// Whether `text` is to be shown. If it does not fit in the window, this waits for the user.
    pub fn admits(&mut self, text: &str, output: &mut Output, interrupts: &Interrupts) -> bool {
        let (columns, window_rows) = window();
        let rows = rows_needed(text, columns);
        if rows > self.rows_left && !self.is_dismissed {
            output.write(PROMPT.get(..columns - 1).unwrap_or(PROMPT).as_bytes());
            _ = output.flush();
            match self.read_reply(interrupts) {
                Some(' ') => self.rows_left = window_rows - 1,
                Some('\r' | '↓') => self.rows_left = 0,
                _ => self.is_dismissed = true,
            }
            let erase_prompt = format!("{}{}", MoveToColumn(0), Clear(ClearType::CurrentLine));
            output.write(erase_prompt.as_bytes());
        }
        self.rows_left = self.rows_left.saturating_sub(rows);
        !self.is_dismissed
    }

    /// Waits for a key, and keeps it if it starts a command. `None` after Ctrl-C, or if the
    /// terminal has gone.
    fn read_reply(&mut self, interrupts: &Interrupts) -> Option<char> {
        let reply = loop {
            interrupts.check().ok()?;
            if let Some(Key::Press(key)) = keys::next(POLL_INTERVAL).ok()? {
                break key;
            }
        };
        if keys::is_character(reply) && !" qQ".contains(reply) {
            self.typed.push(reply);
            // Crossterm has already read the keys that came with this one, so the line editor would
            // never see them.
            while let Ok(Some(Key::Press(key))) = keys::next(Duration::ZERO) {
                if keys::is_character(key) || key == '\r' {
                    self.typed.push(key);
                }
            }
        }
        Some(reply)
    }
}

/// How many rows a text takes in a window so wide.
fn rows_needed(text: &str, columns: usize) -> usize {
    text.split('\n').map(|line| textwrap::core::display_width(line).div_ceil(columns).max(1)).sum()
}
