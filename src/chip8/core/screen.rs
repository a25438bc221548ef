//! Drawing and scrolling. A row of pixels is one integer, so each is a few shifts a row.

use crate::machine::Picture;

const LOW_RESOLUTION: (usize, usize) = (64, 32);
const HIGH_RESOLUTION: (usize, usize) = (128, 64);

pub struct Screen {
    pub picture: Picture,
    /// A bit for each plane that drawing, clearing and scrolling work on.
    pub selected: u8,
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
        Self { picture: Picture::blank(LOW_RESOLUTION.0, LOW_RESOLUTION.1), selected: 1 }
    }

    pub fn set_resolution(&mut self, is_high: bool) {
        let (width, height) = if is_high { HIGH_RESOLUTION } else { LOW_RESOLUTION };
        self.picture = Picture::blank(width, height);
    }

    /// The bits of a row that are on the screen.
    fn visible(&self) -> u128 {
        u128::MAX << (HIGH_RESOLUTION.0 - self.picture.width)
    }

    fn selected_planes(&mut self) -> impl Iterator<Item = &mut [u128]> {
        let (selected, height) = (self.selected, self.picture.height);
        let planes = self
            .picture
            .planes
            .iter_mut()
            .enumerate()
            .filter(move |(plane, _)| selected >> plane & 1 == 1);
        planes.filter_map(move |(_, rows)| rows.get_mut(..height))
    }

    pub fn clear(&mut self) {
        self.selected_planes().for_each(|rows| rows.fill(0));
    }

    pub fn scroll_down(&mut self, count: u8) {
        for rows in self.selected_planes() {
            rows.iter_mut().rev().take(count.into()).for_each(|row| *row = 0);
            rows.rotate_right(count.into());
        }
    }

    pub fn scroll_up(&mut self, count: u8) {
        for rows in self.selected_planes() {
            rows.iter_mut().take(count.into()).for_each(|row| *row = 0);
            rows.rotate_left(count.into());
        }
    }

    pub fn scroll_sideways(&mut self, shift: fn(u128) -> u128) {
        let visible = self.visible();
        self.selected_planes().flatten().for_each(|row| *row = shift(*row) & visible);
    }

    /// Draws a sprite of any shape, which has a part for each plane. Returns whether a pixel went
    /// off.
    pub fn draw(&mut self, sprite: &[u8], row_bytes: usize, placement: Placement) -> bool {
        let (size, part) = (self.picture.size(), sprite.len() / self.plane_count().max(1));
        let parts = self.selected_planes().zip(sprite.chunks(part.max(1)));
        let shape =
            |bytes: &[u8]| u16::from_be_bytes([0, 1].map(|at| bytes.get(at).copied().unwrap_or(0)));
        parts.fold(false, |hit, (rows, part)| {
            flip(rows, size, part.chunks(row_bytes).map(shape), placement) | hit
        })
    }

    /// The same for the usual sprite, which is one byte wide and on the first plane alone.
    #[inline(always)]
    pub fn draw_plain(&mut self, sprite: &[u8], placement: Placement) -> bool {
        let size = self.picture.size();
        let [rows, _] = &mut self.picture.planes;
        flip(rows, size, sprite.iter().map(|&byte| u16::from(byte) << 8), placement)
    }

    pub fn plane_count(&self) -> usize {
        self.selected.count_ones() as usize
    }
}

#[inline(always)]
fn flip(
    rows: &mut [u128],
    (width, height): (usize, usize),
    shapes: impl Iterator<Item = u16>,
    at: Placement,
) -> bool {
    // Both sizes are powers of two.
    let (x, mut y) = (u32::from(at.x) & (width as u32 - 1), usize::from(at.y) & (height - 1));
    let mut overlap: u128 = 0;
    for shape in shapes {
        let pixels = if width == LOW_RESOLUTION.0 {
            let leftmost = u64::from(shape) << 48;
            u128::from(if at.wraps { leftmost.rotate_right(x) } else { leftmost >> x }) << 64
        } else {
            let leftmost = u128::from(shape) << 112;
            if at.wraps { leftmost.rotate_right(x) } else { leftmost >> x }
        };
        let Some(row) = rows.get_mut(y).filter(|_| y < height) else { break };
        overlap |= *row & pixels;
        *row ^= pixels;
        y = if at.wraps { (y + 1) & (height - 1) } else { y + 1 };
    }
    overlap != 0
}
