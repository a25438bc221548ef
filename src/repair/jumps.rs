//! How likely a line is to name another by number, and a line that is named to have been left out.

use std::collections::BTreeMap;

use super::Cost;
use crate::listing::Listing;
use crate::machine::Language;

/// The cost of a jump to the next line. Twice as far is half as likely.
const NEAREST_JUMP: Cost = 1.5;
/// The cost of a line having been left out, if its number fills a gap in the numbering.
const LEFT_OUT: Cost = 6.5;
/// The most that it adds to this if the number is one of many that the gap has room for.
const WIDE_GAP: Cost = 1.5;
/// What it takes off for each other line that seems left out, as in a listing that is half typed.
const OTHER_LEFT_OUT: Cost = 3.0;
/// A number fits the numbering if this share of the lines' numbers end in its last digit.
const USUAL_SHARE: f32 = 0.08;

pub struct Jumps {
    /// The numbers of the lines, in order.
    numbers: Vec<u32>,
    step: u32,
    /// How many of them end in each digit.
    last_digits: [usize; 10],
    /// How often each line that is not there is named.
    missing: BTreeMap<u32, usize>,
    /// How many of those have a number that fits the numbering.
    left_out: usize,
}

impl Jumps {
    /// `suspects` are the texts of the lines that have a finding, as any jump to nowhere has.
    pub fn new<'a>(
        language: &dyn Language,
        listing: &Listing,
        suspects: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut jumps = Self {
            numbers: listing.iter().map(|(number, _)| number).collect(),
            step: language.numbering().step,
            last_digits: [0; 10],
            missing: BTreeMap::new(),
            left_out: 0,
        };
        for number in &jumps.numbers {
            if let Some(count) = jumps.last_digits.get_mut(*number as usize % 10) {
                *count += 1;
            }
        }
        for (_, target) in suspects.flat_map(|text| language.references(text)) {
            if listing.get(target).is_none() {
                *jumps.missing.entry(target).or_default() += 1;
            }
        }
        jumps.left_out = jumps.missing.keys().filter(|&&target| jumps.fits(target)).count();
        jumps
    }

    pub fn has_line(&self, number: u32) -> bool {
        self.numbers.binary_search(&number).is_ok()
    }

    /// Whether several jumps agree on a line that is not there. Nobody makes one slip twice.
    pub fn is_agreed_on(&self, target: u32) -> bool {
        self.missing.get(&target).is_some_and(|&count| count > 1)
    }

    /// The cost of line `from` naming line `target`, which is there.
    pub fn cost(&self, from: u32, target: u32) -> Cost {
        let distance = self.position(from).abs_diff(self.position(target)).max(1);
        NEAREST_JUMP + (distance as f32).ln()
    }

    /// The cost of a jump being right, and the line that it names left out.
    pub fn left_out_cost(&self, target: u32) -> Cost {
        let (below, above) = self.numbers.split_at(self.position(target));
        let width = match (below.last(), above.first()) {
            (Some(below), Some(above)) => ((above - below) / self.step).saturating_sub(1).max(1),
            (Some(last), None) => ((target - last) / self.step).max(1),
            (None, _) => u32::MAX,
        };
        let is_counted = self.missing.contains_key(&target) && self.fits(target);
        let others = self.left_out - usize::from(is_counted);
        LEFT_OUT - self.share(target).ln() + WIDE_GAP.min((width as f32).ln())
            - OTHER_LEFT_OUT * (1.0 + others as f32).ln()
    }

    fn position(&self, number: u32) -> usize {
        self.numbers.partition_point(|&other| other < number)
    }

    fn fits(&self, number: u32) -> bool {
        self.share(number) >= USUAL_SHARE
    }

    /// The share of the lines whose number ends as this one does.
    fn share(&self, number: u32) -> f32 {
        let alike = self.last_digits.get(number as usize % 10).copied().unwrap_or(0);
        (alike as f32 + 0.1) / (self.numbers.len() as f32 + 1.0)
    }
}
