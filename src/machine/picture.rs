//! A screen of pixels.

/// One bit of every pixel's colour, row by row. The highest bit of a row is its leftmost pixel.
pub type Plane = [u128; 64];

/// A screen of up to 128 by 64 pixels, in four colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) planes: [Plane; 2],
}

impl Picture {
    pub(crate) fn blank(width: usize, height: usize) -> Self {
        Self { width, height, planes: [[0; 64]; 2] }
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The colour of a pixel, from 0 for dark to 3. Outside the picture all is dark.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        let bit = |plane: &Plane| {
            u8::from(x < self.width && plane.get(y).is_some_and(|row| row << x >> 127 == 1))
        };
        let [first, second] = &self.planes;
        bit(first) | bit(second) << 1
    }

    /// The picture as text: a line for each row, with `.`, `#`, `+` and `@` for the colours 0 to 3.
    pub fn plain(&self) -> String {
        let mut text = String::new();
        for y in 0..self.height {
            for x in 0..self.width {
                text.push(match self.pixel(x, y) {
                    0 => '.',
                    1 => '#',
                    2 => '+',
                    _ => '@',
                });
            }
            text.push('\n');
        }
        text
    }
}
