//! The rows of cells on a page, for one measure of its print.

use super::baselines::baselines;
use super::blots::Blot;
use super::chains::Chain;
use super::fit::{median, sharpest_slope};
use super::grid::{cells, is_inked};
use super::pitch::Measure;
use super::plane::Plane;
use super::window::Frame;
use crate::sorting::SharedSort;

/// A cell of the page.
#[derive(Clone, Copy)]
pub struct Spot {
    pub frame: Frame,
    /// Its place, in characters across and rows down.
    pub x: f32,
    pub y: f32,
    pub is_inked: bool,
}

/// What is known of a level page before its pitch is.
pub struct Marks {
    pub ink: Plane,
    /// The ink without rules.
    pub strokes: Plane,
    pub blots: Vec<Blot>,
    pub chains: Vec<Chain>,
}

/// The rows from the top, each from its first inked cell to its last. A row that plainly has one
/// of the `other_sizes` is cut by that.
pub fn rows(marks: &Marks, measure: &Measure, other_sizes: &[Measure]) -> Vec<Vec<Spot>> {
    let (baselines, spacing) = baselines(&marks.chains, &marks.blots, measure);
    let starts = baselines.iter().map(|row| (row.y_at(row.left(), measure), row.left()));
    let margin = Margin::of(&starts.collect::<Vec<(f32, f32)>>(), measure);
    let mut rows: Vec<Vec<Spot>> = Vec::new();
    for baseline in &baselines {
        let room = baseline.room(&baselines, marks.ink.width() as f32, measure);
        let mut row: Vec<Spot> = Vec::new();
        let others = other_sizes.iter().map(|other| (baseline.agreement(other) - 2.0, other));
        let own = (baseline.agreement(measure), measure);
        let (_, size) = others.fold(own, |best, other| if other.0 > best.0 { other } else { best });
        for frame in cells(baseline, room, size, &marks.strokes) {
            let halfway = frame.x.midpoint(margin.x);
            let x = (frame.x - margin.x - margin.lean * frame.y) / measure.pitch(halfway, frame.y);
            let y = (frame.y - measure.slope(halfway, frame.y) * (frame.x - margin.x)) / spacing;
            let is_inked =
                (room.0..room.1).contains(&frame.x) && is_inked(frame, &marks.ink, &marks.strokes);
            if is_inked || !row.is_empty() {
                row.push(Spot { frame, x, y, is_inked });
            }
        }
        if let Some(last) = row.iter().rposition(|spot| spot.is_inked) {
            row.truncate(last + 1);
            rows.push(row);
        }
    }
    let top = |row: &[Spot]| row.first().map_or(0.0, |spot| spot.y);
    rows.sort_by_number(|row| top(row));
    rows
}

/// The line down a page at which most rows start. In a photograph it leans.
struct Margin {
    /// Where it meets the top of the picture.
    x: f32,
    lean: f32,
}

impl Margin {
    /// Each start is how far down a row is, and where it starts.
    fn of(starts: &[(f32, f32)], measure: &Measure) -> Self {
        let lean = sharpest_slope(starts, measure.pitch(0.0, 0.0) / 3.0, 0.15);
        Self { x: median(starts.iter().map(|&(y, x)| (x - lean * y, 1.0))).unwrap_or(0.0), lean }
    }
}
