//! The instructions that only GW-BASIC compiles to. `on_error` has its trapping of errors.

use super::execute::return_without_gosub;
use super::numbers::Numbers;
use super::{Context, State, StopReason, Vm};
use crate::basic::compile::{Address, Control, TableIndex, TypedReg};
use crate::basic::fault::Fault;
use crate::basic::gw::number::resolve_val_type;
use crate::basic::gw::{Argument, Call, Computer, calculate, fit, result_type};
use crate::basic::syntax::ast::{Operator, Type};
use crate::machine::Host;

/// Each of these instructions takes as long as this many jumps of the dispatch loop.
const INSTRUCTION_COST: i64 = 2;
/// A call of a native takes as long as this many more.
pub(super) const NATIVE_COST: i64 = 30;

impl State {
    #[inline]
    pub(super) fn calculate(
        &mut self,
        dst: TypedReg,
        operator: Operator,
        a: TypedReg,
        b: TypedReg,
        numbers: &mut Numbers,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        self.spent += INSTRUCTION_COST;
        let x = numbers.get(a);
        let y = numbers.get(b);
        let kind = result_type(operator, resolve_val_type(x, a.kind), resolve_val_type(y, b.kind));
        let result =
            calculate(operator, x, y, kind).or_else(|error| self.computer.recover(error, host))?;
        numbers.set(dst, result);
        Ok(())
    }

    #[inline]
    pub(super) fn convert(
        &mut self,
        dst: TypedReg,
        x: f64,
        numbers: &mut Numbers,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        self.spent += INSTRUCTION_COST;
        self.set_fitted(dst, x, numbers, host)
    }

    /// Sets a register to a number, rounded and checked as the register's type requires.
    pub(super) fn set_fitted(
        &mut self,
        dst: TypedReg,
        x: f64,
        numbers: &mut Numbers,
        host: &mut dyn Host,
    ) -> Result<(), Fault> {
        let fitted = fit(x, dst.kind).or_else(|error| self.computer.recover(error, host))?;
        numbers.set(dst, fitted);
        Ok(())
    }

    #[inline]
    pub(super) fn skip_empty_loop(&mut self, start: f32, limit: f32, step: f32, to: Address) {
        self.spent += INSTRUCTION_COST;
        let is_empty = if step < 0.0 { start < limit } else { start > limit };
        if is_empty {
            self.pc = to;
        }
    }

    #[inline]
    pub(super) fn call_native(
        &mut self,
        call: TableIndex,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        self.spent += INSTRUCTION_COST + NATIVE_COST;
        let call = &context.image.natives[call];
        let mut operands = Vec::with_capacity(call.operands.len());
        for &operand in &call.operands {
            operands.push(self.argument(operand, numbers));
        }
        let outcome = (call.function)(&mut Call {
            operands: &operands,
            computer: &mut self.computer,
            host: context.host,
        });
        // A native that waits for its user is called again with the answer.
        if matches!(outcome, Err(StopReason::WantsLine | StopReason::WantsKey(_))) {
            self.pc -= 1;
        }
        match (outcome?, call.result) {
            (Argument::Number(x, _), Some(dst)) => {
                self.set_fitted(dst, x, numbers, context.host)?
            }
            (Argument::Text(codes), Some(dst)) => {
                self.strings.set(dst.reg, codes.into_iter().map(char::from))?;
            }
            (Argument::Nothing, _) | (_, None) => {}
        }
        if self.computer.notes.is_empty() { Ok(()) } else { Err(StopReason::Notes) }
    }

    /// The value of a native's operand.
    #[inline]
    fn argument(&self, operand: Option<TypedReg>, numbers: &Numbers) -> Argument {
        let Some(operand) = operand else { return Argument::Nothing };
        if operand.kind == Type::Text {
            Argument::Text(self.strings.get(operand.reg).iter().map(|&code| code as u8).collect())
        } else {
            let x = numbers.get(operand);
            Argument::Number(x, resolve_val_type(x, operand.kind))
        }
    }

    pub(super) fn control(
        &mut self,
        control: Control,
        context: &Context<'_>,
    ) -> Result<(), StopReason> {
        self.spent += INSTRUCTION_COST;
        let image = context.image;
        match control {
            Control::Erase { kind, array } => {
                let erased = self.arrays.erase(kind, array, context.symbols)?;
                self.strings.release(erased.chars);
                // Only an array that is erased can be made again, so this accounts for both.
                self.add_effort(erased.elements);
            }
            Control::OptionBase(base) => self.arrays.set_base(base)?,
            Control::Retype(types) => {
                let types = image.default_types[types];
                if types != context.symbols.default_types {
                    return Err(StopReason::Retype(types));
                }
            }
            Control::Run(line) => return Err(StopReason::Run(line)),
            Control::DropReturn => {
                self.returns.pop().ok_or_else(return_without_gosub)?;
            }
            Control::OnError(line) => self.set_error_handler(line, image)?,
            Control::Resume => self.resume(image)?,
            Control::ResumeNext => self.resume_next(image)?,
            Control::EndHandling => {
                self.end_handling()?;
            }
        }
        Ok(())
    }
}

impl Vm {
    /// GW-BASIC's display, keyboard and sound.
    pub fn computer(&mut self) -> &mut Computer {
        &mut self.state.computer
    }

    /// CLEAR: forgets everything but the screen and the keyboard.
    pub fn clear(&mut self) {
        let computer = std::mem::take(&mut *self.state.computer).cleared();
        *self = Self::default();
        *self.state.computer = computer;
    }
}
