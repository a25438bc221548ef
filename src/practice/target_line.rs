//! The line to be copied, and where a copy first departs from it.

use std::ops::Range;

use crate::codes::CodeChar;
use crate::diagnostic::{Finding, Place};
use crate::frontend::{Assistant, Completion};
use crate::machine::{Language, Style};

/// A line of the original listing.
pub struct TargetLine {
    pub language: &'static dyn Language,
    pub number: u32,
    pub text: String,
}

/// The first wrong character in a copy. `None` stands for the end of the line.
pub struct Mismatch {
    /// The byte of the copy where the wrong character is, or its end if one is missing there.
    at: usize,
    found: Option<char>,
    expected: Option<char>,
}

impl TargetLine {
    /// Compares a typed line with this one. Only what counts in a check code counts here.
    pub fn first_mismatch(&self, typed: &str) -> Option<Mismatch> {
        let numbering = self.language.numbering();
        match numbering.split(typed) {
            Some((digits, text)) if numbering.parse(digits) == Some(self.number) => {
                self.mismatch_in_text(typed, text)
            }
            _ => Some(self.mismatch_in_number(typed)),
        }
    }

    fn mismatch_in_number(&self, typed: &str) -> Mismatch {
        let expected = self.language.numbering().label(self.number) + " ";
        let unindented = typed.trim_start();
        let pairs = unindented.bytes().zip(expected.bytes());
        let matching = pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
        let at = typed.len() - unindented.len() + matching;
        Mismatch { at, found: char_at(typed, at), expected: char_at(&expected, matching) }
    }

    /// `text` is the end of the `typed` line, after its number.
    fn mismatch_in_text(&self, typed: &str, text: &str) -> Option<Mismatch> {
        let language = self.language;
        let original = language.code_chars(&self.text);
        let copy = language.code_chars(text);
        if are_same(&original, &copy)
            || are_same(&original, &language.code_chars(&language.normalise(text)))
        {
            return None;
        }
        let pairs = original.iter().zip(&copy);
        let matching = pairs.take_while(|(a, b)| a.character == b.character).count();
        let expected = original.get(matching).map(|right| right.character);
        let text_start = typed.len() - text.len();
        Some(match copy.get(matching) {
            Some(wrong) => {
                Mismatch { at: text_start + wrong.at, found: Some(wrong.character), expected }
            }
            None => Mismatch { at: typed.len(), found: None, expected },
        })
    }
}

/// Whether two texts have the same characters that count, wherever those stand.
fn are_same(a: &[CodeChar], b: &[CodeChar]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.character == b.character)
}

fn char_at(text: &str, byte: usize) -> Option<char> {
    text.get(byte..)?.chars().next()
}

impl Mismatch {
    fn span(&self, typed: &str) -> Range<usize> {
        let length = char_at(typed, self.at).map_or(0, char::len_utf8);
        self.at..self.at + length
    }

    pub fn finding(&self, typed: &str) -> Finding {
        let expected = describe(self.expected);
        let found = describe(self.found);
        Finding::error(format!("expected {expected}, but found {found}"))
            .at(Place::typed(typed, self.span(typed)))
    }
}

/// A character in words that tell it from those that look like it.
fn describe(character: Option<char>) -> String {
    match character {
        None => "the end of the line".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some(digit @ ('0' | '1')) => format!("the digit {digit}"),
        Some(letter @ ('O' | 'I' | 'l')) => format!("the letter {letter}"),
        Some(other) => format!("`{other}`"),
    }
}

/// Marks the first wrong character while the line is being typed.
impl Assistant for TargetLine {
    fn highlight(&self, line: &str) -> Vec<(Range<usize>, Style)> {
        match self.first_mismatch(line) {
            Some(mismatch) => vec![(mismatch.span(line), Style::Mistake)],
            None => Vec::new(),
        }
    }

    fn complete(&self, before: &str) -> Completion {
        Completion::Words(before.len(), Vec::new())
    }
}
