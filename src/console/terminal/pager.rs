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
const HEARTBEAT: Duration = Duration::from_millis(50);

pub struct Pager {
    /// How many more rows can be shown before the first of them scrolls away.
    room: usize,
    is_dismissed: bool,
    /// What the user typed in place of going on, which is the start of their next line.
    pub typed: String,
}

impl Pager {
    /// One row is the command's own, and one is the prompt's.
    pub fn new() -> Self {
        Self { room: window().1.saturating_sub(2), is_dismissed: false, typed: String::new() }
    }

    /// Waits until the user wants to see a text, and says whether they do.
    pub fn admits(&mut self, text: &str, output: &mut Output, interrupts: &Interrupts) -> bool {
        let (columns, window_rows) = window();
        let rows: usize = text
            .split('\n')
            .map(|line| textwrap::core::display_width(line).div_ceil(columns).max(1))
            .sum();
        if rows > self.room && !self.is_dismissed {
            output.write(PROMPT.get(..columns - 1).unwrap_or(PROMPT).as_bytes());
            _ = output.flush();
            match self.next_key(interrupts) {
                Some(' ') => self.room = window_rows - 1,
                Some('\r' | '↓') => self.room = 0,
                _ => self.is_dismissed = true,
            }
            output
                .write(format!("{}{}", MoveToColumn(0), Clear(ClearType::CurrentLine)).as_bytes());
        }
        self.room = self.room.saturating_sub(rows);
        !self.is_dismissed
    }

    fn next_key(&mut self, interrupts: &Interrupts) -> Option<char> {
        let key = loop {
            interrupts.check().ok()?;
            if let Some(Key::Press(key)) = keys::next(HEARTBEAT).ok()? {
                break key;
            }
        };
        if keys::is_character(key) && !" qQ".contains(key) {
            self.typed.push(key);
            // Keys that came with it have been read already, and the line editor would never see
            // them.
            while let Ok(Some(Key::Press(key))) = keys::next(Duration::ZERO) {
                self.typed.extend((keys::is_character(key) || key == '\r').then_some(key));
            }
        }
        Some(key)
    }
}
