//! INPUT and its kin: asking for a line, and taking values from it.

use std::collections::VecDeque;
use std::time::Duration;

use super::arithmetic::parse_number;
use super::native;
use super::terminal::Terminal;
use crate::basic::fault::Message;
use crate::basic::syntax::BLANKS;
use crate::basic::syntax::ast::{Taken, Type};
use crate::basic::system::{Input, Io};
use crate::basic::vm::{Call, StopReason};
use crate::basic::words::{NativeResult, On, Value, Word, form};
use crate::diagnostic::abridged;
use crate::machine::{Answer, INPUT_ENDED};

/// The first half of ENTER, which starts the clock.
pub static ALLOW: Word = form("ENTER seconds, time, variable", "n").native(native(&On(allow)));

/// What ENTER gives for the time if the answer came too late.
const TOO_LATE: f64 = -256.0;

#[derive(Default)]
pub struct Keyboard {
    /// What came of the last wait for a line.
    pub answer: Option<Answer>,
    /// The items of a line that no variable has taken yet.
    items: VecDeque<String>,
    /// When the last ENTER began, and how many seconds it allows.
    timer: (Duration, f64),
}

impl Keyboard {
    pub fn forget(&mut self) {
        self.answer = None;
        self.items.clear();
    }

    pub fn has_items(&self) -> bool {
        !self.items.is_empty()
    }
}

fn allow(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    terminal.keyboard.timer = (call.host.clock(), call.number(0)?);
    Ok(Value::Nothing)
}

impl Terminal {
    /// The value for one variable of an INPUT.
    pub(super) fn take_input(
        &mut self,
        input: &Input,
        position: usize,
        io: &mut Io<'_>,
    ) -> NativeResult {
        let [prompt, _] = self.service.prompts;
        let kind = input.kinds.get(position).copied().unwrap_or(Type::Text);
        let is_lone_string = self.service.lone_string_takes_line && input.kinds == [Type::Text];
        match input.question.takes {
            Taken::Items if !is_lone_string => self.take_item(kind, position == 0, io),
            Taken::Items | Taken::Line => Ok(self.take_line(prompt, io)?.into()),
            Taken::LineAndEnding => Ok((self.take_line(prompt, io)? + "\r\n").into()),
            Taken::FirstCode => {
                let first = self.take_line("", io)?.chars().next().unwrap_or('\r');
                Ok((first as usize).into())
            }
            Taken::TimedItem if position == 0 => self.time_answer(input, io),
            Taken::TimedItem => {
                let line = self.keyboard.items.pop_front().unwrap_or_default();
                Ok(value_of(line, kind).unwrap_or(0.0.into()))
            }
        }
    }

    /// The line that has been typed. If there is none yet, this asks for one.
    fn take_line(&mut self, prompt: &str, io: &mut Io<'_>) -> Result<String, StopReason> {
        match self.keyboard.answer.take() {
            Some(Answer::Line(line)) => Ok(line),
            Some(Answer::Key(_) | Answer::Nothing) => {
                Err(Message::EndOfInput.because(INPUT_ENDED).into())
            }
            None => {
                self.paper.write(prompt);
                self.send(io);
                Err(StopReason::WantsLine)
            }
        }
    }

    /// The next item, as a value of a type. It asks for a line if no item is left.
    pub(super) fn take_item(
        &mut self,
        kind: Type,
        is_first: bool,
        io: &mut Io<'_>,
    ) -> NativeResult {
        if !self.keyboard.has_items() {
            let [first_prompt, further_prompt] = self.service.prompts;
            let line = self.take_line(if is_first { first_prompt } else { further_prompt }, io)?;
            self.keyboard.items = split(&line);
        }
        let item = self.keyboard.items.pop_front().unwrap_or_default();
        let shown = abridged(&item);
        value_of(item, kind).ok_or_else(|| {
            self.keyboard.forget();
            self.matrices.forget_input();
            let wanted = if kind == Type::Integer { "an integer" } else { "a number" };
            let fault = Message::NotANumber.because(format!("\"{shown}\" is not {wanted}"));
            if io.traps_errors { fault.into() } else { StopReason::RepeatLine(fault) }
        })
    }

    /// Waits for the answer to ENTER, and gives the seconds that it took. They are negative if it
    /// is no number where one is wanted.
    fn time_answer(&mut self, input: &Input, io: &mut Io<'_>) -> NativeResult {
        let line = self.take_line("", io)?;
        let is_bad = input.kinds.last() != Some(&Type::Text) && parse_number(&line).is_none();
        self.keyboard.items = [line].into();
        let (asked_at, allowed) = self.keyboard.timer;
        let seconds = io.host.clock().saturating_sub(asked_at).as_secs() as f64;
        let time = if seconds > allowed {
            TOO_LATE
        } else if is_bad {
            -seconds.max(1.0)
        } else {
            seconds
        };
        Ok(time.into())
    }
}

/// An item as a value of a type, if it is one.
fn value_of(item: String, kind: Type) -> Option<Value> {
    if kind == Type::Text {
        return Some(item.into());
    }
    let x = parse_number(&item)?;
    (kind != Type::Integer || x.nearest.fract() == 0.0).then(|| x.into())
}

/// The items of an answer. Unlike those of DATA, they keep the blanks at their ends.
fn split(line: &str) -> VecDeque<String> {
    let mut items: VecDeque<String> = VecDeque::new();
    let mut rest = Some(line);
    while let Some(text) = rest {
        let text = text.trim_start_matches(BLANKS);
        let (quoted, after) = match text.strip_prefix('"') {
            Some(inside) => inside.split_once('"').unwrap_or((inside, "")),
            None => ("", text),
        };
        let (bare, others) = after.split_once(',').unzip();
        let item = if text.starts_with('"') { quoted } else { bare.unwrap_or(after) };
        items.push_back(item.to_owned());
        rest = others;
    }
    items
}
