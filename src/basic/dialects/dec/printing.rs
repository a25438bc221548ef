//! How PRINT and MAT PRINT lay out their items.

use super::numbers::to_text;
use crate::basic::dialects::timeshare::matrices::{Printout, Spacing};
use crate::basic::dialects::timeshare::paper::Paper;
use crate::basic::system::{Printed, ZONE_WIDTH};

/// The column in which the fifth and last zone starts.
const LAST_ZONE: usize = 4 * ZONE_WIDTH;

pub fn print(paper: &mut Paper, item: Printed<'_>) {
    match item {
        Printed::Number(x, _) => paper.write(&to_text(x.nearest)),
        Printed::Text(text) => paper.write(text),
        Printed::NextZone if paper.column < LAST_ZONE => {
            paper.skip(ZONE_WIDTH - paper.column % ZONE_WIDTH);
        }
        Printed::NextZone | Printed::LineEnd => paper.end_row(),
    }
}

/// A list runs along one row. A matrix has an empty row after each of its own, and one more at its
/// end.
pub fn print_matrix(paper: &mut Paper, Printout { shape, spacing, elements }: &Printout<'_>) {
    let is_list = shape.columns.is_none();
    for row in elements.chunks(shape.columns.unwrap_or(shape.rows).max(1)) {
        for (index, &element) in row.iter().enumerate() {
            if index > 0 && *spacing == Spacing::Zones {
                print(paper, Printed::NextZone);
            }
            print(paper, element);
            if *spacing == Spacing::Unmarked {
                paper.end_row();
            }
        }
        paper.end_row();
        if !is_list {
            paper.end_row();
        }
    }
    if !is_list {
        paper.end_row();
    }
}
