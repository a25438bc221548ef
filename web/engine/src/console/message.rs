//! What the page tells a console.

use serde::Deserialize;
use tsify::Tsify;

use crate::source::Source;

/// How a console starts.
#[derive(Deserialize, Tsify)]
pub struct Opening {
    pub name: String,
    pub source: Source,
    pub purpose: Purpose,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Purpose {
    Work,
    Recording,
    /// `places` has the name and the text of each file in which a practice keeps its place.
    Practice {
        starts_over: bool,
        places: Vec<(String, String)>,
    },
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message {
    /// A line that was typed, or all the lines of a paste.
    Line {
        text: String,
    },
    /// The keys that were clicked on a calculator, which are never a retyped step.
    Keystrokes {
        text: String,
    },
    /// The command of a button.
    Command {
        text: String,
    },
    /// `key` is a character, or the name that a browser gives the key.
    Key {
        key: String,
        is_down: bool,
    },
    Reply {
        is_yes: bool,
    },
    Interrupt,
    /// The editor has changed the program that the page last heard of under this number.
    Edit {
        program: u32,
        source: Source,
    },
    Saved {
        program: u32,
        name: String,
    },
    Breakpoint {
        program: u32,
        line: u32,
        is_set: bool,
    },
    Set {
        program: u32,
        name: String,
        value: String,
    },
    /// Stores again the variables that a listing was made of.
    Restore {
        program: u32,
        memory: Source,
    },
    /// All the listings that the browser keeps, by name.
    Listings {
        listings: Vec<(String, Source)>,
    },
}
