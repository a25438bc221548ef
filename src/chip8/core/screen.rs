//! Drawing and scrolling. A row of pixels is one integer, so both take a few shifts a row.

use crate::screen::{Picture, Rgb, Video};

const LOW_WIDTH: usize = 64;
const LOW_HEIGHT: usize = 32;
const HIGH_WIDTH: usize = 128;
const HIGH_HEIGHT: usize = 64;

/// Dark, the first plane, the second, and both. No machine fixed these colours.
const PALETTE: [Rgb; 4] = [[18, 18, 18], [255, 175, 0], [0, 175, 255], [255, 255, 255]];
/// A sprite is moved by erasing it and drawing it again, which may take so many frames.
const AFTERGLOW: usize = 2;

/// The pixels, as two planes that each hold one bit of every pixel's colour.
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    height: usize,
    /// Row by row. The highest bit of a row is its leftmost pixel.
    planes: [[u128; HIGH_HEIGHT]; 2],
}

impl Bitmap {
    fn blank(width: usize, height: usize) -> Self {
        Self { width, height, planes: [[0; HIGH_HEIGHT]; 2] }
    }

    /// One plane of 64 columns, from the bits of each row.
    pub fn of_rows(height: usize, row_at: impl Fn(usize) -> u64) -> Self {
        let mut bitmap = Self::blank(LOW_WIDTH, height);
        for (y, row) in bitmap.planes[0].iter_mut().enumerate().take(height) {
            *row = u128::from(row_at(y)) << LOW_WIDTH;
        }
        bitmap
    }

    /// A dark screen of the same size.
    pub fn blanked(&self) -> Self {
        Self::blank(self.width, self.height)
    }

    fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn picture(&self) -> Picture {
        let mut video = Video::with_palette(&PALETTE);
        video.afterglow = AFTERGLOW;
        let [first, second] = &self.planes;
        Picture::from_fn(self.size(), video, |x, y| {
            let bit = |plane: &[u128]| plane.get(y).map_or(0, |row| (row << x >> 127) as u8);
            bit(first) | bit(second) << 1
        })
    }
}

/// The pixels, and the planes that instructions act on.
pub struct Screen {
    pub bitmap: Bitmap,
    /// A bit for each plane that drawing, clearing and scrolling work on.
    pub plane_mask: u8,
}

/// Where a sprite goes.
#[derive(Clone, Copy)]
pub struct Placement {
    pub x: u8,
    pub y: u8,
    pub wraps: bool,
}

impl Screen {
    pub fn new() -> Self {
        Self { bitmap: Bitmap::blank(LOW_WIDTH, LOW_HEIGHT), plane_mask: 1 }
    }

    pub fn set_resolution(&mut self, is_high: bool) {
        self.bitmap = if is_high {
            Bitmap::blank(HIGH_WIDTH, HIGH_HEIGHT)
        } else {
            Bitmap::blank(LOW_WIDTH, LOW_HEIGHT)
        };
    }

    /// The bits of a row that are on the screen.
    fn visible(&self) -> u128 {
        u128::MAX << (HIGH_WIDTH - self.bitmap.width)
    }

    fn selected_planes(&mut self) -> impl Iterator<Item = &mut [u128]> {
        let mask = self.plane_mask;
        let height = self.bitmap.height;
        let planes = self.bitmap.planes.iter_mut().enumerate();
        planes
            .filter(move |(plane, _)| mask >> plane & 1 == 1)
            .filter_map(move |(_, rows)| rows.get_mut(..height))
    }

    pub fn clear(&mut self) {
        for rows in self.selected_planes() {
            rows.fill(0);
        }
    }

    pub fn scroll_down(&mut self, count: u8) {
        for rows in self.selected_planes() {
            for row in rows.iter_mut().rev().take(count.into()) {
                *row = 0;
            }
            rows.rotate_right(count.into());
        }
    }

    pub fn scroll_up(&mut self, count: u8) {
        for rows in self.selected_planes() {
            for row in rows.iter_mut().take(count.into()) {
                *row = 0;
            }
            rows.rotate_left(count.into());
        }
    }

    pub fn scroll_sideways(&mut self, shift: fn(u128) -> u128) {
        let visible = self.visible();
        for rows in self.selected_planes() {
            for row in rows {
                *row = shift(*row) & visible;
            }
        }
    }

    /// Draws a sprite of any shape, which has a part for each selected plane. Returns whether a
    /// pixel went off.
    pub fn draw(&mut self, sprite: &[u8], row_bytes: usize, placement: Placement) -> bool {
        let size = self.bitmap.size();
        let part_bytes = sprite.len() / self.plane_count().max(1);
        let mut collides = false;
        for (plane, part) in self.selected_planes().zip(sprite.chunks(part_bytes.max(1))) {
            collides |=
                xor_sprite(plane, size, part.chunks(row_bytes).map(left_aligned), placement);
        }
        collides
    }

    /// The fast path of [`Self::draw`], for a sprite one byte wide on the first plane alone.
    #[inline(always)]
    pub fn draw_plain(&mut self, sprite: &[u8], placement: Placement) -> bool {
        let size = self.bitmap.size();
        let [plane, _] = &mut self.bitmap.planes;
        xor_sprite(plane, size, sprite.iter().map(|&byte| u16::from(byte) << 8), placement)
    }

    pub fn plane_count(&self) -> usize {
        self.plane_mask.count_ones() as usize
    }
}

/// A sprite's row of one or two bytes, with its leftmost pixel in the top bit.
fn left_aligned(bytes: &[u8]) -> u16 {
    u16::from_be_bytes([0, 1].map(|index| bytes.get(index).copied().unwrap_or(0)))
}

/// Flips the pixels of a sprite in one plane. Returns whether any went off.
#[inline(always)]
fn xor_sprite(
    plane: &mut [u128],
    (width, height): (usize, usize),
    sprite_rows: impl Iterator<Item = u16>,
    at: Placement,
) -> bool {
    // Both sizes are powers of two, so a mask takes the remainder.
    let x = u32::from(at.x) & (width as u32 - 1);
    let mut y = usize::from(at.y) & (height - 1);
    let mut overlap: u128 = 0;
    for sprite_row in sprite_rows {
        let pixels = if width == LOW_WIDTH {
            let leftmost = u64::from(sprite_row) << 48;
            u128::from(if at.wraps { leftmost.rotate_right(x) } else { leftmost >> x }) << 64
        } else {
            let leftmost = u128::from(sprite_row) << 112;
            if at.wraps { leftmost.rotate_right(x) } else { leftmost >> x }
        };
        if y >= height {
            break;
        }
        let Some(row) = plane.get_mut(y) else { break };
        overlap |= *row & pixels;
        *row ^= pixels;
        y = if at.wraps { (y + 1) & (height - 1) } else { y + 1 };
    }
    overlap != 0
}
