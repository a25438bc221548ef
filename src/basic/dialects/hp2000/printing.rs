//! How PRINT and MAT PRINT lay out their items, and the functions that move the carriage.

use super::numbers::{rounded, to_text};
use crate::basic::dialects::timeshare::functions::repeated;
use crate::basic::dialects::timeshare::matrices::{Printout, Spacing};
use crate::basic::dialects::timeshare::paper::{Paper, WIDTH};
use crate::basic::dialects::timeshare::terminal::Terminal;
use crate::basic::system::Printed;
use crate::basic::vm::Call;
use crate::basic::words::NativeResult;

const ZONE_WIDTH: usize = 15;
const ROW_END: &str = "\r\n";

pub fn print(paper: &mut Paper, item: Printed<'_>) {
    match item {
        Printed::Number(x, _) => write_whole(paper, &to_text(x.nearest)),
        Printed::Text(text) => write_whole(paper, text),
        Printed::NextZone => paper.skip(paper.column.next_multiple_of(ZONE_WIDTH) - paper.column),
        Printed::LineEnd => paper.end_row(),
    }
}

/// Starts a new row for an item that this one has no room for.
fn write_whole(paper: &mut Paper, text: &str) {
    let width = text.chars().filter(|character| !character.is_control()).count();
    if width > 0 && paper.column > 0 && paper.column + width > WIDTH {
        paper.end_row();
    }
    paper.write(text);
}

/// An empty row follows each row of the array. A list is one column.
pub fn print_matrix(paper: &mut Paper, Printout { shape, spacing, elements }: &Printout<'_>) {
    for row in elements.chunks(shape.width().max(1)) {
        for (index, &element) in row.iter().enumerate() {
            if index > 0 && *spacing != Spacing::Packed {
                print(paper, Printed::NextZone);
            }
            print(paper, element);
        }
        paper.end_row();
        paper.end_row();
    }
}

/// TAB.
pub fn to_column(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let column = rounded(call.number(0)?);
    if column >= WIDTH as f64 {
        return Ok(ROW_END.to_owned().into());
    }
    Ok(repeated(" ", column - terminal.paper.column as f64, call)?)
}

/// SPA.
pub fn spaces(call: &mut Call<'_>) -> NativeResult {
    Ok(repeated(" ", rounded(call.number(0)?), call)?)
}

/// LIN. For 0 it only returns the carriage, and for less it only feeds the paper.
pub fn row_ends(call: &mut Call<'_>) -> NativeResult {
    let count = rounded(call.number(0)?);
    if count == 0.0 {
        return Ok("\r".to_owned().into());
    }
    Ok(repeated(if count > 0.0 { ROW_END } else { "\n" }, count.abs(), call)?)
}
