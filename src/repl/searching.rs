//! FIND and REPLACE.

use super::command::Replacement;
use super::document::{Edit, EditScope};
use super::editing::NOTHING_CHANGED;
use super::questions::Question;
use super::{ALL_LINES, CommandResult, Turn};
use crate::diagnostic::{Finding, abridged};
use crate::frontend::Reply;
use crate::listing::{Line, Listing, MAX_LINE_BYTES};

/// Whether a search tells capitals from small letters.
#[derive(Clone, Copy)]
pub enum Case {
    Sensitive,
    Insensitive,
}

impl Case {
    /// A text in the form in which it is compared. Every byte stays in its place.
    pub fn fold(self, text: &str) -> String {
        match self {
            Self::Sensitive => text.to_owned(),
            Self::Insensitive => text.to_ascii_uppercase(),
        }
    }
}

impl Turn<'_> {
    pub(super) fn find(&mut self, wanted: &str) -> CommandResult {
        self.session.require_listing()?;
        let numbering = self.numbering();
        let wanted_in_capitals = wanted.to_uppercase();
        let mut count = 0;
        for (number, text) in self.session.listing().iter() {
            if text.to_uppercase().contains(&wanted_in_capitals) {
                self.front.remark(&numbering.show(number, text));
                count += 1;
            }
        }
        if count == 0 {
            return self.respond(&format!("no {} holds {}", numbering.noun, abridged(wanted)));
        }
        self.respond(&format!("found in {}", self.session.count_lines(count)))
    }

    pub(super) fn replace(&mut self, replacement: &Replacement<'_>) -> CommandResult {
        self.session.require_listing()?;
        let lines = self.plan_replacement(replacement)?;
        if lines.is_empty() {
            return self.respond(NOTHING_CHANGED);
        }
        self.preview_changes(&lines);
        let count = self.session.count_lines(lines.len());
        self.ask(format!("Change {count}?"), Question::Replace(lines));
        Ok(())
    }

    pub(super) fn answer_replace(&mut self, lines: Vec<Line>, reply: Reply) -> CommandResult {
        match reply {
            Reply::No | Reply::Neither => return self.respond("nothing has changed"),
            // UNDO has the old lines, so a script loses nothing and needs no answer.
            Reply::Yes | Reply::Nobody => {}
        }
        let count = self.session.count_lines(lines.len());
        let mut edits: Vec<Edit> = Vec::new();
        for Line { number, text } in lines {
            self.report_line_mistake(number, &text);
            edits.push(Edit::set_or_delete(number, &self.session.language().tidy(&text)));
        }
        self.apply_edits(edits, EditScope::Lines);
        self.respond(&format!("changed {count}; one UNDO takes that back"))
    }

    /// The lines that REPLACE would change, with their new texts. Case is ignored only if nothing
    /// matches exactly.
    fn plan_replacement(&self, replacement: &Replacement<'_>) -> Result<Vec<Line>, Finding> {
        let numbering = self.numbering();
        let listing = self.session.listing();
        let mut lines = replace_in_listing(listing, replacement, Case::Sensitive);
        if lines.is_empty() {
            lines = replace_in_listing(listing, replacement, Case::Insensitive);
        }
        if lines.is_empty() {
            return Err(no_match_error(replacement, numbering.noun));
        }
        for line in &lines {
            if numbering.show(line.number, &line.text).len() > MAX_LINE_BYTES {
                let name = numbering.name(line.number);
                return Err(Finding::error(format!(
                    "nothing has changed: {name} would grow too long to load again"
                )));
            }
        }
        lines.retain(|line| listing.get(line.number) != Some(&line.text));
        Ok(lines)
    }

    fn preview_changes(&mut self, lines: &[Line]) {
        self.front.set_paging(true);
        for line in lines {
            let old_text = self.session.listing().get(line.number).unwrap_or("");
            self.front.remark(&self.line_change(line.number, old_text, &line.text));
        }
        self.front.set_paging(false);
    }
}

fn no_match_error(replacement: &Replacement<'_>, noun: &str) -> Finding {
    let place = if replacement.lines == ALL_LINES { "" } else { " in that range" };
    let error = Finding::error(format!("no {noun}{place} holds {}", abridged(replacement.old)));
    if replacement.is_word { error.hint("in quotes it is found within a word too") } else { error }
}

/// The lines in which the old text is found, with the replacement made.
fn replace_in_listing(listing: &Listing, replacement: &Replacement<'_>, case: Case) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for (number, text) in listing.range(replacement.lines.clone()) {
        if let Some(text) = replace_in_line(text, replacement, case) {
            lines.push(Line { number, text });
        }
    }
    lines
}

/// A text with every match replaced, or `None` if it has no match.
fn replace_in_line(text: &str, replacement: &Replacement<'_>, case: Case) -> Option<String> {
    let Replacement { old, new, is_word, .. } = *replacement;
    let mut result = String::new();
    let mut copied_to = 0;
    for (start, _) in case.fold(text).match_indices(&case.fold(old)) {
        // A line that has grown too long will be refused, so it need not grow further.
        if result.len() > MAX_LINE_BYTES {
            break;
        }
        let end = start + old.len();
        if is_word && is_within_word(text.get(..start)?, old, text.get(end..)?) {
            continue;
        }
        result += text.get(copied_to..start)?;
        result += new;
        copied_to = end;
    }
    if copied_to == 0 {
        return None;
    }
    Some(result + text.get(copied_to..)?)
}

/// Whether a match is only a part of a longer word, given the text on each side of it.
fn is_within_word(before: &str, matched: &str, after: &str) -> bool {
    let joins_before =
        before.ends_with(char::is_alphanumeric) && matched.starts_with(char::is_alphanumeric);
    let joins_after = matched.ends_with(char::is_alphanumeric)
        && after.starts_with(|c: char| c.is_alphanumeric() || "$%".contains(c));
    joins_before || joins_after
}
