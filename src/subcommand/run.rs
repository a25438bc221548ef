//! `typein run`: runs a file by itself.

use std::ops::ControlFlow;
use std::path::Path;

use super::SubcommandError;
use crate::catalog::{Choice, Model, Settings};
use crate::diagnostic::Finding;
use crate::frontend::{
    Console, ConsoleError, Dialogue, Frontend, Input, JournalStore, Need, Opened, Run, RunOutcome,
    serve,
};
use crate::machine::{Machine, Picture, Start, error_with_causes};
use crate::repl::Repl;

/// Takes the screen of a model as a run leaves it, or `None` if it has no screen.
pub type Photographer<'a> = Box<dyn FnOnce(Option<Picture>, &Model) -> Result<(), Finding> + 'a>;

/// What a run has on the command line, and lacks in a replay.
#[derive(Default)]
pub struct Extras<'a> {
    pub journal_store: Option<Box<dyn JournalStore>>,
    pub photographer: Option<Photographer<'a>>,
}

/// Runs a file that has been read, and reports its errors.
pub fn run(
    path: &Path,
    opened: Opened,
    settings: &Settings,
    extras: Extras<'_>,
    console: &mut dyn Console,
) -> Result<(), SubcommandError> {
    let Extras { journal_store, photographer } = extras;
    if !opened.model.language.is_calculator() {
        return run_to_end(opened, settings, photographer, console);
    }
    let choice = Choice { machine: Some(opened.model), dialect: None };
    let mut repl = Repl::new(choice, settings);
    if let Some(store) = journal_store {
        repl.keep_journal(store);
    }
    repl.run_calculator_program(path, opened);
    serve_repl(&mut repl, photographer, console)?;
    // A listing that is Invalid Syntax has not loaded on the calculator.
    if repl.was_run_refused() { Err(SubcommandError::Failed) } else { Ok(()) }
}

/// Serves a REPL until it ends, in whatever way, and then takes any screenshot.
pub fn serve_repl(
    repl: &mut Repl,
    photographer: Option<Photographer<'_>>,
    console: &mut dyn Console,
) -> Result<(), SubcommandError> {
    let served = serve(repl, console);
    if let Some(photograph) = photographer {
        photograph(repl.screenshot(), repl.model())?;
    }
    Ok(served?)
}

/// Runs a program that has no use for a prompt once it has stopped.
fn run_to_end(
    Opened { model, mut loaded, file_bytes, .. }: Opened,
    settings: &Settings,
    photographer: Option<Photographer<'_>>,
    console: &mut dyn Console,
) -> Result<(), SubcommandError> {
    let mut machine = settings.switch_on_for(model, &mut loaded);
    let language = model.language_of(machine.as_ref());
    console.print(&loaded.announcement);
    report_all(&loaded.findings, console);
    if loaded.findings.iter().any(Finding::is_error) {
        // The program is not whole, so it does not run; its other mistakes are worth knowing too.
        let mut errors = language.check(&loaded.listing);
        errors.retain(Finding::is_error);
        report_all(&errors, console);
        return Err(SubcommandError::Failed);
    }

    machine.load(&loaded.listing);
    machine.note_file(file_bytes.as_deref().unwrap_or_default());
    if let Err(errors) = machine.start(Start::Run(None), false, console) {
        report_all(&errors, console);
        // An error that has no place in the listing is about the options.
        let is_listing_at_fault = errors.iter().any(|error| error.place.is_some());
        return Err(if is_listing_at_fault {
            SubcommandError::Failed
        } else {
            SubcommandError::Misused
        });
    }

    let mut program = LoneProgram { machine, run: Run::default(), outcome: None };
    let served = serve(&mut program, console);
    let result = match program.outcome {
        None => served.map_err(SubcommandError::from),
        Some(RunOutcome::Finished | RunOutcome::Paused(_) | RunOutcome::Deserted) => Ok(()),
        Some(RunOutcome::Interrupted) => Err(ConsoleError::Interrupt.into()),
        Some(RunOutcome::Failed(error)) => {
            report_all(&error_with_causes(language, &loaded.listing, error), console);
            Err(SubcommandError::Failed)
        }
    };
    if let Some(photograph) = photographer {
        photograph(program.machine.screenshot(), model)?;
    }
    result
}

/// A run with no REPL around it.
struct LoneProgram {
    machine: Box<dyn Machine>,
    run: Run,
    outcome: Option<RunOutcome>,
}

impl Dialogue for LoneProgram {
    fn resume(&mut self, input: Input, front: &mut dyn Frontend) -> Need {
        match self.run.resume(input, self.machine.as_mut(), None, front) {
            ControlFlow::Continue(need) => need,
            ControlFlow::Break(outcome) => {
                self.outcome = Some(outcome);
                Need::Exit
            }
        }
    }

    fn abandon(&mut self, front: &mut dyn Frontend) {
        self.machine.save_files(front);
    }
}

fn report_all(findings: &[Finding], console: &mut dyn Console) {
    for finding in findings {
        console.report(finding);
    }
}
