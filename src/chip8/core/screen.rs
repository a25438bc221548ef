//! Drawing and scrolling. A row of pixels is one integer, so each is a few shifts a row.

use crate::machine::Picture;

const LOW_RESOLUTION: (usize, usize) = (64, 32);
const HIGH_RESOLUTION: (usize, usize) = (128, 64);

pub struct Screen {
    pub picture: Picture,
    /// A bit for each plane that drawing, clearing and scrolling work on.
    pub selected: u8,
}

/// Where a sprite goes, and its shape.
#[derive(Clone, Copy)]
pub struct Placement {
    pub x: u8,
    pub y: u8,
    pub rows: usize,
    /// One or two.
    pub row_bytes: usize,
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
        let planes = self.picture.planes.iter_mut().enumerate().filter(move |(plane, _)| selected >> plane & 1 == 1);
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

    /// How many bytes a sprite takes, which has a part for each plane.
    pub fn sprite_bytes(&self, placement: Placement) -> usize {
        placement.rows * placement.row_bytes * self.selected.count_ones() as usize
    }

    /// Returns whether a pixel went off.
    pub fn draw(&mut self, sprite: &[u8], Placement { x, y, rows, row_bytes, wraps }: Placement) -> bool {
        let ((width, height), visible) = (self.picture.size(), self.visible());
        // Both sizes are powers of two.
        let (x, y) = (usize::from(x) & (width - 1), usize::from(y) & (height - 1));
        let mut shapes = sprite.chunks(row_bytes);
        let mut overlap: u128 = 0;
        for plane in self.selected_planes() {
            for (at, shape) in (y..y + rows).zip(&mut shapes) {
                let byte = |at: usize| u128::from(shape.get(at).copied().unwrap_or(0));
                let leftmost = byte(0) << 120 | byte(1) << 112;
                let wrapped = if wraps && x > 0 { leftmost << (width - x) } else { 0 };
                let pixels = (leftmost >> x | wrapped) & visible;
                if let Some(row) = plane.get_mut(if wraps { at & (height - 1) } else { at }) {
                    overlap |= *row & pixels;
                    *row ^= pixels;
                }
            }
        }
        overlap != 0
    }
}
