//! Ranks the readings that were tried, and decides whether the best is sure.

use super::caution::may_be_sure;
use super::search::Search;
use super::trial::{Outcome, Trial};
use super::{Cost, Suspect, cost_of};

/// A sure reading is this much better than any other, and than the line as it stands.
const SURE_LEAD: Cost = 2.5;
/// A reading is worth naming in a hint if it is this much better than the next.
const CLEAR_LEAD: Cost = 1.0;

/// How far the best reading of a finding can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confidence {
    /// Others are about as good.
    OneOfSeveral,
    Likeliest,
    Sure,
}

pub struct Verdict<'t> {
    /// The readings of the finding's own line that are better than it, the best first.
    pub ranked: Vec<&'t Trial<'t>>,
    pub confidence: Confidence,
}

pub struct Judge<'a> {
    pub search: &'a Search<'a>,
    pub trials: &'a [Trial<'a>],
    /// How many lines of the listing do not parse.
    pub faults: usize,
}

impl<'a> Judge<'a> {
    /// `index` is that of the suspect's finding. A reading that the search passed over costs at
    /// least `untried`.
    pub fn verdict(&self, index: usize, suspect: &Suspect<'_>, untried: Cost) -> Verdict<'a> {
        let mut own: Vec<(&Trial<'_>, &Outcome)> = Vec::new();
        // What was not tried is taken to do away with this finding, and with no other.
        let mut rival: Cost = cost_of(suspect.finding) - untried;
        for trial in self.trials {
            let is_own_line = trial.suspect.number == suspect.number;
            match &trial.outcome {
                Some(outcome) if !outcome.cleared.contains(&index) => {}
                Some(outcome) if is_own_line => own.push((trial, outcome)),
                Some(outcome) => rival = rival.max(outcome.gain),
                None if is_own_line => {
                    rival = rival.max(cost_of(suspect.finding) - trial.reading.cost);
                }
                None => {}
            }
        }
        own.sort_by(|(_, a), (_, b)| b.gain.total_cmp(&a.gain));
        let mut ranked: Vec<&Trial<'_>> = Vec::new();
        for &(trial, outcome) in &own {
            if ranked.iter().any(|better| better.reading.text == trial.reading.text) {
                continue;
            }
            if !ranked.is_empty() {
                rival = rival.max(outcome.gain);
            }
            if outcome.gain > 0.0 {
                ranked.push(trial);
            }
        }
        let confidence = match own.first() {
            Some(&(best, outcome))
                if outcome.gain - rival.max(0.0) >= SURE_LEAD
                    && may_be_sure(self.search, best, outcome, self.faults) =>
            {
                Confidence::Sure
            }
            Some((_, outcome)) if outcome.gain - rival.max(0.0) >= CLEAR_LEAD => {
                Confidence::Likeliest
            }
            _ => Confidence::OneOfSeveral,
        };
        Verdict { ranked, confidence }
    }
}
