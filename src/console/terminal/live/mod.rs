//! Screens that a program draws on in real time, and that fill the window while it runs.
//!
//! A `view` has the latest frame, and gives keys to a `typist` or a `player`, as the machine's
//! keyboard requires. It hands each `page` to the `painter`, which lays it out for the window and
//! writes what has changed.

pub mod alt_screen;
#[cfg(test)]
mod benchmark;
mod canvas;
mod characters;
mod held_keys;
mod legend;
mod page;
mod painter;
mod player;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod text;
mod text_over_pixels;
mod typist;
mod view;

use std::collections::VecDeque;

pub use characters::braille;
use legend::ProgramState;
pub use page::still;
use player::Player;
use typist::Typist;
use view::{Controls, View};

use super::graphics::{Abilities, Graphics};
use crate::console::Output;
use crate::diagnostic::printable;
use crate::machine::{Frame, Inspection, Keyboard};

/// Of the remarks made while a live screen shows, such as TRON's, the last so many are kept.
const MAX_REMARKS_HELD: usize = 1_000;

/// The view that has the window, if any, and what must outlast it.
#[derive(Default)]
pub struct LiveScreens {
    pub view: Option<View>,
    /// The keyboard of the machine that was started last.
    pub keyboard: Keyboard,
    pub graphics: Graphics,
    /// `None` until there are pixels to show, since asking the terminal takes time.
    abilities: Option<Abilities>,
    /// Remarks that wait for the scrolling text to come back.
    held_remarks: VecDeque<String>,
    /// Whether an earlier view found that the terminal reports key releases.
    has_key_releases: bool,
    /// Whether the last view was left with the inside of the machine showing.
    shows_inside: bool,
}

impl LiveScreens {
    pub fn is_active(&self) -> bool {
        self.view.is_some()
    }

    /// Whether the view is of a machine with a keypad, and if so whether its sound is off.
    pub fn is_muted(&mut self) -> Option<bool> {
        Some(self.view.as_mut()?.player()?.legend.is_muted)
    }

    /// Draws a frame. The first one opens the view, and `is_muted` is how that starts.
    pub fn show(&mut self, frame: Frame<'_>, is_muted: bool) {
        let view = self.view.get_or_insert_with(|| {
            View::open(match self.keyboard {
                Keyboard::Typing => Controls::Typing(Typist::default()),
                Keyboard::Keypad(keypad) => {
                    let mut player = Player::new(keypad, is_muted, self.has_key_releases);
                    player.legend.shows_inside = self.shows_inside;
                    Controls::Keypad(player)
                }
            })
        });
        let has_pixels = match frame {
            Frame::Pixels(_) => true,
            Frame::Text(screen) => screen.graphics().is_some(),
        };
        if has_pixels && self.abilities.is_none() {
            self.abilities = Some(self.graphics.ask_terminal());
            // The terminal may have printed the questions.
            view.painter.repaint();
        }
        view.painter.use_graphics(self.graphics, self.abilities.unwrap_or_default());
        view.show(frame);
    }

    /// Has a keypad's legend say whether the program waits for a key.
    pub fn set_awaits_key(&mut self, awaits_key: bool) {
        let state = if awaits_key { ProgramState::AwaitsKey } else { ProgramState::Running };
        if let Some(view) = &mut self.view
            && let Some(player) = view.player()
            && std::mem::replace(&mut player.legend.state, state) != state
        {
            view.refresh();
        }
    }

    /// Has a keypad's legend mark the keys that are asked for, and keeps the rest to be shown.
    pub fn inspect(&mut self, inspection: &Inspection) {
        if let Some(view) = &mut self.view
            && let Some(player) = view.player()
        {
            player.legend.keys_asked = Some(inspection.keys_asked.clone());
            player.inside.clone_from(&inspection.lines);
            view.refresh();
        }
    }

    /// Keeps a remark for [`Self::leave`]. A keypad's legend also shows the latest one.
    pub fn hold_remark(&mut self, text: &str) {
        if let Some(player) = self.view.as_mut().and_then(View::player) {
            player.legend.remark = printable(text).into_owned();
        }
        self.held_remarks.push_back(text.to_owned());
        if self.held_remarks.len() > MAX_REMARKS_HELD {
            self.held_remarks.pop_front();
        }
    }

    /// Closes any view, and then writes the remarks that were held.
    pub fn leave(&mut self, output: &mut Output) {
        if let Some(player) = self.view.as_mut().and_then(View::player) {
            self.has_key_releases = player.keys.has_releases;
            self.shows_inside = player.legend.shows_inside;
        }
        self.view = None;
        for remark in self.held_remarks.drain(..) {
            output.remark(&remark);
        }
    }
}
