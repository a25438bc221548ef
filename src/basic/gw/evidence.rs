//! Whether a text that Vintage BASIC refuses is GW-BASIC, or only mistyped.

use std::collections::BTreeSet;

use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Statement, StatementKind};
use crate::basic::syntax::{Token, parse, tokens};
use crate::listing::Listing;

/// One stray key makes each of these from a word of Vintage BASIC.
const ONE_SLIP_AWAY: [&str; 4] = ["CINT", "LPRINT", "WEND", "XOR"];

/// Something in a line that only GW-BASIC has.
enum Evidence {
    /// A reserved word, in capitals.
    Word(String),
    /// A suffix, an operator or a word that one wrong key could have made.
    Weak,
}

/// Whether a dialect reads a line as code.
pub fn accepts(dialect: Dialect, text: &str) -> bool {
    (dialect == Dialect::Vintage || closes_strings(text, dialect))
        && parse(text, dialect).iter().all(|statement| is_code(statement, text))
}

/// Text that has lost a quote, or a word that has been split, often holds the name of something
/// unsupported. So such a name counts as code only where it could be meant: before a bracket, or
/// at the start of a statement.
fn is_code(statement: &Statement, line: &str) -> bool {
    let StatementKind::Unsupported { word, .. } = &statement.kind else {
        return !matches!(statement.kind, StatementKind::Invalid(_));
    };
    match line.get(word.end..).and_then(|after| after.chars().next()) {
        Some('(') => true,
        Some('#' | '_') => false,
        _ => word.start == statement.span.start,
    }
}

/// Whether each string has both of its quotes.
fn closes_strings(text: &str, dialect: Dialect) -> bool {
    !tokens(text, dialect)
        .any(|(token, span)| matches!(token, Token::Text(inside) if span.len() == inside.len() + 1))
}

fn evidence_in_line(text: &str) -> impl Iterator<Item = Evidence> {
    tokens(text, Dialect::Gw)
        .filter_map(move |(token, span)| evidence_in_token(token, text.get(span)?))
}

fn evidence_in_token(token: Token<'_>, written: &str) -> Option<Evidence> {
    match token {
        Token::Name(_) | Token::Number(_)
            if written.ends_with(['!', '#']) || written.starts_with('&') =>
        {
            Some(Evidence::Weak)
        }
        Token::Backslash | Token::Hash => Some(Evidence::Weak),
        Token::Keyword(Keyword::Goto | Keyword::Gosub) => None,
        Token::Keyword(_) | Token::Native(_) | Token::Command(_) | Token::Unsupported(_)
            if !is_vintage_word(written) =>
        {
            let word = written.to_uppercase();
            let may_be_slip = ONE_SLIP_AWAY.contains(&word.as_str());
            Some(if may_be_slip { Evidence::Weak } else { Evidence::Word(word) })
        }
        _ => None,
    }
}

fn is_vintage_word(written: &str) -> bool {
    matches!(
        tokens(written, Dialect::Vintage).next(),
        Some((Token::Keyword(_) | Token::Function(_), span)) if span.len() == written.len()
    )
}

/// Whether a line has anything that only GW-BASIC has.
pub fn has_gw_evidence(text: &str) -> bool {
    evidence_in_line(text).next().is_some()
}

/// What shows that a listing is GW-BASIC, in words for a message. `None` unless GW-BASIC reads a
/// line that Vintage BASIC refuses, and no single mistake can explain that.
pub fn reason_for_gw(listing: &Listing) -> Option<String> {
    let lines = || listing.iter().map(|(_, text)| text);
    // Every start of a Vintage listing comes here, and words are quicker to read than statements.
    if !lines().any(has_gw_evidence) {
        return None;
    }
    if !lines().any(|text| !accepts(Dialect::Vintage, text) && accepts(Dialect::Gw, text)) {
        return None;
    }

    let mut gw_lines: Vec<&str> = Vec::new();
    let mut vintage_only_lines: Vec<&str> = Vec::new();
    for text in lines() {
        if accepts(Dialect::Gw, text) {
            gw_lines.push(text);
        } else if accepts(Dialect::Vintage, text) {
            vintage_only_lines.push(text);
        }
    }

    // `GOTO40` is as good evidence of Vintage BASIC as CHAIN is of GW-BASIC.
    let votes_for_gw = gw_lines.iter().filter(|text| has_gw_evidence(text)).count();
    let votes_for_vintage = vintage_only_lines
        .iter()
        .filter(|text| closes_strings(text, Dialect::Gw) && !has_gw_evidence(text))
        .count();
    if votes_for_gw <= votes_for_vintage {
        return None;
    }
    best_evidence(&gw_lines, &vintage_only_lines)
}

/// The first word that only GW-BASIC has. Failing that, it takes two pieces of weak evidence.
fn best_evidence(gw_lines: &[&str], vintage_only_lines: &[&str]) -> Option<String> {
    // A word in a line that only Vintage BASIC reads, as in `TIMER=5`, is a variable.
    let mut variables: BTreeSet<String> = BTreeSet::new();
    for evidence in vintage_only_lines.iter().copied().flat_map(evidence_in_line) {
        if let Evidence::Word(word) = evidence {
            variables.insert(word);
        }
    }
    let mut weak_count: usize = 0;
    for evidence in gw_lines.iter().copied().flat_map(evidence_in_line) {
        match evidence {
            Evidence::Word(word) if variables.contains(&word) => {}
            Evidence::Word(word) => return Some(word),
            Evidence::Weak => weak_count += 1,
        }
    }
    if weak_count > 1 { Some("its suffixes or operators".to_owned()) } else { None }
}
