//! Shows a program that has pixels and a keypad: draws its frames, paces them, and reads its keys.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::alt_screen::AltScreen;
use super::canvas::{Canvas, CellStyle};
use super::keypad::{Keypad, LAYOUT};
use super::pixels::{Glyphs, Layout};
use crate::console::ConsoleError;
use crate::console::output::{colour_is_wanted, window};
use crate::console::terminal::keys::{self, Input};
use crate::diagnostic::printable;
use crate::machine::{FRAME, Key, Picture};

/// A pixel is lit if it was lit in any of this many frames. That hides the flicker of a sprite that
/// is erased and drawn again.
const FRAMES_BLENDED: usize = 3;
/// The speeds that + and - step through, in per cent.
const SPEEDS: [u32; 9] = [25, 50, 75, 100, 150, 200, 300, 400, 800];
/// A program that falls further behind than this does not run faster to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(100);
/// During a pause, a signal is checked for this often.
const PAUSED_POLL_INTERVAL: Duration = Duration::from_millis(200);

/// The width of the legend, and where its parts start within it. The keyboard's keys come first.
const LEGEND_COLUMNS: usize = 58;
const LEGEND_IS_COLUMN: usize = 8;
const LEGEND_DIGITS_COLUMN: usize = 11;
const LEGEND_CONTROLS_COLUMN: usize = 22;
const ENDED: &str = "THE PROGRAM HAS ENDED: Enter leaves";

/// What the program is doing, as far as the user needs to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ProgramState {
    Running,
    AwaitsKey,
    Finished,
}

/// The full-window view of a program that draws pixels, with a legend of its keys.
pub struct KeypadView {
    alt_screen: AltScreen,
    /// The frames to blend, the newest first.
    frames: VecDeque<Picture>,
    needs_redraw: bool,
    keypad: Keypad,
    began: Instant,
    /// The sixtieths of a second since `began` that the keypad has been told of.
    ticks: u64,
    /// When the next frame is due.
    next_frame: Instant,
    /// One of [`SPEEDS`].
    speed: u32,
    is_paused: bool,
    pub is_muted: bool,
    /// The latest remark, which is shown under the legend.
    remark: String,
    /// Whether the user has pressed a key for the program, so that more may be on their way.
    has_been_played: bool,
    state: ProgramState,
}

impl KeypadView {
    /// `has_releases` says whether the terminal is already known to report key releases.
    pub fn new(is_muted: bool, has_releases: bool) -> Self {
        Self {
            alt_screen: AltScreen::enter(true),
            frames: VecDeque::new(),
            needs_redraw: true,
            keypad: Keypad::new(has_releases),
            began: Instant::now(),
            ticks: 0,
            next_frame: Instant::now(),
            speed: 100,
            is_paused: false,
            is_muted,
            remark: String::new(),
            has_been_played: false,
            state: ProgramState::Running,
        }
    }

    /// Whether the terminal has shown that it reports key releases.
    pub fn has_releases(&self) -> bool {
        self.keypad.has_releases
    }

    /// The next press or release for the machine.
    pub fn next_key(&mut self) -> Option<Key> {
        self.keypad.events.pop_front()
    }

    pub fn show_remark(&mut self, text: &str) {
        self.remark = printable(text).into_owned();
        self.needs_redraw = true;
    }

    pub fn show(&mut self, picture: &Picture) {
        self.needs_redraw |= self.frames.iter().any(|frame| frame != picture);
        self.frames.retain(|frame| frame.size() == picture.size());
        self.frames.push_front(picture.clone());
        self.frames.truncate(FRAMES_BLENDED);
        self.draw();
    }

    pub fn set_awaits_key(&mut self, awaits_key: bool) {
        let state = if awaits_key { ProgramState::AwaitsKey } else { ProgramState::Running };
        if state != self.state {
            self.state = state;
            self.needs_redraw = true;
        }
        self.draw();
    }

    /// Keeps a game's last picture in view until the user presses Enter or Esc. Otherwise the keys
    /// that they are still pressing would go to the shell.
    pub fn show_until_dismissed(&mut self, picture: &Picture) {
        if !self.has_been_played {
            return;
        }
        self.state = ProgramState::Finished;
        self.frames.clear();
        self.needs_redraw = true;
        self.show(picture);
        loop {
            match keys::next_input(PAUSED_POLL_INTERVAL) {
                Ok(Some(Input::Key(Key::ESCAPE | Key::Press('\r')))) | Err(_) => return,
                Ok(Some(Input::Resize)) => self.handle_input(Input::Resize),
                Ok(_) => {}
            }
        }
    }

    /// Handles the keys that have come in the middle of a long frame, since Ctrl-C is one of them.
    pub fn poll_input(&mut self) -> Result<(), ConsoleError> {
        while let Some(input) = keys::next_input(Duration::ZERO)? {
            self.handle_input(input);
        }
        Ok(())
    }

    /// Handles keys until the next frame is due, which at normal speed is `frame_time` after the
    /// last. An error from `check_interrupt` ends the wait.
    pub fn wait_for_next_frame(
        &mut self,
        frame_time: Duration,
        mut check_interrupt: impl FnMut() -> Result<(), ConsoleError>,
    ) -> Result<(), ConsoleError> {
        self.next_frame += frame_time * 100 / self.speed;
        loop {
            check_interrupt()?;
            let time_left = self.next_frame.saturating_duration_since(Instant::now());
            let timeout = if self.is_paused { PAUSED_POLL_INTERVAL } else { time_left };
            match keys::next_input(timeout)? {
                Some(input) => self.handle_input(input),
                None if self.is_paused => {}
                None => break,
            }
        }
        if self.next_frame.elapsed() > LONGEST_LAG {
            self.next_frame = Instant::now();
        }
        self.tick_keypad();
        Ok(())
    }

    /// Tells the keypad how much real time has passed, so that it can release keys.
    fn tick_keypad(&mut self) {
        let ticks = (self.began.elapsed().as_nanos() / FRAME.as_nanos()) as u64;
        self.keypad.tick(ticks - self.ticks);
        self.ticks = ticks;
        self.needs_redraw |= !self.keypad.events.is_empty();
    }

    fn handle_input(&mut self, input: Input) {
        match input.on_us_layout() {
            Input::Resize => self.alt_screen.invalidate(),
            Input::Other => return,
            Input::Key(key @ (Key::ESCAPE | Key::BACKSPACE)) => {
                self.keypad.events.push_back(key);
                self.is_paused = false;
            }
            Input::Key(Key::Press('p' | 'P' | ' ')) => self.is_paused = !self.is_paused,
            Input::Key(Key::Press('m' | 'M')) => self.is_muted = !self.is_muted,
            Input::Key(Key::Press('+' | '=')) => {
                let faster = SPEEDS.into_iter().find(|&speed| speed > self.speed);
                self.speed = faster.unwrap_or(self.speed);
            }
            Input::Key(Key::Press('-' | '_')) => {
                let slower = SPEEDS.into_iter().rfind(|&speed| speed < self.speed);
                self.speed = slower.unwrap_or(self.speed);
            }
            Input::Key(Key::Press(key)) | Input::Repeat(key) => {
                if !self.is_paused {
                    self.has_been_played = true;
                    self.keypad.press(key);
                }
            }
            Input::Key(Key::Release(key)) => self.keypad.release(key),
        }
        self.needs_redraw = true;
        self.draw();
    }

    /// Brings the window up to date, if there is a picture and anything has changed.
    fn draw(&mut self) {
        if self.needs_redraw
            && let Some(newest) = self.frames.front()
        {
            let canvas = self.render(newest.size());
            self.needs_redraw = false;
            self.alt_screen.draw(canvas);
        }
    }

    /// The picture is made as large as leaves one row free. Its border and the full legend are
    /// drawn only if there is still room for them.
    fn render(&self, picture_size: (usize, usize)) -> Canvas {
        let (columns, rows) = window();
        let mut canvas = Canvas::new(columns, rows);
        let Some(glyphs) = Glyphs::largest_fitting(picture_size, columns, rows.saturating_sub(1))
        else {
            let (width, height) = Glyphs::Braille.extent(picture_size);
            canvas.write(0, 0, &format!("Enlarge to {width}x{}", height + 1), CellStyle::PLAIN);
            return canvas;
        };
        let (width, height) = glyphs.extent(picture_size);
        let has_border = width + 2 <= columns && height + 3 <= rows;
        let layout = Layout {
            left: (columns - width) / 2,
            top: usize::from(has_border),
            picture_size,
            has_border,
            has_colour: colour_is_wanted(),
        };
        glyphs.draw(&mut canvas, layout, &|x, y| self.blended_pixel(x, y));

        let mut row = if has_border { height + 2 } else { height };
        if row + LAYOUT.len() <= rows && LEGEND_COLUMNS <= columns {
            self.draw_legend(&mut canvas, (columns - LEGEND_COLUMNS) / 2, row);
            row += LAYOUT.len();
        } else {
            let status = self.status_line();
            canvas.write(columns.saturating_sub(status.len()) / 2, row, &status, CellStyle::PLAIN);
            row += 1;
        }
        canvas.write(layout.left, row, &self.remark, CellStyle::PLAIN);
        canvas
    }

    /// The colour of a pixel in the newest frame in which it is lit.
    fn blended_pixel(&self, x: usize, y: usize) -> u8 {
        self.frames.iter().map(|frame| frame.pixel(x, y)).find(|&colour| colour > 0).unwrap_or(0)
    }

    /// The one row that stands in for the legend in a small window.
    fn status_line(&self) -> String {
        let state = match self.state {
            ProgramState::Finished => return ENDED.to_owned(),
            _ if self.is_paused => "PAUSED: P goes on",
            ProgramState::AwaitsKey => "PRESS A KEY",
            ProgramState::Running => "Esc leaves",
        };
        let speed = self.speed;
        format!("{state}  keys 1234 QWER ASDF ZXCV  P pause  Bksp reset  +- {speed}%  M sound")
    }

    /// Draws the keyboard's keys, the keypad's digits and the controls, side by side.
    fn draw_legend(&self, canvas: &mut Canvas, left: usize, top: usize) {
        for (row, (keys, digits)) in (top..).zip(LAYOUT) {
            for (index, (key, digit)) in keys.chars().zip(digits.chars()).enumerate() {
                let column = left + 2 * index;
                let is_down = self.keypad.is_down(digit);
                let style = if is_down { CellStyle::REVERSE } else { CellStyle::PLAIN };
                canvas.write(column, row, &key.to_string(), style);
                canvas.write(column + LEGEND_DIGITS_COLUMN, row, &digit.to_string(), style);
            }
        }
        canvas.write(left + LEGEND_IS_COLUMN, top + 1, "is", CellStyle::DIM);
        for (row, text) in (top..).zip(self.controls()) {
            canvas.write(left + LEGEND_CONTROLS_COLUMN, row, &text, CellStyle::PLAIN);
        }
    }

    /// The rows at the right of the legend.
    fn controls(&self) -> [String; LAYOUT.len()] {
        let pause = if self.is_paused { "PAUSED" } else { "pause" };
        let sound = if self.is_muted { "off" } else { "on" };
        let state = match self.state {
            ProgramState::Running => "The arrows are W A S D",
            ProgramState::AwaitsKey => "THE PROGRAM WAITS FOR A KEY",
            ProgramState::Finished => ENDED,
        };
        [
            "Esc  leave     Backspace  reset".to_owned(),
            format!("P    {pause:10}+ -        speed {}%", self.speed),
            format!("M    sound {sound}"),
            state.to_owned(),
        ]
    }
}
