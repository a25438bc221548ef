//! Measures fixed-pitch print: how wide its cells are, how high its capitals, and how its rows
//! lean.

use std::f32::consts::TAU;

use ndarray::Array1;

use super::blots::Blot;
use super::chains::Chain;
use super::fit::{Gradient, Sample, median};
use super::plane::Plane;
use crate::sorting::SharedSort;

/// The pitches that are tried, in pixels: from the least, each a step above the last.
const LEAST_PITCH: f32 = 4.0;
const PITCH_STEP: f32 = 1.01;
const PITCHES: usize = 290;
/// Pitches that are no more steps apart than this may be one.
const SAME_PITCH: usize = 6;
/// How many pitches are put forward, if they have this share of the votes of the best.
const WEAKEST_CANDIDATE: f32 = 0.15;
const CANDIDATES: usize = 4;
/// How wide a cell can be, in heights of a capital.
const SHAPES: std::ops::Range<f32> = 0.42..1.7;
/// How long a stretch of print is measured at once, in heights of a capital.
const STRETCH: f32 = 16.0;
const SHORTEST_STRETCH: f32 = 3.5;

/// The measure of a page's fixed-pitch print.
pub struct Measure {
    pitch: Gradient,
    pub usual_pitch: f32,
    usual_height: f32,
    slope: Gradient,
    /// How strongly the print that keeps best to this pitch beats at it.
    pub regularity: f32,
}

impl Measure {
    pub fn pitch(&self, x: f32, y: f32) -> f32 {
        self.pitch.at(x, y).clamp(0.75 * self.usual_pitch, 1.3 * self.usual_pitch)
    }

    pub fn capital_height(&self, x: f32, y: f32) -> f32 {
        self.usual_height * self.pitch(x, y) / self.usual_pitch
    }

    pub fn slope(&self, x: f32, y: f32) -> f32 {
        self.slope.at(x, y).clamp(-0.2, 0.2)
    }

    /// The measures that the print may have, the likeliest first. Words of one length beat at a
    /// pitch of their own, and a page may have print of several sizes.
    pub fn candidates(chains: &[Chain], strokes: &Plane) -> Vec<Self> {
        let stretches: Vec<Stretch> =
            chains.iter().flat_map(|chain| stretches(chain, strokes)).collect();
        let mut votes: Array1<f32> = Array1::zeros(PITCHES);
        for stretch in &stretches {
            votes += &(stretch.beats.powi(3) * stretch.length.powi(2));
        }
        let mut steps: Vec<usize> = Vec::new();
        let strongest = votes.fold(0.0, |a: f32, &b| a.max(b));
        while steps.len() < CANDIDATES {
            let is_new = |step: usize| steps.iter().all(|known| known.abs_diff(step) > SAME_PITCH);
            let peaks = votes.windows(3).into_iter().zip(1..).filter_map(|(near, step)| {
                let own = *near.get(1)?;
                (own > WEAKEST_CANDIDATE * strongest
                    && is_new(step)
                    && near.iter().all(|&other| other <= own))
                .then_some((step, own))
            });
            let Some((step, _)) = peak(peaks) else { break };
            steps.push(step);
        }
        steps.into_iter().filter_map(|step| Self::near(step, &stretches, chains)).collect()
    }

    fn near(usual: usize, stretches: &[Stretch], chains: &[Chain]) -> Option<Self> {
        // The fit grows outwards from the print of just this pitch, as far as perspective leads it.
        let usual_pitch = pitch_of(usual);
        let mut pitch = Gradient::level(usual_pitch);
        let mut pitches: Vec<Sample> = Vec::new();
        for _ in 0..6 {
            pitches = stretches.iter().map(|stretch| stretch.pitch_near(pitch)).collect();
            pitch = pitch.refined(&pitches, 0.02 * usual_pitch, 3.0 * usual_pitch);
        }

        let mut heights: Vec<(f32, f32)> = Vec::new();
        let mut slopes: Vec<Sample> = Vec::new();
        let mut beats: Vec<f32> = Vec::new();
        for (stretch, sample) in stretches.iter().zip(&pitches) {
            let own_pitch = pitch.at(sample.x, sample.y);
            if (sample.value / own_pitch - 1.0).abs() < 0.025 {
                beats.push(
                    (sample.weight / stretch.length.powi(2)).powf(0.25) * stretch.length.min(0.6)
                        / 0.6,
                );
                heights.push((stretch.capital_height * usual_pitch / own_pitch, sample.weight));
            }
        }
        let usual_height = median(heights)?;
        for chain in chains {
            let third = (chain.right - chain.left()) / 3.0;
            let first = chain.foot(chain.left(), chain.left() + third);
            if let Some((first, last)) = first.zip(chain.foot(chain.right - third, chain.right))
                && last.0 - first.0 > 6.0 * usual_height
            {
                let value = (last.1 - first.1) / (last.0 - first.0);
                slopes.push(Sample {
                    x: first.0.midpoint(last.0),
                    y: first.1,
                    value,
                    weight: third * third,
                });
            }
        }
        let mut slope = Gradient::level(0.0);
        for tolerance in [0.05, 0.02, 0.01, 0.006, 0.006] {
            slope = slope.refined(&slopes, tolerance, 8.0 * usual_pitch);
        }
        beats.sort_by_number(|item| -item);
        let regularity = beats.get(stretches.len() / 20).copied().unwrap_or(0.0);
        Some(Self { pitch, usual_pitch, usual_height, slope, regularity })
    }
}

fn pitch_of(step: usize) -> f32 {
    LEAST_PITCH * PITCH_STEP.powi(step as i32)
}

fn peak(values: impl Iterator<Item = (usize, f32)>) -> Option<(usize, f32)> {
    values.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// A dozen characters or so.
struct Stretch {
    x: f32,
    y: f32,
    capital_height: f32,
    /// From 0 to 1, for a full stretch.
    length: f32,
    /// How strongly its ink comes and goes at each pitch.
    beats: Array1<f32>,
}

impl Stretch {
    /// Its strongest beat that is close to what is expected of it.
    fn pitch_near(&self, expected: Gradient) -> Sample {
        let expected = (expected.at(self.x, self.y) / LEAST_PITCH).log(PITCH_STEP) as usize;
        let near = self
            .beats
            .iter()
            .copied()
            .enumerate()
            .filter(|(step, _)| step.abs_diff(expected) <= SAME_PITCH);
        let (step, beat) = peak(near).unwrap_or_default();
        Sample {
            x: self.x,
            y: self.y,
            value: pitch_of(step),
            weight: beat.powi(4) * self.length.powi(2),
        }
    }
}

fn stretches(chain: &Chain, strokes: &Plane) -> Vec<Stretch> {
    let capital_height = chain.capital_height();
    let whole = chain.right - chain.left();
    if whole < SHORTEST_STRETCH * capital_height {
        return Vec::new();
    }
    let count = (whole / (STRETCH * capital_height)).ceil();
    let length = whole / count;
    let mut stretches: Vec<Stretch> = Vec::new();
    for index in 0..count as usize {
        let left = chain.left() + index as f32 * length;
        let Some((_, y)) = chain.foot(left, left + length) else { continue };
        let columns = (left as usize..(left + length) as usize).map(|x| x as f32);
        let mut profile: Array1<f32> =
            columns.map(|x| darkest(strokes, x, y, capital_height)).collect();
        profile -= profile.mean().unwrap_or(0.0);
        let energy = profile.dot(&profile) * length + 1e-3;
        let power = |pitch: f32| power(&profile, pitch) / energy;
        let within = chain.blots.iter().filter(|blot| (left..left + length).contains(&blot.x()));
        let blots: Vec<Blot> = within.copied().collect();
        let beats = (0..PITCHES).map(pitch_of).map(|pitch| {
            let is_possible = SHAPES.contains(&(pitch / capital_height)) && length > 3.0 * pitch;
            // Narrow gaps between characters beat at half the pitch too.
            if is_possible {
                power(pitch) + 0.5 * power(pitch / 2.0) + 0.5 * keeping_step(&blots, pitch)
            } else {
                0.0
            }
        });
        let length_share = length / (STRETCH * capital_height);
        stretches.push(Stretch {
            x: left + length / 2.0,
            y,
            capital_height,
            length: length_share,
            beats: beats.collect(),
        });
    }
    stretches
}

/// How nearly the blots stand one to a cell, from 0 to 1. This says more than the ink does, but
/// only where characters do not touch.
fn keeping_step(blots: &[Blot], pitch: f32) -> f32 {
    let mut sum: (f32, f32) = (0.0, 0.0);
    for blot in blots.iter().filter(|blot| blot.width() < 1.1 * pitch) {
        let (sine, cosine) = (TAU * (blot.x() / pitch).fract()).sin_cos();
        sum = (sum.0 + sine, sum.1 + cosine);
    }
    (sum.0 * sum.0 + sum.1 * sum.1) / (blots.len() as f32 + 2.0).powi(2)
}

/// The strongest ink, from 0 to 1, in a column of a row whose baseline is at `y`.
pub fn darkest(ink: &Plane, x: f32, y: f32, height: f32) -> f32 {
    if x < 0.0 || x >= ink.width() as f32 {
        return 0.0;
    }
    let rows = (y - height + 0.5) as usize..((y + 0.5) as usize).min(ink.height());
    f32::from(rows.map(|y| ink.at(x as usize, y)).max().unwrap_or(0)) / 255.0
}

/// The power of one frequency in a profile, by Goertzel's recurrence.
fn power(profile: &Array1<f32>, period: f32) -> f32 {
    let twice_cosine = 2.0 * (TAU / period).cos();
    let (last, before) = profile
        .fold((0.0, 0.0), |(last, before), value| (value + twice_cosine * last - before, last));
    last * last + before * before - twice_cosine * last * before
}
