//! The legend under the screen of a machine with a keypad: its keys, and the state of play.

use super::canvas::{Canvas, CellStyle};
use crate::machine::{KeyCode, Keypad};

/// The controls, at the right of the two grids of keys, take so many columns and rows.
const CONTROLS_COLUMNS: usize = 36;
const CONTROLS_ROWS: usize = 4;
/// Up to so many keys that a program asks for are named in words.
const KEYS_NAMED: usize = 8;
const BETWEEN_GRIDS: &str = "is ";
const ENDED: &str = "THE PROGRAM HAS ENDED: Enter leaves";

/// What the program is doing, as far as the user needs to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProgramState {
    Running,
    AwaitsKey,
    Finished,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Legend {
    pub keypad: &'static Keypad,
    pub keys_down: String,
    /// The keys that the program is asking for. `None` unless the machine can be looked into.
    pub keys_asked: Option<String>,
    pub shows_inside: bool,
    pub state: ProgramState,
    pub is_paused: bool,
    pub is_muted: bool,
    /// In per cent.
    pub speed: u32,
    /// The latest remark, which goes under the legend.
    pub remark: String,
}

impl Legend {
    /// The rows of the full legend, without the remark.
    pub fn rows(&self) -> usize {
        self.keypad.rows.len().max(CONTROLS_ROWS)
    }

    /// Draws it from row `top`, in full if it fits and else on one row. The remark starts at
    /// `remark_column`.
    pub fn draw(&self, canvas: &mut Canvas, top: usize, remark_column: usize) {
        let (columns, rows) = canvas.size();
        let full_width = self.controls_column() + CONTROLS_COLUMNS;
        let height = if top + self.rows() <= rows && full_width <= columns {
            self.draw_in_full(canvas, (columns - full_width) / 2, top);
            self.rows()
        } else {
            let status = self.status_line();
            canvas.write(columns.saturating_sub(status.len()) / 2, top, &status, CellStyle::PLAIN);
            1
        };
        canvas.write(remark_column, top + height, &self.remark, CellStyle::PLAIN);
    }

    /// The columns of a grid of keys, with a blank after each key.
    fn grid_columns(&self) -> usize {
        2 * self.keypad.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0)
    }

    fn controls_column(&self) -> usize {
        2 * (self.grid_columns() + BETWEEN_GRIDS.len())
    }

    /// Draws the keyboard's keys, the keypad's and the controls, side by side.
    fn draw_in_full(&self, canvas: &mut Canvas, left: usize, top: usize) {
        let second_grid = self.grid_columns() + BETWEEN_GRIDS.len();
        for (row, (places, keys)) in (top..).zip(self.keypad.places.iter().zip(self.keypad.rows)) {
            for (index, (place, key)) in places.chars().zip(keys.chars()).enumerate() {
                let column = left + 2 * index;
                let style = self.style_of(key);
                canvas.write(column, row, &place.to_string(), style);
                canvas.write(column + second_grid, row, &key.to_string(), style);
            }
        }
        canvas.write(left + self.grid_columns(), top + 1, BETWEEN_GRIDS.trim_end(), CellStyle::DIM);
        for (row, text) in (top..).zip(self.controls()) {
            canvas.write(left + self.controls_column(), row, &text, CellStyle::PLAIN);
        }
    }

    fn style_of(&self, key: char) -> CellStyle {
        match &self.keys_asked {
            _ if self.keys_down.contains(key) => CellStyle::REVERSE,
            Some(asked) if asked.contains(key) => CellStyle::UNDERLINED,
            Some(_) => CellStyle::DIM,
            None => CellStyle::PLAIN,
        }
    }

    /// Where on the keyboard the keys are that the program asks for, if there are just a few.
    fn places_asked(&self) -> Option<String> {
        let asked = self.keys_asked.as_deref()?;
        let keys = self.keypad.keys().filter(|&(key, _)| asked.contains(key));
        let places: Vec<String> = keys.map(|(_, place)| place.to_string()).collect();
        (1..=KEYS_NAMED).contains(&places.len()).then(|| places.join(" "))
    }

    fn controls(&self) -> [String; CONTROLS_ROWS] {
        let own = self.keypad.controls.iter().map(|&(key, verb)| format!("{}  {verb}", name(key)));
        let pause = if self.is_paused { "PAUSED" } else { "pause" };
        let sound = if self.is_muted { "off" } else { "on" };
        let inside = match self.keys_asked {
            Some(_) if self.shows_inside => "I          hide",
            Some(_) => "I          see inside",
            None => "",
        };
        let state = match self.state {
            ProgramState::Running if let Some(places) = self.places_asked() => {
                format!("It reads {places}")
            }
            ProgramState::Running => format!("The arrows are {}", self.places_of_arrows()),
            ProgramState::AwaitsKey => "THE PROGRAM WAITS FOR A KEY".to_owned(),
            ProgramState::Finished => ENDED.to_owned(),
        };
        [
            own.collect::<Vec<String>>().join("     "),
            format!("P    {pause:10}+ -        speed {}%", self.speed),
            format!("M    sound {sound:4}{inside}"),
            state,
        ]
    }

    fn places_of_arrows(&self) -> String {
        let place_of = |arrow: char| self.keypad.keys().find(|&(key, _)| key == arrow);
        let places = self.keypad.arrows.into_iter().filter_map(place_of);
        places.map(|(_, place)| place.to_string()).collect::<Vec<String>>().join(" ")
    }

    /// The one row that stands in for the legend in a small window. The first of the machine's
    /// controls gives way to any news.
    fn status_line(&self) -> String {
        let mut controls = self.keypad.controls.iter();
        let first = controls.next().map(|&(key, verb)| format!("{} {verb}s", name(key)));
        let state = match self.state {
            ProgramState::Finished => return ENDED.to_owned(),
            _ if self.is_paused => "PAUSED: P goes on".to_owned(),
            ProgramState::AwaitsKey => "PRESS A KEY".to_owned(),
            ProgramState::Running => first.unwrap_or_default(),
        };
        let keys = self.keypad.places.join(" ");
        let others: String =
            controls.map(|&(key, verb)| format!("{} {verb}  ", short_name(key))).collect();
        format!("{state}  keys {keys}  P pause  {others}+- {}%  M sound", self.speed)
    }
}

fn name(key: KeyCode) -> String {
    match key {
        KeyCode::Character(character) => character.to_string(),
        KeyCode::Function(number) => format!("F{number}"),
        KeyCode::Escape => "Esc".to_owned(),
        _ => format!("{key:?}"),
    }
}

fn short_name(key: KeyCode) -> String {
    if key == KeyCode::Backspace { "Bksp".to_owned() } else { name(key) }
}
