//! Breaks lines into rows, rows into columns, and columns into pages.

use crate::codes::Code;
use crate::diagnostic::printable;
use crate::listing::Listing;
use crate::machine::{Language, Style, highlight_numbered, line_code};

/// The characters across a page, and the rows down it.
pub const PAGE_CELLS: usize = 112;
const PAGE_ROWS: usize = 66;
/// A column opens with a code and a gap, and there is a gutter between two.
pub const CODE_CELLS: usize = 3;
const GUTTER_CELLS: usize = 3;
const MOST_COLUMNS: usize = 4;

#[derive(Clone, Copy)]
pub struct Cell {
    pub character: char,
    pub style: Option<Style>,
    /// Whether it is a space that counts, and that would be hard to see or count.
    pub is_marked: bool,
}

pub struct Row {
    /// `None` in a row that carries on the one above.
    pub code: Option<Code>,
    pub indent: usize,
    pub cells: Vec<Cell>,
}

pub struct Columns {
    pub count: usize,
    rows: Vec<Row>,
}

/// The cells from the start of one column to the start of the next.
pub fn pitch(count: usize) -> usize {
    (PAGE_CELLS + GUTTER_CELLS) / count
}

fn text_cells(count: usize) -> usize {
    pitch(count) - GUTTER_CELLS - CODE_CELLS
}

impl Columns {
    /// A listing that fits in one column has one. Any other has as many as leave most lines whole.
    pub fn of(language: &dyn Language, listing: &Listing) -> Self {
        let lines: Vec<(u32, &str, Vec<Cell>)> = listing
            .iter()
            .map(|(number, text)| (number, text, cells(language, number, text)))
            .collect();
        let wrapped = |count: usize| {
            lines.iter().filter(|(.., cells)| cells.len() > text_cells(count)).count()
        };
        let most = if lines.len() > PAGE_ROWS / 2 { MOST_COLUMNS } else { 1 };
        let count = (1..=most)
            .rfind(|&count| wrapped(count) * if count > 2 { 20 } else { 2 } <= lines.len())
            .unwrap_or(1);
        let mut rows: Vec<Row> = Vec::new();
        for (number, text, cells) in lines {
            let hanging = language.numbering().label(number).len() + 1;
            wrap(cells, line_code(language, number, text), (text_cells(count), hanging), &mut rows);
        }
        Self { count, rows }
    }

    /// The columns of each page. Those of the last are of about one length.
    pub fn pages(&self) -> Vec<Vec<&[Row]>> {
        let mut pages: Vec<Vec<&[Row]>> = Vec::new();
        let mut rest = self.rows.as_slice();
        while !rest.is_empty() {
            let fill = |depth: usize| {
                let mut left = rest;
                let columns: Vec<&[Row]> =
                    (0..self.count).map(|_| take_column(&mut left, depth)).collect();
                (columns, left)
            };
            let even = (rest.len().div_ceil(self.count)..PAGE_ROWS)
                .map(fill)
                .find(|(_, left)| left.is_empty());
            let (columns, left) = even.unwrap_or_else(|| fill(PAGE_ROWS));
            pages.push(columns);
            rest = left;
        }
        pages
    }
}

/// A line stays in one column, unless it is longer than one.
fn take_column<'a>(rows: &mut &'a [Row], depth: usize) -> &'a [Row] {
    let can_break = |&at: &usize| rows.get(at).is_none_or(|row| row.code.is_some());
    let (column, rest) =
        rows.split_at((1..=depth).rfind(can_break).unwrap_or(depth).min(rows.len()));
    *rows = rest;
    column
}

fn cells(language: &dyn Language, number: u32, text: &str) -> Vec<Cell> {
    let line = language.numbering().show(number, text);
    let mut styles = highlight_numbered(language, &line).unwrap_or_default().into_iter().peekable();
    let shift = line.len() - text.len();
    let mut spaces = language
        .code_chars(text)
        .into_iter()
        .filter(|code_char| code_char.character == ' ')
        .map(|code_char| code_char.at + shift)
        .peekable();
    let cell = |(at, character): (usize, char)| {
        while styles.next_if(|(span, _)| span.end <= at).is_some() {}
        let style = styles.peek().filter(|(span, _)| span.contains(&at)).map(|&(_, style)| style);
        let visible = match character {
            '\t' if style == Some(Style::Text) => '⇥',
            '\t' => ' ',
            // XML has no place for these two.
            '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
            _ => printable(character.encode_utf8(&mut [0; 4])).chars().next().unwrap_or(character),
        };
        Cell { character: visible, style, is_marked: spaces.next_if_eq(&at).is_some() }
    };
    line.trim_end().char_indices().map(cell).collect()
}

/// Adds the rows of a line. It breaks after a space or a sign where there is one near the edge.
fn wrap(cells: Vec<Cell>, code: Code, (width, hanging): (usize, usize), rows: &mut Vec<Row>) {
    let (mut rest, mut code) = (cells.as_slice(), Some(code));
    while !rest.is_empty() {
        let indent = if code.is_some() { 0 } else { hanging };
        let room = width - indent;
        let is_break =
            |&end: &usize| rest.get(end - 1).is_some_and(|cell| " :;,".contains(cell.character));
        let end = if rest.len() <= room {
            rest.len()
        } else {
            (room * 2 / 3..=room).rfind(is_break).unwrap_or(room)
        };
        let (row, after) = rest.split_at(end);
        // A single space between two words needs no mark.
        let is_gap = |at: Option<usize>| {
            at.and_then(|at| row.get(at)).is_none_or(|cell| " \"".contains(cell.character))
        };
        let marked = |(at, cell): (usize, &Cell)| {
            let is_hard = cell.style == Some(Style::Text)
                && (is_gap(at.checked_sub(1)) || is_gap(Some(at + 1)))
                || at + 1 == end;
            Cell { is_marked: cell.is_marked && is_hard, ..*cell }
        };
        rows.push(Row {
            code: code.take(),
            indent,
            cells: row.iter().enumerate().map(marked).collect(),
        });
        rest = after;
    }
}
