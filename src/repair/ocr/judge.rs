//! Ranks the readings of a line again, by what its characters alone cannot show: whether it
//! parses, whether its jumps land, and whether it gives its check code.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lattice::{Beam, Lattice, Reading};
use super::model::LineModel;
use super::print::Cell;
use super::sequence::Head;
use super::wrapping::PrintedLine;
use crate::diagnostic::Finding;
use crate::machine::{Language, Scheme};
use crate::repair::Cost;
use crate::sorting::SharedSort;

/// The page may be in a dialect that we do not know, so a fault is not ruled out.
const FAULT: Cost = 10.0;
const JUMP_TO_NOWHERE: Cost = 4.5;
/// The cost of a check code that was misprinted, or cannot be made out.
const WRONG_CODE: Cost = 18.0;
/// A code that costs less than this is the one that is printed.
const RIGHT_CODE: Cost = 7.0;
/// How many readings are ranked. A check code can tell many more apart.
const READINGS: usize = 150;
const READINGS_WITH_CODE: usize = 600;
/// A reading that trails the best by more than this is of no interest.
const OUT_OF_SIGHT: Cost = 7.0;

pub struct Judge<'a> {
    pub model: &'a LineModel,
    /// The machine's language, in each dialect that the page may be in.
    pub dialects: &'a [&'static dyn Language],
    pub language: &'static dyn Language,
    pub scheme: Option<Scheme>,
    /// Another reading is worth showing if it trails the best by less than this.
    pub close: Cost,
    /// The numbers of all the lines.
    pub numbers: &'a BTreeSet<u32>,
}

/// The readings of a line.
pub struct Verdict {
    pub number: u32,
    pub best: Reading,
    /// The others that mean something else, the likeliest first.
    pub rivals: Vec<Reading>,
    /// Whether the line gives the code that is printed with it, if there is one.
    pub has_right_code: Option<bool>,
}

impl Judge<'_> {
    /// The cost of the best reading of some cells as a whole line.
    pub fn cost_of(&self, head: &Head, cells: &[Cell]) -> Cost {
        let best = Lattice::new(self.model, cells, Beam::NARROW).best();
        best.cost + if self.fault(head.number.value, &best.text).is_some() { FAULT } else { 0.0 }
    }

    pub fn parses(&self, head: &Head, cells: &[Cell]) -> bool {
        let best = Lattice::new(self.model, cells, Beam::NARROW).best();
        self.fault(head.number.value, &best.text).is_none()
    }

    pub fn verdict(&self, line: &PrintedLine<'_>) -> Verdict {
        let lattice = Lattice::new(self.model, &line.cells, Beam::WIDE);
        let verdict = self.verdict_as(line.head.number.value, line, &lattice);
        // A code can also settle the number.
        if verdict.has_right_code == Some(false)
            && let Some((number, cost)) = line.head.rival
        {
            let other = self.verdict_as(number, line, &lattice);
            if other.best.cost + cost < verdict.best.cost {
                return other;
            }
        }
        verdict
    }

    fn verdict_as(&self, number: u32, line: &PrintedLine<'_>, lattice: &Lattice) -> Verdict {
        let has_margin = line.head.number.start > 0;
        let scheme = if has_margin { self.scheme } else { None };
        let count = if scheme.is_some() { READINGS_WITH_CODE } else { READINGS };
        let mut meanings: BTreeSet<String> = BTreeSet::new();
        let mut readings: Vec<Reading> = Vec::new();
        let mut least_cost = Cost::INFINITY;
        for mut reading in lattice.readings().take(count) {
            if reading.cost > least_cost + OUT_OF_SIGHT {
                break;
            }
            if !meanings.insert(self.meaning(&reading.text)) {
                continue;
            }
            if self.fault(number, &reading.text).is_some() {
                reading.cost += FAULT;
            }
            reading.cost += JUMP_TO_NOWHERE * self.jumps_to_nowhere(&reading.text).len() as Cost;
            if let Some(scheme) = scheme {
                reading.cost += self.cost_of_code(scheme, line, number, &reading.text);
            }
            least_cost = least_cost.min(reading.cost);
            readings.push(reading);
        }
        readings.sort_by_number(|item| item.cost);
        let mut readings = readings.into_iter();
        let best = readings.next().unwrap_or_default();
        let has_right_code = scheme.map(|scheme| self.gives_code(scheme, line, number, &best.text));
        Verdict { number, best, rivals: readings.collect(), has_right_code }
    }

    /// A line without the spacing and case that do not count.
    pub fn meaning(&self, text: &str) -> String {
        self.language.code_chars(text).iter().map(|code_char| code_char.character).collect()
    }

    /// What is wrong with a line, if it is wrong in every dialect.
    pub fn fault(&self, number: u32, text: &str) -> Option<Finding> {
        fault(self.dialects, number, text)
    }

    /// The jumps to lines that should be on these pages, and are not.
    pub fn jumps_to_nowhere(&self, text: &str) -> Vec<(Range<usize>, u32)> {
        let mut jumps = self.language.references(text);
        let known = self.numbers.first().zip(self.numbers.last());
        jumps.retain(|(_, target)| {
            known.is_some_and(|(first, last)| (first..last).contains(&target))
                && !self.numbers.contains(target)
        });
        jumps
    }

    pub fn gives_code(
        &self,
        scheme: Scheme,
        line: &PrintedLine<'_>,
        number: u32,
        text: &str,
    ) -> bool {
        self.cost_of_code(scheme, line, number, text) < RIGHT_CODE
    }

    /// The cost of reading a line's margin as the code that a text gives.
    fn cost_of_code(
        &self,
        scheme: Scheme,
        line: &PrintedLine<'_>,
        number: u32,
        text: &str,
    ) -> Cost {
        let margin = line.row.cells.get(..line.head.number.start).unwrap_or_default();
        let code = scheme.code(self.language, number, text);
        let length = code.chars().count();
        let bar = usize::from(matches!(scheme, Scheme::Own));
        let mut least = WRONG_CODE;
        for (start, cells) in margin.windows(length.max(1)).enumerate() {
            let others = margin.iter().take(start).chain(margin.iter().skip(start + length + bar));
            let strays =
                others.filter(|cell| cell.is_solid() && cell.likeliest().is_alphanumeric());
            let misread = cells.iter().zip(code.chars()).map(|(cell, own)| cell.cost_as(own));
            least = least.min(misread.sum::<Cost>() + 4.0 * strays.count() as Cost);
        }
        least
    }
}

/// What is wrong with a line, if it is wrong in every dialect.
pub fn fault(dialects: &[&dyn Language], number: u32, text: &str) -> Option<Finding> {
    let faults = dialects.iter().map(|language| language.check_line(number, &language.tidy(text)));
    faults.collect::<Option<Vec<Finding>>>()?.into_iter().next()
}
