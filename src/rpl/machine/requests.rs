//! Meets what commands ask of the world.

use std::rc::Rc;
use std::time::Duration;

use super::Rpl;
use crate::decimal::effort;
use crate::diagnostic::printable_rows;
use crate::machine::INPUT_ENDED;
use crate::machine::{Answer, Host, Key, Panel, Stop};
use crate::rpl::charset::encode;
use crate::rpl::error::{INTERRUPTED, Outcome};
use crate::rpl::object::{Object, Op, Question, Real};
use crate::rpl::random::Generator;
use crate::rpl::vm::{Failure, Request};

const SCREEN_LINES: usize = 7;
/// KEY looks for a key this long, which also paces a game's loop.
const GLANCE: Duration = Duration::from_millis(10);
/// The rows of the keyboard, with each key by its letter, digit or sign. `_` has none.
const KEYS: [&str; 9] =
    ["ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "\rYZ_\x7f", "_789/", "_456*", "_123-", "_0. +"];
const OTHER_KEYS: [(char, char); 6] =
    [('↑', 'K'), ('←', 'P'), ('↓', 'Q'), ('→', 'R'), ('\n', '\r'), ('\x08', '\x7f')];

/// Ten times the row, and the column.
fn key_code(pressed: char) -> Option<i64> {
    let key = OTHER_KEYS
        .iter()
        .find(|&&(other, _)| other == pressed)
        .map_or(pressed.to_ascii_uppercase(), |&(_, key)| key);
    (1..)
        .zip(KEYS)
        .find_map(|(row, keys)| Some(row * 10 + keys.find(key).filter(|_| key != '_')? as i64 + 1))
}

impl Rpl {
    pub(super) fn meet(&mut self, request: Request, host: &mut dyn Host) -> Option<Stop> {
        match request {
            Request::Display(line, text) => {
                effort::spend(text.len());
                self.screen.resize(SCREEN_LINES, String::new());
                let lines = self.screen.iter_mut().skip(line.clamp(1, SCREEN_LINES) - 1);
                lines.zip(text.split('\n')).for_each(|(line, text)| text.clone_into(line));
                host.show(&Panel::Screen { lines: self.screen.clone(), written: Some(text) });
            }
            Request::ClearScreen => {
                self.screen.clear();
                host.show(&Panel::Screen { lines: Vec::new(), written: None });
            }
            Request::Say(text) => host.print(&(printable_rows(&text) + "\n")),
            Request::Beep(tone) => {
                host.sound(tone);
                return Some(Stop::Wait(tone.length));
            }
            Request::Wait(time) => return Some(Stop::Wait(time)),
            Request::Clock(read) => {
                let reading = read(&mut self.vm, host.clock());
                self.vm.stack.extend(reading);
            }
            Request::Seed => self.vm.generator = Generator::seeded(Real::from(host.seed())),
            Request::Listing => match self.listed(0) {
                Ok(program) => {
                    // A directory is stored as it is.
                    let object =
                        if let [Op::Push(only @ Object::Directory(_))] = program.ops.as_slice() {
                            Ok(only.clone())
                        } else {
                            Object::program(program)
                        };
                    let outcome = object.and_then(|object| self.vm.push(object));
                    return self.unless_fine(outcome, host);
                }
                Err(mistakes) => {
                    self.vm.abort();
                    return self.refuse(mistakes, host).into_iter().next().map(Stop::Failed);
                }
            },
            Request::Answer(question) => return self.ask(question, host),
        }
        None
    }

    /// Stops for the answer, and takes it when it has come.
    fn ask(&mut self, question: Rc<Question>, host: &mut dyn Host) -> Option<Stop> {
        let vm = &mut self.vm;
        let code =
            if let Some(Answer::Key(Key::Press(key))) = self.answer { key_code(key) } else { None };
        let outcome = match (&*question, self.answer.take(), code) {
            (Question::Key(false), _, Some(code)) => {
                vm.push_all(&[Real::from(code).into(), Object::truth(true)])
            }
            (Question::Key(false), Some(_), None) => vm.push(Object::truth(false)),
            // After the point comes the shift, and 1 is none.
            (Question::Key(true), _, Some(code)) => vm.push(Real::scaled(code * 10 + 1, -1)),
            (Question::Dismissal, Some(_), _) => Ok(()),
            (_, Some(Answer::Nothing), _) => Err(INTERRUPTED.because(INPUT_ENDED)),
            // As on the calculator, tags in the start stay before what is typed.
            (Question::Input(start), Some(Answer::Line(line)), _) => {
                let keeps_start =
                    line.is_empty() || start.trim_end().ends_with(':') && !line.starts_with(':');
                Object::text(encode(&if keeps_start { format!("{start}{line}") } else { line }))
                    .and_then(|text| vm.push(text))
            }
            (Question::Choice(items, offered), Some(Answer::Line(line)), _) => {
                let number = if line.trim().is_empty() {
                    *offered
                } else {
                    line.trim().parse().unwrap_or(0)
                };
                let item = number.checked_sub(1).and_then(|index| items.get(index));
                vm.push_all(item.into_iter().chain([&Object::truth(item.is_some())]))
            }
            _ => {
                if matches!(*question, Question::Dismissal) && host.can_animate() {
                    host.remark("press Enter to go on");
                }
                let stop = if let Question::Key(waits) = *question {
                    Stop::WantsKey((!waits).then_some(GLANCE))
                } else {
                    Stop::WantsLine
                };
                vm.requests.push_front(Request::Answer(question));
                return Some(stop);
            }
        };
        self.unless_fine(outcome, host)
    }

    fn unless_fine(&mut self, outcome: Outcome, host: &mut dyn Host) -> Option<Stop> {
        let error = outcome.err()?;
        self.vm.abort();
        Some(self.fail(Failure { error, culprit: "", site: None }, host))
    }
}
