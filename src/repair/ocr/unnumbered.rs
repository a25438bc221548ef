//! Finds a calculator's listing that was printed without numbers.

use super::lattice::{Beam, Lattice};
use super::model::LineModel;
use super::numbers::Number;
use super::print::{Cell, Guess, Row, STRAY_CHARACTER, likeliest_text};
use super::sequence::Head;
use crate::machine::{Language, Style};
use crate::repair::Cost;

/// A listing looks at least this much more like code than like other print.
const LEAST_PROMISE: Cost = 10.0;

/// The stretch of rows that looks most like code on each page, numbered in order. Each row gets a
/// blank cell for its missing number, and more for its indent.
pub fn numbered(rows: &[Row], model: &LineModel, language: &dyn Language) -> (Vec<Row>, Vec<Head>) {
    let numbering = language.numbering();
    let mut lines: Vec<Row> = Vec::new();
    for page in rows.chunk_by(|above, below| above.page == below.page) {
        let stretch = best_stretch(page, model);
        if !has_own_words(&stretch, language) {
            continue;
        }
        let left = stretch.iter().map(|row| row.x_of(0)).fold(f32::INFINITY, f32::min);
        for row in stretch {
            let indent = (row.x_of(0) - left).round() as usize;
            let mut cells = vec![Cell::unseen(vec![Guess::new(' ', 0.0)]); indent + 1];
            cells.extend_from_slice(&row.cells);
            lines.push(Row { cells, ..row });
        }
    }
    let mut heads: Vec<Head> = Vec::new();
    for (row, value) in (numbering.first..=numbering.last).take(lines.len()).enumerate() {
        let number =
            Number { value, start: 0, end: 0, digits: Vec::new(), cost: 0.0, promise: 0.0 };
        heads.push(Head { row, number, rival: None });
    }
    (lines, heads)
}

/// Any word can be a name on a calculator, so prose shows only by its lack of the language's own.
fn has_own_words(rows: &[Row], language: &dyn Language) -> bool {
    let mut own: usize = 0;
    let mut all: usize = 0;
    for text in rows.iter().map(|row| likeliest_text(&row.cells)) {
        let styles = language.highlight(&text);
        own += styles
            .iter()
            .filter(|(_, style)| matches!(style, Style::Keyword | Style::Function))
            .count();
        all += text.split_whitespace().count();
    }
    own * 6 >= all
}

fn best_stretch(rows: &[Row], model: &LineModel) -> Vec<Row> {
    let mut best: (Cost, Vec<Row>) = (LEAST_PROMISE, Vec::new());
    let mut stretch: (Cost, Vec<Row>) = (0.0, Vec::new());
    for row in rows {
        let Some(&(start, _)) = row.word_starts().first() else { continue };
        let row = row.with_cells(row.cells_from(start));
        let marks = row.cells.iter().filter(|cell| !cell.is_blank());
        let as_other_print: Cost =
            marks.map(|cell| cell.stray.min(cell.least_cost() + STRAY_CHARACTER)).sum();
        stretch.0 +=
            as_other_print - Lattice::new(model, &row.cells, Beam::NARROW).best().cost + 2.0;
        stretch.1.push(row);
        if stretch.0 <= 0.0 {
            stretch = (0.0, Vec::new());
        } else if stretch.0 > best.0 {
            best.clone_from(&stretch);
        }
    }
    best.1
}
