//! An option for each setting that a machine declares.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::catalog::Settings;
use crate::machine::Setting;

pub struct SettingOptions(pub Settings);

impl Args for SettingOptions {
    fn augment_args(command: Command) -> Command {
        command.args(Settings::known().map(|(model, setting)| {
            let option = Arg::new(setting.name)
                .long(setting.name)
                .value_name(setting.value)
                .action(ArgAction::Append);
            // Without the equals sign, the name of a file would be taken for a switch's value.
            let option = if setting.value == Setting::SWITCH {
                option.num_args(0..=1).require_equals(true).default_missing_value("on")
            } else {
                option
            };
            let is_shared = Settings::owners(setting.name).count() > 1;
            option.help(setting.help).help_heading(if is_shared { None } else { Some(model.title) })
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Self(Settings::default());
        options.update_from_arg_matches(matches)?;
        Ok(options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for (_, setting) in Settings::known() {
            for value in matches.get_many::<String>(setting.name).into_iter().flatten() {
                if let Err(why) = self.0.choose(setting.name, value) {
                    let message = format!("--{}: {why}", setting.name);
                    return Err(clap::Error::raw(ErrorKind::InvalidValue, message));
                }
            }
        }
        Ok(())
    }
}
