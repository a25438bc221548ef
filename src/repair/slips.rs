//! The slips that typists and OCR make, each as the edit that undoes it.

use std::ops::Range;

use super::Cost;
use crate::diagnostic::Fix;

/// Pairs of characters that are taken for each other, and what that costs.
const LOOK_ALIKES: [(&str, Cost); 3] = [
    ("O0 o0 l1", 2.0),
    ("I1 lI S5 B8 Z2 ;:", 3.5),
    ("G6 D0 Q0 QO DO CG UV T7 A4 s5 z2 i1 |1 |I !1 ., [( ]) {( }) S$ _- ~-", 6.5),
];
/// Up to this cost, look-alikes are those that typists confuse too, and not only OCR.
const PLAIN_LOOK_ALIKE: Cost = 5.5;
/// Who makes one such slip in a word makes the next readily.
const FURTHER_LOOK_ALIKE: Cost = 1.5;
const SWAPPED: Cost = 4.5;
const LOST: Cost = 5.5;
const DOUBLED: Cost = 6.0;
/// A key beside the right one, or the right one with or without Shift.
pub const NEAR_KEY: Cost = 8.0;
/// Any one key, struck for another or for none.
const STRAY_KEY: Cost = 9.5;

/// The rows of a keyboard, each half a key to the right of the one above.
const KEY_ROWS: [&str; 4] = ["1234567890-=", "QWERTYUIOP", "ASDFGHJKL;", "ZXCVBNM,./"];
/// Pairs of characters that share a key.
const SHIFTED: &str = "4$ 5% 6^ 8* 9( 0) =+ ,< .>";
/// What may have been lost far from where the mistake shows.
pub const BRACKETS: [char; 2] = ['(', ')'];
/// The longest stretch of one word that is read with all its look-alikes changed.
const LONGEST_RUN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    LookAlike,
    Swapped,
    Lost,
    Doubled,
    WrongKey,
    ExtraKey,
}

/// A slip that may have been made, and the fix that undoes it.
#[derive(Clone, Debug)]
pub struct Edit {
    pub slip: Slip,
    pub fix: Fix,
    pub cost: Cost,
}

impl Edit {
    fn new(slip: Slip, span: Range<usize>, replacement: impl Into<String>, cost: Cost) -> Self {
        Self { slip, fix: Fix::new(span, replacement), cost }
    }

    pub fn is_plain_look_alike(&self) -> bool {
        self.slip == Slip::LookAlike && self.cost <= PLAIN_LOOK_ALIKE
    }

    /// Whether it takes one key for another, or for none. That can explain almost anything.
    pub fn is_stray_key(&self) -> bool {
        matches!(self.slip, Slip::WrongKey | Slip::ExtraKey)
    }

    pub fn restores_bracket(&self) -> bool {
        self.slip == Slip::Lost && self.fix.replacement().starts_with(BRACKETS)
    }

    /// A fix that was found in another way, at the cost of as many stray keys as it changes.
    pub fn of_guess(text: &str, fix: Fix) -> Self {
        let typed = text.get(fix.span()).unwrap_or_default();
        let keys = strsim::osa_distance(typed.trim(), fix.replacement().trim()).max(1);
        let slip =
            if typed.len() > fix.replacement().len() { Slip::ExtraKey } else { Slip::WrongKey };
        Self { slip, fix, cost: keys as f32 * STRAY_KEY }
    }
}

/// Where in a line to look for slips.
pub struct Scope<'a> {
    /// Any slip is tried here.
    pub near: Range<usize>,
    /// Here, only look-alikes and slips with brackets are.
    pub far: Range<usize>,
    /// The characters that may have been lost.
    pub alphabet: &'a [char],
    /// Whether any key may have been struck for any other. That is most of the work.
    pub has_stray_keys: bool,
    /// Whether the line is written in small letters.
    pub is_lower_case: bool,
}

impl Scope<'_> {
    fn cased(&self, c: char) -> char {
        if self.is_lower_case { c.to_ascii_lowercase() } else { c }
    }
}

/// Every edit that undoes one slip.
pub fn edits(text: &str, scope: &Scope<'_>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for at in scope.far.start..=scope.far.end {
        let Some(rest) = text.get(at..) else { continue };
        let is_near = (scope.near.start..=scope.near.end).contains(&at);
        for &lost in if is_near { scope.alphabet } else { &BRACKETS } {
            edits.push(Edit::new(Slip::Lost, at..at, scope.cased(lost), LOST));
        }
        if at == scope.far.end {
            break;
        }
        let Some(typed) = rest.chars().next() else { continue };
        let span = at..at + typed.len_utf8();
        for (meant, cost) in look_alikes(typed) {
            edits.push(Edit::new(Slip::LookAlike, span.clone(), scope.cased(meant), cost));
        }
        edits.extend(look_alike_runs(rest, at, scope));
        if is_near || BRACKETS.contains(&typed) {
            edits.extend(key_slips(rest, at, scope));
        }
    }
    edits
}

/// The slips of the fingers that may have given the first character of `rest`.
fn key_slips(rest: &str, at: usize, scope: &Scope<'_>) -> Vec<Edit> {
    let mut chars = rest.chars();
    let Some(typed) = chars.next() else { return Vec::new() };
    let span = at..at + typed.len_utf8();
    let mut edits: Vec<Edit> = Vec::new();
    match chars.next() {
        Some(next) if next == typed => {
            edits.push(Edit::new(Slip::Doubled, span.clone(), "", DOUBLED))
        }
        Some(next) => {
            let both = at..span.end + next.len_utf8();
            edits.push(Edit::new(Slip::Swapped, both, format!("{next}{typed}"), SWAPPED));
        }
        None => {}
    }
    edits.push(Edit::new(Slip::ExtraKey, span.clone(), "", STRAY_KEY));
    for meant in near_keys(typed.to_ascii_uppercase()) {
        let meant = if typed.is_lowercase() { meant.to_ascii_lowercase() } else { meant };
        edits.push(Edit::new(Slip::WrongKey, span.clone(), scope.cased(meant), NEAR_KEY));
    }
    if scope.has_stray_keys && scope.near.contains(&at) {
        for &meant in scope.alphabet {
            edits.push(Edit::new(Slip::WrongKey, span.clone(), scope.cased(meant), STRAY_KEY));
        }
    }
    edits
}

/// The characters that `c` is paired with, in a list of pairs.
fn partners(pairs: &str, c: char) -> impl Iterator<Item = char> {
    pairs.split(' ').filter_map(move |pair| {
        pair.strip_prefix(c).or_else(|| pair.strip_suffix(c))?.chars().next()
    })
}

/// What a character may have been taken for, the likeliest first. Nobody takes a small letter for
/// granted in print, so none is ever put back.
fn look_alikes(typed: char) -> impl Iterator<Item = (char, Cost)> {
    let all = LOOK_ALIKES.iter();
    all.flat_map(move |&(pairs, cost)| partners(pairs, typed).map(move |meant| (meant, cost)))
        .filter(|(meant, _)| !meant.is_lowercase())
}

/// The edits that make several letters of a word digits, as in `1OO`, or several digits letters, as
/// in `G0T0`. Each starts with the first character of `rest`.
fn look_alike_runs(rest: &str, at: usize, scope: &Scope<'_>) -> Vec<Edit> {
    let wants_digits = !rest.starts_with(|c: char| c.is_ascii_digit());
    let is_wanted = |c: char| if wants_digits { c.is_ascii_digit() } else { c.is_alphabetic() };
    let mut edits: Vec<Edit> = Vec::new();
    let mut run = String::new();
    let mut total: Option<Cost> = None;
    for typed in rest.chars().take_while(char::is_ascii_alphanumeric).take(LONGEST_RUN) {
        let meant = look_alikes(typed).find(|&(meant, _)| is_wanted(meant));
        match (meant, total) {
            (Some((meant, cost)), None) => {
                run.push(scope.cased(meant));
                total = Some(cost);
            }
            (Some((meant, cost)), Some(so_far)) if !is_wanted(typed) => {
                run.push(scope.cased(meant));
                let cost = so_far + FURTHER_LOOK_ALIKE.max(cost / 2.0);
                total = Some(cost);
                edits.push(Edit::new(Slip::LookAlike, at..at + run.len(), run.as_str(), cost));
            }
            (_, Some(_)) if is_wanted(typed) => run.push(typed),
            _ => break,
        }
    }
    edits
}

fn near_keys(typed: char) -> Vec<char> {
    let mut keys: Vec<char> = partners(SHIFTED, typed).collect();
    let mut rows = (0_isize..).zip(KEY_ROWS);
    if let Some((row, column)) = rows.find_map(|(row, keys)| Some((row, keys.find(typed)?))) {
        for (down, right) in [(0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0)] {
            let row = usize::try_from(row + down).ok().and_then(|row| KEY_ROWS.get(row));
            let column = column.checked_add_signed(right);
            keys.extend(row.zip(column).and_then(|(row, column)| row.chars().nth(column)));
        }
    }
    keys
}
