//! From the bytes of a file to a listing.

use super::dialect::Dialect;
use super::gw::{accepts, codepage, is_plainly_gw, tokenised};
use super::keywords::{KEYWORDS, STATEMENTS};
use super::language::{BasicLanguage, NUMBERING};
use super::syntax::ast::StatementKind;
use super::syntax::{CURLY_QUOTES, Token, normalise, parse, tokens};
use crate::diagnostic::{Finding, Origin};
use crate::listing::{self, Fit, Line, Unreadable, latin1};
use crate::machine::{Loaded, read};

pub fn decode(bytes: &[u8], dialect: Dialect) -> Result<String, Unreadable> {
    match dialect {
        Dialect::Vintage => listing::decode(bytes, latin1),
        Dialect::Gw => listing::decode(&without_soft_breaks(bytes), codepage::decode),
    }
}

pub fn extract(text: &str, dialect: Dialect) -> Result<Loaded, Unreadable> {
    let found =
        listing::extract(text, &NUMBERING, |text| is_code(&normalise(text, dialect), dialect));
    let mut loaded = Loaded { findings: found.skipped, ..Loaded::default() };
    let unnumbered = loaded
        .findings
        .iter()
        .filter(|finding| finding.is_error())
        .find_map(|finding| finding.place.as_ref());
    let refusal = match unnumbered.map(|place| &place.origin) {
        Some(Origin::Row(row)) => Some(format!("!LINE NUMBERING ERROR IN RAW LINE {row}\n")),
        _ if found.lines.is_empty() => {
            return Err(Unreadable::NoListing("no line is a number and then a BASIC statement"));
        }
        _ => None,
    };
    let disorder = out_of_order(&found.lines);
    for Line { number, text } in found.lines {
        if let Some(earlier) = loaded.listing.set(number, Some(normalise(&text, dialect))) {
            loaded.announcement += &format!("!SUPERSEDING PREVIOUS LINE {number}\n");
            let place = NUMBERING.place(number, &earlier, 0..earlier.len());
            loaded.findings.push(
                Finding::warning("a later line with the same number replaces this one").at(place),
            );
        }
    }
    loaded.holds_more = !loaded.findings.is_empty();
    loaded.findings.extend(disorder);
    loaded.findings.extend(
        loaded
            .listing
            .iter()
            .filter_map(|(number, text)| curly_quote_in_data(number, text, dialect)),
    );
    let announcement =
        Some(refusal.unwrap_or(loaded.announcement)).filter(|_| dialect == Dialect::Vintage);
    Ok(Loaded { announcement: announcement.unwrap_or_default(), ..loaded })
}

/// The listing in a file that is plainly GW-BASIC, and the reason for thinking so.
pub fn claim_for_gw(
    bytes: &[u8],
    usual: Option<&Loaded>,
) -> Option<Result<(Loaded, String), Unreadable>> {
    if let Some(found) = tokenised::read(bytes) {
        return Some(found.map(|loaded| (loaded, "it is tokenised".to_owned())));
    }
    // Most listings are whole and right as Vintage BASIC, and need not be read again.
    if usual.is_some_and(|usual| !usual.holds_more && is_plainly_gw(&usual.listing).is_none()) {
        return None;
    }
    let loaded = read(&BasicLanguage(Dialect::Gw), bytes, None).ok()?;
    let reason = format!("it uses {}", is_plainly_gw(&loaded.listing)?);
    Some(Ok((loaded, reason)))
}

/// Where lines end in CR and LF, GW-BASIC takes LF alone, or LF and CR, as a break within a line.
fn without_soft_breaks(bytes: &[u8]) -> Vec<u8> {
    let is_dos = !bytes.contains(&0) && bytes.windows(2).any(|pair| pair == b"\r\n");
    let mut joined: Vec<u8> = Vec::with_capacity(bytes.len());
    let mut rest = bytes;
    while let [byte, after @ ..] = rest {
        let is_soft =
            is_dos && *byte == b'\n' && joined.last().is_some_and(|last| !b"\r\n".contains(last));
        let continued = after
            .strip_prefix(b"\r")
            .or((!after.first().is_some_and(u8::is_ascii_digit)).then_some(after));
        let (kept, next) =
            continued.filter(|_| is_soft).map_or((*byte, after), |next| (b' ', next));
        joined.push(kept);
        rest = next;
    }
    joined
}

/// The lines whose numbers break the order of their neighbours. Repeats have their own warning.
fn out_of_order(lines: &[Line]) -> Vec<Finding> {
    let numbers: Vec<u32> = lines.iter().map(|line| line.number).collect();
    let mut sorted = numbers.clone();
    sorted.sort_unstable();
    let is_repeated = |number: u32| {
        sorted.get(sorted.partition_point(|&other| other < number) + 1) == Some(&number)
    };
    let mut findings: Vec<Finding> = Vec::new();
    for (at, pair) in
        lines.windows(2).enumerate().filter(|(_, pair)| !pair.is_sorted_by_key(|line| line.number))
    {
        let [above, below] = pair else { continue };
        // If the line below would follow the one before, it is the line above that is too high.
        let is_too_high = at
            .checked_sub(1)
            .and_then(|before| numbers.get(before))
            .is_none_or(|&before| before < below.number);
        let is_too_low = numbers.get(at + 2).is_none_or(|&after| after > above.number);
        let (line, side, other) = if is_too_high && !is_too_low {
            (above, "above", below)
        } else {
            (below, "below", above)
        };
        if !is_repeated(line.number) {
            let warning = Finding::warning(format!(
                "this line is out of order: the file has it {side} line {}",
                other.number
            ));
            findings.push(
                warning
                    .at(NUMBERING.place(line.number, &line.text, 0..line.text.len()))
                    .hint("is its number mistyped?"),
            );
        }
    }
    findings
}

/// DATA is never mended, but an item that opens with a curly quote was surely meant to be quoted.
pub fn curly_quote_in_data(number: u32, text: &str, dialect: Dialect) -> Option<Finding> {
    let (items, end) =
        tokens(text, dialect).take_while(|_| !text.is_ascii()).find_map(|(token, span)| {
            if let Token::Data(items) = token { Some((items, span.end)) } else { None }
        })?;
    let (at, quote) = items.match_indices(CURLY_QUOTES).find(|&(at, _)| {
        items
            .get(..at)
            .is_some_and(|before| before.trim_end().ends_with(',') || before.trim().is_empty())
    })?;
    let start = end - items.len() + at;
    let warning = Finding::warning("in DATA a curly quote is part of the item")
        .hint("type \" if it is meant to quote the item");
    Some(warning.at(NUMBERING.place(number, text, start..start + quote.len())))
}

/// How well the text after a number reads in any dialect.
pub fn fit(text: &str) -> Fit {
    let dialects = [Dialect::Vintage, Dialect::Gw];
    // END and STOP are steps of a calculator too, and any word that starts with REM is a remark.
    let is_typical = |&dialect: &Dialect| {
        let mut tokens = tokens(text, dialect);
        let is_own = matches!(tokens.next(), Some((Token::Remark, _)))
            && text.to_uppercase().contains("REM ");
        accepts(dialect, text) && (is_own || tokens.next().is_some())
    };
    if dialects.iter().any(is_typical) {
        Fit::Typical
    } else if text.trim().is_empty() || dialects.iter().any(|&dialect| is_code(text, dialect)) {
        Fit::Plausible
    } else {
        Fit::Foreign
    }
}

/// Whether the text after a number is BASIC, if mistyped, rather than prose.
pub fn is_code(text: &str, dialect: Dialect) -> bool {
    let statements = parse(text, dialect);
    let Some(first) = statements.first() else { return false };
    // A sentence may open with "for", "on" or "if", but then it has small letters and no `=`.
    let is_unlike_prose = !text.contains(char::is_lowercase) || text.contains(['=', '"']);
    let opens_like_code = match tokens(text, dialect).next() {
        Some((Token::Command(_) | Token::Unsupported(_), _)) => true,
        Some((Token::Keyword(keyword), _)) => {
            KEYWORDS.iter().any(|(known, topic)| *known == keyword && topic.group == STATEMENTS)
        }
        _ => text.split_once('=').is_some_and(|(name, _)| !name.trim().contains(' ')),
    };
    !first.kind.is_opaque()
        || !matches!(first.kind, StatementKind::Invalid(_)) && is_unlike_prose
        || opens_like_code && is_unlike_prose
}
