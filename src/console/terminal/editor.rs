//! Line editing, history, and the lines of a paste.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor, Event, EventHandler};

use super::helper::{Helper, PastedKeys};
use crate::console::{Assistant, ConsoleError, Output, Paste, Prompt, state_folder};
use crate::diagnostic::{Finding, printable};

/// The history keeps this many lines.
const MAX_HISTORY_LINES: usize = 2_000;
const USUAL_COLUMNS: usize = 80;

pub struct LineEditor {
    editor: Editor<Helper, FileHistory>,
    pasted_keys: PastedKeys,
    /// A bracketed paste comes as one text. These are its lines that have not been read yet.
    pasted: VecDeque<String>,
    /// How many of those are known to be no part of a page.
    plain_lines: usize,
    /// Where the history is kept, once it has been read, which the first command does.
    history: Option<PathBuf>,
}

fn new_editor(pasted_keys: &PastedKeys) -> Option<Editor<Helper, FileHistory>> {
    let config = Config::builder()
        .max_history_size(MAX_HISTORY_LINES)
        .ok()?
        .completion_type(CompletionType::List);
    // Only the highlighter keeps control characters from the terminal, so it is called even under
    // NO_COLOR.
    let mut editor = Editor::with_config(config.color_mode(ColorMode::Forced).build()).ok()?;
    editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(pasted_keys.clone())));
    Some(editor)
}

impl LineEditor {
    pub fn new() -> Option<Self> {
        let pasted_keys = PastedKeys::default();
        Some(Self {
            editor: new_editor(&pasted_keys)?,
            pasted_keys,
            pasted: VecDeque::new(),
            plain_lines: 0,
            history: None,
        })
    }

    pub fn columns(&mut self) -> usize {
        self.editor.dimensions().map_or(USUAL_COLUMNS, |(columns, _)| columns.into())
    }

    pub fn has_pasted(&self) -> bool {
        !self.pasted.is_empty()
    }

    pub fn next_pasted(&mut self) -> Option<String> {
        self.plain_lines = self.plain_lines.saturating_sub(1);
        self.pasted.pop_front()
    }

    /// The next line of a paste, if it is one of these.
    pub fn next_pasted_among(&mut self, wanted: &[&str]) -> Option<String> {
        self.pasted
            .front()
            .filter(|line| wanted.iter().any(|it| it.eq_ignore_ascii_case(line.trim())))?;
        self.next_pasted()
    }

    /// The next line of a paste, or all the rows of the page that it goes on with.
    pub fn next_pasted_command(&mut self, assistant: &dyn Assistant) -> Option<String> {
        if self.plain_lines == 0 && self.pasted.len() > 1 {
            match assistant.divide(self.pasted.make_contiguous()) {
                Paste::Page(rows) => {
                    return Some(self.pasted.drain(..rows).map(|row| row + "\n").collect());
                }
                Paste::Lines(rows) => self.plain_lines = rows,
            }
        }
        self.next_pasted()
    }

    pub fn drop_pasted(&mut self) {
        self.pasted.clear();
        self.plain_lines = 0;
        // Rustyline holds what it has read beyond the last line, and only a new editor forgets
        // that.
        if let Some(mut fresh) = new_editor(&self.pasted_keys) {
            std::mem::swap(fresh.history_mut(), self.editor.history_mut());
            self.editor = fresh;
        }
    }

    pub fn unread(&mut self, line: String) {
        self.pasted.push_front(line);
    }

    /// Reads a line that gets no colours and is not remembered. It comes before any that are
    /// waiting.
    pub fn read_plain(&mut self, prompt: &str) -> Result<String, ConsoleError> {
        let mut lines = self.read_lines(prompt, "", None)?;
        let first = lines.pop_front().unwrap_or_default();
        self.pasted.append(&mut lines);
        Ok(first)
    }

    pub fn read_command(&mut self, prompt: &Prompt<'_>) -> Result<String, ConsoleError> {
        if self.history.is_none() {
            // Without a state folder there is no history; the REPL has warned of that.
            self.history = state_folder().ok().map(|folder| folder.join("history"));
            _ = self.history.as_ref().map(|file| self.editor.load_history(file));
        }
        self.pasted = self.read_lines(
            prompt.text,
            &printable(prompt.initial),
            Some(Rc::clone(&prompt.assistant)),
        )?;
        let line = self.next_pasted_command(prompt.assistant.as_ref()).unwrap_or_default();
        if line.contains('\n') {
            return Ok(line);
        }
        let line = with_controls_of(prompt.initial, line);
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
    pub fn read_ahead(&mut self) -> Result<(), ConsoleError> {
        let mut lines = self.read_lines("", "", None).inspect_err(|_| self.drop_pasted())?;
        self.pasted.append(&mut lines);
        Ok(())
    }

    /// Reads up to Enter, which gives one line unless there has been a paste.
    fn read_lines(
        &mut self,
        prompt: &str,
        initial: &str,
        assistant: Option<Rc<dyn Assistant>>,
    ) -> Result<VecDeque<String>, ConsoleError> {
        self.editor.set_helper(Some(Helper { assistant, keys: self.pasted_keys.clone() }));
        self.pasted_keys.note_prompt();
        let read = self.editor.readline_with_initial(prompt, (initial, ""));
        // The assistant shares the listing, which would have to be copied to be edited.
        self.editor.set_helper(None);
        match read {
            Ok(text) if text.is_empty() => Ok(VecDeque::from([text])),
            Ok(text) => Ok(text
                .replace("\r\n", "\n")
                .split_terminator(['\n', '\r'])
                .map(str::to_owned)
                .collect()),
            Err(ReadlineError::Interrupted) => Err(ConsoleError::Interrupt),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                self.refuse_input();
                Err(ConsoleError::Interrupt)
            }
            Err(_) => Err(ConsoleError::EndOfInput),
        }
    }

    /// The line editor has dropped all that came before a byte that is not UTF-8, so the rest must
    /// go too.
    fn refuse_input(&mut self) {
        self.drop_pasted();
        #[cfg(unix)]
        super::quiet::drop_waiting_input();
        let refusal = Finding::error(
            "the terminal sent a byte that is not UTF-8, so this line or paste was not taken",
        );
        Output::new()
            .report(&refusal.hint("put the text in a file, which LOAD reads in any encoding"));
    }
}

/// An edited line, with the control characters that were shown as pictures put back in their order.
fn with_controls_of(original: &str, edited: String) -> String {
    let mut hidden: HashMap<char, VecDeque<char>> = HashMap::new();
    original
        .chars()
        .zip(printable(original).chars())
        .for_each(|(it, shown)| hidden.entry(shown).or_default().push_back(it));
    edited
        .chars()
        .map(|shown| hidden.get_mut(&shown).and_then(VecDeque::pop_front).unwrap_or(shown))
        .collect()
}

impl Drop for LineEditor {
    fn drop(&mut self) {
        self.save_history();
    }
}
