//! Finds the baseline of each row of print.

use std::f32::consts::TAU;

use super::blots::Blot;
use super::chains::Chain;
use super::fit::median;
use super::pitch::Measure;
use crate::sorting::SharedSort;

/// How many of the nearest blots say where a baseline is, at any place along it.
const NEAREST_BLOTS: usize = 13;
/// How far to either side of a row's start the marks below it are looked for, in cells.
const TAIL_REACH: f32 = 10.0;

/// Where one blot says that the baseline is.
#[derive(Clone, Copy)]
struct Foot {
    x: f32,
    y: f32,
    weight: f32,
}

/// The line on which a row stands. It may lean and bend.
pub struct Baseline {
    /// From left to right.
    feet: Vec<Foot>,
    /// How far its print surely reaches.
    left: f32,
    right: f32,
}

impl Baseline {
    pub fn y_at(&self, x: f32, measure: &Measure) -> f32 {
        let after = self.feet.partition_point(|foot| foot.x < x);
        let first = after
            .saturating_sub(NEAREST_BLOTS / 2)
            .min(self.feet.len().saturating_sub(NEAREST_BLOTS));
        let estimates = self.feet.iter().skip(first).take(NEAREST_BLOTS).map(|foot| {
            let distance = (x - foot.x) / measure.pitch(foot.x, foot.y);
            let y = foot.y + measure.slope(x.midpoint(foot.x), foot.y) * (x - foot.x);
            (y, foot.weight / (1.0 + (distance / 8.0).powi(2)))
        });
        median(estimates).unwrap_or(0.0)
    }

    pub fn left(&self) -> f32 {
        self.left
    }

    /// How well its blots keep to a measure's pitch: about one for each pair of near blots that do.
    pub fn agreement(&self, measure: &Measure) -> f32 {
        let mut agreement: f32 = 0.0;
        for (index, foot) in self.feet.iter().enumerate() {
            let pitch = measure.pitch(foot.x, foot.y);
            let cells = self.feet.iter().skip(index + 1).map(|other| (other.x - foot.x) / pitch);
            agreement += cells
                .take(5)
                .filter(|&cells| cells < 9.0)
                .map(|cells| (TAU * cells).cos())
                .sum::<f32>();
        }
        agreement
    }

    /// How far below it another lies, in heights of a capital, where the two come nearest.
    fn drop_to(&self, other: &Self, measure: &Measure) -> f32 {
        let x = other.left.max(self.left).midpoint(other.right.min(self.right));
        let y = self.y_at(x, measure);
        (other.y_at(x, measure) - y) / measure.capital_height(x, y)
    }

    /// The gap across the page between it and another. It is negative if they overlap.
    fn gap_to(&self, other: &Self) -> f32 {
        other.left.max(self.left) - other.right.min(self.right)
    }

    fn is_wide(&self, measure: &Measure) -> bool {
        self.right - self.left > 2.5 * measure.usual_pitch
    }

    /// A quick test, which spares most pairs of rows a closer look.
    fn is_near(&self, other: &Self, capitals: f32, measure: &Measure) -> bool {
        self.feet.first().zip(other.feet.first()).is_some_and(|(own, other)| {
            let lean = measure.slope(own.x.midpoint(other.x), own.y) * (other.x - own.x);
            (other.y - own.y - lean).abs() < (capitals + 1.5) * measure.capital_height(own.x, own.y)
        })
    }

    /// How far across the page it may go on, until it would run into another row.
    pub fn room(&self, all: &[Self], width: f32, measure: &Measure) -> (f32, f32) {
        let mut room: (f32, f32) = (0.0, width);
        for other in
            all.iter().filter(|other| other.is_wide(measure) && self.is_near(other, 1.0, measure))
        {
            let is_in_the_way = |foot: &&Foot| {
                let drop = other.y_at(foot.x, measure) - self.y_at(foot.x, measure);
                drop.abs() < 0.9 * measure.capital_height(foot.x, foot.y)
            };
            let margin = measure.pitch(self.left, 0.0);
            if let Some(before) =
                other.feet.iter().rfind(|foot| foot.x < self.left).filter(is_in_the_way)
            {
                room.0 = room.0.max((before.x + margin).min(self.left - margin / 2.0));
            }
            if let Some(after) =
                other.feet.iter().find(|foot| foot.x > self.right).filter(is_in_the_way)
            {
                room.1 = room.1.min((after.x - margin).max(self.right + margin / 2.0));
            }
        }
        room
    }
}

/// The rows of a page, with the usual distance between two, in pixels.
pub fn baselines(chains: &[Chain], blots: &[Blot], measure: &Measure) -> (Vec<Baseline>, f32) {
    let mut pieces: Vec<Baseline> =
        chains.iter().filter_map(|chain| piece(chain, measure)).collect();
    let weight = |piece: &Baseline| piece.feet.iter().map(|foot| foot.weight).sum::<f32>();
    pieces.sort_by_number(|item| -weight(item));
    let mut rows: Vec<Baseline> = Vec::new();
    for piece in pieces {
        let near = rows.iter_mut().filter(|row| row.is_near(&piece, 1.0, measure));
        let drops = near.map(|row| (row.drop_to(&piece, measure).abs(), row));
        let pitch = measure.pitch(piece.left, 0.0);
        match drops
            .filter(|(drop, row)| *drop < 0.3 || (*drop < 0.9 && row.gap_to(&piece) < 2.0 * pitch))
            .min_by(|a, b| a.0.total_cmp(&b.0))
        {
            Some((..0.3, row)) => {
                row.left = row.left.min(piece.left);
                row.right = row.right.max(piece.right);
                row.feet.extend(piece.feet);
                row.feet.sort_by_number(|item| item.x);
            }
            // It is the quotes or the brackets of that row.
            Some(_) => {}
            None if weight(&piece) >= 1.0 => rows.push(piece),
            None => {}
        }
    }
    let spacing = spacing(&rows, measure);
    let mut next: usize = 0;
    while let Some(row) = rows.get(next) {
        rows.extend(tail(row, &rows, blots, spacing, measure));
        next += 1;
    }
    (rows, spacing * measure.capital_height(0.0, 0.0))
}

/// A chain as part of a row, unless its print is of another size.
fn piece(chain: &Chain, measure: &Measure) -> Option<Baseline> {
    let first = chain.blots.first()?;
    let capital_height = measure.capital_height(first.x(), first.y());
    if !(0.55..1.5).contains(&(chain.capital_height() / capital_height)) {
        return None;
    }
    let foot = |blot: &Blot| {
        let characters = (blot.width() / capital_height).clamp(1.0, 3.0);
        let (y, weight) = match blot.height() / capital_height {
            // Small letters stand on the line, but signs float above it.
            ..0.86 => (blot.bottom, 0.3),
            0.86..1.14 => (blot.bottom.midpoint(blot.top + capital_height), 1.0),
            // Brackets reach as far above a capital as below it.
            _ => (blot.y() + capital_height / 2.0, 0.4),
        };
        Foot { x: blot.x(), y, weight: weight * characters }
    };
    let mut feet: Vec<Foot> = chain.blots.iter().map(foot).collect();
    feet.sort_by_number(|item| item.x);
    Some(Baseline { feet, left: chain.left(), right: chain.right })
}

/// The usual distance from one row to the next, in heights of a capital.
fn spacing(rows: &[Baseline], measure: &Measure) -> f32 {
    let mut drops: Vec<(f32, f32)> = Vec::new();
    for row in rows {
        let beneath =
            rows.iter().filter(|other| row.gap_to(other) < 0.0 && row.is_near(other, 4.0, measure));
        let nearest = beneath
            .map(|other| row.drop_to(other, measure))
            .filter(|&drop| drop > 0.9)
            .reduce(f32::min);
        drops.extend(nearest.map(|drop| (drop, 1.0)));
    }
    median(drops).unwrap_or(1.8)
}

/// The row just below another that has only small marks, such as a wrapped line's last quote, or
/// RPL's closing bracket.
fn tail(
    row: &Baseline,
    rows: &[Baseline],
    blots: &[Blot],
    spacing: f32,
    measure: &Measure,
) -> Option<Baseline> {
    let y = row.y_at(row.left, measure);
    let height = measure.capital_height(row.left, y);
    let pitch = measure.pitch(row.left, y);
    let bottom = y + spacing * height;
    let first = blots.partition_point(|blot| blot.left < row.left - TAIL_REACH * pitch);
    let near =
        blots.iter().skip(first).take_while(|blot| blot.left < row.left + TAIL_REACH * pitch);
    let marks =
        near.filter(|blot| blot.top > bottom - 1.2 * height && blot.bottom < bottom + 0.4 * height);
    let mark = marks.max_by(|a, b| a.height().total_cmp(&b.height()))?;

    let feet = row.feet.iter().map(|foot| Foot { y: foot.y + spacing * height, ..*foot }).collect();
    let tail = Baseline { feet, left: mark.left, right: mark.right };
    let is_taken = rows.iter().any(|other| {
        tail.is_near(other, 1.0, measure)
            && tail.gap_to(other) < TAIL_REACH * pitch
            && tail.drop_to(other, measure).abs() < 0.9
    });
    // Below a short row, a mark as small as a full stop is only dirt.
    let is_clear = mark.height() > 0.4 * height || row.right - row.left > 14.0 * pitch;
    if is_clear && !is_taken { Some(tail) } else { None }
}
