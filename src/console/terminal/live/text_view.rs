//! Shows a program's screen of text, and reads its keys and lines.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::style::Color;

use super::alt_screen::AltScreen;
use super::canvas::{Canvas, Cell, CellStyle};
use crate::console::ConsoleError;
use crate::console::output::{colour_is_wanted, window};
use crate::console::terminal::keys::{self, Input};
use crate::machine::{Key, TextCell, TextScreen};

/// The PC's colours, as a terminal numbers them.
const PALETTE: [u8; 16] = [16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231];
const BLACK: u8 = 0;
const GREY: u8 = 7;
/// So many keys are kept for a program that is busy. A PC keeps far fewer, but a paste must fit.
const MAX_KEYS_WAITING: usize = 4_096;
const CTRL_D: char = '\x04';
const CTRL_U: char = '\x15';

/// The full-window view of a program that draws characters.
pub struct TextView {
    alt_screen: AltScreen,
    screen: TextScreen,
    /// The keys that the program has not read yet.
    keys: VecDeque<char>,
    /// The line that is being typed at the cursor.
    typed: String,
}

impl TextView {
    pub fn new() -> Self {
        Self {
            alt_screen: AltScreen::enter(false),
            screen: TextScreen::default(),
            keys: VecDeque::new(),
            typed: String::new(),
        }
    }

    pub fn show(&mut self, screen: &TextScreen) {
        self.screen.rows.clone_from(&screen.rows);
        self.screen.cursor = screen.cursor;
        self.draw();
    }

    fn draw(&mut self) {
        let (columns, rows) = window();
        let visible = visible_rows(&self.screen, rows);
        let mut canvas = Canvas::new(columns, rows);
        draw_rows(&mut canvas, visible.iter().map(|row| row.cells));
        let cursor = self.draw_typed_line(&mut canvas, &visible, columns);
        self.alt_screen.draw(canvas);
        self.alt_screen.place_cursor(cursor);
    }

    /// Draws the line that is being typed. Returns the window's column and row at its end, or
    /// `None` if no cursor shows.
    fn draw_typed_line(
        &self,
        canvas: &mut Canvas,
        visible: &[ScreenRow<'_>],
        columns: usize,
    ) -> Option<(usize, usize)> {
        let (screen_row, column) = self.screen.cursor?;
        let under_cursor = *self.screen.rows.get(screen_row)?.get(column)?;
        let row = visible.iter().position(|row| row.index == screen_row)?;
        // A line that is too long for its row slides to the left.
        let room = columns.saturating_sub(column + 1);
        let hidden = self.typed.chars().count().saturating_sub(room);
        let tail: String = self.typed.chars().skip(hidden).collect();
        // The line takes the colours that a character, and not a space, would have there.
        let style = style_of(TextCell { glyph: '_', ..under_cursor });
        canvas.write(column, row, &tail, style);
        Some((column + tail.chars().count(), row))
    }

    /// Waits up to `timeout` for input, and then handles all that is waiting. In raw mode Ctrl-C
    /// comes this way too.
    pub fn poll_input(&mut self, mut timeout: Duration) -> Result<(), ConsoleError> {
        while let Some(input) = keys::next_input(timeout)? {
            timeout = Duration::ZERO;
            match input {
                Input::Key(Key::Press(key)) | Input::Repeat(key) => enqueue(key, &mut self.keys),
                Input::Resize => {
                    self.alt_screen.invalidate();
                    self.draw();
                }
                Input::Key(Key::Release(_)) | Input::Other => {}
            }
        }
        Ok(())
    }

    /// The next key, if one is waiting or comes within `timeout`.
    pub fn next_key(&mut self, timeout: Duration) -> Result<Option<Key>, ConsoleError> {
        if self.keys.is_empty() {
            self.poll_input(timeout)?;
        }
        Ok(self.keys.pop_front().map(Key::Press))
    }

    /// Edits the typed line with the next key, and returns the line if that key is Enter.
    pub fn next_line(&mut self, timeout: Duration) -> Result<Option<String>, ConsoleError> {
        match self.next_key(timeout)? {
            None | Some(Key::Release(_)) => return Ok(None),
            Some(Key::Press('\r')) => return Ok(Some(std::mem::take(&mut self.typed))),
            Some(Key::Press(CTRL_D)) if self.typed.is_empty() => {
                return Err(ConsoleError::EndOfInput);
            }
            Some(Key::BACKSPACE | Key::Press('←')) => _ = self.typed.pop(),
            Some(Key::ESCAPE | Key::Press(CTRL_U)) => self.typed.clear(),
            Some(Key::Press(key)) if keys::is_character(key) => self.typed.push(key),
            Some(Key::Press(_)) => {}
        }
        self.draw();
        Ok(None)
    }
}

fn enqueue(key: char, waiting: &mut VecDeque<char>) {
    if waiting.len() < MAX_KEYS_WAITING {
        waiting.push_back(key);
    }
}

/// A row of the program's screen.
struct ScreenRow<'a> {
    index: usize,
    cells: &'a Vec<TextCell>,
}

/// The rows to draw in a window of `window_rows`. If they do not all fit, blank rows are left out
/// first, from the bottom up. Then rows at the bottom go, or at the top if the cursor would be
/// lost.
fn visible_rows(screen: &TextScreen, window_rows: usize) -> Vec<ScreenRow<'_>> {
    let mut visible: Vec<ScreenRow<'_>> =
        screen.rows.iter().enumerate().map(|(index, cells)| ScreenRow { index, cells }).collect();
    let cursor_row = screen.cursor.map_or(0, |(row, _)| row);
    let is_spare = |row: &ScreenRow<'_>| {
        row.index != cursor_row && row.cells.iter().all(|cell| cell.glyph == ' ')
    };
    while visible.len() > window_rows {
        if let Some(spare) = visible.iter().rposition(is_spare) {
            visible.remove(spare);
        } else if visible.iter().skip(window_rows).any(|row| row.index == cursor_row) {
            visible.remove(0);
        } else {
            visible.pop();
        }
    }
    visible
}

/// Grey on black is drawn in the terminal's own colours.
fn style_of(cell: TextCell) -> CellStyle {
    let colour = |index: u8| PALETTE.get(usize::from(index)).map(|&value| Color::AnsiValue(value));
    if cell.paper == BLACK && (cell.glyph == ' ' || cell.ink == GREY) {
        CellStyle::PLAIN
    } else if colour_is_wanted() {
        CellStyle { foreground: colour(cell.ink), background: colour(cell.paper), attribute: None }
    } else if cell.paper > cell.ink {
        CellStyle::REVERSE
    } else {
        CellStyle::PLAIN
    }
}

fn draw_rows<'a>(canvas: &mut Canvas, rows: impl Iterator<Item = &'a Vec<TextCell>>) {
    for (row, cells) in rows.enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            canvas.put(column, row, Cell { glyph: cell.glyph, style: style_of(cell) });
        }
    }
}

/// A screen as lines of ordinary output.
pub fn screen_as_lines(screen: &TextScreen) -> String {
    let columns = screen.used_rows().map(Vec::len).max().unwrap_or(0);
    let mut canvas = Canvas::new(columns, screen.used_rows().count());
    draw_rows(&mut canvas, screen.used_rows());
    canvas.lines()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_past_the_limit_is_dropped() {
        let mut waiting = VecDeque::from(vec!['a'; 4_095]);
        enqueue('b', &mut waiting);
        enqueue('c', &mut waiting);
        assert_eq!((waiting.len(), waiting.back()), (4_096, Some(&'b')));
    }
}
