//! Cuts a row into cells. The grid gives a little, as paper and perspective do, and may shift in a
//! gap, as it does between two columns.

use std::f32::consts::TAU;

use super::baselines::Baseline;
use super::pitch::{Measure, darkest};
use super::plane::Plane;
use super::window::Frame;

/// How many places in each cell are tried for its middle.
const PLACES: usize = 12;
/// What it costs to make one cell a place wider or narrower. A character in the middle of its cell
/// gains about 0.4.
const STRAIN: f32 = 0.22;
/// The cost of shifting the grid in a gap.
const SHIFT: f32 = 0.3;
/// A cell with no stronger ink than this is blank.
const BLANK: f32 = 0.25;

/// The cells of a row between two places across the page, from left to right.
pub fn cells(
    baseline: &Baseline,
    room: (f32, f32),
    measure: &Measure,
    strokes: &Plane,
) -> Vec<Frame> {
    let places = places(baseline, room, measure);
    let ink_at = |frame: &Frame| {
        let is_within = (room.0..room.1).contains(&frame.x);
        if is_within { darkest(strokes, frame.x, frame.y, frame.capital_height) } else { 0.0 }
    };
    let profile: Vec<f32> = places.iter().map(ink_at).collect();
    middles(&profile).into_iter().filter_map(|middle| places.get(middle).copied()).collect()
}

/// Whether there is any ink in a cell. A rule does not count, unless it may be a row of
/// underscores.
pub fn is_inked(frame: Frame, ink: &Plane, strokes: &Plane) -> bool {
    let mut columns =
        (frame.x - 0.4 * frame.pitch) as usize..=(frame.x + 0.4 * frame.pitch) as usize;
    let height = frame.capital_height;
    let under = darkest(ink, frame.x, frame.y + 0.3 * height, 0.3 * height);
    under > 2.0 * BLANK
        || columns.any(|x| darkest(strokes, x as f32, frame.y + 0.1 * height, 1.1 * height) > BLANK)
}

/// Every place along a row where the middle of a cell could be.
fn places(baseline: &Baseline, room: (f32, f32), measure: &Measure) -> Vec<Frame> {
    let mut places: Vec<Frame> = Vec::new();
    let mut x = room.0 - measure.pitch(room.0, 0.0);
    let mut y = baseline.y_at(x, measure);
    while x < room.1 + measure.pitch(x, y) {
        if places.len().is_multiple_of(PLACES) {
            y = baseline.y_at(x, measure);
        }
        let pitch = measure.pitch(x, y);
        places.push(Frame { x, y, pitch, capital_height: measure.capital_height(x, y) });
        x += pitch / PLACES as f32;
    }
    places
}

/// The places that best put ink in the middle of cells, and gaps at their edges.
fn middles(profile: &[f32]) -> Vec<usize> {
    let half = PLACES / 2;
    let wave: Vec<f32> = (0..PLACES)
        .map(|place| -(TAU * place as f32 / PLACES as f32).cos() * 2.0 / PLACES as f32)
        .collect();
    // For each place, the best gain of cells up to one whose middle is there, and the middle
    // before.
    let mut best: Vec<(f32, Option<usize>)> = Vec::new();
    for middle in 0..profile.len() {
        let cell = profile
            .get(middle.saturating_sub(half)..middle + half)
            .filter(|cell| cell.len() == PLACES);
        let cell = cell.unwrap_or_default();
        let gain: f32 = cell.iter().zip(&wave).map(|(ink, wave)| ink * wave).sum();
        let is_blank = cell.iter().skip(2).take(PLACES - 3).all(|&ink| ink < BLANK);
        let reach = if is_blank { half } else { 1 };
        let mut way: (f32, Option<usize>) = (if middle < PLACES { 0.0 } else { f32::MIN }, None);
        for step in (PLACES - reach..=PLACES + reach).filter(|&step| step <= middle) {
            let strain = step.abs_diff(PLACES) as f32;
            let cost =
                if is_blank { (0.1 * strain).min(SHIFT) + 0.01 * strain } else { STRAIN * strain };
            let total = best.get(middle - step).map_or(f32::MIN, |before| before.0) - cost;
            if total > way.0 {
                way = (total, Some(middle - step));
            }
        }
        best.push((way.0 + gain, way.1));
    }
    let last = best.iter().enumerate().rev().take(PLACES).max_by(|a, b| a.1.0.total_cmp(&b.1.0));
    let mut middles: Vec<usize> =
        std::iter::successors(last.map(|(middle, _)| middle), |&middle| best.get(middle)?.1)
            .collect();
    middles.reverse();
    middles
}
