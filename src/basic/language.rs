//! BASIC as a [`Language`]: reading a file, finding mistakes, and colouring text.

use std::ops::Range;

use super::builtins::BUILTINS;
use super::check::{check, check_line, explanations};
use super::keywords::{KEYWORDS, STATEMENTS};
use super::syntax::ast::{Action, Target};
use super::syntax::{CURLY_QUOTES, Token, likely_targets, mend, parse, tokens};
use crate::codes::Sign;
use crate::diagnostic::{Finding, Origin};
use crate::listing::{Line, Listing, Numbering, Unreadable, decode, extract, latin1};
use crate::machine::{Language, Loaded, Style, Topic};

pub static NUMBERING: Numbering = Numbering::decimal("line", 1, 10);

/// What is known about BASIC text.
pub struct BasicLanguage;

impl Language for BasicLanguage {
    fn numbering(&self) -> &'static Numbering {
        &NUMBERING
    }

    fn read(&self, bytes: &[u8], _extension: &str) -> Result<Loaded, Unreadable> {
        let found = extract(&decode(bytes, latin1)?, &NUMBERING, |text| is_code(&mend(text)));
        let mut loaded = Loaded { findings: found.skipped, ..Loaded::default() };
        let unnumbered =
            loaded.findings.iter().filter(|finding| finding.is_error()).find_map(|finding| finding.place.as_ref());
        let refusal = match unnumbered.map(|place| &place.origin) {
            Some(Origin::Row(row)) => Some(format!("!LINE NUMBERING ERROR IN RAW LINE {row}\n")),
            _ if found.lines.is_empty() => {
                return Err(Unreadable::NoListing("no line is a number and then a BASIC statement"));
            }
            _ => None,
        };
        let disorder = out_of_order(&found.lines);
        for Line { number, text } in found.lines {
            if let Some(earlier) = loaded.listing.set(number, Some(mend(&text))) {
                loaded.announcement += &format!("!SUPERSEDING PREVIOUS LINE {number}\n");
                let place = NUMBERING.place(number, &earlier, 0..earlier.len());
                loaded.findings.push(Finding::warning("a later line with the same number replaces this one").at(place));
            }
        }
        loaded.holds_more = !loaded.findings.is_empty();
        loaded.findings.extend(disorder);
        loaded.findings.extend(loaded.listing.iter().filter_map(|(number, text)| curly_quote_in_data(number, text)));
        Ok(Loaded { announcement: refusal.unwrap_or(loaded.announcement), ..loaded })
    }

    fn mend(&self, text: &str) -> String {
        mend(text)
    }

    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        check_line(number, text).or_else(|| curly_quote_in_data(number, text))
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        check(listing)
    }

    fn explanations(&self, listing: &Listing, error: &Finding) -> Vec<Finding> {
        error.line().map(|number| explanations(listing, number)).unwrap_or_default()
    }

    fn references(&self, text: &str) -> Vec<(Range<usize>, u32)> {
        let mut found: Vec<Target> = Vec::new();
        for statement in parse(text) {
            match &statement.action {
                Action::Invalid(_) => found.extend(likely_targets(text, &statement.span)),
                action => found.extend_from_slice(action.targets()),
            }
        }
        found.into_iter().map(|target| (target.span, target.line)).collect()
    }

    fn highlight(&self, text: &str) -> Vec<(Range<usize>, Style)> {
        let style = |(token, span): (Token<'_>, Range<usize>)| match token {
            Token::Keyword(_) => Some((span, Style::Keyword)),
            Token::Data(items) => Some((span.start..span.end - items.len(), Style::Keyword)),
            Token::Function(_) => Some((span, Style::Function)),
            Token::Number(_) => Some((span, Style::Number)),
            Token::Text(_) => Some((span, Style::Text)),
            Token::Remark | Token::Aside => Some((span, Style::Remark)),
            Token::Stray => Some((span, Style::Mistake)),
            _ => None,
        };
        tokens(text).filter_map(style).collect()
    }

    fn signs(&self, text: &str) -> Vec<Sign> {
        super::signs::signs(text)
    }

    fn topics(&self) -> Vec<Topic> {
        KEYWORDS.iter().map(|&(_, topic)| topic).chain(BUILTINS.iter().map(|builtin| builtin.topic)).collect()
    }
}

/// The lines whose numbers break the order of their neighbours. Repeats have their own warning.
fn out_of_order(lines: &[Line]) -> Vec<Finding> {
    let numbers: Vec<u32> = lines.iter().map(|line| line.number).collect();
    let mut sorted = numbers.clone();
    sorted.sort_unstable();
    let is_repeated = |number: u32| sorted.get(sorted.partition_point(|&other| other < number) + 1) == Some(&number);
    let mut findings: Vec<Finding> = Vec::new();
    for (at, pair) in lines.windows(2).enumerate().filter(|(_, pair)| !pair.is_sorted_by_key(|line| line.number)) {
        let [above, below] = pair else { continue };
        // If the line below would follow the one before, it is the line above that is too high.
        let is_too_high =
            at.checked_sub(1).and_then(|before| numbers.get(before)).is_none_or(|&before| before < below.number);
        let is_too_low = numbers.get(at + 2).is_none_or(|&after| after > above.number);
        let (line, side, other) =
            if is_too_high && !is_too_low { (above, "above", below) } else { (below, "below", above) };
        if !is_repeated(line.number) {
            let warning =
                Finding::warning(format!("this line is out of order: the file has it {side} line {}", other.number));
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
fn curly_quote_in_data(number: u32, text: &str) -> Option<Finding> {
    let items = tokens(text)
        .take_while(|_| !text.is_ascii())
        .find_map(|(token, _)| if let Token::Data(items) = token { Some(items) } else { None })?;
    let (at, quote) = items.match_indices(CURLY_QUOTES).find(|&(at, _)| {
        items.get(..at).is_some_and(|before| before.trim_end().ends_with(',') || before.trim().is_empty())
    })?;
    let start = text.len() - items.len() + at;
    let warning =
        Finding::warning("in DATA a curly quote is part of the item").hint("type \" if it is meant to quote the item");
    Some(warning.at(NUMBERING.place(number, text, start..start + quote.len())))
}

/// Whether the text after a number is BASIC, if mistyped, rather than prose.
fn is_code(text: &str) -> bool {
    let statements = parse(text);
    let Some(first) = statements.first() else { return false };
    // A sentence may open with "for", "on" or "if", but then it has small letters and no `=`.
    let is_unlike_prose = !text.contains(char::is_lowercase) || text.contains(['=', '"']);
    let opens_like_code = match tokens(text).next() {
        Some((Token::Keyword(keyword), _)) => {
            KEYWORDS.iter().any(|(known, topic)| *known == keyword && topic.group == STATEMENTS)
        }
        _ => text.split_once('=').is_some_and(|(name, _)| !name.trim().contains(' ')),
    };
    !matches!(first.action, Action::Invalid(_)) || opens_like_code && is_unlike_prose
}
