//! Finds the likeliest readings of a line's cells, by a beam search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::model::{Context, Forecast, LineModel, Mode};
use super::print::{Cell, Guess};
use crate::repair::Cost;

/// How many contexts are followed at each cell, and by how much they may trail the best.
#[derive(Clone, Copy)]
pub struct Beam {
    contexts: usize,
    width: Cost,
}

impl Beam {
    pub const WIDE: Self = Self { contexts: 20, width: 15.0 };
    pub const NARROW: Self = Self { contexts: 5, width: 9.0 };
}

/// Strings and remarks have wide gaps and odd characters of their own, so it costs this much more
/// to end a line within one.
const CUT_TEXT: Cost = 40.0;
/// Little but a listing has straight quotes.
const STRAY_QUOTE: Cost = 15.0;
/// Listing the readings of a line stops after this many steps.
const SEARCH_STEPS: usize = 100_000;

/// A line as it may be read.
#[derive(Clone, Default)]
pub struct Reading {
    pub text: String,
    pub cost: Cost,
    /// The index of each cell that is read, with the guess taken there. Any cells after the last
    /// are no part of the line.
    pub guesses: Vec<(usize, Guess)>,
}

struct Node {
    context: Context,
    /// The cost of the cheapest way here.
    cost: Cost,
    arrivals: Vec<Arc>,
}

#[derive(Clone, Copy)]
struct Arc {
    from: usize,
    cost: Cost,
    /// `None` where the line ends.
    guess: Option<(usize, Guess)>,
}

/// The readings of a line, with those that reach the same context at a cell sharing a node.
pub struct Lattice {
    nodes: Vec<Node>,
    endings: Vec<Arc>,
    /// The nodes before each cell, and after the last.
    columns: Vec<Column>,
}

#[derive(Clone)]
struct Column {
    nodes: FxHashMap<Context, usize>,
    least_cost: Cost,
}

impl Lattice {
    pub fn new(model: &LineModel, cells: &[Cell], beam: Beam) -> Self {
        let start = Node { context: Context::START, cost: 0.0, arrivals: Vec::new() };
        let empty = Column { nodes: FxHashMap::default(), least_cost: Cost::INFINITY };
        let mut columns = vec![empty; cells.len() + 1];
        if let Some(first) = columns.first_mut() {
            first.nodes.insert(Context::START, 0);
        }
        let mut lattice = Self { nodes: vec![start], endings: Vec::new(), columns };
        let solid_end = cells.iter().rposition(Cell::is_solid).map_or(0, |last| last + 1);
        for (index, leaving) in costs_of_leaving(cells).into_iter().enumerate() {
            for (cost, from, context) in lattice.best_at(index, beam) {
                let forecast = model.forecast(context);
                if leaving.is_finite() {
                    let is_cut_short = context.mode != Mode::Code && index < solid_end;
                    let cost = forecast.end() + leaving + if is_cut_short { CUT_TEXT } else { 0.0 };
                    lattice.endings.push(Arc { from, cost, guess: None });
                }
                let Some(cell) = cells.get(index) else { continue };
                for guess in cell.guesses.iter().copied().chain(unlisted_guess(cell, &forecast)) {
                    let end = index + 1 + usize::from(guess.takes_next);
                    let is_worth_it = |step: Cost| lattice.is_in_beam(end, cost + step, beam);
                    if let Some((step, next)) = step(model, &forecast, context, guess, is_worth_it)
                    {
                        let arc = Arc { from, cost: step, guess: Some((index, guess)) };
                        lattice.arrive(end, next, cost + step, arc, beam);
                    }
                }
            }
        }
        lattice
    }

    /// The cost of the best reading of all the cells, if more could follow them.
    pub fn cost_unfinished(&self) -> Cost {
        self.columns.last().map_or(0.0, |column| column.least_cost)
    }

    /// Every reading, the likeliest first. It works back from the end, and since the cost of the
    /// way to each node is known, it never takes a wrong turn.
    pub fn readings(&self) -> impl Iterator<Item = Reading> {
        // Each tail is an arc, the cost from its start to the line's end, and the tail after it.
        let mut tails: Vec<(Arc, Cost, Option<usize>)> = Vec::new();
        // Costs are never negative, so their bits sort as they do. Of equals, the latest is first.
        let mut queue: BinaryHeap<(Reverse<u32>, usize)> = BinaryHeap::new();
        let mut arcs: (&[Arc], Cost, Option<usize>) = (&self.endings, 0.0, None);
        std::iter::from_fn(move || {
            while tails.len() < SEARCH_STEPS {
                let (arrivals, cost_after, next) = std::mem::take(&mut arcs);
                for &arc in arrivals {
                    let total = self.nodes.get(arc.from)?.cost + arc.cost + cost_after;
                    queue.push((Reverse(total.max(0.0).to_bits()), tails.len()));
                    tails.push((arc, arc.cost + cost_after, next));
                }
                let (_, index) = queue.pop()?;
                let &(arc, cost, _) = tails.get(index)?;
                if arc.from == 0 {
                    let path = std::iter::successors(tails.get(index), |tail| tails.get(tail.2?));
                    return Some(reading(path.filter_map(|tail| tail.0.guess).collect(), cost));
                }
                arcs = (&self.nodes.get(arc.from)?.arrivals, cost, Some(index));
            }
            None
        })
    }

    pub fn best(&self) -> Reading {
        self.readings().next().unwrap_or_default()
    }

    fn best_at(&self, index: usize, beam: Beam) -> Vec<(Cost, usize, Context)> {
        let ids = self.columns.get(index).into_iter().flat_map(|column| column.nodes.values());
        let mut best: Vec<(Cost, usize, Context)> = ids
            .filter_map(|&id| self.nodes.get(id).map(|node| (node.cost, id, node.context)))
            .filter(|&(cost, _, _)| self.is_in_beam(index, cost, beam))
            .collect();
        best.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        // Whether a quote is open may not show for a long while, so each mode keeps its best.
        let mut modes: Vec<Mode> = Vec::new();
        let mut kept: usize = 0;
        best.retain(|&(_, _, context)| {
            let is_first_of_mode = !modes.contains(&context.mode);
            modes.push(context.mode);
            kept += 1;
            kept <= beam.contexts || is_first_of_mode
        });
        best
    }

    fn is_in_beam(&self, index: usize, cost: Cost, beam: Beam) -> bool {
        self.columns.get(index).is_some_and(|column| cost <= column.least_cost + beam.width)
    }

    fn arrive(&mut self, index: usize, context: Context, cost: Cost, arc: Arc, beam: Beam) {
        if !self.is_in_beam(index, cost, beam) {
            return;
        }
        let Some(column) = self.columns.get_mut(index) else { return };
        column.least_cost = column.least_cost.min(cost);
        let id = *column.nodes.entry(context).or_insert(self.nodes.len());
        match self.nodes.get_mut(id) {
            Some(node) => {
                node.cost = node.cost.min(cost);
                node.arrivals.push(arc);
            }
            None => self.nodes.push(Node { context, cost, arrivals: vec![arc] }),
        }
    }
}

fn reading(guesses: Vec<(usize, Guess)>, cost: Cost) -> Reading {
    let text: String = guesses.iter().flat_map(|(_, guess)| guess.characters()).collect();
    Reading { text: text.trim_end().to_owned(), cost, guesses }
}

/// The letter that the line calls for, if the cell does not offer it.
fn unlisted_guess(cell: &Cell, forecast: &Forecast<'_>) -> Option<Guess> {
    if cell.unlisted.is_infinite() {
        return None;
    }
    let favourite = forecast.favourite()?;
    let is_listed = cell.guesses.iter().any(|guess| guess.single() == Some(favourite));
    if is_listed { None } else { Some(Guess::new(favourite, cell.unlisted)) }
}

/// The cost of a guess, and the context after it. `None` as soon as it is not worth it.
fn step(
    model: &LineModel,
    forecast: &Forecast<'_>,
    from: Context,
    guess: Guess,
    is_worth_it: impl Fn(Cost) -> bool,
) -> Option<(Cost, Context)> {
    let mut step: (Cost, Context) = (guess.cost, from);
    for (count, character) in guess.characters().enumerate() {
        // A lost character is rarely very likely, so it must have some room.
        if !is_worth_it(step.0 + 2.0 * count as Cost) {
            return None;
        }
        let (cost, next) = if count == 0 {
            forecast.step(character)
        } else {
            model.forecast(step.1).step(character)
        };
        step = (step.0 + cost, next);
    }
    Some(step)
}

/// For each place, the cost of all from there on being something else than the line: dirt, a
/// drawing, or the text beside it. That is likelier after a wide gap.
fn costs_of_leaving(cells: &[Cell]) -> Vec<Cost> {
    let mut costs: Vec<Cost> = vec![0.0];
    let mut strays: Cost = 0.0;
    let mut gap: Option<usize> = None;
    for cell in cells.iter().rev() {
        // Other print pays for its gaps too.
        strays += cell.stray + if cell.is_blank() && gap == Some(0) { 1.5 } else { 0.0 };
        if cell.is_solid() && cell.likeliest() == '"' {
            strays += STRAY_QUOTE;
        }
        gap = if cell.is_solid() { Some(0) } else { gap.map(|gap| gap + 1) };
        costs.push(match gap {
            None => strays,
            Some(0) => Cost::INFINITY,
            Some(1) => strays + 12.0,
            Some(2) => strays + 6.0,
            Some(3..6) => strays + 3.0,
            Some(_) => strays,
        });
    }
    costs.reverse();
    costs
}
