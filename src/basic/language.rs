//! A dialect of BASIC as a [`Language`].

use std::ops::Range;

use super::check::{check, check_line, explanations, mentions, runnable};
use super::dialect::Dialect;
use super::reading::{self, curly_quote_in_data};
use super::syntax::{Spanned, Token, likely_targets, normalise, reserved, tokens};
use crate::codes::CodeChar;
use crate::diagnostic::Finding;
use crate::listing::{Listing, Numbering, Syntax, SyntaxMatch, Unreadable};
use crate::machine::{Claim, Language, Loaded, Mention, Style, Topic};
use crate::sorting::SharedSort;

/// How BASIC's lines are numbered.
pub static NUMBERING: Numbering = Numbering::decimal("line", 1, 10);

impl Syntax for &'static Dialect {
    fn literals(&self, row: &str) -> Vec<Range<usize>> {
        // Prose has such words as REMOVE and DATA too, but no line number.
        let is_line = row.contains(|c: char| c.is_ascii_digit());
        let is_literal = |token: &Token<'_>| match token {
            Token::Text(_) => true,
            Token::Remark | Token::Apostrophe | Token::Data(_) | Token::Image(_) => is_line,
            _ => false,
        };
        tokens(row, self).filter(|(token, _)| is_literal(token)).map(|(_, span)| span).collect()
    }

    fn classify_row(&self, row: &str) -> SyntaxMatch {
        let after_number = NUMBERING.split(row).map_or(row, |(_, text)| text);
        reading::classify_row(&normalise(after_number, self))
    }
}

impl Language for &'static Dialect {
    fn numbering(&self) -> &'static Numbering {
        &NUMBERING
    }

    fn read_bytes(
        &self,
        bytes: &[u8],
        _extension: Option<&str>,
    ) -> Option<Result<Loaded, Unreadable>> {
        (self.files.read_tokenised)(bytes)
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Unreadable> {
        (self.files.decode)(bytes)
    }

    fn extract(&self, text: &str) -> Result<Loaded, Unreadable> {
        reading::extract(text, self)
    }

    fn claim(&self, bytes: &[u8], usual: Option<&Loaded>) -> Option<Claim> {
        reading::claim(bytes, usual, self)
    }

    fn normalise(&self, text: &str) -> String {
        normalise(text, self)
    }

    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        check_line(number, text, self).or_else(|| curly_quote_in_data(number, text, self))
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        check(listing, self)
    }

    fn explanations(&self, listing: &Listing, error: &Finding) -> Vec<Finding> {
        let Some(number) = error.line() else { return Vec::new() };
        explanations(listing, number, self)
    }

    fn references(&self, text: &str) -> Vec<(Range<usize>, u32)> {
        let targets = likely_targets(text, &(0..text.len()), self);
        targets.into_iter().map(|target| (target.span, target.line)).collect()
    }

    fn mentions(&self, listing: &Listing) -> Vec<Mention> {
        mentions(listing, self)
    }

    fn runnable(&self, listing: &Listing) -> Vec<u32> {
        runnable(listing, self)
    }

    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)> {
        tokens(text, self).filter_map(highlight_token).collect()
    }

    fn code_chars(&self, text: &str) -> Vec<CodeChar> {
        super::code_chars::code_chars(text)
    }

    fn phrases(&self) -> &'static str {
        include_str!("phrases.txt")
    }

    fn topics(&self) -> Vec<Topic> {
        let mut topics = (self.topics)();
        // The groups are statements, other words and functions, in that order.
        topics.order_by(|topic| (std::cmp::Reverse(topic.group), topic.name));
        topics
    }

    fn is_editor_word(&self, word: &str) -> bool {
        self.editor_words.iter().any(|own| own.eq_ignore_ascii_case(word))
    }

    fn why_absent(&self, word: &str) -> Option<Finding> {
        let word = word.to_uppercase();
        match reserved(&word, self) {
            Some(Token::Unsupported(feature)) => Some(Finding::note(feature.needed_by(&word))),
            Some(_) => None,
            None => {
                let other = self.alternatives().find(|other| has_working_word(other, &word))?;
                let note = Finding::note(format!("{word} is a word of {}", other.title));
                Some(note.hint(other.how_to_choose()))
            }
        }
    }
}

fn has_working_word(dialect: &Dialect, word: &str) -> bool {
    reserved(word, dialect).is_some_and(|token| !matches!(token, Token::Unsupported(_)))
}

/// The part of a token to colour, and its style.
fn highlight_token((token, span): Spanned<'_>) -> Option<(Range<usize>, Style)> {
    match token {
        Token::Keyword(_) | Token::Command(_) | Token::Unsupported(_) => {
            Some((span, Style::Keyword))
        }
        Token::Data(text) | Token::Image(text) => {
            Some((span.start..span.end - text.len(), Style::Keyword))
        }
        Token::Function(_) => Some((span, Style::Function)),
        Token::Number(_) => Some((span, Style::Number)),
        Token::Text(_) => Some((span, Style::Text)),
        Token::Remark | Token::Apostrophe => Some((span, Style::Remark)),
        Token::Unknown => Some((span, Style::Mistake)),
        _ => None,
    }
}
