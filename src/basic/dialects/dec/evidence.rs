//! What marks a listing as this dialect's.

use super::DIALECT;
use crate::basic::dialect::{Evidence, Proof};
use crate::basic::dialects::timeshare::evidence::{
    Outline, hints_at, later_lines, mark_in, marks, proof,
};
use crate::basic::syntax::{Token, tokens};
use crate::listing::Listing;

pub const EVIDENCE: Evidence = Evidence {
    in_line: |line| mark_in(line, own_word).is_some(),
    in_listing,
    hinted_at: |lines| hints_at(lines, any_mark, &DIALECT),
};

/// GW-BASIC has this too, and one slip makes it.
const BARE_RND: &str = "RND without brackets";

/// A word that no slip makes of Vintage BASIC.
fn own_word(Outline { code, .. }: &Outline) -> Option<&'static str> {
    if code == "RANDOM" {
        return Some("RANDOM");
    }
    ["MAT", "CHANGE", "FNEND", "LINPUT"].into_iter().find(|word| code.starts_with(word))
}

/// Any mark but [`BARE_RND`].
pub fn strong_mark(outline: &Outline) -> Option<&'static str> {
    let code = outline.code.as_str();
    if outline.follows_backslash && is_statement(code) {
        return Some("\\ between statements");
    }
    match code.as_bytes() {
        [b'&', ..] => Some("& for PRINT"),
        [b'!', ..] => Some("! for REM"),
        [b'P', b'R', b'I', rest @ ..] if !rest.starts_with(b"NT") => Some("PRI for PRINT"),
        _ if sets_list(code) => Some("one value for a list of variables"),
        _ => own_word(outline).or_else(|| own_function(code)),
    }
}

fn own_function(code: &str) -> Option<&'static str> {
    let functions = ["LEFT(", "MID(", "RIGHT(", "SEG$(", "ASCII(", "NUM$("];
    let mut up_to_brackets = code.split_inclusive('(');
    up_to_brackets.find_map(|part| functions.into_iter().find(|function| part.ends_with(function)))
}

fn any_mark(outline: &Outline) -> Option<&'static str> {
    let mut after_each_r = outline.code.split('R').skip(1);
    let has_bare_rnd = after_each_r
        .any(|after| after.strip_prefix("ND").is_some_and(|rest| !rest.starts_with(['(', '['])));
    strong_mark(outline).or(has_bare_rnd.then_some(BARE_RND))
}

/// Whether what follows a backslash is a statement, and not the divisor that GW-BASIC would take.
fn is_statement(code: &str) -> bool {
    match tokens(code, &DIALECT).next() {
        Some((Token::Keyword(_) | Token::Command(_) | Token::Remark | Token::Data(_), _)) => true,
        Some((Token::Name(_), _)) => code.contains('=') && !code.ends_with("THEN"),
        _ => false,
    }
}

/// `A,B=0`.
fn sets_list(code: &str) -> bool {
    let code = code.strip_prefix("LET").unwrap_or(code);
    if !matches!(code.as_bytes(), [b'A'..=b'Z', b'$' | b'%' | b'(' | b',' | b'0'..=b'9', ..]) {
        return false;
    }
    let Some((variables, _)) = code.split_once('=') else { return false };
    let mut depth: usize = 0;
    let mut has_comma = false;
    for character in variables.chars() {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => has_comma |= character == ',' && depth == 0,
        }
    }
    has_comma
}

fn in_listing(listing: &Listing) -> Option<Proof> {
    let all = marks(listing, any_mark);
    if all.len() < 2 {
        return None;
    }
    let mut ranked = marks(listing, strong_mark);
    if ranked.len() < 2 && later_lines(listing, &DIALECT) > 0 {
        return None;
    }
    ranked.resize(all.len(), BARE_RND);
    proof(listing, &ranked, &DIALECT)
}
