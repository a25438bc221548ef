//! The text of a graphics screen. Where pixels are drawn in characters, it would be too coarse to
//! read, so it is taken out of them and written over them.

use super::canvas::{Canvas, Cell, CellStyle, terminal_colours};
use super::text::tail;
use crate::machine::{Picture, TextCell, TextScreen};

const CURSOR: char = '_';

/// Words with no more than one blank between them, which are kept together.
struct Phrase<'a> {
    column: usize,
    cells: &'a [TextCell],
}

/// The screen with a typed line and the cursor written in it, if it has a cursor.
pub fn with_typed_line(screen: &TextScreen, typed: &str) -> TextScreen {
    let mut screen = screen.clone();
    if let Some((row, start)) = screen.cursor
        && let Some(cells) = screen.rows.get(row)
        && let Some(&under_cursor) = cells.get(start)
    {
        let line = tail(&format!("{typed}{CURSOR}"), cells.len() - start);
        for (column, glyph) in (start..).zip(line.chars()) {
            screen.put(row, column, TextCell { glyph, ..under_cursor });
        }
    }
    screen
}

/// The screen's pixels, with blank paper in place of each character that can be read.
pub fn without_text(screen: &TextScreen) -> Picture {
    let mut blanked = screen.clone();
    for (row, cells) in screen.rows.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            if screen.is_legible(row, column) {
                blanked.put(row, column, TextCell { glyph: ' ', ..cell });
            }
        }
    }
    blanked.picture()
}

/// Writes the screen's text over a picture of it that has its top left at a column and row, and
/// takes so many of each. Every phrase starts where it does in the picture, as far as others allow.
pub fn draw(
    canvas: &mut Canvas,
    (left, top): (usize, usize),
    (columns, rows): (usize, usize),
    screen: &TextScreen,
    has_colour: bool,
) {
    let colours = if has_colour { terminal_colours(screen.palette()) } else { Vec::new() };
    let mut lines: Vec<(usize, Vec<TextCell>)> = legible_rows(screen);
    // If there are too many, those at the top go, as they would by scrolling.
    lines.drain(..lines.len().saturating_sub(rows));
    let wanted = lines.iter().map(|(row, _)| ((2 * row + 1) * rows / (2 * screen.rows.len()), 1));
    for (row, (_, cells)) in places(wanted, rows).into_iter().zip(&lines) {
        let phrases = phrases(cells);
        let wanted = phrases
            .iter()
            .map(|phrase| (phrase.column * columns / cells.len(), phrase.cells.len() + 1));
        for (start, phrase) in places(wanted, columns + 1).into_iter().zip(&phrases) {
            for (column, cell) in (start..columns).zip(phrase.cells) {
                let [foreground, background] =
                    [cell.ink, cell.paper].map(|at| colours.get(usize::from(at)).copied());
                let style = CellStyle { foreground, background, attribute: None };
                canvas.put(left + column, top + row, Cell { glyph: cell.glyph, style });
            }
        }
    }
}

/// The number and the cells of each row that has text, with a space for what cannot be read.
fn legible_rows(screen: &TextScreen) -> Vec<(usize, Vec<TextCell>)> {
    let mut lines: Vec<(usize, Vec<TextCell>)> = Vec::new();
    for (row, cells) in screen.rows.iter().enumerate() {
        let mut cells = cells.clone();
        for (column, cell) in cells.iter_mut().enumerate() {
            if !screen.is_legible(row, column) {
                cell.glyph = ' ';
            }
        }
        if cells.iter().any(|cell| cell.glyph != ' ') {
            lines.push((row, cells));
        }
    }
    lines
}

fn phrases(cells: &[TextCell]) -> Vec<Phrase<'_>> {
    let mut phrases: Vec<Phrase<'_>> = Vec::new();
    for (column, _) in cells.iter().enumerate().filter(|(_, cell)| cell.glyph != ' ') {
        let joined = phrases.pop_if(|last| column <= last.column + last.cells.len() + 1);
        let start = joined.map_or(column, |phrase| phrase.column);
        phrases
            .push(Phrase { column: start, cells: cells.get(start..=column).unwrap_or_default() });
    }
    phrases
}

/// Where things start on a line of length `room`, given where each wants to start and its length.
/// They keep their order and do not overlap. Only if they cannot all fit do they run past the end.
fn places(wanted: impl Iterator<Item = (usize, usize)> + Clone, room: usize) -> Vec<usize> {
    let mut still_to_place: usize = wanted.clone().map(|(_, length)| length).sum();
    let mut starts: Vec<usize> = Vec::new();
    let mut first_free = 0;
    for (start, length) in wanted {
        let start = start.min(room.saturating_sub(still_to_place)).max(first_free);
        starts.push(start);
        first_free = start + length;
        still_to_place -= length;
    }
    starts
}
