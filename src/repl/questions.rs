//! The questions that the REPL asks. A command that asks one stops there, and the question holds
//! all that is needed to finish the command once the reply has come.

use super::classify::InputKind;
use super::fixing::{FixWalk, Offer};
use super::paste_reader::PastedPage;
use super::recovery::RecoveryOffer;
use super::saving::PlannedSave;
use super::turn::Waiter;
use super::{CommandResult, Turn};
use crate::catalog::Model;
use crate::frontend::{Need, Reply};
use crate::listing::Line;

pub enum Question {
    /// Whether to leave, and lose this work.
    Leave {
        unsaved: String,
    },
    /// Whether to change to the machine that a typed line is for.
    MachineForLine {
        model: &'static Model,
        line: String,
    },
    /// Whether to change to the machine that a pasted page is for.
    MachineForPage {
        page: PastedPage,
        text: String,
    },
    /// Whether pasted lines are to be the listing, or else run at once.
    StorePage {
        page: PastedPage,
        text: String,
    },
    /// Whether a line typed at a calculator is a step, or else keystrokes.
    StoreStep {
        line: String,
        kind: InputKind,
    },
    /// Whether REPLACE is to give the listing these lines.
    Replace(Vec<Line>),
    /// Whether FIX is to make a change that is only a guess.
    Fix {
        walk: FixWalk,
        offer: Offer,
    },
    /// Whether to save in spite of this problem.
    Overwrite {
        save: PlannedSave,
        problem: String,
    },
    Recover(RecoveryOffer),
}

impl Turn<'_> {
    pub(super) fn ask(&mut self, wording: String, question: Question) {
        let need = Need::Confirmation { question: wording, takes_one_key: false };
        self.wait_for(need, Waiter::Question(Box::new(question)));
    }

    /// Asks one of many questions, of which a slip of the finger can be undone.
    pub(super) fn ask_for_one_key(&mut self, wording: String, question: Question) {
        let need = Need::Confirmation { question: wording, takes_one_key: true };
        self.wait_for(need, Waiter::Question(Box::new(question)));
    }

    pub(super) fn receive_reply(&mut self, question: Question, reply: Reply) -> CommandResult {
        match question {
            Question::Leave { unsaved } => self.answer_leave(&unsaved, reply),
            Question::MachineForLine { model, line } => {
                self.answer_machine_for_line(model, &line, reply)?;
            }
            Question::MachineForPage { page, text } => {
                self.answer_machine_for_page(page, text, reply)?;
            }
            Question::StorePage { page, text } => self.answer_store_page(page, &text, reply),
            Question::StoreStep { line, kind } => self.answer_store_step(&line, kind, reply)?,
            Question::Replace(lines) => self.answer_replace(lines, reply)?,
            Question::Fix { walk, offer } => self.answer_fix(walk, offer, reply),
            Question::Overwrite { save, problem } => {
                self.answer_overwrite(save, &problem, reply)?
            }
            Question::Recover(offer) => self.answer_recover(offer, reply),
        }
        Ok(())
    }
}
