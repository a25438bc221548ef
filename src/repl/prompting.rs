//! The prompt: what it shows, and what becomes of the input at it.

use std::rc::Rc;

use super::assistant::{LeadingNumber, LineAssistant};
use super::{CommandResult, Turn};
use crate::diagnostic::{Finding, abridged};
use crate::frontend::{Input, Prompt};

impl Turn<'_> {
    pub(super) fn prompt(&self) -> Prompt {
        let leading_number = self.leading_number();
        let assistant = Rc::new(LineAssistant {
            model: self.session.model,
            leading_number,
            listing: self.session.document.shared_listing(),
            paste_reader: if self.accepts_pages() { Some(self.paste_reader()) } else { None },
        });
        let default = match leading_number {
            LeadingNumber::Keystrokes => self.session.machine().awaited_key(),
            LeadingNumber::LineNumber | LeadingNumber::ProgramText => None,
        };
        let initial = self.state.line_to_edit.clone().unwrap_or_default();
        Prompt { text: self.prompt_text(), initial, default, assistant }
    }

    pub(super) fn receive_at_prompt(&mut self, input: Input) -> CommandResult {
        match input {
            Input::Line(line) => self.handle_line(&line)?,
            Input::Interrupt => {
                self.state.auto = None;
                self.cancel_pending_input();
            }
            Input::End | Input::PolledPastEnd => {
                self.cancel_pending_input();
                self.leave();
            }
            Input::Key(_) | Input::Yes | Input::No | Input::Nothing => {}
        }
        Ok(())
    }

    /// Gives up the line that EDIT offered, and any typed object that waits for more lines.
    fn cancel_pending_input(&mut self) {
        self.state.line_to_edit = None;
        if let Some(text) = self.session.loaded_machine().drop_unfinished() {
            let text = text.trim_end();
            let message = format!("this was not finished, so it did not run: {}", abridged(text));
            self.front.report(&Finding::warning(message));
            self.front.add_to_history(text);
        }
    }

    fn prompt_text(&self) -> String {
        if let Some(auto) = &self.state.auto {
            self.numbering().label(auto.next) + " "
        } else if self.expects_calculator_step() {
            "PRGM> ".to_owned()
        } else if let Some(mode) = self.session.text_mode() {
            format!("{}> ", mode.name)
        } else {
            "> ".to_owned()
        }
    }

    /// What a number at the start of the next line would be.
    fn leading_number(&self) -> LeadingNumber {
        if self.state.auto.is_some() {
            LeadingNumber::ProgramText
        } else if self.expects_calculator_step() || self.session.takes_numbered_lines() {
            LeadingNumber::LineNumber
        } else {
            LeadingNumber::Keystrokes
        }
    }

    /// Whether the next line is a step of a calculator's program: in program entry, or after EDIT.
    fn expects_calculator_step(&self) -> bool {
        let is_editing_step = self.state.line_to_edit.is_some() && self.session.is_calculator();
        self.session.is_in_program_mode || is_editing_step
    }

    /// Whether the next input may be a pasted page, which is read as a file is.
    pub(super) fn accepts_pages(&self) -> bool {
        self.state.auto.is_none()
            && self.state.line_to_edit.is_none()
            && self.session.text_mode().is_none()
    }
}
