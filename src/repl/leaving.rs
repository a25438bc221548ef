//! Leaving without losing work.

use super::Turn;
use super::questions::Question;
use super::turn::Waiter;
use crate::diagnostic::{Finding, counted};
use crate::frontend::{Need, Reply};

impl Turn<'_> {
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
    pub(super) fn leave(&mut self) {
        let unsaved = self.unsaved_work().join(", and ");
        if unsaved.is_empty() {
            self.answer_leave(&unsaved, Reply::Yes);
        } else {
            self.ask(format!("You have {unsaved}. Leave anyway?"), Question::Leave { unsaved });
        }
    }

    pub(super) fn answer_leave(&mut self, unsaved: &str, reply: Reply) {
        match reply {
            Reply::No | Reply::Neither => return,
            Reply::Yes => self.discard_journals(),
            Reply::Nobody if self.state.journal.is_some() => {
                self.front.remark("the next start will offer the unsaved work back");
            }
            // A script still has the lines that it typed, so a warning is enough.
            Reply::Nobody => {
                self.front.report(&Finding::warning(format!("leaving with {unsaved}")));
            }
        }
        self.wait_for(Need::Exit, Waiter::Nobody);
    }
}
