//! One turn of the REPL: from an input to the next thing that it must wait for.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::questions::Question;
use super::running::ActiveRun;
use super::session::MachineSession;
use super::{CommandResult, Request, State, help};
use crate::catalog::Model;
use crate::frontend::{Frontend, Input, JournalStore, Need, Opened};
use crate::listing::Numbering;

/// The REPL's state, together with the front end that has been lent to it for one turn.
pub struct Turn<'a> {
    pub front: &'a mut dyn Frontend,
    /// The machine in use.
    pub session: &'a mut MachineSession,
    pub state: &'a mut State,
    /// What the turn ends with, once that is known.
    pub need: Option<Need>,
}

/// What the next input is for.
pub enum Waiter {
    Prompt,
    Question(Box<Question>),
    Run(Box<ActiveRun>),
    /// The user has left, and no input changes that.
    Nobody,
}

/// Work that is to be done before the next prompt, once nothing is being waited for.
pub enum Task {
    Welcome,
    /// Says how to answer a calculator's program.
    ExplainAnswers,
    StartJournal(Box<dyn JournalStore>),
    Load(PathBuf, Box<Opened>),
    OfferRecovery,
    Run,
    /// The rows of a paste that come after the one in hand.
    Rows(VecDeque<String>),
    /// Says which other machine the line in hand was for, if it was for one.
    NoteMachine(Option<&'static Model>),
    /// What an embedder has asked for the program of this number.
    Request(u32, Request),
}

impl Turn<'_> {
    /// Hands the input to what waits for it, and works through the agenda until there is something
    /// to wait for again.
    pub fn take(mut self, input: Input) -> Need {
        let mut result = match self.state.waiter.take() {
            Some(waiter) => self.receive(waiter, input),
            None => Ok(()),
        };
        loop {
            if let Err(rejection) = result {
                self.front.report(&rejection);
            }
            if let Some(need) = self.need.take() {
                return need;
            }
            let Some(task) = self.state.agenda.pop_front() else {
                self.state.waiter = Some(Waiter::Prompt);
                return Need::Command(self.prompt());
            };
            result = self.perform(task);
        }
    }

    /// Ends the turn, so it must be the last thing that a command does. The command's work goes on
    /// from `waiter`.
    pub fn wait_for(&mut self, need: Need, waiter: Waiter) {
        self.need = Some(need);
        self.state.waiter = Some(waiter);
    }

    /// Plans a task for when the work in hand is over, with any question or run that it leads to.
    pub fn afterwards(&mut self, task: Task) {
        self.state.agenda.push_front(task);
    }

    fn receive(&mut self, waiter: Waiter, input: Input) -> CommandResult {
        match waiter {
            Waiter::Prompt => self.receive_at_prompt(input)?,
            Waiter::Question(question) => self.receive_reply(*question, input.into())?,
            Waiter::Run(run) => self.advance_run(run, input),
            Waiter::Nobody => self.wait_for(Need::Exit, Waiter::Nobody),
        }
        Ok(())
    }

    fn perform(&mut self, task: Task) -> CommandResult {
        match task {
            Task::Welcome => self.tell_person(&help::banner(self.session.model)),
            Task::ExplainAnswers => {
                let how_to_answer = self.session.model.while_running;
                self.tell_person(&format!("{how_to_answer} HELP explains; BYE leaves."));
            }
            Task::StartJournal(store) => self.start_journal(store),
            Task::Load(path, opened) => self.load_opened(&path, *opened),
            Task::OfferRecovery => self.offer_recovery(),
            Task::Run => self.run(None)?,
            Task::Rows(rows) => self.handle_next_row(rows)?,
            Task::NoteMachine(other) => self.note_other_machine(other),
            Task::Request(program, request) => self.meet_request(program, request)?,
        }
        Ok(())
    }

    /// The session in use, and then the others.
    pub fn sessions(&self) -> impl Iterator<Item = &MachineSession> {
        std::iter::once(&*self.session).chain(&self.state.other_sessions)
    }

    pub fn numbering(&self) -> &'static Numbering {
        self.session.numbering()
    }

    /// Ends a command successfully, with a remark.
    pub fn respond(&mut self, remark: &str) -> CommandResult {
        self.front.remark(remark);
        Ok(())
    }

    /// Makes a remark that a script has no use for.
    pub fn tell_person(&mut self, remark: &str) {
        if self.front.is_interactive() {
            self.front.remark(remark);
        }
    }
}
