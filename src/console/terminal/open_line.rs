//! The text on the line that the cursor is in.

use unicode_width::UnicodeWidthChar;

const TAB_WIDTH: usize = 8;
/// No terminal is this wide. A longer line is remembered by its width and its end alone.
const KEPT_CELLS: usize = 4096;

/// What has been printed since the last line end.
#[derive(Default)]
pub struct OpenLine {
    cells: Vec<char>,
    /// The width of what has been dropped from the front of `cells`.
    dropped: usize,
    in_escape: bool,
}

impl OpenLine {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Follows what is printed. Control characters and escape codes take no room.
    pub fn append(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '\n' | '\r' => *self = Self::default(),
                '\x1b' => self.in_escape = true,
                _ if self.in_escape => self.in_escape = !c.is_ascii_alphabetic(),
                '\t' => {
                    let spaces = TAB_WIDTH - (self.dropped + width(&self.cells)) % TAB_WIDTH;
                    self.cells.extend(std::iter::repeat_n(' ', spaces));
                }
                '\x08' => _ = self.cells.pop(),
                _ if c.is_control() => {}
                _ => self.cells.push(c),
            }
            if self.cells.len() > 2 * KEPT_CELLS {
                let kept = self.cells.split_off(KEPT_CELLS);
                self.dropped += width(&self.cells);
                self.cells = kept;
            }
        }
    }

    /// The part that is on the cursor's row of a screen so wide. The line is then forgotten.
    pub fn take_last_row(&mut self, columns: usize) -> String {
        let Self { cells, dropped, .. } = std::mem::take(self);
        // A full row has not wrapped yet: the cursor waits at its end.
        let rows_above = (dropped + width(&cells)).saturating_sub(1) / columns.max(1);
        let mut column = dropped;
        let mut last_row = String::new();
        for c in cells {
            column += c.width().unwrap_or(0);
            if column > rows_above * columns {
                last_row.push(c);
            }
        }
        last_row
    }
}

fn width(cells: &[char]) -> usize {
    cells.iter().filter_map(|c| c.width()).sum()
}
