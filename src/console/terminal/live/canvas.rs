//! A grid of coloured characters, and the least that must be written to turn one into another.

use crossterm::cursor::MoveTo;
use crossterm::style::{Attribute, Color, SetAttribute, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{Clear, ClearType};

use crate::screen::Rgb;

/// The nearest to each colour among the 256 that nearly every terminal has, in tmux too.
pub fn terminal_colours(palette: &[Rgb]) -> Vec<Color> {
    let nearest =
        |&[red, green, blue]: &Rgb| anstyle_lossy::rgb_to_xterm((red, green, blue).into());
    palette.iter().map(|colour| Color::AnsiValue(nearest(colour).0)).collect()
}

/// How a cell is coloured. `None` is the terminal's default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellStyle {
    pub foreground: Option<Color>,
    pub background: Option<Color>,
    pub attribute: Option<Attribute>,
}

impl CellStyle {
    pub const PLAIN: Self = Self { foreground: None, background: None, attribute: None };
    pub const DIM: Self = Self { attribute: Some(Attribute::Dim), ..Self::PLAIN };
    pub const UNDERLINED: Self = Self { attribute: Some(Attribute::Underlined), ..Self::PLAIN };
    pub const REVERSE: Self = Self { attribute: Some(Attribute::Reverse), ..Self::PLAIN };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub style: CellStyle,
}

const BLANK: Cell = Cell { glyph: ' ', style: CellStyle::PLAIN };

/// What a window shows, or is about to show.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Canvas {
    rows: Vec<Vec<Cell>>,
}

impl Canvas {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { rows: vec![vec![BLANK; columns]; rows] }
    }

    /// Its columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(0, Vec::len), self.rows.len())
    }

    /// Sets one cell, unless it is outside the canvas.
    pub fn put(&mut self, column: usize, row: usize, cell: Cell) {
        if let Some(old) = self.rows.get_mut(row).and_then(|cells| cells.get_mut(column)) {
            *old = cell;
        }
    }

    /// Writes along a row. Every character must be one cell wide.
    pub fn write(&mut self, column: usize, row: usize, text: &str, style: CellStyle) {
        for (offset, glyph) in text.chars().enumerate() {
            self.put(column + offset, row, Cell { glyph, style });
        }
    }

    /// What to send to a terminal that shows `old`, to make it show this canvas.
    pub fn changes_from(&self, old: &Self) -> String {
        if old.size() != self.size() {
            let (columns, rows) = self.size();
            let changes = self.changes_from(&Self::new(columns, rows));
            return Clear(ClearType::All).to_string() + &changes;
        }
        let mut changes = StyledText::new();
        let mut cursor: Option<(u16, u16)> = None;
        for (row, (cells, old_cells)) in (0..).zip(self.rows.iter().zip(&old.rows)) {
            for (column, (cell, old_cell)) in (0..).zip(cells.iter().zip(old_cells)) {
                if cell == old_cell {
                    continue;
                }
                if cursor != Some((column, row)) {
                    changes.text += &MoveTo(column, row).to_string();
                }
                changes.push(*cell);
                cursor = Some((column + 1, row));
            }
        }
        changes.set_style(CellStyle::PLAIN);
        changes.text
    }

    /// The canvas as lines of ordinary output, without the blanks at their ends.
    pub fn lines(&self) -> String {
        let mut lines = StyledText::new();
        for cells in &self.rows {
            let used = cells.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1);
            for &cell in cells.iter().take(used) {
                lines.push(cell);
            }
            lines.set_style(CellStyle::PLAIN);
            lines.text.push('\n');
        }
        lines.text
    }
}

/// Text for a terminal, with escape codes only where the style changes.
struct StyledText {
    text: String,
    /// The style that is in force at the end of `text`.
    style: CellStyle,
}

impl StyledText {
    fn new() -> Self {
        Self { text: String::new(), style: CellStyle::PLAIN }
    }

    fn push(&mut self, cell: Cell) {
        self.set_style(cell.style);
        self.text.push(cell.glyph);
    }

    fn set_style(&mut self, style: CellStyle) {
        if style == self.style {
            return;
        }
        self.style = style;
        self.text += &SetAttribute(Attribute::Reset).to_string();
        if let Some(colour) = style.foreground {
            self.text += &SetForegroundColor(colour).to_string();
        }
        if let Some(colour) = style.background {
            self.text += &SetBackgroundColor(colour).to_string();
        }
        if let Some(attribute) = style.attribute {
            self.text += &SetAttribute(attribute).to_string();
        }
    }
}
