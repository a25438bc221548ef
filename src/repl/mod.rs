//! The REPL, written once for all machines.

mod addresses;
mod assistant;
mod command;
mod debugging;
mod desk;
mod document;
mod editing;
mod help;
mod journal;
mod leaving;
mod machines;
mod pasting;
mod proofreading;
mod recovery;
#[cfg(test)]
mod reference;
mod renumbering;
mod run_file;
mod running;
mod searching;
mod storage;
mod typed;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::rc::Rc;

use assistant::{LineAssistant, Numbers};
use command::Command;
use desk::Desk;
use editing::Auto;
use journal::Journal;
pub use run_file::{RunStatus, run_file};

use crate::catalog::{Choice, Model, Settings};
use crate::console::{Console, ConsoleError, Prompt};
use crate::diagnostic::{Finding, abridged};
use crate::listing::Numbering;
use crate::machine::Scheme;

/// Why a line had no effect, or ended the REPL.
enum CommandError {
    Because(Finding),
    Console(ConsoleError),
}

impl From<Finding> for CommandError {
    fn from(finding: Finding) -> Self {
        Self::Because(finding)
    }
}

type Outcome = Result<(), CommandError>;

pub struct Repl<'a> {
    console: &'a mut dyn Console,
    /// The machine in use.
    desk: Desk,
    /// The other machines that have been used.
    others: Vec<Desk>,
    /// What each machine is switched on with.
    settings: Settings,
    /// The dialect that the user has chosen, in which LOAD then reads.
    dialect: Option<&'static Model>,
    journal: Option<Journal>,
    /// A journal that could not be written, and so holds less than the session does.
    stale_journal: Option<Journal>,
    auto: Option<Auto>,
    /// Whose check code is shown for each line that is typed.
    scheme: Option<Scheme>,
    /// What the next prompt starts with, after EDIT.
    filled_in: Option<String>,
    /// What the user has said is keystrokes after a number, and no step.
    known_keystrokes: BTreeSet<String>,
    /// The other machine that the last line was for, if it was for one.
    last_other_machine: Option<&'static str>,
    has_declined_machine: bool,
    /// Whether the last RUN could not start.
    was_run_refused: bool,
}

impl<'a> Repl<'a> {
    pub fn new(choice: Choice, settings: &Settings, console: &'a mut dyn Console) -> Self {
        let (desk, settings) = (Desk::new(choice.or_usual(), settings), settings.clone());
        Self {
            console,
            desk,
            others: Vec::new(),
            settings,
            dialect: choice.dialect,
            journal: None,
            stale_journal: None,
            auto: None,
            scheme: Some(Scheme::Own),
            filled_in: None,
            known_keystrokes: BTreeSet::new(),
            last_other_machine: None,
            has_declined_machine: false,
            was_run_refused: false,
        }
    }

    /// Greets a person at a terminal, and starts the journal of their edits.
    pub fn welcome(&mut self) {
        if self.console.is_interactive() {
            self.console.remark(&help::banner(self.desk.model));
            self.start_journal();
        }
    }

    /// Reads and obeys lines until BYE or the end of input.
    pub fn run_loop(&mut self) -> Result<(), ConsoleError> {
        loop {
            let outcome = match self.read() {
                Ok(line) => self.handle_line(&line),
                Err(ConsoleError::Interrupt) => {
                    (self.auto, self.filled_in) = (None, None);
                    self.drop_unfinished();
                    Ok(ControlFlow::Continue(()))
                }
                Err(ConsoleError::EndOfInput) => {
                    self.filled_in = None;
                    self.drop_unfinished();
                    Ok(self.leave())
                }
                Err(error) => return Err(error),
            };
            if self.report_error(outcome)?.is_some_and(|flow| flow.is_break()) {
                return Ok(());
            }
        }
    }

    fn drop_unfinished(&mut self) {
        if let Some(text) = self.desk.machine().drop_unfinished() {
            self.console.report(&Finding::warning(format!(
                "this was not finished, so it did not run: {}",
                abridged(text.trim_end())
            )));
            self.console.recall(text.trim_end());
        }
    }

    /// Reports a refusal. Only a console that cannot go on is an error.
    fn report_error<T>(
        &mut self,
        outcome: Result<T, CommandError>,
    ) -> Result<Option<T>, ConsoleError> {
        match outcome {
            Ok(result) => Ok(Some(result)),
            Err(CommandError::Because(finding)) => {
                self.console.report(&finding);
                Ok(None)
            }
            Err(CommandError::Console(error)) => Err(error),
        }
    }

    fn read(&mut self) -> Result<String, ConsoleError> {
        let is_step = self.desk.is_in_program_mode
            || self.filled_in.is_some() && !self.desk.takes_numbered_lines();
        let text = match &self.auto {
            Some(auto) => self.numbering().label(auto.next) + " ",
            None => format!(
                "{}> ",
                if is_step { "PRGM" } else { self.desk.text_mode().map_or("", |mode| mode.name) }
            ),
        };
        let numbers = match &self.auto {
            Some(_) => Numbers::Supplied,
            None if is_step || self.desk.takes_numbered_lines() => Numbers::Typed,
            None => Numbers::AreKeys,
        };
        let takes_pages =
            self.auto.is_none() && self.filled_in.is_none() && self.desk.text_mode().is_none();
        let assistant = Rc::new(LineAssistant {
            model: self.desk.model,
            numbers,
            listing: self.desk.document.shared_listing(),
            pastes: takes_pages.then(|| self.paste_reader()),
        });
        self.console.read_command(&Prompt {
            text: &text,
            initial: self.filled_in.as_deref().unwrap_or_default(),
            default: self.desk.idle_machine().awaited_key().filter(|_| numbers == Numbers::AreKeys),
            assistant,
        })
    }

    fn perform(&mut self, command: Command<'_>) -> Result<ControlFlow<()>, CommandError> {
        if !command.is_paged() {
            return self.dispatch(command);
        }
        self.console.set_paging(true);
        let outcome = self.dispatch(command);
        self.console.set_paging(false);
        outcome
    }

    fn dispatch(&mut self, command: Command<'_>) -> Result<ControlFlow<()>, CommandError> {
        match command {
            Command::List(range) => self.list(range),
            Command::Explain(range) => self.explain(range),
            Command::Delete(range) => self.delete(range),
            Command::Edit(number) => self.edit(number),
            Command::Auto(start, step) => self.begin_auto(start, step),
            Command::Insert(number, text) => self.insert(number, text),
            Command::Renum(start, step, range) => self.renumber(start, step, range),
            Command::Find(text) => self.find(text),
            Command::Replace(replacement) => self.replace(&replacement),
            Command::Xref(name) => self.cross_reference(name),
            Command::New => self.erase(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Prgm => self.toggle_program_mode(),
            Command::Run(from) => self.run(from),
            Command::RunFile(file) => self.load(file).and_then(|()| self.run(None)),
            Command::Cont => self.resume(),
            Command::Step => self.step(),
            Command::Trace(is_on) => self.trace(is_on),
            Command::Break(number) => self.set_breakpoint(number),
            Command::BreakOff(number) => self.clear_breakpoints(number),
            Command::Watch(name) => self.watch(name),
            Command::WatchOff(name) => self.stop_watching(name),
            Command::Unreached => self.show_unreached(),
            Command::Vars => self.show_variables(),
            Command::Check => self.check(),
            Command::Codes(choice) => self.codes(choice),
            Command::Load(file) => self.load(file),
            Command::Save(file) => self.save(file),
            Command::SaveVariables(file) => self.save_variables(Some(file)),
            Command::Merge(file) => self.merge(file),
            Command::Machine(name) => self.choose_machine(name),
            Command::Dialect(name) => self.choose_dialect(name),
            Command::Set(choice) => self.set(choice),
            Command::Help(word) => self.help(word),
            Command::Bye => return Ok(self.leave()),
        }
        .map(ControlFlow::Continue)
    }

    fn desks(&self) -> impl Iterator<Item = &Desk> {
        std::iter::once(&self.desk).chain(&self.others)
    }

    fn numbering(&self) -> &'static Numbering {
        self.desk.model.language.numbering()
    }

    /// Ends a command with a remark.
    fn say(&mut self, remark: &str) -> Outcome {
        self.console.remark(remark);
        Ok(())
    }

    fn no_such_line(&self, number: u32) -> Finding {
        Finding::error(format!("there is no {}", self.numbering().name(number)))
    }
}
