//! The small picture of one cell that the network looks at.

use super::plane::Plane;

pub const WINDOW_WIDTH: usize = 16;
pub const WINDOW_HEIGHT: usize = 24;
/// In a window, every cell is this wide and every capital this high. The rest shows the neighbours.
const PITCH: f32 = 11.0;
const CAPITAL_HEIGHT: f32 = 13.0;
const BASELINE: f32 = 17.5;
/// Fainter ink than this is not brought up to full strength, so that dirt stays faint.
const FAINT_INK: f32 = 130.0;

/// Where a character's cell lies in a picture, in pixels.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The middle of the cell.
    pub x: f32,
    /// Its baseline.
    pub y: f32,
    pub pitch: f32,
    pub capital_height: f32,
}

/// Adds a cell's window to `out`, row by row, as ink from 0 to 1.
pub fn cut_window(ink: &Plane, frame: Frame, out: &mut Vec<f32>) {
    let across = frame.pitch / PITCH;
    let down = frame.capital_height / CAPITAL_HEIGHT;
    let start = out.len();
    let mut darkest = FAINT_INK;
    for row in 0..WINDOW_HEIGHT {
        let height = row as f32 + 0.5 - BASELINE;
        for column in 0..WINDOW_WIDTH {
            let offset = column as f32 + 0.5 - WINDOW_WIDTH as f32 / 2.0;
            let x = frame.x + offset * across;
            let y = frame.y + height * down;
            // Two points for each pixel, so that a thin stroke cannot slip between them.
            let value = ink
                .sample(x - across / 4.0, y - down / 4.0)
                .midpoint(ink.sample(x + across / 4.0, y + down / 4.0));
            if offset.abs() < PITCH / 2.0 && (-CAPITAL_HEIGHT..1.0).contains(&height) {
                darkest = darkest.max(value);
            }
            out.push(value);
        }
    }
    for value in out.iter_mut().skip(start) {
        *value = (*value / darkest).min(1.0);
    }
}
