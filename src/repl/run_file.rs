//! Running a file by itself, as `typein run` does.

use std::path::Path;

use super::Repl;
use crate::catalog::{Choice, FileSettings, Settings};
use crate::console::{Console, ConsoleError, Opened, RunOutcome, drive};
use crate::diagnostic::Finding;
use crate::machine::{Setup, Start, error_with_causes};

pub enum RunStatus {
    Success,
    Failure,
    /// The program could not start with these options.
    Misuse,
}

/// Runs a file that has been read, and reports its errors.
pub fn run_file(
    path: &Path,
    opened: Opened,
    settings: &Settings,
    console: &mut dyn Console,
) -> Result<RunStatus, ConsoleError> {
    let Opened { model, loaded, .. } = &opened;
    if model.language.is_calculator() {
        return run_on_calculator(path, opened, settings, console);
    }
    console.print(&loaded.announcement);
    loaded.findings.iter().for_each(|finding| console.report(finding));
    let errors = if loaded.findings.iter().any(Finding::is_error) {
        // The program is not whole, so it does not run; its other mistakes are worth knowing too.
        model.language.check(&loaded.listing).into_iter().filter(Finding::is_error).collect()
    } else {
        let mut machine = settings.switch_on(model, &Setup::default());
        FileSettings::below(settings).apply(&loaded.settings, machine.as_mut());
        machine.load(&loaded.listing);
        match drive(machine.as_mut(), Start::Run(None), None, console) {
            RunOutcome::Finished | RunOutcome::Paused(_) => return Ok(RunStatus::Success),
            RunOutcome::Console(error) => return Err(error),
            RunOutcome::Refused(errors) if errors.iter().all(|error| error.place.is_none()) => {
                errors.iter().for_each(|error| console.report(error));
                return Ok(RunStatus::Misuse);
            }
            RunOutcome::Refused(errors) => errors,
            RunOutcome::Failed(error) => error_with_causes(model.language, &loaded.listing, error),
        }
    };
    errors.iter().for_each(|error| console.report(error));
    Ok(RunStatus::Failure)
}

/// A calculator's program stops for keys, so the keyboard stays until the input ends.
fn run_on_calculator(
    path: &Path,
    opened: Opened,
    settings: &Settings,
    console: &mut dyn Console,
) -> Result<RunStatus, ConsoleError> {
    let mut repl =
        Repl::new(Choice { machine: Some(opened.model), dialect: None }, settings, console);
    if repl.console.is_interactive() {
        repl.start_journal();
        repl.console.remark(&format!("{} HELP explains; BYE leaves.", opened.model.while_running));
    }
    repl.load_opened(path, opened);
    let outcome = repl.run(None);
    repl.report_error(outcome)?;
    repl.run_loop()?;
    // A listing that is Invalid Syntax has not loaded on the calculator.
    Ok(if repl.was_run_refused { RunStatus::Failure } else { RunStatus::Success })
}
