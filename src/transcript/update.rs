//! Rewrites the text that a transcript expects, for `--update`.

use std::ops::Range;

use similar::DiffTag;

use super::difference::diff;
use super::header::{Version, heading_name};
use super::marks::NOTHING;
use super::matching::{LineKey, Matching};
use super::session::{Line, Session, guard_end};

/// A new body for one session.
pub struct Update {
    /// The bytes of the transcript's text that the old body takes.
    pub(super) span: Range<usize>,
    pub(super) body: String,
}

/// The text of a transcript with some bodies replaced. The updates are in the order of the text.
pub fn apply(text: &str, updates: &[&Update]) -> String {
    let mut updated = String::new();
    let mut copied = 0;
    for update in updates {
        updated += text.get(copied..update.span.start).unwrap_or_default();
        if !updated.ends_with('\n') {
            updated.push('\n');
        }
        updated += &update.body;
        copied = update.span.end;
        // A blank row sets the next session apart.
        if copied < text.len() {
            updated.push('\n');
        }
    }
    updated + text.get(copied..).unwrap_or_default()
}

/// The actual session as text. Lines that still match stay as they were written, and so does every
/// `{REM}` comment.
pub fn updated_body(
    expected: &Session,
    actual: &Session,
    matching: Matching,
    version: Version,
) -> String {
    let old: Vec<&Line> = expected.lines().collect();
    let new: Vec<&Line> = actual.lines().collect();
    let mut body = String::new();
    for change in diff(&keys(&old, matching), 0..old.len(), &keys(&new, matching), 0..new.len()) {
        let old_lines = old.get(change.old_range()).unwrap_or_default();
        let new_lines = new.get(change.new_range()).unwrap_or_default();
        if change.tag() == DiffTag::Equal {
            body.extend(old_lines.iter().map(ToString::to_string));
            continue;
        }
        for comment in old_lines.iter().flat_map(|line| &line.comments) {
            body += &format!("{comment}\n");
        }
        body.extend(new_lines.iter().map(ToString::to_string));
    }
    guard_end(guard_headings(body, version))
}

fn keys(lines: &[&Line], matching: Matching) -> Vec<LineKey> {
    lines.iter().map(|line| LineKey::for_update(line, matching)).collect()
}

/// Keeps a row of output from being read as the heading of another session.
pub fn guard_headings(body: String, version: Version) -> String {
    if version == Version::One {
        return body;
    }
    let mut guarded = String::new();
    for row in body.lines() {
        if heading_name(row).is_some() {
            guarded += NOTHING;
        }
        guarded += row;
        guarded.push('\n');
    }
    guarded
}
