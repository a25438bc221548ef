//! Where PRINT goes. Output starts as a stream of text. If the host can animate, the first
//! statement that needs a screen switches it to one of 25 rows.

mod screen;
mod stream;

pub use screen::ROWS;

use screen::Screen;
use stream::Stream;

use super::codepage::encode;
use crate::basic::vm::ZONE_WIDTH;
use crate::machine::{Frame, Host, Panel, TextCell, TextScreen};

const TAB_WIDTH: usize = 8;

// The control characters that print nothing.
pub const BELL: u8 = 7;
const HOME: u8 = 11;
const FORM_FEED: u8 = 12;
const CURSOR_RIGHT: u8 = 28;
const CURSOR_LEFT: u8 = 29;
const CURSOR_UP: u8 = 30;
const CURSOR_DOWN: u8 = 31;

/// What the host is shown. The switch from the stream to the screen is never undone.
enum Output {
    Stream(Stream),
    Screen,
}

/// A program's output, and what the host has seen of it.
pub struct Display {
    /// Text goes here even while the output is a stream, so that the screen holds what has been
    /// printed when it is first needed.
    pub screen: Screen,
    output: Output,
    /// Whether the host's live picture of the screen is out of date.
    has_changed: bool,
    /// The rows that the host was last shown while the program waited for its user.
    shown_rows: Option<Vec<Vec<TextCell>>>,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            screen: Screen::default(),
            output: Output::Stream(Stream::default()),
            has_changed: false,
            shown_rows: None,
        }
    }
}

impl Display {
    pub fn width(&self) -> usize {
        self.screen.width()
    }

    /// The column that the next character goes in, from 0.
    pub fn column(&self) -> usize {
        match &self.output {
            Output::Stream(stream) => stream.column(),
            Output::Screen => self.screen.column(),
        }
    }

    fn shows_screen(&self) -> bool {
        matches!(self.output, Output::Screen)
    }

    /// Switches to the screen if the host can show one. Returns whether the screen is in use.
    pub fn use_screen(&mut self, host: &dyn Host) -> bool {
        if !self.shows_screen() && host.can_animate() {
            self.output = Output::Screen;
            self.screen.start_scrollback();
        }
        self.has_changed = true;
        self.shows_screen()
    }

    /// Prints characters of code page 437, and acts on the control characters among them.
    pub fn print(&mut self, codes: &[u8], host: &mut dyn Host) {
        for &code in codes {
            match code {
                b'\n' | b'\r' => self.end_line(),
                b'\t' => {
                    for _ in self.column() % TAB_WIDTH..TAB_WIDTH {
                        self.put(b' ');
                    }
                }
                BELL => {}
                HOME | FORM_FEED | CURSOR_RIGHT..=CURSOR_DOWN if !self.shows_screen() => {}
                HOME => self.screen.move_to(0, 0),
                FORM_FEED => self.screen.clear(),
                CURSOR_RIGHT => self.screen.move_right(),
                CURSOR_LEFT => self.screen.move_left(),
                CURSOR_UP => self.screen.move_up(),
                CURSOR_DOWN => self.screen.move_down(),
                _ => self.put(code),
            }
        }
        self.has_changed = true;
        if let Output::Stream(stream) = &mut self.output {
            stream.flush(host);
        }
    }

    fn put(&mut self, code: u8) {
        let glyph = self.screen.put(code);
        if let Output::Stream(stream) = &mut self.output {
            stream.put(glyph);
        }
    }

    fn end_line(&mut self) {
        self.screen.end_line();
        if let Output::Stream(stream) = &mut self.output {
            stream.end_line();
        }
    }

    /// Prints an item of PRINT. On the screen, one that would not fit in the row starts the next.
    pub fn print_item(&mut self, codes: &[u8], host: &mut dyn Host) {
        if self.shows_screen() {
            let first_line = codes.iter().take_while(|code| !b"\r\n".contains(code));
            self.screen.make_room_for(first_line.filter(|&&code| code >= b' ').count());
        }
        self.print(codes, host);
    }

    /// Prints a message on a line of its own.
    pub fn print_apart(&mut self, text: &str, host: &mut dyn Host) {
        let line_break = if self.column() == 0 { "" } else { "\n" };
        self.print(&encode(&format!("{line_break}{text}\n")), host);
    }

    /// Does the work of a comma in PRINT.
    pub fn go_to_next_zone(&mut self, host: &mut dyn Host) {
        let next = (self.column() / ZONE_WIDTH + 1) * ZONE_WIDTH;
        if next + ZONE_WIDTH > self.width() {
            self.print(b"\n", host);
        } else {
            self.go_to_column(next, host);
        }
    }

    /// Prints spaces up to a column, in the next line if this one is already past it.
    pub fn go_to_column(&mut self, column: usize, host: &mut dyn Host) {
        if self.column() > column {
            self.print(b"\n", host);
        }
        self.print(&vec![b' '; column.saturating_sub(self.column())], host);
    }

    /// Puts a line that the user typed on the screen. In the stream the terminal has echoed it,
    /// Enter and all.
    pub fn echo(&mut self, line: &[u8], ends_line: bool) {
        for &code in line {
            self.screen.put(code);
        }
        if ends_line || !self.shows_screen() {
            self.screen.end_line();
        }
        self.note_enter();
        self.has_changed = true;
    }

    /// Records that the user has pressed Enter, so that the terminal is at the start of a line.
    pub fn note_enter(&mut self) {
        if let Output::Stream(stream) = &mut self.output {
            stream.reset_column();
        }
    }

    /// Brings the host's picture of the screen up to date.
    pub fn refresh(&mut self, awaits_user: bool, host: &mut dyn Host) {
        if !self.shows_screen() || !(self.has_changed || awaits_user) {
            return;
        }
        self.has_changed = false;
        self.screen.update_visible_cursor(awaits_user);
        let contents = self.screen.contents();
        host.animate(Frame::Text(contents));
        if awaits_user && self.shown_rows.as_ref() != Some(&contents.rows) {
            self.shown_rows = Some(contents.rows.clone());
            let snapshot = TextScreen { rows: contents.rows.clone(), ..TextScreen::default() };
            host.show(&Panel::Text { screen: Box::new(snapshot), is_last: false });
        }
    }

    /// Shows the screen a last time, since the run has stopped and the prompt takes its place.
    pub fn leave(&mut self, host: &mut dyn Host) {
        if self.shows_screen() {
            let snapshot = self.screen.contents().clone();
            host.show(&Panel::Text { screen: Box::new(snapshot), is_last: true });
            self.screen.clear_scrollback();
            self.has_changed = true;
        }
    }
}
