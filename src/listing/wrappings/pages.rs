//! Page breaks, with the page numbers, headers and footers beside them.

use super::{Syntax, SyntaxMatch, Unwrapped};
use crate::diagnostic::{Finding, abridged, counted};

const FORM_FEED: char = '\x0c';
/// A header or footer is no more than this many filled rows from its page break.
const MARGIN_ROWS: usize = 2;
/// All that a header or footer holds besides letters and digits.
const FOOTER_PUNCTUATION: &str = " \t\x0c.,-–/|!'&©•·";
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A row that is not blank.
struct PageRow<'a> {
    /// Its place among all the rows, from 0.
    index: usize,
    text: &'a str,
    /// The page that it is on, from 0.
    page: usize,
}

impl PageRow<'_> {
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

/// A text, cut into pages at its form feeds.
struct Pages<'a> {
    /// Every row, without the form feeds.
    rows: Vec<&'a str>,
    /// The rows that are not blank.
    filled: Vec<PageRow<'a>>,
    /// The number of the last page, from 0.
    last_page: usize,
}

impl<'a> Pages<'a> {
    fn split(text: &'a str) -> Self {
        let mut rows: Vec<&str> = Vec::new();
        let mut filled: Vec<PageRow<'_>> = Vec::new();
        let mut page = 0;
        for (index, mut row) in text.lines().enumerate() {
            let (indent, _) = row.split_at(row.len() - row.trim_start().len());
            if let Some(form_feed) = indent.rfind(FORM_FEED) {
                row = row.get(form_feed + 1..).unwrap_or_default();
                page += 1;
            }
            rows.push(row.trim_end_matches(FORM_FEED));
            if !row.trim().is_empty() {
                filled.push(PageRow { index, text: row, page });
            }
            if row.ends_with(FORM_FEED) {
                page += 1;
            }
        }
        Self { rows, filled, last_page: page }
    }

    /// The rows that belong to the margins of the pages, and not to the listing.
    fn margin_rows(&self, syntax: &dyn Syntax) -> Vec<&PageRow<'a>> {
        if self.filled.len() == 1 {
            return Vec::new();
        }
        let mut margin_rows: Vec<&PageRow<'a>> = Vec::new();
        for (nth, row) in self.filled.iter().enumerate() {
            let before = |distance: usize| self.filled.get(nth.checked_sub(distance)?);
            let after = |distance: usize| self.filled.get(nth + distance);
            let page_before = before(MARGIN_ROWS).map_or(0, |row| row.page);
            let page_after = after(MARGIN_ROWS).map_or(self.last_page, |row| row.page);
            let candidate = Candidate {
                row,
                above: before(1),
                below: after(1),
                is_near_break: page_before != page_after,
            };
            if candidate.is_in_margin(syntax) {
                margin_rows.push(row);
            }
        }
        margin_rows
    }
}

/// Takes out the form feeds, and blanks the rows that are page numbers, headers or footers.
pub fn without_page_breaks(text: String, syntax: &dyn Syntax) -> Unwrapped {
    let pages = Pages::split(&text);
    let dropped = pages.margin_rows(syntax);
    if dropped.is_empty() && pages.last_page == 0 {
        return Unwrapped { text, notes: Vec::new() };
    }
    let mut notes: Vec<Finding> = Vec::new();
    if let Some(first) = dropped.first() {
        let count = counted(dropped.len(), "row");
        let row = first.index + 1;
        let quoted = abridged(first.text.trim());
        notes.push(Finding::note(format!(
            "skipped {count} of page numbers or footers, from row {row}: \"{quoted}\""
        )));
    }
    let mut rows = pages.rows.clone();
    for margin_row in dropped {
        if let Some(row) = rows.get_mut(margin_row.index) {
            *row = "";
        }
    }
    Unwrapped { text: rows.join("\n") + "\n", notes }
}

/// A row that may belong to a page's margin, with the nearest filled rows above and below it.
struct Candidate<'a> {
    row: &'a PageRow<'a>,
    above: Option<&'a PageRow<'a>>,
    below: Option<&'a PageRow<'a>>,
    /// Whether there is a page break within [`MARGIN_ROWS`] filled rows.
    is_near_break: bool,
}

impl Candidate<'_> {
    fn is_in_margin(&self, syntax: &dyn Syntax) -> bool {
        if !self.is_near_break && !self.stands_apart() {
            return false;
        }
        let words: Vec<&str> = self.row.text.split_whitespace().collect();
        match words.as_slice() {
            [only] if is_page_number(only) => self.is_lone_number_in_margin(),
            _ => is_page_label(&words) || self.is_footer(&words, syntax),
        }
    }

    /// A number alone may also be a constant, or a line of BASIC with nothing in it.
    fn is_lone_number_in_margin(&self) -> bool {
        let is_indented = self.neighbours().any(|other| self.row.indent() > other.indent() + 2);
        let is_among_lines = self.neighbours().all(PageRow::is_numbered_line);
        let is_placed_as_page_number = if self.is_near_break {
            self.stands_apart() || is_indented || is_among_lines
        } else {
            self.stands_apart() && is_among_lines
        };
        is_placed_as_page_number && (is_indented || !self.continues_numbering())
    }

    /// Whether the row is a running header or footer, such as a magazine's name and month.
    fn is_footer(&self, words: &[&str], syntax: &dyn Syntax) -> bool {
        let text = self.row.text;
        let is_prose = text.chars().all(|c| c.is_alphanumeric() || FOOTER_PUNCTUATION.contains(c));
        let is_alone_at_break =
            self.is_near_break && self.stands_apart() && !self.continues_numbering();
        is_prose
            && (has_date(words) || is_alone_at_break)
            && self.above.is_some()
            && syntax.classify_row(text) == SyntaxMatch::Foreign
    }

    fn neighbours(&self) -> impl Iterator<Item = &PageRow<'_>> {
        [self.above, self.below].into_iter().flatten()
    }

    /// Whether a blank row or a page break parts the row from each of its neighbours.
    fn stands_apart(&self) -> bool {
        let touches = |other: &PageRow<'_>| {
            other.index.abs_diff(self.row.index) == 1 && other.page == self.row.page
        };
        !self.neighbours().any(touches)
    }

    /// Whether the row starts with a number that lies between those of its neighbours.
    fn continues_numbering(&self) -> bool {
        let Some(number) = self.row.number() else { return false };
        let is_lower = |other: &PageRow<'_>| other.number().is_some_and(|its| its < number);
        let is_higher = |other: &PageRow<'_>| other.number().is_some_and(|its| its > number);
        self.above.is_none_or(is_lower) && self.below.is_none_or(is_higher)
    }
}

fn is_page_number(word: &str) -> bool {
    (1..=3).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_digit())
        && !word.starts_with('0')
}

/// Whether the words are like `Page 12`, `- 12 -` or `(continued on page 84)`.
fn is_page_label(words: &[&str]) -> bool {
    let text = words.join(" ").to_lowercase();
    let inside = text.trim_matches(['(', ')', '[', ']', '-', '–', '—', ' ', '.']);
    let is_between_dashes = text.starts_with(['-', '–', '—']) && text.ends_with(['-', '–', '—']);
    let names_page =
        inside.strip_prefix("page ").is_some_and(|number| number.split(" of ").all(is_page_number));
    let says_continued = words.len() <= 5
        && (inside.starts_with("continued") || inside.starts_with("listing continued"));
    is_between_dashes && is_page_number(inside) || names_page || says_continued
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
