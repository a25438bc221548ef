//! BASIC as a [`Language`].

use std::ops::Range;

use super::check::{check, check_line, explanations, mentions, runnable};
use super::dialect::Dialect;
use super::gw::{reserved, tokenised};
use super::reading::{self, claim_for_gw, curly_quote_in_data};
use super::syntax::ast::{StatementKind, Target};
use super::syntax::{GW_HINT, Spanned, Token, likely_targets, normalise, parse, tokens};
use crate::codes::CodeChar;
use crate::diagnostic::Finding;
use crate::listing::{Listing, Numbering, Syntax, SyntaxMatch, Unreadable};
use crate::machine::{Language, Loaded, Mention, Style, Topic};

/// How BASIC's lines are numbered.
pub static NUMBERING: Numbering = Numbering::decimal("line", 1, 10);

/// What can be known about the text of a dialect without running it.
pub struct BasicLanguage(pub Dialect);

impl BasicLanguage {
    fn dialect(&self) -> Dialect {
        let Self(dialect) = self;
        *dialect
    }
}

impl Syntax for BasicLanguage {
    fn literals(&self, row: &str) -> Vec<Range<usize>> {
        // Prose has such words as REMOVE and DATA too, but no line number.
        let is_line = row.contains(|c: char| c.is_ascii_digit());
        let is_literal = |token: &Token<'_>| match token {
            Token::Text(_) => true,
            Token::Remark | Token::Apostrophe | Token::Data(_) => is_line,
            _ => false,
        };
        tokens(row, self.dialect())
            .filter(|(token, _)| is_literal(token))
            .map(|(_, span)| span)
            .collect()
    }

    fn classify_row(&self, row: &str) -> SyntaxMatch {
        let after_number = NUMBERING.split(row).map_or(row, |(_, text)| text);
        reading::classify_row(&normalise(after_number, self.dialect()))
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
        match self.dialect() {
            Dialect::Vintage => None,
            Dialect::Gw => tokenised::read(bytes),
        }
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Unreadable> {
        reading::decode(bytes, self.dialect())
    }

    fn extract(&self, text: &str) -> Result<Loaded, Unreadable> {
        reading::extract(text, self.dialect())
    }

    fn claim(
        &self,
        bytes: &[u8],
        usual: Option<&Loaded>,
    ) -> Option<Result<(Loaded, String), Unreadable>> {
        match self.dialect() {
            Dialect::Vintage => None,
            Dialect::Gw => claim_for_gw(bytes, usual),
        }
    }

    fn normalise(&self, text: &str) -> String {
        normalise(text, self.dialect())
    }

    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        check_line(number, text, self.dialect())
            .or_else(|| curly_quote_in_data(number, text, self.dialect()))
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        check(listing, self.dialect())
    }

    fn explanations(&self, listing: &Listing, error: &Finding) -> Vec<Finding> {
        let Some(number) = error.line() else { return Vec::new() };
        explanations(listing, number, self.dialect())
    }

    fn references(&self, text: &str) -> Vec<(Range<usize>, u32)> {
        let targets = match self.dialect() {
            Dialect::Vintage => vintage_targets(text),
            // The tree leaves out the numbers after ERL and those in unsupported statements, which
            // RENUM must change too.
            Dialect::Gw => likely_targets(text, &(0..text.len()), Dialect::Gw),
        };
        targets.into_iter().map(|target| (target.span, target.line)).collect()
    }

    fn mentions(&self, listing: &Listing) -> Vec<Mention> {
        mentions(listing, self.dialect())
    }

    fn runnable(&self, listing: &Listing) -> Vec<u32> {
        runnable(listing, self.dialect())
    }

    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)> {
        tokens(text, self.dialect()).filter_map(highlight_token).collect()
    }

    fn code_chars(&self, text: &str) -> Vec<CodeChar> {
        super::code_chars::code_chars(text)
    }

    fn topics(&self) -> Vec<Topic> {
        self.dialect().topics()
    }

    fn why_absent(&self, word: &str) -> Option<Finding> {
        let word = word.to_uppercase();
        match (self.dialect(), reserved(&word, true)?) {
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

/// The line numbers in a line of Vintage BASIC, even in its faulty statements.
fn vintage_targets(text: &str) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    for statement in parse(text, Dialect::Vintage) {
        if let StatementKind::Invalid(_) = statement.kind {
            targets.extend(likely_targets(text, &statement.span, Dialect::Vintage));
        } else {
            targets.extend_from_slice(statement.kind.targets());
        }
    }
    targets
}

/// The part of a token to colour, and its style.
fn highlight_token((token, span): Spanned<'_>) -> Option<(Range<usize>, Style)> {
    match token {
        Token::Keyword(_) | Token::Command(_) | Token::Unsupported(_) => {
            Some((span, Style::Keyword))
        }
        Token::Data(items) => Some((span.start..span.end - items.len(), Style::Keyword)),
        Token::Function(_) | Token::Native(_) => Some((span, Style::Function)),
        Token::Number(_) => Some((span, Style::Number)),
        Token::Text(_) => Some((span, Style::Text)),
        Token::Remark | Token::Apostrophe => Some((span, Style::Remark)),
        Token::Unknown => Some((span, Style::Mistake)),
        _ => None,
    }
}
