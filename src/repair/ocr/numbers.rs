//! The ways in which a row could start with a line number.

use super::lattice::{Beam, Lattice};
use super::model::LineModel;
use super::print::{Cell, Row, STRAY_CHARACTER};
use crate::listing::Numbering;
use crate::repair::Cost;
use crate::sorting::SharedSort;

/// How many cells a number may take, and how many of its readings are kept.
const NUMBER_CELLS: usize = 9;
const READINGS: usize = 20;
/// A dearer reading of a number is not worth keeping.
const DEAREST: Cost = 22.0;
/// How many characters after a number are enough to tell code from other print.
const SAMPLE_CHARACTERS: usize = 10;
/// The cost of a number's having no space after it.
const NO_SPACE: Cost = 4.0;

/// A line number that some cells of a row may hold.
#[derive(Clone)]
pub struct Number {
    pub value: u32,
    pub start: usize,
    pub end: usize,
    /// The digit that each cell is read as.
    pub digits: Vec<Option<char>>,
    pub cost: Cost,
    /// How much the rest of the row looks like code.
    pub promise: Cost,
}

/// Every likely number that starts at a cell and has something after it.
pub fn numbers_at(
    row: &Row,
    start: usize,
    model: &LineModel,
    numbering: &Numbering,
) -> Vec<Number> {
    let before = start.checked_sub(1).and_then(|before| row.cells.get(before));
    let is_within_word = before.is_some_and(Cell::is_solid);
    let mut numbers: Vec<Number> = Vec::new();
    let mut readings: Vec<(Vec<Option<char>>, Cost)> = vec![(Vec::new(), 0.0)];
    for (end, cell) in (start + 1..).zip(row.cells_from(start)).take(NUMBER_CELLS) {
        readings = extended(&readings, cell, numbering.radix);
        let after = row.cells_from(end);
        if readings.is_empty() || after.iter().all(Cell::is_blank) {
            break;
        }
        let spacing = after.first().map_or(0.0, cost_as_separator);
        let is_worth_it = readings.iter().any(|(_, cost)| cost + spacing < DEAREST);
        // A word is not taken for a number, however like digits its letters are.
        let cells = row.cells.get(start..end).unwrap_or_default();
        let unlike = cells.iter().filter(|cell| !cell.looks_like_digit(numbering.radix)).count();
        let has_digit = cells.iter().any(|cell| cell.likeliest().is_digit(numbering.radix));
        let is_word =
            unlike > 1 + cells.len() / 3 || (!has_digit && (spacing >= NO_SPACE || is_within_word));
        if cell.is_blank() || !is_worth_it || is_word {
            continue;
        }
        let promise = promise(model, text_after_number(after));
        for (digits, cost) in &readings {
            let written: String = digits.iter().flatten().collect();
            if let Some(value) = numbering.parse(&written) {
                let cost = cost + spacing + cost_of_padding(&written, value, numbering);
                numbers.push(Number { value, start, end, digits: digits.clone(), cost, promise });
            }
        }
    }
    numbers
}

/// The cells of a line's text: those after its number, and after the one that parts the two.
pub fn text_after_number(after: &[Cell]) -> &[Cell] {
    match after {
        [first, rest @ ..] if is_separator(first) => rest,
        _ => after,
    }
}

/// An address may have a colon after it, and a printer marks a label with a diamond.
fn is_separator(cell: &Cell) -> bool {
    !cell.is_solid() || ":♦◆".contains(cell.likeliest())
}

fn cost_as_separator(cell: &Cell) -> Cost {
    match cell.likeliest() {
        ' ' => 0.0,
        _ if is_separator(cell) => 1.0,
        '0'..='9' => 2.0 * NO_SPACE,
        _ => NO_SPACE,
    }
}

fn cost_of_padding(written: &str, value: u32, numbering: &Numbering) -> Cost {
    match (written.len(), numbering.radix) {
        (length, _) if length == numbering.label(value).len() => 0.0,
        // Many words and codes are made of hex digits, so an address must be written out.
        (..3 | 5.., 16) => 12.0,
        _ => 1.5,
    }
}

fn extended(
    readings: &[(Vec<Option<char>>, Cost)],
    cell: &Cell,
    radix: u32,
) -> Vec<(Vec<Option<char>>, Cost)> {
    let mut longer: Vec<(Vec<Option<char>>, Cost)> = Vec::new();
    for guess in cell.guesses.iter().filter(|guess| !guess.takes_next) {
        let digit = match guess.text {
            [None, _] => None,
            [Some(digit), None] if digit.is_digit(radix) && !digit.is_lowercase() => Some(digit),
            _ => continue,
        };
        for (digits, cost) in readings {
            let cost = cost + guess.cost - cell.least_cost();
            if cost < DEAREST {
                longer.push(([digits.as_slice(), &[digit]].concat(), cost));
            }
        }
    }
    longer.sort_by_number(|item| item.1);
    longer.truncate(READINGS);
    longer
}

/// How much better the start of some cells is explained as a line of code than as other print.
pub fn promise(model: &LineModel, cells: &[Cell]) -> Cost {
    let mut length: usize = 0;
    let mut as_other_print: Cost = 0.0;
    let mut characters: usize = 0;
    for (index, cell) in cells.iter().enumerate() {
        // What lies beyond a wide gap may be another column.
        if characters == SAMPLE_CHARACTERS || (characters > 0 && index >= length + 3) {
            break;
        }
        if !cell.is_blank() {
            length = index + 1;
            characters += 1;
            as_other_print += cell.stray.min(cell.least_cost() + STRAY_CHARACTER);
        }
    }
    let sample = cells.get(..length).unwrap_or_default();
    as_other_print - Lattice::new(model, sample, Beam::NARROW).cost_unfinished()
}
