//! Finds a listing of numbered lines among titles, footers and prose, and says what it left out.

use std::ops::Range;

use super::surroundings::Skipped;
use super::{Line, Numbering, digit_typed_as, fenced_rows};
use crate::diagnostic::{Finding, Place};

/// What a text held.
#[derive(Debug, Default)]
pub struct Extract {
    /// The numbered lines, in the order of the file.
    pub lines: Vec<Line>,
    /// One finding for each stretch of text that is not among them.
    pub skipped: Vec<Finding>,
}

/// A row of the file that is not blank.
struct Row<'a> {
    row: usize,
    whole: &'a str,
    /// The digits that open it and the text after them.
    numbered: Option<(&'a str, &'a str)>,
    number: Option<u32>,
    fenced: bool,
    is_listing: bool,
}

/// Finds the listing in a text. `is_code` says whether what follows a number reads as program
/// text, if with mistakes, rather than as prose.
pub fn extract(text: &str, numbering: &Numbering, is_code: impl Fn(&str) -> bool) -> Extract {
    if let Some(lines) = numbering.saved_lines(text) {
        return Extract { lines, skipped: Vec::new() };
    }
    let mut rows = filled_rows(text, numbering);
    rows.iter_mut().for_each(|row| row.is_listing = row.numbered.is_some());
    // In a file that is all numbered, only the first row and the last can be anything else.
    if rows.iter().any(|row| row.numbered.is_none()) {
        rows.iter_mut()
            .for_each(|row| row.is_listing = row.numbered.is_some_and(|(_, text)| is_code(text)));
        prefer_fenced(&mut rows);
        adopt_mistyped(&mut rows);
    }
    drop_numbered_titles(&mut rows, &is_code);

    let mut found = Extract::default();
    let last_of_listing = rows.iter().rfind(|row| row.is_listing).map_or(0, |row| row.row);
    let mut previous_row = 0;
    for stretch in rows.chunk_by(|a, b| a.is_listing == b.is_listing) {
        let [first, ..] = stretch else { continue };
        if first.is_listing {
            stretch.iter().for_each(|row| found.keep(row, numbering));
            previous_row = stretch.last().map_or(0, |row| row.row);
        } else {
            let after = found.lines.last().map(|line| numbering.name(line.number));
            let touches = first.row == previous_row + 1;
            let mistyped = stretch.iter().find_map(|row| letter_in_number(row, &is_code));
            found.skipped.extend(mistyped.map_or_else(
                || skipped(stretch, after, touches, first.row < last_of_listing),
                |error| vec![error],
            ));
        }
    }
    found.skipped.extend(rows.windows(3).filter_map(|three| wrapped_number(three, &is_code)));
    found
}

impl Extract {
    fn keep(&mut self, row: &Row<'_>, numbering: &Numbering) {
        match (row.number, row.numbered) {
            (Some(number), Some((_, text))) => {
                self.lines.push(Line { number, text: text.to_owned() })
            }
            _ => self.skipped.push(numbering.too_large().at(Place::row(row.row, row.whole))),
        }
    }
}

/// The rows that hold text. Markdown fences and a `#!` line are packaging, and are dropped here.
fn filled_rows<'a>(text: &'a str, numbering: &Numbering) -> Vec<Row<'a>> {
    let mut filled: Vec<Row<'a>> = Vec::new();
    for (row, whole, fenced) in fenced_rows(text) {
        let trimmed = whole.trim();
        if !(trimmed.is_empty() || row == 1 && trimmed.starts_with("#!")) {
            let numbered = numbering.split(whole);
            let number = numbered.and_then(|(digits, _)| numbering.parse(digits));
            filled.push(Row { row, whole, numbered, number, fenced, is_listing: false });
        }
    }
    filled
}

/// Where a page fences its listing, what looks like code outside the fences is prose about it.
fn prefer_fenced(rows: &mut [Row<'_>]) {
    let lines =
        |fenced: bool| rows.iter().filter(|row| row.is_listing && row.fenced == fenced).count();
    if lines(true) > lines(false) {
        rows.iter_mut().for_each(|row| row.is_listing &= row.fenced);
    }
}

/// A numbered row that does not read as code is a mistyped line, not prose, when it stands among
/// the listing's lines or carries on their numbers.
fn adopt_mistyped(rows: &mut [Row<'_>]) {
    for run in rows
        .chunk_by_mut(|a, b| a.numbered.is_some() && b.numbered.is_some() && a.fenced == b.fenced)
    {
        let first = run.iter().position(|row| row.is_listing);
        let last = run.iter().rposition(|row| row.is_listing);
        let (Some(first), Some(last)) = (first, last) else { continue };
        let ascends =
            |at: usize| matches!(run.get(at..at + 2), Some([a, b]) if a.number < b.number);
        let may_be_code = |at: usize| {
            run.get(at).and_then(|row| row.numbered).is_some_and(|(_, text)| !is_sentence(text))
        };
        let start = (0..first)
            .rev()
            .take_while(|&at| ascends(at) && may_be_code(at))
            .last()
            .unwrap_or(first);
        let end = (last..).find(|&at| !(ascends(at) && may_be_code(at + 1))).unwrap_or(last);
        let adopted: Range<usize> = start..end + 1;
        run.get_mut(adopted).into_iter().flatten().for_each(|row| row.is_listing = true);
    }
}

/// `23 MATCHES` above a listing, or `1978 Creative Computing` below it: plain words that are no
/// code, and that are many, stand apart, or are out of order.
fn drop_numbered_titles(rows: &mut [Row<'_>], is_code: &impl Fn(&str) -> bool) {
    let drop_if_title = |row: &mut Row<'_>, beside: &Row<'_>| {
        let Some((_, text)) = row.numbered.filter(|_| beside.is_listing) else { return };
        let words = text.split_whitespace().count();
        let is_plain = words > 0 && text.chars().all(|c| c.is_alphabetic() || " .'&!-".contains(c));
        let is_out_of_order = row.number.cmp(&beside.number) != row.row.cmp(&beside.row);
        let stands_out =
            words >= 3 || is_out_of_order || words == 2 && row.row.abs_diff(beside.row) > 1;
        row.is_listing &= !(is_plain && stands_out && !is_code(text));
    };
    if let [first, second, ..] = rows {
        drop_if_title(first, second);
    }
    if let [.., before, last] = rows {
        drop_if_title(last, before);
    }
}

/// `l0 A=5`: code after a number that was typed with a letter.
fn letter_in_number(row: &Row<'_>, is_code: &impl Fn(&str) -> bool) -> Option<Finding> {
    let (number, text) = row.whole.trim().split_once(' ')?;
    let is_nearly_number = number.len() > 1
        && number.starts_with(|c| digit_typed_as(c).is_some())
        && number.chars().all(|c| c.is_ascii_digit() || digit_typed_as(c).is_some());
    (is_nearly_number && is_code(text)).then(|| {
        Finding::error("this line's number has a letter for a digit")
            .at(Place::row(row.row, row.whole))
    })
}

/// The middle one of three rows, if its number breaks their order and no code follows it: the
/// tail of a wrapped line may well start with digits.
fn wrapped_number(three: &[Row<'_>], is_code: &impl Fn(&str) -> bool) -> Option<Finding> {
    let [above, row, below] = three else { return None };
    let breaks_order =
        above.number < below.number && !(above.number..=below.number).contains(&row.number);
    let is_suspect =
        three.iter().all(|row| row.is_listing) && breaks_order && !is_code(row.numbered?.1);
    let warning = || {
        Finding::warning("this number is out of order, and no statement follows it")
            .at(Place::row(row.row, row.whole))
    };
    is_suspect.then(|| warning().hint("it may be a wrapped line: join it to the one above"))
}

/// Whether the text after a number is an item of a list, or several words and nothing like code.
fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| word.contains(char::is_lowercase)).count();
    text.starts_with(". ")
        || text.starts_with(") ")
        || words >= 3 && !text.contains(['=', '"', '(', ';'])
}

/// Reports a stretch of rows that is no part of the listing. `after` names the line before it,
/// which it `touches` if no blank row parts them.
fn skipped(
    stretch: &[Row<'_>],
    after: Option<String>,
    touches: bool,
    inside: bool,
) -> Vec<Finding> {
    let [first, ..] = stretch else { return Vec::new() };
    let skipped = Skipped {
        first: first.row,
        last: stretch.last().map_or(first.row, |last| last.row),
        text: first.whole,
    };
    let Some(line) = after else { return vec![skipped.note("above")] };
    let finding = match (inside, touches && !is_sign_off(first.whole)) {
        (false, false) => return vec![skipped.note("below")],
        (false, true) => skipped.warning("below"),
        (true, false) => skipped.warning("inside"),
        (true, true) => Finding::error("this text inside the listing has no line number")
            .at(Place::row(first.row, first.whole)),
    };
    let hint = format!("it may be a wrapped line: join it to {line}, or give it a number");
    vec![finding.hint(hint)]
}

/// What a computer or its user put under a listing.
fn is_sign_off(text: &str) -> bool {
    let word = text.trim().trim_matches(['.', ']', '>']);
    ["", "RUN", "READY", "OK", "LIST"].iter().any(|known| known.eq_ignore_ascii_case(word))
}
