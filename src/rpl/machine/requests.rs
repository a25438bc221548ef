//! Serves the requests that commands make of the host.

use std::rc::Rc;
use std::time::Duration;

use super::Rpl;
use super::screen::LINES;
use crate::decimal::effort;
use crate::diagnostic::printable_rows;
use crate::machine::INPUT_ENDED;
use crate::machine::{Answer, Host, Key, Panel, Stop};
use crate::rpl::charset::encode;
use crate::rpl::error::{INTERRUPTED, Outcome};
use crate::rpl::object::{InputRequest, Object, Op, Real};
use crate::rpl::random::Generator;
use crate::rpl::vm::{Request, UncaughtError, Vm};

/// KEY looks for a key this long, which also paces a game's loop.
const KEY_POLL_TIME: Duration = Duration::from_millis(10);
/// The rows of the keyboard, with each key by its letter, digit or symbol.
const KEY_ROWS: [&str; 9] =
    ["ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "\rYZ_\x7f", "_789/", "_456*", "_123-", "_0. +"];
/// In `KEY_ROWS`, a key that no character presses.
const UNMAPPED_KEY: char = '_';
/// Other characters that press a key, each with that key's character in `KEY_ROWS`.
const KEY_ALIASES: [(char, char); 6] =
    [('↑', 'K'), ('←', 'P'), ('↓', 'Q'), ('→', 'R'), ('\n', '\r'), ('\x08', '\x7f')];

/// The code of the key that an answer presses: ten times its row, plus its column.
fn key_code(answer: &Answer) -> Option<i64> {
    let &Answer::Key(Key::Press(pressed)) = answer else { return None };
    let key = match KEY_ALIASES.iter().find(|&&(alias, _)| alias == pressed) {
        Some(&(_, key)) => key,
        None => pressed.to_ascii_uppercase(),
    };
    if key == UNMAPPED_KEY {
        return None;
    }
    for (row, keys) in (1..).zip(KEY_ROWS) {
        if let Some(index) = keys.find(key) {
            return Some(row * 10 + index as i64 + 1);
        }
    }
    None
}

/// Pushes what an answer gives the program. `None` means that the request still waits.
fn accept_answer(vm: &mut Vm, request: &InputRequest, answer: Answer) -> Option<Outcome> {
    Some(match (request, &answer) {
        (InputRequest::PollKey, _) => match key_code(&answer) {
            Some(code) => vm.push_all(&[Real::from(code).into(), Object::truth(true)]),
            None => vm.push(Object::truth(false)),
        },
        (InputRequest::Dismissal, _) => Ok(()),
        (_, Answer::Nothing) => Err(INTERRUPTED.because(INPUT_ENDED)),
        // The digit after the point is the shift key, and 1 means none.
        (InputRequest::WaitForKey, _) => vm.push(Real::scaled(key_code(&answer)? * 10 + 1, -1)),
        (InputRequest::Line { initial }, Answer::Line(line)) => accept_line(vm, initial, line),
        (InputRequest::Choice { items, offered }, Answer::Line(line)) => {
            accept_choice(vm, items, *offered, line)
        }
        (InputRequest::Line { .. } | InputRequest::Choice { .. }, _) => return None,
    })
}

fn accept_line(vm: &mut Vm, initial: &str, line: &str) -> Outcome {
    // As on the calculator, tags in the initial text stay before what is typed.
    let keeps_initial =
        line.is_empty() || initial.trim_end().ends_with(':') && !line.starts_with(':');
    let text = if keeps_initial { format!("{initial}{line}") } else { line.to_owned() };
    vm.push(Object::text(encode(&text))?)
}

/// Pushes the chosen item and 1, or only 0 if the line names no item.
fn accept_choice(vm: &mut Vm, items: &[Object], offered: usize, line: &str) -> Outcome {
    let line = line.trim();
    let number = if line.is_empty() { offered } else { line.parse().unwrap_or(0) };
    match number.checked_sub(1).and_then(|index| items.get(index)) {
        Some(item) => vm.push_all([item, &Object::truth(true)]),
        None => vm.push(Object::truth(false)),
    }
}

impl Rpl {
    /// Serves a request, and gives the stop that it needs, if any.
    pub(super) fn serve(&mut self, request: Request, host: &mut dyn Host) -> Option<Stop> {
        match request {
            Request::Display(line, text) => self.display(line, text, host),
            Request::ClearScreen | Request::LeaveScreen => {
                self.screen = matches!(request, Request::ClearScreen).then(Vec::new);
                host.show(&Panel::Screen { lines: Vec::new(), written: None });
            }
            Request::Print(text) => host.print(&(printable_rows(&text) + "\n")),
            Request::Beep(tone) => {
                host.sound(tone);
                return Some(Stop::Wait(tone.length));
            }
            Request::Wait(time) => return Some(Stop::Wait(time)),
            Request::Clock(read) => {
                if let Some(reading) = read(&mut self.vm, host.clock()) {
                    self.vm.stack.push(reading);
                }
            }
            Request::Seed => self.vm.generator = Generator::seeded(Real::from(host.seed())),
            Request::Listing => return self.push_listing(host),
            Request::Input(request) => return self.serve_input(request, host),
        }
        None
    }

    /// Writes a text on the screen, from a line on.
    fn display(&mut self, first_line: usize, text: String, host: &mut dyn Host) {
        effort::spend(text.len());
        let screen = self.screen.get_or_insert_default();
        screen.resize(LINES, String::new());
        let lines = screen.iter_mut().skip(first_line.clamp(1, LINES) - 1);
        for (line, new) in lines.zip(text.split('\n')) {
            new.clone_into(line);
        }
        host.show(&Panel::Screen { lines: screen.clone(), written: Some(text) });
    }

    /// Pushes the listing as a program, or as the directory that it is.
    fn push_listing(&mut self, host: &mut dyn Host) -> Option<Stop> {
        let program = match self.parse_listing(0) {
            Ok(program) => program,
            Err(findings) => {
                self.vm.abort();
                self.report_invalid_syntax(host);
                return findings.into_iter().next().map(Stop::Failed);
            }
        };
        let outcome = if let [Op::Push(only @ Object::Directory(_))] = program.ops.as_slice() {
            self.vm.push(only.clone())
        } else {
            Object::program(program).and_then(|object| self.vm.push(object))
        };
        self.stop_on_error(outcome, host)
    }

    /// Takes the answer if one has come. Otherwise the request stays queued, and the run stops to
    /// ask for one.
    fn serve_input(&mut self, request: Rc<InputRequest>, host: &mut dyn Host) -> Option<Stop> {
        if let Some(answer) = self.answer.take()
            && let Some(outcome) = accept_answer(&mut self.vm, &request, answer)
        {
            return self.stop_on_error(outcome, host);
        }
        if matches!(*request, InputRequest::Dismissal) && host.is_attended() {
            host.remark("press Enter to go on");
        }
        let stop = match *request {
            InputRequest::PollKey => Stop::WantsKey(Some(KEY_POLL_TIME)),
            InputRequest::WaitForKey => Stop::WantsKey(None),
            InputRequest::Line { .. } | InputRequest::Dismissal | InputRequest::Choice { .. } => {
                Stop::WantsLine
            }
        };
        self.vm.requests.push_front(Request::Input(request));
        Some(stop)
    }

    /// An error in serving a request ends the program, and IFERR does not catch it.
    fn stop_on_error(&mut self, outcome: Outcome, host: &mut dyn Host) -> Option<Stop> {
        let Err(error) = outcome else { return None };
        self.vm.abort();
        Some(self.report_error(UncaughtError { error, culprit: "", location: None }, host))
    }
}
