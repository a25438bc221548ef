//! The strip of a picture that shows one line.

use std::collections::BTreeMap;
use std::ops::Range;

use super::guesses::spot_of;
use super::sheet::Sheet;
use super::window::Frame;

/// How far a strip reaches above and below a baseline, in heights of a capital.
const ABOVE: f32 = 1.35;
const BELOW: f32 = 0.45;

/// The part of a picture that shows one line, made level, and dark on light. The rows of a wrapped
/// line are one below another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Strip {
    /// Its width in pixels.
    pub width: usize,
    /// Its pixels, row by row, from 0 for black to 255 for white.
    pub grey: Vec<u8>,
    /// The width of one character, in pixels.
    pub pitch: usize,
}

/// A rectangle in a [`Strip`], in pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// Its columns.
    pub across: Range<usize>,
    /// Its rows.
    pub down: Range<usize>,
}

/// The strip that shows some cells, and where each is in it, by its id.
pub fn cut(
    sheets: &[Sheet],
    ids: impl Iterator<Item = usize>,
) -> Option<(Strip, BTreeMap<usize, Region>)> {
    let cells: Vec<(usize, usize, Frame)> = ids
        .filter_map(|id| spot_of(sheets, id).map(|(page, (spot, _))| (id, page, spot.frame)))
        .collect();
    let &(_, _, first) = cells.first()?;
    let rows = || cells.chunk_by(|a, b| a.1 == b.1 && a.2.x < b.2.x && b.0 - a.0.min(b.0) < 4);
    let left_of = |row: &[(usize, usize, Frame)]| {
        let start = row.first().map_or(0.0, |cell| cell.2.x);
        // A wrapped row keeps its indent, unless it is in another column.
        let is_indented = (0.0..16.0 * first.pitch).contains(&(start - first.x));
        (if is_indented { first.x } else { start }) - 1.5 * first.pitch
    };
    let widths = rows().filter_map(|row| Some(row.last()?.2.x + 3.5 * first.pitch - left_of(row)));
    let width = widths.fold(0.0, f32::max) as usize;
    let height = ((ABOVE + BELOW) * first.capital_height) as usize;

    let mut strip = Strip { width, grey: Vec::new(), pitch: first.pitch.round() as usize };
    let mut regions: BTreeMap<usize, Region> = BTreeMap::new();
    for (count, row) in rows().enumerate() {
        let sheet = sheets.get(row.first()?.1)?;
        let left = left_of(row);
        // Each column of pixels follows the baseline, which may lean or bend.
        let top_at = |x: usize| {
            let nearest = row.partition_point(|cell| cell.2.x < left + x as f32).min(row.len() - 1);
            row.get(nearest).map_or(0.0, |cell| cell.2.y) - ABOVE * first.capital_height
        };
        let tops: Vec<f32> = (0..width).map(top_at).collect();
        for y in 0..height {
            let pixel = |(x, top): (usize, &f32)| {
                sheet.grey.at((left + x as f32) as usize, (top + y as f32).round() as usize)
            };
            strip.grey.extend(tops.iter().enumerate().map(pixel));
        }
        for &(id, _, frame) in row {
            let across = (frame.x - left - frame.pitch / 2.0) as usize
                ..(frame.x - left + frame.pitch / 2.0) as usize;
            regions.insert(id, Region { across, down: count * height..(count + 1) * height });
        }
    }
    Some((strip, regions))
}
