//! Runs a machine against a console, meeting each need that it stops for.

use std::ops::ControlFlow;

use super::{Console, Cut};
use crate::diagnostic::Finding;
use crate::machine::{Answer, INPUT_ENDED, Machine, Position, Start, Stop, Suspension};

/// A watched run checks for Ctrl-C after this many steps.
const STEPS_PER_CHECK: u32 = 100;

/// How a run ended.
#[derive(Debug)]
pub enum Ending {
    Finished,
    /// Before it began, for reasons that the caller is to report.
    Refused(Vec<Finding>),
    /// In an error, likewise.
    Failed(Finding),
    /// At a step where the watcher asked it to.
    Paused(Position),
    Cut(Cut),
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
) -> Ending {
    let ending = match machine.start(start, watcher.is_some(), console) {
        Ok(()) => serve(machine, watcher, console).unwrap_or_else(Ending::Cut),
        Err(errors) => Ending::Refused(errors),
    };
    match &ending {
        Ending::Paused(_) => machine.suspend(Suspension::Debugger, console),
        Ending::Cut(Cut::Interrupt) => machine.suspend(Suspension::Interrupt, console),
        Ending::Cut(Cut::Starved) => {
            machine.suspend(Suspension::Interrupt, console);
            return Ending::Failed(Finding::error(INPUT_ENDED));
        }
        Ending::Finished | Ending::Refused(_) | Ending::Failed(_) | Ending::Cut(_) => {}
    }
    ending
}

fn serve(
    machine: &mut dyn Machine,
    mut watcher: Option<Watcher<'_>>,
    console: &mut dyn Console,
) -> Result<Ending, Cut> {
    let mut steps: u32 = 0;
    loop {
        match machine.run(console) {
            Stop::Finished => return Ok(Ending::Finished),
            Stop::Failed(error) => return Ok(Ending::Failed(error)),
            Stop::Yield => console.check_in()?,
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
                    console.check_in()?;
                }
                if watcher
                    .as_mut()
                    .is_some_and(|watcher| watcher(&position, machine, console).is_break())
                {
                    return Ok(Ending::Paused(position));
                }
            }
        }
    }
}

/// The end of input is for the machine to report, in its own words.
fn or_nothing(answer: Result<Answer, Cut>) -> Result<Answer, Cut> {
    answer.or_else(|cut| if cut == Cut::EndOfInput { Ok(Answer::Nothing) } else { Err(cut) })
}
