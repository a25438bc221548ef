//! What an editor beside the prompt may ask of the REPL, without anything being typed.

use std::path::PathBuf;

use super::document::EditScope;
use super::turn::Task;
use super::{CommandResult, MachineSession, Repl, Turn};
use crate::frontend::Input;
use crate::listing::Listing;

/// A change to a program, or to what the REPL keeps for it.
pub enum Request {
    Edit(Listing),
    /// This file holds the listing, and the programs in variables are safe too.
    NoteSaved(PathBuf),
    Breakpoint {
        line: u32,
        is_set: bool,
    },
    Set {
        name: String,
        value: String,
    },
    /// Stores the variables that a listing was made of.
    Restore(Listing),
}

impl Repl {
    /// Plans a change for just before the next prompt, since a run cannot take one.
    pub fn request(&mut self, program: u32, request: Request) {
        self.state.agenda.push_back(Task::Request(program, request));
    }

    /// The machine in use, with all that is kept for it.
    pub fn session(&self) -> &MachineSession {
        &self.session
    }

    /// Whether AUTO supplies the number of the next line.
    pub fn is_numbering(&self) -> bool {
        self.state.auto.is_some()
    }

    /// What to give at this prompt if it would not take a line for a command.
    pub fn way_to_commands(&self) -> Option<Input> {
        if self.is_numbering() || self.state.line_to_edit.is_some() {
            return Some(Input::Interrupt);
        }
        match self.session.text_mode()?.exit_line {
            Some(line) => Some(Input::Line(line.to_owned())),
            None => Some(Input::Interrupt),
        }
    }
}

impl Turn<'_> {
    pub(super) fn meet_request(&mut self, program: u32, request: Request) -> CommandResult {
        if program != self.session.document.saved.program {
            return Ok(());
        }
        match request {
            Request::Edit(listing) if listing == *self.session.listing() => {}
            Request::Edit(listing) => self.replace_listing(&listing, EditScope::Lines),
            Request::NoteSaved(path) => {
                let bytes = self.front.files().read(&path).ok();
                self.mark_saved(Some(&path), bytes);
                self.session.saved_programs = self.session.machine().stored_programs();
            }
            Request::Breakpoint { line, is_set: true } => {
                self.session.line_holding(line)?;
                self.session.debugger.breakpoints.insert(line);
            }
            Request::Breakpoint { line, is_set: false } => {
                // A row of hex may have a breakpoint at any of its addresses.
                let mut kept = self.session.debugger.breakpoints.clone();
                kept.retain(|&place| self.session.number_of_line_holding(place) != Some(line));
                self.session.debugger.breakpoints = kept;
            }
            Request::Set { name, value } => self.session.choose_setting(&name, &value)?,
            Request::Restore(variables) => {
                if let Some(restored) = self.session.loaded_machine().restore_variables(&variables)
                {
                    self.report_restored(&restored);
                }
            }
        }
        Ok(())
    }
}
