//! PRINT and INPUT, which the dialect's system does, and READ.

use super::numbers::Numbers;
use super::{Context, State, StopReason};
use crate::basic::compile::{Image, TypedReg};
use crate::basic::dialect::Dialect;
use crate::basic::fault::{Fault, Message};
use crate::basic::rules::Rules;
use crate::basic::syntax::ast::Type;
use crate::basic::syntax::normalise_number;
use crate::basic::system::{Input, Io, Printed};
use crate::basic::words::Value;
use crate::diagnostic::{abridged, counted};
use crate::machine::Host;

impl State {
    pub(super) fn io<'a>(&'a mut self, host: &'a mut dyn Host) -> Io<'a> {
        self.progress += 1;
        Io { host, meter: &mut self.meter, traps_errors: self.trap.is_set() }
    }

    pub(super) fn print(
        &mut self,
        item: Printed<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        context.system.print(item, &mut self.io(context.host))
    }

    pub(super) fn print_register(
        &mut self,
        x: TypedReg,
        numbers: &Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        if x.kind == Type::Text {
            let text: String = self.strings.get(x.reg).iter().collect();
            self.print(Printed::Text(&text), context)
        } else {
            let (x, kind) = numbers.get_typed(x);
            self.print(Printed::Number(x, kind), context)
        }
    }

    pub(super) fn begin_input(
        &mut self,
        input: &Input,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let outcome = context.system.begin_input(input, &mut self.io(context.host));
        self.repeat_if_waiting(outcome)
    }

    pub(super) fn input_item(
        &mut self,
        dst: TypedReg,
        input: &Input,
        position: usize,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let outcome = context.system.input_item(input, position, &mut self.io(context.host));
        let value = self.repeat_if_waiting(outcome)?;
        Ok(self.set_result(dst, value, numbers, context)?)
    }

    pub(super) fn end_input(&mut self, context: &mut Context<'_>) {
        context.system.end_input(&mut self.io(context.host));
    }

    pub(super) fn read_data(
        &mut self,
        dst: TypedReg,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), Fault> {
        let value = self.next_data(dst.kind, context.image, context.dialect)?;
        self.set_result(dst, value, numbers, context)?;
        self.next_data_item += 1;
        Ok(())
    }

    /// The item that READ takes next, for a variable of a type.
    #[inline]
    pub(super) fn next_data(
        &self,
        kind: Type,
        image: &Image,
        dialect: &Dialect,
    ) -> Result<Value, Fault> {
        let Some(item) = image.data.get(self.next_data_item) else {
            let items = counted(image.data.len(), "item");
            let cause = format!("READ wants more, but the program's DATA has only {items}");
            return Err(Message::OutOfData.because(cause));
        };
        let text = &item.text;
        if item.has_stray_text && dialect.rules.blames_data_for_bad_item {
            let line = item.position.line;
            let cause = format!("in the DATA of line {line}, text follows a closing quote");
            return Err(Message::SyntaxIn(line).because(cause));
        }
        if kind == Type::Text {
            let encoded = || text.chars().map(dialect.characters.encode).collect();
            return Ok(Value::Text(item.characters.get_or_init(encoded).clone()));
        }
        let parse = dialect.numbers.parse_item;
        match *item.number.get_or_init(|| parse(text).or_else(|| parse(&normalise_number(text)))) {
            Some(x) => Ok(Value::Number(x, kind)),
            None => Err(not_a_number(text, item.position.line, &dialect.rules)),
        }
    }
}

fn not_a_number(item: &str, line: u32, rules: &Rules) -> Fault {
    let message =
        if rules.blames_data_for_bad_item { Message::SyntaxIn(line) } else { Message::NotANumber };
    let item = abridged(item);
    message.because(format!("READ wants a number, but the DATA in line {line} gives \"{item}\""))
}
