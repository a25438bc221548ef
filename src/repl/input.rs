//! Acts on a typed line, once `classify` has decided what it is.

use std::collections::VecDeque;

use super::classify::{
    CodeKind, InputKind, LineKind, LineSource, classify, classify_code, other_machine_for,
    retyped_step, unwrapped_rows, without_check_code,
};
use super::machines::machine_offer;
use super::paste_reader::filled_rows;
use super::questions::Question;
use super::turn::Task;
use super::{CommandResult, Turn};
use crate::catalog::Model;
use crate::diagnostic::Finding;
use crate::frontend::Reply;

impl Turn<'_> {
    /// Handles what one read gave: a line, or the rows of a page that was pasted.
    pub(super) fn handle_line(&mut self, text: &str) -> CommandResult {
        let is_page = text.contains('\n')
            || (self.accepts_pages() && self.paste_reader().is_page_in_one_row(text));
        let source = match self.state.line_to_edit.take() {
            Some(_) => LineSource::Edited,
            None => LineSource::Typed,
        };
        if is_page {
            self.paste(text)?;
        } else if let Some(rows) = unwrapped_rows(self.session, text) {
            self.handle_rows(&rows);
        } else {
            self.handle_row(text, source)?;
        }
        Ok(())
    }

    /// Plans to handle each of some rows as if it were typed.
    pub(super) fn handle_rows(&mut self, rows: &str) {
        self.afterwards(Task::Rows(filled_rows(rows).map(str::to_owned).collect()));
    }

    pub(super) fn handle_next_row(&mut self, mut rows: VecDeque<String>) -> CommandResult {
        let Some(row) = rows.pop_front() else { return Ok(()) };
        self.afterwards(Task::Rows(rows));
        self.handle_row(&row, LineSource::Pasted)
    }

    fn handle_row(&mut self, line: &str, source: LineSource) -> CommandResult {
        if let Some(auto) = self.state.auto.take() {
            return self.enter_auto_line(auto, without_check_code(line));
        }
        match classify(self.session, line, source) {
            LineKind::Blank => {}
            LineKind::Command(command) => self.execute_command(command)?,
            LineKind::Text { seeks_way_out, may_be_step } => {
                if seeks_way_out {
                    self.explain_text_mode();
                }
                if may_be_step {
                    self.handle_keystrokes(line, InputKind::Text)?;
                } else {
                    self.run_immediate(line, InputKind::Text)?;
                }
            }
            LineKind::Markup => {
                self.front.remark("that is no part of the listing, and is skipped");
            }
            LineKind::Code => self.handle_code(line, source)?,
        }
        Ok(())
    }

    fn explain_text_mode(&mut self) {
        if self.front.is_interactive()
            && let Some(mode) = self.session.text_mode()
        {
            let note = Finding::note("at this prompt no line is a command");
            self.front.report(&note.hint(mode.exit_hint));
        }
    }

    /// Handles program text, after seeing whether it is for this machine at all.
    fn handle_code(&mut self, line: &str, source: LineSource) -> CommandResult {
        let other_machine = match source {
            LineSource::Typed | LineSource::Pasted => {
                other_machine_for(self.session.model, without_check_code(line))
            }
            LineSource::Edited => None,
        };
        if let Some(model) = other_machine
            && self.may_offer_machine()
        {
            let question = Question::MachineForLine { model, line: line.to_owned() };
            self.ask(machine_offer(model, "line"), question);
            return Ok(());
        }
        self.afterwards(Task::NoteMachine(other_machine));
        self.store_or_run(line, source)
    }

    pub(super) fn answer_machine_for_line(
        &mut self,
        model: &'static Model,
        line: &str,
        reply: Reply,
    ) -> CommandResult {
        self.answer_machine_offer(model, reply);
        if reply != Reply::Yes {
            self.afterwards(Task::NoteMachine(Some(model)));
        }
        self.store_or_run(line, LineSource::Typed)
    }

    /// A whole listing for another machine gets the note once, and not at every line.
    pub(super) fn note_other_machine(&mut self, other_machine: Option<&'static Model>) {
        if let Some(other) = other_machine
            && self.state.last_other_machine != Some(other.name())
        {
            let note = Finding::note(format!("this looks like a line for {}", other.title));
            self.front.report(&note.hint(format!("MACHINE {} changes to it", other.name())));
        }
        self.state.last_other_machine = other_machine.map(Model::name);
    }

    fn store_or_run(&mut self, line: &str, source: LineSource) -> CommandResult {
        let code = classify_code(self.session, line, source);
        if code.starts_program_mode {
            self.session.is_in_program_mode = true;
        }
        match code.kind {
            CodeKind::ListingCheckCode(printed) => self.verify_listing_code(printed)?,
            CodeKind::Keystrokes(keys) => self.handle_keystrokes(keys, InputKind::Code)?,
            CodeKind::SeveralLines(lines) => self.enter_several_lines(lines),
            CodeKind::NumberedLine { digits, text, check_code } => {
                self.enter_line(digits, text, source)?;
                if let Some(printed) = check_code {
                    self.verify_line_code(digits, printed);
                }
            }
            CodeKind::Immediate(statement) => self.run_immediate(statement, InputKind::Code)?,
        }
        Ok(())
    }

    /// Runs a line typed at a calculator outside program entry. If it may be a retyped step, the
    /// user is first asked, or else warned.
    fn handle_keystrokes(&mut self, line: &str, kind: InputKind) -> CommandResult {
        let Some(step) = retyped_step(self.session, line) else {
            return self.run_immediate(line, kind);
        };
        // One who has said that `12 XEQ "CUBE"` is keystrokes means the same by `13 XEQ "CUBE"`,
        // and is only warned.
        if self.state.known_keystrokes.contains(step.text) && !line.trim_start().starts_with('0') {
            return self.answer_store_step(line, kind, Reply::Nobody);
        }
        let name = self.numbering().name(step.number);
        let action = if step.text.trim().is_empty() { "Delete" } else { "Store this as" };
        let question = Question::StoreStep { line: line.to_owned(), kind };
        self.ask(format!("{action} {name}? n runs it at once."), question);
        Ok(())
    }

    pub(super) fn answer_store_step(
        &mut self,
        line: &str,
        kind: InputKind,
        reply: Reply,
    ) -> CommandResult {
        if let Some(step) = retyped_step(self.session, line) {
            match reply {
                Reply::Yes => return self.store_or_run(line, LineSource::Edited),
                Reply::Neither => return self.respond("it was neither stored nor run"),
                Reply::No => {
                    self.state.known_keystrokes.insert(step.text.to_owned());
                }
                Reply::Nobody => self.warn_step_is_unchanged(step.number),
            }
        }
        self.run_immediate(line, kind)
    }

    fn warn_step_is_unchanged(&mut self, number: u32) {
        let name = self.numbering().name(number);
        let label = self.numbering().label(number);
        let warning = Finding::warning(format!("this is run at once, and does not change {name}"))
            .hint(format!("to change {name}, type PRGM first, or EDIT {label}"));
        self.front.report(&warning);
    }
}
