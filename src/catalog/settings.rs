//! The settings that a user has chosen, for whichever machine has them.

use super::Model;
use crate::machine::{Machine, Setting, Setup};

/// Each has been checked, so it can be applied without fail.
#[derive(Clone, Default)]
pub struct Settings(Vec<(&'static Setting, String)>);

impl Settings {
    /// Every setting that there is, with the machine that has it.
    pub fn known() -> impl Iterator<Item = (&'static Model, &'static Setting)> {
        Model::with_dialects()
            .flat_map(|model| model.settings.iter().map(move |setting| (model, setting)))
    }

    pub fn named(name: &str) -> Option<(&'static Model, &'static Setting)> {
        Self::known().find(|(_, setting)| setting.name.eq_ignore_ascii_case(name))
    }

    /// Adds a choice, or says what is wrong with it.
    pub fn choose(&mut self, name: &str, value: &str) -> Result<(), String> {
        let (model, setting) =
            Self::named(name).ok_or_else(|| format!("there is no setting {name}"))?;
        model.switch_on(&Setup::default()).set(setting.name, value)?;
        self.0.push((setting, value.to_owned()));
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(setting, value)| (setting.name, value.as_str()))
    }

    /// The name of a chosen setting that a machine does not have.
    pub fn foreign_to(&self, model: &Model) -> Option<&'static str> {
        self.iter()
            .map(|(name, _)| name)
            .find(|&name| model.settings.iter().all(|setting| setting.name != name))
    }

    /// A new machine, with those of the settings that are its own.
    pub fn switch_on(&self, model: &Model, setup: &Setup) -> Box<dyn Machine> {
        let mut machine = model.switch_on(setup);
        self.iter().for_each(|(name, value)| _ = machine.set(name, value));
        machine
    }
}

/// Applies the settings that a file's kind asks for, as `.sc8` asks for SUPER-CHIP. The user's own
/// choice wins.
#[derive(Default)]
pub struct FileSettings {
    chosen: Vec<String>,
    /// Those that the last file set, and the next must not inherit.
    applied: Vec<&'static str>,
}

impl FileSettings {
    pub fn below(settings: &Settings) -> Self {
        Self {
            chosen: settings.iter().map(|(name, _)| name.to_owned()).collect(),
            applied: Vec::new(),
        }
    }

    pub fn note_choice(&mut self, name: &str) {
        self.applied.retain(|&applied| applied != name);
        self.chosen.push(name.to_owned());
    }

    /// The names and values come from the machine's own loader, so none is refused.
    pub fn apply(&mut self, wanted: &[(&'static str, &'static str)], machine: &mut dyn Machine) {
        for name in self.applied.drain(..) {
            _ = machine.set(name, "none");
        }
        for &(name, value) in wanted {
            if !self.chosen.iter().any(|chosen| chosen == name) {
                _ = machine.set(name, value);
                self.applied.push(name);
            }
        }
    }
}
