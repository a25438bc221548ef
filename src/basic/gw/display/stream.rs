//! Output as plain text, whose lines never wrap.

use crate::machine::Host;

/// Text on its way to the host, and the column that it has reached.
#[derive(Default)]
pub struct Stream {
    /// The text since the last flush.
    buffer: String,
    column: usize,
}

impl Stream {
    /// The column that the next character goes in, from 0.
    pub fn column(&self) -> usize {
        self.column
    }

    pub fn put(&mut self, glyph: char) {
        self.buffer.push(glyph);
        self.column += 1;
    }

    pub fn end_line(&mut self) {
        self.buffer.push('\n');
        self.column = 0;
    }

    /// Accounts for a line end that the terminal has written itself.
    pub fn reset_column(&mut self) {
        self.column = 0;
    }

    pub fn flush(&mut self, host: &mut dyn Host) {
        host.print(&self.buffer);
        self.buffer.clear();
    }
}
