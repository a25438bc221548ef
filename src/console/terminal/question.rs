//! The REPL's questions, which take yes or no.

use super::editor::{LineEditor, Typed};
use super::scrolling::CURSOR_UP;
use crate::console::output::window;
use crate::console::{ConsoleError, Output};
use crate::diagnostic::{printable, wrapped};
use crate::frontend::Reply;

/// Yes, no, and quit.
const ANSWER_KEYS: &str = "ynq";

/// Asks a question whose answer ends in Enter.
pub fn ask_for_line(question: &str, editor: &mut LineEditor, output: &mut Output) -> Reply {
    _ = output.flush();
    let answer = match editor.pasted.next_line_among(&["y", "yes", "n", "no"]) {
        Some(pasted) => Ok(pasted),
        None => editor.read_plain(&prompt(question, "y/n")),
    };
    reply(answer, editor)
}

/// Asks one of a series of questions, which one key answers or ends.
pub fn ask_for_key(question: &str, editor: &mut LineEditor, output: &mut Output) -> Reply {
    _ = output.flush();
    let prompt = prompt(question, "y/n/q");
    let answer = match editor.pasted.next_line_among(&["y", "yes", "n", "no", "q"]) {
        Some(pasted) => Ok(pasted),
        None => match editor.read_key_or_line(&prompt, ANSWER_KEYS) {
            Ok(Typed::Key(key)) => {
                // The editor has not shown it.
                let last_row = prompt.lines().next_back().unwrap_or_default();
                output.print(&format!("{CURSOR_UP}{last_row}{key}\n"));
                Ok(key.to_string())
            }
            Ok(Typed::Line(line)) => Ok(line),
            Err(error) => Err(error),
        },
    };
    match answer {
        Ok(answer) if answer.trim().eq_ignore_ascii_case("q") => Reply::Neither,
        answer => reply(answer, editor),
    }
}

fn prompt(question: &str, choices: &str) -> String {
    const ROOM_FOR_ANSWER: usize = 4;
    let (columns, _) = window();
    let question = format!("{} ({choices})", printable(question));
    wrapped(&question, Some(columns.saturating_sub(ROOM_FOR_ANSWER))) + " "
}

/// A line that is no answer is put back, to be the next command.
fn reply(answer: Result<String, ConsoleError>, editor: &mut LineEditor) -> Reply {
    let answer = match answer {
        Ok(answer) => answer,
        Err(ConsoleError::Interrupt) => return Reply::Neither,
        Err(_) => return Reply::Nobody,
    };
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => Reply::Yes,
        "n" | "no" => Reply::No,
        _ => {
            editor.pasted.unread(answer);
            Reply::Neither
        }
    }
}
