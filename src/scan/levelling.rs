//! Turns a picture so that its rows are level, and scales it so that its print is of a handy size.

use super::blots::Blots;
use super::fit::sharpest_slope;
use super::ink::ink;
use super::plane::Plane;

/// The heights of capitals, in pixels, at which a picture is left at its size.
const HANDY_HEIGHTS: std::ops::Range<f32> = 13.0..27.0;
const HANDY_HEIGHT: f32 = 17.0;
/// No picture is searched for print at more pixels than this, or worked on at more than that.
const SEARCHED_PIXELS: usize = 6_000_000;
const WORKING_PIXELS: f32 = 16e6;
/// About twelve degrees.
const STEEPEST: f32 = 0.21;

/// The picture made level, and the usual height of its characters. `None` if it shows no print.
pub fn levelled(grey: &Plane) -> Option<(Plane, f32)> {
    let (blots, factor) = print_at_any_size(grey)?;
    let height = blots.usual_height;
    let characters = blots.all.iter().filter(|blot| (blot.height() / height - 1.0).abs() < 0.25);
    let points: Vec<(f32, f32)> = characters.map(|blot| (blot.x(), blot.bottom)).collect();
    let slope = sharpest_slope(&points, height / 4.0, STEEPEST);

    let height = height * factor as f32;
    let wanted = if HANDY_HEIGHTS.contains(&height) { 1.0 } else { HANDY_HEIGHT / height };
    let scale = wanted.min((WORKING_PIXELS / grey.pixels().len() as f32).sqrt());
    // Turning blurs a picture, so one that is nearly level is left.
    let angle = if slope.abs() < 0.002 { 0.0 } else { slope.atan() };
    if angle == 0.0 && scale == 1.0 {
        return Some((grey.clone(), height));
    }
    let factor = (1.0 / scale).max(1.0).floor();
    Some((turned(&grey.reduced(factor as usize), angle, scale * factor), height * scale))
}

/// The blots of the picture at the size where they look most like print, and by how much it was
/// reduced for that.
fn print_at_any_size(grey: &Plane) -> Option<(Blots, usize)> {
    let mut best: Option<(Blots, usize)> = None;
    let mut best_cover: f32 = 0.0;
    let mut factor: usize = 1;
    while grey.pixels().len() / (factor * factor) > SEARCHED_PIXELS {
        factor += 1;
    }
    while grey.width().min(grey.height()) / factor >= 8 {
        let blots = Blots::of(&ink(&grey.reduced(factor), 8));
        // Reduced too far, paragraphs pass for characters. They cover more, but make shorter rows.
        let cover = blots.cover / blots.usual_height.max(1.0) * factor as f32;
        if cover > best_cover * 1.2 {
            best_cover = cover;
            best = Some((blots, factor));
        }
        factor *= 2;
    }
    best
}

fn turned(grey: &Plane, angle: f32, scale: f32) -> Plane {
    let (sine, cosine) = angle.sin_cos();
    let old_width = grey.width() as f32;
    let old_height = grey.height() as f32;
    let width = (old_width * cosine + old_height * sine.abs()) * scale;
    let height = (old_height * cosine + old_width * sine.abs()) * scale;
    Plane::from_fn(width as usize, height as usize, |x, y| {
        let across = (x as f32 + 0.5 - width / 2.0) / scale;
        let down = (y as f32 + 0.5 - height / 2.0) / scale;
        let x = old_width / 2.0 + across * cosine - down * sine;
        let y = old_height / 2.0 + across * sine + down * cosine;
        (grey.sample(x, y) + 0.5) as u8
    })
}
