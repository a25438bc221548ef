//! Finds the listing on a page: within an article, a Markdown fence or a column of line numbers.

use super::commands::Command;
use super::language::NUMBERING;
use super::object::Word;
use super::syntax::Spelt;
use super::syntax::lexer::{Token, tokens};
use crate::listing::{Line, fenced_rows, report_skipped};
use crate::machine::Loaded;

struct Row<'a> {
    row: usize,
    text: &'a str,
    is_fenced: bool,
    /// What it gives to the listing.
    line: Option<Line>,
}

/// Whether a text starts with a program or a directory.
pub fn opens_object(text: &str) -> bool {
    matches!(
        tokens(&Spelt::new(text).text).first(),
        Some((Token::OpenProgram | Token::Structure(Word::Dir), _))
    )
}

pub fn extract(text: &str) -> Loaded {
    let mut all: Vec<Row<'_>> = fenced_rows(text)
        .map(|(row, text, is_fenced)| Row { row, text, is_fenced, line: None })
        .collect();
    // Nearly any words are RPL, so where there are fences nothing outside them counts.
    let has_fences = all.iter().any(|row| row.is_fenced);
    let mut code: Vec<&mut Row<'_>> =
        all.iter_mut().filter(|row| row.is_fenced == has_fences).collect();
    match first_numbered(&code) {
        Some(first) => keep_numbered(code.split_off(first)),
        None => keep_bare(code),
    }
    all.retain(|row| row.line.is_some() || !row.text.trim().is_empty());
    let findings = report_skipped(all.iter().map(|row| (row.row, row.text, row.line.is_some())));
    Loaded {
        holds_more: !findings.is_empty(),
        listing: all.into_iter().filter_map(|row| row.line).collect(),
        findings,
        ..Loaded::default()
    }
}

fn numbered(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = NUMBERING.split(text).filter(|(digits, rest)| {
        rest.is_empty() || text.trim_start().len() > digits.len() + rest.len()
    })?;
    Some((NUMBERING.parse(digits)?, rest))
}

/// A number at the start of a row may be an object. It is a line's own if it has a leading zero, or
/// if the rest of its paragraph counts on from it and starts like a listing.
fn first_numbered(rows: &[&mut Row<'_>]) -> Option<usize> {
    let opening = rows.iter().position(|row| opens_object(row.text)).unwrap_or(rows.len());
    // For each row, how many from it to the end of its paragraph count on, if all do.
    let mut counting: Vec<Option<usize>> = Vec::new();
    let mut below: Option<u32> = None;
    for row in rows.iter().rev() {
        let (number, so_far) = (
            numbered(row.text).map(|(number, _)| number),
            counting.last().copied().unwrap_or(Some(0)),
        );
        let count = so_far
            .filter(|&count| number.is_some() && (count == 0 || number < below))
            .map(|count| count + 1);
        counting.push(if row.text.trim().is_empty() { Some(0) } else { count });
        below = number;
    }
    let starts = |at: usize, row: &Row<'_>, count: Option<usize>| {
        let Some((number, rest)) = numbered(row.text) else { return false };
        NUMBERING
            .split(row.text)
            .is_some_and(|(digits, _)| digits.len() > 1 && digits.starts_with('0'))
            || count > Some(1) && (opens_object(rest) || at == 0 && number >= 10)
    };
    rows.iter()
        .zip(counting.into_iter().rev())
        .take(opening)
        .enumerate()
        .position(|(at, (row, count))| starts(at, row, count))
}

fn keep_numbered(rows: Vec<&mut Row<'_>>) {
    let mut last: Option<u32> = None;
    for row in rows {
        if let Some((number, text)) = numbered(row.text).filter(|&(number, _)| Some(number) > last)
        {
            (row.line, last) = (Some(Line { number, text: text.to_owned() }), Some(number));
        }
    }
}

/// Within brackets or a string every row is code. Outside them, a row that is mostly words is
/// prose.
fn keep_bare(rows: Vec<&mut Row<'_>>) {
    let has_object = rows.iter().any(|row| opens_object(row.text));
    let last_end =
        rows.iter().rposition(|row| row.text.split_whitespace().any(|word| word == "END"));
    let (mut depth, mut is_in_string, mut is_in_directory, mut number): (usize, bool, bool, u32) =
        (0, false, false, 0);
    for (at, row) in rows.into_iter().enumerate() {
        let spelt = Spelt::new(&format!("{}{}", if is_in_string { "\"" } else { "" }, row.text));
        let tokens: Vec<Token<'_>> =
            tokens(&spelt.text).into_iter().map(|(token, _)| token).collect();
        let is_open = depth > 0 || is_in_string || is_in_directory && Some(at) <= last_end;
        if row.text.trim().is_empty() && !is_in_string
            || !is_open
                && !opens_object(row.text)
                && is_prose(
                    &tokens,
                    has_object && (number == 0 || row.text.contains(char::is_lowercase)),
                )
        {
            continue;
        }
        for token in &tokens {
            match token {
                Token::OpenProgram | Token::OpenList => depth += 1,
                Token::CloseProgram | Token::CloseList => depth = depth.saturating_sub(1),
                Token::Structure(Word::Dir) => is_in_directory = true,
                _ => {}
            }
        }
        is_in_string = spelt.text.matches('"').count() % 2 == 1;
        number += 1;
        row.line = Some(Line { number, text: row.text.to_owned() });
    }
}

fn is_prose(tokens: &[Token<'_>], may_be_title: bool) -> bool {
    let names = || {
        tokens
            .iter()
            .filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None })
            .filter(|word| Command::named(word).is_none())
    };
    let plain_words =
        names().filter(|word| word.len() > 1 && word.contains(char::is_lowercase)).count();
    let acts = tokens.iter().any(|token| {
        matches!(token, Token::Arrow | Token::Structure(_))
            || matches!(token, Token::Word(word) if Command::named(word).is_some())
    });
    // A Markdown heading reads as a binary integer.
    let starts_as_title = |first: &Token<'_>| {
        matches!(first, Token::Binary(_))
            || matches!(first, Token::Word(word) if word.starts_with(char::is_alphabetic))
    };
    let is_title = may_be_title && !acts && tokens.first().is_some_and(starts_as_title);
    is_title || plain_words * 2 > tokens.len() && (plain_words > 3 || !acts)
}
