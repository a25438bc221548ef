//! What is said about a wrong call.

use std::path::Path;

use clap::{Command, Error};

use crate::catalog::Settings;
use crate::console::Output;
use crate::diagnostic::{Finding, did_you_mean, nearest};
use crate::machine::{Scheme, Setting};

/// Reports a wrong call in clap's words, unless it is a slip for which clap blames the wrong
/// argument.
pub fn report(error: &Error, command: &Command) {
    match known_slip(&arguments(), command) {
        Some(finding) => Output::new().report(&finding),
        None => Output::new().remark(&error.render().to_string()),
    }
}

/// The slip in `--printer on`, where clap would take the value for a file.
pub fn detached_switch() -> Option<Finding> {
    arguments().array_windows().find_map(|[option, value]| {
        let (_, setting) = Settings::named(option.strip_prefix("--")?)?;
        let is_value = ["on", "off"].contains(&value.to_lowercase().as_str());
        if setting.value != Setting::SWITCH || !is_value || Path::new(value).exists() {
            return None;
        }
        let error = Finding::error(format!("a value is joined to {option}"));
        Some(error.hint(format!("write {option}={value}")))
    })
}

fn arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect()
}

fn known_slip(arguments: &[String], command: &Command) -> Option<Finding> {
    let subcommands = || command.get_subcommands().map(Command::get_name);
    let is_subcommand = |word: &&String| subcommands().any(|name| name == *word);
    let first = arguments.first()?;
    if is_subcommand(&first) {
        let scheme = arguments.iter().skip_while(|&argument| argument != "--codes").nth(1)?;
        Scheme::named(scheme)?;
        return Some(
            Finding::error("a scheme is joined to --codes").hint(format!("write --codes={scheme}")),
        );
    }
    if first.starts_with('-') {
        let late = arguments.iter().find(is_subcommand)?;
        return Some(
            Finding::error(format!("`{late}` must come first")).hint("put the options after it"),
        );
    }
    let meant = nearest(first, subcommands())?;
    Some(Finding::error(format!("there is no subcommand {first}")).hint(did_you_mean(meant)))
}
