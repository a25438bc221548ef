//! Runs a machine against a console, meeting each need that it stops for.

use std::ops::ControlFlow;

use super::{Console, ConsoleError};
use crate::diagnostic::Finding;
use crate::machine::{Answer, INPUT_ENDED, Machine, Position, Start, Stop, Suspension};

/// A watched run checks for Ctrl-C after this many steps.
const STEPS_PER_CHECK: u32 = 100;

/// How a run ended.
#[derive(Debug)]
pub enum RunOutcome {
    Finished,
    /// Before it began, for reasons that the caller is to report.
    Refused(Vec<Finding>),
    /// In an error, likewise.
    Failed(Finding),
    /// At a step where the watcher asked it to.
    Paused(Position),
    Console(ConsoleError),
}

/// Decides at each step of a watched run whether it goes on.
pub type Watcher<'a> =
    &'a mut dyn FnMut(&Position, &dyn Machine, &mut dyn Console) -> ControlFlow<()>;

/// Starts some work on a machine, and sees it to its end.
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
            Stop::WantsLine => machine.answer(or_nothing(console.read_answer().map(Answer::Line))?),
            Stop::WantsKey(patience) => {
                machine.answer(or_nothing(
                    console.read_key(patience).map(|key| key.map_or(Answer::Nothing, Answer::Key)),
                )?);
            }
            Stop::Step(position) => {
                steps = steps.wrapping_add(1);
                if steps.is_multiple_of(STEPS_PER_CHECK) {
                    console.poll_interrupt()?;
                }
                if watcher
                    .as_mut()
                    .is_some_and(|watcher| watcher(&position, machine, console).is_break())
                {
                    return Ok(RunOutcome::Paused(position));
                }
            }
        }
    }
}

/// The end of input is for the machine to report, in its own words.
fn or_nothing(answer: Result<Answer, ConsoleError>) -> Result<Answer, ConsoleError> {
    answer.or_else(
        |error| if error == ConsoleError::EndOfInput { Ok(Answer::Nothing) } else { Err(error) },
    )
}
