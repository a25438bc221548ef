//! The first difference between an expected session and its replay, shown as a diff.

use std::ops::Range;

use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{DiffOp, DiffTag};

use super::TestFailure;
use super::marks::NOTHING;
use super::matching::{LineKey, Matching, first_mismatch};
use super::session::{Line, Session};

/// A diff shows this many lines before the first difference.
const LINES_BEFORE: usize = 3;
/// A diff shows this many lines of each side from the first difference on.
const LINES_AFTER: usize = 6;
/// Of a longer line a diff shows only the start.
const CHARS_SHOWN: usize = 200;

/// The lines of a session that are compared, and the key of each.
struct Side<'a> {
    lines: Vec<&'a Line>,
    keys: Vec<LineKey>,
}

impl<'a> Side<'a> {
    fn new(session: &'a Session, matching: Matching) -> Self {
        let mut side = Self { lines: Vec::new(), keys: Vec::new() };
        for line in session.lines() {
            let key = LineKey::of(line, matching);
            if !key.is_ignored(matching) {
                side.lines.push(line);
                side.keys.push(key);
            }
        }
        side
    }

    fn window(&self, start: usize, length: usize) -> Range<usize> {
        start..self.lines.len().min(start + length)
    }

    /// Some lines as rows of a diff. Those marked `+` are not in the transcript, so have no number.
    fn diff_rows(&self, range: Range<usize>, marker: char) -> String {
        let mut rows = String::new();
        for line in self.lines.get(range).unwrap_or_default() {
            let number = if marker == '+' { String::new() } else { line.row.to_string() };
            let written: String = line.written().chars().take(CHARS_SHOWN).collect();
            let visible = if written.is_empty() { NOTHING } else { &written };
            rows += &format!("{number:>6} {marker} {visible}\n");
        }
        rows
    }
}

pub fn first_difference(
    expected: &Session,
    actual: &Session,
    matching: Matching,
) -> Option<TestFailure> {
    let old = Side::new(expected, matching);
    let new = Side::new(actual, matching);
    let (old_start, new_start) = first_mismatch(&old.keys, &new.keys, matching)?;

    // Later lines could show differences that this kind of match allows.
    let length = if matching == Matching::Exact { LINES_AFTER } else { 1 };
    let old_window = old.window(old_start, length);
    let new_window = new.window(new_start, length);
    let mut detail = old.diff_rows(old_start.saturating_sub(LINES_BEFORE)..old_start, ' ');
    for change in diff(&old.keys, old_window, &new.keys, new_window) {
        if change.tag() == DiffTag::Equal {
            detail += &old.diff_rows(change.old_range(), ' ');
        } else {
            detail += &old.diff_rows(change.old_range(), '-');
            detail += &new.diff_rows(change.new_range(), '+');
        }
    }

    let is_only_spacing = matching == Matching::Exact
        && first_difference(expected, actual, Matching::Loose).is_none();
    let how =
        if is_only_spacing { " only in what `match: loose` ignores, such as spaces" } else { "" };
    let line = old.lines.get(old_start).copied().or(expected.lines().last());
    Some(TestFailure {
        row: line.map_or(1, |line| line.row),
        reason: format!("the output differs{how} (- expected, + actual)"),
        detail,
    })
}

/// The changes from some lines to others. `similar::capture_diff` does the same, but it compiles
/// every algorithm that the crate has, which adds seconds to a build.
pub fn diff(
    old: &[LineKey],
    old_range: Range<usize>,
    new: &[LineKey],
    new_range: Range<usize>,
) -> Vec<DiffOp> {
    let mut changes = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut changes, old, old_range, new, new_range);
    changes.into_inner().into_inner().into_ops()
}
