//! From the bytes of a file to a listing.

use super::dialect::Dialect;
use super::gw::{accepts, codepage, reason_for_gw, tokenised};
use super::keywords::{KEYWORDS, STATEMENTS};
use super::language::{BasicLanguage, NUMBERING};
use super::syntax::ast::StatementKind;
use super::syntax::{CURLY_QUOTES, Token, normalise, parse, tokens};
use crate::diagnostic::{Finding, Origin};
use crate::listing::{self, Line, SyntaxMatch, Unreadable, latin1};
use crate::machine::{Loaded, read};

/// The text of a file. Bytes that are not Unicode are in the dialect's own character set.
pub fn decode(bytes: &[u8], dialect: Dialect) -> Result<String, Unreadable> {
    match dialect {
        Dialect::Vintage => listing::decode(bytes, latin1),
        Dialect::Gw => listing::decode(&join_soft_breaks(bytes), codepage::decode),
    }
}

/// The listing in a text, with findings about what was skipped, replaced or out of order.
pub fn extract(text: &str, dialect: Dialect) -> Result<Loaded, Unreadable> {
    let extracted =
        listing::extract(text, &NUMBERING, |text| is_code(&normalise(text, dialect), dialect));
    let numbering_error = numbering_error(&extracted.skipped);
    if numbering_error.is_none() && extracted.lines.is_empty() {
        return Err(Unreadable::NoListing("no line is a number and then a BASIC statement"));
    }
    let mut loaded = Loaded { findings: extracted.skipped, ..Loaded::default() };
    let mut superseded = String::new();
    for &Line { number, ref text } in &extracted.lines {
        if let Some(earlier) = loaded.listing.set(number, Some(normalise(text, dialect))) {
            superseded += &format!("!SUPERSEDING PREVIOUS LINE {number}\n");
            let warning = Finding::warning("a later line with the same number replaces this one");
            loaded.findings.push(warning.at(NUMBERING.place(number, &earlier, 0..earlier.len())));
        }
    }
    if dialect == Dialect::Vintage {
        loaded.announcement = numbering_error.unwrap_or(superseded);
    }
    // The findings so far are about text that the listing lacks. Those that follow are not.
    loaded.has_extra_text = !loaded.findings.is_empty();
    loaded.findings.extend(out_of_order(&extracted.lines));
    for (number, text) in loaded.listing.iter() {
        loaded.findings.extend(curly_quote_in_data(number, text, dialect));
    }
    Ok(loaded)
}

/// What Vintage BASIC prints as it refuses a file in which a row lacks its line number.
fn numbering_error(skipped: &[Finding]) -> Option<String> {
    let mut errors = skipped.iter().filter(|finding| finding.is_error());
    let place = errors.find_map(|finding| finding.place.as_ref())?;
    let Origin::Row(row) = &place.origin else { return None };
    Some(format!("!LINE NUMBERING ERROR IN RAW LINE {row}\n"))
}

/// The listing in a file that is plainly GW-BASIC, and the reason for thinking so. `as_vintage` is
/// the same file read as Vintage BASIC.
pub fn claim_for_gw(
    bytes: &[u8],
    as_vintage: Option<&Loaded>,
) -> Option<Result<(Loaded, String), Unreadable>> {
    if let Some(result) = tokenised::read(bytes) {
        return Some(result.map(|loaded| (loaded, "it is tokenised".to_owned())));
    }
    // Most listings are whole and right as Vintage BASIC, and need not be read again.
    if let Some(vintage) = as_vintage
        && !vintage.has_extra_text
        && reason_for_gw(&vintage.listing).is_none()
    {
        return None;
    }
    let loaded = read(&BasicLanguage(Dialect::Gw), bytes, None).ok()?;
    let reason = format!("it uses {}", reason_for_gw(&loaded.listing)?);
    Some(Ok((loaded, reason)))
}

/// Where lines end in CR and LF, GW-BASIC takes LF alone, or LF and CR, as a break within a line.
/// Each such break becomes a space, except an LF alone that a line number seems to follow.
fn join_soft_breaks(bytes: &[u8]) -> Vec<u8> {
    let is_dos_text = !bytes.contains(&0) && bytes.windows(2).any(|pair| pair == b"\r\n");
    if !is_dos_text {
        return bytes.to_vec();
    }
    let mut joined: Vec<u8> = Vec::with_capacity(bytes.len());
    let mut rest = bytes;
    while let [byte, after @ ..] = rest {
        rest = after;
        let is_within_line = joined.last().is_some_and(|last| !b"\r\n".contains(last));
        let precedes_digit = after.first().is_some_and(u8::is_ascii_digit);
        if *byte == b'\n' && is_within_line && !precedes_digit {
            joined.push(b' ');
            rest = after.strip_prefix(b"\r").unwrap_or(after);
        } else {
            joined.push(*byte);
        }
    }
    joined
}

/// The lines whose numbers break the order of their neighbours. Repeats have their own warning.
fn out_of_order(lines: &[Line]) -> Vec<Finding> {
    let mut sorted: Vec<u32> = lines.iter().map(|line| line.number).collect();
    sorted.sort_unstable();
    let mut findings: Vec<Finding> = Vec::new();
    for (index, [upper, lower]) in lines.array_windows().enumerate() {
        if upper.number <= lower.number {
            continue;
        }
        // The upper line is blamed only if the lower one fits among the lines around the pair, and
        // the upper one does not.
        let before = index.checked_sub(1).and_then(|before| lines.get(before));
        let lower_fits = before.is_none_or(|before| before.number < lower.number);
        let upper_fits = lines.get(index + 2).is_none_or(|after| after.number > upper.number);
        let (line, position) = if lower_fits && !upper_fits {
            (upper, format!("above line {}", lower.number))
        } else {
            (lower, format!("below line {}", upper.number))
        };
        if !is_repeated(line.number, &sorted) {
            let message = format!("this line is out of order: the file has it {position}");
            let place = NUMBERING.place(line.number, &line.text, 0..line.text.len());
            findings.push(Finding::warning(message).at(place).hint("is its number mistyped?"));
        }
    }
    findings
}

fn is_repeated(number: u32, sorted: &[u32]) -> bool {
    let first = sorted.partition_point(|&other| other < number);
    sorted.get(first + 1) == Some(&number)
}

/// A warning for an item of DATA that opens with a curly quote. DATA is never normalised, but such
/// an item was surely meant to be quoted.
pub fn curly_quote_in_data(number: u32, text: &str, dialect: Dialect) -> Option<Finding> {
    if text.is_ascii() {
        return None;
    }
    let (items, items_start) = tokens(text, dialect).find_map(|(token, span)| match token {
        Token::Data(items) => Some((items, span.end - items.len())),
        _ => None,
    })?;
    let (offset, quote) =
        items.match_indices(CURLY_QUOTES).find(|&(offset, _)| starts_item(items, offset))?;
    let start = items_start + offset;
    let warning = Finding::warning("in DATA a curly quote is part of the item")
        .hint("type \" if it is meant to quote the item");
    Some(warning.at(NUMBERING.place(number, text, start..start + quote.len())))
}

fn starts_item(items: &str, offset: usize) -> bool {
    let Some(before) = items.get(..offset).map(str::trim_end) else { return false };
    before.is_empty() || before.ends_with(',')
}

/// How much the text after a number looks like BASIC of any dialect.
pub fn classify_row(text: &str) -> SyntaxMatch {
    let dialects = [Dialect::Vintage, Dialect::Gw];
    if dialects.iter().any(|&dialect| is_typical(text, dialect)) {
        SyntaxMatch::Typical
    } else if text.trim().is_empty() || dialects.iter().any(|&dialect| is_code(text, dialect)) {
        SyntaxMatch::Plausible
    } else {
        SyntaxMatch::Foreign
    }
}

/// Whether a text is valid, and could only be BASIC. One token is not enough: END and STOP are
/// steps of a calculator too, and any word that starts with REM is a remark.
fn is_typical(text: &str, dialect: Dialect) -> bool {
    let mut tokens = tokens(text, dialect);
    let is_plain_remark =
        matches!(tokens.next(), Some((Token::Remark, _))) && text.to_uppercase().contains("REM ");
    accepts(dialect, text) && (is_plain_remark || tokens.next().is_some())
}

/// Whether the text after a number is BASIC, even if mistyped, rather than prose.
fn is_code(text: &str, dialect: Dialect) -> bool {
    let statements = parse(text, dialect);
    let Some(first) = statements.first() else { return false };
    // A sentence may open with "for", "on" or "if", but then it has small letters and no `=`.
    let is_unlike_prose = !text.contains(char::is_lowercase) || text.contains(['=', '"']);
    match first.kind {
        StatementKind::Invalid(_) => is_unlike_prose && opens_like_statement(text, dialect),
        StatementKind::Unsupported { .. } => is_unlike_prose,
        _ => true,
    }
}

/// Whether a text opens with the keyword of a statement, or with one word and `=`.
fn opens_like_statement(text: &str, dialect: Dialect) -> bool {
    match tokens(text, dialect).next() {
        Some((Token::Command(_) | Token::Unsupported(_), _)) => true,
        Some((Token::Keyword(keyword), _)) => {
            KEYWORDS.iter().any(|(known, topic)| *known == keyword && topic.group == STATEMENTS)
        }
        _ => text.split_once('=').is_some_and(|(name, _)| !name.trim().contains(' ')),
    }
}
