//! Running a file by itself, as `typein run` does.

use std::path::Path;

use super::Repl;
use crate::catalog::{Choice, FileSettings, Model, Settings};
use crate::console::{Console, ConsoleError, Opened, RunOutcome, drive};
use crate::diagnostic::Finding;
use crate::machine::{Loaded, Setup, Start, error_with_causes};

/// How a run ended, for the exit status.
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
    if !opened.model.language.is_calculator() {
        return run_to_end(opened.model, &opened.loaded, settings, console);
    }
    let choice = Choice { machine: Some(opened.model), dialect: None };
    let has_started = Repl::new(choice, settings, console).run_calculator_program(path, opened)?;
    // A listing that is Invalid Syntax has not loaded on the calculator.
    Ok(if has_started { RunStatus::Success } else { RunStatus::Failure })
}

/// Runs a program that has no use for a prompt once it has stopped.
fn run_to_end(
    model: &Model,
    loaded: &Loaded,
    settings: &Settings,
    console: &mut dyn Console,
) -> Result<RunStatus, ConsoleError> {
    console.print(&loaded.announcement);
    report_all(&loaded.findings, console);
    if loaded.findings.iter().any(Finding::is_error) {
        // The program is not whole, so it does not run; its other mistakes are worth knowing too.
        let mut errors = model.language.check(&loaded.listing);
        errors.retain(Finding::is_error);
        report_all(&errors, console);
        return Ok(RunStatus::Failure);
    }

    let mut machine = settings.switch_on(model, &Setup::default());
    FileSettings::below(settings).apply(&loaded.settings, machine.as_mut());
    machine.load(&loaded.listing);
    match drive(machine.as_mut(), Start::Run(None), None, console) {
        RunOutcome::Finished | RunOutcome::Paused(_) => Ok(RunStatus::Success),
        RunOutcome::Console(error) => Err(error),
        RunOutcome::Refused(errors) => {
            report_all(&errors, console);
            let is_listing_at_fault = errors.iter().any(|error| error.place.is_some());
            Ok(if is_listing_at_fault { RunStatus::Failure } else { RunStatus::Misuse })
        }
        RunOutcome::Failed(error) => {
            report_all(&error_with_causes(model.language, &loaded.listing, error), console);
            Ok(RunStatus::Failure)
        }
    }
}

fn report_all(findings: &[Finding], console: &mut dyn Console) {
    for finding in findings {
        console.report(finding);
    }
}
