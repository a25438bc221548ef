//! Compares the session that a transcript expects with the one that its replay gave.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::Complaint;
use super::marks::{Event, NOTHING};
use super::session::{End, Line, Piece, Session, guard_end};
use crate::listing::straightened;

/// A failure shows this many lines before the first difference,
const LINES_BEFORE: usize = 3;
/// and this many from it on, of each side.
const LINES_AFTER: usize = 6;
/// Of a longer line it shows the start.
const CHARS_SHOWN: usize = 200;

/// What counts of a line. Just when a seed or the clock was read does not.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Essence {
    shown: String,
    typed: Option<String>,
    is_open: bool,
}

fn essence(line: &Line, is_loose: bool) -> Essence {
    let part = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Mark(mark) if matches!(mark.event, Event::Clock(_) | Event::Seed(_)) => {
            String::new()
        }
        // No text holds a line end, so this cannot be mistaken for any.
        Piece::Mark(mark) => format!("\n{:?}", mark.event),
    };
    let shown: String = line.pieces.iter().map(part).collect();
    let typed = if let End::Typed(typed) = &line.end { Some(typed.clone()) } else { None };
    Essence {
        is_open: line.end == End::Open && !is_loose,
        shown: if is_loose { without_spacing(&shown) } else { shown },
        typed,
    }
}

/// Drops spaces and control characters, but keeps two numbers from running into one. Print has its
/// own quotes and dashes, too.
fn without_spacing(text: &str) -> String {
    let mut joined = String::new();
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()) {
        if joined.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            joined.push(' ');
        }
        joined.extend(word.chars().map(|c| straightened(c).unwrap_or(c)));
    }
    joined
}

/// Lines as one text, since a page breaks them where it must, and where each line ends in it.
fn run_together(lines: &[Essence]) -> (String, Vec<usize>) {
    let mut text = String::new();
    let mut ends: Vec<usize> = Vec::new();
    for line in lines {
        let typed = line.typed.as_ref().map(|typed| format!("{typed:?}")).unwrap_or_default();
        let part = without_spacing(&format!("{} {typed}", line.shown));
        if text.ends_with(|c: char| c.is_ascii_digit())
            && part.starts_with(|c: char| c.is_ascii_digit())
        {
            text.push(' ');
        }
        text += &part;
        ends.push(text.len());
    }
    (text, ends)
}

/// The place in each side of the first line that differs.
fn first_unlike(old: &[Essence], new: &[Essence], is_loose: bool) -> Option<(usize, usize)> {
    if !is_loose {
        let first = (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at))?;
        return Some((first, first));
    }
    let ((old_text, old_ends), (new_text, new_ends)) = (run_together(old), run_together(new));
    let same = old_text.bytes().zip(new_text.bytes()).take_while(|(a, b)| a == b).count();
    // If one side's line has ended and the other's goes on, it is those two that differ.
    let is_at_end = |ends: &[usize]| ends.binary_search(&same).is_ok();
    let byte =
        if is_at_end(&old_ends) == is_at_end(&new_ends) { same } else { same.saturating_sub(1) };
    let line_of = |ends: &[usize]| ends.partition_point(|&end| end <= byte);
    (old_text != new_text).then(|| (line_of(&old_ends), line_of(&new_ends)))
}

/// The lines that count, and what counts of each.
fn counted(session: &Session, is_loose: bool) -> (Vec<&Line>, Vec<Essence>) {
    let is_blank = |essence: &Essence| {
        essence.shown.is_empty() && essence.typed.is_none() && (is_loose || essence.is_open)
    };
    session
        .lines()
        .map(|line| (line, essence(line, is_loose)))
        .filter(|(_, essence)| !is_blank(essence))
        .unzip()
}

pub fn first_difference(expected: &Session, actual: &Session, is_loose: bool) -> Option<Complaint> {
    let (old_lines, old) = counted(expected, is_loose);
    let (new_lines, new) = counted(actual, is_loose);
    let (first, first_new) = first_unlike(&old, &new, is_loose)?;
    // In a loose match the lines after it may be broken in other places, which would look like
    // differences.
    let shown = if is_loose { 1 } else { LINES_AFTER };
    let (old_window, new_window) =
        (first..old.len().min(first + shown), first_new..new.len().min(first_new + shown));
    let changes = similar::capture_diff(Algorithm::Myers, &old, old_window, &new, new_window);

    let mut detail = String::new();
    let mut show = |sign: char, lines: &[&Line], range: std::ops::Range<usize>| {
        for line in lines.get(range).unwrap_or_default() {
            let row = if sign == '+' { String::new() } else { line.row.to_string() };
            let written: String = line.written().chars().take(CHARS_SHOWN).collect();
            detail += &format!(
                "{row:>6} {sign} {}\n",
                if written.is_empty() { NOTHING } else { &written }
            );
        }
    };
    show(' ', &old_lines, first.saturating_sub(LINES_BEFORE)..first);
    for (tag, old_range, new_range) in changes.iter().map(DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            show(' ', &old_lines, old_range);
        } else {
            show('-', &old_lines, old_range);
            show('+', &new_lines, new_range);
        }
    }
    let row = old_lines.get(first).copied().or(expected.lines().last()).map_or(1, |line| line.row);
    let is_only_spacing = !is_loose && first_difference(expected, actual, true).is_none();
    let how =
        if is_only_spacing { " only in what `match: loose` ignores, such as spaces" } else { "" };
    Some(Complaint {
        row,
        reason: format!("the output differs{how} (- expected, + actual)"),
        detail,
    })
}

/// The actual session as text. Lines that still match keep their spacing, and every remark stays.
pub fn updated(expected: &Session, actual: &Session, is_loose: bool) -> String {
    let (old, new): (Vec<&Line>, Vec<&Line>) =
        (expected.lines().collect(), actual.lines().collect());
    let keys = |lines: &[&Line]| -> Vec<(Essence, usize)> {
        let marks = |line: &Line| {
            line.pieces.iter().filter(|piece| matches!(piece, Piece::Mark(_))).count()
        };
        lines.iter().map(|line| (essence(line, is_loose), marks(line))).collect()
    };
    let mut text = String::new();
    for change in capture_diff_slices(Algorithm::Myers, &keys(&old), &keys(&new)) {
        let (was, is) = (
            old.get(change.old_range()).unwrap_or_default(),
            new.get(change.new_range()).unwrap_or_default(),
        );
        if change.tag() == DiffTag::Equal {
            text.extend(was.iter().map(ToString::to_string));
        } else {
            text.extend(
                was.iter().flat_map(|line| &line.remarks).map(|remark| format!("{remark}\n")),
            );
            text.extend(is.iter().map(ToString::to_string));
        }
    }
    guard_end(text)
}
