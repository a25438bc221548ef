//! The page as a host: it collects what a session shows, for the next update.

use std::ops::Range;
use std::time::Duration;

use typein::{
    Drive, Finding, Frame, Host, Inspection, Key, Keyboard, Panel, Prompt, SessionHost, Style, Tone,
};

use super::display::{Displays, Pixels};
use super::keys::Keys;
use super::outputs::Outputs;
use super::update::{Output, Sound, abridged};
use crate::disk::ProgramDrive;
use crate::text::{Report, colours};

/// More tones than this in one update could never be heard in time, and are dropped.
const TONES_A_BATCH: usize = 256;

#[derive(Default)]
pub struct PageHost {
    pub outputs: Outputs,
    pub displays: Displays,
    pub tones: Vec<Sound>,
    pub keys: Keys,
    pub drive: ProgramDrive,
    /// Whether the program has a keypad, or has asked for a key since it last read a line.
    pub takes_keys: bool,
    /// Whether a line has been read since the last update, so that any prompt is a new one.
    pub has_read_line: bool,
    /// Whether the session has an edit to make, as it does just before its next prompt.
    pub has_edit_waiting: bool,
}

impl Host for PageHost {
    fn print(&mut self, text: &str) {
        self.outputs.push(Output::Print { text: text.to_owned() });
    }

    /// The paper is a record of the display too, and is what a screen reader reads.
    fn show(&mut self, panel: &Panel) {
        self.displays.show(panel);
        let text = match panel {
            Panel::Lcd { text, .. } | Panel::Screen { written: Some(text), .. } => abridged(text),
            Panel::Stack { levels, .. } => match levels.first() {
                Some(object) => format!("1: {}", abridged(object)),
                None => return,
            },
            Panel::Paper { cells, dots, .. } => {
                self.outputs.push(Output::Tape { text: cells.concat(), dots: Pixels::of(dots) });
                return;
            }
            Panel::Text { screen, is_last: true } => {
                for row in &screen.scrolled {
                    let text: String = row.iter().map(|cell| cell.glyph).collect();
                    self.print(&format!("{}\n", text.trim_end()));
                }
                return;
            }
            _ => return,
        };
        self.outputs.push(Output::Shown { text });
    }

    fn prefers_pace(&self) -> bool {
        true
    }

    fn use_keyboard(&mut self, keyboard: Keyboard) {
        self.takes_keys = keyboard != Keyboard::Typing;
        self.keys.clear();
    }

    fn animate(&mut self, frame: Frame<'_>) {
        self.keys.pass_frame();
        self.displays.animate(frame);
    }

    fn inspect(&mut self, inspection: &Inspection) {
        self.displays.inspect(inspection);
    }

    fn remark(&mut self, text: &str) {
        self.outputs.push(Output::Remark { text: text.to_owned() });
    }

    fn seed(&mut self) -> i64 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as i64
    }

    fn clock(&mut self) -> Duration {
        let now = js_sys::Date::new_0();
        let local_milliseconds = now.get_time() - now.get_timezone_offset() * 60_000.0;
        Duration::from_millis(local_milliseconds as u64)
    }

    fn poll_key(&mut self) -> Option<Key> {
        self.takes_keys = true;
        self.keys.next()
    }

    fn sound(&mut self, tone: Tone) {
        if tone.length.is_zero() {
            self.tones.clear();
        }
        if self.tones.len() < TONES_A_BATCH {
            self.tones.push(Sound::of(tone));
        }
    }

    fn drive(&mut self) -> Option<&mut dyn Drive> {
        Some(&mut self.drive)
    }
}

impl SessionHost for PageHost {
    fn listings(&mut self) -> Option<&mut dyn Drive> {
        Some(&mut self.drive.shelf)
    }

    fn report(&mut self, finding: &Finding) {
        self.outputs.push(Output::Report { report: Report::of(finding) });
    }

    fn show_check_code(&mut self, _line: &str, code: &str) {
        self.outputs.push(Output::Code { text: code.to_owned() });
    }

    fn add_to_history(&mut self, line: &str) {
        self.outputs.push(Output::History { text: line.to_owned() });
    }

    fn list(&mut self, line: &str, styles: &[(Range<usize>, Style)]) {
        self.outputs.push(Output::Listed { text: line.to_owned(), colours: colours(line, styles) });
    }

    fn echo(&mut self, prompt: Option<&Prompt>, line: &str) {
        self.has_read_line = true;
        self.has_edit_waiting &= prompt.is_none();
        self.takes_keys = false;
        let text = line.trim_end_matches('\n').to_owned();
        self.outputs.push(match prompt {
            None => Output::Answer { text },
            Some(prompt) => {
                let is_page = line.contains('\n');
                let colours =
                    if is_page { Vec::new() } else { colours(line, &prompt.colours(line)) };
                Output::Command { prompt: prompt.text.clone(), text, colours }
            }
        });
    }
}
