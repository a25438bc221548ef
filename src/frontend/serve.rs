//! The one loop that waits: it meets each need of a dialogue from a console.

use super::{Console, ConsoleError, Dialogue, Input, Need};

/// Serves a dialogue until it is over, or until the console fails.
///
/// Each need is exactly one call on the console. Stored transcripts count those calls.
pub fn serve(dialogue: &mut dyn Dialogue, console: &mut dyn Console) -> Result<(), ConsoleError> {
    let mut input = Input::Nothing;
    loop {
        let result = match dialogue.resume(input, console) {
            Need::Command(prompt) => console.read_command(&prompt).map(Input::Line),
            Need::Confirmation { question, takes_one_key: false } => {
                Ok(console.confirm(&question).into())
            }
            Need::Confirmation { question, takes_one_key: true } => {
                Ok(console.confirm_by_key(&question).into())
            }
            Need::Line => console.read_answer().map(Input::Line),
            Need::Key(timeout) => {
                console.read_key(timeout).map(|key| key.map_or(Input::Nothing, Input::Key))
            }
            Need::Wait(time) => console.wait(time).map(|()| Input::Nothing),
            Need::Yield => console.poll_interrupt().map(|()| Input::Nothing),
            Need::Checkpoint => console.checkpoint().map(|()| Input::Nothing),
            Need::Exit => return Ok(()),
        };
        input = match result.or_else(|error| error.as_input().ok_or(error)) {
            Ok(input) => input,
            Err(error) => {
                dialogue.abandon(console);
                return Err(error);
            }
        };
    }
}
