//! A grid of coloured characters, and the least that must be written to turn one into another.

use crossterm::cursor::MoveTo;
use crossterm::style::{Attribute, Color, SetAttribute, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{Clear, ClearType};

/// `None` is the terminal's own colour.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    pub ink: Option<Color>,
    pub paper: Option<Color>,
    pub emphasis: Option<Attribute>,
}

impl Look {
    pub const DIM: Self = Self { ink: None, paper: None, emphasis: Some(Attribute::Dim) };
    pub const REVERSE: Self = Self { ink: None, paper: None, emphasis: Some(Attribute::Reverse) };

    /// Writes the codes that change to it from the look in force.
    fn switch_from(self, current: &mut Self, codes: &mut String) {
        if std::mem::replace(current, self) != self {
            *codes += &SetAttribute(Attribute::Reset).to_string();
            codes.extend(self.ink.map(|ink| SetForegroundColor(ink).to_string()));
            codes.extend(self.paper.map(|paper| SetBackgroundColor(paper).to_string()));
            codes.extend(self.emphasis.map(|emphasis| SetAttribute(emphasis).to_string()));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(pub char, pub Look);

const BLANK: Cell = Cell(' ', Look { ink: None, paper: None, emphasis: None });

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Canvas {
    rows: Vec<Vec<Cell>>,
}

impl Canvas {
    pub fn new((columns, rows): (usize, usize)) -> Self {
        Self { rows: vec![vec![BLANK; columns]; rows] }
    }

    fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(0, Vec::len), self.rows.len())
    }

    /// What falls outside is dropped.
    pub fn put(&mut self, column: usize, row: usize, cell: Cell) {
        self.rows
            .get_mut(row)
            .and_then(|cells| cells.get_mut(column))
            .into_iter()
            .for_each(|old| *old = cell);
    }

    /// Every character must be one cell wide.
    pub fn write(&mut self, column: usize, row: usize, text: &str, look: Look) {
        (column..)
            .zip(text.chars())
            .for_each(|(column, glyph)| self.put(column, row, Cell(glyph, look)));
    }

    /// What to send to a terminal that shows `old`.
    pub fn changes_from(&self, old: &Self) -> String {
        if old.size() != self.size() {
            return Clear(ClearType::All).to_string() + &self.changes_from(&Self::new(self.size()));
        }
        let (mut codes, mut look, mut cursor) = (String::new(), Look::default(), None);
        for (row, (cells, old_cells)) in (0..).zip(self.rows.iter().zip(&old.rows)) {
            for (column, (cell, _)) in
                (0..).zip(cells.iter().zip(old_cells)).filter(|(_, (new, old))| new != old)
            {
                if cursor.replace((column + 1, row)) != Some((column, row)) {
                    codes += &MoveTo(column, row).to_string();
                }
                cell.1.switch_from(&mut look, &mut codes);
                codes.push(cell.0);
            }
        }
        Look::default().switch_from(&mut look, &mut codes);
        codes
    }

    /// As lines of ordinary output.
    pub fn lines(&self) -> String {
        let (mut text, mut look) = (String::new(), Look::default());
        for cells in &self.rows {
            for cell in cells
                .iter()
                .take(cells.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1))
            {
                cell.1.switch_from(&mut look, &mut text);
                text.push(cell.0);
            }
            Look::default().switch_from(&mut look, &mut text);
            text.push('\n');
        }
        text
    }
}
