//! Loads the fonts of `fonts.txt` as pictures of their glyphs.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use freetype::bitmap::PixelMode;
use freetype::face::LoadFlag;
use freetype::{Face, Library};

use crate::alphabet::alphabet;
use crate::plane::Plane;

/// The size, in pixels, at which an outline stands for metal or daisy-wheel type.
const PRINT_SIZE: u32 = 40;
/// The sizes at which it stands for text on a screen, where hinting bends it to the pixels.
const SCREEN_SIZES: [u32; 4] = [11, 13, 15, 18];
/// A bitmap with taller capitals is smooth enough to stand for type, and too fine for a print head.
const TALLEST_IN_DOTS: f32 = 12.0;

/// How a font's glyphs can be put on a page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Print,
    Screen,
    /// As the dots of a print head, or as the pixels of an old screen.
    Matrix,
}

pub struct Glyph {
    /// It has a blank border.
    pub ink: Plane,
    /// Where the middle of the baseline is in `ink`.
    pub origin: (f32, f32),
    pub advance: f32,
}

/// A font at one size.
pub struct Font {
    pub kind: Kind,
    pub glyphs: BTreeMap<char, Glyph>,
    pub pitch: f32,
    pub capital_height: f32,
}

pub fn load_all(folder: &Path) -> Result<Vec<Font>> {
    let library = Library::init()?;
    let mut fonts: Vec<Font> = Vec::new();
    for row in include_str!("../fonts.txt").lines().filter(|row| !row.starts_with('#')) {
        let Some((package, rest)) = row.split_once(' ') else { continue };
        let (whole_size, file) = match rest.trim().split_once(' ') {
            Some((size, file)) if size.parse::<u32>().is_ok() => (size.parse().ok(), file),
            _ => (None, rest.trim()),
        };
        let face = library
            .new_face(folder.join(file), 0)
            .with_context(|| format!("cannot open {file}; install {package}"))?;
        let load = |kind: Kind| load(&face, kind).with_context(|| format!("cannot draw {file}"));
        if let Some(size) = whole_size {
            face.set_pixel_sizes(0, size)?;
            fonts.push(load(Kind::Matrix)?);
        } else if face.is_scalable() {
            face.set_pixel_sizes(0, PRINT_SIZE)?;
            fonts.push(load(Kind::Print)?);
            for size in SCREEN_SIZES {
                face.set_pixel_sizes(0, size)?;
                fonts.push(load(Kind::Screen)?);
            }
        } else {
            face.select_size(0)?;
            let font = load(Kind::Matrix)?;
            let is_fine = font.capital_height > TALLEST_IN_DOTS;
            fonts.push(if is_fine { Font { kind: Kind::Print, ..font } } else { font });
        }
    }
    Ok(fonts)
}

fn load(face: &Face, kind: Kind) -> Result<Font> {
    let mut glyphs: BTreeMap<char, Glyph> = BTreeMap::new();
    for character in alphabet().into_iter().filter(|&character| character != ' ') {
        if let Some(index) = face.get_char_index(character as usize) {
            let hinting =
                if kind == Kind::Screen { LoadFlag::DEFAULT } else { LoadFlag::NO_HINTING };
            face.load_glyph(index, LoadFlag::RENDER | hinting)?;
            glyphs.insert(character, rendered_glyph(face)?);
        }
    }
    let capital = glyphs.get(&'H').context("it has no H")?;
    let ink_of_row = |row: &[u8]| f32::from(row.iter().copied().max().unwrap_or(0)) / 255.0;
    let capital_height: f32 = capital.ink.rows().map(|row| (1.5 * ink_of_row(row)).min(1.0)).sum();
    // In some bitmaps the baseline is not where the capitals stand.
    let bottom = capital.ink.rows().enumerate().filter(|(_, row)| ink_of_row(row) > 0.4).last();
    let drop = bottom.map_or(0.0, |(row, _)| row as f32 + 1.0 - capital.origin.1);
    let pitch = capital.advance;
    for glyph in glyphs.values_mut() {
        glyph.origin.1 += drop;
    }
    Ok(Font { kind, glyphs, pitch, capital_height })
}

fn rendered_glyph(face: &Face) -> Result<Glyph> {
    let slot = face.glyph();
    let bitmap = slot.bitmap();
    let is_mono = bitmap.pixel_mode()? == PixelMode::Mono;
    let width = bitmap.width() as usize;
    let height = bitmap.rows() as usize;
    let ink = Plane::from_fn(width + 2, height + 2, |x, y| {
        if !(1..=width).contains(&x) || !(1..=height).contains(&y) {
            return 0;
        }
        let row = &bitmap.buffer()[(y - 1) * bitmap.pitch() as usize..];
        if is_mono { (row[(x - 1) / 8] >> (7 - (x - 1) % 8) & 1) * 255 } else { row[x - 1] }
    });
    let advance = slot.advance().x as f32 / 64.0;
    let origin = (1.0 - slot.bitmap_left() as f32 + advance / 2.0, 1.0 + slot.bitmap_top() as f32);
    Ok(Glyph { ink, origin, advance })
}
