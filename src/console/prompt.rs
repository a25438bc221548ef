//! What the REPL tells a console when it asks for a line.

use std::ops::Range;
use std::rc::Rc;

use crate::machine::Style;

/// The coloured parts of a line, in order.
pub type Styles = [(Range<usize>, Style)];

pub struct Prompt<'a> {
    pub text: &'a str,
    /// What the line holds before the user types.
    pub initial: &'a str,
    /// The line that a person means by Enter alone.
    pub default: Option<&'a str>,
    pub assistant: Rc<dyn Assistant>,
}

/// Knows enough about a line to help with typing it.
pub trait Assistant {
    fn highlight(&self, line: &str) -> Vec<(Range<usize>, Style)>;

    /// What could follow the text before the cursor.
    fn complete(&self, before: &str) -> Completion;

    /// What the first rows of a paste are.
    fn divide(&self, rows: &[String]) -> Paste {
        Paste::Lines(rows.len())
    }
}

/// How many rows at the start of a paste belong together, and as what.
pub enum Paste {
    /// They are read as a file is.
    Page(usize),
    /// They are taken one by one, as if they were typed, so that some can answer a program.
    Lines(usize),
}

pub enum Completion {
    /// Any of these could replace the text from this byte on.
    Words(usize, Vec<String>),
    /// The name of a file, or one of these words, starts at this byte.
    File(usize, Vec<String>),
}
