//! The instructions that only GW-BASIC compiles to, and its trapping of errors.

use super::numbers::Numbers;
use super::{Context, SLICE, State, StopReason, Vm};
use crate::basic::compile::{Control, Entry, Image, Op, Value};
use crate::basic::fault::{Fault, Message};
use crate::basic::gw::errors::{NO_RESUME, RESUME_WITHOUT_ERROR, error, number_of};
use crate::basic::gw::number::settled;
use crate::basic::gw::{Argument, Call, Computer, Handling, calculate, fit, result_type};
use crate::basic::program::{LineId, Point};
use crate::basic::syntax::ast::{Statement, StatementKind, Type};
use crate::machine::Host;

/// These instructions take as long as so many jumps of the dispatch loop.
const CALCULATION_COST: i64 = 2;
const NATIVE_COST: i64 = 30;
/// ERL after an error in a direct line.
const NO_LINE: u32 = 65_535;

impl State {
    pub(super) fn execute_gw(
        &mut self,
        op: Op,
        n: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        self.spent += CALCULATION_COST;
        match op {
            Op::Calculate { dst, a, b, operator } => {
                let (x, y) = (n.get(a), n.get(b));
                let result = calculate(
                    operator,
                    x,
                    y,
                    result_type(operator, settled(x, a.kind), settled(y, b.kind)),
                );
                n.set(dst, result.or_else(|trouble| self.computer.recover(trouble, context.host))?);
            }
            Op::Convert { dst, x } => self.set_fitted(dst, n.get(x), n, context.host)?,
            Op::LoadWide { dst, value } => self.set_fitted(dst, value, n, context.host)?,
            Op::SkipLoop { counter, limit, step, to } => {
                let is_empty =
                    if n[step] < 0.0 { n[counter] < n[limit] } else { n[counter] > n[limit] };
                self.pc = if is_empty { to } else { self.pc };
            }
            Op::Native { call } => self.call_native(call, n, context)?,
            Op::Control(control) => self.control(control, context)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn set_fitted(
        &mut self,
        dst: Value,
        x: f64,
        n: &mut Numbers,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        n.set(dst, fit(x, dst.kind).or_else(|trouble| self.computer.recover(trouble, host))?);
        Ok(())
    }

    fn call_native(
        &mut self,
        call: Entry,
        n: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let call = &context.image.natives[call];
        let argument = |operand: &Option<Value>| match *operand {
            None => Argument::Nothing,
            Some(Value { kind: Type::Text, reg }) => {
                Argument::Text(self.strings.get(reg).iter().map(|&code| code as u8).collect())
            }
            Some(value) => Argument::Number(n.get(value), settled(n.get(value), value.kind)),
        };
        let operands: Vec<Argument> = call.operands.iter().map(argument).collect();
        self.spent += NATIVE_COST;
        let outcome = (call.work)(&mut Call {
            operands: &operands,
            computer: &mut self.computer,
            host: context.host,
        });
        // What waits for its user runs again with the answer.
        self.pc -=
            u32::from(matches!(outcome, Err(StopReason::WantsLine | StopReason::WantsKey(_))));
        match (outcome?, call.result) {
            (Argument::Number(x, _), Some(dst)) => self.set_fitted(dst, x, n, context.host)?,
            (Argument::Text(codes), Some(dst)) => {
                _ = self.strings.set(dst.reg, codes.into_iter().map(char::from))?
            }
            _ => {}
        }
        if self.computer.notes.is_empty() { Ok(()) } else { Err(StopReason::Notes) }
    }

    fn control(&mut self, control: Control, context: &Context<'_>) -> Result<(), StopReason> {
        let image = context.image;
        match control {
            Control::Erase { kind, array } => {
                let before = self.arrays.elements();
                self.strings.release(self.arrays.erase(kind, array, context.symbols)?);
                // Only an array that is erased can be made again, so this accounts for both.
                self.exert(before - self.arrays.elements());
            }
            Control::OptionBase(base) => self.arrays.set_base(base)?,
            Control::Retype(types) if image.retypings[types] == context.symbols.default_types => {}
            Control::Retype(types) => return Err(StopReason::Retype(image.retypings[types])),
            Control::Run(line) => return Err(StopReason::Run(line)),
            Control::DropReturn => {
                self.returns.pop().ok_or_else(|| {
                    Message::ReturnWithoutGosub.because("no GOSUB is waiting for this RETURN")
                })?;
            }
            Control::OnError(line) => {
                self.computer.handler = line;
                // Within the handler, ON ERROR GOTO 0 gives up on the error.
                if let Some(Handling { fault, point }) =
                    self.computer.handling.take_if(|_| line.is_none())
                {
                    self.pc = image.address_of(&point).map_or(self.pc, |start| start + 1);
                    return Err(fault.into());
                }
            }
            Control::Resume | Control::ResumeNext | Control::EndHandling => {
                let unwanted = || error(RESUME_WITHOUT_ERROR, "no error is being handled");
                let Some(Handling { point, .. }) = self.computer.handling.take() else {
                    self.computer.handler = None;
                    return Err(unwanted().into());
                };
                self.computer.last_error.0 = 0;
                // ELSE implies a colon before it.
                let line = &point.line;
                let is_next = |it: &Statement| {
                    line.stands_apart(it) || matches!(it.kind, StatementKind::Else)
                };
                let done = match control {
                    Control::EndHandling => return Ok(()),
                    Control::ResumeNext => {
                        point.done
                            + 1
                            + line
                                .statements
                                .iter()
                                .skip(point.done + 1)
                                .take_while(|it| !is_next(it))
                                .count()
                    }
                    _ => point.done,
                };
                self.pc = image.address_of(&Point { done, ..point }).ok_or_else(unwanted)?;
                // An error that is tried again for ever makes no jump.
                self.spent += NATIVE_COST;
                if self.spent >= SLICE {
                    return Err(self.pause());
                }
            }
        }
        Ok(())
    }
}

impl Vm {
    pub fn computer(&mut self) -> &mut Computer {
        &mut self.state.computer
    }

    /// What CLEAR leaves: nothing but the screen and the keyboard.
    pub fn clear(&mut self) {
        let computer = std::mem::take(&mut *self.state.computer).cleared();
        *self = Self::default();
        *self.state.computer = computer;
    }

    /// Hands an error in the statement after `point` to the program's handler, if it has one that
    /// is free. What we lack is no error that the program could mend.
    pub fn trap(&mut self, fault: &Fault, point: Option<&Point>, image: &Image) -> Option<()> {
        let (computer, point) = (&mut self.state.computer, point?);
        let line = if let Message::BadData(line) = fault.message {
            Some(line)
        } else {
            point.line.id.number()
        };
        computer.last_error = (number_of(&fault.message), line.unwrap_or(NO_LINE));
        computer.seed_clock = None;
        let is_free = computer.handling.take().is_none()
            && !matches!(fault.message, Message::Unsupported | Message::EndOfInput);
        let handler = image.line(LineId::Numbered(computer.handler.filter(|_| is_free)?))?;
        computer.handling = Some(Handling { fault: fault.clone(), point: point.clone() });
        self.abandon_statement();
        self.state.pc = handler.start;
        Some(())
    }

    /// The error of a handler that has run off the end of the program.
    pub fn unresumed(&mut self) -> Option<Fault> {
        self.state.computer.handling.take()?;
        self.state.computer.handler = None;
        Some(error(NO_RESUME, "the error handler has reached the end without RESUME"))
    }
}
