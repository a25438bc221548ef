//! Leaving without losing work.

use std::ops::ControlFlow;

use super::Repl;
use crate::console::Reply;
use crate::diagnostic::{Finding, counted};

impl Repl<'_> {
    /// All that would be lost by leaving now, in words.
    pub(super) fn unsaved_work(&self) -> Vec<String> {
        let mut work: Vec<String> = Vec::new();
        for desk in self.desks() {
            let lines = desk.document.unsaved_lines();
            if lines > 0 {
                let noun = format!("unsaved {}", desk.model.language.numbering().noun);
                work.push(format!("{} of {}", counted(lines, &noun), desk.model.title));
            }
            let programs = desk.unsaved_programs().len();
            if programs > 0 {
                work.push(format!(
                    "{} in the variables of {}",
                    counted(programs, "unsaved program"),
                    desk.model.title
                ));
            }
        }
        let shelved: usize =
            self.desks().flat_map(|desk| &desk.shelved).map(|shelf| shelf.unsaved).sum();
        if shelved > 0 {
            work.push(format!(
                "{} that LOAD replaced and UNDO brings back",
                counted(shelved, "unsaved line")
            ));
        }
        work
    }

    /// Ends the REPL, unless there is unsaved work and the user would rather stay.
    pub(super) fn leave(&mut self) -> ControlFlow<()> {
        let unsaved = self.unsaved_work().join(", and ");
        let reply = if unsaved.is_empty() {
            Reply::Yes
        } else {
            self.console.confirm(&format!("You have {unsaved}. Leave anyway?"))
        };
        match reply {
            Reply::No | Reply::Neither => return ControlFlow::Continue(()),
            Reply::Yes => self.discard_journal(),
            Reply::Nobody if self.journal.is_some() => {
                self.console.remark("the next start will offer the unsaved work back")
            }
            // A script still has the lines that it typed.
            Reply::Nobody => {
                self.console.report(&Finding::warning(format!("leaving with {unsaved}")))
            }
        }
        ControlFlow::Break(())
    }
}
