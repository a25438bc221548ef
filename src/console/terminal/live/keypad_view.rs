//! Plays a program of pixels and keypad: draws its frames, paces them, and takes the player's keys.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::canvas::{Canvas, Look};
use super::keypad::{Keypad, LAYOUT};
use super::pixels::{Glyphs, Layout};
use super::stage::Stage;
use crate::console::ConsoleError;
use crate::console::output::{colour_is_wanted, window};
use crate::console::terminal::keys::{self, Input};
use crate::diagnostic::printable;
use crate::machine::{FRAME, Key, Picture};

/// A pixel is lit if it was in any of this many frames, which hides the gap between a sprite's
/// being erased and drawn again.
const FRAMES_BLENDED: usize = 3;
/// In per cent.
const SPEEDS: [u32; 9] = [25, 50, 75, 100, 150, 200, 300, 400, 800];
/// Frames that are later than this are not made up for.
const MOST_LATENESS: Duration = Duration::from_millis(100);
/// While paused, a signal is noticed within this time.
const PAUSED_HEARTBEAT: Duration = Duration::from_millis(200);
const LEGEND_COLUMNS: usize = 58;

/// What the program is doing, as far as the player needs to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    AwaitsKey,
    Finished,
}

pub struct Player {
    stage: Stage,
    /// The newest first.
    frames: VecDeque<Picture>,
    /// Whether anything but the picture has changed since it was drawn.
    is_stale: bool,
    keypad: Keypad,
    began: Instant,
    ticks: u64,
    next_frame: Instant,
    speed: u32,
    is_paused: bool,
    pub is_muted: bool,
    remark: String,
    /// Whether any key of the keypad has been pressed, so that more may be on their way.
    is_played: bool,
    state: State,
}

impl Player {
    /// `has_releases` is what the last player found out about the terminal.
    pub fn new(is_muted: bool, has_releases: bool) -> Self {
        let mut keypad = Keypad::default();
        keypad.has_releases = has_releases;
        Self {
            stage: Stage::enter(true),
            frames: VecDeque::new(),
            is_stale: true,
            keypad,
            began: Instant::now(),
            ticks: 0,
            next_frame: Instant::now(),
            speed: 100,
            is_paused: false,
            is_muted,
            remark: String::new(),
            is_played: false,
            state: State::Running,
        }
    }

    pub fn has_releases(&self) -> bool {
        self.keypad.has_releases
    }

    pub fn next_key(&mut self) -> Option<Key> {
        self.keypad.events.pop_front()
    }

    pub fn show_remark(&mut self, text: &str) {
        self.remark = printable(text).into_owned();
        self.is_stale = true;
    }

    pub fn show(&mut self, picture: &Picture) {
        self.is_stale |= self.frames.iter().any(|frame| frame != picture);
        self.frames.retain(|frame| frame.size() == picture.size());
        self.frames.push_front(picture.clone());
        self.frames.truncate(FRAMES_BLENDED);
        self.draw();
    }

    pub fn note_waiting(&mut self, awaits_key: bool) {
        let state = if awaits_key { State::AwaitsKey } else { State::Running };
        self.is_stale |= std::mem::replace(&mut self.state, state) != state;
        self.draw();
    }

    /// Keeps a game's last picture until the player leaves, or their next keys would go to the
    /// shell.
    pub fn hold(&mut self, picture: &Picture) {
        if !self.is_played {
            return;
        }
        self.state = State::Finished;
        self.frames.clear();
        self.is_stale = true;
        self.show(picture);
        loop {
            match keys::next_input(PAUSED_HEARTBEAT) {
                Ok(Some(Input::Key(Key::ESCAPE | Key::Press('\r')))) | Err(_) => return,
                Ok(Some(Input::Resize)) => self.take(Input::Resize),
                Ok(_) => {}
            }
        }
    }

    /// Takes the keys that have come in the middle of a long frame, since Ctrl-C is one of them.
    pub fn listen(&mut self) -> Result<(), ConsoleError> {
        while let Some(input) = keys::next_input(Duration::ZERO)? {
            self.take(input);
        }
        Ok(())
    }

    /// Takes keys until the next frame is due. `check` says whether the run must stop.
    pub fn pace(
        &mut self,
        time: Duration,
        mut check: impl FnMut() -> Result<(), ConsoleError>,
    ) -> Result<(), ConsoleError> {
        self.next_frame += time * 100 / self.speed;
        loop {
            check()?;
            let left = self.next_frame.saturating_duration_since(Instant::now());
            match keys::next_input(if self.is_paused { PAUSED_HEARTBEAT } else { left })? {
                Some(input) => self.take(input),
                None if self.is_paused => {}
                None => break,
            }
        }
        if self.next_frame.elapsed() > MOST_LATENESS {
            self.next_frame = Instant::now();
        }
        let ticks = (self.began.elapsed().as_nanos() / FRAME.as_nanos()) as u64;
        self.keypad.tick(ticks - std::mem::replace(&mut self.ticks, ticks));
        self.is_stale |= !self.keypad.events.is_empty();
        Ok(())
    }

    fn take(&mut self, input: Input) {
        let input = match input {
            Input::Key(Key::Press(key)) => Input::Key(Key::Press(keys::in_same_place(key))),
            Input::Key(Key::Release(key)) => Input::Key(Key::Release(keys::in_same_place(key))),
            Input::Repeat(key) => Input::Repeat(keys::in_same_place(key)),
            other => other,
        };
        match input {
            Input::Resize => self.stage.forget_drawing(),
            Input::Other => return,
            Input::Key(key @ (Key::ESCAPE | Key::BACKSPACE)) => {
                self.keypad.events.push_back(key);
                self.is_paused = false;
            }
            Input::Key(Key::Press('p' | 'P' | ' ')) => self.is_paused ^= true,
            Input::Key(Key::Press('m' | 'M')) => self.is_muted ^= true,
            Input::Key(Key::Press('+' | '=')) => {
                self.speed = SPEEDS.into_iter().find(|&it| it > self.speed).unwrap_or(self.speed)
            }
            Input::Key(Key::Press('-' | '_')) => {
                self.speed = SPEEDS.into_iter().rfind(|&it| it < self.speed).unwrap_or(self.speed)
            }
            Input::Key(Key::Press(key)) | Input::Repeat(key) if !self.is_paused => {
                self.is_played = true;
                self.keypad.press(key);
            }
            Input::Key(Key::Release(key)) => self.keypad.release(key),
            Input::Key(Key::Press(_)) | Input::Repeat(_) => {}
        }
        self.is_stale = true;
        self.draw();
    }

    fn draw(&mut self) {
        let Some(size) =
            self.frames.front().map(Picture::size).filter(|_| std::mem::take(&mut self.is_stale))
        else {
            return;
        };
        let (columns, rows) = window();
        let mut canvas = Canvas::new((columns, rows));
        // The picture comes first. The frame and the full legend get what it leaves.
        let Some(glyphs) = Glyphs::fitting(size, (columns, rows.saturating_sub(1))) else {
            let (across, down) = Glyphs::Braille.extent(size);
            canvas.write(0, 0, &format!("Enlarge to {across}x{}", down + 1), Look::default());
            return self.stage.draw(canvas);
        };
        let (across, down) = glyphs.extent(size);
        let has_frame = across + 2 <= columns && down + 3 <= rows;
        let origin = ((columns - across) / 2, usize::from(has_frame));
        let pixel = |x: usize, y: usize| {
            self.frames.iter().map(|frame| frame.pixel(x, y)).find(|&it| it > 0).unwrap_or(0)
        };
        glyphs.draw(
            &mut canvas,
            Layout { origin, picture: size, has_frame, has_colour: colour_is_wanted() },
            &pixel,
        );

        let below = down + 2 * usize::from(has_frame);
        let has_legend = below + LAYOUT.len() <= rows && LEGEND_COLUMNS <= columns;
        if has_legend {
            self.draw_legend(&mut canvas, (columns - LEGEND_COLUMNS) / 2, below);
        } else {
            let state = match self.state {
                _ if self.is_paused => "PAUSED: P goes on",
                State::AwaitsKey => "PRESS A KEY",
                State::Running | State::Finished => "Esc leaves",
            };
            let brief = match self.state {
                State::Finished => "THE PROGRAM HAS ENDED: Enter leaves".to_owned(),
                _ => format!(
                    "{state}  keys 1234 QWER ASDF ZXCV  P pause  Bksp reset  +- {}%  M sound",
                    self.speed
                ),
            };
            canvas.write(columns.saturating_sub(brief.len()) / 2, below, &brief, Look::default());
        }
        canvas.write(
            origin.0,
            below + if has_legend { LAYOUT.len() } else { 1 },
            &self.remark,
            Look::default(),
        );
        self.stage.draw(canvas);
    }

    fn draw_legend(&self, canvas: &mut Canvas, left: usize, top: usize) {
        let sound = if self.is_muted { "off" } else { "on" };
        let controls = [
            "Esc  leave     Backspace  reset".to_owned(),
            format!(
                "P    {:10}+ -        speed {}%",
                if self.is_paused { "PAUSED" } else { "pause" },
                self.speed
            ),
            format!("M    sound {sound}"),
            match self.state {
                State::Running => "The arrows are W A S D",
                State::AwaitsKey => "THE PROGRAM WAITS FOR A KEY",
                State::Finished => "THE PROGRAM HAS ENDED: Enter leaves",
            }
            .to_owned(),
        ];
        for ((row, (keys, digits)), control) in (top..).zip(LAYOUT).zip(controls) {
            for ((column, key), digit) in (left..).step_by(2).zip(keys.chars()).zip(digits.chars())
            {
                let look = if self.keypad.is_down(digit) { Look::REVERSE } else { Look::default() };
                canvas.write(column, row, &key.to_string(), look);
                canvas.write(column + 11, row, &digit.to_string(), look);
            }
            canvas.write(left + 8, row, if row == top + 1 { "is" } else { "" }, Look::DIM);
            canvas.write(left + 22, row, &control, Look::default());
        }
    }
}
