//! Runs a machine against a console, meeting each need that it stops for.

use std::ops::ControlFlow;
use std::time::Duration;

use super::{Console, ConsoleError};
use crate::diagnostic::Finding;
use crate::machine::{Answer, INPUT_ENDED, Machine, Position, Start, Stop, Suspension};

/// A watched run checks for Ctrl-C after this many steps.
const STEPS_PER_CHECK: u32 = 100;

/// How a run ended.
#[derive(Debug)]
pub enum RunOutcome {
    /// The work is done, or the program stopped itself.
    Finished,
    /// The machine would not start, for reasons that the caller is to report.
    Refused(Vec<Finding>),
    /// The run ended in an error, which the caller is to report.
    Failed(Finding),
    /// The watcher stopped the run before this step.
    Paused(Position),
    /// The console could not go on: Ctrl-C, for instance.
    Console(ConsoleError),
}

/// Decides at each step of a watched run whether it goes on.
pub type Watcher<'a> =
    &'a mut dyn FnMut(&Position, &dyn Machine, &mut dyn Console) -> ControlFlow<()>;

/// Starts a run, and serves the machine until the run ends. After Ctrl-C or a pause the machine is
/// left suspended, so that the run can be continued.
pub fn drive(
    machine: &mut dyn Machine,
    start: Start<'_>,
    watcher: Option<Watcher<'_>>,
    console: &mut dyn Console,
) -> RunOutcome {
    let outcome = match machine.start(start, watcher.is_some(), console) {
        Ok(()) => serve(machine, watcher, console).unwrap_or_else(RunOutcome::Console),
        Err(errors) => RunOutcome::Refused(errors),
    };
    match &outcome {
        RunOutcome::Paused(_) => machine.suspend(Suspension::Debugger, console),
        RunOutcome::Console(ConsoleError::Interrupt) => {
            machine.suspend(Suspension::Interrupt, console)
        }
        RunOutcome::Console(ConsoleError::PolledPastEnd) => {
            machine.suspend(Suspension::Interrupt, console);
            return RunOutcome::Failed(Finding::error(INPUT_ENDED));
        }
        RunOutcome::Finished
        | RunOutcome::Refused(_)
        | RunOutcome::Failed(_)
        | RunOutcome::Console(_) => {}
    }
    outcome
}

/// Calls [`Machine::run`] over and over, and does what each [`Stop`] asks for.
fn serve(
    machine: &mut dyn Machine,
    mut watcher: Option<Watcher<'_>>,
    console: &mut dyn Console,
) -> Result<RunOutcome, ConsoleError> {
    let mut steps: u32 = 0;
    loop {
        match machine.run(console) {
            Stop::Finished => return Ok(RunOutcome::Finished),
            Stop::Failed(error) => return Ok(RunOutcome::Failed(error)),
            Stop::Yield => console.poll_interrupt()?,
            Stop::Checkpoint => console.checkpoint()?,
            Stop::Wait(time) => console.wait(time)?,
            Stop::WantsLine => machine.answer(read_line_answer(console)?),
            Stop::WantsKey(timeout) => machine.answer(read_key_answer(console, timeout)?),
            Stop::Step(position) => {
                steps = steps.wrapping_add(1);
                if steps.is_multiple_of(STEPS_PER_CHECK) {
                    console.poll_interrupt()?;
                }
                if let Some(watcher) = &mut watcher
                    && watcher(&position, machine, console).is_break()
                {
                    return Ok(RunOutcome::Paused(position));
                }
            }
        }
    }
}

/// The end of input is no error here: the machine reports it, in its own words.
fn read_line_answer(console: &mut dyn Console) -> Result<Answer, ConsoleError> {
    match console.read_answer() {
        Ok(line) => Ok(Answer::Line(line)),
        Err(ConsoleError::EndOfInput) => Ok(Answer::Nothing),
        Err(error) => Err(error),
    }
}

/// As [`read_line_answer`], for a key.
fn read_key_answer(
    console: &mut dyn Console,
    timeout: Option<Duration>,
) -> Result<Answer, ConsoleError> {
    match console.read_key(timeout) {
        Ok(Some(key)) => Ok(Answer::Key(key)),
        Ok(None) | Err(ConsoleError::EndOfInput) => Ok(Answer::Nothing),
        Err(error) => Err(error),
    }
}
