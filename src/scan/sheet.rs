//! One picture, cut into cells, with what the network saw in each.

use std::ops::Range;

use ndarray::{Array1, Array2, Axis};

use super::alphabet::{JUNK, alphabet};
use super::blots::Blots;
use super::chains::chains;
use super::ink::{ink, without_rules};
use super::layout::{Marks, Spot, rows};
use super::levelling::levelled;
use super::likeness::likenesses;
use super::network::{Network, Outputs};
use super::pitch::Measure;
use super::plane::Plane;
use super::refusal::Refusal;
use super::window::{Frame, cut_window};
use crate::sorting::SharedSort;

/// The most characters in one picture. A page of small print in three columns has 12,000.
pub const MAX_PICTURE_CHARACTERS: usize = 40_000;
/// Less print than this cannot show whether its pitch is fixed.
const FEW_GLYPHS: usize = 60;
/// How strongly proportional print beats at its likeliest pitch. Less than this is no print at all.
const IRREGULAR: Range<f32> = 0.1..0.42;
/// Print is off the grid if this share of the first cells of its lines are.
const OFF_GRID: f32 = 0.035;
const LINE_SAMPLE: usize = 16;
/// How many windows the network looks at in one go.
const BATCH: usize = 32;
/// A grid is tried on this many words, of this many characters.
const TRIAL_WORDS: usize = 70;
const TRIAL_WORD: usize = 3;

#[derive(Default)]
pub struct Sheet {
    /// The picture, made level, and dark on light.
    pub grey: Plane,
    /// Each cell, with its index among the glyphs unless it is blank.
    pub spots: Vec<(Spot, Option<usize>)>,
    /// The spots of each row, from the top.
    pub rows: Vec<Range<usize>>,
    /// For each glyph, the chance of each character of the alphabet.
    pub chances: Array2<f32>,
    pub likenesses: Vec<Vec<(usize, f32)>>,
    /// See [`Measure::regularity`].
    regularity: f32,
}

impl Sheet {
    /// Takes an upright picture of dark print. If it shows no print, the sheet has no rows.
    pub fn of(grey: &Plane, network: &Network) -> Result<Self, Refusal> {
        let Some((grey, height)) = levelled(grey) else { return Ok(Self::default()) };
        let ink = ink(&grey, (0.6 * height) as usize + 1);
        let strokes = without_rules(&ink, height);
        let blots = Blots::of(&strokes);
        let chains = chains(&blots);
        if chains.iter().map(|chain| chain.blots.len()).sum::<usize>() > MAX_PICTURE_CHARACTERS {
            return Err(Refusal::TooManyCharacters);
        }
        let marks = Marks { chains, blots: blots.all, ink, strokes };
        let sizes = sizes(&marks, network);
        let Some((measure, other_sizes)) = sizes.split_first() else { return Ok(Self::default()) };

        let mut sheet = Self { grey, regularity: measure.regularity, ..Self::default() };
        let mut glyphs: Vec<Frame> = Vec::new();
        for row in rows(&marks, measure, other_sizes) {
            sheet.rows.push(sheet.spots.len()..sheet.spots.len() + row.len());
            for spot in row {
                sheet.spots.push((spot, spot.is_inked.then_some(glyphs.len())));
                if spot.is_inked {
                    glyphs.push(spot.frame);
                }
            }
        }
        if glyphs.len() > MAX_PICTURE_CHARACTERS {
            return Err(Refusal::TooManyCharacters);
        }
        let Outputs { features, chances } = look(&glyphs, &marks.ink, network);
        Ok(Self { chances, likenesses: likenesses(features), ..sheet })
    }

    /// Whether its print is proportional. `line_starts` are the spots at which lines were found:
    /// typeset lines soon leave the grid.
    pub fn is_typeset(&self, line_starts: &[usize]) -> bool {
        let junk = alphabet().iter().position(|&character| character == JUNK).unwrap_or(0);
        let mut chances: Vec<f32> = Vec::new();
        for row in &self.rows {
            let start = line_starts.iter().copied().find(|start| row.contains(start));
            let spots = start.and_then(|start| self.spots.get(start..row.end)).unwrap_or_default();
            let glyphs = spots.iter().take(LINE_SAMPLE).filter_map(|&(_, glyph)| glyph);
            chances.extend(glyphs.filter_map(|glyph| self.chances.get((glyph, junk))));
        }
        let is_off_grid = chances.iter().sum::<f32>() >= OFF_GRID * chances.len() as f32;
        is_off_grid && self.likenesses.len() > FEW_GLYPHS && IRREGULAR.contains(&self.regularity)
    }
}

/// The sizes of fixed-pitch print on a page. That of which most reads clearly is first.
fn sizes(marks: &Marks, network: &Network) -> Vec<Measure> {
    let candidates = Measure::candidates(&marks.chains, &marks.strokes);
    if candidates.len() < 2 {
        return candidates;
    }
    let mut trials: Vec<(f32, f32, Measure)> = Vec::new();
    for measure in candidates {
        let (clarity, glyphs) = clarity(&rows(marks, &measure, &[]), &marks.ink, network);
        trials.push((clarity * glyphs, clarity, measure));
    }
    trials.sort_by_number(|item| -item.0);
    let (clarity, pitch) = trials.first().map_or((0.0, 0.0), |best| (best.1, best.2.usual_pitch));
    // A very different pitch that also reads is only the beat of the words.
    trials.retain(|trial| {
        trial.1 >= 0.6 * clarity && (0.78..1.28).contains(&(trial.2.usual_pitch / pitch))
    });
    trials.into_iter().map(|trial| trial.2).collect()
}

/// The share of some words in which each cell holds one clear capital or digit, or at least a small
/// letter, and how many glyphs there are in all.
fn clarity(rows: &[Vec<Spot>], ink: &Plane, network: &Network) -> (f32, f32) {
    let all: Vec<Frame> =
        rows.iter().flatten().filter(|spot| spot.is_inked).map(|spot| spot.frame).collect();
    let words = all.chunks_exact(TRIAL_WORD);
    let frames: Vec<Frame> =
        words.clone().step_by(words.len() / TRIAL_WORDS + 1).flatten().copied().collect();
    // Two characters squeezed into one cell pass for a dense one, and typeset prose for small
    // letters.
    let worth = |character: char| match character {
        ' ' | JUNK => 0.0,
        'a'..='z' | 'W' | 'M' | '@' | '%' | '&' | '#' => 0.7,
        _ => 1.0,
    };
    let worths: Array1<f32> = alphabet().into_iter().map(worth).collect();
    let mut clearness: Vec<f32> = Vec::new();
    for chances in look(&frames, ink, network).chances.rows() {
        // A clear glyph may still be either of two characters, as 0 and O are.
        let mut chances = (&chances * &worths).to_vec();
        chances.sort_by_number(|item| -item);
        clearness.push(chances.iter().take(2).sum());
    }
    let clear: f32 = clearness.chunks(TRIAL_WORD).map(|word| word.iter().product::<f32>()).sum();
    let length = all.len() as f32;
    (clear * TRIAL_WORD as f32 / frames.len().max(1) as f32, length)
}

fn look(glyphs: &[Frame], ink: &Plane, network: &Network) -> Outputs {
    let mut batches: Vec<Outputs> = Vec::new();
    for batch in glyphs.chunks(BATCH) {
        let mut windows: Vec<f32> = Vec::new();
        for &frame in batch {
            cut_window(ink, frame, &mut windows);
        }
        batches.push(network.look(&windows));
    }
    let joined = |part: fn(&Outputs) -> &Array2<f32>| {
        let parts: Vec<_> = batches.iter().map(|batch| part(batch).view()).collect();
        ndarray::concatenate(Axis(0), &parts)
            .unwrap_or_else(|_| Array2::zeros((0, alphabet().len())))
    };
    Outputs { features: joined(|batch| &batch.features), chances: joined(|batch| &batch.chances) }
}
