//! The counts from some lines: of code, of prose, of spacing and of case.

use rustc_hash::FxHashMap;

use super::context::{Case, Context, Mode};
use super::ngrams::{END, Ngrams, Symbol, symbol};

const TWO: Symbol = b'2' - b' ';

/// How often something came, and how often it did not.
#[derive(Clone, Copy, Default)]
pub struct Odds {
    yes: i32,
    all: i32,
}

impl Odds {
    fn count(&mut self, is_yes: bool, times: i32) {
        self.yes += i32::from(is_yes) * times;
        self.all += times;
    }

    /// `usual` is the chance without these counts, and is worth `weight` of them.
    pub fn chance(self, usual: f32, weight: f32) -> f32 {
        (self.yes as f32 + usual * weight) / (self.all as f32 + weight)
    }
}

#[derive(Default)]
pub struct Tally {
    /// Whether the digits from 2 to 9 count as one. Samples cannot know which a page favours.
    merges_digits: bool,
    pub code: Ngrams,
    pub prose: Ngrams,
    gaps: FxHashMap<(Symbol, Symbol), Odds>,
    small_letters: FxHashMap<(bool, Case), Odds>,
}

/// The one symbol for all the digits from 2 to 9.
pub fn merged(own: Symbol) -> Symbol {
    if (TWO..TWO + 8).contains(&own) { TWO } else { own }
}

impl Tally {
    pub fn of_samples() -> Self {
        Self { merges_digits: true, ..Self::default() }
    }

    /// Counts a line that starts in `context`, or with -1 takes it back.
    pub fn count(&mut self, mut context: Context, line: &str, remarks: &[Vec<Symbol>], times: i32) {
        for character in line.chars() {
            let is_code = context.mode == Mode::Code;
            if character.is_ascii_alphabetic() {
                let odds = self.small_letters.entry((is_code, context.case)).or_default();
                odds.count(character.is_ascii_lowercase(), times);
            }
            if !is_code {
                let next = if context.is_closed_by(character) { END } else { symbol(character) };
                self.count_symbol(context, next, times);
            } else if character != ' ' {
                self.count_symbol(context, symbol(character), times);
                let pair = (merged(context.code.last()), merged(symbol(character)));
                self.gaps.entry(pair).or_default().count(context.is_after_gap, times);
            }
            context = context.then(character, remarks);
        }
        self.count_symbol(context, END, times);
    }

    fn count_symbol(&mut self, context: Context, symbol: Symbol, times: i32) {
        let ngrams = if context.mode == Mode::Code { &mut self.code } else { &mut self.prose };
        if self.merges_digits {
            ngrams.count(context.history().map(merged), merged(symbol), times);
        } else {
            ngrams.count(context.history(), symbol, times);
        }
    }

    /// How often a space stands between two symbols of code.
    pub fn gaps(&self, before: Symbol, after: Symbol) -> Odds {
        self.gaps.get(&(merged(before), merged(after))).copied().unwrap_or_default()
    }

    pub fn small_letters(&self, context: Context) -> Odds {
        let key = (context.mode == Mode::Code, context.case);
        self.small_letters.get(&key).copied().unwrap_or_default()
    }
}
