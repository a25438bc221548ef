//! A line of any language cut into tokens, going by the colours that the language gives it.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::machine::{Language, Style};

/// What may end a name, and give it a type.
const SUFFIXES: [char; 4] = ['$', '%', '!', '#'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A word of the language.
    Word,
    /// Any other run of letters and digits.
    Name,
    Number,
    /// A string or a remark.
    Literal,
    /// One character of punctuation.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
}

impl Token<'_> {
    /// Its text, without any difference of case that means nothing.
    pub fn meaning(&self) -> String {
        if self.kind == Kind::Word { self.text.to_ascii_uppercase() } else { self.text.to_owned() }
    }

    /// Whether two tokens mean the same, wherever they stand.
    pub fn is_like(&self, other: &Token<'_>) -> bool {
        self.kind == other.kind
            && (self.text == other.text
                || self.kind == Kind::Word && self.text.eq_ignore_ascii_case(other.text))
    }
}

pub struct Lexer<'l> {
    pub language: &'l dyn Language,
    /// The words that have a help topic.
    pub words: BTreeSet<&'static str>,
}

impl<'l> Lexer<'l> {
    pub fn new(language: &'l dyn Language) -> Self {
        Self { language, words: language.topics().iter().map(|topic| topic.name).collect() }
    }

    pub fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let mut tokens: Vec<Token<'a>> = Vec::new();
        let mut done = 0;
        for (span, style) in self.language.highlight(text) {
            if style == Style::Mistake || span.is_empty() || span.start < done {
                continue;
            }
            push_plain(text, done..span.start, &mut tokens);
            done = span.end;
            let part = text.get(span.clone()).unwrap_or_default();
            if matches!(style, Style::Text | Style::Remark) {
                tokens.push(Token { kind: Kind::Literal, text: part, span });
                continue;
            }
            // One colour may cover a word and its operand.
            let mut start = span.start;
            for word in part.split(' ') {
                if !word.is_empty() {
                    let kind = self.coloured_kind(word, style);
                    tokens.push(Token { kind, text: word, span: start..start + word.len() });
                }
                start += word.len() + 1;
            }
        }
        push_plain(text, done..text.len(), &mut tokens);
        tokens
    }

    fn coloured_kind(&self, word: &str, style: Style) -> Kind {
        if style == Style::Number {
            Kind::Number
        } else if word.contains(|c: char| c.is_ascii_digit() || c == '"')
            && !self.words.contains(word)
        {
            plain_kind(word)
        } else {
            Kind::Word
        }
    }

    /// The strings, remarks and data of a line, which are the user's own words.
    pub fn literals(&self, number: u32, text: &str) -> Vec<Range<usize>> {
        let row = self.language.numbering().show(number, text);
        let shift = row.len() - text.len();
        let mut spans: Vec<Range<usize>> = Vec::new();
        for span in self.language.literals(&row) {
            spans.push(span.start.saturating_sub(shift)..span.end.saturating_sub(shift));
        }
        for (span, style) in self.language.highlight(text) {
            if matches!(style, Style::Text | Style::Remark) {
                spans.push(span);
            }
        }
        // A language may not colour a quoted operand, or anything after a mistake.
        let mut quotes = text.match_indices('"').map(|(at, _)| at);
        while let Some(open) = quotes.next() {
            spans.push(open..quotes.next().map_or(text.len(), |close| close + 1));
        }
        spans
    }
}

fn plain_kind(word: &str) -> Kind {
    if word.bytes().all(|byte| byte.is_ascii_digit()) { Kind::Number } else { Kind::Name }
}

/// Cuts up a stretch that has no colour.
fn push_plain<'a>(text: &'a str, stretch: Range<usize>, tokens: &mut Vec<Token<'a>>) {
    let mut rest = text.get(stretch.clone()).unwrap_or_default().trim_start();
    while let Some(first) = rest.chars().next() {
        let start = stretch.end - rest.len();
        let after = if first.is_alphanumeric() {
            let after = rest.trim_start_matches(char::is_alphanumeric);
            after.strip_prefix(SUFFIXES).unwrap_or(after)
        } else {
            rest.strip_prefix(first).unwrap_or_default()
        };
        let word = rest.strip_suffix(after).unwrap_or(rest);
        let kind = if first.is_alphanumeric() { plain_kind(word) } else { Kind::Sign };
        tokens.push(Token { kind, text: word, span: start..start + word.len() });
        rest = after.trim_start();
    }
}

/// Where two lines' tokens differ, in the one and in the other.
pub fn difference(old: &[Token<'_>], new: &[Token<'_>]) -> (Range<usize>, Range<usize>) {
    let start = old.iter().zip(new).take_while(|(a, b)| a.is_like(b)).count();
    let from_end = old.iter().skip(start).rev().zip(new.iter().skip(start).rev());
    let end = from_end.take_while(|(a, b)| a.is_like(b)).count();
    (start..old.len() - end, start..new.len() - end)
}
