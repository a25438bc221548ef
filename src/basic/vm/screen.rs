//! The column that PRINT has reached.

use crate::machine::Host;

/// A comma in PRINT moves to the next multiple of this width.
pub const ZONE_WIDTH: usize = ZONE.len();
const ZONE: &str = "              ";

/// Vintage BASIC's screen, of which only the cursor's column is kept.
#[derive(Default)]
pub struct Screen {
    column: usize,
}

impl Screen {
    pub fn column(&self) -> usize {
        self.column
    }

    pub fn print(&mut self, text: &str, host: &mut dyn Host) {
        self.column = match text.rsplit_once(['\n', '\r']) {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + text.chars().count(),
        };
        host.print(text);
    }

    /// Prints a message on a line of its own.
    pub fn print_on_own_line(&mut self, text: &str, host: &mut dyn Host) {
        let gap = if self.column == 0 { "" } else { "\n" };
        self.print(&format!("{gap}{text}\n"), host);
    }

    pub fn spaces_to_next_zone(&self) -> &'static str {
        ZONE.get(self.column % ZONE.len()..).unwrap_or(ZONE)
    }

    /// The user has pressed Enter, which starts a new line whether or not it is echoed.
    pub fn note_enter(&mut self) {
        self.column = 0;
    }
}
