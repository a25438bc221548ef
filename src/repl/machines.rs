//! MACHINE, DIALECT and SET.

use super::desk::Desk;
use super::{Outcome, Repl};
use crate::catalog::{Choice, Model};
use crate::console::Reply;
use crate::diagnostic::{Finding, abridged};

/// `rpl (HP 48GX), chip8 (CHIP-8)`.
fn titled(models: impl Iterator<Item = (&'static str, &'static Model)>) -> String {
    models.map(|(name, model)| format!("{name} ({})", model.title)).collect::<Vec<_>>().join(", ")
}

impl Repl<'_> {
    pub(super) fn choose_machine(&mut self, name: Option<&str>) -> Outcome {
        let choices = format!(
            "the machines are: {}",
            titled(Model::all().map(|model| (model.name(), model)))
        );
        let Some(name) = name else {
            return self.say(&format!("this is {}; {choices}", self.desk.model.title));
        };
        let hint = Model::of_dialect(name)
            .map_or(choices, |_| format!("it is a dialect: type DIALECT {name}"));
        let unknown =
            || Finding::error(format!("there is no machine {}", abridged(name))).hint(hint);
        let model = Model::named(name).ok_or_else(unknown)?;
        self.change_machine(model);
        Ok(())
    }

    fn change_machine(&mut self, model: &'static Model) {
        let as_left =
            self.desks().map(|desk| desk.model).find(|known| known.name() == model.name());
        self.switch_to(
            as_left.unwrap_or(Choice { machine: None, dialect: self.dialect }.applied_to(model)),
        );
        self.console.remark(&format!("this is {}", self.desk.model.title));
    }

    /// In a session with no work in it yet, offers the machine that a line or a listing is for.
    /// Says whether it has changed to that.
    pub(super) fn offer_machine(&mut self, model: &'static Model, what: &str) -> bool {
        let is_empty = |desk: &Desk| {
            desk.document.listing().is_empty() && desk.idle_machine().stored_programs().is_empty()
        };
        if self.has_declined_machine || !self.desks().all(is_empty) {
            return false;
        }
        let reply = self
            .console
            .confirm(&format!("This {what} is for {}. Change to that machine?", model.title));
        self.has_declined_machine = reply != Reply::Yes;
        if reply == Reply::Yes {
            self.change_machine(model);
        }
        reply == Reply::Yes
    }

    pub(super) fn set(&mut self, choice: Option<(&str, &str)>) -> Outcome {
        let (title, machine) = (self.desk.model.title, self.desk.machine());
        let mut settings = machine.settings();
        if settings.is_empty() {
            return Err(Finding::note(format!("{title} has no settings")).into());
        }
        if let Some((name, value)) = choice {
            let names: Vec<&str> = settings.iter().map(|&(name, _)| name).collect();
            let unknown = || {
                Finding::error(format!("there is no setting {name}"))
                    .hint(format!("the settings are: {}", names.join(", ")))
            };
            let name =
                names.iter().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
            machine.set(name, value).map_err(Finding::error)?;
            settings = machine.settings();
            self.desk.file_settings.note_choice(name);
        }
        self.say(
            &settings
                .iter()
                .map(|(name, value)| format!("{name:9}{value}"))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    pub(super) fn choose_dialect(&mut self, name: Option<&str>) -> Outcome {
        let choices = format!(
            "the dialects are: {}",
            titled(Model::with_dialects().filter_map(|model| Some((model.dialect?, model))))
        );
        let Some(name) = name else {
            return self.say(&format!("this is {}; {choices}", self.desk.model.title));
        };
        let unknown =
            || Finding::error(format!("there is no dialect {}", abridged(name))).hint(choices);
        let model = Model::of_dialect(name).ok_or_else(unknown)?;
        self.dialect = Some(model);
        self.switch_to(model);
        self.say(&format!("this is {}", model.title))
    }

    /// A machine keeps its listing in another dialect, but not its variables.
    pub(super) fn switch_to(&mut self, model: &'static Model) {
        if model.name() != self.desk.model.name() {
            let known = self.others.iter().position(|desk| desk.model.name() == model.name());
            let next = known
                .map_or_else(|| Desk::new(model, &self.settings), |at| self.others.swap_remove(at));
            self.others.push(std::mem::replace(&mut self.desk, next));
        }
        if model != self.desk.model {
            self.desk.change_dialect(model, &self.settings);
            self.journal_edits(&[]);
        }
    }
}
