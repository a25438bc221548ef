//! Line editing, history, and the lines of a paste.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Event, EventHandler};

use super::helper::{Helper, PastedKeys};
use crate::console::{Cut, Prompt, state_folder};
use crate::diagnostic::printable;

/// The history keeps this many lines.
const MAX_HISTORY_LINES: usize = 2_000;
const USUAL_COLUMNS: usize = 80;

pub struct LineEditor {
    editor: Editor<Helper, FileHistory>,
    pasted_keys: PastedKeys,
    /// A bracketed paste comes as one text. These are its lines that have not been read yet.
    pasted: VecDeque<String>,
    /// Where the history is kept, once it has been read, which the first command does.
    history: Option<PathBuf>,
}

fn new_editor(pasted_keys: &PastedKeys) -> Option<Editor<Helper, FileHistory>> {
    let config = Config::builder().max_history_size(MAX_HISTORY_LINES).ok()?.completion_type(CompletionType::List);
    let mut editor = Editor::with_config(config.build()).ok()?;
    editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(pasted_keys.clone())));
    Some(editor)
}

impl LineEditor {
    pub fn new() -> Option<Self> {
        let pasted_keys = PastedKeys::default();
        Some(Self { editor: new_editor(&pasted_keys)?, pasted_keys, pasted: VecDeque::new(), history: None })
    }

    pub fn columns(&mut self) -> usize {
        self.editor.dimensions().map_or(USUAL_COLUMNS, |(columns, _)| columns.into())
    }

    pub fn has_pasted(&self) -> bool {
        !self.pasted.is_empty()
    }

    pub fn next_pasted(&mut self) -> Option<String> {
        self.pasted.pop_front()
    }

    pub fn drop_pasted(&mut self) {
        self.pasted.clear();
        // Rustyline holds what it has read beyond the last line, and only a new editor forgets that.
        if let Some(mut fresh) = new_editor(&self.pasted_keys) {
            std::mem::swap(fresh.history_mut(), self.editor.history_mut());
            self.editor = fresh;
        }
    }

    pub fn unread(&mut self, line: String) {
        self.pasted.push_front(line);
    }

    /// Reads a line that gets no colours and is not remembered.
    pub fn read_plain(&mut self, prompt: &str) -> Result<String, Cut> {
        self.editor.set_helper(None);
        self.read(prompt, "")
    }

    pub fn read_command(&mut self, prompt: &Prompt<'_>) -> Result<String, Cut> {
        if self.history.is_none() {
            // Without a state folder there is no history; the REPL has warned of that.
            self.history = state_folder().ok().map(|folder| folder.join("history"));
            _ = self.history.as_ref().map(|file| self.editor.load_history(file));
        }
        self.editor.set_helper(Some(Helper(Rc::clone(&prompt.assistant))));
        let line = with_controls_of(prompt.initial, self.read(prompt.text, &printable(prompt.initial))?);
        self.remember(&line);
        // Numbered lines come by the thousand, and the journal has them; they are written later.
        if !line.starts_with(|c: char| c.is_ascii_digit()) {
            self.save_history();
        }
        Ok(line)
    }

    pub fn remember(&mut self, line: &str) {
        _ = self.editor.add_history_entry(line);
    }

    fn save_history(&mut self) {
        _ = self.history.as_ref().map(|file| self.editor.append_history(file));
    }

    /// Takes a line that is waiting, to be read later.
    pub fn read_ahead(&mut self) -> Result<(), Cut> {
        self.editor.set_helper(None);
        self.queue_lines("", "").inspect_err(|_| self.drop_pasted())
    }

    fn read(&mut self, prompt: &str, initial: &str) -> Result<String, Cut> {
        self.queue_lines(prompt, initial).map(|()| self.next_pasted().unwrap_or_default())
    }

    fn queue_lines(&mut self, prompt: &str, initial: &str) -> Result<(), Cut> {
        self.pasted_keys.note_prompt();
        let text = self.editor.readline_with_initial(prompt, (initial, "")).map_err(|error| match error {
            ReadlineError::Interrupted => Cut::Interrupt,
            ReadlineError::Io(error) if error.kind() == std::io::ErrorKind::InvalidData => Cut::Interrupt,
            _ => Cut::EndOfInput,
        })?;
        self.pasted.extend(text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(str::to_owned));
        self.pasted.extend(text.is_empty().then(String::new));
        Ok(())
    }
}

/// An edited line, with the control characters that were shown as pictures put back in their order.
fn with_controls_of(original: &str, edited: String) -> String {
    let mut hidden: HashMap<char, VecDeque<char>> = HashMap::new();
    original
        .chars()
        .zip(printable(original).chars())
        .for_each(|(it, shown)| hidden.entry(shown).or_default().push_back(it));
    edited.chars().map(|shown| hidden.get_mut(&shown).and_then(VecDeque::pop_front).unwrap_or(shown)).collect()
}

impl Drop for LineEditor {
    fn drop(&mut self) {
        self.save_history();
    }
}
