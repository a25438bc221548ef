//! INPUT and READ.

use std::collections::VecDeque;

use super::numbers::Numbers;
use super::{Context, State, StopReason};
use crate::basic::compile::Value;
use crate::basic::dialect::Dialect;
use crate::basic::fault::{Fault, Message};
use crate::basic::fields;
use crate::basic::gw::{codepage, number::parse_item};
use crate::basic::number::parse_prefix;
use crate::basic::syntax::ast::Type;
use crate::basic::syntax::mend_number;
use crate::diagnostic::{abridged, counted};
use crate::machine::Host;
use crate::machine::INPUT_ENDED;

/// The progress of one INPUT statement.
#[derive(Default)]
pub struct Keyboard {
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

impl Keyboard {
    pub fn supply(&mut self, line: Option<String>) {
        self.reply = line.map_or(Reply::EndOfInput, Reply::Line);
    }

    pub fn reset(&mut self) {
        *self = Self::default();
    }
}

impl State {
    /// Fills the variable at `position` among those of an INPUT, whose types are `kinds`. A line
    /// is taken whole or not at all, but earlier lines stay taken.
    pub(super) fn input(
        &mut self,
        dst: Value,
        kinds: &[Type],
        position: u32,
        n: &mut Numbers,
        host: &mut dyn Host,
    ) -> Result<(), StopReason> {
        match std::mem::take(&mut self.keyboard.reply) {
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
                self.keyboard.items.extend(items.into_iter().map(str::to_owned));
            }
        }
        let Some(item) = self.keyboard.items.pop_front() else {
            return Err(self.ask(if position == 0 { "? " } else { "?? " }, host));
        };
        match dst.kind {
            Type::Text => _ = self.strings.set(dst.reg, item.chars())?,
            _ => n[dst.reg] = parse_prefix(&item).unwrap_or_default(),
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
        if !self.keyboard.items.is_empty() {
            self.print("!EXTRA INPUT IGNORED\n", host);
        }
    }

    pub(super) fn read(
        &mut self,
        dst: Value,
        n: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        let image = context.image;
        let Some(item) = image.data.get(self.next_item) else {
            let cause = format!(
                "READ wants more, but the program's DATA has only {}",
                counted(image.data.len(), "item")
            );
            return Err(Message::OutOfData.because(cause));
        };
        let (text, (line, _)) = (&item.text, item.place);
        let no_number = |message: Message| {
            message.because(format!(
                "READ wants a number, but the DATA in line {line} gives \"{}\"",
                abridged(text)
            ))
        };
        match (image.dialect, dst.kind) {
            (Dialect::Vintage, Type::Text) => _ = self.strings.set(dst.reg, text.chars())?,
            (Dialect::Gw, Type::Text) => {
                _ = self.strings.set(dst.reg, codepage::encode(text).into_iter().map(char::from))?
            }
            (Dialect::Vintage, _) => {
                let number = parse_prefix(text).or_else(|| parse_prefix(&mend_number(text)));
                n[dst.reg] = number.ok_or_else(|| no_number(Message::TypeMismatch))?;
            }
            (Dialect::Gw, _) => {
                let number = parse_item(text).or_else(|| parse_item(&mend_number(text)));
                self.set_fitted(
                    dst,
                    number.ok_or_else(|| no_number(Message::BadData(line)))?,
                    n,
                    context.host,
                )?;
            }
        }
        self.next_item += 1;
        Ok(())
    }
}
