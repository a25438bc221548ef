//! Puts a short note, such as a check code, to the right of the line that was just typed.

use crossterm::cursor::MoveToColumn;
use crossterm::style::Stylize;
use unicode_width::UnicodeWidthStr;

use super::scrolling::CURSOR_UP;
use crate::console::output::{colour_is_wanted, is_dumb_terminal};

/// Notes are aligned to end at about this column, however wide the window is.
const RIGHT_MARGIN: usize = 80;
/// The least number of spaces between the typed text and its note.
const GAP: usize = 2;

/// The escape codes and text that write `note` on the row above the cursor, or `None` if it cannot
/// stand there. `typed_width` is the width of the typed line, which may have wrapped.
pub fn beside_typed_line(note: &str, typed_width: usize, columns: usize) -> Option<String> {
    // These columns are counted from 1.
    let aligned = columns.min(RIGHT_MARGIN).saturating_sub(note.width());
    let after_typed = typed_width % columns.max(1) + 1;
    let column = aligned.max(after_typed + GAP);
    if column + note.width() > columns || is_dumb_terminal() {
        return None;
    }
    let move_right = MoveToColumn(u16::try_from(column - 1).ok()?);
    let note = if colour_is_wanted() { note.dim().to_string() } else { note.to_owned() };
    Some(format!("{CURSOR_UP}{move_right}{note}\n"))
}
