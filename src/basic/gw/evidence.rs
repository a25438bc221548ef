//! Whether a text that Vintage BASIC refuses is GW-BASIC, or only mistyped.

use std::collections::BTreeSet;

use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Statement, StatementKind};
use crate::basic::syntax::{Token, parse, tokens};
use crate::listing::Listing;

/// One stray key makes each of these from a word of Vintage BASIC.
const ONE_SLIP_AWAY: [&str; 4] = ["CINT", "LPRINT", "WEND", "XOR"];

/// Whether a dialect reads a line as code. Text that has lost a quote, or a word that has been
/// split, often holds the name of something that we lack, so such a name counts only where it could
/// be meant.
pub fn accepts(dialect: Dialect, text: &str) -> bool {
    let is_code = |statement: &Statement| match &statement.kind {
        StatementKind::Invalid(_) => false,
        StatementKind::Unsupported { word, .. } => {
            match text.get(word.end..).and_then(|after| after.chars().next()) {
                Some('(') => true,
                Some('#' | '_') => false,
                _ => word.start == statement.span.start,
            }
        }
        _ => true,
    };
    (dialect == Dialect::Vintage || closes_strings(text, dialect))
        && parse(text, dialect).iter().all(is_code)
}

fn closes_strings(text: &str, dialect: Dialect) -> bool {
    tokens(text, dialect).all(
        |(token, span)| !matches!(token, Token::Text(inside) if span.len() == inside.len() + 1),
    )
}

/// What a line has that only GW-BASIC has: each word in capitals, or `None` for a sign that one
/// wrong key could have made.
fn signs_of_gw(text: &str) -> impl Iterator<Item = Option<String>> {
    tokens(text, Dialect::Gw).filter_map(move |(token, span)| {
        let written = text.get(span)?;
        match token {
            Token::Name(_) | Token::Number(_) => {
                (written.ends_with(['!', '#']) || written.starts_with('&')).then_some(None)
            }
            Token::Backslash | Token::Hash => Some(None),
            Token::Keyword(Keyword::Goto | Keyword::Gosub) => None,
            Token::Keyword(_) | Token::Native(_) | Token::Command(_) | Token::Unsupported(_) => {
                let is_shared = matches!(
                    tokens(written, Dialect::Vintage).next(),
                    Some((Token::Keyword(_) | Token::Function(_), span)) if span.len() == written.len()
                );
                (!is_shared)
                    .then(|| Some(written.to_uppercase()).filter(|word| !ONE_SLIP_AWAY.contains(&word.as_str())))
            }
            _ => None,
        }
    })
}

pub fn has_sign_of_gw(text: &str) -> bool {
    signs_of_gw(text).next().is_some()
}

/// If GW-BASIC reads a line that Vintage BASIC refuses, and no one mistake can explain that: what
/// shows that the listing is its.
pub fn is_plainly_gw(listing: &Listing) -> Option<String> {
    let lines = || listing.iter().map(|(_, text)| text);
    // Every start of a Vintage listing comes here, and words are quicker to read than statements.
    lines().find(|text| has_sign_of_gw(text))?;
    lines().find(|text| !accepts(Dialect::Vintage, text) && accepts(Dialect::Gw, text))?;
    let (right, wrong): (Vec<&str>, Vec<&str>) =
        lines().partition(|text| accepts(Dialect::Gw, text));
    let only_vintage: Vec<&str> =
        wrong.into_iter().filter(|text| accepts(Dialect::Vintage, text)).collect();
    // `GOTO40` is as good a sign of Vintage BASIC as CHAIN is of GW-BASIC.
    let for_gw = right.iter().filter(|text| has_sign_of_gw(text)).count();
    let for_vintage = only_vintage
        .iter()
        .filter(|text| closes_strings(text, Dialect::Gw) && !has_sign_of_gw(text));
    if for_gw <= for_vintage.count() {
        return None;
    }
    // A word that is set as a variable, as in `TIMER=5`, is one.
    let variables: BTreeSet<String> =
        only_vintage.into_iter().flat_map(signs_of_gw).flatten().collect();
    let (words, signs): (Vec<_>, Vec<_>) =
        right.into_iter().flat_map(signs_of_gw).partition(Option::is_some);
    let word = words.into_iter().flatten().find(|word| !variables.contains(word));
    word.or((signs.len() > 1).then(|| "its suffixes or operators".to_owned()))
}
