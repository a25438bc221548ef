//! Lets the glyphs of a page vote on one another. The network has never seen the page's font, but
//! a glyph that stands in a keyword shows what all those that look like it are.

use ndarray::{Array2, ArrayView2, Axis};

/// How many of a glyph's nearest likenesses vote.
const VOTERS: usize = 16;
/// No more glyphs than this are compared with each, so that the work stays in proportion.
const MOST_COMPARED: usize = 3000;
/// How fast a vote fades as the likeness falls from 1.
const FADING: f32 = 18.0;

/// For each glyph, its nearest likenesses, each with the weight of its vote.
pub fn likenesses(mut features: Array2<f32>) -> Vec<Vec<(usize, f32)>> {
    if let Some(mean) = features.mean_axis(Axis(0)) {
        features -= &(mean * 0.7);
    }
    for mut glyph in features.rows_mut() {
        glyph /= glyph.dot(&glyph).sqrt().max(1e-6);
    }
    let stride = features.nrows().div_ceil(MOST_COMPARED).max(1);
    let compared: Vec<usize> = (0..features.nrows()).step_by(stride).collect();
    let others = features.select(Axis(0), &compared);
    let mut all: Vec<Vec<(usize, f32)>> = Vec::new();
    for glyphs in features.axis_chunks_iter(Axis(0), 256) {
        for row in likeness(glyphs, &others).rows() {
            let own = all.len();
            let mut nearest: Vec<(usize, f32)> = compared
                .iter()
                .copied()
                .zip(row.iter().copied())
                .filter(|&(other, likeness)| other != own && likeness > 0.5)
                .collect();
            if nearest.len() > VOTERS {
                nearest.select_nth_unstable_by(VOTERS, |a, b| b.1.total_cmp(&a.1));
                nearest.truncate(VOTERS);
            }
            all.push(
                nearest
                    .into_iter()
                    .map(|(other, likeness)| (other, ((likeness - 1.0) * FADING).exp()))
                    .collect(),
            );
        }
    }
    all
}

fn likeness(glyphs: ArrayView2<'_, f32>, others: &Array2<f32>) -> Array2<f32> {
    glyphs.dot(&others.t())
}
