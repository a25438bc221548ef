//! The display as a picture: twelve places of fourteen segments, and the annunciators under them.

use crate::screen::{Font, Picture, Stroke, TextCell, Video, lcd_segments};

const PLACES: usize = 12;
/// A place is 9 dots by 13. Its punctuation stands in the gap before the next.
const PLACE_PITCH: usize = 14;
const MARGIN: usize = 2;
const ANNUNCIATORS_TOP: usize = 19;
const HEIGHT: usize = 28;
const DARK: u8 = 1;

/// The annunciators, where they stand. RAD is the end of GRAD.
const ANNUNCIATORS: &str = "USER GRAD  01234 PRGM ALPHA";

/// The display with `text` in it. A text that is too long has scrolled, and shows its end.
pub fn draw(text: &str, annunciators: &[&str]) -> Picture {
    let mut picture = Picture::blank(PLACES * PLACE_PITCH + MARGIN, HEIGHT, Video::LCD);
    let places = lcd_segments(text);
    for (index, place) in places.iter().skip(places.len().saturating_sub(PLACES)).enumerate() {
        for &stroke in place {
            draw_stroke(&mut picture, MARGIN + index * PLACE_PITCH, stroke);
        }
    }
    let font = Font::CALCULATOR;
    for name in annunciators {
        let Some(start) = ANNUNCIATORS.find(name) else { continue };
        for (column, glyph) in (start..).zip(name.chars()) {
            let cell = TextCell { glyph, ink: DARK, paper: 0 };
            picture.draw_cell(MARGIN + column * font.width, ANNUNCIATORS_TOP, cell, font);
        }
    }
    picture
}

fn draw_stroke(picture: &mut Picture, left: usize, [(x0, y0), (x1, y1)]: Stroke) {
    let steps = x0.abs_diff(x1).max(y0.abs_diff(y1));
    for step in 0..=steps {
        let between =
            |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
        picture.set_pixel(left + between(x0, x1), MARGIN + between(y0, y1), DARK);
    }
}
