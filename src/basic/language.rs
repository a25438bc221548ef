//! BASIC as a [`Language`]: reading a file, finding mistakes, and colouring text.

use std::ops::Range;
use std::rc::Rc;

use super::builtins::BUILTINS;
use super::compile::{Symbols, compile};
use super::fault::Message;
use super::keywords::{KEYWORDS, Keyword, STATEMENTS};
use super::program::{LineId, ParsedLine};
use super::syntax::ast::{Action, Target};
use super::syntax::{CURLY_QUOTES, Token, mend, parse, tokens};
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
        for Line { number, text } in found.lines {
            if let Some(earlier) = loaded.listing.set(number, Some(mend(&text))) {
                loaded.announcement += &format!("!SUPERSEDING PREVIOUS LINE {number}\n");
                let place = NUMBERING.place(number, &earlier, 0..earlier.len());
                loaded.findings.push(Finding::warning("a later line with the same number replaces this one").at(place));
            }
        }
        loaded.holds_more = !loaded.findings.is_empty();
        loaded.findings.extend(loaded.listing.iter().filter_map(|(number, text)| curly_quote_in_data(number, text)));
        Ok(Loaded { announcement: refusal.unwrap_or(loaded.announcement), ..loaded })
    }

    fn mend(&self, text: &str) -> String {
        mend(text)
    }

    fn check_line(&self, number: u32, text: &str) -> Option<Finding> {
        let line = ParsedLine::new(LineId::Numbered(number), text);
        // A line that it jumps to may well be typed later.
        let stands_alone = |message: &Message| !matches!(message, Message::BadJump(..) | Message::BadRestore(_));
        mistakes(&[line], stands_alone).into_iter().next().or_else(|| curly_quote_in_data(number, text))
    }

    fn check(&self, listing: &Listing) -> Vec<Finding> {
        let lines: Vec<Rc<ParsedLine>> =
            listing.iter().map(|(number, text)| ParsedLine::new(LineId::Numbered(number), text)).collect();
        mistakes(&lines, |_| true)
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

    fn topics(&self) -> Vec<Topic> {
        KEYWORDS.iter().map(|&(_, topic)| topic).chain(BUILTINS.iter().map(|builtin| builtin.topic)).collect()
    }
}

/// The syntax errors, and those errors that the compiler foresees for which `wanted` holds.
fn mistakes(lines: &[Rc<ParsedLine>], wanted: impl Fn(&Message) -> bool) -> Vec<Finding> {
    let image = compile(lines, &mut Symbols::default(), false);
    let foreseen = image.faults.iter().map(|(_, foreseen)| foreseen);
    let foreseen =
        foreseen.filter(|foreseen| foreseen.fault.message != Message::Syntax && wanted(&foreseen.fault.message));
    let mut findings: Vec<Finding> = lines.iter().filter_map(|line| line.syntax_error()).collect();
    // Each finding holds a copy of its line, so a long line gets only its first few.
    const MOST_IN_A_LINE: usize = 10;
    let foreseen: Vec<_> = foreseen.collect();
    let by_line = foreseen.chunk_by(|a, b| a.line.id == b.line.id).flat_map(|line| line.iter().take(MOST_IN_A_LINE));
    findings.extend(by_line.map(|error| Finding::error(&error.fault.cause).at(error.line.place(error.span.clone()))));
    findings.sort_by_key(Finding::line);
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

/// The line numbers in a statement with a syntax error, so that RENUM does not leave them behind.
fn likely_targets(text: &str, statement: &Range<usize>) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    let mut expected = false;
    for (token, span) in tokens(text).filter(|(_, span)| statement.contains(&span.start)) {
        match token {
            Token::Keyword(Keyword::Goto | Keyword::Gosub | Keyword::Then | Keyword::Restore) => expected = true,
            Token::Number(digits) if expected => targets.extend(Target::new(digits, span)),
            Token::Comma => {}
            _ => expected = false,
        }
    }
    targets
}
