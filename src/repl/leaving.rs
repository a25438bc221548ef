//! Leaving without losing work.

use std::ops::ControlFlow;

use super::Repl;
use crate::console::Reply;
use crate::diagnostic::{Finding, counted};

impl Repl<'_> {
    /// All that would be lost by leaving now, in words.
    pub(super) fn unsaved_work(&self) -> Vec<String> {
        let mut work: Vec<String> = Vec::new();
        let mut replaced_lines: usize = 0;
        for session in self.sessions() {
            let title = session.model.title;
            let lines = session.document.unsaved_lines();
            if lines > 0 {
                work.push(format!("{} of {title}", session.count_unsaved_lines(lines)));
            }
            let programs = session.unsaved_programs().len();
            if programs > 0 {
                let programs = counted(programs, "unsaved program");
                work.push(format!("{programs} in the variables of {title}"));
            }
            for replaced in &session.replaced_listings {
                replaced_lines += replaced.unsaved_lines;
            }
        }
        if replaced_lines > 0 {
            let lines = counted(replaced_lines, "unsaved line");
            work.push(format!("{lines} that LOAD replaced and UNDO brings back"));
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
            Reply::Yes => self.discard_journals(),
            Reply::Nobody if self.journal.is_some() => {
                self.console.remark("the next start will offer the unsaved work back");
            }
            // A script still has the lines that it typed, so a warning is enough.
            Reply::Nobody => {
                self.console.report(&Finding::warning(format!("leaving with {unsaved}")));
            }
        }
        ControlFlow::Break(())
    }
}
