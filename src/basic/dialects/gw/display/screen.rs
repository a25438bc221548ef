//! The PC's text screen: a grid of coloured characters that wraps and scrolls, and a cursor.

use super::page::{CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP, FORM_FEED, HOME, Page};
use crate::basic::dialects::gw::codepage::glyph;
use crate::machine::{TextCell, TextScreen};

pub const ROWS: usize = 25;
/// The last row is for the labels of the function keys, and does not scroll.
const SCROLLING_ROWS: usize = ROWS - 1;
const LAST_SCROLLING_ROW: usize = SCROLLING_ROWS - 1;
const DEFAULT_WIDTH: usize = 80;
/// This many of the rows that scrolled off the top are kept, to be shown when the run ends.
const MAX_SCROLLED_ROWS: usize = 2_000;

/// Where the next character goes, from 0.
#[derive(Clone, Copy, Default)]
struct Cursor {
    row: usize,
    /// Equal to the screen's width while a full row waits to wrap.
    column: usize,
}

/// The characters on the screen, and where and in what colours the next one goes.
pub struct Screen {
    contents: TextScreen,
    cursor: Cursor,
    /// False while the output is a stream, since the terminal keeps that text itself.
    keeps_scrollback: bool,
    pub ink: u8,
    pub paper: u8,
    /// Whether the cursor shows even when the program is not waiting for its user.
    pub shows_cursor: bool,
}

impl Default for Screen {
    fn default() -> Self {
        let rows = vec![vec![TextCell::BLANK; DEFAULT_WIDTH]; ROWS];
        Self {
            contents: TextScreen { rows, ..TextScreen::default() },
            cursor: Cursor::default(),
            keeps_scrollback: false,
            ink: TextCell::BLANK.ink,
            paper: TextCell::BLANK.paper,
            shows_cursor: false,
        }
    }
}

impl Screen {
    pub fn contents(&self) -> &TextScreen {
        &self.contents
    }

    /// The cursor's row, from 0.
    pub fn row(&self) -> usize {
        self.cursor.row
    }

    pub fn cell_at(&self, row: usize, column: usize) -> Option<TextCell> {
        self.contents.rows.get(row)?.get(column).copied()
    }

    pub fn move_to(&mut self, row: usize, column: usize) {
        self.cursor = Cursor { row, column };
    }

    fn move_down(&mut self) {
        self.cursor.row = (self.cursor.row + 1).min(LAST_SCROLLING_ROW);
    }

    /// Shows or hides the cursor in [`Self::contents`].
    pub fn update_visible_cursor(&mut self, awaits_user: bool) {
        self.contents.cursor = if awaits_user || self.shows_cursor {
            Some((self.cursor.row, self.cursor.column.min(self.width() - 1)))
        } else {
            None
        };
    }

    pub fn clear(&mut self) {
        self.clear_to_width(self.width());
    }

    pub fn clear_to_width(&mut self, width: usize) {
        self.contents.rows = vec![vec![self.cell_for(b' '); width]; ROWS];
        self.cursor = Cursor::default();
    }

    /// Fills the row that does not scroll.
    pub fn set_last_row(&mut self, codes: &[u8]) {
        let mut row: Vec<TextCell> = codes.iter().map(|&code| self.cell_for(code)).collect();
        row.resize(self.width(), self.cell_for(b' '));
        if let Some(last) = self.contents.rows.last_mut() {
            *last = row;
        }
    }

    /// A character in the current colours.
    fn cell_for(&self, code: u8) -> TextCell {
        TextCell { glyph: glyph(code), ink: self.ink, paper: self.paper }
    }

    fn is_row_full(&self) -> bool {
        self.cursor.column >= self.width()
    }

    fn next_row(&mut self) {
        if self.cursor.row >= LAST_SCROLLING_ROW {
            self.scroll();
        }
        self.move_down();
        self.cursor.column = 0;
    }

    fn scroll(&mut self) {
        let blank = vec![self.cell_for(b' '); self.width()];
        let top = self.contents.rows.remove(0);
        self.contents.rows.insert(LAST_SCROLLING_ROW, blank);
        if self.keeps_scrollback {
            self.contents.scrolled.push_back(top);
            if self.contents.scrolled.len() > MAX_SCROLLED_ROWS {
                self.contents.scrolled.pop_front();
            }
        }
    }

    /// Starts to keep the rows that scroll off the top.
    pub fn start_scrollback(&mut self) {
        self.keeps_scrollback = true;
    }

    pub fn clear_scrollback(&mut self) {
        self.contents.scrolled.clear();
    }
}

impl Page for Screen {
    fn width(&self) -> usize {
        self.contents.rows.first().map_or(DEFAULT_WIDTH, Vec::len)
    }

    /// After a full row it is 0.
    fn column(&self) -> usize {
        self.cursor.column % self.width()
    }

    fn put(&mut self, code: u8) {
        if self.is_row_full() {
            self.next_row();
        }
        let cell = self.cell_for(code);
        if let Some(row) = self.contents.rows.get_mut(self.cursor.row)
            && let Some(old) = row.get_mut(self.cursor.column)
        {
            *old = cell;
        }
        self.cursor.column += 1;
    }

    fn end_line(&mut self) {
        // On a PC a full row has already wrapped, so its line end leaves a blank row.
        if self.is_row_full() && self.cursor.row < LAST_SCROLLING_ROW {
            self.next_row();
        }
        self.next_row();
    }

    fn move_cursor(&mut self, code: u8) {
        match code {
            HOME => self.move_to(0, 0),
            FORM_FEED => self.clear(),
            CURSOR_RIGHT => self.cursor.column = (self.column() + 1).min(self.width() - 1),
            CURSOR_LEFT => self.cursor.column = self.column().saturating_sub(1),
            CURSOR_UP => self.cursor.row = self.cursor.row.saturating_sub(1),
            CURSOR_DOWN => self.move_down(),
            _ => {}
        }
    }

    /// A value that would not fit in a row that has begun starts the next.
    fn print_item(&mut self, codes: &[u8]) {
        let first_line = codes.iter().take_while(|code| !b"\r\n".contains(code));
        let length = first_line.filter(|&&code| code >= b' ').count();
        let Cursor { row, column } = self.cursor;
        if column > 0 && column + length > self.width() && row < SCROLLING_ROWS {
            self.end_line();
        }
        self.print(codes);
    }
}
