//! Draws pixels as characters, as large as the window allows.

use crossterm::style::Color;

use super::canvas::{Canvas, Cell, Look};
use crate::console::output::window;
use crate::machine::Picture;

const PALETTE: [Color; 4] =
    [Color::AnsiValue(233), Color::AnsiValue(214), Color::AnsiValue(39), Color::AnsiValue(231)];
/// Indexed by four bits: top left, top right, bottom left, bottom right.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];
/// The dots of a braille cell, row by row.
const BRAILLE_DOTS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const BRAILLE_BLANK: u32 = 0x2800;

/// How pixels are made of characters, from the largest to the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Glyphs {
    Doubled,
    Halves,
    Quadrants,
    Braille,
}

impl Glyphs {
    /// The largest with which a picture fits in so many columns and rows.
    pub fn fitting(picture: (usize, usize), (columns, rows): (usize, usize)) -> Option<Self> {
        let fits = |glyphs: &Self| matches!(glyphs.extent(picture), (across, down) if across <= columns && down <= rows);
        [Self::Doubled, Self::Halves, Self::Quadrants, Self::Braille].into_iter().find(fits)
    }

    /// The columns and rows that a picture takes.
    pub fn extent(self, (width, height): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Doubled => (width * 2, height),
            Self::Halves => (width, height / 2),
            Self::Quadrants => (width / 2, height / 2),
            Self::Braille => (width / 2, height / 4),
        }
    }

    /// A character, and the colours of its lit and its dark part.
    fn cell(self, column: usize, row: usize, pixel: &dyn Fn(usize, usize) -> u8) -> (char, u8, u8) {
        let block = |height: usize| {
            (0..2 * height).map(move |at| pixel(2 * column + at % 2, height * row + at / 2))
        };
        let lit = |height: usize, bit: fn(usize) -> u32| {
            block(height)
                .enumerate()
                .filter(|&(_, colour)| colour > 0)
                .map(|(at, _)| bit(at))
                .sum::<u32>()
        };
        let (top, bottom) = match self {
            Self::Doubled => (pixel(column / 2, row), pixel(column / 2, row)),
            Self::Halves => (pixel(column, 2 * row), pixel(column, 2 * row + 1)),
            Self::Quadrants => {
                let glyph = QUADRANTS.get(lit(2, |at| 1 << at) as usize);
                return (glyph.copied().unwrap_or(' '), block(2).max().unwrap_or(0), 0);
            }
            Self::Braille => {
                let dots = lit(4, |at| BRAILLE_DOTS.get(at).copied().unwrap_or(0));
                let glyph = char::from_u32(BRAILLE_BLANK + dots).filter(|_| dots > 0);
                return (glyph.unwrap_or(' '), block(4).max().unwrap_or(0), 0);
            }
        };
        match (top, bottom) {
            (0, 0) => (' ', 0, 0),
            (0, _) => ('▄', bottom, 0),
            _ if top == bottom => ('█', top, 0),
            _ => ('▀', top, bottom),
        }
    }

    /// Draws a picture with its top left corner at `origin`, and a frame around that if
    /// `has_frame`.
    pub fn draw(self, canvas: &mut Canvas, layout: Layout, pixel: &dyn Fn(usize, usize) -> u8) {
        let Layout { origin: (left, top), picture, has_frame, has_colour } = layout;
        let (columns, rows) = self.extent(picture);
        let colour = |index: u8| PALETTE.get(usize::from(index)).copied();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let cell = match self.cell(column, row, pixel) {
                // With one ink for all that is dark, a run of cells needs no change of colour.
                (glyph, ink, paper) if has_colour => Cell(
                    glyph,
                    Look { ink: colour(ink.max(1)), paper: colour(paper), emphasis: None },
                ),
                (glyph, _, paper) => Cell(if paper > 0 { '█' } else { glyph }, Look::default()),
            };
            canvas.put(left + column, top + row, cell);
        }
        if let Some((left, top)) = left.checked_sub(1).zip(top.checked_sub(1)).filter(|_| has_frame)
        {
            let (edge, look) =
                ("─".repeat(columns), if has_colour { Look::DIM } else { Look::default() });
            canvas.write(left, top, &format!("┌{edge}┐"), look);
            canvas.write(left, top + rows + 1, &format!("└{edge}┘"), look);
            for row in top + 1..=top + rows {
                [left, left + columns + 1]
                    .into_iter()
                    .for_each(|column| canvas.write(column, row, "│", look));
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub origin: (usize, usize),
    /// The picture's size in pixels.
    pub picture: (usize, usize),
    pub has_frame: bool,
    pub has_colour: bool,
}

/// A picture as lines of ordinary output, which leave room for a remark and a prompt.
pub fn still(picture: &Picture, has_colour: bool) -> String {
    let (columns, rows) = window();
    let glyphs = match Glyphs::fitting(
        picture.size(),
        (columns.saturating_sub(2), rows.saturating_sub(4)),
    ) {
        Some(Glyphs::Doubled) => Glyphs::Halves,
        fitting => fitting.unwrap_or(Glyphs::Braille),
    };
    let (across, down) = glyphs.extent(picture.size());
    let mut canvas = Canvas::new((columns.min(across + 2), down + 2));
    let layout = Layout { origin: (1, 1), picture: picture.size(), has_frame: true, has_colour };
    glyphs.draw(&mut canvas, layout, &|x, y| picture.pixel(x, y));
    canvas.lines()
}
