//! Where PRINT goes. The screen is always kept, and is all that a program can read back. The host
//! is shown a stream of text, which is a copy. If the host can animate, the first statement that
//! needs a screen ends the stream, and the host is shown the screen from then on.

mod page;
mod screen;
mod stream;

pub use page::{BELL, Page};
pub use screen::ROWS;
use screen::Screen;
use stream::Stream;

use crate::machine::{Frame, Host, Panel, Picture, TextCell, TextScreen};

/// A program's output, and what the host has seen of it.
pub struct Display {
    pub screen: Screen,
    /// `None` once the host is shown the screen.
    stream: Option<Stream>,
    /// Whether the host's live picture of the screen is out of date.
    has_changed: bool,
    /// The rows that the host was last shown while the program waited for its user.
    shown_rows: Option<Vec<Vec<TextCell>>>,
    /// The screen as the program left it, if a message has closed the run.
    before_message: Option<TextScreen>,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            screen: Screen::default(),
            stream: Some(Stream::default()),
            has_changed: false,
            shown_rows: None,
            before_message: None,
        }
    }
}

impl Display {
    fn shows_screen(&self) -> bool {
        self.stream.is_none()
    }

    /// The screen, for a statement whose effect a stream cannot show.
    pub fn use_screen(&mut self, host: &dyn Host) -> &mut Screen {
        if !self.shows_screen() && host.can_animate() {
            self.stream = None;
            self.screen.start_scrollback();
        }
        self.has_changed = true;
        &mut self.screen
    }

    /// Does the same to the screen and to the stream.
    pub fn write(&mut self, host: &mut dyn Host, action: impl Fn(&mut dyn Page)) {
        action(&mut self.screen);
        self.has_changed = true;
        if let Some(stream) = &mut self.stream {
            action(stream);
            stream.flush(host);
        }
    }

    pub fn print(&mut self, codes: &[u8], host: &mut dyn Host) {
        self.write(host, |page| page.print(codes));
    }

    /// Prints the message that ends a run, from the start of a line.
    pub fn print_closing_message(&mut self, codes: &[u8], host: &mut dyn Host) {
        self.before_message = Some(self.screen.contents().clone());
        self.write(host, |page| {
            page.go_to_column(0);
            page.print(codes);
        });
    }

    /// Puts a line that the user typed on the screen. In the stream the terminal has echoed it,
    /// Enter and all.
    pub fn echo(&mut self, line: &[u8], ends_line: bool) {
        for &code in line {
            self.screen.put(code);
        }
        if ends_line {
            self.screen.end_line();
        }
        self.note_enter();
        self.has_changed = true;
    }

    /// Goes on with a run that had stopped.
    pub fn resume(&mut self) {
        self.before_message = None;
        self.note_enter();
    }

    /// Records that the user has pressed Enter, so that the terminal is at the start of a line.
    fn note_enter(&mut self) {
        if let Some(stream) = &mut self.stream {
            stream.reset_column();
        }
    }

    /// What the program has put on the screen, without any message that closed the run.
    pub fn screenshot(&self) -> Picture {
        self.before_message.as_ref().unwrap_or(self.screen.contents()).picture()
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
