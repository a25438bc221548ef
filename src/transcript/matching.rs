//! When an expected line and an actual one count as the same.

use super::marks::Event;
use super::session::{End, Line, Piece};
use crate::listing::straightened;

/// How strictly a session is compared.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Matching {
    #[default]
    Exact,
    /// Line breaks, most spaces, and the style of quotes and dashes do not count.
    Loose,
    /// As `Exact`, but the width of a gap does not count, and a number with a decimal point may be
    /// one off in its last digit.
    Close,
}

/// What is compared of a line. Just when a seed or the clock was read is left out.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineKey {
    shown: String,
    typed: Option<String>,
    is_open: bool,
}

impl LineKey {
    pub fn of(line: &Line, matching: Matching) -> Self {
        let mut shown = String::new();
        for piece in &line.pieces {
            match piece {
                Piece::Text(text) => shown += text,
                Piece::Mark(mark) if matches!(mark.event, Event::Clock(_) | Event::Seed(_)) => {}
                // No text holds a line end, so this cannot be mistaken for any.
                Piece::Mark(mark) => shown += &format!("\n{:?}", mark.event),
            }
        }
        let typed = match &line.end {
            End::Typed(typed) => Some(typed.clone()),
            End::Open | End::Newline => None,
        };
        if matching == Matching::Loose {
            return Self { shown: without_spacing(&shown), typed, is_open: false };
        }
        Self { shown, typed, is_open: line.end == End::Open }
    }

    /// A key that also counts the line's marks, so that an update rewrites a line which has gained
    /// or lost a seed or a reading of the clock.
    pub fn for_update(line: &Line, matching: Matching) -> Self {
        let marks = line.pieces.iter().filter(|piece| matches!(piece, Piece::Mark(_))).count();
        let mut key = Self::of(line, matching);
        key.shown += &format!("\n{marks}");
        key
    }

    /// Whether the line takes no part in the comparison.
    pub fn is_ignored(&self, matching: Matching) -> bool {
        let is_empty = self.shown.is_empty() && self.typed.is_none();
        is_empty && (self.is_open || matching == Matching::Loose)
    }

    fn is_close_to(&self, other: &Self) -> bool {
        let ours: Vec<&str> = self.shown.split_whitespace().collect();
        let theirs: Vec<&str> = other.shown.split_whitespace().collect();
        self.typed == other.typed
            && self.is_open == other.is_open
            && ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(&a, b)| a == b || are_one_digit_apart(a, b))
    }
}

/// The index of the first line that differs, in the expected lines and in the actual ones.
pub fn first_mismatch(
    expected: &[LineKey],
    actual: &[LineKey],
    matching: Matching,
) -> Option<(usize, usize)> {
    let are_alike: fn(&LineKey, &LineKey) -> bool = match matching {
        Matching::Exact => LineKey::eq,
        Matching::Close => LineKey::is_close_to,
        Matching::Loose => return first_loose_mismatch(expected, actual),
    };
    let alike = expected.iter().zip(actual).take_while(|(old, new)| are_alike(old, new)).count();
    if alike == expected.len() && alike == actual.len() { None } else { Some((alike, alike)) }
}

fn first_loose_mismatch(expected: &[LineKey], actual: &[LineKey]) -> Option<(usize, usize)> {
    let old = JoinedLines::new(expected);
    let new = JoinedLines::new(actual);
    if old.text == new.text {
        return None;
    }
    let mut offset = old.text.bytes().zip(new.text.bytes()).take_while(|(a, b)| a == b).count();
    // If one side's line has ended and the other's goes on, it is those two that differ.
    if old.has_line_end_at(offset) != new.has_line_end_at(offset) {
        offset = offset.saturating_sub(1);
    }
    Some((old.line_at(offset), new.line_at(offset)))
}

/// Lines as one text, since a printed page breaks them wherever it must.
struct JoinedLines {
    text: String,
    /// The offset in `text` at which each line ends.
    ends: Vec<usize>,
}

impl JoinedLines {
    fn new(lines: &[LineKey]) -> Self {
        let mut joined = Self { text: String::new(), ends: Vec::new() };
        for line in lines {
            let whole = match &line.typed {
                Some(typed) => format!("{} {typed:?}", line.shown),
                None => line.shown.clone(),
            };
            append_word(&mut joined.text, &without_spacing(&whole));
            joined.ends.push(joined.text.len());
        }
        joined
    }

    fn has_line_end_at(&self, offset: usize) -> bool {
        self.ends.binary_search(&offset).is_ok()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| end <= offset)
    }
}

/// Drops spaces and control characters, and makes a printed page's quotes and dashes plain.
fn without_spacing(text: &str) -> String {
    let mut joined = String::new();
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()) {
        append_word(&mut joined, word);
    }
    joined.chars().map(|c| straightened(c).unwrap_or(c)).collect()
}

/// Appends without a space, unless two numbers would run into one.
fn append_word(text: &mut String, word: &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    if text.ends_with(is_digit) && word.starts_with(is_digit) {
        text.push(' ');
    }
    text.push_str(word);
}

/// Whether two words are numbers that differ by at most one in the last digit of the longer.
fn are_one_digit_apart(a: &str, b: &str) -> bool {
    if !a.contains('.') && !b.contains('.') {
        return false;
    }
    let (Some(a), Some(b)) = (Printed::parse(a), Printed::parse(b)) else { return false };
    let exponent = a.exponent.min(b.exponent);
    match (a.in_units_of(exponent), b.in_units_of(exponent)) {
        (Some(a), Some(b)) => a.abs_diff(b) <= 1,
        _ => false,
    }
}

/// A number as it was printed: `digits` times ten to the power of `exponent`.
struct Printed {
    digits: i128,
    exponent: i32,
}

impl Printed {
    fn parse(word: &str) -> Option<Self> {
        let (mantissa, exponent) = word.split_once(['E', 'D']).unwrap_or((word, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let places = i32::try_from(fraction.len()).ok()?;
        Some(Self {
            digits: format!("{whole}{fraction}").parse().ok()?,
            exponent: exponent.parse::<i32>().ok()?.checked_sub(places)?,
        })
    }

    fn in_units_of(&self, exponent: i32) -> Option<i128> {
        self.digits.checked_mul(10_i128.checked_pow(self.exponent.abs_diff(exponent))?)
    }
}
