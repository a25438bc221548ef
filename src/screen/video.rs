//! How a machine's display turns colour numbers into light.

use std::borrow::Cow;

/// A colour's red, green and blue.
pub type Rgb = [u8; 3];

/// What a screen looks like, apart from what is on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Video {
    /// The colour for each number, from 0. It has from 1 to 256.
    pub palette: Cow<'static, [Rgb]>,
    /// The display's width and height, in any unit. `None` if the pixels are square.
    pub shape: Option<(usize, usize)>,
    /// For how many frames a pixel seems to stay lit after it has gone to colour 0.
    pub afterglow: usize,
}

impl Video {
    /// The IBM PC's sixteen colours, on its monitor.
    pub const PC: Self =
        Self { palette: Cow::Borrowed(&PC_COLOURS), shape: Some((4, 3)), afterglow: 0 };
    /// A liquid crystal display: 0 is white, and 1 is black.
    pub const LCD: Self = Self::with_palette(&[[0xFF; 3], [0x00; 3]]);

    /// Square pixels in these colours.
    pub const fn with_palette(palette: &'static [Rgb]) -> Self {
        Self { palette: Cow::Borrowed(palette), shape: None, afterglow: 0 }
    }
}

#[rustfmt::skip]
const PC_COLOURS: [Rgb; 16] = [
    [0x00, 0x00, 0x00], [0x00, 0x00, 0xAA], [0x00, 0xAA, 0x00], [0x00, 0xAA, 0xAA],
    [0xAA, 0x00, 0x00], [0xAA, 0x00, 0xAA], [0xAA, 0x55, 0x00], [0xAA, 0xAA, 0xAA],
    [0x55, 0x55, 0x55], [0x55, 0x55, 0xFF], [0x55, 0xFF, 0x55], [0x55, 0xFF, 0xFF],
    [0xFF, 0x55, 0x55], [0xFF, 0x55, 0xFF], [0xFF, 0xFF, 0x55], [0xFF, 0xFF, 0xFF],
];
