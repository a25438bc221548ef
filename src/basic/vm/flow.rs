//! The instructions that jump, call and loop.

use super::checked::INSTRUCTION_COST;
use super::loops::NextOutcome;
use super::numbers::{Numbers, to_index};
use super::{Context, State, StopReason};
use crate::basic::compile::{Address, Reg, SymbolId, Symbols, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::limits::MAX_GOSUB_DEPTH;
use crate::basic::rules::LoopPairing;
use crate::basic::syntax::ast::Type;

impl State {
    /// Every jump counts against the slice.
    pub(super) fn jump(&mut self, to: Address) -> Result<(), StopReason> {
        self.pc = to;
        self.meter.spend_or_pause(1)
    }

    pub(super) fn push_return(&mut self, address: Address) -> Result<(), Fault> {
        if self.returns.len() >= MAX_GOSUB_DEPTH {
            let cause = format!("more than {MAX_GOSUB_DEPTH} GOSUBs are waiting for a RETURN");
            return Err(Message::OutOfMemory.because(cause));
        }
        self.returns.push(address);
        Ok(())
    }

    /// ON: moves to the selected one of the `count` jumps that follow, or past them all.
    pub(super) fn select_jump(
        &mut self,
        selector: f32,
        count: u32,
        gosub: bool,
    ) -> Result<(), Fault> {
        let after_jumps = self.pc + count;
        let choice = to_index(selector).filter(|choice| (1..=count as usize).contains(choice));
        let Some(choice) = choice else {
            self.pc = after_jumps;
            return Ok(());
        };
        if gosub {
            self.push_return(after_jumps)?;
        }
        self.pc += choice as u32 - 1;
        Ok(())
    }

    /// NEXT on a single or an integer.
    pub(super) fn next(
        &mut self,
        counter: Reg,
        loop_id: SymbolId,
        numbers: &mut Numbers,
        symbols: &Symbols,
    ) -> Result<(), StopReason> {
        match self.loops.step(loop_id, counter, numbers) {
            NextOutcome::Repeat(body) => self.jump(body),
            NextOutcome::Finished => Ok(()),
            NextOutcome::NoLoopOpen => Err(next_without_for(loop_id, symbols).into()),
        }
    }

    #[inline]
    pub(super) fn skip_empty_loop(&mut self, start: f64, limit: f64, step: f64, to: Address) {
        self.meter.spend(INSTRUCTION_COST);
        let is_empty = if step < 0.0 { start < limit } else { start > limit };
        if is_empty {
            self.pc = to;
        }
    }

    /// NEXT, worked out in doubles.
    pub(super) fn next_wide(
        &mut self,
        counter: TypedReg,
        loop_id: SymbolId,
        numbers: &mut Numbers,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let rules = &context.dialect.rules;
        let Some(step) = self.loops.wide_step(loop_id) else {
            if rules.loops == LoopPairing::WhileRunningOrSkipped {
                return Ok(());
            }
            return Err(next_without_for(loop_id, context.symbols).into());
        };
        let stepped = numbers.get(counter).nearest + step;
        if rules.keeps_last_count && self.loops.test_wide(loop_id, stepped).is_none() {
            return Ok(());
        }
        self.convert(counter, (stepped.into(), Type::Double), numbers, context)?;
        let Some(body) = self.loops.test_wide(loop_id, numbers.get(counter).nearest) else {
            return Ok(());
        };
        self.jump(body)
    }
}

pub(super) fn return_without_gosub() -> Fault {
    Message::ReturnWithoutGosub.because("no GOSUB is waiting for this RETURN")
}

fn next_without_for(loop_id: SymbolId, symbols: &Symbols) -> Fault {
    let name = symbols.counter_name(loop_id);
    Message::NextWithoutForOn(name.to_owned()).because(format!("no loop on {name} is open"))
}
