//! Colours and completion for a line that is being typed, and the division of a paste.

use std::ops::Range;
use std::rc::Rc;

use super::command::{Command, command_names};
use super::operands::first_word;
use super::paste_reader::PasteReader;
use crate::catalog::{Model, PROGRAMS};
use crate::frontend::{Assistant, Completion, Paste};
use crate::listing::Listing;
use crate::machine::{Style, highlight_numbered};

/// What the line editor knows of the REPL while one line is typed.
pub struct LineAssistant {
    pub model: &'static Model,
    pub leading_number: LeadingNumber,
    pub listing: Rc<Listing>,
    /// `None` where every line is text, as under AUTO.
    pub paste_reader: Option<PasteReader>,
}

/// What a number at the start of the line is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LeadingNumber {
    LineNumber,
    /// AUTO has supplied the line's own number, so the line is never a command either.
    ProgramText,
    /// A calculator is outside program entry.
    Keystrokes,
}

/// What could follow the start of a line of a listing.
pub fn complete_program_text(model: &'static Model, listing: Listing, before: &str) -> Completion {
    let leading_number = LeadingNumber::ProgramText;
    let listing = Rc::new(listing);
    LineAssistant { model, leading_number, listing, paste_reader: None }.complete(before)
}

impl Assistant for LineAssistant {
    fn highlight(&self, line: &str) -> Vec<(Range<usize>, Style)> {
        let language = self.model.language;
        if self.may_be_command() && Command::parse(line, language).is_some() {
            let (_, operands) = first_word(line);
            return vec![(0..line.len() - operands.len(), Style::Keyword)];
        }
        if self.leading_number == LeadingNumber::LineNumber
            && let Some(styles) = highlight_numbered(language, line)
        {
            return styles;
        }
        language.highlight(line)
    }

    fn classify_paste(&self, rows: &[String]) -> Paste {
        match self.paste_reader {
            Some(reader) => reader.classify_paste(rows),
            None => Paste::Lines(1),
        }
    }

    fn complete(&self, before: &str) -> Completion {
        if self.may_be_command()
            && let Some(completion) = self.complete_command(before)
        {
            return completion;
        }
        self.complete_code(before)
    }
}

impl LineAssistant {
    fn may_be_command(&self) -> bool {
        self.leading_number != LeadingNumber::ProgramText
    }

    /// Completes the first word of a line, or the operand of a command that takes a name.
    fn complete_command(&self, before: &str) -> Option<Completion> {
        let (word, rest) = first_word(before);
        if rest.is_empty() {
            let words =
                matching_words(word, command_names(self.model.language).chain(self.keywords()));
            return Some(Completion::Words(before.len() - word.len(), words));
        }
        let with_quote = rest.trim_start();
        let operand = with_quote.trim_start_matches('"');
        let is_set_apart = operand.len() < rest.len();
        if !is_set_apart {
            return None;
        }
        let start = before.len() - operand.len();
        let completion = match word.to_uppercase().as_str() {
            "SAVE" => Completion::File(start, Vec::new()),
            "LOAD" | "MERGE" | "RUN" => {
                let bundled = PROGRAMS.iter().map(|program| program.name);
                Completion::File(start, matching_words(operand, bundled))
            }
            "MACHINE" => {
                Completion::Words(start, matching_words(operand, Model::all().map(Model::name)))
            }
            "DIALECT" => Completion::Words(start, matching_words(operand, Model::dialect_names())),
            "HELP" => {
                let topics = command_names(self.model.language).chain(self.keywords());
                Completion::Words(start, matching_words(operand, topics))
            }
            "XREF" | "WATCH" => {
                Completion::Words(before.len() - with_quote.len(), self.matching_names(with_quote))
            }
            _ => return None,
        };
        Some(completion)
    }

    /// Completes a keyword, or a name that the listing has.
    fn complete_code(&self, before: &str) -> Completion {
        // The HP-41's labels are in quotes.
        let is_in_quotes = before.matches('"').count() % 2 == 1;
        if is_in_quotes && let Some(quote) = before.rfind('"') {
            let (_, label) = before.split_at(quote);
            return Completion::Words(quote, self.matching_names(label));
        }
        // A word may hold punctuation, as `X<=Y?` does, or follow it, as in `A=INT`.
        let after_space = before.trim_end_matches(|c: char| c != ' ').len();
        let words = self.completions_from(before, after_space);
        if !words.is_empty() {
            return Completion::Words(after_space, words);
        }
        let after_punctuation = before.trim_end_matches(char::is_alphabetic).len();
        Completion::Words(after_punctuation, self.completions_from(before, after_punctuation))
    }

    /// The keywords that could replace the text from a byte on, or else the listing's names.
    fn completions_from(&self, before: &str, start: usize) -> Vec<String> {
        let typed = before.get(start..).unwrap_or("");
        let keywords = matching_words(typed, self.keywords());
        if keywords.is_empty() { self.matching_names(typed) } else { keywords }
    }

    fn keywords(&self) -> impl Iterator<Item = &'static str> {
        self.model.language.topics().into_iter().map(|topic| topic.name)
    }

    /// The listing's own variables and labels that start with a text.
    fn matching_names(&self, typed: &str) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for mention in self.model.language.mentions(&self.listing) {
            let is_number = mention.spelling.starts_with(|c: char| c.is_ascii_digit());
            if has_prefix(&mention.spelling, typed) && !is_number {
                names.push(mention.spelling);
            }
        }
        names
    }
}

/// The words that start as `typed` does, in small letters if it has any.
fn matching_words(typed: &str, words: impl Iterator<Item = &'static str>) -> Vec<String> {
    let is_lowercase = typed.contains(char::is_lowercase);
    words
        .filter(|word| has_prefix(word, typed))
        .map(|word| if is_lowercase { word.to_lowercase() } else { word.to_owned() })
        .collect()
}

/// Whether a word starts with a prefix, in either case.
fn has_prefix(word: &str, prefix: &str) -> bool {
    word.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
