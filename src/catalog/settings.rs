//! The settings that a user has chosen, for whichever machine has them.

use std::collections::BTreeSet;

use super::Model;
use crate::diagnostic::Finding;
use crate::machine::{Loaded, Machine, Setting, Setup};

/// The chosen settings. Each has been checked, so it can be applied without fail.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    chosen: Vec<(&'static Setting, String)>,
}

impl Settings {
    /// Every setting that there is, with the first machine that has it. Settings of one name are
    /// one option, and come only once.
    pub fn known() -> impl Iterator<Item = (&'static Model, &'static Setting)> {
        settings_of(Model::with_dialects())
    }

    /// The setting of this name, in either case.
    pub fn named(name: &str) -> Option<(&'static Model, &'static Setting)> {
        Self::known().find(|(_, setting)| setting.name.eq_ignore_ascii_case(name))
    }

    /// The machines and dialects that have a setting.
    pub fn owners(name: &str) -> impl Iterator<Item = &'static Model> {
        let has_it = |model: &&Model| {
            model.settings.iter().any(|setting| setting.name.eq_ignore_ascii_case(name))
        };
        Model::with_dialects().filter(has_it)
    }

    /// The error for a setting that only others have. `written` is as it was given.
    pub fn not_for(model: &Model, name: &str, written: &str) -> Finding {
        let titles: Vec<&str> = Self::owners(name).map(|owner| owner.title).collect();
        Finding::error(format!("{written} does not apply to {}", model.title))
            .hint(format!("it is for: {}", titles.join(", ")))
    }

    /// Adds a choice, or says what is wrong with it.
    pub fn choose(&mut self, name: &str, value: &str) -> Result<(), String> {
        let (_, setting) =
            Self::named(name).ok_or_else(|| format!("there is no setting {name}"))?;
        check_value(Model::with_dialects(), setting.name, value)?;
        // A choice may add to an earlier one of its name, so only a repetition makes that needless.
        self.chosen.retain(|(earlier, given)| earlier.name != setting.name || given != value);
        self.chosen.push((setting, value.to_owned()));
        Ok(())
    }

    /// The name of each chosen setting, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.chosen.iter().map(|(setting, value)| (setting.name, value.as_str()))
    }

    /// The name of a chosen setting that a machine does not have.
    pub fn foreign_to(&self, model: &Model) -> Option<&'static str> {
        self.iter()
            .map(|(name, _)| name)
            .find(|&name| model.settings.iter().all(|setting| setting.name != name))
    }

    /// Those of the choices that are a model's own.
    pub fn own_to(&self, model: &Model) -> Self {
        let mut own = self.clone();
        own.chosen.retain(|(chosen, _)| model.settings.iter().any(|own| own.name == chosen.name));
        own
    }

    /// A new machine, with those of the settings that are its own.
    pub fn switch_on(&self, model: &Model, setup: &Setup) -> Box<dyn Machine> {
        let mut machine = model.switch_on(setup);
        for (name, value) in self.iter() {
            // The machine refuses the settings of other machines.
            _ = machine.set(name, value);
        }
        machine
    }

    /// A new machine for what was read from a file, with the file's settings too.
    pub fn switch_on_for(&self, model: &Model, loaded: &mut Loaded) -> Box<dyn Machine> {
        let mut machine = self.switch_on(model, &Setup::default());
        FileSettings::below(self).apply(loaded, machine.as_mut());
        machine
    }
}

/// The first setting of each name among those of some models.
fn settings_of<'m>(
    models: impl Iterator<Item = &'m Model>,
) -> impl Iterator<Item = (&'m Model, &'static Setting)> {
    let mut seen: BTreeSet<&str> = BTreeSet::new();
    models
        .flat_map(|model| model.settings.iter().map(move |setting| (model, setting)))
        .filter(move |(_, setting)| seen.insert(setting.name))
}

/// Tries a value on each model that has a setting. It must suit them all, since which of them will
/// run is not known yet.
fn check_value<'m>(
    models: impl Iterator<Item = &'m Model>,
    name: &str,
    value: &str,
) -> Result<(), String> {
    for model in models {
        if model.settings.iter().any(|setting| setting.name == name) {
            model.switch_on(&Setup::default()).set(name, value)?;
        }
    }
    Ok(())
}

/// Applies the settings that a file's kind asks for, as `.sc8` asks for SUPER-CHIP. The user's own
/// choice wins.
#[derive(Default)]
pub struct FileSettings {
    /// The names of the settings that the user has chosen.
    chosen: Vec<String>,
    /// The settings that the last file set, and the next must not inherit.
    applied: Vec<&'static str>,
}

impl FileSettings {
    /// File settings that give way to these choices of the user's.
    pub fn below(settings: &Settings) -> Self {
        let mut file_settings = Self::default();
        for (name, value) in settings.iter() {
            file_settings.note_choice(name, value);
        }
        file_settings
    }

    /// Notes that the user has chosen a setting, which no file may then change. The value `none`
    /// takes the choice back.
    pub fn note_choice(&mut self, name: &str, value: &str) {
        self.applied.retain(|&applied| applied != name);
        self.chosen.retain(|chosen| chosen != name);
        if !value.trim().eq_ignore_ascii_case("none") {
            self.chosen.push(name.to_owned());
        }
    }

    /// Takes back the last file's settings, and applies the next one's. The names and values come
    /// from the machine's own loader, so none is refused.
    pub fn apply(&mut self, loaded: &mut Loaded, machine: &mut dyn Machine) {
        for name in self.applied.drain(..) {
            _ = machine.set(name, "none");
        }
        machine.adapt(loaded);
        for &(name, value) in &loaded.settings {
            if !self.chosen.iter().any(|chosen| chosen == name) {
                _ = machine.set(name, value);
                self.applied.push(name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::dialects::{gw, tests::DOUBLES};
    use crate::catalog::basic;

    static MODELS: [Model; 2] = [basic(&&gw::DIALECT), basic(&&DOUBLES)];

    #[test]
    fn a_setting_that_two_dialects_have_is_one_option() {
        assert!(MODELS.iter().all(|model| model.settings[0].name == "speed"));
        let names: Vec<&str> =
            settings_of(MODELS.iter()).map(|(_, setting)| setting.name).collect();
        assert_eq!(names, ["speed"]);
        assert_eq!(check_value(MODELS.iter(), "speed", "period"), Ok(()));
        assert!(check_value(MODELS.iter(), "speed", "brisk").is_err());
    }
}
