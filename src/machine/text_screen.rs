//! A screen of coloured characters.

use std::collections::VecDeque;

/// A character, in two of the IBM PC's sixteen colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextCell {
    /// The character, which is never a control character and is always one cell wide.
    pub glyph: char,
    /// The foreground colour, from 0 for black to 15 for bright white.
    pub ink: u8,
    /// The background colour, from 0 to 7.
    pub paper: u8,
}

impl TextCell {
    /// A space, grey on black.
    pub(crate) const BLANK: Self = Self { glyph: ' ', ink: 7, paper: 0 };
}

/// A screen of coloured characters, with what has scrolled off it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextScreen {
    /// The rows on the screen, from the top.
    pub rows: Vec<Vec<TextCell>>,
    /// The rows that have scrolled off the top, oldest first.
    pub scrolled: VecDeque<Vec<TextCell>>,
    /// The cursor's row and column, if it shows.
    pub cursor: Option<(usize, usize)>,
}

impl TextScreen {
    /// The rows that scrolled off and those on the screen, down to the last that holds anything.
    pub(crate) fn used_rows(&self) -> impl Iterator<Item = &Vec<TextCell>> {
        let used = self
            .rows
            .iter()
            .rposition(|row| row.iter().any(|cell| cell.glyph != ' '))
            .map_or(0, |last| last + 1);
        self.scrolled.iter().chain(self.rows.iter().take(used))
    }

    /// Its text, without colours.
    pub fn plain(&self) -> String {
        let mut text = String::new();
        for row in self.used_rows() {
            let line: String = row.iter().map(|cell| cell.glyph).collect();
            text += line.trim_end();
            text.push('\n');
        }
        text
    }
}
