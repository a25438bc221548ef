//! Draws a screen that has only characters.

use crossterm::style::Color;

use super::canvas::{Canvas, Cell, CellStyle, terminal_colours};
use crate::console::terminal::graphics::Window;
use crate::machine::{TextCell, TextScreen};
use crate::screen::Rgb;

const BLACK: Rgb = [0x00; 3];
const GREY: Rgb = [0xAA; 3];

/// Draws a screen in so many rows, with a line that is being typed at its cursor. Returns the
/// window's column and row at the end of that line, or `None` if no cursor shows.
pub fn draw(
    canvas: &mut Canvas,
    screen: &TextScreen,
    typed: &str,
    rows: usize,
    window: Window,
) -> Option<(usize, usize)> {
    let styles = Styles::new(screen, window.has_colour);
    let visible = visible_rows(screen, rows);
    draw_rows(canvas, visible.iter().map(|row| row.cells), &styles);

    let (screen_row, column) = screen.cursor?;
    let under_cursor = *screen.rows.get(screen_row)?.get(column)?;
    let row = visible.iter().position(|row| row.index == screen_row)?;
    let shown = tail(typed, window.columns.saturating_sub(column + 1));
    // The line takes the colours that a character, and not a space, would have there.
    canvas.write(column, row, &shown, styles.of(TextCell { glyph: '_', ..under_cursor }));
    Some((column + shown.chars().count(), row))
}

/// The end of a typed line, which slides to the left when it is too long for its room.
pub fn tail(line: &str, room: usize) -> String {
    line.chars().skip(line.chars().count().saturating_sub(room)).collect()
}

/// A row of the program's screen.
struct ScreenRow<'a> {
    index: usize,
    cells: &'a Vec<TextCell>,
}

/// The rows to draw in a window of `window_rows`. If they do not all fit, blank rows are left out
/// first, from the bottom up. Then rows at the bottom go, or at the top if the cursor would be
/// lost.
fn visible_rows(screen: &TextScreen, window_rows: usize) -> Vec<ScreenRow<'_>> {
    let mut visible: Vec<ScreenRow<'_>> =
        screen.rows.iter().enumerate().map(|(index, cells)| ScreenRow { index, cells }).collect();
    let cursor_row = screen.cursor.map_or(0, |(row, _)| row);
    let is_spare = |row: &ScreenRow<'_>| {
        row.index != cursor_row && row.cells.iter().all(|cell| cell.glyph == ' ')
    };
    while visible.len() > window_rows {
        if let Some(spare) = visible.iter().rposition(is_spare) {
            visible.remove(spare);
        } else if visible.iter().skip(window_rows).any(|row| row.index == cursor_row) {
            visible.remove(0);
        } else {
            visible.pop();
        }
    }
    visible
}

/// A screen's palette, as a terminal can show it.
struct Styles<'a> {
    palette: &'a [Rgb],
    /// `None` if no colour is wanted.
    colours: Option<Vec<Color>>,
}

impl<'a> Styles<'a> {
    fn new(screen: &'a TextScreen, has_colour: bool) -> Self {
        let palette = screen.palette();
        Self { palette, colours: has_colour.then(|| terminal_colours(palette)) }
    }

    /// Grey on black is drawn in the terminal's own colours.
    fn of(&self, cell: TextCell) -> CellStyle {
        let numbers = [cell.ink, cell.paper].map(usize::from);
        let [ink, paper] = numbers.map(|at| self.palette.get(at).copied().unwrap_or(BLACK));
        let brightness = |colour: Rgb| colour.map(u32::from).iter().sum::<u32>();
        if paper == BLACK && (cell.glyph == ' ' || ink == GREY) {
            CellStyle::PLAIN
        } else if let Some(colours) = &self.colours {
            let [foreground, background] = numbers.map(|at| colours.get(at).copied());
            CellStyle { foreground, background, attribute: None }
        } else if brightness(paper) > brightness(ink) {
            CellStyle::REVERSE
        } else {
            CellStyle::PLAIN
        }
    }
}

fn draw_rows<'a>(
    canvas: &mut Canvas,
    rows: impl Iterator<Item = &'a Vec<TextCell>>,
    styles: &Styles<'_>,
) {
    for (row, cells) in rows.enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            canvas.put(column, row, Cell { glyph: cell.glyph, style: styles.of(cell) });
        }
    }
}

/// A screen as lines of ordinary output.
pub fn as_lines(screen: &TextScreen, has_colour: bool) -> String {
    let columns = screen.used_rows().map(Vec::len).max().unwrap_or(0);
    let mut canvas = Canvas::new(columns, screen.used_rows().count());
    draw_rows(&mut canvas, screen.used_rows(), &Styles::new(screen, has_colour));
    canvas.lines()
}
