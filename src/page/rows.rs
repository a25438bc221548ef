//! Turns a line into character cells, and wraps those into rows.

use crate::codes::Code;
use crate::diagnostic::printable;
use crate::machine::{Language, Style, highlight_numbered, line_code};

/// One character on the page.
#[derive(Clone, Copy)]
pub struct Cell {
    pub character: char,
    pub style: Option<Style>,
    /// Whether it is a space that counts in the check code. Once the line is wrapped, only those
    /// that would be hard to see or count stay marked.
    pub is_marked: bool,
}

/// One row of a column: a line, or a part of one.
pub struct PrintedRow {
    /// `None` in a row that carries on the one above.
    pub code: Option<Code>,
    pub indent: usize,
    pub cells: Vec<Cell>,
}

/// A line of the listing, before it is wrapped.
pub struct StyledLine {
    code: Code,
    /// The indent of the rows after the first, which start below the text and not the number.
    hanging_indent: usize,
    cells: Vec<Cell>,
}

impl StyledLine {
    pub fn new(language: &dyn Language, number: u32, text: &str) -> Self {
        Self {
            code: line_code(language, number, text),
            hanging_indent: language.numbering().label(number).len() + 1,
            cells: cells_of(language, number, text),
        }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The line's rows in a column that has room for `width` cells of text.
    pub fn wrap(&self, width: usize) -> Vec<PrintedRow> {
        let mut rows: Vec<PrintedRow> = Vec::new();
        let mut rest = self.cells.as_slice();
        while !rest.is_empty() {
            let is_first = rows.is_empty();
            let indent = if is_first { 0 } else { self.hanging_indent };
            let (row, after) = rest.split_at(row_length(rest, width - indent));
            let code = is_first.then_some(self.code);
            rows.push(PrintedRow { code, indent, cells: with_needed_marks(row) });
            rest = after;
        }
        rows
    }
}

fn cells_of(language: &dyn Language, number: u32, text: &str) -> Vec<Cell> {
    let line = language.numbering().show(number, text);
    let text_start = line.len() - text.len();
    let mut styles = highlight_numbered(language, &line).unwrap_or_default().into_iter().peekable();
    let mut counted_spaces = language
        .code_chars(text)
        .into_iter()
        .filter(|code_char| code_char.character == ' ')
        .map(|space| text_start + space.at)
        .peekable();

    let mut cells: Vec<Cell> = Vec::new();
    for (at, character) in line.trim_end().char_indices() {
        while styles.peek().is_some_and(|(span, _)| span.end <= at) {
            styles.next();
        }
        let style = match styles.peek() {
            Some((span, style)) if span.contains(&at) => Some(*style),
            _ => None,
        };
        let is_marked = counted_spaces.next_if_eq(&at).is_some();
        cells.push(Cell { character: glyph(character, style), style, is_marked });
    }
    cells
}

/// What is printed for a character.
fn glyph(character: char, style: Option<Style>) -> char {
    match character {
        '\t' if style == Some(Style::Text) => '⇥',
        '\t' => ' ',
        // XML has no place for these two.
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => printable(character.encode_utf8(&mut [0; 4])).chars().next().unwrap_or(character),
    }
}

/// How many cells go in a row. It ends after a space or punctuation, if its last third has any.
fn row_length(cells: &[Cell], room: usize) -> usize {
    if cells.len() <= room {
        return cells.len();
    }
    for length in (room * 2 / 3..=room).rev() {
        if cells.get(length - 1).is_some_and(|last| " :;,".contains(last.character)) {
            return length;
        }
    }
    room
}

/// A row in which a space stays marked only at the end, or in a string beside another space, a
/// quote or the edge. A single space between two words needs no mark.
fn with_needed_marks(row: &[Cell]) -> Vec<Cell> {
    fn is_gap(neighbour: Option<&Cell>) -> bool {
        neighbour.is_none_or(|cell| " \"".contains(cell.character))
    }
    let mut cells: Vec<Cell> = Vec::new();
    let mut previous: Option<&Cell> = None;
    for (at, cell) in row.iter().enumerate() {
        let next = row.get(at + 1);
        let is_in_string = cell.style == Some(Style::Text);
        let is_hard_to_see = next.is_none() || (is_in_string && (is_gap(previous) || is_gap(next)));
        cells.push(Cell { is_marked: cell.is_marked && is_hard_to_see, ..*cell });
        previous = Some(cell);
    }
    cells
}
