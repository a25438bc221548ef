//! Steps as people write them: one, a line of keystrokes, or a whole published listing.

mod keystrokes;
mod layout;
mod lexer;
mod rows;
mod steps;

use std::ops::Range;

pub use keystrokes::{KEYBOARD_TOPICS, Keystroke, next_keystroke};
pub use layout::{extract, gap, is_evenly_spaced};
pub use lexer::{Kind, normalise, tokens};
pub use rows::{numbered_entries, tidy};
pub use steps::{Reading, read_line, replaced_key};

use super::calculator::Instruction;
use crate::diagnostic::{Finding, Place};
use crate::listing::Listing;

type Span = Range<usize>;

/// Why some text is no step.
#[derive(Debug)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
}

impl Mistake {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None }
    }

    pub fn finding(self, place: impl FnOnce(Span) -> Place) -> Finding {
        Finding::error(self.message).maybe_hint(self.hint).at(place(self.span))
    }
}

/// The steps of a listing, as program memory holds them.
pub fn instructions(listing: &Listing) -> Vec<Instruction> {
    let instruction = |(number, text): (u32, &str)| Instruction {
        step: read_line(text).map(|found| found.step).map_err(|mistake| mistake.message),
        line: Some(number),
    };
    listing.iter().map(instruction).collect()
}
