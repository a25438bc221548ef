//! The lines of a paste that are still to be read.

use std::collections::VecDeque;

use super::{Assistant, Paste};

/// A bracketed paste comes from the line editor as one text. This hands it out a line at a time.
#[derive(Default)]
pub struct PasteQueue {
    lines: VecDeque<String>,
    /// How many of the first lines are known to be no part of a page.
    single_lines: usize,
}

impl PasteQueue {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn clear(&mut self) {
        self.lines.clear();
        self.single_lines = 0;
    }

    /// Adds lines to be read after those that are waiting.
    pub fn append(&mut self, mut lines: VecDeque<String>) {
        self.lines.append(&mut lines);
    }

    /// Puts `lines` in the place of those that are waiting.
    pub fn replace(&mut self, lines: VecDeque<String>) {
        self.lines = lines;
    }

    /// Puts a line back, to be read next.
    pub fn unread(&mut self, line: String) {
        self.lines.push_front(line);
    }

    pub fn next_line(&mut self) -> Option<String> {
        self.single_lines = self.single_lines.saturating_sub(1);
        self.lines.pop_front()
    }

    /// The next line, if it is one of the `wanted` words in either case.
    pub fn next_line_among(&mut self, wanted: &[&str]) -> Option<String> {
        let line = self.lines.front()?.trim();
        let is_wanted = wanted.iter().any(|word| word.eq_ignore_ascii_case(line));
        if is_wanted { self.next_line() } else { None }
    }

    /// The next line, or, if `assistant` finds that a page starts there, all the rows of the page.
    pub fn next_command(&mut self, assistant: &dyn Assistant) -> Option<String> {
        if self.single_lines == 0 && self.lines.len() > 1 {
            match assistant.classify_paste(self.lines.make_contiguous()) {
                Paste::Page(rows) => {
                    return Some(self.lines.drain(..rows).map(|row| row + "\n").collect());
                }
                Paste::Lines(rows) => self.single_lines = rows,
            }
        }
        self.next_line()
    }
}

/// The lines of a text with any kind of line end. There is always at least one.
pub fn split_lines(text: &str) -> VecDeque<String> {
    if text.is_empty() {
        return VecDeque::from([String::new()]);
    }
    text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(str::to_owned).collect()
}
