//! Whether a text that Vintage BASIC refuses is GW-BASIC, or only mistyped.

use std::collections::BTreeSet;

use super::DIALECT as GW;
use crate::basic::dialect::Proof;
use crate::basic::dialects::foreign;
use crate::basic::dialects::vintage::DIALECT as VINTAGE;
use crate::basic::keywords::Keyword;
use crate::basic::syntax::{Token, accepts, closes_strings, reserved, tokens};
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

fn evidence_in_line(text: &str) -> impl Iterator<Item = Evidence> {
    tokens(text, &GW).filter_map(move |(token, span)| evidence_in_token(token, text.get(span)?))
}

fn evidence_in_token(token: Token<'_>, written: &str) -> Option<Evidence> {
    match token {
        Token::Name(_) | Token::Number(_)
            if written.ends_with(['!', '#']) || written.starts_with('&') =>
        {
            Some(Evidence::Weak)
        }
        Token::Symbol(_) => Some(Evidence::Weak),
        Token::Keyword(Keyword::Goto | Keyword::Gosub) => None,
        Token::Keyword(_) | Token::Function(_) | Token::Command(_) | Token::Unsupported(_)
            if reserved(written, &VINTAGE).is_none() =>
        {
            let word = written.to_uppercase();
            let may_be_slip = ONE_SLIP_AWAY.contains(&word.as_str());
            Some(if may_be_slip { Evidence::Weak } else { Evidence::Word(word) })
        }
        _ => None,
    }
}

/// Whether a line has anything that only GW-BASIC has.
pub fn is_in_line(text: &str) -> bool {
    evidence_in_line(text).next().is_some()
}

/// What shows that a listing is GW-BASIC. `None` unless GW-BASIC reads a line that
/// Vintage BASIC refuses, and no single mistake can explain that.
pub fn in_listing(listing: &Listing) -> Option<Proof> {
    let lines = || listing.iter().map(|(_, text)| text);
    // Every start of a Vintage listing comes here, and words are quicker to read than statements.
    if !lines().any(is_in_line) {
        return None;
    }
    if !lines().any(|text| !accepts(&VINTAGE, text) && accepts(&GW, text)) {
        return None;
    }

    if foreign::recognise(&lines().collect::<Vec<&str>>()).is_some() {
        return None;
    }

    let mut gw_lines: Vec<&str> = Vec::new();
    let mut vintage_only_lines: Vec<&str> = Vec::new();
    for text in lines() {
        if accepts(&GW, text) {
            gw_lines.push(text);
        } else if accepts(&VINTAGE, text) {
            vintage_only_lines.push(text);
        }
    }

    // `GOTO40` is as good evidence of Vintage BASIC as CHAIN is of GW-BASIC.
    let votes_for_gw = gw_lines.iter().filter(|text| is_in_line(text)).count();
    let votes_for_vintage = vintage_only_lines
        .iter()
        .filter(|text| closes_strings(text, &GW) && !is_in_line(text))
        .count();
    if votes_for_gw <= votes_for_vintage {
        return None;
    }
    let mark = best_evidence(&gw_lines, &vintage_only_lines)?;
    Some(Proof { marked_lines: votes_for_gw, precedence: 0, mark })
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
