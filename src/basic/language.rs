//! BASIC as a [`Language`].

use std::ops::Range;

use super::check::{check, check_line, explanations, mentions, runnable};
use super::dialect::Dialect;
use super::gw::{reserved, tokenised};
use super::reading::{self, claim_for_gw, curly_quote_in_data};
use super::syntax::ast::{StatementKind, Target};
use super::syntax::{GW_HINT, Token, likely_targets, normalise, parse, tokens};
use crate::codes::CodeChar;
use crate::diagnostic::Finding;
use crate::listing::{Fit, Listing, Numbering, Syntax, Unreadable};
use crate::machine::{Language, Loaded, Mention, Style, Topic};

pub static NUMBERING: Numbering = Numbering::decimal("line", 1, 10);

/// What is known about BASIC text.
pub struct BasicLanguage(pub Dialect);

impl Syntax for BasicLanguage {
    fn literals(&self, row: &str) -> Vec<Range<usize>> {
        // Prose has such words as REMOVE and DATA too, but no line number.
        let is_line = row.contains(|c: char| c.is_ascii_digit());
        let is_literal = |token: &Token<'_>| match token {
            Token::Text(_) => true,
            Token::Remark | Token::Aside | Token::Data(_) => is_line,
            _ => false,
        };
        tokens(row, self.0).filter(|(token, _)| is_literal(token)).map(|(_, span)| span).collect()
    }

    fn fit(&self, row: &str) -> Fit {
        reading::fit(&normalise(NUMBERING.split(row).map_or(row, |(_, text)| text), self.0))
    }
}

impl Language for BasicLanguage {
    fn numbering(&self) -> &'static Numbering {
        &NUMBERING
    }

    fn read_bytes(
        &self,
        bytes: &[u8],
        _extension: Option<&str>,
    ) -> Option<Result<Loaded, Unreadable>> {
        if self.0 == Dialect::Gw { tokenised::read(bytes) } else { None }
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Unreadable> {
        reading::decode(bytes, self.0)
    }

    fn extract(&self, text: &str) -> Result<Loaded, Unreadable> {
        reading::extract(text, self.0)
    }

    fn claim(
        &self,
        bytes: &[u8],
        usual: Option<&Loaded>,
    ) -> Option<Result<(Loaded, String), Unreadable>> {
        (self.0 == Dialect::Gw).then(|| claim_for_gw(bytes, usual))?
    }

    fn normalise(&self, text: &str) -> String {
        normalise(text, self.0)
    }

    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        check_line(number, text, self.0).or_else(|| curly_quote_in_data(number, text, self.0))
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        check(listing, self.0)
    }

    fn explanations(&self, listing: &Listing, error: &Finding) -> Vec<Finding> {
        error.line().map(|number| explanations(listing, number, self.0)).unwrap_or_default()
    }

    fn references(&self, text: &str) -> Vec<(Range<usize>, u32)> {
        let mut found: Vec<Target> = Vec::new();
        if self.0 == Dialect::Gw {
            // Its tree leaves out the numbers after ERL and in what we lack, which must move too.
            found = likely_targets(text, &(0..text.len()), self.0);
        } else {
            for statement in parse(text, self.0) {
                match &statement.kind {
                    StatementKind::Invalid(_) => {
                        found.extend(likely_targets(text, &statement.span, self.0))
                    }
                    kind => found.extend_from_slice(kind.targets()),
                }
            }
        }
        found.into_iter().map(|target| (target.span, target.line)).collect()
    }

    fn mentions(&self, listing: &Listing) -> Vec<Mention> {
        mentions(listing, self.0)
    }

    fn runnable(&self, listing: &Listing) -> Vec<u32> {
        runnable(listing, self.0)
    }

    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)> {
        let style = |(token, span): (Token<'_>, Range<usize>)| match token {
            Token::Keyword(_) | Token::Command(_) | Token::Unsupported(_) => {
                Some((span, Style::Keyword))
            }
            Token::Data(items) => Some((span.start..span.end - items.len(), Style::Keyword)),
            Token::Function(_) | Token::Native(_) => Some((span, Style::Function)),
            Token::Number(_) => Some((span, Style::Number)),
            Token::Text(_) => Some((span, Style::Text)),
            Token::Remark | Token::Aside => Some((span, Style::Remark)),
            Token::Stray => Some((span, Style::Mistake)),
            _ => None,
        };
        tokens(text, self.0).filter_map(style).collect()
    }

    fn code_chars(&self, text: &str) -> Vec<CodeChar> {
        super::code_chars::code_chars(text)
    }

    fn topics(&self) -> Vec<Topic> {
        self.0.topics()
    }

    fn why_absent(&self, word: &str) -> Option<Finding> {
        let word = word.to_uppercase();
        match (self.0, reserved(&word, true)?) {
            (Dialect::Gw, Token::Unsupported(feature)) => {
                Some(Finding::note(feature.fault(&word).cause))
            }
            (Dialect::Gw, _) | (_, Token::Unsupported(_)) => None,
            (Dialect::Vintage, _) => {
                Some(Finding::note(format!("{word} is a word of GW-BASIC")).hint(GW_HINT))
            }
        }
    }
}
