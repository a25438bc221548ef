//! A listing that is set as a table, with a column of numbers and perhaps one of comments.

use super::{Syntax, if_changed, is_within, quoted, starts_with_digit};

/// How the heading of a column of comments starts.
const COMMENT_HEADINGS: [&str; 9] = [
    "comment",
    "remark",
    "note",
    "description",
    "explanation",
    "meaning",
    "purpose",
    "effect",
    "what",
];
const NUMBER_HEADINGS: [&str; 6] = ["line", "step", "address", "addr", "no.", "#"];
/// How the headings of the columns that hold the listing start.
const CODE_HEADINGS: [&str; 9] =
    ["instruction", "program", "statement", "code", "opcode", "key", "command", "data", "hex"];

fn starts_as(word: &str, headings: &[&str]) -> bool {
    let word = word.trim_matches('*').to_lowercase();
    headings.iter().any(|heading| word.starts_with(heading))
}

/// Whether a row only heads the columns of a listing, as `Line Instruction` does.
pub fn is_heading(row: &str) -> bool {
    let words: Vec<&str> = row.split_whitespace().collect();
    matches!(words.as_slice(), [first, _, ..] if starts_as(first, &NUMBER_HEADINGS))
        && words.iter().all(|word| is_heading_word(word))
}

fn is_heading_word(word: &str) -> bool {
    let is_known = starts_as(word, &NUMBER_HEADINGS)
        || starts_as(word, &CODE_HEADINGS)
        || starts_as(word, &COMMENT_HEADINGS);
    is_known && word.chars().all(|c| c.is_alphabetic() || ".#".contains(c))
}

/// The cells of a table as rows of text, without the columns of comments.
pub fn as_rows(table: &[Vec<String>]) -> Vec<String> {
    let comments = comment_columns(table);
    let mut rows: Vec<String> = Vec::new();
    for cells in table {
        let mut row = String::new();
        let mut kept = 0;
        for (cell, &is_comment) in cells.iter().zip(&comments) {
            if cell.is_empty() || is_comment {
                continue;
            }
            // A single space parts a number from its line, and a wide gap the listing's columns.
            row += match kept {
                0 => "",
                1 => " ",
                _ => "  ",
            };
            row += cell;
            kept += 1;
        }
        rows.push(row);
    }
    rows
}

/// For each column of a table, whether it holds comments. Its heading decides that if it can.
/// Otherwise a column of comments is one in lower case, to the right of code that is not.
fn comment_columns(table: &[Vec<String>]) -> Vec<bool> {
    let (headings, body): (&[String], _) = match table {
        [first, rest @ ..] if !first.iter().any(|cell| starts_with_digit(cell)) => (first, rest),
        _ => (&[], table),
    };
    let columns = table.iter().map(Vec::len).max().unwrap_or(0);
    // For each column, how many more of its cells have small letters than do not.
    let mut wordiness: Vec<isize> = vec![0; columns];
    for cells in body {
        for (count, cell) in wordiness.iter_mut().zip(cells) {
            if cell.contains(char::is_lowercase) {
                *count += 1;
            } else if !cell.is_empty() {
                *count -= 1;
            }
        }
    }
    let is_wordy = |column: usize| wordiness.get(column).is_some_and(|&count| count > 0);
    let is_comment = |column: usize| match headings.get(column) {
        Some(heading) if starts_as(heading, &COMMENT_HEADINGS) => column > 0,
        Some(heading) if starts_as(heading, &CODE_HEADINGS) => false,
        _ => column > 1 && is_wordy(column) && !is_wordy(1),
    };
    (0..columns).map(is_comment).collect()
}

/// Whether a row is the rule under a Markdown table's headings, or the border of a table drawn in
/// ASCII.
fn is_rule(row: &str) -> bool {
    row.contains("--") && row.contains(['|', '+']) && row.chars().all(|c| "|+-=: \t".contains(c))
}

/// Splits a row at its bars. A bar within a string, an escaped bar, and the one in the HP-41's
/// `|-"TEXT"` do not count.
fn cells(row: &str) -> Vec<String> {
    let row = row.trim();
    let strings = quoted(row);
    let mut cells: Vec<String> = Vec::new();
    let mut start = 0;
    for (at, _) in row.match_indices('|').chain([(row.len(), "")]) {
        let (before, after) = row.split_at(at);
        let is_in_string = is_within(&strings, at) && after.contains('"');
        if is_in_string || before.ends_with('\\') || after.starts_with("|-\"") {
            continue;
        }
        let cell = before.get(start..).unwrap_or_default().trim();
        // A bar at either end of the row has no cell outside it.
        if at > 0 && start < row.len() {
            cells.push(in_backquotes(cell).unwrap_or(cell).replace("\\|", "|"));
        }
        start = at + 1;
    }
    cells
}

pub fn without_rules(text: &str, _syntax: &dyn Syntax) -> Option<String> {
    if !text.contains('|') {
        return None;
    }
    let all: Vec<&str> = text.lines().collect();
    let has_bar = |row: &str| row.contains('|') || is_rule(row);
    let mut rows: Vec<String> = Vec::new();
    for block in all.chunk_by(|above, below| has_bar(above) && has_bar(below)) {
        let is_table =
            block.iter().any(|row| is_rule(row)) || block.iter().all(|row| is_boxed(row));
        if is_table {
            rows.extend(table_as_rows(block));
        } else {
            rows.extend(block.iter().map(|&row| row.to_owned()));
        }
    }
    if_changed(&rows, text)
}

/// Whether a row has a bar at each end.
fn is_boxed(row: &str) -> bool {
    let row = row.trim();
    row.len() > 1 && row.starts_with('|') && row.ends_with('|')
}

/// The text of a table that is drawn with bars. Each rule leaves a blank row, so that the others
/// keep their numbers.
fn table_as_rows(block: &[&str]) -> Vec<String> {
    let table: Vec<Vec<String>> =
        block.iter().filter(|row| !is_rule(row)).map(|row| cells(row)).collect();
    let mut texts = as_rows(&table).into_iter();
    let mut rows: Vec<String> = Vec::new();
    for row in block {
        if is_rule(row) {
            rows.push(String::new());
        } else {
            rows.extend(texts.next());
        }
    }
    rows
}

fn in_backquotes(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix('`')?.strip_suffix('`')?;
    if inside.is_empty() || inside.contains('`') { None } else { Some(inside) }
}

/// Markdown may also mark each row as code by itself.
pub fn without_backquotes(text: &str, _syntax: &dyn Syntax) -> Option<String> {
    let rows: Vec<&str> = text.lines().map(|row| in_backquotes(row).unwrap_or(row)).collect();
    if_changed(&rows, text)
}
