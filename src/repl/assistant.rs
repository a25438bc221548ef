//! Colours and completion for a line that is being typed, and the division of a paste.

use std::ops::Range;
use std::rc::Rc;

use super::command::{COMMANDS, Command, first_word};
use super::pasting::PasteReader;
use crate::catalog::{Model, PROGRAMS};
use crate::console::{Assistant, Completion, Paste};
use crate::listing::Listing;
use crate::machine::{Style, highlight_numbered};

pub struct LineAssistant {
    pub model: &'static Model,
    pub numbers: Numbers,
    pub listing: Rc<Listing>,
    /// It is `None` where every line is text, as under AUTO.
    pub pastes: Option<PasteReader>,
}

impl LineAssistant {
    /// The listing's own variables and labels that start with a text.
    fn names(&self, typed: &str) -> Vec<String> {
        let spellings =
            self.model.language.mentions(&self.listing).into_iter().map(|mention| mention.spelling);
        spellings
            .filter(|name| {
                starts_as(name, typed) && !name.starts_with(|c: char| c.is_ascii_digit())
            })
            .collect()
    }
}

/// What a number at the start of the line is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// The line's own.
    Typed,
    /// Program text, since AUTO has supplied the line's own.
    Supplied,
    AreKeys,
}

impl Assistant for LineAssistant {
    fn highlight(&self, line: &str) -> Vec<(Range<usize>, Style)> {
        let language = self.model.language;
        if self.numbers == Numbers::Supplied {
            language.highlight(line)
        } else if Command::parse(line, language.numbering()).is_some() {
            vec![(0..line.len() - first_word(line).1.len(), Style::Keyword)]
        } else {
            highlight_numbered(language, line)
                .filter(|_| self.numbers == Numbers::Typed)
                .unwrap_or_else(|| language.highlight(line))
        }
    }

    fn divide(&self, rows: &[String]) -> Paste {
        self.pastes.map_or(Paste::Lines(1), |reader| reader.divide(rows))
    }

    fn complete(&self, before: &str) -> Completion {
        let commands = || COMMANDS.iter().map(|command| command.topic.name);
        let keywords = || self.model.language.topics().into_iter().map(|topic| topic.name);
        let (word, rest) = first_word(before);
        let operand = rest.trim_start().trim_start_matches('"');
        let start = before.len() - operand.len();
        let command = if self.numbers == Numbers::Supplied || operand.len() == rest.len() {
            String::new()
        } else {
            word.to_uppercase()
        };
        match command.as_str() {
            "SAVE" => Completion::File(start, Vec::new()),
            "LOAD" | "MERGE" | "RUN" => Completion::File(
                start,
                starting(operand, PROGRAMS.iter().map(|program| program.name)),
            ),
            "MACHINE" => Completion::Words(start, starting(operand, Model::all().map(Model::name))),
            "DIALECT" => Completion::Words(start, starting(operand, Model::dialect_names())),
            "HELP" => Completion::Words(start, starting(operand, commands().chain(keywords()))),
            "XREF" | "WATCH" => Completion::Words(
                before.len() - rest.trim_start().len(),
                self.names(rest.trim_start()),
            ),
            _ if rest.is_empty() && self.numbers != Numbers::Supplied => Completion::Words(
                before.len() - word.len(),
                starting(word, commands().chain(keywords())),
            ),
            // The HP-41's labels are in quotes.
            _ if before.matches('"').count() % 2 == 1 => {
                let quote = before.rfind('"').unwrap_or(0);
                Completion::Words(quote, self.names(before.get(quote..).unwrap_or_default()))
            }
            _ => {
                // A name may hold signs, as `X<=Y?` does, or follow them, as in `A=INT`.
                let from = |start: usize| {
                    let typed = before.get(start..).unwrap_or_default();
                    let keywords = starting(typed, keywords());
                    (start, if keywords.is_empty() { self.names(typed) } else { keywords })
                };
                let whole_word = Some(from(before.trim_end_matches(|c: char| c != ' ').len()))
                    .filter(|(_, words)| !words.is_empty());
                let (start, words) = whole_word
                    .unwrap_or_else(|| from(before.trim_end_matches(char::is_alphabetic).len()));
                Completion::Words(start, words)
            }
        }
    }
}

/// The words that start as `typed` does, in small letters if it is.
fn starting(typed: &str, words: impl Iterator<Item = &'static str>) -> Vec<String> {
    let is_small = typed.contains(char::is_lowercase);
    words
        .filter(|word| starts_as(word, typed))
        .map(|word| if is_small { word.to_lowercase() } else { word.to_owned() })
        .collect()
}

fn starts_as(word: &str, typed: &str) -> bool {
    word.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
}
