//! Page breaks, with the page numbers, headers and footers beside them.

use super::{Fit, Syntax, Unwrapped};
use crate::diagnostic::{Finding, abridged, counted};

const FORM_FEED: char = '\x0c';
/// A header or footer is no more than this many filled rows from its page break.
const MARGIN_ROWS: usize = 2;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A row that is not blank.
struct Row<'a> {
    /// Its place among all the rows, from 0.
    at: usize,
    text: &'a str,
    /// The page that it is on, from 0.
    page: usize,
}

impl Row<'_> {
    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    fn number(&self) -> Option<u32> {
        self.text.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    fn is_numbered_line(&self) -> bool {
        self.number().is_some() && self.text.split_whitespace().nth(1).is_some()
    }
}

pub fn without_page_breaks(text: String, syntax: &dyn Syntax) -> Unwrapped {
    let mut rows: Vec<&str> = Vec::new();
    let mut filled: Vec<Row<'_>> = Vec::new();
    let mut page = 0;
    for (at, whole) in text.lines().enumerate() {
        let margin = whole.len() - whole.trim_start().len();
        let after_break =
            whole.get(..margin).and_then(|margin| margin.rfind(FORM_FEED)).map(|at| at + 1);
        let row = whole.get(after_break.unwrap_or(0)..).unwrap_or_default();
        page += usize::from(after_break.is_some());
        rows.push(row.trim_end_matches(FORM_FEED));
        if !row.trim().is_empty() {
            filled.push(Row { at, text: row, page });
        }
        page += usize::from(row.ends_with(FORM_FEED));
    }
    let dropped: Vec<&Row<'_>> = (0..filled.len())
        .filter(|&nth| is_margin(&filled, nth, page, syntax))
        .filter_map(|nth| filled.get(nth))
        .collect();
    let mut notes: Vec<Finding> = Vec::new();
    if let Some(first) = dropped.first() {
        let (count, quoted) = (counted(dropped.len(), "row"), abridged(first.text.trim()));
        let row = first.at + 1;
        notes.push(Finding::note(format!(
            "skipped {count} of page numbers or footers, from row {row}: \"{quoted}\""
        )));
    } else if page == 0 {
        return Unwrapped { text, notes };
    }
    for Row { at, .. } in dropped {
        if let Some(row) = rows.get_mut(*at) {
            *row = "";
        }
    }
    Unwrapped { text: rows.join("\n") + "\n", notes }
}

/// Whether one of the filled rows belongs to a page's margin, and not to the listing.
fn is_margin(filled: &[Row<'_>], nth: usize, last_page: usize, syntax: &dyn Syntax) -> bool {
    let Some(row) = filled.get(nth) else { return false };
    let above = nth.checked_sub(1).and_then(|above| filled.get(above));
    let below = filled.get(nth + 1);
    let page_before =
        nth.checked_sub(MARGIN_ROWS).and_then(|at| filled.get(at)).map_or(0, |row| row.page);
    let page_after = filled.get(nth + MARGIN_ROWS).map_or(last_page, |row| row.page);
    let is_near_break = page_before != page_after;
    let touches = |other: &&Row<'_>| other.at.abs_diff(row.at) == 1 && other.page == row.page;
    let stands_apart = !above.iter().chain(&below).any(touches);
    if !is_near_break && !stands_apart || filled.len() == 1 {
        return false;
    }
    let neighbours = || above.into_iter().chain(below);
    let follows_on = row.number().is_some()
        && above.is_none_or(|above| above.number().is_some() && above.number() < row.number())
        && below.is_none_or(|below| below.number() > row.number());
    let words: Vec<&str> = row.text.split_whitespace().collect();
    match words.as_slice() {
        // A number alone may also be a constant, or a line of BASIC with nothing in it.
        [only] if is_page_number(only) => {
            let is_set_in = neighbours().any(|other| row.indent() > other.indent() + 2);
            let is_among_lines = neighbours().all(Row::is_numbered_line);
            let is_in_margin =
                is_near_break && (stands_apart || is_set_in) || stands_apart && is_among_lines;
            is_in_margin && (is_set_in || !follows_on)
                || is_near_break && is_among_lines && !follows_on
        }
        _ if is_page_label(&words) => true,
        _ => {
            let is_words =
                row.text.chars().all(|c| c.is_alphanumeric() || " \t\x0c.,-–/|!'&©•·".contains(c));
            let is_footer = has_date(&words) || is_near_break && stands_apart && !follows_on;
            is_words && is_footer && above.is_some() && syntax.fit(row.text) == Fit::Foreign
        }
    }
}

fn is_page_number(word: &str) -> bool {
    (1..=3).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_digit())
        && !word.starts_with('0')
}

/// `Page 12`, `- 12 -`, `(continued on page 84)`.
fn is_page_label(words: &[&str]) -> bool {
    let text = words.join(" ").to_lowercase();
    let inside = text.trim_matches(['(', ')', '[', ']', '-', '–', '—', ' ', '.']);
    let is_between_dashes = text.starts_with(['-', '–', '—']) && text.ends_with(['-', '–', '—']);
    is_between_dashes && is_page_number(inside)
        || inside
            .strip_prefix("page ")
            .is_some_and(|number| number.split(" of ").all(is_page_number))
        || ["continued", "listing continued"].iter().any(|start| inside.starts_with(start))
            && words.len() <= 5
}

/// Whether there is a month and a year among some words.
fn has_date(words: &[&str]) -> bool {
    let is_month = |word: &&str| {
        word.get(..3).is_some_and(|start| MONTHS.contains(&start.to_lowercase().as_str()))
    };
    let is_year = |word: &&str| {
        word.trim_matches(['.', ',']).parse().is_ok_and(|year: u32| (1950..2100).contains(&year))
    };
    words.iter().any(is_month) && words.iter().any(is_year)
}
