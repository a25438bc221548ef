//! Draws pixels as block or braille characters, as large as the window allows.

use crossterm::style::Color;

use super::canvas::{Canvas, Cell, CellStyle, terminal_colours};
use crate::console::terminal::graphics::Graphics;
use crate::machine::{Picture, TextScreen};

/// No picture is shrunk into fewer columns and rows.
pub const SMALLEST_EXTENT: (usize, usize) = (32, 8);
/// A terminal's cell is about so many times as high as it is wide.
const CELL_ASPECT: usize = 2;

/// Indexed by a bit for each part of the cell, row by row from the lowest bit.
const HALVES: [char; 4] = [' ', '▀', '▄', '█'];
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
/// The bit of each dot of a braille cell, row by row.
const BRAILLE_DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const BRAILLE_BLANK: u32 = 0x2800;
const BACKGROUND: u8 = 0;

/// A set of characters that divide a cell into dots.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Glyphs {
    Halves,
    Quadrants,
    Braille,
}

/// How a picture is made of characters.
#[derive(Clone, Copy)]
pub struct Mosaic {
    glyphs: Glyphs,
    /// The columns and rows that it takes.
    pub extent: (usize, usize),
    /// The dots across and down that the picture is resized to.
    dots: (usize, usize),
}

impl Glyphs {
    /// The dots across and down a cell.
    fn grid(self) -> (usize, usize) {
        match self {
            Self::Halves => (1, 2),
            Self::Quadrants => (2, 2),
            Self::Braille => (2, 4),
        }
    }

    /// The character in which the dots of `bits` are lit.
    fn glyph(self, bits: usize) -> char {
        let glyph = match self {
            Self::Halves => HALVES.get(bits).copied(),
            Self::Quadrants => QUADRANTS.get(bits).copied(),
            Self::Braille if bits == 0 => None,
            Self::Braille => {
                let lit = (0..).zip(BRAILLE_DOTS).filter(|(index, _)| bits >> index & 1 == 1);
                char::from_u32(BRAILLE_BLANK + lit.map(|(_, dot)| dot).sum::<u32>())
            }
        };
        glyph.unwrap_or(' ')
    }
}

/// The braille character in which the dots of `bits` are lit, row by row from the lowest bit.
pub fn braille(bits: usize) -> char {
    Glyphs::Braille.glyph(bits)
}

impl Mosaic {
    /// The best way to draw a picture in so many columns and rows, with the characters that the
    /// user allows. `text` is the text that will go over it. `None` if there is too little room.
    pub fn fitting(
        picture: &Picture,
        text: Option<&TextScreen>,
        (columns, rows): (usize, usize),
        graphics: Graphics,
    ) -> Option<Self> {
        let allowed: &[Glyphs] = match graphics {
            Graphics::Blocks => &[Glyphs::Halves, Glyphs::Quadrants],
            Graphics::Braille => &[Glyphs::Braille],
            Graphics::Auto | Graphics::Kitty | Graphics::Sixel | Graphics::Iterm2 => {
                &[Glyphs::Halves, Glyphs::Quadrants, Glyphs::Braille]
            }
        };
        let (width, height) = picture.size();
        if picture.shape() == picture.size() {
            let doubled = allowed.first().map(|&glyphs| Self::of(glyphs, (2 * width, 2 * height)));
            let exact = allowed.iter().map(|&glyphs| Self::of(glyphs, (width, height)));
            let fits = |mosaic: &Self| mosaic.extent.0 <= columns && mosaic.extent.1 <= rows;
            if let Some(mosaic) = doubled.into_iter().chain(exact).find(fits) {
                return Some(mosaic);
            }
        }
        if columns < SMALLEST_EXTENT.0 || rows < SMALLEST_EXTENT.1 {
            return None;
        }

        let (across, down) = picture.shape();
        let true_columns = columns.min(CELL_ASPECT * rows * across / down.max(1));
        let rows = rows.min((true_columns * down).div_ceil(CELL_ASPECT * across.max(1)));
        // The picture is stretched if its text needs more columns than its true shape has.
        let text_columns = text.and_then(|screen| screen.rows.first()).map_or(0, Vec::len);
        let columns = true_columns.max(text_columns).min(columns);
        // Braille has the most dots, but they are too faint to show an area of colour.
        let is_line_drawing = picture.palette().len() <= 2;
        let glyphs = match allowed {
            [.., finest] if is_line_drawing => *finest,
            [only] => *only,
            _ => Glyphs::Quadrants,
        };
        let (dots_across, dots_down) = glyphs.grid();
        Some(Self::of(glyphs, (columns * dots_across, rows * dots_down)))
    }

    fn of(glyphs: Glyphs, dots: (usize, usize)) -> Self {
        let (across, down) = glyphs.grid();
        Self { glyphs, extent: (dots.0.div_ceil(across), dots.1.div_ceil(down)), dots }
    }

    /// Draws a picture with its top left at a column and row. A border goes round it, unless it is
    /// in the first column or row.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        (left, top): (usize, usize),
        picture: &Picture,
        has_colour: bool,
    ) {
        let resized = picture.resized(self.dots);
        let colours = has_colour.then(|| terminal_colours(picture.palette()));
        let (across, down) = self.glyphs.grid();
        let (columns, rows) = self.extent;
        let mut dots: Vec<u8> = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                dots.clear();
                for y in row * down..(row + 1) * down {
                    dots.extend(
                        (column * across..(column + 1) * across).map(|x| resized.pixel(x, y)),
                    );
                }
                canvas.put(left + column, top + row, self.cell(&dots, colours.as_deref()));
            }
        }
        if left > 0 && top > 0 {
            let style = if has_colour { CellStyle::DIM } else { CellStyle::PLAIN };
            draw_border(canvas, (left - 1, top - 1), self.extent, style);
        }
    }

    /// A cell has two colours. Its paper is the background if any dot has that, and its ink is the
    /// commonest of the rest.
    fn cell(self, dots: &[u8], colours: Option<&[Color]>) -> Cell {
        let is_one_colour = dots.iter().all(|dot| Some(dot) == dots.first());
        let paper = if colours.is_none() || is_one_colour || dots.contains(&BACKGROUND) {
            BACKGROUND
        } else {
            commonest(dots, BACKGROUND).unwrap_or(BACKGROUND)
        };
        let bits = dots.iter().rev().fold(0, |bits, &dot| bits << 1 | usize::from(dot != paper));
        let glyph = self.glyphs.glyph(bits);
        let Some(colours) = colours else { return Cell { glyph, style: CellStyle::PLAIN } };
        // A blank cell is given the first ink, so that a run of cells needs no change of colour.
        let ink = commonest(dots, paper).unwrap_or(1);
        let [foreground, background] = [ink, paper].map(|at| colours.get(usize::from(at)).copied());
        Cell { glyph, style: CellStyle { foreground, background, attribute: None } }
    }
}

/// The colour that most dots have, apart from `except`.
fn commonest(dots: &[u8], except: u8) -> Option<u8> {
    let count = |colour: &u8| dots.iter().filter(|&dot| dot == colour).count();
    dots.iter().copied().filter(|&dot| dot != except).max_by_key(count)
}

/// Draws a box from a corner, around so many columns and rows.
fn draw_border(
    canvas: &mut Canvas,
    (left, top): (usize, usize),
    (columns, rows): (usize, usize),
    style: CellStyle,
) {
    let edge = "─".repeat(columns);
    canvas.write(left, top, &format!("┌{edge}┐"), style);
    canvas.write(left, top + rows + 1, &format!("└{edge}┘"), style);
    for row in top + 1..=top + rows {
        canvas.write(left, row, "│", style);
        canvas.write(left + columns + 1, row, "│", style);
    }
}
