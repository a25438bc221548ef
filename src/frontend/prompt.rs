//! What a front end is told when it is asked for a command.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use crate::machine::Style;

/// The coloured parts of a line, in order.
pub type Styles = [(Range<usize>, Style)];

/// A request for a command line.
#[derive(Clone)]
pub struct Prompt {
    /// What is shown before the line, such as `> `, or under AUTO the line's number.
    pub text: String,
    /// What the line holds before the user types, as it does after EDIT.
    pub initial: String,
    /// The line that Enter alone stands for, as `R/S` does when an HP-41 program has stopped.
    pub(crate) default: Option<&'static str>,
    pub(crate) assistant: Rc<dyn Assistant>,
}

impl Prompt {
    /// The line that Enter alone stands for here, if there is one.
    pub fn default_line(&self) -> Option<&'static str> {
        self.default
    }

    /// The bytes of a line typed here that get a colour, in order.
    pub fn colours(&self, line: &str) -> Vec<(Range<usize>, Style)> {
        self.assistant.highlight(line)
    }

    /// What Tab offers after the text `before` the cursor: a byte, and the words that could replace
    /// the text from there on. `files` are the names that LOAD would find.
    pub fn complete(&self, before: &str, files: &[String]) -> (usize, Vec<String>) {
        self.assistant.complete(before).among(files, before)
    }
}

impl fmt::Debug for Prompt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Prompt")
            .field("text", &self.text)
            .field("initial", &self.initial)
            .finish_non_exhaustive()
    }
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

impl Completion {
    /// Where the words start, and the words. `files` are the names of all the files that there are.
    pub fn among(self, files: &[String], before: &str) -> (usize, Vec<String>) {
        match self {
            Self::Words(start, words) => (start, words),
            Self::File(start, mut words) => {
                let typed = before.get(start..).unwrap_or_default();
                words.extend(files.iter().filter(|name| name.starts_with(typed)).cloned());
                (start, words)
            }
        }
    }
}
