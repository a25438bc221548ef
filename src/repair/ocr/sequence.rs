//! Chooses the line numbers of a whole listing at once: they rise, and mostly in round steps. That
//! also tells lines from other rows, and sheds margins and an editor's row numbers.

use std::collections::BTreeMap;

use super::model::LineModel;
use super::numbers::{Number, numbers_at};
use super::print::{Cell, Row};
use crate::listing::Numbering;
use crate::repair::Cost;
use crate::sorting::SharedSort;

/// What is gained by taking a row for a line, before its number and its text are counted.
const LINE: Cost = 8.0;
const CERTAIN_LINE: Cost = 100.0;
/// The cost of a number that is no higher than the one before.
const RESTART: Cost = 17.0;
/// The cost of a word more or fewer before the number than other rows have.
const ODD_MARGIN: Cost = 6.0;
/// What a number gains by standing under its neighbours, and what it costs not to.
const IN_LINE: Cost = 6.0;
const OUT_OF_LINE: Cost = 11.0;
/// How many of the best sequences so far are followed.
const SEQUENCES: usize = 60;

/// A row that starts a line.
pub struct Head {
    pub row: usize,
    pub number: Number,
    /// The next likeliest number, and how much more it costs.
    pub rival: Option<(u32, Cost)>,
}

/// How far apart the numbers of lines tend to be.
pub struct Steps<'a> {
    numbering: &'a Numbering,
    /// The share of each step among those of the page.
    on_page: BTreeMap<u32, f32>,
}

impl<'a> Steps<'a> {
    pub fn usual(numbering: &'a Numbering) -> Self {
        Self { numbering, on_page: BTreeMap::new() }
    }

    fn of_page(numbering: &'a Numbering, heads: &[Head]) -> Self {
        let mut on_page: BTreeMap<u32, f32> = BTreeMap::new();
        for [above, below] in heads.array_windows() {
            if let Some(step) = below.number.value.checked_sub(above.number.value) {
                *on_page.entry(step).or_default() += 1.0 / heads.len() as f32;
            }
        }
        // A step that comes only once may be a misreading.
        on_page.retain(|_, share| *share * heads.len() as f32 > 2.5);
        Self { numbering, on_page }
    }

    /// The cost of `number` coming next after `above`.
    pub fn cost(&self, above: Option<u32>, number: u32) -> Cost {
        let Some(above) = above else {
            let from_the_start = self.cost(Some(self.numbering.first.saturating_sub(1)), number);
            return from_the_start.min(5.0);
        };
        if number <= above {
            return RESTART;
        }
        // Numbers are multiples of a unit, and mostly the very next one.
        let (units, chance_of_next): (&[(u32, f32)], f32) = match self.numbering.step {
            1 => (&[(1, 1.0)], 0.98),
            2 => (&[(1, 0.02), (2, 0.28), (8, 0.4), (16, 0.3)], 0.8),
            _ => (&[(1, 0.06), (2, 0.03), (5, 0.13), (10, 0.7), (100, 0.06), (1000, 0.02)], 0.7),
        };
        let mut chance: f32 = 0.0;
        for &(unit, share) in units.iter().filter(|&&(unit, _)| number.is_multiple_of(unit)) {
            let count = (number / unit - above / unit) as f32;
            let later = (1.0 - chance_of_next) / (count * (count - 1.0));
            chance += share * if count > 1.0 { later } else { chance_of_next };
        }
        // Programs often end on a number such as 999.
        if self.numbering.step == 10 && number % 100 == 99 {
            chance += 0.005;
        }
        let on_page = self.on_page.get(&(number - above)).copied().unwrap_or(0.0);
        let is_round = number.is_multiple_of(number - above) || self.numbering.radix != 10;
        let page_share = if is_round { 0.5 } else { 0.1 };
        -(0.6 * chance + page_share * on_page).ln().max(-RESTART)
    }
}

/// A number, with what its row's margin holds.
#[derive(Clone)]
struct Candidate {
    number: Number,
    words_before: usize,
}

/// The rows that start lines. `slack` is how far a cell may be from where it seems to be.
pub fn heads(rows: &[Row], model: &LineModel, numbering: &Numbering, slack: f32) -> Vec<Head> {
    let mut candidates: Vec<Vec<Candidate>> =
        rows.iter().map(|row| candidates(row, model, numbering)).collect();
    let margin_cost = |candidate: &Candidate, margin: usize| {
        ODD_MARGIN * candidate.words_before.abs_diff(margin) as f32
    };
    let usual = Steps::usual(numbering);
    let [plain, with_margin] = [0, 1].map(|margin| {
        best_sequence(rows, &candidates, &usual, |_, candidate| margin_cost(candidate, margin))
    });
    let margin = usize::from(with_margin.1 > plain.1);
    let (first, _) = if margin == 0 { plain } else { with_margin };

    // Now that most are known, they show what the steps are, and where numbers stand.
    let steps = Steps::of_page(numbering, &first);
    for (index, (row, of_row)) in rows.iter().zip(&mut candidates).enumerate() {
        // In text, the place of a number says nothing.
        if slack > 0.0 {
            break;
        }
        // A number may be hidden among the marks of a margin.
        for (left, _) in neighbours(rows, &first, index) {
            let start =
                row.cells.iter().position(|cell| (cell.x - left).abs() < 0.5 && !cell.is_blank());
            if let Some(start) =
                start.filter(|&start| of_row.iter().all(|known| known.number.start != start))
            {
                let numbers = numbers_at(row, start, model, numbering).into_iter();
                of_row.extend(numbers.map(|number| Candidate { number, words_before: margin + 1 }));
            }
        }
    }
    let (heads, _) = best_sequence(rows, &candidates, &steps, |row, candidate| {
        if rows.get(row).is_some_and(|row| row.doubt.is_some()) {
            margin_cost(candidate, margin)
        } else if slack > 0.0 {
            // In text, only having the usual margin shows that a number is in its place.
            margin_cost(candidate, margin) - IN_LINE / 2.0
        } else if is_in_line(rows, &first, row, &candidate.number) {
            margin_cost(candidate, margin).min(1.0) - IN_LINE
        } else {
            margin_cost(candidate, margin) + OUT_OF_LINE
        }
    });
    heads
}

fn candidates(row: &Row, model: &LineModel, numbering: &Numbering) -> Vec<Candidate> {
    let words = row.word_starts();
    let mut starts: Vec<(usize, usize)> = Vec::new();
    for (words_before, &(start, _)) in words.iter().take(3).enumerate() {
        starts.push((start, words_before));
        // A mark in the margin may touch the number, and its first digit may be faint.
        let is_marked = |cell: &&Cell| !cell.likeliest().is_ascii_digit();
        if words_before < 2 {
            let marks = row.cells_from(start).iter().take(4).take_while(is_marked);
            let length = marks.take_while(|cell| !cell.is_blank()).count();
            starts.extend((1..=length).map(|marks| (start + marks, words_before + 1)));
        }
        if start > 0 && row.cells_from(start - 1).first().is_some_and(|cell| !cell.is_blank()) {
            starts.push((start - 1, words_before));
        }
    }
    let mut all: Vec<Candidate> = Vec::new();
    for (start, words_before) in
        starts.into_iter().take(if row.is_certain { 1 } else { usize::MAX })
    {
        if row.cells_from(start).first().is_some_and(|cell| !cell.is_blank()) {
            let numbers = numbers_at(row, start, model, numbering).into_iter();
            all.extend(numbers.map(|number| Candidate { number, words_before }));
        }
    }
    all
}

/// Where the first and the last digit of a number stand.
fn edges(row: &Row, number: &Number) -> (f32, f32) {
    (row.x_of(number.start), row.x_of(number.end - 1))
}

/// The edges of the numbers of the lines nearest to a row.
fn neighbours(rows: &[Row], heads: &[Head], row: usize) -> Vec<(f32, f32)> {
    let nearest = heads.partition_point(|head| head.row < row);
    let others =
        heads.iter().skip(nearest.saturating_sub(4)).take(9).filter(|head| head.row != row);
    others.filter_map(|head| Some(edges(rows.get(head.row)?, &head.number))).collect()
}

/// Whether a number starts or ends where some of the nearest others do.
fn is_in_line(rows: &[Row], heads: &[Head], row: usize, number: &Number) -> bool {
    let Some((left, right)) = rows.get(row).map(|row| edges(row, number)) else { return false };
    let others = neighbours(rows, heads, row);
    let aligned =
        others.iter().filter(|other| (other.0 - left).abs().min((other.1 - right).abs()) < 0.7);
    aligned.count() >= others.len().div_ceil(4)
}

/// The end of a sequence of lines.
#[derive(Clone, Copy)]
struct Link {
    gain: Cost,
    value: Option<u32>,
    row: usize,
    candidate: usize,
    before: Option<usize>,
}

/// The sequence of numbers that gains most, and that gain.
fn best_sequence(
    rows: &[Row],
    candidates: &[Vec<Candidate>],
    steps: &Steps<'_>,
    cost_of_place: impl Fn(usize, &Candidate) -> Cost,
) -> (Vec<Head>, Cost) {
    let gain_of = |row: usize, candidate: &Candidate| {
        let is_certain = rows.get(row).is_some_and(|row| row.is_certain);
        let Number { cost, promise, .. } = candidate.number;
        let promise = promise.clamp(-12.0, 6.0) + promise.clamp(0.0, 30.0) / 5.0;
        (if is_certain { CERTAIN_LINE } else { LINE }) + promise
            - cost
            - cost_of_place(row, candidate)
    };
    let start = Link { gain: 0.0, value: None, row: 0, candidate: 0, before: None };
    let mut links: Vec<Link> = vec![start];
    let mut best: Vec<(usize, Link)> = vec![(0, start)];
    for (row, of_row) in candidates.iter().enumerate() {
        let mut longer: Vec<(usize, Link)> = Vec::new();
        for (index, candidate) in of_row.iter().enumerate() {
            let own_gain = gain_of(row, candidate);
            let value = candidate.number.value;
            let gains =
                best.iter().map(|&(id, link)| (link.gain - steps.cost(link.value, value), id));
            if own_gain > 0.0
                && let Some((gain, before)) = gains.max_by(|a, b| a.0.total_cmp(&b.0))
            {
                let gain = gain + own_gain;
                let link =
                    Link { gain, value: Some(value), row, candidate: index, before: Some(before) };
                longer.push((links.len(), link));
                links.push(link);
            }
        }
        best.append(&mut longer);
        best.sort_by_number(|item| -item.1.gain);
        best.truncate(SEQUENCES);
    }

    let last = best.first().map(|&(_, link)| link);
    let mut path: Vec<Link> =
        std::iter::successors(last, |link| links.get(link.before?).copied()).collect();
    path.pop();
    path.reverse();
    let mut heads: Vec<Head> = Vec::new();
    for (index, link) in path.iter().enumerate() {
        let above = index.checked_sub(1).and_then(|above| path.get(above)?.value);
        let below = path.get(index + 1).and_then(|below| below.value);
        let gain_between = |candidate: &Candidate| {
            let value = candidate.number.value;
            let onwards = below.map_or(0.0, |below| steps.cost(Some(value), below));
            gain_of(link.row, candidate) - steps.cost(above, value) - onwards
        };
        let Some(of_row) = candidates.get(link.row) else { continue };
        let Some(chosen) = of_row.get(link.candidate) else { continue };
        let rival = of_row
            .iter()
            .filter(|other| other.number.value != chosen.number.value)
            .map(|other| (other.number.value, gain_between(chosen) - gain_between(other)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        heads.push(Head { row: link.row, number: chosen.number.clone(), rival });
    }
    (heads, last.map_or(0.0, |link| link.gain))
}
