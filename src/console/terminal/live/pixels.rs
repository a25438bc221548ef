//! Draws pixels as characters, as large as the window allows.

use crossterm::style::Color;

use super::canvas::{Canvas, Cell, CellStyle};
use crate::console::output::window;
use crate::machine::Picture;

const PALETTE: [Color; 4] =
    [Color::AnsiValue(233), Color::AnsiValue(214), Color::AnsiValue(39), Color::AnsiValue(231)];
/// The bit of each quarter of a cell, row by row.
const QUADRANT_DOTS: [u32; 4] = [1, 2, 4, 8];
/// Indexed by those bits.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
/// The bit of each dot of a braille cell, row by row.
const BRAILLE_DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const BRAILLE_BLANK: u32 = 0x2800;

/// Gives the colour of the pixel at an x and a y, as an index into [`PALETTE`].
type Pixels<'a> = &'a dyn Fn(usize, usize) -> u8;
const DARK: u8 = 0;

/// How pixels are made of characters, from the largest to the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    /// Two characters for each pixel.
    Doubled,
    /// One character for 1 by 2 pixels.
    Halves,
    /// One character for 2 by 2 pixels.
    Quadrants,
    /// One character for 2 by 4 pixels.
    Braille,
}

/// Where and how a picture is drawn on a canvas.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The column of the picture's top left corner. A border goes outside that.
    pub left: usize,
    /// The row of that corner.
    pub top: usize,
    /// Its width and height in pixels.
    pub picture_size: (usize, usize),
    pub has_border: bool,
    pub has_colour: bool,
}

impl Glyphs {
    /// The largest glyphs with which a picture fits in so many columns and rows.
    pub fn largest_fitting(
        picture_size: (usize, usize),
        columns: usize,
        rows: usize,
    ) -> Option<Self> {
        [Self::Doubled, Self::Halves, Self::Quadrants, Self::Braille].into_iter().find(|glyphs| {
            let (width, height) = glyphs.extent(picture_size);
            width <= columns && height <= rows
        })
    }

    /// The columns and rows that a picture of this size takes.
    pub fn extent(self, (width, height): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Doubled => (width * 2, height),
            Self::Halves => (width, height / 2),
            Self::Quadrants => (width / 2, height / 2),
            Self::Braille => (width / 2, height / 4),
        }
    }

    pub fn draw(self, canvas: &mut Canvas, layout: Layout, pixel: Pixels<'_>) {
        let (columns, rows) = self.extent(layout.picture_size);
        for row in 0..rows {
            for column in 0..columns {
                let cell = self.block_at(column, row, pixel).cell(layout.has_colour);
                canvas.put(layout.left + column, layout.top + row, cell);
            }
        }
        if layout.has_border {
            draw_border(canvas, layout, columns, rows);
        }
    }

    fn block_at(self, column: usize, row: usize, pixel: Pixels<'_>) -> Block {
        match self {
            Self::Doubled => {
                let colour = pixel(column / 2, row);
                Block::halves(colour, colour)
            }
            Self::Halves => Block::halves(pixel(column, 2 * row), pixel(column, 2 * row + 1)),
            Self::Quadrants => {
                let (bits, ink) = lit_dots(&QUADRANT_DOTS, 2 * column, 2 * row, pixel);
                let glyph = QUADRANTS.get(bits as usize).copied().unwrap_or(' ');
                Block { glyph, ink, paper: DARK }
            }
            Self::Braille => {
                let (bits, ink) = lit_dots(&BRAILLE_DOTS, 2 * column, 4 * row, pixel);
                let glyph = match bits {
                    0 => ' ',
                    _ => char::from_u32(BRAILLE_BLANK + bits).unwrap_or(' '),
                };
                Block { glyph, ink, paper: DARK }
            }
        }
    }
}

/// The pixels that one character shows.
struct Block {
    glyph: char,
    /// The colour of the glyph.
    ink: u8,
    /// The colour of the rest of the cell.
    paper: u8,
}

impl Block {
    /// Two pixels, one above the other.
    fn halves(top: u8, bottom: u8) -> Self {
        match (top, bottom) {
            (DARK, DARK) => Self { glyph: ' ', ink: DARK, paper: DARK },
            (DARK, _) => Self { glyph: '▄', ink: bottom, paper: DARK },
            _ if top == bottom => Self { glyph: '█', ink: top, paper: DARK },
            _ => Self { glyph: '▀', ink: top, paper: bottom },
        }
    }

    fn cell(self, has_colour: bool) -> Cell {
        if !has_colour {
            let glyph = if self.paper == DARK { self.glyph } else { '█' };
            return Cell { glyph, style: CellStyle::PLAIN };
        }
        let colour = |index: u8| PALETTE.get(usize::from(index)).copied();
        // A dark cell is given the first ink, so that a run of cells needs no change of colour.
        let foreground = colour(self.ink.max(1));
        let style = CellStyle { foreground, background: colour(self.paper), attribute: None };
        Cell { glyph: self.glyph, style }
    }
}

/// Reads a block of pixels, two wide, whose top left is at `x` and `y`. `dots` has a bit for each,
/// row by row. Returns the bits of those that are lit, and the highest colour among them.
fn lit_dots(dots: &[u32], x: usize, y: usize, pixel: Pixels<'_>) -> (u32, u8) {
    let mut bits = 0;
    let mut highest = DARK;
    for (index, dot) in dots.iter().enumerate() {
        let colour = pixel(x + index % 2, y + index / 2);
        if colour != DARK {
            bits |= dot;
            highest = highest.max(colour);
        }
    }
    (bits, highest)
}

/// Draws a box around a picture of so many columns and rows.
fn draw_border(canvas: &mut Canvas, layout: Layout, columns: usize, rows: usize) {
    let Some(left) = layout.left.checked_sub(1) else { return };
    let Some(top) = layout.top.checked_sub(1) else { return };
    let style = if layout.has_colour { CellStyle::DIM } else { CellStyle::PLAIN };
    let edge = "─".repeat(columns);
    canvas.write(left, top, &format!("┌{edge}┐"), style);
    canvas.write(left, top + rows + 1, &format!("└{edge}┘"), style);
    for row in top + 1..=top + rows {
        canvas.write(left, row, "│", style);
        canvas.write(left + columns + 1, row, "│", style);
    }
}

/// A picture as lines of ordinary output, small enough to leave room for a remark and a prompt.
pub fn picture_as_lines(picture: &Picture, has_colour: bool) -> String {
    let (columns, rows) = window();
    let picture_size = picture.size();
    let largest =
        Glyphs::largest_fitting(picture_size, columns.saturating_sub(2), rows.saturating_sub(4));
    let glyphs = match largest {
        Some(Glyphs::Doubled) => Glyphs::Halves,
        Some(glyphs) => glyphs,
        None => Glyphs::Braille,
    };
    let (width, height) = glyphs.extent(picture_size);
    let mut canvas = Canvas::new(columns.min(width + 2), height + 2);
    let layout = Layout { left: 1, top: 1, picture_size, has_border: true, has_colour };
    glyphs.draw(&mut canvas, layout, &|x, y| picture.pixel(x, y));
    canvas.lines()
}
