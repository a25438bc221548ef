//! BASIC as a [`Language`].

use std::ops::Range;

use super::check::{check, check_line, explanations};
use super::dialect::Dialect;
use super::gw::reserved;
use super::reading::{claim_for_gw, curly_quote_in_data, read};
use super::syntax::ast::{Action, Target};
use super::syntax::{GW_HINT, Token, likely_targets, mend, parse, tokens};
use crate::codes::Sign;
use crate::diagnostic::Finding;
use crate::listing::{Listing, Numbering, Unreadable};
use crate::machine::{Language, Loaded, Style, Topic};

pub static NUMBERING: Numbering = Numbering::decimal("line", 1, 10);

/// What is known about BASIC text.
pub struct BasicLanguage(pub Dialect);

impl Language for BasicLanguage {
    fn numbering(&self) -> &'static Numbering {
        &NUMBERING
    }

    fn read(&self, bytes: &[u8], _extension: &str) -> Result<Loaded, Unreadable> {
        read(bytes, self.0)
    }

    fn claim(&self, bytes: &[u8], usual: Option<&Loaded>) -> Option<Result<(Loaded, String), Unreadable>> {
        (self.0 == Dialect::Gw).then(|| claim_for_gw(bytes, usual))?
    }

    fn mend(&self, text: &str) -> String {
        mend(text, self.0)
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
                match &statement.action {
                    Action::Invalid(_) => found.extend(likely_targets(text, &statement.span, self.0)),
                    action => found.extend_from_slice(action.targets()),
                }
            }
        }
        found.into_iter().map(|target| (target.span, target.line)).collect()
    }

    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)> {
        let style = |(token, span): (Token<'_>, Range<usize>)| match token {
            Token::Keyword(_) | Token::Command(_) | Token::Lacking(_) => Some((span, Style::Keyword)),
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

    fn signs(&self, text: &str) -> Vec<Sign> {
        super::signs::signs(text)
    }

    fn topics(&self) -> Vec<Topic> {
        self.0.topics()
    }

    fn why_absent(&self, word: &str) -> Option<Finding> {
        let word = word.to_uppercase();
        match (self.0, reserved(&word, true)?) {
            (Dialect::Gw, Token::Lacking(need)) => Some(Finding::note(need.fault(&word).cause)),
            (Dialect::Gw, _) | (_, Token::Lacking(_)) => None,
            (Dialect::Vintage, _) => Some(Finding::note(format!("{word} is a word of GW-BASIC")).hint(GW_HINT)),
        }
    }
}
