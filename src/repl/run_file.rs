//! Running a file by itself, as `typein run` does.

use std::path::Path;

use super::Repl;
use crate::catalog::{Choice, FileSettings, Settings};
use crate::console::{Console, Cut, Ending, Opened, drive};
use crate::diagnostic::Finding;
use crate::machine::{Setup, Start, explained};

pub enum Conclusion {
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
) -> Result<Conclusion, Cut> {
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
            Ending::Finished | Ending::Paused(_) => return Ok(Conclusion::Success),
            Ending::Cut(cut) => return Err(cut),
            Ending::Refused(errors) if errors.iter().all(|error| error.place.is_none()) => {
                errors.iter().for_each(|error| console.report(error));
                return Ok(Conclusion::Misuse);
            }
            Ending::Refused(errors) => errors,
            Ending::Failed(error) => explained(model.language, &loaded.listing, error),
        }
    };
    errors.iter().for_each(|error| console.report(error));
    Ok(Conclusion::Failure)
}

/// A calculator's program stops for keys, so the keyboard stays until the input ends.
fn run_on_calculator(
    path: &Path,
    opened: Opened,
    settings: &Settings,
    console: &mut dyn Console,
) -> Result<Conclusion, Cut> {
    let mut repl =
        Repl::new(Choice { machine: Some(opened.model), dialect: None }, settings, console);
    if repl.console.is_interactive() {
        repl.start_journal();
        repl.console.remark(&format!("{} HELP explains; BYE leaves.", opened.model.while_running));
    }
    repl.adopt(path, opened);
    let outcome = repl.run(None);
    repl.absorb(outcome)?;
    repl.converse()?;
    // A listing that is Invalid Syntax has not loaded on the calculator.
    Ok(if repl.was_run_refused { Conclusion::Failure } else { Conclusion::Success })
}
