//! The keyboard of a machine with a keypad: its keys, and those that pause it and set its speed.

use std::time::{Duration, Instant};

use super::held_keys::HeldKeys;
use super::legend::{Legend, ProgramState};
use crate::console::terminal::keys::Input;
use crate::machine::{FRAME, Key, KeyCode, Keypad};

/// The speeds that + and - step through, in per cent.
const SPEEDS: [u32; 9] = [25, 50, 75, 100, 150, 200, 300, 400, 800];
/// A program that falls further behind than this does not run faster to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(100);
/// In the order of [`Keypad::arrows`].
const ARROWS: [KeyCode; 4] = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];

/// Turns a terminal's keys into a keypad's, and paces the program's frames.
pub struct Player {
    /// The state of play, which is also what the user is shown of it.
    pub legend: Legend,
    /// What is inside the machine, as lines of text.
    pub inside: Vec<String>,
    pub keys: HeldKeys,
    began: Instant,
    /// When the next frame is due.
    next_frame: Instant,
    /// Whether the user has pressed a key for the program, so that more may be on their way.
    pub has_been_played: bool,
}

impl Player {
    /// `has_releases` says whether the terminal is already known to report key releases.
    pub fn new(keypad: &'static Keypad, is_muted: bool, has_releases: bool) -> Self {
        Self {
            legend: Legend {
                keypad,
                keys_down: String::new(),
                keys_asked: None,
                shows_inside: false,
                state: ProgramState::Running,
                is_paused: false,
                is_muted,
                speed: 100,
                remark: String::new(),
            },
            inside: Vec::new(),
            keys: HeldKeys::new(has_releases),
            began: Instant::now(),
            next_frame: Instant::now(),
            has_been_played: false,
        }
    }

    /// Makes the next frame due `frame_time` after the last, at normal speed.
    pub fn schedule_frame(&mut self, frame_time: Duration) {
        self.next_frame += frame_time * 100 / self.legend.speed;
    }

    /// The time until the next frame. `None` during a pause.
    pub fn time_to_frame(&self) -> Option<Duration> {
        if self.legend.is_paused {
            return None;
        }
        Some(self.next_frame.saturating_duration_since(Instant::now()))
    }

    /// Takes note of the real time that has passed, which releases keys.
    pub fn catch_up(&mut self) {
        if self.next_frame.elapsed() > LONGEST_LAG {
            self.next_frame = Instant::now();
        }
        self.keys.advance_to((self.began.elapsed().as_nanos() / FRAME.as_nanos()) as u64);
        self.legend.keys_down = self.keys.down();
    }

    pub fn handle(&mut self, input: Input) {
        match input.on_us_layout() {
            Input::Key(Key::Press(key)) if self.keypad_key(key).is_none() => self.control(key),
            Input::Key(Key::Press(key)) | Input::Repeat(key) if !self.legend.is_paused => {
                self.has_been_played = true;
                if let Some(key) = self.keypad_key(key) {
                    self.keys.press(key);
                }
            }
            Input::Key(Key::Release(key)) => {
                self.keys.has_releases = true;
                if let Some(key) = self.keypad_key(key) {
                    self.keys.release(key);
                }
            }
            Input::Key(Key::Press(_)) | Input::Repeat(_) | Input::Resize | Input::Other => {}
        }
        self.legend.keys_down = self.keys.down();
    }

    /// Acts on a key that is not on the keypad.
    fn control(&mut self, key: char) {
        let legend = &mut self.legend;
        let press = Key::Press(key);
        if legend.keypad.controls.iter().any(|&(code, _)| code == press.code()) {
            self.keys.events.push_back(press);
            legend.is_paused = false;
            return;
        }
        match key {
            'p' | 'P' | ' ' => legend.is_paused = !legend.is_paused,
            'm' | 'M' => legend.is_muted = !legend.is_muted,
            'i' | 'I' => legend.shows_inside = !legend.shows_inside,
            '+' | '=' => {
                let faster = SPEEDS.into_iter().find(|&speed| speed > legend.speed);
                legend.speed = faster.unwrap_or(legend.speed);
            }
            '-' | '_' => {
                let slower = SPEEDS.into_iter().rfind(|&speed| speed < legend.speed);
                legend.speed = slower.unwrap_or(legend.speed);
            }
            _ => self.has_been_played |= !legend.is_paused,
        }
    }

    /// The keypad's key that a key of the keyboard stands for.
    fn keypad_key(&self, typed: char) -> Option<char> {
        let keypad = self.legend.keypad;
        if let Some(index) = ARROWS.iter().position(|&arrow| arrow == Key::Press(typed).code()) {
            return keypad.arrows.get(index).copied();
        }
        keypad.keys().find(|(_, place)| place.eq_ignore_ascii_case(&typed)).map(|(key, _)| key)
    }
}
