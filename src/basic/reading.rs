//! From the text of a file to a listing, and whether a dialect can claim that file.

use super::continuation::join_rows;
use super::dialect::Dialect;
use super::dialects;
use super::language::NUMBERING;
use super::syntax::ast::StatementKind;
use super::syntax::{CURLY_QUOTES, Token, accepts, normalise, parse, tokens};
use crate::diagnostic::{Finding, Origin};
use crate::listing::{self, Line, SyntaxMatch, Unreadable};
use crate::machine::{Claim, Loaded, read};

/// The listing in a text, with findings about what was skipped, replaced or out of order.
pub fn extract(text: &str, dialect: &Dialect) -> Result<Loaded, Unreadable> {
    let reads_as_code = |text: &str| is_code(&normalise(text, dialect), dialect);
    let (joined, mut notes) = if dialect.files.continues_rows {
        join_rows(text, dialect, reads_as_code)
    } else {
        Default::default()
    };
    let text = if notes.is_empty() { text } else { &joined };
    let extracted = listing::extract(text, &NUMBERING, reads_as_code);
    let unnumbered_row = first_unnumbered_row(&extracted.skipped);
    if unnumbered_row.is_none() && extracted.lines.is_empty() {
        return Err(Unreadable::NoListing("no line is a number and then a BASIC statement"));
    }
    let mut loaded = Loaded { findings: extracted.skipped, ..Loaded::default() };
    let mut superseded: Vec<u32> = Vec::new();
    for &Line { number, ref text } in &extracted.lines {
        if let Some(earlier) = loaded.listing.set(number, Some(normalise(text, dialect))) {
            superseded.push(number);
            let warning = Finding::warning("a later line with the same number replaces this one");
            loaded.findings.push(warning.at(NUMBERING.place(number, &earlier, 0..earlier.len())));
        }
    }
    loaded.announcement = (dialect.files.announce)(unnumbered_row, &superseded);
    // The findings so far are about text that the listing lacks. Those that follow are not.
    loaded.has_extra_text = !loaded.findings.is_empty();
    loaded.findings.append(&mut notes);
    loaded.findings.extend(out_of_order(&extracted.lines));
    for (number, text) in loaded.listing.iter() {
        loaded.findings.extend(curly_quote_in_data(number, text, dialect));
    }
    Ok(loaded)
}

/// The first row that is a statement, but lacks its line number.
fn first_unnumbered_row(skipped: &[Finding]) -> Option<usize> {
    let mut errors = skipped.iter().filter(|finding| finding.is_error());
    let place = errors.find_map(|finding| finding.place.as_ref())?;
    let Origin::Row(row) = &place.origin else { return None };
    Some(*row)
}

/// A dialect's claim to a file, if it has one. `usual` is what the usual dialect read there.
pub fn claim(bytes: &[u8], usual: Option<&Loaded>, dialect: &'static Dialect) -> Option<Claim> {
    let evidence = dialect.evidence?;
    if let Some(loaded) = (dialect.files.read_tokenised)(bytes) {
        return Some(Claim { loaded, score: Claim::CERTAIN, reason: "it is tokenised".to_owned() });
    }
    // Most listings are whole and right in the usual dialect, and need not be read again.
    if let Some(usual) = usual
        && !usual.has_extra_text
        && (evidence.in_listing)(&usual.listing).is_none()
    {
        return None;
    }
    let loaded = read(&dialect, bytes, None).ok()?;
    let proof = (evidence.in_listing)(&loaded.listing)?;
    let reason = format!("it uses {}", proof.mark);
    Some(Claim { loaded: Ok(loaded), score: (proof.precedence, proof.marked_lines), reason })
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
pub fn curly_quote_in_data(number: u32, text: &str, dialect: &Dialect) -> Option<Finding> {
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
    if dialects::ALL.iter().any(|dialect| is_typical(text, dialect)) {
        SyntaxMatch::Typical
    } else if text.trim().is_empty() || dialects::ALL.iter().any(|dialect| is_code(text, dialect)) {
        SyntaxMatch::Plausible
    } else {
        SyntaxMatch::Foreign
    }
}

/// Whether a text is valid, and could only be BASIC. One token is not enough: END and STOP are
/// steps of a calculator too, and any word that starts with REM is a remark.
fn is_typical(text: &str, dialect: &Dialect) -> bool {
    let mut tokens = tokens(text, dialect);
    let is_plain_remark =
        matches!(tokens.next(), Some((Token::Remark, _))) && text.to_uppercase().contains("REM ");
    accepts(dialect, text) && (is_plain_remark || tokens.next().is_some())
}

/// Whether the text after a number is BASIC, even if mistyped, rather than prose.
fn is_code(text: &str, dialect: &Dialect) -> bool {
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
fn opens_like_statement(text: &str, dialect: &Dialect) -> bool {
    match tokens(text, dialect).next() {
        Some((Token::Command(_) | Token::Unsupported(_), _)) => true,
        Some((Token::Keyword(keyword), _)) => keyword.opens_statement(),
        _ => text.split_once('=').is_some_and(|(name, _)| !name.trim().contains(' ')),
    }
}
