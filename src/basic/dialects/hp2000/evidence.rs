//! What marks a listing as this dialect's.

use super::DIALECT;
use crate::basic::dialect::{Evidence, Proof};
use crate::basic::dialects::dec;
use crate::basic::dialects::timeshare::evidence::{Outline, hints_at, mark_in, marks, proof};
use crate::listing::Listing;

pub const EVIDENCE: Evidence = Evidence {
    in_line: |line| mark_in(line, own_word).is_some(),
    in_listing,
    hinted_at: |lines| hints_at(lines, any_mark, &DIALECT),
};

/// MAT marks a line as DEC's too, so a listing may have this many more of those than of ours.
const SHARED_MARKS_ALLOWED: usize = 2;

/// A word that no slip makes of Vintage BASIC.
fn own_word(Outline { code, .. }: &Outline) -> Option<&'static str> {
    let is_jump = code.starts_with("GOTO") || code.starts_with("GOSUB");
    if is_jump && code.contains("OF") {
        return Some("GOTO or GOSUB with OF");
    }
    if code.starts_with("IMAGE") {
        return Some("IMAGE");
    }
    if !code.contains('M') {
        return None;
    }
    ["MIN", "MAX"].into_iter().find(|operator| stands_between_values(operator, code))
}

fn any_mark(outline: &Outline) -> Option<&'static str> {
    let code = outline.code.as_str();
    if code.contains('[') && stands_between_values("[", code) {
        return Some("subscripts in square brackets");
    }
    if code.starts_with("IF") && code.contains('#') && stands_between_values("#", code) {
        return Some("# for <>");
    }
    own_word(outline)
}

fn stands_between_values(sign: &str, code: &str) -> bool {
    let ends_value = |c: char| c.is_ascii_alphanumeric() || "$)]\"".contains(c);
    let opens_value = |c: char| c.is_ascii_alphanumeric() || ".-([\"".contains(c);
    code.split_once(sign).is_some_and(|(before, after)| {
        before.ends_with(ends_value) && after.starts_with(opens_value)
    })
}

fn in_listing(listing: &Listing) -> Option<Proof> {
    let own = marks(listing, any_mark);
    let proof = proof(listing, &own, &DIALECT)?;
    let rival = marks(listing, dec::evidence::strong_mark);
    (own.len() + SHARED_MARKS_ALLOWED >= rival.len()).then_some(Proof { precedence: 2, ..proof })
}
