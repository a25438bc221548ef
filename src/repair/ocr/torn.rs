//! Gives line numbers back to their statements. OCR often takes the numbers for a column of their
//! own, and writes them as a block before the statements, or after them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::lattice::{Beam, Lattice};
use super::model::LineModel;
use super::numbers::{Number, numbers_at, promise};
use super::pairing::{Statement, pairs};
use super::print::{Cell, Guess, Row, likeliest_text};
use crate::listing::Numbering;
use crate::machine::Language;
use crate::repair::Cost;

const UNEVEN: &str = "this number stood apart from its line, and the two may not belong together";
/// A row with more promise than this starts a statement.
const STATEMENT: Cost = 1.0;
/// How much less it promises if it follows a string that is still open.
const AFTER_OPEN_QUOTE: Cost = 6.0;
const LONGEST_NUMBER: usize = 6;
/// No page has more lines than this in a column.
const LONGEST_BLOCK: usize = 400;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Line,
    /// Anything else, with how much it looks like the start of a statement.
    Other(Cost),
}

pub fn rejoined(rows: Vec<Row>, model: &LineModel, language: &dyn Language) -> Vec<Row> {
    let numbering = language.numbering();
    if !rows.iter().any(|row| is_number(row, numbering)) {
        return rows;
    }
    let kinds = kinds(&rows, model, numbering);
    let texts: Vec<String> = rows.iter().map(|row| likeliest_text(&row.cells)).collect();
    let jumps = |text: &str| language.references(text).into_iter().map(|(_, target)| target);
    let statement = |row: usize| {
        let promise =
            if let Some(&Kind::Other(promise)) = kinds.get(row) { promise } else { -20.0 };
        let cells = rows.get(row).filter(|_| promise > 0.0).map_or(&[][..], |row| &row.cells);
        let text = Lattice::new(model, cells, Beam::NARROW).best().text;
        let jumps: Vec<u32> = jumps(&text).collect();
        let is_bare_jump =
            !jumps.is_empty() && text.chars().filter(char::is_ascii_alphabetic).count() <= 4;
        Statement { promise: promise - STATEMENT, jumps, is_bare_jump }
    };
    let mut targets: BTreeSet<u32> = texts.iter().flat_map(|text| jumps(text)).collect();

    let mut numbers_of: BTreeMap<usize, (usize, bool)> = BTreeMap::new();
    let mut claimed_to: usize = 0;
    let blocks = blocks(&kinds);
    for (index, block) in blocks.iter().enumerate() {
        // A few numbers among the statements of a long block are torn from their ends.
        if block.start < claimed_to {
            continue;
        }
        let mut later = blocks.iter().skip(index + 1);
        let next_block =
            later.find(|next| next.len() * 8 >= block.len()).map_or(rows.len(), |next| next.start);
        let reach = 3 * block.len();
        let mut near = until_lines(&kinds, (block.end..next_block).take(reach));
        let mut before = until_lines(&kinds, (claimed_to..block.start).rev().take(reach));
        before.reverse();
        let misfit = |near: &[usize]| {
            let starts = near
                .iter()
                .filter(|&&row| matches!(kinds.get(row), Some(Kind::Other(STATEMENT..))));
            block.len().saturating_sub(starts.count())
        };
        if misfit(&near) * 2 > block.len() && misfit(&before) * 4 < block.len() {
            near = before;
        }
        let statements: Vec<Statement> = near.iter().map(|&row| statement(row)).collect();
        targets.extend(statements.iter().flat_map(|statement| &statement.jumps));
        let values: Vec<Option<u32>> =
            block.clone().map(|row| numbering.parse(texts.get(row)?)).collect();
        let pairs = pairs(&values, &statements, &targets);
        let starts = statements.iter().filter(|statement| statement.promise > 0.0).count();
        let is_even = pairs.len() == block.len() && starts <= block.len();
        claimed_to = block.end;
        for (number, statement) in pairs {
            if let Some(&row) = near.get(statement) {
                numbers_of.insert(row, (block.start + number, is_even));
                claimed_to = claimed_to.max(row + 1);
            }
        }
    }

    let moved: BTreeSet<usize> = numbers_of.values().map(|&(number, _)| number).collect();
    let mut rejoined: Vec<Row> = Vec::new();
    for (index, row) in rows.iter().enumerate().filter(|(index, _)| !moved.contains(index)) {
        let number = numbers_of
            .get(&index)
            .and_then(|&(number, is_even)| Some((rows.get(number)?, is_even)));
        rejoined.push(
            number.map_or_else(|| row.clone(), |(number, is_even)| joined(number, row, is_even)),
        );
    }
    rejoined
}

pub fn is_number(row: &Row, numbering: &Numbering) -> bool {
    let digits = row.cells.iter().filter(|cell| cell.likeliest().is_digit(numbering.radix)).count();
    let may_be_digit = |cell: &Cell| ('0'..='9').any(|digit| cell.cost_as(digit) < 7.0);
    row.cells.len() <= LONGEST_NUMBER
        && digits * 3 >= row.cells.len()
        && row.cells.iter().filter(|cell| !may_be_digit(cell)).count() * 3 <= row.cells.len()
}

fn kinds(rows: &[Row], model: &LineModel, numbering: &Numbering) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    let mut is_quote_open = false;
    for row in rows {
        let quotes = likeliest_text(&row.cells).matches('"').count();
        let as_statement = promise(model, &row.cells);
        let is_line = || {
            let as_line =
                |number: &Number| number.cost < 3.0 && number.promise > as_statement.max(STATEMENT);
            row.is_certain || numbers_at(row, 0, model, numbering).iter().any(as_line)
        };
        let kind = if is_number(row, numbering) {
            Kind::Number
        } else if is_line() {
            Kind::Line
        } else {
            Kind::Other(as_statement - if is_quote_open { AFTER_OPEN_QUOTE } else { 0.0 })
        };
        is_quote_open = !matches!(kind, Kind::Other(..STATEMENT)) && quotes % 2 == 1;
        kinds.push(kind);
    }
    kinds
}

/// The stretches of rows that are numbers, with perhaps a garbled one here and there.
fn blocks(kinds: &[Kind]) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for (row, _) in kinds.iter().enumerate().filter(|&(_, &kind)| kind == Kind::Number) {
        let is_garbled = |row: usize| matches!(kinds.get(row), Some(Kind::Other(..STATEMENT)));
        match blocks.last_mut().filter(|block| block.len() < LONGEST_BLOCK) {
            Some(block) if block.end == row || (block.end + 1 == row && is_garbled(block.end)) => {
                block.end = row + 1
            }
            _ => blocks.push(row..row + 1),
        }
    }
    // A number by itself is torn only from the statement straight after it. Else it is a wrapped
    // tail.
    blocks.retain(|block| {
        block.len() > 1 || matches!(kinds.get(block.end), Some(Kind::Other(STATEMENT..)))
    });
    blocks
}

/// Some rows, as far as the next few that have numbers of their own.
fn until_lines(kinds: &[Kind], rows: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut rows: Vec<usize> = rows.collect();
    let are_lines = |rows: &[usize]| rows.iter().all(|&row| kinds.get(row) == Some(&Kind::Line));
    let end = rows.windows(3).position(are_lines);
    rows.truncate(end.unwrap_or(rows.len()));
    rows
}

fn joined(number: &Row, statement: &Row, is_even: bool) -> Row {
    let space = Cell::unseen(vec![Guess::new(' ', 0.0)]);
    let mut cells: Vec<Cell> = [number.cells.as_slice(), &[space], &statement.cells].concat();
    for (x, cell) in cells.iter_mut().enumerate() {
        cell.x = x as f32;
        cell.y = statement.y();
    }
    Row { cells, doubt: if is_even { None } else { Some(UNEVEN) }, ..*statement }
}
