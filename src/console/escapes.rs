//! Lets a program's output colour a terminal and move its cursor, and do nothing else to it.

use crate::diagnostic::printable;

const ESCAPE: char = '\x1b';
/// No sequence for colour or the cursor is longer.
const LONGEST_SEQUENCE: usize = 64;
/// The last characters of the sequences that move the cursor, erase, scroll and set colours.
const HARMLESS_ENDINGS: &str = "ABCDEFGHJKSTXdfmsu";
/// The other harmless sequences, after their escape: they save, restore, hide and show the cursor.
const HARMLESS: [&str; 4] = ["7", "8", "[?25l", "[?25h"];

/// Lets harmless escape sequences through. A program may print one a character at a time, so the
/// start of a sequence is held back between calls.
#[derive(Default)]
pub struct EscapeFilter {
    /// What has followed the last escape, while it could still become a harmless sequence.
    held: Option<String>,
}

impl EscapeFilter {
    /// The text, with every other sequence and control character made visible.
    pub fn filter(&mut self, text: &str) -> String {
        let mut passed = String::with_capacity(text.len());
        for c in text.chars() {
            if let Some(mut sequence) = self.held.take() {
                sequence.push(c);
                if is_harmless(&sequence) {
                    passed.push(ESCAPE);
                    passed += &sequence;
                    continue;
                }
                if could_become_harmless(&sequence) {
                    self.held = Some(sequence);
                    continue;
                }
                sequence.pop();
                passed += &printable(&format!("{ESCAPE}{sequence}"));
            }
            match c {
                ESCAPE => self.held = Some(String::new()),
                // The controls that a teletype has: fillers, the bell, and those that move the
                // carriage or the paper.
                '\0' | '\x07'..='\r' | '\x7f' => passed.push(c),
                _ => passed += &printable(c.encode_utf8(&mut [0; 4])),
            }
        }
        passed
    }
}

/// What follows the bracket and the numbers of a sequence.
fn after_numbers(sequence: &str) -> Option<&str> {
    let parameters = sequence.strip_prefix('[')?;
    Some(parameters.trim_start_matches(|c: char| c.is_ascii_digit() || ";:".contains(c)))
}

fn is_harmless(sequence: &str) -> bool {
    HARMLESS.contains(&sequence)
        || after_numbers(sequence)
            .is_some_and(|end| end.len() == 1 && HARMLESS_ENDINGS.contains(end))
}

fn could_become_harmless(sequence: &str) -> bool {
    HARMLESS.iter().any(|harmless| harmless.starts_with(sequence))
        || after_numbers(sequence) == Some("") && sequence.len() < LONGEST_SEQUENCE
}
