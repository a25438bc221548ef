//! Puts a picture in a window as an image, by one of three protocols.

use std::ops::Range;

use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use kitty_graphics_protocol::{Action, Command, CursorPolicy, DeleteTarget, ImageFormat};
use sixel_image::{Pixel, SixelColor, SixelImage};

use crate::screen::Picture;

/// No image is wider or higher. Larger ones take too long to send thirty times a second.
const MAX_IMAGE_SIZE: (usize, usize) = (1600, 1200);
const MAX_SIXEL_SIZE: (usize, usize) = (800, 600);
/// The cell of DEC's VT340, which is assumed where a terminal does not tell its own.
const USUAL_CELL_SIZE: (usize, usize) = (10, 20);
/// Frames take turns at these, so that the old one is deleted only when the new one shows.
const KITTY_IDS: [u32; 2] = [0x7479_0001, 0x7479_0002];
/// Tells kitty not to answer a command.
const KITTY_QUIET: u8 = 2;

/// A way to send a terminal an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    Sixel,
    Iterm2,
}

/// The size and place of an image in the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Image {
    pub protocol: Protocol,
    /// The column and row of its top left corner.
    pub corner: (usize, usize),
    /// Its width and height in the terminal's pixels.
    pub size: (usize, usize),
    cell_size: Option<(usize, usize)>,
}

impl Protocol {
    fn largest_size(self) -> (usize, usize) {
        match self {
            Self::Kitty | Self::Iterm2 => MAX_IMAGE_SIZE,
            Self::Sixel => MAX_SIXEL_SIZE,
        }
    }

    /// What takes every image of ours out of the window, and out of the terminal's memory.
    pub fn eraser(self) -> String {
        let deletions = match self {
            Self::Kitty => KITTY_IDS.map(kitty_deletion).concat(),
            Self::Sixel | Self::Iterm2 => String::new(),
        };
        format!("{deletions}{}", Clear(ClearType::All))
    }
}

impl Image {
    /// The largest image of a picture's shape that fits so many columns and rows, at the top left.
    /// Where there is room, it is a whole number of times as wide as the picture.
    pub fn fitting(
        picture: &Picture,
        protocol: Protocol,
        (columns, rows): (usize, usize),
        cell_size: Option<(usize, usize)>,
    ) -> Self {
        let (cell_width, cell_height) = cell_size.unwrap_or(USUAL_CELL_SIZE);
        let (largest_width, largest_height) = protocol.largest_size();
        let room_width = largest_width.min(columns * cell_width);
        let room_height = largest_height.min(rows * cell_height);
        let (across, down) = picture.shape();
        let (picture_width, _) = picture.size();
        let mut width = room_width.min(room_height * across / down.max(1));
        if width > picture_width {
            width -= width % picture_width.max(1);
        }
        Self { protocol, corner: (0, 0), size: (width, width * down / across.max(1)), cell_size }
    }

    /// The columns and rows that it covers.
    pub fn extent(&self) -> (usize, usize) {
        let (cell_width, cell_height) = self.cell_size.unwrap_or(USUAL_CELL_SIZE);
        let (width, height) = self.size;
        (width.div_ceil(cell_width), height.div_ceil(cell_height))
    }
}

/// Keeps one image up to date.
pub struct ImageWriter {
    pub image: Image,
    /// What it shows, at the picture's own size.
    shown: Option<Picture>,
    /// The one that the next frame takes, and the one that is in use.
    kitty_ids: [u32; 2],
}

impl ImageWriter {
    pub fn new(image: Image) -> Self {
        Self { image, shown: None, kitty_ids: KITTY_IDS }
    }

    /// What to send to make the image show `picture`. That is nothing if it already does.
    pub fn changes_to(&mut self, picture: Picture) -> String {
        if self.shown.as_ref() == Some(&picture) {
            return String::new();
        }
        let scaled = picture.resized(self.image.size);
        let changes = match self.image.protocol {
            Protocol::Kitty => self.kitty(&scaled),
            Protocol::Sixel => self.sixel(&scaled, self.changed_rows(&picture)),
            Protocol::Iterm2 => self.iterm2(&scaled),
        };
        self.shown = Some(picture);
        // Only an image without pixels cannot be encoded, and then there is nothing to show.
        changes.unwrap_or_default()
    }

    /// Moves the cursor to the image's left edge, so many rows below its top.
    fn move_to_row(&self, row: usize) -> String {
        let (left, top) = self.image.corner;
        MoveTo(left as u16, (top + row) as u16).to_string()
    }

    fn kitty(&mut self, scaled: &Picture) -> Option<String> {
        let [new_id, old_id] = self.kitty_ids;
        self.kitty_ids = [old_id, new_id];
        let command = Command::builder()
            .action(Action::TransmitAndDisplay)
            .format(ImageFormat::Png)
            .image_id(new_id)
            .cursor_policy(CursorPolicy::NoMove)
            .quiet(KITTY_QUIET)
            .build();
        let chunks: String = command.serialize_chunked(&scaled.to_png().ok()?).ok()?.collect();
        Some(self.move_to_row(0) + &chunks + &kitty_deletion(old_id))
    }

    /// The size is given in cells, because terminals disagree on what a pixel is on a fine display.
    fn iterm2(&self, scaled: &Picture) -> Option<String> {
        let (columns, rows) = self.image.extent();
        let file = iterm2img::from_bytes(scaled.to_png().ok()?)
            .width(columns as u64)
            .height(rows as u64)
            .preserve_aspect_ratio(true)
            .inline(true)
            .build();
        Some(self.move_to_row(0) + &file)
    }

    /// The rows of cells, counted from the image's top, in which `picture` differs from what is
    /// shown. Unless the true height of a cell is known, that is taken to be all of them.
    fn changed_rows(&self, picture: &Picture) -> Range<usize> {
        let (_, rows) = self.image.extent();
        let (Some(shown), Some((_, cell_height))) = (&self.shown, self.image.cell_size) else {
            return 0..rows;
        };
        let Some(changed) = picture.rows_changed_from(shown) else { return 0..rows };
        let (_, height) = picture.size();
        let (_, scaled_height) = self.image.size;
        let top = changed.start * scaled_height / height;
        let bottom = (changed.end * scaled_height).div_ceil(height);
        top / cell_height..bottom.div_ceil(cell_height)
    }

    /// Sixel is slow for a terminal to read, so only some rows of cells are sent.
    fn sixel(&self, scaled: &Picture, rows: Range<usize>) -> Option<String> {
        let (_, cell_height) = self.image.cell_size.unwrap_or(USUAL_CELL_SIZE);
        let pixels: Vec<Vec<Pixel>> = scaled
            .rows()
            .take(rows.end * cell_height)
            .skip(rows.start * cell_height)
            .map(|row| row.iter().map(|&colour| Pixel { on: true, color: colour.into() }).collect())
            .collect();
        // The crate makes an image only by reading one. This is an empty one of square pixels,
        // which leaves alone whatever is under the unused part of its last six rows.
        let header = format!("\x1bP0;1q\"1;1;{};{}\x1b\\", pixels.first()?.len(), pixels.len());
        let mut sixel = SixelImage::new(header.as_bytes()).ok()?;
        sixel.pixels = pixels;
        for (register, colour) in (0..).zip(scaled.palette()) {
            let [red, green, blue] =
                colour.map(|level| ((u16::from(level) * 100 + 127) / 255) as u8);
            sixel.color_registers.insert(register, SixelColor::Rgb(red, green, blue));
        }
        Some(self.move_to_row(rows.start) + &sixel.serialize())
    }
}

fn kitty_deletion(id: u32) -> String {
    let command = Command::builder()
        .action(Action::Delete)
        .delete_target(DeleteTarget::ById { free_data: true })
        .image_id(id)
        .quiet(KITTY_QUIET)
        .build();
    command.serialize(&[]).unwrap_or_default()
}

/// Asks whether an image of one pixel would be accepted.
#[cfg(unix)]
pub fn kitty_question() -> String {
    let command = Command::builder()
        .action(Action::Query)
        .format(ImageFormat::Rgb)
        .dimensions(1, 1)
        .image_id(1)
        .build();
    command.serialize(&[0; 3]).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screen::Video;

    #[test]
    fn an_image_grows_with_its_window_up_to_a_limit() {
        let picture = Picture::blank(4, 3, Video::LCD);
        for (protocol, largest) in [(Protocol::Kitty, 1600), (Protocol::Sixel, 800)] {
            let widths = [largest - 4, largest, largest + 4]
                .map(|room| Image::fitting(&picture, protocol, (room, room), Some((1, 1))).size.0);
            assert_eq!(widths, [largest - 4, largest, largest]);
        }
    }
}
