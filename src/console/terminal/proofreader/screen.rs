//! Draws one doubt: the picture around it, and the line as it is read.

use std::borrow::Cow;

use crossterm::cursor::MoveTo;
use crossterm::style::{Color, Stylize};
use crossterm::terminal::{Clear, ClearType};

use crate::console::terminal::graphics::{Graphics, Image, ImageWriter, Window};
use crate::console::terminal::live::{alt_screen, braille};
use crate::diagnostic::{printable, wrapped};
use crate::scan::{Doubt, Plane, ProofLine, Region, Strip};
use crate::screen::{Picture, Rgb, Video};

const KEYS: &str = "Enter keep   o take the other   e edit   b back   q stop";
const KEYS_WITHOUT_OTHER: &str = "Enter keep   e edit   b back   q stop";
/// The row at which the picture starts.
const TOP: usize = 2;
/// In characters, each printed character is drawn this many dots wide.
const DOTS_IN_A_CELL: usize = 8;
/// A picture has this many greys, and as many again in the tint that marks the doubt.
const GREYS: u8 = 16;
/// The first of the terminal's 24 greys.
const FIRST_TERMINAL_GREY: u8 = 232;

pub struct Question<'a> {
    pub line: &'a ProofLine,
    /// The place of the doubt among the line's.
    pub doubt: usize,
    pub row: String,
    pub other_row: Option<String>,
    /// The count of this doubt, and of all.
    pub progress: (usize, usize),
    /// What the machine calls a line.
    pub noun: &'static str,
}

/// Returns the first row of the window that is left free.
pub fn draw(question: &Question<'_>, window: Window) -> usize {
    let Some(doubt) = question.line.doubts.get(question.doubt) else { return 0 };
    let (count, all) = question.progress;
    let mut text = match window.graphics.protocol() {
        Some(protocol) => protocol.eraser(),
        None => Clear(ClearType::All).to_string(),
    };
    text += &format!("{}Doubt {count} of {all}", MoveTo(0, 0));
    let mut top = TOP;
    if let Some((strip, region)) = question.line.strip.as_ref().zip(doubt.region.as_ref()) {
        let (picture, rows) = picture(strip, region, window);
        text += &picture;
        top += rows + 1;
    }
    for row in words(question, doubt, window.columns) {
        text += &format!("{}{row}", MoveTo(0, top as u16));
        top += 1;
    }
    alt_screen::write(&text);
    (top + 1).min(window.rows.saturating_sub(1))
}

fn words(question: &Question<'_>, doubt: &Doubt, columns: usize) -> Vec<String> {
    let width = |text: &str| printable(text).chars().count();
    let start = width(question.line.row.get(..doubt.span.start).unwrap_or_default());
    let length = width(question.line.row.get(doubt.span.clone()).unwrap_or_default());
    // A long line is shown from a little before the doubt.
    let room = columns.saturating_sub("other  ".len());
    let skipped = if start + 8 < room { 0 } else { start.saturating_sub(room / 2) };
    let shown = |row: &str| printable(row).chars().skip(skipped).take(room).collect::<String>();

    let mut rows = vec![format!("{:7}{}", question.noun, shown(&question.row))];
    rows.push(format!("{:7}{}", "", shown(&(" ".repeat(start) + &"^".repeat(length.max(1))))));
    rows.extend(question.other_row.as_ref().map(|other| format!("other  {}", shown(other))));
    rows.push(String::new());
    let hint = doubt.finding.hint.as_deref().unwrap_or_default();
    let why = printable(&format!("{}: {hint}", doubt.finding.message)).into_owned();
    rows.extend(wrapped(&why, Some(columns)).lines().map(str::to_owned));
    rows.push(String::new());
    rows.push(if question.other_row.is_some() { KEYS } else { KEYS_WITHOUT_OTHER }.to_owned());
    rows
}

/// What draws the printed row around a region, and how many rows of the window that takes.
fn picture(strip: &Strip, region: &Region, window: Window) -> (String, usize) {
    let whole = Plane::new(strip.width, strip.grey.clone());
    if let Some(protocol) = window.graphics.protocol() {
        let part = Part::around(&whole, region, window.columns * strip.pitch / 2, 1.0);
        let picture = part.tinted();
        let image = Image::fitting(&picture, protocol, (window.columns, 4), window.cell_size);
        alt_screen::note_images(protocol);
        let mut writer = ImageWriter::new(image);
        writer.image.corner = (0, TOP);
        return (writer.changes_to(picture), image.extent().1);
    }
    let in_blocks = window.has_colour && window.graphics != Graphics::Braille;
    let dots_in_a_column = if in_blocks { 1 } else { 2 };
    let scale = DOTS_IN_A_CELL as f32 / strip.pitch.max(1) as f32;
    let part = Part::around(&whole, region, window.columns * dots_in_a_column, scale);
    let mut rows = if in_blocks { part.in_half_blocks() } else { part.in_braille() };
    let start = part.marked.0 / dots_in_a_column;
    let end = part.marked.1.div_ceil(dots_in_a_column);
    rows.push(" ".repeat(start) + &"^".repeat(end.saturating_sub(start).max(1)));
    let placed = (TOP..).zip(&rows).map(|(top, row)| format!("{}{row}", MoveTo(0, top as u16)));
    (placed.collect(), rows.len())
}

/// A part of a strip, with its greys stretched from black to white.
struct Part {
    grey: Plane,
    /// The first column of the doubt, and the one after it.
    marked: (usize, usize),
}

impl Part {
    /// No more than `width` pixels of the region's row, once that is scaled.
    fn around(whole: &Plane, region: &Region, width: usize, scale: f32) -> Self {
        let scaled = |length: usize| (length as f32 * scale) as usize;
        let width = width.min(scaled(whole.width()));
        let left = scaled(region.across.start)
            .saturating_sub(width / 2)
            .min(scaled(whole.width()) - width);
        let smooth = whole.blurred(usize::from(scale < 0.6));
        let grey = Plane::from_fn(width, scaled(region.down.len()), |x, y| {
            let top = region.down.start as f32;
            smooth.sample((left + x) as f32 / scale + 0.5, top + y as f32 / scale + 0.5) as u8
        });
        let darkest = grey.pixels().iter().copied().min().unwrap_or(0);
        let range = grey.pixels().iter().copied().max().unwrap_or(0) - darkest;
        Self {
            grey: grey
                .map(|pixel| (u32::from(pixel - darkest) * 255 / u32::from(range.max(1))) as u8),
            marked: (
                scaled(region.across.start) - left,
                (scaled(region.across.end) - left).min(width),
            ),
        }
    }

    fn tinted(&self) -> Picture {
        let shades = || (0..GREYS).map(|grey| grey * (u8::MAX / (GREYS - 1)));
        let palette: Vec<Rgb> = shades()
            .map(|grey| [grey; 3])
            .chain(shades().map(|grey| [grey, grey / 10 * 9, grey / 3]))
            .collect();
        let video = Video { palette: Cow::Owned(palette), shape: None, afterglow: 0 };
        Picture::from_fn((self.grey.width(), self.grey.height()), video, |x, y| {
            let is_marked = (self.marked.0..self.marked.1).contains(&x);
            self.grey.at(x, y) / GREYS + if is_marked { GREYS } else { 0 }
        })
    }

    fn in_half_blocks(&self) -> Vec<String> {
        let colour =
            |x: usize, y: usize| Color::AnsiValue(FIRST_TERMINAL_GREY + self.grey.at(x, y) / 11);
        let block = |x: usize, y: usize| '▀'.with(colour(x, y)).on(colour(x, y + 1)).to_string();
        let row = |y: usize| (0..self.grey.width()).map(|x| block(x, y)).collect();
        (0..self.grey.height()).step_by(2).map(row).collect()
    }

    fn in_braille(&self) -> Vec<String> {
        let cell = |x: usize, y: usize| {
            braille(
                (0..8)
                    .filter(|dot| self.grey.at(x + dot % 2, y + dot / 2) < 150)
                    .map(|dot| 1 << dot)
                    .sum(),
            )
        };
        let row = |y: usize| (0..self.grey.width()).step_by(2).map(|x| cell(x, y)).collect();
        (0..self.grey.height()).step_by(4).map(row).collect()
    }
}
