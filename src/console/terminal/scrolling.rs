//! The terminal's ordinary, scrolling text: what programs print, and calculators' displays.

use crossterm::cursor::MoveUp;
use crossterm::terminal::{Clear, ClearType};

use super::graphics::Window;
use super::open_line::OpenLine;
use super::panel;
use crate::console::Output;
use crate::console::output::is_dumb_terminal;
use crate::machine::Panel;

/// Moves the cursor up one row. It is the short form of crossterm's `MoveUp(1)`, without the count.
pub const CURSOR_UP: &str = "\x1b[A";

/// What stands directly above the cursor, which decides what may be drawn over.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LastDrawn {
    /// Anything that must stay.
    #[default]
    Other,
    /// The one row of a [`Panel::Lcd`].
    Lcd,
    /// A [`Panel::Screen`], which the next one replaces.
    Screen { rows: u16 },
}

/// Keeps track of what the scrolling text ends in.
#[derive(Default)]
pub struct ScrollingText {
    open_line: OpenLine,
    last_drawn: LastDrawn,
}

impl ScrollingText {
    pub fn last_drawn(&self) -> LastDrawn {
        self.last_drawn
    }

    /// Writes a program's output.
    pub fn print(&mut self, text: &str, output: &mut Output) {
        self.last_drawn = LastDrawn::Other;
        let written = output.print_from_program(text);
        self.open_line.append(&written);
    }

    /// Starts a new line, unless the cursor is at the start of one.
    pub fn end_line(&mut self, output: &mut Output) {
        self.last_drawn = LastDrawn::Other;
        if !self.open_line.is_empty() {
            self.print("\n", output);
        }
    }

    /// Stops the next screen from replacing the last, because input will stand between them.
    pub fn keep_last_screen(&mut self) {
        if let LastDrawn::Screen { .. } = self.last_drawn {
            self.last_drawn = LastDrawn::Other;
        }
    }

    /// The text on the cursor's row of a window so wide. The unfinished line is then forgotten.
    pub fn take_last_row(&mut self, columns: usize) -> String {
        self.open_line.take_last_row(columns)
    }

    /// Draws a display, from the start of a line. A screen replaces `previous` if that is a screen
    /// too.
    pub fn draw_panel(
        &mut self,
        panel: &Panel,
        previous: LastDrawn,
        window: Window,
        output: &mut Output,
    ) {
        let is_screen = matches!(panel, Panel::Screen { .. }) && !is_dumb_terminal();
        if is_screen && let LastDrawn::Screen { rows: rows @ 1.. } = previous {
            let erase = format!("{}{}", MoveUp(rows), Clear(ClearType::FromCursorDown));
            output.write(erase.as_bytes());
        }
        let drawing = panel::draw(panel, window);
        output.print(&drawing);
        self.last_drawn = if is_screen {
            LastDrawn::Screen { rows: drawing.lines().count().try_into().unwrap_or(u16::MAX) }
        } else if let Panel::Lcd { .. } = panel {
            LastDrawn::Lcd
        } else {
            LastDrawn::Other
        };
    }
}

/// Moves the cursor up from the start of a line, and erases the row that it lands on.
pub fn erase_row_above(output: &mut Output) {
    output.write(format!("{CURSOR_UP}{}", Clear(ClearType::UntilNewLine)).as_bytes());
}
