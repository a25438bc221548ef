//! Finds a listing of numbered lines among titles, footers and prose, and says what it left out.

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
struct FileRow<'a> {
    /// Its place in the file, from 1.
    row: usize,
    whole: &'a str,
    /// The text after the digits that open the row, if any do.
    after_number: Option<&'a str>,
    /// The value of those digits, unless it is too large for a line number.
    number: Option<u32>,
    /// Whether it stands between Markdown's fences.
    is_fenced: bool,
    /// Whether it is taken for a line of the listing, as far as that has been decided.
    is_listing: bool,
}

impl FileRow<'_> {
    fn is_numbered(&self) -> bool {
        self.after_number.is_some()
    }

    fn place(&self) -> Place {
        Place::row(self.row, self.whole)
    }
}

/// Finds the listing in a text. `is_code` says whether what follows a number reads as program
/// text, if with mistakes, rather than as prose.
pub fn extract(text: &str, numbering: &Numbering, is_code: impl Fn(&str) -> bool) -> Extract {
    if let Some(lines) = numbering.saved_lines(text) {
        return Extract { lines, skipped: Vec::new() };
    }
    let mut rows = filled_rows(text, numbering);
    mark_listing(&mut rows, &is_code);

    let mut found = Extract::default();
    let last_listing_row = rows.iter().rfind(|row| row.is_listing).map_or(0, |row| row.row);
    let mut previous_listing_row = 0;
    for stretch in rows.chunk_by(|a, b| a.is_listing == b.is_listing) {
        let [first, ..] = stretch else { continue };
        if first.is_listing {
            for row in stretch {
                found.keep(row, numbering);
                previous_listing_row = row.row;
            }
        } else if let Some(error) = stretch.iter().find_map(|row| letter_in_number(row, &is_code)) {
            found.skipped.push(error);
        } else {
            let context = SkipContext {
                line_above: found.lines.last().map(|line| numbering.name(line.number)),
                touches_line_above: first.row == previous_listing_row + 1,
                has_line_below: first.row < last_listing_row,
            };
            let last = stretch.last().unwrap_or(first);
            found.skipped.push(report_stretch(first, last, context));
        }
    }
    for [above, row, below] in rows.array_windows() {
        found.skipped.extend(wrapped_number(above, row, below, &is_code));
    }
    found
}

impl Extract {
    fn keep(&mut self, row: &FileRow<'_>, numbering: &Numbering) {
        if let Some(number) = row.number
            && let Some(text) = row.after_number
        {
            self.lines.push(Line { number, text: text.to_owned() });
        } else {
            self.skipped.push(numbering.too_large().at(row.place()));
        }
    }
}

/// The rows that hold text. Markdown fences and a `#!` line are packaging, and are dropped here.
fn filled_rows<'a>(text: &'a str, numbering: &Numbering) -> Vec<FileRow<'a>> {
    let mut filled: Vec<FileRow<'a>> = Vec::new();
    for (row, whole, is_fenced) in fenced_rows(text) {
        let trimmed = whole.trim();
        let is_shebang = row == 1 && trimmed.starts_with("#!");
        if trimmed.is_empty() || is_shebang {
            continue;
        }
        let numbered = numbering.split(whole);
        filled.push(FileRow {
            row,
            whole,
            after_number: numbered.map(|(_, text)| text),
            number: numbered.and_then(|(digits, _)| numbering.parse(digits)),
            is_fenced,
            is_listing: false,
        });
    }
    filled
}

/// Decides which rows are lines of the listing.
fn mark_listing(rows: &mut [FileRow<'_>], is_code: &impl Fn(&str) -> bool) {
    if rows.iter().all(FileRow::is_numbered) {
        // In such a file only the first row and the last can be anything else.
        for row in rows.iter_mut() {
            row.is_listing = true;
        }
    } else {
        for row in rows.iter_mut() {
            row.is_listing = row.after_number.is_some_and(is_code);
        }
        prefer_fenced(rows);
        include_mistyped(rows);
    }
    drop_numbered_titles(rows, is_code);
}

/// Where a page fences its listing, what looks like code outside the fences is prose about it.
fn prefer_fenced(rows: &mut [FileRow<'_>]) {
    let inside = rows.iter().filter(|row| row.is_listing && row.is_fenced).count();
    let outside = rows.iter().filter(|row| row.is_listing && !row.is_fenced).count();
    if inside > outside {
        for row in rows {
            row.is_listing &= row.is_fenced;
        }
    }
}

/// A numbered row that does not read as code is a mistyped line, not prose, when it stands among
/// the listing's lines or carries on their numbers.
fn include_mistyped(rows: &mut [FileRow<'_>]) {
    let may_be_code = |row: &FileRow<'_>| row.after_number.is_some_and(|text| !is_sentence(text));
    let runs =
        rows.chunk_by_mut(|a, b| a.is_numbered() && b.is_numbered() && a.is_fenced == b.is_fenced);
    for run in runs {
        let Some(mut first) = run.iter().position(|row| row.is_listing) else { continue };
        let Some(mut last) = run.iter().rposition(|row| row.is_listing) else { continue };
        while let Some([.., above, top]) = run.get(..=first)
            && above.number < top.number
            && may_be_code(above)
        {
            first -= 1;
        }
        while let Some([bottom, below, ..]) = run.get(last..)
            && bottom.number < below.number
            && may_be_code(below)
        {
            last += 1;
        }
        for row in run.iter_mut().take(last + 1).skip(first) {
            row.is_listing = true;
        }
    }
}

/// Drops `23 MATCHES` from above a listing, or `1978 Creative Computing` from below it.
fn drop_numbered_titles(rows: &mut [FileRow<'_>], is_code: &impl Fn(&str) -> bool) {
    if let [first, second, ..] = rows
        && is_numbered_title(first, second, is_code)
    {
        first.is_listing = false;
    }
    if let [.., before, last] = rows
        && is_numbered_title(last, before, is_code)
    {
        last.is_listing = false;
    }
}

/// Whether a row beside a line of the listing is a number and plain words that are no code. The
/// words must also be many, stand apart, or have a number that is out of order.
fn is_numbered_title(
    row: &FileRow<'_>,
    neighbour: &FileRow<'_>,
    is_code: &impl Fn(&str) -> bool,
) -> bool {
    let Some(text) = row.after_number else { return false };
    let words = text.split_whitespace().count();
    let is_plain = words > 0 && text.chars().all(|c| c.is_alphabetic() || " .'&!-".contains(c));
    let is_out_of_order = row.number.cmp(&neighbour.number) != row.row.cmp(&neighbour.row);
    let stands_apart = row.row.abs_diff(neighbour.row) > 1;
    let stands_out = words >= 3 || is_out_of_order || words == 2 && stands_apart;
    neighbour.is_listing && is_plain && stands_out && !is_code(text)
}

/// The error for code after a number that was typed with a letter: `l0 A=5`.
fn letter_in_number(row: &FileRow<'_>, is_code: &impl Fn(&str) -> bool) -> Option<Finding> {
    let (_, text) = row.whole.trim().split_once(' ')?;
    if !opens_with_mistyped_number(row.whole) || !is_code(text) {
        return None;
    }
    Some(Finding::error("this line's number has a letter for a digit").at(row.place()))
}

/// Whether a row's first word would be a number, but for letters that look like digits.
pub fn opens_with_mistyped_number(row: &str) -> bool {
    let number = row.split_whitespace().next().unwrap_or_default();
    number.len() > 1
        && number.starts_with(|c| digit_typed_as(c).is_some())
        && number.chars().all(|c| c.is_ascii_digit() || digit_typed_as(c).is_some())
}

/// The warning for a row whose number breaks the order of its neighbours, and has no code after it:
/// the tail of a wrapped line may well start with digits.
fn wrapped_number(
    above: &FileRow<'_>,
    row: &FileRow<'_>,
    below: &FileRow<'_>,
    is_code: &impl Fn(&str) -> bool,
) -> Option<Finding> {
    let are_all_lines = above.is_listing && row.is_listing && below.is_listing;
    let breaks_order =
        above.number < below.number && !(above.number..=below.number).contains(&row.number);
    if !are_all_lines || !breaks_order || is_code(row.after_number?) {
        return None;
    }
    let warning = Finding::warning("this number is out of order, and no statement follows it");
    Some(warning.at(row.place()).hint("it may be a wrapped line: join it to the one above"))
}

/// Whether the text after a number is an item of a list, or several words and nothing like code.
fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| word.contains(char::is_lowercase)).count();
    text.starts_with(". ")
        || text.starts_with(") ")
        || words >= 3 && !text.contains(['=', '"', '(', ';'])
}

/// Where a stretch of skipped rows stands among the listing's lines.
struct SkipContext {
    /// The name of the last line before it, if there is one.
    line_above: Option<String>,
    /// Whether no blank row parts it from that line.
    touches_line_above: bool,
    has_line_below: bool,
}

/// Reports the rows from `first` to `last`, which are no part of the listing. The more they look
/// like the tail of a wrapped line, the more severe the finding is.
fn report_stretch(first: &FileRow<'_>, last: &FileRow<'_>, context: SkipContext) -> Finding {
    let skipped = Skipped { first: first.row, last: last.row, text: first.whole };
    let Some(line) = context.line_above else { return skipped.note("above") };
    let may_continue_line = context.touches_line_above && !is_sign_off(first.whole);
    let finding = match (context.has_line_below, may_continue_line) {
        (false, false) => return skipped.note("below"),
        (false, true) => skipped.warning("below"),
        (true, false) => skipped.warning("inside"),
        (true, true) => {
            Finding::error("this text inside the listing has no line number").at(first.place())
        }
    };
    finding.hint(format!("it may be a wrapped line: join it to {line}, or give it a number"))
}

/// Whether a row is a prompt or a command that a computer or its user left under a listing.
pub fn is_sign_off(text: &str) -> bool {
    let word = text.trim().trim_matches(['.', ']', '>']);
    ["", "RUN", "READY", "OK", "LIST"].iter().any(|known| known.eq_ignore_ascii_case(word))
}
