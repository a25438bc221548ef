//! The REPL, written once for all machines and all front ends. It does no I/O and never blocks.
//!
//! A [`Repl`] is only state. Each time that it is resumed it takes a [`Turn`], which lasts until it
//! has to wait. In a turn, `classify` decides what kind of line has come, and `input` acts on that.
//! A command is parsed in `command`, and goes through `dispatch` to a method in the file for its
//! topic. Whatever belongs to one machine is in a [`MachineSession`].

mod addresses;
mod assistant;
mod classify;
mod command;
mod debugger;
mod debugging;
mod dispatch;
mod document;
mod editing;
mod embedding;
mod entry;
mod fixing;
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
mod prompting;
mod proofreading;
mod questions;
mod recovery;
#[cfg(test)]
mod reference;
mod renumbering;
mod running;
mod saving;
mod searching;
mod session;
mod turn;
mod xref;

use std::collections::{BTreeSet, VecDeque};
use std::ops::RangeInclusive;
use std::path::Path;

pub use assistant::complete_program_text;
pub use embedding::Request;
use entry::AutoNumbering;
pub use help::help_for_keyword;
use journal::Journal;
#[cfg(all(feature = "cli", any(fuzzing, test)))]
pub use journal::read_journal_briefly;
pub use session::MachineSession;
use turn::{Task, Turn, Waiter};

use crate::catalog::{Choice, Model, Settings};
use crate::diagnostic::Finding;
use crate::frontend::{Dialogue, Frontend, Input, JournalStore, Need, Opened};
use crate::listing::Listing;
use crate::machine::{Picture, Scheme};

/// The range that a command takes when it is given none.
const ALL_LINES: RangeInclusive<u32> = 0..=u32::MAX;

/// An error is the reason why a line had no effect. It is reported, and the REPL goes on.
type CommandResult = Result<(), Finding>;

/// The prompt at which listings are typed, edited, run and saved.
pub struct Repl {
    /// The machine in use.
    session: MachineSession,
    state: State,
}

/// What the REPL keeps that belongs to no one machine.
#[derive(Default)]
struct State {
    /// What the next input is for.
    waiter: Option<Waiter>,
    /// What is still to be done before the next prompt, in order.
    agenda: VecDeque<Task>,
    /// The other machines that have been used.
    other_sessions: Vec<MachineSession>,
    /// What each machine is switched on with.
    settings: Settings,
    /// The dialect that the user has chosen, in which LOAD then reads.
    dialect: Option<&'static Model>,
    /// Where journals go. Without it, none is kept.
    journal_store: Option<Box<dyn JournalStore>>,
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
    /// How many programs there have been after the first, on all machines.
    later_programs: u32,
}

impl Repl {
    /// A REPL with an empty listing, on the chosen machine or else the usual one.
    ///
    /// The methods that follow plan how it opens. That happens when it is first resumed.
    pub fn new(choice: Choice, settings: &Settings) -> Self {
        let state = State {
            settings: settings.clone(),
            dialect: choice.dialect,
            code_scheme: Some(Scheme::Own),
            ..State::default()
        };
        Self { session: MachineSession::new(choice.model_or_default(), settings), state }
    }

    /// Greets a person.
    pub fn welcome(&mut self) {
        self.state.agenda.push_back(Task::Welcome);
    }

    /// Keeps a journal of a person's edits.
    pub fn keep_journal(&mut self, store: Box<dyn JournalStore>) {
        self.state.agenda.push_back(Task::StartJournal(store));
    }

    /// Offers the work that an earlier REPL left in its journal.
    pub fn offer_recovery(&mut self) {
        self.state.agenda.push_back(Task::OfferRecovery);
    }

    /// Takes a listing that has been read as the one to work on.
    pub fn load(&mut self, path: &Path, opened: Opened) {
        self.state.agenda.push_back(Task::Load(path.to_owned(), Box::new(opened)));
    }

    /// Loads and runs a calculator's program. Such a program stops for keys, so the prompt follows.
    pub fn run_calculator_program(&mut self, path: &Path, opened: Opened) {
        self.state.agenda.push_back(Task::ExplainAnswers);
        self.load(path, opened);
        self.run();
    }

    pub fn run(&mut self) {
        self.state.agenda.push_back(Task::Run);
    }

    /// Whether the last RUN could not start.
    pub fn was_run_refused(&self) -> bool {
        self.state.was_run_refused
    }

    /// The machine in use.
    pub fn model(&self) -> &'static Model {
        self.session.model
    }

    /// The listing of the machine in use.
    pub fn listing(&self) -> &Listing {
        self.session.listing()
    }

    /// The screen of the machine in use, if it has one.
    pub fn screenshot(&self) -> Option<Picture> {
        self.session.machine().screenshot()
    }

    fn turn<'a>(&'a mut self, front: &'a mut dyn Frontend) -> Turn<'a> {
        Turn { front, session: &mut self.session, state: &mut self.state, need: None }
    }
}

impl Dialogue for Repl {
    fn resume(&mut self, input: Input, front: &mut dyn Frontend) -> Need {
        self.turn(front).take(input)
    }

    fn abandon(&mut self, front: &mut dyn Frontend) {
        // A line that is still running may have stored a program in a variable.
        self.turn(front).journal_variables();
        self.session.loaded_machine().save_files(front);
    }
}
