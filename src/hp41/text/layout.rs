//! Finds the steps on a page, in the order in which they are keyed, and says what it left out.

use super::lexer::{Token, TokenKind, normalise, tokens};
use super::rows::{Entry, numbered_entries, runs_together, tidy, unnumbered_entries};
use super::steps::{is_mistyped, parse_line};
use crate::diagnostic::{Finding, Origin, Place};
use crate::hp41::language::NUMBERING;
use crate::hp41::step::Step;
use crate::listing::{Line, Listing, is_fence, report_skipped, rows};
use crate::machine::Loaded;
use crate::sorting::SharedSort;

/// A row among unnumbered steps with no more words than this is a mistyped step, and not prose.
const MOST_WORDS_IN_A_STEP: usize = 3;

/// A row of the page that is neither blank nor a comment.
struct PageRow {
    /// The row's number on the page.
    row: usize,
    text: String,
    /// The steps that the row gives to the listing.
    entries: Vec<Entry>,
}

impl PageRow {
    fn has_step(&self) -> bool {
        self.entries.iter().any(|entry| entry.step.is_some())
    }

    fn first_number(&self) -> Option<u32> {
        self.entries.first()?.number
    }

    fn starts_with_label(&self) -> bool {
        self.entries.first().and_then(|entry| entry.step.as_ref()).is_some_and(Step::is_label)
    }

    /// Whether the row starts with a step's number that has a leading zero, as no constant has.
    fn is_padded(&self) -> bool {
        self.has_step() && self.text.trim_start().starts_with('0') && self.first_number() > Some(0)
    }
}

/// The listing on a page, numbered from 01 without a gap. It is empty if there is none.
pub fn extract(text: &str) -> Loaded {
    if let Some(entries) = saved_entries(text) {
        let entries: Vec<&Entry> = entries.iter().collect();
        return Loaded {
            listing: renumbered(&entries),
            findings: numbering_warnings(&entries),
            ..Loaded::default()
        };
    }
    let (mut rows, has_comments) = filled_rows(text);
    discard_constants(&mut rows);
    if is_numbered_page(&rows) {
        keep_numbered(&mut rows);
    } else {
        keep_unnumbered(&mut rows);
    }

    let entries = in_reading_order(&rows);
    if entries.iter().all(|entry| matches!(entry.step, None | Some(Step::Number(..)))) {
        return Loaded::default();
    }
    let mut findings = report_skipped(
        rows.iter().map(|row| (row.row, row.text.as_str(), !row.entries.is_empty())),
    );
    let has_extra_text = has_comments || !findings.is_empty();
    findings.extend(numbering_warnings(&entries));
    findings.extend(overflow_finding(&rows, &entries));
    Loaded { listing: renumbered(&entries), findings, has_extra_text, ..Loaded::default() }
}

/// Whether the page numbers its steps. A printer's packed layout numbers only its labels.
fn is_numbered_page(rows: &[PageRow]) -> bool {
    let count_steps =
        |entries: &[Entry]| entries.iter().filter(|entry| entry.step.is_some()).count();
    let numbered: usize = rows.iter().map(|row| count_steps(&row.entries)).sum();
    let unnumbered: usize = rows
        .iter()
        .filter(|row| !row.has_step())
        .map(|row| count_steps(&unnumbered_entries(&row.text)))
        .sum();
    let padded = rows.iter().filter(|row| row.is_padded() && !row.starts_with_label()).count();
    numbered > unnumbered || padded > 1
}

/// A finding if the listing goes on past the last step number. A longer number is a constant, so
/// the rows from there on were taken for prose.
fn overflow_finding(rows: &[PageRow], entries: &[&Entry]) -> Option<Finding> {
    if entries.last()?.number != Some(NUMBERING.last) {
        return None;
    }
    let next_number = format!("{} ", NUMBERING.last + 1);
    let row = rows
        .iter()
        .find(|row| row.entries.is_empty() && row.text.trim_start().starts_with(&next_number))?;
    Some(NUMBERING.too_large().at(Place::row(row.row, &row.text)))
}

fn renumbered(entries: &[&Entry]) -> Listing {
    (1..).zip(entries).map(|(number, entry)| Line { number, text: entry.text.clone() }).collect()
}

/// The steps of a text that is as SAVE writes one, in which each row is one step, right or wrong.
fn saved_entries(text: &str) -> Option<Vec<Entry>> {
    if !text.starts_with('0') {
        return None;
    }
    let lines = NUMBERING.saved_lines(text)?;
    // Columns, and steps that run together, have that form too.
    let holds_several = |line: &Line| {
        let entries = numbered_entries(&normalise(&NUMBERING.show(line.number, &line.text)));
        matches!(entries.as_slice(), [first, second, ..] if second.number > first.number)
    };
    let is_page = lines.first().is_some_and(holds_several)
        || lines.iter().filter(|line| holds_several(line)).count() > 1;
    if is_page || lines.iter().any(|line| line.text.is_empty()) {
        return None;
    }
    let entry = |line: Line| {
        let text = tidy(&normalise(&line.text));
        Entry {
            number: Some(line.number),
            step: parse_line(&text).ok().map(|parsed| parsed.step),
            text,
        }
    };
    Some(lines.into_iter().map(entry).collect())
}

/// The rows that may hold steps, read as numbered ones, and whether there were others.
fn filled_rows(text: &str) -> (Vec<PageRow>, bool) {
    let mut filled: Vec<PageRow> = Vec::new();
    let mut has_comments = false;
    let mut lines = rows(text).peekable();
    while let Some((row, line)) = lines.next() {
        let mut text = normalise(line);
        let Some(first) = tokens(&text, 0).next() else { continue };
        let is_directive = [".import", "import", ".local"].contains(&first.text)
            || is_fence(&text)
            || is_heading(&text);
        if first.kind == TokenKind::Comment || is_directive {
            has_comments = true;
            continue;
        }
        let mut entries = numbered_entries(&text);
        // Steps that run together wrap anywhere, even within a step.
        if runs_together(&entries)
            && entries.last().is_some_and(|last| last.step != Some(Step::End))
        {
            let mut has_comment = text.contains(';');
            while !has_comment
                && let Some((_, more)) = lines.next_if(|(_, more)| !more.trim().is_empty())
            {
                has_comment = more.contains(';');
                text += &format!(" {}", normalise(more));
            }
            entries = numbered_entries(&text);
        }
        filled.push(PageRow { row, text, entries });
    }
    (filled, has_comments)
}

/// Whether a row is what a printer puts above a listing, or the HP-42S's line 00.
fn is_heading(text: &str) -> bool {
    let text = text.trim();
    let is_size = text.starts_with("00") && text.ends_with("-Byte Prgm }");
    is_size || text.starts_with("PRP \"") && text.ends_with('"')
}

/// Drops the entries of rows whose first number is no step's number. In `5 ENTER` or
/// `30  SQRT  5  +` it is a constant, unless it fits the number of a row beside it.
fn discard_constants(rows: &mut [PageRow]) {
    let numbers: Vec<Option<u32>> = rows.iter().map(PageRow::first_number).collect();
    let number_at = |at: usize| numbers.get(at).copied().flatten();
    let pads_numbers = rows.iter().any(PageRow::is_padded);
    for (at, row) in rows.iter_mut().enumerate() {
        if row.is_padded() {
            continue;
        }
        let Some(number) = row.first_number() else { continue };
        let fits = number_at(at.wrapping_sub(1)).is_some_and(|above| above + 1 == number)
            || number_at(at + 1) == Some(number + 1);
        let goes_back = row.entries.get(1).is_some_and(|second| second.number < Some(number));
        if !fits && (pads_numbers && number < 10 || goes_back) {
            row.entries.clear();
        }
    }
}

/// Settles the entries of a numbered page. A numbered row that is no step is a mistyped one if its
/// number fits, and else prose. An unnumbered step counts among numbered ones, and as the END after
/// them.
fn keep_numbered(rows: &mut [PageRow]) {
    let last = rows.iter().rposition(PageRow::has_step).unwrap_or(0);
    let mut expected: Option<u32> = None;
    for at in 0..rows.len() {
        let next = rows.get(at + 1).filter(|next| next.has_step()).and_then(PageRow::first_number);
        let Some(row) = rows.get_mut(at) else { continue };
        let fits = row.first_number().is_some_and(|number| {
            Some(number) == expected || number > 0 && Some(number + 1) == next
        });
        if !row.has_step() && !fits {
            row.entries = unnumbered_entries(&row.text);
            let counts = |entry: &Entry| {
                entry.step.is_some()
                    && (at < last || at == last + 1 && entry.step == Some(Step::End))
            };
            if expected.is_none() || !row.entries.iter().all(counts) {
                row.entries.clear();
            }
        }
        // The next row follows on from this row's last step, or in columns from its first.
        let leading =
            if runs_together(&row.entries) { row.entries.last() } else { row.entries.first() };
        if let Some(number) = leading.and_then(|entry| entry.number) {
            expected = Some(number + 1);
        }
    }
}

/// Settles the entries of a page without step numbers. A short row that is no step is kept as a
/// mistyped one if it stands within a program, and is otherwise prose.
fn keep_unnumbered(rows: &mut [PageRow]) {
    for row in rows.iter_mut() {
        row.entries = unnumbered_entries(&row.text);
    }
    let mut is_within = false;
    let last = rows.iter().rposition(PageRow::has_step).unwrap_or(0);
    let first = rows.iter().position(PageRow::has_step).unwrap_or(0);
    // A mistyped step may stand right below the last good one, or right above a first that is no
    // label.
    let below = rows.get(last).map(|row| row.row + 1);
    let above = rows.get(first).filter(|row| !row.starts_with_label()).map(|row| row.row - 1);
    for (at, row) in rows.iter_mut().enumerate() {
        let is_at_edge = is_within && Some(row.row) == below || Some(row.row) == above;
        let words: Vec<Token<'_>> =
            tokens(&row.text, 0).filter(|token| token.kind != TokenKind::Comment).collect();
        let may_be_step = is_within && at < last || is_at_edge && is_mistyped(&words);
        if row.has_step() {
            is_within = row.entries.last().is_some_and(|entry| entry.step != Some(Step::End));
        } else if !may_be_step || words.len() > MOST_WORDS_IN_A_STEP {
            row.entries.clear();
        }
    }
}

/// Rows whose first numbers follow one another and that hold several steps are columns, which are
/// read downwards.
fn in_reading_order(rows: &[PageRow]) -> Vec<&Entry> {
    let filled: Vec<&PageRow> = rows.iter().filter(|row| !row.entries.is_empty()).collect();
    let mut entries: Vec<&Entry> = Vec::new();
    for block in filled.chunk_by(|above, row| continues_column(above, row)) {
        let mut placed: Vec<(usize, &Entry)> =
            block.iter().flat_map(|row| row.entries.iter().enumerate()).collect();
        if block.first().is_some_and(|row| row.entries.len() > 1) {
            placed.order_by(|&(column, _)| column);
        }
        entries.extend(placed.into_iter().map(|(_, entry)| entry));
    }
    entries
}

/// Whether a row's first step comes below that of the row above, in the same column.
fn continues_column(above: &PageRow, row: &PageRow) -> bool {
    let Some(number_above) = above.first_number() else { return false };
    let Some(number) = row.first_number() else { return false };
    let second_column = above.entries.get(1).and_then(|entry| entry.number);
    number == number_above + 1
        || number > number_above && second_column.is_some_and(|second| number < second)
}

/// Warnings for printed numbers that do not follow on. After an END they may start again.
fn numbering_warnings(entries: &[&Entry]) -> Vec<Finding> {
    let numbers: Option<Vec<u32>> = entries.iter().map(|entry| entry.number).collect();
    if numbers.is_some_and(|numbers| is_evenly_spaced(&numbers)) {
        return Vec::new();
    }
    let mut findings: Vec<Finding> = Vec::new();
    let mut expected: u32 = 1;
    let mut may_restart = true;
    for (line, entry) in (1..).zip(entries) {
        let number = entry.number.unwrap_or(expected);
        if number != expected && !(may_restart && number == 1) {
            let warning = if number > expected {
                gap_warning(expected, number)
            } else {
                repeat_warning(expected, number)
            };
            // The step is quoted with its printed number, though the listing renumbers it.
            let as_printed = NUMBERING.place(number, &entry.text, 0..entry.text.len());
            let origin = Origin::Line { number: line, name: NUMBERING.name(line) };
            findings.push(warning.at(Place { origin, ..as_printed }));
        }
        expected = number + 1;
        may_restart = entry.step == Some(Step::End);
    }
    findings
}

/// Numbers that all rise by one larger step were made by RENUM, and skip nothing.
pub fn is_evenly_spaced(numbers: &[u32]) -> bool {
    let mut steps = numbers.array_windows().map(|[above, below]| below.saturating_sub(*above));
    numbers.len() > 2
        && steps.next().is_some_and(|first| first > 1 && steps.all(|step| step == first))
}

/// The warning for step numbers that skip from `expected` to `found`.
pub fn gap_warning(expected: u32, found: u32) -> Finding {
    let missed = if found == expected + 1 {
        format!("step {expected:02} was")
    } else {
        format!("steps {expected:02} to {:02} were", found - 1)
    };
    Finding::warning(format!("the numbers jump to {found:02} here"))
        .hint(format!("{missed} probably missed"))
}

fn repeat_warning(expected: u32, number: u32) -> Finding {
    Finding::warning(format!(
        "this step is numbered {number:02} in the file, where {expected:02} was due"
    ))
    .hint("was a step typed twice?")
}
