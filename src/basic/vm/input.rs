//! Vintage BASIC's INPUT, and READ.

use std::collections::VecDeque;

use super::numbers::Numbers;
use super::{Context, State, StopReason};
use crate::basic::compile::TypedReg;
use crate::basic::dialect::Dialect;
use crate::basic::fault::{Fault, Message};
use crate::basic::fields;
use crate::basic::gw::{codepage, number::parse_item};
use crate::basic::number::parse_prefix;
use crate::basic::syntax::ast::Type;
use crate::basic::syntax::normalise_number;
use crate::diagnostic::{abridged, counted};
use crate::machine::{Host, INPUT_ENDED};

/// The progress of one INPUT statement.
#[derive(Default)]
pub struct InputState {
    /// Items of an accepted line that no variable has taken yet.
    items: VecDeque<String>,
    reply: Reply,
}

#[derive(Default)]
enum Reply {
    #[default]
    NotAsked,
    Line(String),
    EndOfInput,
}

impl InputState {
    pub fn supply_line(&mut self, line: Option<String>) {
        self.reply = line.map_or(Reply::EndOfInput, Reply::Line);
    }

    pub fn reset(&mut self) {
        *self = Self::default();
    }
}

impl State {
    /// Fills the variable at `position` among those of an INPUT, whose types are `kinds`. A line
    /// is taken whole or not at all, but earlier lines stay taken.
    pub(super) fn input_item(
        &mut self,
        dst: TypedReg,
        kinds: &[Type],
        position: u32,
        numbers: &mut Numbers,
        host: &mut dyn Host,
    ) -> Result<(), StopReason> {
        match std::mem::take(&mut self.input.reply) {
            Reply::NotAsked => {}
            Reply::EndOfInput => {
                return Err(Message::EndOfInput.because(INPUT_ENDED).into());
            }
            Reply::Line(line) => {
                let items = fields::split(&line);
                let mut pairs = kinds.iter().skip(position as usize).zip(&items);
                if pairs.any(|(&kind, item)| kind == Type::Number && parse_prefix(item).is_none()) {
                    return Err(self.ask("!NUMBER EXPECTED - RETRY INPUT LINE\n? ", host));
                }
                self.input.items.extend(items.into_iter().map(str::to_owned));
            }
        }
        let Some(item) = self.input.items.pop_front() else {
            return Err(self.ask(if position == 0 { "? " } else { "?? " }, host));
        };
        if dst.kind == Type::Text {
            self.strings.set(dst.reg, item.chars())?;
        } else {
            // The item was found to be a number when its line was accepted.
            numbers[dst.reg] = parse_prefix(&item).unwrap_or(0.0);
        }
        Ok(())
    }

    /// Prompts, and steps back so that the same instruction takes the answer.
    fn ask(&mut self, prompt: &str, host: &mut dyn Host) -> StopReason {
        self.print(prompt, host);
        self.pc -= 1;
        StopReason::WantsLine
    }

    pub(super) fn end_input(&mut self, host: &mut dyn Host) {
        if !self.input.items.is_empty() {
            self.print("!EXTRA INPUT IGNORED\n", host);
        }
    }

    pub(super) fn read_data(
        &mut self,
        dst: TypedReg,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        let image = context.image;
        let Some(item) = image.data.get(self.next_data_item) else {
            let items = counted(image.data.len(), "item");
            let cause = format!("READ wants more, but the program's DATA has only {items}");
            return Err(Message::OutOfData.because(cause));
        };
        let text = &item.text;
        let line = item.position.line;
        match image.dialect {
            Dialect::Vintage if dst.kind == Type::Text => {
                self.strings.set(dst.reg, text.chars())?;
            }
            Dialect::Vintage => {
                let number = parse_prefix(text).or_else(|| parse_prefix(&normalise_number(text)));
                numbers[dst.reg] =
                    number.ok_or_else(|| not_a_number(Message::TypeMismatch, text, line))?;
            }
            Dialect::Gw if dst.kind == Type::Text => {
                self.strings.set(dst.reg, codepage::encode(text).into_iter().map(char::from))?;
            }
            Dialect::Gw => {
                let number = parse_item(text).or_else(|| parse_item(&normalise_number(text)));
                let number =
                    number.ok_or_else(|| not_a_number(Message::BadData(line), text, line))?;
                self.set_fitted(dst, number, numbers, context.host)?;
            }
        }
        self.next_data_item += 1;
        Ok(())
    }
}

fn not_a_number(message: Message, item: &str, line: u32) -> Fault {
    let item = abridged(item);
    message.because(format!("READ wants a number, but the DATA in line {line} gives \"{item}\""))
}
