//! Shows a program's screen of text, and takes its keys and lines.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::style::{Attribute, Color};

use super::canvas::{Canvas, Cell, Look};
use super::stage::Stage;
use crate::console::ConsoleError;
use crate::console::output::{colour_is_wanted, window};
use crate::console::terminal::keys::{self, Input};
use crate::machine::{Key, TextCell, TextScreen};

/// The PC's colours, as a terminal numbers them.
const PALETTE: [u8; 16] = [16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231];
/// A PC keeps this many keys for a program that is busy. A paste is longer, so this is too.
const MAX_KEYS_WAITING: usize = 4_096;

pub struct Monitor {
    stage: Stage,
    screen: TextScreen,
    keys: VecDeque<char>,
    /// The line that is being typed at the cursor.
    typed: String,
}

/// Grey on black is drawn in the terminal's own colours.
fn drawn(cell: TextCell) -> Cell {
    let colour = |index: u8| PALETTE.get(usize::from(index)).map(|&value| Color::AnsiValue(value));
    let look = match (cell.ink, cell.paper) {
        (_, 0) if cell.glyph == ' ' => Look::default(),
        (7, 0) => Look::default(),
        (ink, paper) if colour_is_wanted() => {
            Look { ink: colour(ink), paper: colour(paper), emphasis: None }
        }
        (ink, paper) => {
            Look { emphasis: (paper > ink).then_some(Attribute::Reverse), ..Look::default() }
        }
    };
    Cell(cell.glyph, look)
}

fn draw_rows<'a>(canvas: &mut Canvas, rows: impl Iterator<Item = &'a Vec<TextCell>>) {
    for (row, cells) in rows.enumerate() {
        cells.iter().enumerate().for_each(|(column, &cell)| canvas.put(column, row, drawn(cell)));
    }
}

/// A screen as lines of ordinary output.
pub fn still_text(screen: &TextScreen) -> String {
    let mut canvas = Canvas::new((
        screen.used_rows().map(Vec::len).max().unwrap_or(0),
        screen.used_rows().count(),
    ));
    draw_rows(&mut canvas, screen.used_rows());
    canvas.lines()
}

impl Monitor {
    pub fn new() -> Self {
        Self {
            stage: Stage::enter(false),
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

    /// In a window that is too low, blank rows give way first, and then those farthest from the
    /// cursor.
    fn draw(&mut self) {
        let (columns, rows) = window();
        let mut shown: Vec<(usize, &Vec<TextCell>)> = self.screen.rows.iter().enumerate().collect();
        let cursor_row = self.screen.cursor.map_or(0, |(row, _)| row);
        while shown.len() > rows {
            let is_blank = |&(at, cells): &(usize, &Vec<TextCell>)| {
                at != cursor_row && cells.iter().all(|cell| cell.glyph == ' ')
            };
            let is_cursor_low = shown.iter().skip(rows).any(|&(at, _)| at == cursor_row);
            shown.remove(shown.iter().rposition(is_blank).unwrap_or(if is_cursor_low {
                0
            } else {
                shown.len() - 1
            }));
        }
        let mut canvas = Canvas::new((columns, rows));
        draw_rows(&mut canvas, shown.iter().map(|&(_, cells)| cells));
        let cursor = self.screen.cursor.and_then(|(row, column)| {
            let under = *self.screen.rows.get(row)?.get(column)?;
            let (row, room) =
                (shown.iter().position(|&(at, _)| at == row)?, columns.saturating_sub(column + 1));
            // A line that is too long for its row slides to the left.
            let tail: String =
                self.typed.chars().skip(self.typed.chars().count().saturating_sub(room)).collect();
            canvas.write(column, row, &tail, drawn(TextCell { glyph: '_', ..under }).1);
            Some((column + tail.chars().count(), row))
        });
        self.stage.draw(canvas);
        self.stage.place_cursor(cursor);
    }

    /// Takes in what happens at the terminal within a time. In raw mode Ctrl-C comes this way too.
    pub fn listen(&mut self, mut patience: Duration) -> Result<(), ConsoleError> {
        while let Some(input) = keys::next_input(std::mem::take(&mut patience))? {
            match input {
                Input::Key(Key::Press(key)) | Input::Repeat(key) => keep(key, &mut self.keys),
                Input::Resize => {
                    self.stage.forget_drawing();
                    self.draw();
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn next_key(&mut self, patience: Duration) -> Result<Option<Key>, ConsoleError> {
        if self.keys.is_empty() {
            self.listen(patience)?;
        }
        Ok(self.keys.pop_front().map(Key::Press))
    }

    /// Edits the line with the next key, and gives it once that is Enter.
    pub fn next_line(&mut self, patience: Duration) -> Result<Option<String>, ConsoleError> {
        match self.next_key(patience)? {
            None | Some(Key::Release(_)) => return Ok(None),
            Some(Key::Press('\r')) => return Ok(Some(std::mem::take(&mut self.typed))),
            Some(Key::Press('\x04')) if self.typed.is_empty() => {
                return Err(ConsoleError::EndOfInput);
            }
            Some(Key::BACKSPACE | Key::Press('←')) => _ = self.typed.pop(),
            Some(Key::ESCAPE | Key::Press('\x15')) => self.typed.clear(),
            Some(Key::Press(key)) => self.typed.extend(keys::is_character(key).then_some(key)),
        }
        self.draw();
        Ok(None)
    }
}

fn keep(key: char, waiting: &mut VecDeque<char>) {
    if waiting.len() < MAX_KEYS_WAITING {
        waiting.push_back(key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_past_the_limit_is_dropped() {
        let mut waiting = VecDeque::from(vec!['a'; 4_095]);
        keep('b', &mut waiting);
        keep('c', &mut waiting);
        assert_eq!((waiting.len(), waiting.back()), (4_096, Some(&'b')));
    }
}
