//! Output as plain text, whose lines never wrap.

use super::Page;
use crate::basic::dialects::gw::codepage::glyph;
use crate::machine::Host;

/// TAB, SPC and commas work as if there were this many columns.
const WIDTH: usize = 80;

/// Text on its way to the host, and the column that it has reached.
#[derive(Default)]
pub struct Stream {
    /// The text since the last flush.
    buffer: String,
    column: usize,
}

impl Page for Stream {
    fn width(&self) -> usize {
        WIDTH
    }

    fn column(&self) -> usize {
        self.column
    }

    fn put(&mut self, code: u8) {
        self.buffer.push(glyph(code));
        self.column += 1;
    }

    fn end_line(&mut self) {
        self.buffer.push('\n');
        self.column = 0;
    }
}

impl Stream {
    /// Accounts for a line end that the terminal has written itself.
    pub fn reset_column(&mut self) {
        self.column = 0;
    }

    pub fn flush(&mut self, host: &mut dyn Host) {
        host.print(&self.buffer);
        self.buffer.clear();
    }
}
