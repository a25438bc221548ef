//! Finds the blots of ink in a picture, and those among them that look like characters.

use super::plane::Plane;
use crate::sorting::SharedSort;

/// Each way of cutting ink from paper: how much it is blurred, and how strong it must then be.
/// Dots and worn type need joining, and close or heavy type needs parting.
const CUTS: [(usize, u8); 4] = [(0, 100), (0, 175), (2, 75), (6, 60)];
/// The heights, in pixels, at which a character can be told from a dot.
const HEIGHTS: std::ops::RangeInclusive<usize> = 6..=44;

/// The box around a blot, in pixels.
#[derive(Clone, Copy)]
pub struct Blot {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    area: f32,
}

impl Blot {
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn x(self) -> f32 {
        self.left.midpoint(self.right)
    }

    pub fn y(self) -> f32 {
        self.top.midpoint(self.bottom)
    }

    fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
            area: self.area + other.area,
        }
    }

    /// How much of a row of print it would cover, if it is one or a few characters.
    fn worth(self) -> f32 {
        let is_dot =
            self.area > 0.7 * self.width() * self.height() && self.width() > 0.6 * self.height();
        let is_character =
            HEIGHTS.contains(&(self.height() as usize)) && self.width() < 12.0 * self.height();
        if is_character && !is_dot {
            self.height() * self.width().min(1.3 * self.height())
        } else {
            0.0
        }
    }
}

/// The blots of a picture, cut so that as much as possible is characters of one height.
pub struct Blots {
    /// From left to right.
    pub all: Vec<Blot>,
    pub usual_height: f32,
    /// How many pixels the characters of that height cover.
    pub cover: f32,
}

impl Blots {
    pub fn of(ink: &Plane) -> Self {
        let mut best = Self { all: Vec::new(), usual_height: 0.0, cover: 0.0 };
        let mut blurred = (0, ink.clone());
        for (passes, level) in CUTS {
            blurred = (passes, blurred.1.blurred(passes - blurred.0));
            let all = blots(&blurred.1, level);
            let (usual_height, cover) = usual_height(&all);
            // Blurring swells every blot, which must not count as covering more.
            let cover =
                cover * (1.0 - 0.07 * (passes as f32).sqrt()) * if level > 127 { 1.1 } else { 1.0 };
            if cover > best.cover {
                best = Self { all, usual_height, cover };
            }
        }
        best.all.sort_by_number(|item| item.left);
        best
    }
}

fn usual_height(blots: &[Blot]) -> (f32, f32) {
    let mut covers: Vec<f32> = vec![0.0; HEIGHTS.end() + 1];
    for blot in blots {
        if let Some(cover) = covers.get_mut(blot.height() as usize) {
            *cover += blot.worth();
        }
    }
    let around = |height: usize| {
        let reach = (height / 9).max(1);
        let near = covers.iter().enumerate().skip(height - reach).take(2 * reach + 1);
        let (sum, cover) = near.fold((0.0, 0.0), |(sum, all), (height, cover)| {
            (sum + height as f32 * cover, all + cover)
        });
        (sum / f32::max(cover, 1.0), cover)
    };
    HEIGHTS.map(around).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// A stretch of ink in one row of pixels, and the blot that it is part of.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    blot: usize,
}

/// The connected pixels that are stronger than `level`.
fn blots(ink: &Plane, level: u8) -> Vec<Blot> {
    // A blot that has been joined to another holds that one's index.
    let mut blots: Vec<Result<Blot, usize>> = Vec::new();
    let root = |blots: &[Result<Blot, usize>], mut index: usize| {
        while let Some(&Err(other)) = blots.get(index) {
            index = other;
        }
        index
    };
    let mut above: Vec<Run> = Vec::new();
    for (y, row) in ink.rows().enumerate() {
        let mut runs: Vec<Run> = Vec::new();
        for (start, end) in stretches(row, level) {
            let (left, right) = (start as f32, end as f32);
            let mut blot =
                Blot { left, top: y as f32, right, bottom: y as f32 + 1.0, area: right - left };
            let mut own = blots.len();
            let first = above.partition_point(|run| run.end < start);
            for run in above.iter().skip(first).take_while(|run| run.start <= end) {
                let other = root(&blots, run.blot);
                if other != own
                    && let Some(Ok(touched)) = blots.get(other)
                {
                    blot = blot.joined(*touched);
                    // The older of the two lives on, which keeps the way to it short.
                    if let Some(younger) = blots.get_mut(own.max(other)) {
                        *younger = Err(own.min(other));
                    }
                    own = own.min(other);
                }
            }
            match blots.get_mut(own) {
                Some(slot) => *slot = Ok(blot),
                None => blots.push(Ok(blot)),
            }
            runs.push(Run { start, end, blot: own });
        }
        above = runs;
    }
    blots.into_iter().flatten().collect()
}

fn stretches(row: &[u8], level: u8) -> Vec<(usize, usize)> {
    let mut stretches: Vec<(usize, usize)> = Vec::new();
    let mut start: usize = 0;
    for pixels in row.chunk_by(|&a, &b| (a > level) == (b > level)) {
        if pixels.first().is_some_and(|&pixel| pixel > level) {
            stretches.push((start, start + pixels.len()));
        }
        start += pixels.len();
    }
    stretches
}
