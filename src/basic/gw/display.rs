//! Where PRINT goes. It starts as a stream of text. If the host can animate, the first statement
//! that needs a screen makes it one of 25 rows.

use super::codepage::{code, encode, glyph};
use crate::basic::vm::ZONE_WIDTH;
use crate::machine::{Frame, Host, Panel, TextCell, TextScreen};

pub const ROWS: usize = 25;
/// The last row is for the labels of the function keys, and does not scroll.
const SCROLLING_ROWS: usize = ROWS - 1;
const USUAL_WIDTH: usize = 80;
const TAB_WIDTH: usize = 8;
/// So many rows that scrolled off the top are shown when the run ends.
const MAX_SCROLLED_ROWS: usize = 2_000;

pub struct Display {
    /// It follows the stream too, so that it holds what was printed when it is first needed.
    screen: TextScreen,
    is_screen: bool,
    has_changed: bool,
    /// What the host was last shown at rest.
    shown: Option<TextScreen>,
    /// The stream's column, from 0. Unlike the screen's it never wraps.
    column: usize,
    /// The cursor. Its column is the screen's width while a full row waits to wrap.
    at: (usize, usize),
    pub ink: u8,
    pub paper: u8,
    pub shows_cursor: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            screen: TextScreen {
                rows: vec![vec![TextCell::BLANK; USUAL_WIDTH]; ROWS],
                ..TextScreen::default()
            },
            is_screen: false,
            has_changed: false,
            shown: None,
            column: 0,
            at: (0, 0),
            ink: TextCell::BLANK.ink,
            paper: TextCell::BLANK.paper,
            shows_cursor: false,
        }
    }
}

impl Display {
    pub fn width(&self) -> usize {
        self.screen.rows.first().map_or(USUAL_WIDTH, Vec::len)
    }

    /// The cursor's row and column, from 0.
    pub fn position(&self) -> (usize, usize) {
        (self.at.0, if self.is_screen { self.at.1 % self.width() } else { self.column })
    }

    /// Turns to the screen, and returns whether there is one.
    pub fn use_screen(&mut self, host: &dyn Host) -> bool {
        self.is_screen = self.is_screen || host.can_animate();
        self.has_changed = true;
        self.is_screen
    }

    pub fn locate(&mut self, row: usize, column: usize) {
        self.at = (row, column);
    }

    pub fn clear(&mut self, width: usize) {
        self.screen.rows = vec![vec![self.cell(b' '); width]; ROWS];
        self.at = (0, 0);
    }

    pub fn cell_at(&self, row: usize, column: usize) -> Option<(u8, u8)> {
        self.screen
            .rows
            .get(row)?
            .get(column)
            .map(|cell| (code(cell.glyph), cell.paper << 4 | cell.ink))
    }

    pub fn set_last_row(&mut self, codes: &[u8]) {
        let row = codes
            .iter()
            .chain(std::iter::repeat(&b' '))
            .take(self.width())
            .map(|&code| self.cell(code))
            .collect();
        self.screen.rows.splice(SCROLLING_ROWS.., [row]);
    }

    fn cell(&self, code: u8) -> TextCell {
        TextCell { glyph: glyph(code), ink: self.ink, paper: self.paper }
    }

    pub fn print(&mut self, codes: &[u8], host: &mut dyn Host) {
        let mut stream = String::new();
        for &code in codes {
            let spaces = if code == b'\t' { TAB_WIDTH - self.position().1 % TAB_WIDTH } else { 1 };
            match code {
                b'\n' | b'\r' => {
                    stream.push('\n');
                    self.end_row();
                }
                7 | 11 | 12 | 28..=31 => self.control(code),
                _ => (0..spaces)
                    .for_each(|_| stream.push(self.put(if code == b'\t' { b' ' } else { code }))),
            }
        }
        self.has_changed = true;
        if !self.is_screen {
            host.print(&stream);
        }
    }

    /// On the screen, an item that would not fit in the row starts the next.
    pub fn print_item(&mut self, codes: &[u8], host: &mut dyn Host) {
        let length = codes
            .iter()
            .take_while(|code| !b"\r\n".contains(code))
            .filter(|&&code| code >= b' ')
            .count();
        if self.is_screen
            && self.at.1 > 0
            && self.at.1 + length > self.width()
            && self.at.0 < SCROLLING_ROWS
        {
            self.end_row();
        }
        self.print(codes, host);
    }

    pub fn print_apart(&mut self, text: &str, host: &mut dyn Host) {
        let gap = if self.position().1 == 0 { "" } else { "\n" };
        self.print(&encode(&format!("{gap}{text}\n")), host);
    }

    pub fn go_to_next_zone(&mut self, host: &mut dyn Host) {
        let next = (self.position().1 / ZONE_WIDTH + 1) * ZONE_WIDTH;
        if next + ZONE_WIDTH > self.width() {
            self.print(b"\n", host)
        } else {
            self.go_to_column(next, host)
        }
    }

    pub fn go_to_column(&mut self, column: usize, host: &mut dyn Host) {
        if self.position().1 > column {
            self.print(b"\n", host);
        }
        self.print(&vec![b' '; column.saturating_sub(self.position().1)], host);
    }

    /// Notes a line that was typed. In the stream, the terminal has echoed it.
    pub fn echo(&mut self, line: &[u8], ends_row: bool) {
        line.iter().for_each(|&code| _ = self.put(code));
        if ends_row || !self.is_screen {
            self.end_row();
        }
        self.has_changed = true;
    }

    fn put(&mut self, code: u8) -> char {
        if self.at.1 >= self.width() {
            self.next_row();
        }
        let cell = self.cell(code);
        self.screen
            .rows
            .get_mut(self.at.0)
            .and_then(|row| row.get_mut(self.at.1))
            .into_iter()
            .for_each(|old| *old = cell);
        (self.at.1, self.column) = (self.at.1 + 1, self.column + 1);
        cell.glyph
    }

    fn end_row(&mut self) {
        // A full row has wrapped on a PC, so its line end makes a blank row.
        if self.at.1 >= self.width() && self.at.0 + 1 < SCROLLING_ROWS {
            self.next_row();
        }
        self.next_row();
        self.column = 0;
    }

    fn next_row(&mut self) {
        if self.at.0 + 1 >= SCROLLING_ROWS {
            let blank = vec![self.cell(b' '); self.width()];
            let gone = self.screen.rows.remove(0);
            self.screen.rows.insert(SCROLLING_ROWS - 1, blank);
            self.screen.scrolled.extend(self.is_screen.then_some(gone));
            self.screen
                .scrolled
                .drain(..self.screen.scrolled.len().saturating_sub(MAX_SCROLLED_ROWS));
        }
        self.at = ((self.at.0 + 1).min(SCROLLING_ROWS - 1), 0);
    }

    fn control(&mut self, code: u8) {
        let ((row, column), last_column) = (self.position(), self.width() - 1);
        match code {
            _ if !self.is_screen => {}
            11 => self.at = (0, 0),
            12 => self.clear(self.width()),
            28 => self.at.1 = (column + 1).min(last_column),
            29 => self.at.1 = column.saturating_sub(1),
            30 => self.at.0 = row.saturating_sub(1),
            31 => self.at.0 = (row + 1).min(SCROLLING_ROWS - 1),
            _ => {}
        }
    }

    /// Brings the host's picture up to date. `is_asking` if the program now waits for its user.
    pub fn refresh(&mut self, is_asking: bool, host: &mut dyn Host) {
        if !self.is_screen || !std::mem::take(&mut self.has_changed) && !is_asking {
            return;
        }
        self.screen.cursor =
            (is_asking || self.shows_cursor).then(|| (self.at.0, self.at.1.min(self.width() - 1)));
        host.animate(Frame::Text(&self.screen));
        if is_asking && self.shown.as_ref().is_none_or(|shown| shown.rows != self.screen.rows) {
            let screen = self
                .shown
                .insert(TextScreen { rows: self.screen.rows.clone(), ..TextScreen::default() });
            host.show(&Panel::Text { screen: Box::new(screen.clone()), is_last: false });
        }
    }

    /// The run has stopped, so the screen gives way to the prompt.
    pub fn leave(&mut self, host: &mut dyn Host) {
        if self.is_screen {
            host.show(&Panel::Text { screen: Box::new(self.screen.clone()), is_last: true });
            self.screen.scrolled.clear();
            self.has_changed = true;
        }
    }

    /// The user has pressed Enter at the prompt.
    pub fn note_enter(&mut self) {
        self.column = 0;
    }
}
