//! Gathers the rows of each line: its first, and those onto which it was wrapped.

use std::collections::BTreeMap;

use super::judge::Judge;
use super::numbers::text_after_number;
use super::print::{Cell, Guess, MARKED_SPACE, Row};
use super::sequence::Head;
use crate::repair::Cost;

/// No page is wrapped at fewer characters than this.
const NARROWEST: usize = 16;
/// How much further in than the line's text a wrapped row may start.
const DEEPEST_INDENT: usize = 12;

/// A line whose cells are known, but not yet read.
pub struct PrintedLine<'a> {
    pub head: &'a Head,
    pub row: &'a Row,
    /// What follows its number, through all its rows.
    pub cells: Vec<Cell>,
    /// The rows below it that look like part of the listing, and are not taken.
    pub passed_over: Vec<&'a Row>,
}

impl PrintedLine<'_> {
    /// Whether there is only one way to read it.
    pub fn is_verbatim(&self) -> bool {
        self.row.is_certain && self.cells.iter().all(|cell| cell.guesses.len() == 1)
    }
}

/// A row of a line, measured in cells from where the line's number starts.
#[derive(Clone, Copy)]
struct Part<'a> {
    row: &'a Row,
    /// Those of its cells that would be the line's text.
    cells: &'a [Cell],
    start: usize,
    end: usize,
}

/// How a page wraps its lines.
struct Wrapping {
    width: usize,
    /// Whether a row is filled to its last cell, even in the middle of a word.
    is_hard: bool,
    /// Where wrapped rows start. `None` if that is under the text of their own line.
    indent: Option<usize>,
    /// Whether spaces can be counted, as they cannot in OCR text.
    is_exact: bool,
}

pub fn lines<'a>(
    rows: &'a [Row],
    heads: &'a [Head],
    judge: &Judge<'_>,
    slack: f32,
) -> Vec<PrintedLine<'a>> {
    let mut all_parts: Vec<Vec<Part<'a>>> = Vec::new();
    for (index, head) in heads.iter().enumerate() {
        let next = heads.get(index + 1).map_or(rows.len(), |next| next.row);
        all_parts.push(parts(rows.get(head.row..next).unwrap_or_default(), head, slack));
    }
    let wrapping = Wrapping::of(&all_parts, slack == 0.0);
    let mut lines: Vec<PrintedLine<'a>> = Vec::new();
    for (index, (head, parts)) in heads.iter().zip(&all_parts).enumerate() {
        let is_hemmed_in = heads.get(index + 1).is_some_and(|next| {
            let rows = parts.last().zip(rows.get(next.row));
            rows.is_some_and(|(last, next)| is_just_below(last.row, next, slack))
        });
        lines.extend(gather(head, parts, &wrapping, judge, is_hemmed_in));
    }
    lines
}

fn is_just_below(above: &Row, below: &Row, slack: f32) -> bool {
    // OCR puts blank rows where it likes.
    let reach = if slack > 0.0 { 3.5 } else { 1.6 };
    above.page == below.page && (0.5..reach).contains(&(below.y() - above.y()))
}

/// A line's first row, whose `start` is that of its text, and the rows that could carry it on.
fn parts<'a>(rows: &'a [Row], head: &Head, slack: f32) -> Vec<Part<'a>> {
    let Some((first, below)) = rows.split_first() else { return Vec::new() };
    let number = &head.number;
    let cells = text_after_number(first.cells_from(number.end));
    let text_start = first.cells.len() - cells.len() - number.start;
    let end = first.solid_end().saturating_sub(number.start);
    let left = first.x_of(number.start);
    let mut parts = vec![Part { row: first, cells, start: text_start, end }];
    let mut above = first;
    for row in below {
        // What stands further left is in the margin.
        let skipped = row.first_mark(left - slack - 0.6);
        let start = (row.x_of(skipped) - left).round().max(0.0) as usize;
        // A line may also go on at the head of the next column or page.
        let is_at_top = row.page != above.page || row.y() < above.y() - 2.0;
        let is_next = is_just_below(above, row, slack) || (is_at_top && below.len() == 1);
        if is_next && start <= text_start + DEEPEST_INDENT + slack as usize {
            let end = start + row.solid_end().saturating_sub(skipped);
            parts.push(Part { row, cells: row.cells_from(skipped), start, end });
            above = row;
        }
    }
    parts
}

impl Wrapping {
    fn of(lines: &[Vec<Part<'_>>], is_exact: bool) -> Self {
        let mut ends: Vec<usize> = Vec::new();
        let mut starts: Vec<usize> = Vec::new();
        let mut under_text: usize = 0;
        let mut all_ends: Vec<usize> = Vec::new();
        for parts in lines {
            all_ends.extend(parts.first().map(|first| first.end));
            if let [first, second, ..] = parts.as_slice()
                && second.row.solid_end() > 0
                && first.end >= NARROWEST
            {
                ends.push(first.end);
                starts.push(second.start);
                under_text += usize::from(second.start == first.start);
            }
        }
        ends.sort_unstable();
        all_ends.sort_unstable();
        let (usual_end, at_usual_end) = commonest(&ends);
        let is_hard = at_usual_end * 2 > ends.len();
        let width =
            if is_hard { usual_end } else { ends.get(ends.len() * 3 / 4).copied().unwrap_or(0) };
        // If many lines are longer, those rows were not wrapped, but only have prose below them.
        let long = all_ends.get(all_ends.len() * 9 / 10).copied().unwrap_or(0);
        let is_wrapped = !ends.is_empty() && long <= width + width / 8;

        // Some rows start further in, with a space of their own.
        let count = |start: usize| starts.iter().filter(|&&other| other == start).count();
        let (usual_start, at_usual_start) = commonest(&starts);
        let frequent = starts.iter().copied().filter(|&start| 2 * count(start) >= at_usual_start);
        let indent = if usual_start <= 1 { 0 } else { frequent.min().unwrap_or(0) };
        Self {
            width: if is_wrapped { width } else { usize::MAX / 2 },
            is_hard,
            indent: if under_text > count(indent) { None } else { Some(indent) },
            is_exact,
        }
    }

    /// Whether there was no room in a row for what starts the next.
    fn is_full(&self, above: Part<'_>, below: Part<'_>) -> bool {
        let first_word = below.row.cells.iter().take_while(|cell| !cell.is_blank()).count();
        let missing = self.width.saturating_sub(above.end);
        match (self.is_exact, self.is_hard) {
            (true, true) => missing <= 1,
            (true, false) => missing <= first_word + 2,
            (false, _) => missing <= 4,
        }
    }

    /// The cells that stand for what was lost where a line was broken.
    fn seam(&self, first: Part<'_>, above: Part<'_>, below: Part<'_>) -> Vec<Cell> {
        let maybe_space = |as_space: Cost, as_nothing: Cost| {
            Cell::unseen(vec![Guess::new(' ', as_space), Guess::nothing(as_nothing)])
        };
        if below.row.has_wrap_mark {
            let last = above.row.cells.last().map_or(' ', Cell::likeliest);
            // Only a space that counts in the check code is marked.
            return vec![match last {
                MARKED_SPACE => maybe_space(8.0, 0.0),
                ':' | ';' | ',' => maybe_space(0.5, 0.0),
                _ => maybe_space(0.0, 2.0),
            }];
        }
        if !self.is_exact {
            let is_short = above.end < self.width;
            return vec![if is_short { maybe_space(0.0, 0.5) } else { maybe_space(1.5, 0.0) }];
        }
        if !self.is_hard || above.end + DEEPEST_INDENT < self.width {
            return vec![maybe_space(0.0, if above.end >= self.width { 1.0 } else { 4.0 })];
        }
        let indent = self.indent.unwrap_or(first.start);
        let spaces = self.width.saturating_sub(above.end) + below.start.saturating_sub(indent);
        let mut seam = vec![maybe_space(0.0, 8.0); spaces];
        seam.push(maybe_space(8.0, 0.0));
        seam
    }
}

/// The value that comes most often, the greatest of equals, and how often it comes.
fn commonest(values: &[usize]) -> (usize, usize) {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for &value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default()
}

/// `is_hemmed_in` says that the next line comes straight after the last of these rows.
fn gather<'a>(
    head: &'a Head,
    parts: &[Part<'a>],
    wrapping: &Wrapping,
    judge: &Judge<'_>,
    is_hemmed_in: bool,
) -> Option<PrintedLine<'a>> {
    let (&first, below) = parts.split_first()?;
    let mut cells: Vec<Cell> = first.cells.to_vec();
    let mut taken: usize = 1;
    // The cells of all the rows so far, and the most that they may cost if they are to be taken.
    let mut joined = cells.clone();
    let mut limit = if below.is_empty() { 0.0 } else { judge.cost_of(head, &cells) };
    for (count, &[above, part]) in (2..).zip(parts.array_windows()) {
        if !above.row.has_wrap_mark && !part.row.has_wrap_mark {
            // Dirt beyond the edge of a full row would stand in the middle of the line.
            joined.truncate(joined.iter().rposition(Cell::is_solid).map_or(0, |last| last + 1));
        }
        joined.extend(wrapping.seam(first, above, part));
        joined.extend_from_slice(part.cells);

        let parses = judge.parses(head, &cells);
        let signs = Signs {
            is_after_full_row: wrapping.is_full(above, part),
            is_indented: part.start >= first.start && first.start > 0,
            is_hemmed_in,
            is_hex: judge.language.addressed_listing().is_some(),
            is_line_whole: parses,
            would_spoil: first.row.is_certain && parses && !judge.parses(head, &joined),
        };
        limit += part.cells.iter().map(|cell| cell.stray).sum::<Cost>() + signs.weight(part);
        let cost = judge.cost_of(head, &joined);
        if cost < limit {
            cells.clone_from(&joined);
            taken = count;
            limit = cost;
        } else if count > taken + 1 {
            break;
        }
    }
    let left = parts.iter().skip(taken).map(|part| part.row);
    let passed_over = left.filter(|row| is_hemmed_in && row.solid_end() > 2).collect();
    Some(PrintedLine { head, row: first.row, cells, passed_over })
}

/// What speaks for or against a row's carrying a line on, apart from how the two read together.
struct Signs {
    is_after_full_row: bool,
    is_indented: bool,
    is_hemmed_in: bool,
    is_hex: bool,
    /// Whether the line parses without the row.
    is_line_whole: bool,
    /// Whether the line is known to be right, and would not parse with the row.
    would_spoil: bool,
}

impl Signs {
    /// How much more the line may cost with the row than without it.
    fn weight(&self, part: Part<'_>) -> Cost {
        if part.row.has_wrap_mark {
            return Cost::INFINITY;
        }
        // A row of hex is short, and the next has an address of its own.
        if (self.is_hex && !self.is_indented) || self.would_spoil {
            return Cost::NEG_INFINITY;
        }
        if part.row.solid_end() == 0 {
            return -1.0;
        }
        match (self.is_after_full_row, self.is_hemmed_in) {
            (true, true) => 40.0,
            (true, false) => 6.0,
            (false, true) if self.is_indented => 3.0,
            // Otherwise the row must mend the line, and not only be cheap to read.
            (false, _) if self.is_line_whole => Cost::NEG_INFINITY,
            (false, true) => -2.0,
            (false, false) => -4.0 - 1.5 * part.cells.len() as Cost,
        }
    }
}
