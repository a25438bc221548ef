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
    let is_known = |word: &&str| {
        word.chars().all(|c| c.is_alphabetic() || ".#".contains(c))
            && [&NUMBER_HEADINGS[..], &CODE_HEADINGS, &COMMENT_HEADINGS]
                .iter()
                .any(|it| starts_as(word, it))
    };
    matches!(words.as_slice(), [first, _, ..] if starts_as(first, &NUMBER_HEADINGS))
        && words.iter().all(is_known)
}

/// The cells of a table as rows of text, without the columns of comments.
pub fn as_rows(table: &[Vec<String>]) -> Vec<String> {
    let headings = table.first().filter(|cells| !cells.iter().any(|cell| starts_with_digit(cell)));
    let body = table.get(usize::from(headings.is_some())..).unwrap_or_default();
    // For each column, how many more of its cells have small letters than do not.
    let mut wordiness: Vec<isize> = vec![0; table.iter().map(Vec::len).max().unwrap_or(0)];
    for cells in body {
        for (count, cell) in wordiness.iter_mut().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            *count += if cell.contains(char::is_lowercase) { 1 } else { -1 };
        }
    }
    let is_wordy = |column: usize| wordiness.get(column).is_some_and(|&count| count > 0);
    let is_comment = |column: usize| match headings.and_then(|headings| headings.get(column)) {
        Some(heading) if starts_as(heading, &COMMENT_HEADINGS) => column > 0,
        Some(heading) if starts_as(heading, &CODE_HEADINGS) => false,
        _ => column > 1 && is_wordy(column) && !is_wordy(1),
    };
    let mut rows: Vec<String> = Vec::new();
    for cells in table {
        let mut kept = cells
            .iter()
            .enumerate()
            .filter(|(column, cell)| !cell.is_empty() && !is_comment(*column));
        let mut row = kept.next().map(|(_, first)| first.clone()).unwrap_or_default();
        for (nth, (_, cell)) in kept.enumerate() {
            // A wide gap parts columns of the listing, and a single space a number from its line.
            row += if nth == 0 { " " } else { "  " };
            row += cell;
        }
        rows.push(row);
    }
    rows
}

/// The row under a Markdown table's headings, or the border of a table drawn in ASCII.
fn is_rule(row: &str) -> bool {
    row.contains("--") && row.contains(['|', '+']) && row.chars().all(|c| "|+-=: \t".contains(c))
}

/// A bar within a string, an escaped one, and the HP-41's `|-"TEXT"` part no cells.
fn cells(row: &str) -> Vec<String> {
    let row = row.trim();
    let strings = quoted(row);
    let mut cells: Vec<String> = Vec::new();
    let mut start = 0;
    for (at, _) in row.match_indices('|').chain([(row.len(), "")]) {
        let (before, after) = row.split_at(at);
        if is_within(&strings, at) && after.contains('"')
            || before.ends_with('\\')
            || after.starts_with("|-\"")
        {
            continue;
        }
        let cell = before.get(start..).unwrap_or_default().trim();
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
    let is_boxed = |row: &&str| {
        row.trim().starts_with('|') && row.trim().ends_with('|') && row.trim().len() > 1
    };
    let mut rows: Vec<String> = Vec::new();
    for block in all.chunk_by(|above, below| has_bar(above) && has_bar(below)) {
        if block.iter().any(|row| is_rule(row)) || block.iter().all(is_boxed) {
            let table: Vec<Vec<String>> =
                block.iter().filter(|row| !is_rule(row)).map(|row| cells(row)).collect();
            let mut set = as_rows(&table).into_iter();
            rows.extend(
                block
                    .iter()
                    .map(|row| if is_rule(row) { None } else { set.next() }.unwrap_or_default()),
            );
        } else {
            rows.extend(block.iter().map(|&row| row.to_owned()));
        }
    }
    if_changed(&rows, text)
}

fn in_backquotes(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix('`')?.strip_suffix('`')?;
    (!inside.is_empty() && !inside.contains('`')).then_some(inside)
}

/// Markdown may also mark each row as code by itself.
pub fn without_backquotes(text: &str, _syntax: &dyn Syntax) -> Option<String> {
    let rows: Vec<&str> = text.lines().map(|row| in_backquotes(row).unwrap_or(row)).collect();
    if_changed(&rows, text)
}
