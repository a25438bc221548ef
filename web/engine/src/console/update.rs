//! What a console tells the page.

use serde::Serialize;
use tsify::Tsify;
use typein::{Keyboard, Need, Overview, Tone};

use super::display::{Display, Pixels};
use crate::source::Source;
use crate::text::{Colour, Report};

/// The most variables that the page lists.
const MAX_VARIABLES_SHOWN: usize = 500;
/// The most characters of a value that it shows there.
const MAX_VALUE_CHARS: usize = 200;

/// All that has happened since the last update.
#[derive(Default, Serialize, Tsify)]
pub struct Update {
    pub outputs: Vec<Output>,
    pub displays: Vec<Display>,
    pub tones: Vec<Sound>,
    /// The listings that SAVE has written, by name.
    pub saved: Vec<(String, Source)>,
    /// The files in which a practice keeps its place. One without a text has been removed.
    pub places: Vec<(String, Option<String>)>,
    /// There is one with most changes of what is awaited, and with each prompt of the REPL.
    pub state: Option<State>,
    /// There is one when it has changed.
    pub awaited: Option<Awaited>,
}

impl Update {
    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
            && self.displays.is_empty()
            && self.tones.is_empty()
            && self.saved.is_empty()
            && self.places.is_empty()
            && self.awaited.is_none()
    }
}

/// A tone.
#[derive(Serialize, Tsify)]
pub struct Sound {
    hertz: f32,
    milliseconds: f64,
    /// Its shape as the bits of sixteen bytes, and how many of those bits are played in a second.
    waveform: Option<(Vec<u8>, f32)>,
}

impl Sound {
    pub fn of(tone: Tone) -> Self {
        Self {
            hertz: tone.hertz,
            milliseconds: tone.length.as_secs_f64() * 1000.0,
            waveform: tone.waveform.map(|wave| (wave.bits.to_be_bytes().into(), wave.rate)),
        }
    }
}

/// Something for the paper.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Output {
    /// What the program printed, which may end in the middle of a line.
    Print {
        text: String,
    },
    /// What a calculator's display has shown.
    Shown {
        text: String,
    },
    /// A line from a calculator's printer.
    Tape {
        text: String,
        dots: Pixels,
    },
    Remark {
        text: String,
    },
    Report {
        report: Report,
    },
    Listed {
        text: String,
        colours: Vec<Colour>,
    },
    /// A line that was read at the prompt.
    Command {
        prompt: String,
        text: String,
        colours: Vec<Colour>,
    },
    /// A line that the program has read.
    Answer {
        text: String,
    },
    /// The check code of the last command.
    Code {
        text: String,
    },
    /// A line for the Up key to find.
    History {
        text: String,
    },
}

/// What the console is waiting for.
#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Awaited {
    /// Nothing: a program is running. It may be one that takes single keys.
    Running {
        takes_keys: bool,
    },
    Command {
        prompt: String,
        initial: String,
        has_default: bool,
        practised_line: Option<u32>,
    },
    Reply {
        question: String,
    },
    Line,
    Exit,
}

impl Awaited {
    pub fn of(need: &Need, takes_keys: bool, practised_line: Option<u32>) -> Self {
        match need {
            Need::Command(prompt) => Self::Command {
                prompt: prompt.text.clone(),
                initial: prompt.initial.clone(),
                has_default: prompt.default_line().is_some(),
                practised_line,
            },
            Need::Confirmation { question, .. } => Self::Reply { question: question.clone() },
            Need::Line => Self::Line,
            Need::Exit => Self::Exit,
            _ => Self::Running { takes_keys },
        }
    }
}

/// The machine in use.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct State {
    program: u32,
    source: Source,
    /// The listing as the page last knew it, if it has been changed at the prompt since.
    text_before: Option<String>,
    file: Option<String>,
    memory: Option<String>,
    variables: Vec<(String, String)>,
    variables_left_out: usize,
    settings: Vec<(&'static str, String)>,
    breakpoints: Vec<u32>,
    stopped_at: Option<u32>,
    can_continue: bool,
    is_in_program_mode: bool,
    is_numbering: bool,
    keypad: Option<Keypad>,
}

#[derive(Serialize, Tsify)]
pub struct Keypad {
    rows: Vec<&'static str>,
    /// The keys of a US keyboard that stand for those.
    places: Vec<&'static str>,
    /// The keys that the arrows press: up, left, down and right.
    arrows: [char; 4],
    /// The other keys that the machine acts on, each with a verb.
    controls: Vec<(char, &'static str)>,
}

impl State {
    pub fn new(overview: Overview, text_before: Option<String>) -> Self {
        let keypad = match overview.keyboard {
            Keyboard::Keypad(keypad) => Some(Keypad {
                rows: keypad.rows.to_vec(),
                places: keypad.places.to_vec(),
                arrows: keypad.arrows,
                controls: (keypad.controls.iter())
                    .filter_map(|&(code, verb)| Some((code.character()?, verb)))
                    .collect(),
            }),
            _ => None,
        };
        let shown = overview.variables.iter().take(MAX_VARIABLES_SHOWN);
        Self {
            program: overview.program,
            source: Source::of(&overview.draft),
            text_before,
            file: overview.file,
            memory: overview.memory.map(|memory| memory.text().to_owned()),
            variables: shown.map(|(name, value)| (abridged(name), abridged(value))).collect(),
            variables_left_out: overview.variables.len().saturating_sub(MAX_VARIABLES_SHOWN),
            settings: overview.settings,
            breakpoints: overview.breakpoints,
            stopped_at: overview.stopped_at,
            can_continue: overview.can_continue,
            is_in_program_mode: overview.is_in_program_mode,
            is_numbering: overview.is_numbering,
            keypad,
        }
    }
}

pub fn abridged(value: &str) -> String {
    let mut characters = value.chars();
    let start: String = characters.by_ref().take(MAX_VALUE_CHARS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
