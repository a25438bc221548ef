//! The REPL, written once for all machines.
//!
//! [`Repl::run_loop`] reads a line, `classify` decides what kind of line it is, and `input` acts on
//! that. A command is parsed in `command` and dispatched here, to a method in the file for its
//! topic. Whatever belongs to one machine is in a [`MachineSession`].

mod addresses;
mod assistant;
mod classify;
mod command;
mod debugger;
mod debugging;
mod document;
mod editing;
mod entry;
mod help;
mod input;
mod journal;
mod journalling;
mod leaving;
mod loading;
mod machines;
mod operands;
mod paste_reader;
mod pasting;
mod proofreading;
mod recovery;
#[cfg(test)]
mod reference;
mod renumbering;
mod running;
mod saving;
mod searching;
mod session;
mod xref;

use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;
use std::rc::Rc;

use assistant::{LeadingNumber, LineAssistant};
use command::Command;
use entry::AutoNumbering;
use journal::Journal;
use session::MachineSession;

use crate::catalog::{Choice, Model, Settings};
use crate::console::{Console, ConsoleError, Opened, Prompt};
use crate::diagnostic::{Finding, abridged};
use crate::listing::Numbering;
use crate::machine::Scheme;

/// The range that a command takes when it is given none.
const ALL_LINES: RangeInclusive<u32> = 0..=u32::MAX;

/// Why a line had no effect, or ended the REPL.
enum CommandError {
    /// The reason is reported, and the REPL goes on.
    Rejected(Finding),
    /// The console cannot go on, so neither can the REPL.
    Console(ConsoleError),
}

impl From<Finding> for CommandError {
    fn from(finding: Finding) -> Self {
        Self::Rejected(finding)
    }
}

impl From<ConsoleError> for CommandError {
    fn from(error: ConsoleError) -> Self {
        Self::Console(error)
    }
}

type CommandResult<T = ()> = Result<T, CommandError>;

/// The prompt at which listings are typed, edited, run and saved.
pub struct Repl<'a> {
    console: &'a mut dyn Console,
    /// The machine in use.
    session: MachineSession,
    /// The other machines that have been used.
    other_sessions: Vec<MachineSession>,
    /// What each machine is switched on with.
    settings: Settings,
    /// The dialect that the user has chosen, in which LOAD then reads.
    dialect: Option<&'static Model>,
    journal: Option<Journal>,
    /// A journal that could not be written, and so holds less than the sessions do.
    stale_journal: Option<Journal>,
    auto: Option<AutoNumbering>,
    /// The scheme of the check code that is shown for each typed line. `None` shows no code.
    code_scheme: Option<Scheme>,
    /// The line that EDIT has put at the next prompt.
    line_to_edit: Option<String>,
    /// The texts that the user has said are keystrokes, and no step, when they follow a number.
    known_keystrokes: BTreeSet<String>,
    /// The other machine that the last line was for, if it was for one.
    last_other_machine: Option<&'static str>,
    /// Whether the user has declined an offer to change machine, which is then not repeated.
    has_declined_machine: bool,
    /// Whether the last RUN could not start.
    was_run_refused: bool,
}

impl<'a> Repl<'a> {
    /// A REPL with an empty listing, on the chosen machine or else the usual one.
    pub fn new(choice: Choice, settings: &Settings, console: &'a mut dyn Console) -> Self {
        Self {
            console,
            session: MachineSession::new(choice.model_or_default(), settings),
            other_sessions: Vec::new(),
            settings: settings.clone(),
            dialect: choice.dialect,
            journal: None,
            stale_journal: None,
            auto: None,
            code_scheme: Some(Scheme::Own),
            line_to_edit: None,
            known_keystrokes: BTreeSet::new(),
            last_other_machine: None,
            has_declined_machine: false,
            was_run_refused: false,
        }
    }

    /// Greets a person at a terminal, and starts the journal of their edits.
    pub fn welcome(&mut self) {
        if self.console.is_interactive() {
            self.console.remark(&help::banner(self.session.model));
            self.start_journal();
        }
    }

    /// Reads and handles lines until BYE or the end of input.
    pub fn run_loop(&mut self) -> Result<(), ConsoleError> {
        loop {
            let result = match self.read_line() {
                Ok(line) => self.handle_line(&line),
                Err(ConsoleError::Interrupt) => {
                    self.auto = None;
                    self.cancel_pending_input();
                    Ok(ControlFlow::Continue(()))
                }
                Err(ConsoleError::EndOfInput) => {
                    self.cancel_pending_input();
                    Ok(self.leave())
                }
                Err(error) => return Err(error),
            };
            if self.report_error(result)? == Some(ControlFlow::Break(())) {
                return Ok(());
            }
        }
    }

    /// Loads and runs a calculator's program. Such a program stops for keys, so lines are then read
    /// until BYE or the end of input. Returns whether the last RUN could start.
    pub fn run_calculator_program(
        &mut self,
        path: &Path,
        opened: Opened,
    ) -> Result<bool, ConsoleError> {
        if self.console.is_interactive() {
            self.start_journal();
            let how_to_answer = opened.model.while_running;
            self.console.remark(&format!("{how_to_answer} HELP explains; BYE leaves."));
        }
        self.load_opened(path, opened);
        let result = self.run(None);
        self.report_error(result)?;
        self.run_loop()?;
        Ok(!self.was_run_refused)
    }

    /// Gives up the line that EDIT offered, and any typed object that waits for more lines.
    fn cancel_pending_input(&mut self) {
        self.line_to_edit = None;
        if let Some(text) = self.session.loaded_machine().drop_unfinished() {
            let text = text.trim_end();
            let message = format!("this was not finished, so it did not run: {}", abridged(text));
            self.console.report(&Finding::warning(message));
            self.console.add_to_history(text);
        }
    }

    /// Reports why a line was rejected, and then gives `None`. A console's error is passed on.
    fn report_error<T>(&mut self, result: CommandResult<T>) -> Result<Option<T>, ConsoleError> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(CommandError::Rejected(finding)) => {
                self.console.report(&finding);
                Ok(None)
            }
            Err(CommandError::Console(error)) => Err(error),
        }
    }

    fn read_line(&mut self) -> Result<String, ConsoleError> {
        let leading_number = self.leading_number();
        let assistant = Rc::new(LineAssistant {
            model: self.session.model,
            leading_number,
            listing: self.session.document.shared_listing(),
            paste_reader: if self.accepts_pages() { Some(self.paste_reader()) } else { None },
        });
        let default = match leading_number {
            LeadingNumber::Keystrokes => self.session.machine().awaited_key(),
            LeadingNumber::LineNumber | LeadingNumber::ProgramText => None,
        };
        let text = self.prompt_text();
        let initial = self.line_to_edit.as_deref().unwrap_or("");
        self.console.read_command(&Prompt { text: &text, initial, default, assistant })
    }

    fn prompt_text(&self) -> String {
        if let Some(auto) = &self.auto {
            self.numbering().label(auto.next) + " "
        } else if self.expects_calculator_step() {
            "PRGM> ".to_owned()
        } else if let Some(mode) = self.session.text_mode() {
            format!("{}> ", mode.name)
        } else {
            "> ".to_owned()
        }
    }

    /// What a number at the start of the next line would be.
    fn leading_number(&self) -> LeadingNumber {
        if self.auto.is_some() {
            LeadingNumber::ProgramText
        } else if self.expects_calculator_step() || self.session.takes_numbered_lines() {
            LeadingNumber::LineNumber
        } else {
            LeadingNumber::Keystrokes
        }
    }

    /// Whether the next line is a step of a calculator's program: in program entry, or after EDIT.
    fn expects_calculator_step(&self) -> bool {
        let is_editing_step = self.line_to_edit.is_some() && self.session.is_calculator();
        self.session.is_in_program_mode || is_editing_step
    }

    /// Whether the next input may be a pasted page, which is read as a file is.
    fn accepts_pages(&self) -> bool {
        self.auto.is_none() && self.line_to_edit.is_none() && self.session.text_mode().is_none()
    }

    fn execute_command(&mut self, command: Command<'_>) -> CommandResult<ControlFlow<()>> {
        if !command.is_paged() {
            return self.dispatch(command);
        }
        self.console.set_paging(true);
        let result = self.dispatch(command);
        self.console.set_paging(false);
        result
    }

    fn dispatch(&mut self, command: Command<'_>) -> CommandResult<ControlFlow<()>> {
        match command {
            Command::List(range) => self.list(range)?,
            Command::Explain(range) => self.explain(range)?,
            Command::Delete(range) => self.delete(range)?,
            Command::Edit(number) => self.edit(number)?,
            Command::Auto { start, step } => self.begin_auto(start, step)?,
            Command::Insert(number, text) => self.insert(number, text)?,
            Command::Renum { start, step, range } => self.renumber(start, step, range)?,
            Command::Find(text) => self.find(text)?,
            Command::Replace(replacement) => self.replace(&replacement)?,
            Command::Xref(name) => self.cross_reference(name)?,
            Command::New => self.erase(),
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Prgm => self.toggle_program_mode()?,
            Command::Run(from) => self.run(from)?,
            Command::RunFile(file) => {
                self.load(file)?;
                self.run(None)?;
            }
            Command::Cont => self.resume()?,
            Command::Step => self.step()?,
            Command::Trace(is_on) => self.trace(is_on),
            Command::Break(number) => self.set_breakpoint(number)?,
            Command::BreakOff(number) => self.clear_breakpoints(number),
            Command::Watch(name) => self.watch(name)?,
            Command::WatchOff(name) => self.stop_watching(name),
            Command::Unreached => self.show_unreached()?,
            Command::Vars => self.show_variables(),
            Command::Check => self.check()?,
            Command::Codes(None) => self.list_codes()?,
            Command::Codes(Some(scheme)) => self.choose_code_scheme(scheme)?,
            Command::Load(file) => self.load(file)?,
            Command::Save(file) => self.save(file)?,
            Command::SaveVariables(file) => self.save_variables(Some(file))?,
            Command::Merge(file) => self.merge(file)?,
            Command::Machine(name) => self.choose_machine(name)?,
            Command::Dialect(name) => self.choose_dialect(name)?,
            Command::Set(assignment) => self.set(assignment)?,
            Command::Help(word) => self.help(word)?,
            Command::Bye => return Ok(self.leave()),
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The session in use, and then the others.
    fn sessions(&self) -> impl Iterator<Item = &MachineSession> {
        std::iter::once(&self.session).chain(&self.other_sessions)
    }

    fn numbering(&self) -> &'static Numbering {
        self.session.numbering()
    }

    /// Ends a command successfully, with a remark.
    fn respond(&mut self, remark: &str) -> CommandResult {
        self.console.remark(remark);
        Ok(())
    }
}
