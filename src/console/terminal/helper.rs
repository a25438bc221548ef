//! Completion and colours, in the shape that rustyline asks for.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{
    Cmd, ConditionalEventHandler, Context, Event, EventContext, KeyCode, KeyEvent, RepeatCount,
};

use super::colours::paint;
use crate::console::output::colour_is_wanted;
use crate::console::{Assistant, Completion};
use crate::diagnostic::{printable, printable_rows};

/// The first key of a line that comes this soon after the prompt was already waiting.
const SOONER_THAN_TYPED: Duration = Duration::from_millis(2);
/// No typist's keys follow one another so closely.
const FASTER_THAN_TYPED: Duration = Duration::from_millis(15);

/// Without an assistant, a line gets no colours and no completion, but is still shown harmlessly.
pub struct Helper {
    pub assistant: Option<Rc<dyn Assistant>>,
    pub keys: PastedKeys,
}

impl rustyline::Helper for Helper {}

impl Validator for Helper {}

impl Hinter for Helper {
    type Hint = String;
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        let Some(assistant) = self.assistant.as_ref().filter(|_| colour_is_wanted()) else {
            return printable_rows(line).into();
        };
        let rows: Vec<String> =
            line.split('\n').map(|row| paint(row, &assistant.highlight(row))).collect();
        Cow::Owned(rows.join("\n"))
    }

    fn highlight_char(&self, line: &str, _cursor: usize, kind: CmdKind) -> bool {
        // To paint all of a long paste afresh for each of its characters would take minutes.
        const QUICK_TO_PAINT: usize = 256;
        let can_wait =
            kind != CmdKind::ForcedRefresh && line.len() > QUICK_TO_PAINT && self.keys.is_rushed();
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
        let before = line.get(..cursor).unwrap_or(line);
        let (mut start, mut words) =
            match self.assistant.as_ref().map(|assistant| assistant.complete(before)) {
                Some(Completion::Words(start, words)) => (start, words),
                Some(Completion::File(start, words)) => {
                    (start, [words, files(before.get(start..).unwrap_or_default())].concat())
                }
                None => (cursor, Vec::new()),
            };
        // A line end in a file's name would start another command.
        words.retain(|word| printable(word) == *word);
        words.sort();
        words.dedup();
        // A tab in a paste is a character, and what stands before it needs no completing.
        let is_whole =
            words.is_empty() || words.iter().any(|word| Some(word.as_str()) == before.get(start..));
        if is_whole && self.keys.is_rushed() {
            start = cursor;
            words = vec!["\t".to_owned()];
        }
        Ok((
            start,
            words
                .into_iter()
                .map(|word| Pair { display: word.clone(), replacement: word })
                .collect(),
        ))
    }
}

/// The paths that start with a text. Rustyline's own completer would escape them as a shell does.
fn files(typed: &str) -> Vec<String> {
    let (folder, start) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
    let entries = std::fs::read_dir(if folder.is_empty() { "." } else { folder })
        .into_iter()
        .flatten()
        .flatten();
    let completed = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_wanted = name.starts_with(start) && (!name.starts_with('.') || !start.is_empty());
        is_wanted.then(|| format!("{folder}{name}{}", if entry.path().is_dir() { "/" } else { "" }))
    });
    completed.collect()
}

/// Puts right a paste that the terminal has not bracketed. CR and LF together are one Enter. In a
/// numbered line Tab is a character, unless a person has just typed a part of a word outside a
/// string.
#[derive(Clone, Default)]
pub struct PastedKeys(Arc<Mutex<Recent>>);

#[derive(Default)]
struct Recent {
    prompted: Option<Instant>,
    is_pasted: bool,
    follows_cr: bool,
    last_key: Option<Instant>,
    /// Whether the last key came too soon after the one before to have been typed.
    is_rushed: bool,
}

impl PastedKeys {
    fn is_rushed(&self) -> bool {
        self.0.lock().is_ok_and(|recent| recent.is_rushed || recent.is_pasted)
    }

    pub fn note_prompt(&self) {
        if let Ok(mut recent) = self.0.lock() {
            recent.prompted = Some(Instant::now());
        }
    }
}

impl ConditionalEventHandler for PastedKeys {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext<'_>,
    ) -> Option<Cmd> {
        let mut recent = self.0.lock().ok()?;
        if let Some(prompted) = recent.prompted.take() {
            recent.is_pasted = prompted.elapsed() < SOONER_THAN_TYPED;
        }
        recent.is_rushed = recent
            .last_key
            .replace(Instant::now())
            .is_some_and(|last| last.elapsed() < FASTER_THAN_TYPED);
        let key = event.get(0)?;
        // The line editor's own Ctrl-Z would leave the shell with the modes that hold between
        // prompts.
        #[cfg(unix)]
        if *key == KeyEvent::ctrl('Z') {
            super::quiet::suspend();
            return Some(Cmd::Repaint);
        }
        if std::mem::replace(&mut recent.follows_cr, key.0 == KeyCode::Enter)
            && *key == KeyEvent::ctrl('J')
        {
            return Some(Cmd::Noop);
        }
        let before = context.line().get(..context.pos())?;
        let is_numbered = before.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let is_in_word =
            before.ends_with(char::is_alphabetic) && before.matches('"').count() % 2 == 0;
        let is_tab = key.0 == KeyCode::Tab;
        let is_character =
            is_numbered && (recent.is_pasted || !is_in_word) || before.trim().is_empty();
        (is_tab && is_character).then(|| Cmd::Insert(1, "\t".to_owned()))
    }
}
