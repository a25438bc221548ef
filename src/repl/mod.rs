//! The REPL, written once for all machines.

mod addresses;
mod assistant;
mod command;
mod desk;
mod document;
mod editing;
mod help;
mod journal;
mod machines;
mod proofreading;
mod recovery;
#[cfg(test)]
mod reference;
mod run_file;
mod running;
mod storage;

use std::ops::ControlFlow;
use std::rc::Rc;

use assistant::{LineAssistant, Numbers};
use command::Command;
use desk::Desk;
use editing::Auto;
use journal::Journal;
pub use run_file::{Conclusion, run_file};

use crate::catalog::{Choice, Model, Settings};
use crate::codes::{is_listing_label, split_code};
use crate::console::{Console, Cut, Prompt};
use crate::diagnostic::{Finding, abridged};
use crate::listing::Numbering;
use crate::machine::Scheme;

/// Why a line had no effect, or ended the REPL.
enum Refusal {
    Because(Finding),
    Cut(Cut),
}

impl From<Finding> for Refusal {
    fn from(finding: Finding) -> Self {
        Self::Because(finding)
    }
}

type Outcome = Result<(), Refusal>;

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
    auto: Option<Auto>,
    /// Whose check code is shown for each line that is typed.
    scheme: Option<Scheme>,
    /// What the next prompt starts with, after EDIT.
    filled_in: Option<String>,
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
            auto: None,
            scheme: Some(Scheme::Own),
            filled_in: None,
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
    pub fn converse(&mut self) -> Result<(), Cut> {
        loop {
            let outcome = match self.read() {
                Ok(line) => self.obey(&line),
                Err(Cut::Interrupt) => {
                    (self.auto, self.filled_in) = (None, None);
                    self.drop_unfinished();
                    Ok(ControlFlow::Continue(()))
                }
                Err(Cut::EndOfInput) => {
                    self.filled_in = None;
                    self.drop_unfinished();
                    Ok(self.leave())
                }
                Err(cut) => return Err(cut),
            };
            if self.absorb(outcome)?.is_some_and(|flow| flow.is_break()) {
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
    fn absorb<T>(&mut self, outcome: Result<T, Refusal>) -> Result<Option<T>, Cut> {
        match outcome {
            Ok(result) => Ok(Some(result)),
            Err(Refusal::Because(finding)) => {
                self.console.report(&finding);
                Ok(None)
            }
            Err(Refusal::Cut(cut)) => Err(cut),
        }
    }

    fn read(&mut self) -> Result<String, Cut> {
        let is_step = self.desk.is_in_program_mode || self.filled_in.is_some() && !self.desk.takes_numbered_lines();
        let text = match &self.auto {
            Some(auto) => self.numbering().label(auto.next) + " ",
            None => format!("{}> ", if is_step { "PRGM" } else { self.desk.text_mode().map_or("", |mode| mode.name) }),
        };
        let numbers = match &self.auto {
            Some(_) => Numbers::Supplied,
            None if is_step || self.desk.takes_numbered_lines() => Numbers::Typed,
            None => Numbers::AreKeys,
        };
        let assistant = Rc::new(LineAssistant { model: self.desk.model, numbers });
        self.console.read_command(&Prompt {
            text: &text,
            initial: self.filled_in.as_deref().unwrap_or_default(),
            assistant,
        })
    }

    fn obey(&mut self, line: &str) -> Result<ControlFlow<()>, Refusal> {
        let is_edit = self.filled_in.take().is_some();
        let is_text = self.desk.text_mode().is_some() || self.desk.claims(line);
        let (code, line) =
            split_code(line).filter(|_| !is_text).map_or((None, line), |(code, line)| (Some(code), line));
        if let Some(printed) = code.filter(|_| is_listing_label(line)) {
            return self.verify_whole(printed).map(ControlFlow::Continue);
        }
        let language = self.desk.model.language;
        if !is_text && (language.opens_program(line) || code.is_some() && language.is_calculator()) {
            self.desk.is_in_program_mode = true;
        }
        let takes_lines = is_edit || self.desk.takes_numbered_lines();
        if let Some(auto) = self.auto.take() {
            self.enter_automatically(auto, line)?;
        } else if let Some(lines) = takes_lines.then(|| self.desk.model.language.unpack(line, self.desk.document.listing())).flatten() {
            self.enter_several(&lines);
        } else if let Some((digits, text)) = self.numbering().split(line).filter(|_| takes_lines) {
            self.enter(digits, text)?;
            code.into_iter().for_each(|printed| self.verify(digits, printed));
        } else if let Some(command) = Command::parse(line, self.numbering()).filter(|_| !is_text) {
            return self.perform(command);
        } else if !line.trim().is_empty() {
            let is_lost = matches!(Command::parse(line, self.numbering()), Some(Command::Bye | Command::Help(None)));
            if let Some(mode) = self.desk.text_mode().filter(|_| is_lost && self.console.is_interactive()) {
                self.console.report(&Finding::note("at this prompt no line is a command").hint(mode.way_out));
            }
            self.run_at_once(line, is_text)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn perform(&mut self, command: Command<'_>) -> Result<ControlFlow<()>, Refusal> {
        match command {
            Command::List(range) => self.list(range),
            Command::Explain(range) => self.explain(range),
            Command::Delete(range) => self.delete(range),
            Command::Edit(number) => self.edit(number),
            Command::Auto(start, step) => self.begin_auto(start, step),
            Command::Insert(number, text) => self.insert(number, text),
            Command::Renum(start, step) => self.renumber(start, step),
            Command::New => self.erase(),
            Command::Undo => self.undo(),
            Command::Prgm => self.toggle_program_mode(),
            Command::Run(from) => self.run(from),
            Command::RunFile(file) => self.load(file).and_then(|()| self.run(None)),
            Command::Cont => self.resume(),
            Command::Step => self.step(),
            Command::Trace(is_on) => self.trace(is_on),
            Command::Break(number) => self.set_breakpoint(number),
            Command::BreakOff(number) => self.clear_breakpoints(number),
            Command::Vars => self.show_variables(),
            Command::Check => self.check(),
            Command::Codes(choice) => self.codes(choice),
            Command::Load(file) => self.load(file),
            Command::Save(file) => self.save(file),
            Command::Merge(file) => self.merge(file),
            Command::Machine(name) => self.choose_machine(name),
            Command::Dialect(name) => self.choose_dialect(name),
            Command::Set(choice) => self.set(choice),
            Command::Help(word) => self.help(word),
            Command::Bye => return Ok(self.leave()),
        }
        .map(ControlFlow::Continue)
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
