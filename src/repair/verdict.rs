//! Ranks the readings that were tried, and decides whether the best is sure.

use super::caution::{Faults, may_be_sure};
use super::search::Search;
use super::trial::{Outcome, Trial};
use super::{Cost, Suspect, cost_of};
use crate::sorting::SharedSort;

/// A sure reading is this much better than any other, and than the line as it stands.
const SURE_LEAD: Cost = 2.5;
/// A reading is worth naming in a hint if it is this much better than the next.
const CLEAR_LEAD: Cost = 1.0;
/// A reading that is this much worse than the best is not worth a question.
const FAR_BEHIND: Cost = 5.0;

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
    pub faults: Faults,
}

/// A reading that does away with the finding in hand.
type Cure<'a> = (&'a Trial<'a>, &'a Outcome);

impl<'a> Judge<'a> {
    /// `index` is that of the suspect's finding. A reading that the search passed over costs at
    /// least `untried`.
    pub fn verdict(&self, index: usize, suspect: &Suspect<'_>, untried: Cost) -> Verdict<'a> {
        let mut cures: Vec<Cure<'a>> = Vec::new();
        // What was not tried is taken to do away with this finding, and with no other.
        let mut untried_gain: Cost = cost_of(suspect.finding) - untried;
        for trial in self.trials {
            match &trial.outcome {
                Some(outcome) if outcome.cleared.contains(&index) => cures.push((trial, outcome)),
                None if trial.suspect.number == suspect.number => {
                    untried_gain = untried_gain.max(cost_of(suspect.finding) - trial.reading.cost);
                }
                Some(_) | None => {}
            }
        }
        cures.sort_by_number(|(_, outcome)| -outcome.gain);
        let own = || cures.iter().filter(|(trial, _)| trial.suspect.number == suspect.number);
        let Some(&best) = own().next() else {
            return Verdict { ranked: Vec::new(), confidence: Confidence::OneOfSeveral };
        };

        let (_, best_outcome) = best;
        let least_gain = (best_outcome.gain - FAR_BEHIND).max(0.0);
        let mut ranked: Vec<&Trial<'_>> = Vec::new();
        for &(trial, outcome) in own() {
            if outcome.gain > least_gain && !ranked.iter().any(|better| better.is_like(trial)) {
                ranked.push(trial);
            }
        }
        Verdict { ranked, confidence: self.confidence(best, &cures, untried_gain) }
    }

    /// How far `best` can be trusted, given all the cures, in whichever line.
    fn confidence(&self, best: Cure<'_>, cures: &[Cure<'_>], untried_gain: Cost) -> Confidence {
        let (best, outcome) = best;
        let edit = &best.reading.edit;
        // `1O` is 10. It could be 19 too, but only as any slip could be a stray key.
        let ignores_stray_keys = best.suspect.is_fault && edit.is_plain_look_alike();
        let mut rival_gain: Cost = if ignores_stray_keys { 0.0 } else { untried_gain.max(0.0) };
        let mut has_other_place = false;
        for (rival, rival_outcome) in cures {
            if rival.is_like(best) || ignores_stray_keys && rival.reading.edit.is_stray_key() {
                continue;
            }
            rival_gain = rival_gain.max(rival_outcome.gain);
            // A lost bracket often parses in several places, and habit is a poor guide among those.
            has_other_place |= edit.restores_bracket()
                && rival.reading.edit.restores_bracket()
                && rival_outcome.gain > 0.0
                && !rival_outcome.raises_finding;
        }
        let lead = outcome.gain - rival_gain;
        if has_other_place {
            Confidence::OneOfSeveral
        } else if lead >= SURE_LEAD && may_be_sure(self.search, best, outcome, self.faults) {
            Confidence::Sure
        } else if lead >= CLEAR_LEAD && !edit.is_stray_key() {
            Confidence::Likeliest
        } else {
            Confidence::OneOfSeveral
        }
    }
}
