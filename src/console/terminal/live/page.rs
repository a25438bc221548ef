//! What is to be in the window, and where each part of it goes in a window of a given size.

use std::borrow::Cow;

use super::canvas::{Canvas, CellStyle};
use super::characters::{Mosaic, SMALLEST_EXTENT};
use super::legend::Legend;
use super::{text, text_over_pixels};
use crate::console::terminal::graphics::{Image, Window};
use crate::machine::{Frame, Inspection, Picture, TextScreen};

/// An image gives up rows to the full legend only in a window of at least so many.
const ROWS_FOR_IMAGE_AND_LEGEND: usize = 20;

/// A frame that is kept.
#[derive(Clone, PartialEq, Eq)]
pub enum Screen {
    Pixels(Picture),
    Text(TextScreen),
}

/// All that a view has to show.
#[derive(PartialEq, Eq)]
pub struct Page {
    pub screen: Screen,
    /// The line that is being typed for the program.
    pub typed: Option<String>,
    pub legend: Option<Legend>,
    /// What is inside the machine, to stand at the right of a screen of pixels.
    pub inside: Vec<String>,
}

/// A page as it stands in one window.
pub struct Scene {
    pub canvas: Canvas,
    /// Covers blank cells of the canvas.
    pub image: Option<(Image, Picture)>,
    /// The cursor's column and row, if it shows.
    pub cursor: Option<(usize, usize)>,
}

/// The cells that a screen has been drawn in.
struct Drawn {
    left: usize,
    /// The first row under it.
    bottom: usize,
}

impl Page {
    pub fn lay_out(&self, window: Window) -> Scene {
        let canvas = Canvas::new(window.columns, window.rows);
        let mut scene = Scene { canvas, image: None, cursor: None };
        let typed = self.typed.as_deref().unwrap_or_default();
        // Without a cursor to type at, a line is typed under the screen.
        let mut typed_below = self.typed.as_deref();
        let drawn = match &self.screen {
            Screen::Pixels(picture) => self.draw_with_inside(&mut scene, picture, window),
            Screen::Text(screen) if screen.graphics().is_some() => {
                typed_below.take_if(|_| screen.cursor.is_some());
                let screen = text_over_pixels::with_typed_line(screen, typed);
                self.draw_pixels(&mut scene, &screen.picture(), Some(&screen), window)
            }
            Screen::Text(screen) => {
                typed_below.take_if(|_| screen.cursor.is_some());
                let rows = window.rows.saturating_sub(self.rows_kept_below());
                scene.cursor = text::draw(&mut scene.canvas, screen, typed, rows, window);
                Some(Drawn { left: 0, bottom: rows.min(screen.rows.len()) })
            }
        };
        let Some(Drawn { left, bottom }) = drawn else {
            let (columns, rows) = SMALLEST_EXTENT;
            let advice = format!("Enlarge to {columns}x{}", rows + 1);
            scene.canvas.write(0, 0, &advice, CellStyle::PLAIN);
            return scene;
        };
        if let Some(legend) = &self.legend {
            legend.draw(&mut scene.canvas, bottom, left);
        }
        if let Some(typed) = typed_below {
            let shown = text::tail(typed, window.columns.saturating_sub(left + 1));
            scene.canvas.write(left, bottom, &shown, CellStyle::PLAIN);
            scene.cursor = Some((left + shown.chars().count(), bottom));
        }
        scene
    }

    /// A row is kept for a legend, and for a line that may have to be typed under the screen.
    fn rows_kept_below(&self) -> usize {
        usize::from(match &self.screen {
            Screen::Pixels(_) => true,
            Screen::Text(screen) => {
                self.legend.is_some() || self.typed.is_some() && screen.cursor.is_none()
            }
        })
    }

    /// Draws a picture, in as much of the window as any lines beside it leave.
    fn draw_with_inside(
        &self,
        scene: &mut Scene,
        picture: &Picture,
        window: Window,
    ) -> Option<Drawn> {
        if self.inside.is_empty() {
            return self.draw_pixels(scene, picture, None, window);
        }
        let columns = window.columns.saturating_sub(Inspection::COLUMNS + 1);
        let drawn = self.draw_pixels(scene, picture, None, Window { columns, ..window });
        // In a narrow window the lines take the place of the picture.
        let left = if drawn.is_some() { columns + 1 } else { 0 };
        let rows = Inspection::ROWS.min(window.rows.saturating_sub(self.rows_kept_below()));
        for (row, line) in (0..rows).zip(&self.inside) {
            scene.canvas.write(left, row, line, CellStyle::PLAIN);
        }
        let drawn = drawn.unwrap_or(Drawn { left: 0, bottom: 0 });
        Some(Drawn { bottom: drawn.bottom.max(rows), ..drawn })
    }

    /// Draws a picture as large as it can be, at the top and in the middle. `text` says which
    /// characters are in it. `None` if the window is too small.
    fn draw_pixels(
        &self,
        scene: &mut Scene,
        picture: &Picture,
        text: Option<&TextScreen>,
        window: Window,
    ) -> Option<Drawn> {
        if let Some(mut image) = self.image_of(picture, text.is_some(), window) {
            let (columns, rows) = image.extent();
            let left = window.columns.saturating_sub(columns) / 2;
            image.corner = (left, 0);
            scene.image = Some((image, picture.clone()));
            return Some(Drawn { left, bottom: rows });
        }
        let room = (window.columns, window.rows.saturating_sub(self.rows_kept_below()));
        let mosaic = Mosaic::fitting(picture, text, room, window.graphics)?;
        let (columns, rows) = mosaic.extent;
        let border = usize::from(columns + 2 <= room.0 && rows + 2 <= room.1);
        let left = (window.columns - columns) / 2;
        draw_mosaic(&mut scene.canvas, mosaic, (left, border), picture, text, window);
        Some(Drawn { left, bottom: rows + 2 * border })
    }

    /// The image for a picture, if the terminal takes images. One with text in it is never shrunk,
    /// since characters would then be easier to read.
    fn image_of(&self, picture: &Picture, has_text: bool, window: Window) -> Option<Image> {
        // An image on the last row would scroll the window.
        let rows_kept = match &self.legend {
            Some(legend) if window.rows >= ROWS_FOR_IMAGE_AND_LEGEND => legend.rows() + 1,
            Some(_) | None => 1,
        };
        let room = (window.columns, window.rows.saturating_sub(rows_kept));
        let image = Image::fitting(picture, window.graphics.protocol()?, room, window.cell_size);
        let is_shrunk = image.size.0 < picture.size().0 || image.size.1 < picture.size().1;
        if has_text && is_shrunk { None } else { Some(image) }
    }
}

/// Draws a picture and its text in characters. There is a border unless `corner` is in row 0.
fn draw_mosaic(
    canvas: &mut Canvas,
    mosaic: Mosaic,
    corner: (usize, usize),
    picture: &Picture,
    text: Option<&TextScreen>,
    window: Window,
) {
    let picture = match text {
        Some(screen) => Cow::Owned(text_over_pixels::without_text(screen)),
        None => Cow::Borrowed(picture),
    };
    mosaic.draw(canvas, corner, &picture, window.has_colour);
    if let Some(screen) = text {
        text_over_pixels::draw(canvas, corner, mosaic.extent, screen, window.has_colour);
    }
}

/// A screen as lines of ordinary output. Pixels are drawn in characters, which stay when the text
/// scrolls, and small enough to leave room for a remark and a prompt.
pub fn still(frame: Frame<'_>, window: Window) -> String {
    let (picture, text) = match frame {
        Frame::Pixels(picture) => (picture, None),
        Frame::Text(screen) => match screen.graphics() {
            Some(picture) => (picture, Some(screen)),
            None => return text::as_lines(screen, window.has_colour),
        },
    };
    let (least_columns, least_rows) = SMALLEST_EXTENT;
    // One column for each pixel is enough here.
    let columns = window.columns.saturating_sub(2).min(picture.size().0).max(least_columns);
    let rows = window.rows.saturating_sub(4).max(least_rows);
    let Some(mosaic) = Mosaic::fitting(picture, text, (columns, rows), window.graphics) else {
        return String::new();
    };
    let (columns, rows) = mosaic.extent;
    let mut canvas = Canvas::new(window.columns.min(columns + 2), rows + 2);
    draw_mosaic(&mut canvas, mosaic, (1, 1), picture, text, window);
    canvas.lines()
}
