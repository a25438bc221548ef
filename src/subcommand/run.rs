//! `typein run`: runs a file by itself.

use std::path::Path;

use super::SubcommandError;
use crate::catalog::{Choice, FileSettings, Model, Settings};
use crate::console::{Console, Opened, RunOutcome, drive};
use crate::diagnostic::Finding;
use crate::machine::{Loaded, Setup, Start, error_with_causes};
use crate::repl::Repl;

/// Runs a file that has been read, and reports its errors.
pub fn run(
    path: &Path,
    opened: Opened,
    settings: &Settings,
    console: &mut dyn Console,
) -> Result<(), SubcommandError> {
    if !opened.model.language.is_calculator() {
        return run_to_end(opened.model, &opened.loaded, settings, console);
    }
    let choice = Choice { machine: Some(opened.model), dialect: None };
    let has_started = Repl::new(choice, settings, console).run_calculator_program(path, opened)?;
    // A listing that is Invalid Syntax has not loaded on the calculator.
    if has_started { Ok(()) } else { Err(SubcommandError::Failed) }
}

/// Runs a program that has no use for a prompt once it has stopped.
fn run_to_end(
    model: &Model,
    loaded: &Loaded,
    settings: &Settings,
    console: &mut dyn Console,
) -> Result<(), SubcommandError> {
    console.print(&loaded.announcement);
    report_all(&loaded.findings, console);
    if loaded.findings.iter().any(Finding::is_error) {
        // The program is not whole, so it does not run; its other mistakes are worth knowing too.
        let mut errors = model.language.check(&loaded.listing);
        errors.retain(Finding::is_error);
        report_all(&errors, console);
        return Err(SubcommandError::Failed);
    }

    let mut machine = settings.switch_on(model, &Setup::default());
    FileSettings::below(settings).apply(&loaded.settings, machine.as_mut());
    machine.load(&loaded.listing);
    match drive(machine.as_mut(), Start::Run(None), None, console) {
        RunOutcome::Finished | RunOutcome::Paused(_) => Ok(()),
        RunOutcome::Console(error) => Err(error.into()),
        RunOutcome::Refused(errors) => {
            report_all(&errors, console);
            // An error that has no place in the listing is about the options.
            let is_listing_at_fault = errors.iter().any(|error| error.place.is_some());
            Err(if is_listing_at_fault {
                SubcommandError::Failed
            } else {
                SubcommandError::Misused
            })
        }
        RunOutcome::Failed(error) => {
            report_all(&error_with_causes(model.language, &loaded.listing, error), console);
            Err(SubcommandError::Failed)
        }
    }
}

fn report_all(findings: &[Finding], console: &mut dyn Console) {
    for finding in findings {
        console.report(finding);
    }
}
