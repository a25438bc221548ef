//! What the REPL tells a console when it asks for a line.

use std::ops::Range;
use std::rc::Rc;

use crate::machine::Style;

/// The coloured parts of a line, in order.
pub type Styles = [(Range<usize>, Style)];

/// A request for a command line.
pub struct Prompt<'a> {
    /// What is shown before the line.
    pub text: &'a str,
    /// What the line holds before the user types.
    pub initial: &'a str,
    /// The line that Enter alone stands for, at a terminal.
    pub default: Option<&'a str>,
    pub assistant: Rc<dyn Assistant>,
}

/// Knows enough of the language to help with typing a line.
pub trait Assistant {
    /// The parts of a line that get a colour, in order.
    fn highlight(&self, line: &str) -> Vec<(Range<usize>, Style)>;

    /// What could follow the text before the cursor.
    fn complete(&self, before: &str) -> Completion;

    /// How the first rows of a paste are to be taken.
    fn classify_paste(&self, rows: &[String]) -> Paste {
        Paste::Lines(rows.len())
    }
}

/// How many rows at the start of a paste belong together, and as what.
pub enum Paste {
    /// So many rows are read together, as a file is.
    Page(usize),
    /// So many rows are taken one by one, as if they were typed, so that some can answer a program.
    Lines(usize),
}

/// What Tab offers.
pub enum Completion {
    /// Any of these could replace the text from this byte on.
    Words(usize, Vec<String>),
    /// The name of a file, or one of these words, starts at this byte.
    File(usize, Vec<String>),
}
