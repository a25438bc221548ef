//! The line to be copied, and where a copy first departs from it.

use std::ops::Range;

use crate::console::{Assistant, Completion};
use crate::diagnostic::{Finding, Place};
use crate::machine::{Language, Style};

pub struct ModelLine {
    pub language: &'static dyn Language,
    pub number: u32,
    pub text: String,
}

pub struct Slip {
    /// Where the wrong character is, or the end if one is missing there.
    at: usize,
    typed: Option<char>,
    wanted: Option<char>,
}

impl ModelLine {
    /// The first wrong character. What does not count in a check code does not count here.
    pub fn slip(&self, typed: &str) -> Option<Slip> {
        let (numbering, language) = (self.language.numbering(), self.language);
        let Some((_, text)) = numbering
            .split(typed)
            .filter(|(digits, _)| numbering.parse(digits) == Some(self.number))
        else {
            let indent = typed.len() - typed.trim_start().len();
            let wanted = numbering.label(self.number) + " ";
            let same = typed
                .trim_start()
                .bytes()
                .zip(wanted.bytes())
                .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
                .count();
            let at = indent + same;
            return Some(Slip {
                at,
                typed: typed.get(at..).and_then(|rest| rest.chars().next()),
                wanted: wanted.chars().nth(same),
            });
        };
        let (ours, theirs) = (language.code_chars(&self.text), language.code_chars(text));
        let same = ours.iter().zip(&theirs).take_while(|(a, b)| a.character == b.character).count();
        let (wanted, found) = (ours.get(same), theirs.get(same));
        let is_right_once_mended = || {
            language
                .code_chars(&language.normalise(text))
                .iter()
                .map(|it| it.character)
                .eq(ours.iter().map(|it| it.character))
        };
        (wanted.or(found).is_some() && !is_right_once_mended()).then(|| Slip {
            at: found.map_or(typed.len(), |code_char| typed.len() - text.len() + code_char.at),
            typed: found.map(|code_char| code_char.character),
            wanted: wanted.map(|code_char| code_char.character),
        })
    }
}

impl Slip {
    fn span(&self, line: &str) -> Range<usize> {
        self.at
            ..self.at
                + line.get(self.at..).and_then(|rest| rest.chars().next()).map_or(0, char::len_utf8)
    }

    pub fn finding(&self, line: &str) -> Finding {
        let named = |character: Option<char>| match character {
            None => "the end of the line".to_owned(),
            Some(' ') => "a space".to_owned(),
            Some(digit @ ('0' | '1')) => format!("the digit {digit}"),
            Some(letter @ ('O' | 'I' | 'l')) => format!("the letter {letter}"),
            Some(other) => format!("`{other}`"),
        };
        Finding::error(format!("expected {}, but found {}", named(self.wanted), named(self.typed)))
            .at(Place::typed(line, self.span(line)))
    }
}

/// Marks the first wrong character while the line is being typed.
impl Assistant for ModelLine {
    fn highlight(&self, line: &str) -> Vec<(Range<usize>, Style)> {
        self.slip(line).map(|slip| (slip.span(line), Style::Mistake)).into_iter().collect()
    }

    fn complete(&self, before: &str) -> Completion {
        Completion::Words(before.len(), Vec::new())
    }
}
