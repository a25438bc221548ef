//! A program's screen in the whole window, with the keyboard that its machine has.

use std::time::Duration;

use super::legend::ProgramState;
use super::page::{Page, Screen};
use super::painter::Painter;
use super::player::Player;
use super::typist::Typist;
use crate::console::ConsoleError;
use crate::console::terminal::keys::{self, Input};
use crate::machine::{Frame, Key, KeyCode, Picture, TextScreen};
use crate::screen::Afterglow;

/// While nothing is due, a signal is checked for this often.
const IDLE_POLL_INTERVAL: Duration = Duration::from_millis(200);

/// What the terminal's keys go to.
pub enum Controls {
    Typing(Typist),
    Keypad(Player),
}

/// Any kind of screen goes with either kind of keyboard.
pub struct View {
    pub painter: Painter,
    pub controls: Controls,
    /// The latest frame.
    screen: Option<Screen>,
    afterglow: Afterglow,
}

impl View {
    pub fn open(controls: Controls) -> Self {
        let painter = Painter::start(matches!(controls, Controls::Keypad(_)));
        Self { painter, controls, screen: None, afterglow: Afterglow::default() }
    }

    pub fn show(&mut self, frame: Frame<'_>) {
        self.screen = Some(match frame {
            Frame::Pixels(picture) => Screen::Pixels(self.afterglow.blend(picture)),
            Frame::Text(screen) => Screen::Text(screen.without_scrollback()),
        });
        self.refresh();
    }

    /// The latest frame, if that is of characters.
    pub fn text(&self) -> Option<TextScreen> {
        if let Some(Screen::Text(screen)) = &self.screen { Some(screen.clone()) } else { None }
    }

    /// Brings the window up to date.
    pub fn refresh(&mut self) {
        let Some(screen) = self.screen.clone() else { return };
        self.painter.show(match &self.controls {
            Controls::Typing(typist) => {
                Page { screen, typed: typist.line.clone(), legend: None, inside: Vec::new() }
            }
            Controls::Keypad(player) => {
                // Lines that are hidden must not count as a change that has to be painted.
                let inside =
                    if player.legend.shows_inside { player.inside.clone() } else { Vec::new() };
                Page { screen, typed: None, legend: Some(player.legend.clone()), inside }
            }
        });
    }

    pub fn player(&mut self) -> Option<&mut Player> {
        match &mut self.controls {
            Controls::Typing(_) => None,
            Controls::Keypad(player) => Some(player),
        }
    }

    /// Waits up to `timeout` for input, and then handles all that is waiting. In raw mode Ctrl-C
    /// comes this way too. Returns whether there was any.
    pub fn poll_input(&mut self, mut timeout: Duration) -> Result<bool, ConsoleError> {
        let mut has_input = false;
        while let Some(input) = keys::next_input(timeout)? {
            has_input = true;
            timeout = Duration::ZERO;
            match (input, &mut self.controls) {
                (Input::Resize, _) => self.painter.repaint(),
                (input, Controls::Typing(typist)) => typist.handle(input),
                (input, Controls::Keypad(player)) => player.handle(input),
            }
        }
        if has_input {
            self.refresh();
        }
        Ok(has_input)
    }

    /// The next key for the machine, of those that have been read from the terminal.
    pub fn take_key(&mut self) -> Option<Key> {
        match &mut self.controls {
            Controls::Typing(typist) => typist.keys.pop_front(),
            Controls::Keypad(player) => player.keys.events.pop_front(),
        }
    }

    /// The next key, if one is waiting or comes within `timeout`.
    pub fn next_key(&mut self, timeout: Duration) -> Result<Option<Key>, ConsoleError> {
        if let Some(key) = self.take_key() {
            return Ok(Some(key));
        }
        self.poll_input(timeout)?;
        if let Some(player) = self.player() {
            player.catch_up();
        }
        Ok(self.take_key())
    }

    /// Edits the typed line, and returns it if it is finished. Otherwise this waits up to `timeout`
    /// for more keys.
    pub fn next_line(&mut self, timeout: Duration) -> Result<Option<String>, ConsoleError> {
        let Controls::Typing(typist) = &mut self.controls else { return Ok(None) };
        let before = typist.line.clone();
        if let Some(line) = typist.edit_line()? {
            return Ok(Some(line));
        }
        if typist.line != before {
            self.refresh();
        }
        self.poll_input(timeout)?;
        Ok(None)
    }

    /// Handles keys until a keypad's next frame is due, which at normal speed is `frame_time` after
    /// the last. An error from `check_interrupt` ends the wait.
    pub fn wait_for_next_frame(
        &mut self,
        frame_time: Duration,
        mut check_interrupt: impl FnMut() -> Result<(), ConsoleError>,
    ) -> Result<(), ConsoleError> {
        if let Some(player) = self.player() {
            player.schedule_frame(frame_time);
        }
        while let Some(player) = self.player() {
            let time_left = player.time_to_frame();
            check_interrupt()?;
            let has_input = self.poll_input(time_left.unwrap_or(IDLE_POLL_INTERVAL))?;
            if !has_input && time_left.is_some() {
                break;
            }
        }
        if let Some(player) = self.player() {
            player.catch_up();
        }
        Ok(())
    }

    /// Keeps a game's last picture in view until the user presses Enter or Esc. Otherwise the keys
    /// that they are still pressing would go to the shell.
    pub fn show_until_dismissed(&mut self, picture: &Picture) {
        let Some(player) = self.player().filter(|player| player.has_been_played) else { return };
        player.legend.state = ProgramState::Finished;
        self.afterglow = Afterglow::default();
        self.show(Frame::Pixels(picture));
        while let Ok(input) = keys::next_input(IDLE_POLL_INTERVAL) {
            match input {
                Some(Input::Key(key @ Key::Press(_)))
                    if matches!(key.code(), KeyCode::Escape | KeyCode::Enter) =>
                {
                    return;
                }
                Some(Input::Resize) => self.painter.repaint(),
                Some(_) | None => {}
            }
        }
    }
}
