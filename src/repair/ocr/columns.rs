//! Unfolds a page that has several columns, or prose to the left of its listing.

use super::model::LineModel;
use super::numbers::numbers_at;
use super::print::Row;
use super::sequence::Steps;
use crate::listing::Numbering;
use crate::sorting::SharedSort;

/// No column is narrower than this, in characters.
const NARROWEST: f32 = 9.0;
/// A check code, and the gap after it, take no more than this.
const MARGIN: usize = 7;

/// A place, after a gap, where a row has what looks like the start of a line.
#[derive(Clone, Copy)]
struct Opening {
    row: usize,
    /// The cell where it starts, which may be a check code's.
    start: usize,
    edge: f32,
    number_x: f32,
    value: u32,
}

/// The rows of one page in the order in which they are read: one column after another.
pub fn unfolded(rows: &[Row], model: &LineModel, numbering: &Numbering, slack: f32) -> Vec<Row> {
    let mut openings: Vec<Opening> = Vec::new();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_certain) {
        openings.extend(openings_of(index, row, model, numbering));
    }
    let mut columns = columns(openings, &Steps::usual(numbering), slack);
    columns.sort_by_number(|item| -edge_of(item));

    // Each column is cut off in turn, from the right.
    let mut rest: Vec<Row> = rows.to_vec();
    let mut parts: Vec<Vec<Row>> = Vec::new();
    for (count, column) in (1..).zip(&columns) {
        let Some(cuts) = cuts(&rest, column, count == columns.len(), slack) else { continue };
        let mut part: Vec<Row> = Vec::new();
        for (row, cut) in rest.iter_mut().zip(cuts) {
            let (left, right) = row.cells.split_at(cut.min(row.cells.len()));
            part.push(row.with_cells(right));
            *row = row.with_cells(left);
        }
        parts.push(part);
    }
    parts.push(rest);
    for part in &mut parts {
        part.retain(|row| !row.cells.is_empty());
        part.sort_by_number(|item| item.y());
    }
    parts.into_iter().rev().flatten().collect()
}

fn openings_of(index: usize, row: &Row, model: &LineModel, numbering: &Numbering) -> Vec<Opening> {
    let words = row.word_starts();
    let mut openings: Vec<Opening> = Vec::new();
    for (word, &(start, _)) in words.iter().enumerate().filter(|(_, (_, gap))| *gap >= 2) {
        let after_code =
            words.get(word + 1).map(|next| next.0).filter(|next| next - start <= MARGIN);
        let numbers = [Some(start), after_code].into_iter().flatten();
        let best = numbers
            .flat_map(|from| numbers_at(row, from, model, numbering))
            .filter(|number| number.promise > -1.0 && number.cost < 6.0)
            .min_by(|a, b| (a.cost - a.promise).total_cmp(&(b.cost - b.promise)));
        if let Some(number) = best
            && openings.last().is_none_or(|last| last.number_x != row.x_of(number.start))
        {
            let number_x = row.x_of(number.start);
            let edge = row.x_of(start);
            openings.push(Opening { row: index, start, edge, number_x, value: number.value });
        }
    }
    openings
}

/// The groups of openings that stand under one another and have rising numbers.
fn columns(mut openings: Vec<Opening>, steps: &Steps<'_>, slack: f32) -> Vec<Vec<Opening>> {
    let mut columns: Vec<Vec<Opening>> = Vec::new();
    let reach = 2.5 + slack;
    while !openings.is_empty() {
        let mut places: Vec<f32> = openings.iter().map(|opening| opening.number_x).collect();
        places.sort_by_number(|&item| item);
        let crowd = |x: f32| {
            places.partition_point(|&other| other <= x + reach)
                - places.partition_point(|&other| other < x - reach)
        };
        let Some(x) = places.iter().copied().max_by_key(|&x| crowd(x)) else { break };
        let column: Vec<Opening> =
            openings.extract_if(.., |opening| (opening.number_x - x).abs() <= reach).collect();
        let in_order = column
            .array_windows()
            .filter(|[above, below]| steps.cost(Some(above.value), below.value) < 6.5)
            .count();
        if in_order >= 2 && in_order * 3 >= column.len() {
            openings.retain(|opening| (opening.number_x - x).abs() >= NARROWEST);
            columns.push(column);
        }
    }
    columns
}

/// Where a column starts. Its longest numbers may stand further left than the rest.
fn edge_of(column: &[Opening]) -> f32 {
    let mut edges: Vec<f32> = column.iter().map(|opening| opening.edge).collect();
    edges.sort_by_number(|&item| item);
    edges.get(edges.len() / 5).copied().unwrap_or(0.0)
}

/// The cell of each row at which a column starts. `None` if too many rows run on across its edge.
fn cuts(rows: &[Row], column: &[Opening], is_leftmost: bool, slack: f32) -> Option<Vec<usize>> {
    let edge = edge_of(column) - 1.5;
    let height = column.first()?.row..=column.last()?.row;
    let mut crossings: usize = 0;
    let mut cuts: Vec<usize> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let own = column.iter().find(|opening| opening.row == index);
        let words = row.word_starts().into_iter();
        let mut beyond = words.filter(|&(start, _)| row.x_of(start) >= edge - slack);
        let least_gap = if slack > 0.0 { 3 } else { 2 };
        let after_gap = beyond.find(|&(_, gap)| gap >= least_gap).map(|(start, _)| start);
        let faint = row.cells.iter().position(|cell| cell.x >= edge && !cell.is_blank());
        let is_crossed =
            row.cells.iter().any(|cell| cell.is_solid() && (cell.x - edge).abs() < 0.6);
        let cut = match (own, after_gap) {
            _ if row.is_certain => None,
            (Some(own), _) if slack > 0.0 => Some(own.start),
            (_, cut) if slack > 0.0 => cut,
            (Some(own), _) if is_crossed => Some(own.start),
            // Marks in the margin of the first column are no reason to take a row out of it.
            _ if is_crossed && is_leftmost => Some(0),
            _ if is_crossed => None,
            _ => faint,
        };
        crossings += usize::from(
            own.is_none()
                && (slack == 0.0 || cut.is_none())
                && is_crossed
                && height.contains(&index),
        );
        cuts.push(cut.unwrap_or(row.cells.len()));
    }
    if crossings * 3 > column.len() { None } else { Some(cuts) }
}
