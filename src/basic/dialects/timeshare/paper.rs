//! The paper of a teletype: the column that the carriage is in, and what is still to be typed.

use std::collections::VecDeque;

use crate::basic::system::TAB_STOPS;

/// How many characters fit in a row.
pub const WIDTH: usize = 72;

#[derive(Default)]
pub struct Paper {
    /// The column that the next character goes in, from 0.
    pub column: usize,
    /// What the host has not been given yet.
    backlog: VecDeque<char>,
}

impl Paper {
    /// Types a text. Before a character that the row has no room for, a new row starts.
    pub fn write(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\t' => self.write(&" ".repeat(TAB_STOPS - self.column % TAB_STOPS)),
                '\r' => {
                    self.column = 0;
                    self.backlog.push_back(character);
                }
                // After a carriage return it is the usual end of a row.
                '\n' => {
                    self.backlog.pop_back_if(|last| *last == '\r');
                    self.backlog.push_back(character);
                }
                // A teletype ignores it.
                '\0' => {}
                _ if character.is_control() => self.backlog.push_back(character),
                _ => {
                    if self.column >= WIDTH {
                        self.end_row();
                    }
                    self.column += 1;
                    self.backlog.push_back(character);
                }
            }
        }
    }

    /// Moves the carriage on, even past the margin.
    pub fn skip(&mut self, columns: usize) {
        self.column += columns;
        self.backlog.extend(std::iter::repeat_n(' ', columns));
    }

    pub fn end_row(&mut self) {
        self.column = 0;
        self.backlog.push_back('\n');
    }

    /// How many characters can be given to the host. A last carriage return waits to see whether
    /// a line feed follows.
    pub fn ready(&self) -> usize {
        self.backlog.len() - usize::from(self.backlog.back() == Some(&'\r'))
    }

    /// Takes up to so many characters, for the host.
    pub fn take(&mut self, count: usize) -> String {
        self.backlog.drain(..count.min(self.backlog.len())).collect()
    }
}
