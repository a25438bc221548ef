//! Finds the listing on a page: within an article, a Markdown fence or a column of line numbers.

use super::commands::Command;
use super::language::NUMBERING;
use super::object::Keyword;
use super::syntax::NormalisedText;
use super::syntax::lexer::{Token, tokens};
use crate::listing::{Line, fenced_rows, report_skipped};
use crate::machine::Loaded;

/// A row of the page, which may or may not be part of the listing.
struct PageRow<'a> {
    row: usize,
    text: &'a str,
    is_fenced: bool,
    /// The line of the listing that the row holds, once it has been taken for code.
    line: Option<Line>,
}

/// Whether a text starts with a program or a directory.
pub fn opens_object(text: &str) -> bool {
    matches!(
        tokens(&NormalisedText::new(text).text).first(),
        Some((Token::OpenProgram | Token::Keyword(Keyword::Dir), _))
    )
}

/// The listing in a text, with notes about the rows that were skipped.
pub fn extract(text: &str) -> Loaded {
    let mut all: Vec<PageRow<'_>> = fenced_rows(text)
        .map(|(row, text, is_fenced)| PageRow { row, text, is_fenced, line: None })
        .collect();
    // Nearly any words are RPL, so where there are fences nothing outside them counts.
    let has_fences = all.iter().any(|row| row.is_fenced);
    let mut code: Vec<&mut PageRow<'_>> =
        all.iter_mut().filter(|row| row.is_fenced == has_fences).collect();
    match first_numbered(&code) {
        Some(first) => keep_numbered(code.split_off(first)),
        None => keep_bare(code),
    }
    all.retain(|row| row.line.is_some() || !row.text.trim().is_empty());
    let findings = report_skipped(all.iter().map(|row| (row.row, row.text, row.line.is_some())));
    Loaded {
        has_extra_text: !findings.is_empty(),
        listing: all.into_iter().filter_map(|row| row.line).collect(),
        findings,
        ..Loaded::default()
    }
}

/// The number that a row starts with and the rest of the row, unless the two touch.
fn numbered(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = NUMBERING.split(text)?;
    let has_gap = text.trim_start().len() > digits.len() + rest.len();
    if !rest.is_empty() && !has_gap {
        return None;
    }
    Some((NUMBERING.parse(digits)?, rest))
}

fn has_leading_zero(text: &str) -> bool {
    NUMBERING.split(text).is_some_and(|(digits, _)| digits.len() > 1 && digits.starts_with('0'))
}

/// The first row that has a line number. A number at the start of a row may also be an object. It
/// is a line number if it has a leading zero, or if the rest of its paragraph counts on from it and
/// starts like a listing.
fn first_numbered(rows: &[&mut PageRow<'_>]) -> Option<usize> {
    for (at, (row, ascending)) in rows.iter().zip(ascending_run_lengths(rows)).enumerate() {
        if opens_object(row.text) {
            break;
        }
        let Some((number, rest)) = numbered(row.text) else { continue };
        let counts_on = ascending.is_some_and(|length| length > 1);
        let starts_like_listing = opens_object(rest) || at == 0 && number >= 10;
        if has_leading_zero(row.text) || counts_on && starts_like_listing {
            return Some(at);
        }
    }
    None
}

/// For each row, the number of rows from it to the end of its paragraph, if all of those start with
/// ascending numbers.
fn ascending_run_lengths(rows: &[&mut PageRow<'_>]) -> Vec<Option<usize>> {
    let mut lengths: Vec<Option<usize>> = Vec::new();
    let mut length = Some(0);
    let mut number_below: Option<u32> = None;
    for row in rows.iter().rev() {
        let number = numbered(row.text).map(|(number, _)| number);
        length = match length {
            _ if row.text.trim().is_empty() => Some(0),
            Some(below) if number.is_some() && (below == 0 || number < number_below) => {
                Some(below + 1)
            }
            _ => None,
        };
        lengths.push(length);
        number_below = number;
    }
    lengths.reverse();
    lengths
}

/// Takes the rows whose numbers ascend.
fn keep_numbered(rows: Vec<&mut PageRow<'_>>) {
    let mut last: Option<u32> = None;
    for row in rows {
        if let Some((number, text)) = numbered(row.text)
            && Some(number) > last
        {
            row.line = Some(Line { number, text: text.to_owned() });
            last = Some(number);
        }
    }
}

/// Takes the code among rows that have no line numbers, and numbers it. Within brackets or a string
/// every row is code. Outside them, a row that is mostly words is prose.
fn keep_bare(rows: Vec<&mut PageRow<'_>>) {
    let has_object = rows.iter().any(|row| opens_object(row.text));
    let last_end =
        rows.iter().rposition(|row| row.text.split_whitespace().any(|word| word == "END"));
    let mut depth: usize = 0;
    let mut is_in_string = false;
    let mut is_in_directory = false;
    let mut number: u32 = 0;
    for (at, row) in rows.into_iter().enumerate() {
        if row.text.trim().is_empty() && !is_in_string {
            continue;
        }
        let reopening_quote = if is_in_string { "\"" } else { "" };
        let normalised = NormalisedText::new(&format!("{reopening_quote}{}", row.text));
        let tokens: Vec<Token<'_>> =
            tokens(&normalised.text).into_iter().map(|(token, _)| token).collect();

        let is_in_object = depth > 0 || is_in_string || is_in_directory && Some(at) <= last_end;
        let may_be_title = has_object && (number == 0 || row.text.contains(char::is_lowercase));
        if !is_in_object && !opens_object(row.text) && is_prose(&tokens, may_be_title) {
            continue;
        }

        for token in &tokens {
            match token {
                Token::OpenProgram | Token::OpenList => depth += 1,
                Token::CloseProgram | Token::CloseList => depth = depth.saturating_sub(1),
                Token::Keyword(Keyword::Dir) => is_in_directory = true,
                _ => {}
            }
        }
        is_in_string = normalised.text.matches('"').count() % 2 == 1;
        number += 1;
        row.line = Some(Line { number, text: row.text.to_owned() });
    }
}

fn is_prose(tokens: &[Token<'_>], may_be_title: bool) -> bool {
    let mut does_something = false;
    let mut plain_words = 0;
    for token in tokens {
        match token {
            Token::Arrow | Token::Keyword(_) => does_something = true,
            Token::Word(word) if Command::named(word).is_some() => does_something = true,
            Token::Word(word) if word.len() > 1 && word.contains(char::is_lowercase) => {
                plain_words += 1;
            }
            _ => {}
        }
    }
    let starts_as_title = match tokens.first() {
        // A Markdown heading reads as a binary integer.
        Some(Token::Binary(_)) => true,
        Some(Token::Word(word)) => word.starts_with(char::is_alphabetic),
        _ => false,
    };
    let is_title = may_be_title && starts_as_title && !does_something;
    let is_mostly_words = plain_words * 2 > tokens.len();
    is_title || is_mostly_words && (plain_words > 3 || !does_something)
}
