//! Screens that a program draws on in real time, and that fill the window while it runs.

pub mod alt_screen;
mod canvas;
mod keypad;
mod keypad_view;
mod pixels;
mod text_view;

use std::collections::VecDeque;
use std::time::Duration;

use keypad_view::KeypadView;
pub use pixels::picture_as_lines;
use text_view::TextView;
pub use text_view::screen_as_lines;

use crate::console::{ConsoleError, Output};
use crate::machine::Frame;

/// Of the remarks made while a live screen shows, such as TRON's, the last so many are kept.
const MAX_REMARKS_HELD: usize = 1_000;

/// The view that has the window, if any, and what must outlast it.
#[derive(Default)]
pub struct LiveScreens {
    /// For a program that draws pixels.
    pub keypad_view: Option<KeypadView>,
    /// For a program that draws characters.
    pub text_view: Option<TextView>,
    /// Remarks that wait for the scrolling text to come back.
    held_remarks: VecDeque<String>,
    /// Whether an earlier keypad view found that the terminal reports key releases.
    has_key_releases: bool,
}

impl LiveScreens {
    pub fn is_active(&self) -> bool {
        self.keypad_view.is_some() || self.text_view.is_some()
    }

    /// Draws a frame. The first one opens its view, and `is_muted` is how that starts.
    pub fn show(&mut self, frame: Frame<'_>, is_muted: bool) {
        match frame {
            Frame::Pixels(picture) => {
                let open = || KeypadView::new(is_muted, self.has_key_releases);
                self.keypad_view.get_or_insert_with(open).show(picture);
            }
            Frame::Text(screen) => self.text_view.get_or_insert_with(TextView::new).show(screen),
        }
    }

    /// Keeps a remark for [`Self::leave`]. A keypad view also shows the latest one at once.
    pub fn hold_remark(&mut self, text: &str) {
        if let Some(view) = &mut self.keypad_view {
            view.show_remark(text);
        }
        self.held_remarks.push_back(text.to_owned());
        if self.held_remarks.len() > MAX_REMARKS_HELD {
            self.held_remarks.pop_front();
        }
    }

    /// Handles the input that is waiting. In raw mode Ctrl-C comes this way too.
    pub fn poll_input(&mut self) -> Result<(), ConsoleError> {
        if let Some(view) = &mut self.text_view {
            view.poll_input(Duration::ZERO)?;
        }
        if let Some(view) = &mut self.keypad_view {
            view.poll_input()?;
        }
        Ok(())
    }

    /// Closes any view, and then writes the remarks that were held.
    pub fn leave(&mut self, output: &mut Output) {
        if let Some(view) = self.keypad_view.take() {
            self.has_key_releases = view.has_releases();
        }
        self.text_view = None;
        for remark in self.held_remarks.drain(..) {
            output.remark(&remark);
        }
    }
}
