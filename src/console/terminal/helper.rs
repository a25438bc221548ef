//! Completion and colours, in the shape that rustyline asks for.

use std::borrow::Cow;
use std::rc::Rc;

use rustyline::Context;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;

use super::colours::paint;
use super::key_handler::KeyHandler;
use crate::console::output::colour_is_wanted;
use crate::diagnostic::{printable, printable_rows};
use crate::frontend::{Assistant, Completion};

/// Rustyline's helper for one line.
pub struct Helper {
    /// Without one, the line gets no colours and no completion, but its control characters are
    /// still made visible.
    pub assistant: Option<Rc<dyn Assistant>>,
    pub key_handler: KeyHandler,
}

impl Helper {
    /// The byte at which the word before the cursor starts, and the words that could replace it.
    fn candidates(&self, before_cursor: &str, cursor: usize) -> (usize, Vec<String>) {
        let Some(assistant) = &self.assistant else { return (cursor, Vec::new()) };
        match assistant.complete(before_cursor) {
            Completion::Words(start, words) => (start, words),
            Completion::File(start, mut words) => {
                words.extend(paths_starting_with(before_cursor.get(start..).unwrap_or_default()));
                (start, words)
            }
        }
    }
}

impl rustyline::Helper for Helper {}

impl Validator for Helper {}

impl Hinter for Helper {
    type Hint = String;
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        match &self.assistant {
            Some(assistant) if colour_is_wanted() => {
                let rows: Vec<String> =
                    line.split('\n').map(|row| paint(row, &assistant.highlight(row))).collect();
                Cow::Owned(rows.join("\n"))
            }
            _ => Cow::Owned(printable_rows(line)),
        }
    }

    /// Whether the line must be highlighted afresh after a key.
    fn highlight_char(&self, line: &str, _cursor: usize, kind: CmdKind) -> bool {
        // To paint all of a long paste afresh for each of its characters would take minutes.
        const QUICK_TO_PAINT: usize = 256;
        let can_wait = kind != CmdKind::ForcedRefresh
            && line.len() > QUICK_TO_PAINT
            && self.key_handler.is_pasting();
        kind != CmdKind::MoveCursor && !can_wait && colour_is_wanted() && self.assistant.is_some()
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before_cursor = line.get(..cursor).unwrap_or(line);
        let (start, mut words) = self.candidates(before_cursor, cursor);
        // A line end in a file's name would start another command.
        words.retain(|word| printable(word) == *word);
        words.sort();
        words.dedup();

        // A tab in a paste is a character, and what stands before it needs no completing.
        let typed = before_cursor.get(start..);
        let is_complete = words.is_empty() || words.iter().any(|word| Some(word.as_str()) == typed);
        if is_complete && self.key_handler.is_pasting() {
            return Ok((cursor, vec![candidate("\t".to_owned())]));
        }
        Ok((start, words.into_iter().map(candidate).collect()))
    }
}

fn candidate(word: String) -> Pair {
    Pair { display: word.clone(), replacement: word }
}

/// The paths that `typed` could be the start of. Rustyline's own completer would escape them as a
/// shell does.
fn paths_starting_with(typed: &str) -> Vec<String> {
    let name_start = typed.rfind(std::path::is_separator).map_or(0, |slash| slash + 1);
    let (folder, prefix) = typed.split_at(name_start);
    let Ok(entries) = std::fs::read_dir(if folder.is_empty() { "." } else { folder }) else {
        return Vec::new();
    };
    let mut paths: Vec<String> = Vec::new();
    for entry in entries.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_hidden = name.starts_with('.') && prefix.is_empty();
        if name.starts_with(prefix) && !is_hidden {
            let slash = if entry.path().is_dir() { "/" } else { "" };
            paths.push(format!("{folder}{name}{slash}"));
        }
    }
    paths
}
