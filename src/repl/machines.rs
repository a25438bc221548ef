//! MACHINE, DIALECT and SET.

use super::session::MachineSession;
use super::{CommandResult, Turn};
use crate::catalog::Settings;
use crate::catalog::{Choice, Model};
use crate::diagnostic::{Finding, abridged};
use crate::frontend::Reply;

/// `the machines are: rpl (HP 48GX), chip8 (CHIP-8)`.
fn machine_choices() -> String {
    let choices: Vec<String> =
        Model::all().map(|model| format!("{} ({})", model.name(), model.title)).collect();
    format!("the machines are: {}", choices.join(", "))
}

fn dialect_choices() -> String {
    let mut choices: Vec<String> = Vec::new();
    for model in Model::with_dialects() {
        if let Some(dialect) = model.dialect {
            choices.push(format!("{dialect} ({})", model.title));
        }
    }
    format!("the dialects are: {}", choices.join(", "))
}

/// The offer of the machine that a line or a listing is for. `subject` says which of those it is.
pub fn machine_offer(model: &Model, subject: &str) -> String {
    format!("This {subject} is for {}. Change to that machine?", model.title)
}

impl Turn<'_> {
    pub(super) fn choose_machine(&mut self, name: Option<&str>) -> CommandResult {
        let Some(name) = name else {
            let title = self.session.model.title;
            return self.respond(&format!("this is {title}; {}", machine_choices()));
        };
        let Some(model) = Model::named(name) else {
            let hint = match Model::of_dialect(name) {
                Some(_) => format!("it is a dialect: type DIALECT {name}"),
                None => machine_choices(),
            };
            let error = Finding::error(format!("there is no machine {}", abridged(name)));
            return Err(error.hint(hint));
        };
        self.change_machine(model);
        Ok(())
    }

    /// Changes to a machine, in the dialect in which it was left if it has been used.
    fn change_machine(&mut self, machine: &'static Model) {
        let model = match self.sessions().find(|session| session.model.is_same_machine(machine)) {
            Some(session) => session.model,
            None => Choice { machine: None, dialect: self.state.dialect }.applied_to(machine),
        };
        self.switch_to(model);
        self.front.remark(&format!("this is {}", model.title));
    }

    /// Another machine is offered only while none holds any work.
    pub(super) fn may_offer_machine(&self) -> bool {
        !self.state.has_declined_machine && self.sessions().all(MachineSession::is_empty)
    }

    pub(super) fn answer_machine_offer(&mut self, model: &'static Model, reply: Reply) {
        if reply == Reply::Yes {
            self.change_machine(model);
        } else {
            self.state.has_declined_machine = true;
        }
    }

    /// Shows the machine's settings, after changing one if a name and a value are given.
    pub(super) fn set(&mut self, assignment: Option<(&str, &str)>) -> CommandResult {
        let settings = self.session.loaded_machine().settings();
        let names: Vec<&str> = settings.iter().map(|&(name, _)| name).collect();
        if let Some((_, setting)) = assignment.and_then(|(name, _)| Settings::named(name))
            && !names.contains(&setting.name)
        {
            return Err(Settings::not_for(self.session.model, setting.name, setting.name));
        }
        if names.is_empty() {
            let title = self.session.model.title;
            return Err(Finding::note(format!("{title} has no settings")));
        }
        if let Some((typed_name, value)) = assignment {
            let Some(name) = names.iter().find(|name| name.eq_ignore_ascii_case(typed_name)) else {
                let error = Finding::error(format!("there is no setting {typed_name}"));
                return Err(error.hint(format!("the settings are: {}", names.join(", "))));
            };
            self.session.choose_setting(name, value)?;
        }
        let mut rows: Vec<String> = Vec::new();
        for (name, value) in self.session.machine().settings() {
            rows.push(format!("{name:9}{value}"));
        }
        self.respond(&rows.join("\n"))
    }

    pub(super) fn choose_dialect(&mut self, name: Option<&str>) -> CommandResult {
        let Some(name) = name else {
            let title = self.session.model.title;
            return self.respond(&format!("this is {title}; {}", dialect_choices()));
        };
        let Some(model) = Model::of_dialect(name) else {
            let error = Finding::error(format!("there is no dialect {}", abridged(name)));
            return Err(error.hint(dialect_choices()));
        };
        self.state.dialect = Some(model);
        self.switch_to(model);
        self.respond(&format!("this is {}", model.title))
    }

    /// Puts a machine in use, in one dialect. A change of dialect keeps the machine's listing, but
    /// not its variables.
    pub(super) fn switch_to(&mut self, model: &'static Model) {
        if !model.is_same_machine(self.session.model) {
            let others = &mut self.state.other_sessions;
            let used = others.iter().position(|other| other.model.is_same_machine(model));
            let next = match used {
                Some(at) => others.swap_remove(at),
                None => MachineSession::new(model, &self.state.settings),
            };
            let previous = std::mem::replace(self.session, next);
            others.push(previous);
            if used.is_none() {
                self.number_program();
            }
        }
        if model != self.session.model {
            self.session.change_dialect(model, &self.state.settings);
            // Even a change without edits records the dialect.
            self.journal_edits(&[]);
        }
    }
}
