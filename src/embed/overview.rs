//! The state of a session, for a front end that shows more than the prompt.

use super::Draft;
use crate::catalog::Settings;
use crate::machine::{Keyboard, Panel};
use crate::repl::Repl;

/// What a [`Session`](crate::Session) holds for the machine in use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Overview {
    /// Tells the program from every other of the session. An edit leaves it as it is. LOAD, NEW and
    /// MACHINE bring another, and UNDO or MACHINE may bring an earlier one back.
    pub program: u32,
    /// Its machine, its lines, and the settings that have been chosen.
    pub draft: Draft,
    /// The file that it was last loaded from or saved to.
    pub file: Option<String>,
    /// The machine's variables, if a program has been typed into one of them.
    pub memory: Option<Draft>,
    /// The name of each variable or register in use, with its value.
    pub variables: Vec<(String, String)>,
    /// The name of each of the machine's settings, with its value.
    pub settings: Vec<(&'static str, String)>,
    /// The lines that have a breakpoint.
    pub breakpoints: Vec<u32>,
    /// The line at which the debugger or an error stopped the last run.
    pub stopped_at: Option<u32>,
    /// Whether there is a run for CONT to take up.
    pub can_continue: bool,
    /// Whether a calculator takes a line that starts with a number as a step.
    pub is_in_program_mode: bool,
    /// Whether AUTO supplies the number of the next line.
    pub is_numbering: bool,
    /// The display, if the machine always has one in view.
    pub panel: Option<Panel>,
    /// The kind of keyboard that it has.
    pub keyboard: Keyboard,
}

impl Overview {
    pub(super) fn of(repl: &Repl) -> Self {
        let session = repl.session();
        let machine = session.machine();
        let memory = if machine.stored_programs().is_empty() {
            None
        } else {
            Some(Draft::of(session.model, &machine.variables_as_listing(), Settings::default()))
        };
        let line_holding = |&place: &u32| session.number_of_line_holding(place);
        Self {
            program: session.document.saved.program,
            draft: Draft::of(session.model, session.listing(), session.settings.clone()),
            file: session.document.file().map(|path| path.to_string_lossy().into_owned()),
            memory,
            variables: machine.variables(),
            settings: machine.settings(),
            breakpoints: session.debugger.breakpoints.iter().filter_map(line_holding).collect(),
            stopped_at: session.debugger.stopped_at.as_ref().and_then(line_holding),
            can_continue: machine.is_suspended(),
            is_in_program_mode: session.is_in_program_mode,
            is_numbering: repl.is_numbering(),
            panel: machine.panel_at_rest(),
            keyboard: machine.keyboard(),
        }
    }
}
