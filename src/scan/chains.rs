//! Strings blots together into the phrases of a row.

use super::blots::{Blot, Blots};
use super::fit::median;
use crate::sorting::SharedSort;

/// Blots of about one height that follow each other closely, from left to right.
pub struct Chain {
    pub blots: Vec<Blot>,
    /// Where its last few blots lie, from top to bottom.
    band: (f32, f32),
    pub right: f32,
}

impl Chain {
    pub fn left(&self) -> f32 {
        self.blots.first().map_or(0.0, |first| first.left)
    }

    /// The height of its capitals, digits and tall small letters.
    pub fn capital_height(&self) -> f32 {
        let mut heights: Vec<f32> = self.blots.iter().map(|blot| blot.height()).collect();
        heights.sort_by_number(|&item| item);
        let tall = heights.get(heights.len() * 3 / 4).copied().unwrap_or(0.0);
        median(
            heights.into_iter().filter(|&height| height > 0.8 * tall).map(|height| (height, 1.0)),
        )
        .unwrap_or(0.0)
    }

    /// Where its blots stand, between two places across the page.
    pub fn foot(&self, left: f32, right: f32) -> Option<(f32, f32)> {
        let within = || self.blots.iter().filter(|blot| blot.right > left && blot.left < right);
        let x = median(within().map(|blot| (blot.x(), blot.width())))?;
        Some((x, median(within().map(|blot| (blot.bottom, blot.width())))?))
    }

    /// How far a blot is from the middle of the band, if it could be the next.
    fn misfit(&self, blot: Blot) -> Option<f32> {
        let (top, bottom) = self.band;
        let lower = blot.height().min(bottom - top);
        let higher = blot.height().max(bottom - top);
        let overlap = blot.bottom.min(bottom) - blot.top.max(top);
        let fits = overlap > 0.7 * lower && higher < 1.75 * lower;
        if fits { Some((blot.y() - top.midpoint(bottom)).abs()) } else { None }
    }

    fn is_out_of_reach(&self, blot: Blot) -> bool {
        blot.left - self.right > 3.5 * (self.band.1 - self.band.0)
    }
}

pub fn chains(blots: &Blots) -> Vec<Chain> {
    let heights = 0.55 * blots.usual_height..2.2 * blots.usual_height;
    let mut finished: Vec<Chain> = Vec::new();
    let mut open: Vec<Chain> = Vec::new();
    for &blot in blots.all.iter().filter(|blot| heights.contains(&blot.height())) {
        finished.extend(open.extract_if(.., |chain| chain.is_out_of_reach(blot)));
        let fitting = open.iter_mut().filter_map(|chain| {
            // A stray blot must not draw the rest of a row away from a longer chain.
            Some((chain.misfit(blot)? + blot.height() / chain.blots.len() as f32 / 4.0, chain))
        });
        match fitting.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, chain)) => {
                let share = 1.0 / (chain.blots.len() + 1).min(4) as f32;
                chain.band.0 += (blot.top - chain.band.0) * share;
                chain.band.1 += (blot.bottom - chain.band.1) * share;
                chain.right = chain.right.max(blot.right);
                chain.blots.push(blot);
            }
            None => open.push(Chain {
                blots: vec![blot],
                band: (blot.top, blot.bottom),
                right: blot.right,
            }),
        }
    }
    finished.append(&mut open);
    finished
}
