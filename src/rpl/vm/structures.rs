//! Branches, loops and error traps: what the keywords of structures do.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Loop, Trap, Vm};
use crate::decimal::Wide;
use crate::rpl::error::{Outcome, TOO_FEW};
use crate::rpl::object::{Name, Real, StructureOp};

impl Vm {
    #[inline(always)]
    pub(super) fn run_structure_op(&mut self, op: &StructureOp) -> Outcome {
        match op {
            StructureOp::Nothing => {}
            StructureOp::Jump(target) => self.jump(*target),
            StructureOp::JumpIfFalse(target) => {
                if let Some([test]) = self.pop_numbers()?
                    && test.is_zero()
                {
                    self.jump(*target);
                }
            }
            StructureOp::PushTrap(handler) => {
                self.traps.push(Trap { unwind_to: self.unwind_point(), handler: *handler });
            }
            StructureOp::PopTrap(target) => {
                self.traps.pop();
                self.jump(*target);
            }
            StructureOp::BeginLoop(name) => {
                if let Some([counter, limit]) = self.pop_numbers()? {
                    self.begin_loop(name.as_ref(), counter, limit);
                }
            }
            StructureOp::Next(body) => self.step_loop(Real::from(1), *body)?,
            StructureOp::Step(body) => {
                if let Some([step]) = self.pop_numbers()? {
                    self.step_loop(step, *body)?;
                }
            }
        }
        Ok(())
    }

    /// Pops the numbers that a structure needs. If one is symbolic this gives `None`, and arranges
    /// to evaluate it and then to run the operation again.
    #[inline]
    fn pop_numbers<const N: usize>(&mut self) -> Outcome<Option<[Real; N]>> {
        let start = self.stack.len().checked_sub(N).ok_or(TOO_FEW)?;
        let top = self.top(N)?;
        if top.iter().any(|object| object.untagged().is_symbolic()) {
            let operands = top.to_vec();
            let own_frame = self.frames.len() - 1;
            self.evaluate_numerically(&operands, None)?;
            self.stack.truncate(start);
            if let Some(frame) = self.frames.get_mut(own_frame) {
                frame.next -= 1;
            }
            return Ok(None);
        }
        let mut numbers = [Real::ZERO; N];
        for (number, object) in numbers.iter_mut().zip(top) {
            *number = object.real()?;
        }
        self.stack.truncate(start);
        Ok(Some(numbers))
    }

    #[inline]
    fn begin_loop(&mut self, name: Option<&Name>, counter: Real, limit: Real) {
        let mut local: Option<usize> = None;
        if let Some(name) = name {
            local = Some(self.locals.len());
            self.locals.push((Rc::clone(name), counter.into()));
        }
        self.loops.push(Loop { local, counter, limit });
    }

    /// Adds a step to the innermost loop's counter, and jumps back to `body` or ends the loop.
    #[inline(always)]
    fn step_loop(&mut self, step: Real, body: usize) -> Outcome {
        let Some(innermost) = self.loops.last_mut() else { return Ok(()) };
        // The body may have stored another value in FOR's counter.
        let local = innermost.local.and_then(|index| self.locals.get_mut(index));
        let before = match &local {
            Some((_, value)) => value.real()?,
            None => innermost.counter,
        };
        let counter = (before + step).clamped();
        innermost.counter = counter;
        if let Some((_, value)) = local {
            *value = counter.into();
        }
        let goes_on = match counter.cmp(&innermost.limit) {
            Ordering::Less => !step.is_negative(),
            Ordering::Greater => step.is_negative(),
            Ordering::Equal => !is_past_before_rounding(before, step, counter),
        };
        if goes_on {
            self.jump(body);
        } else if let Some(Loop { local: Some(index), .. }) = self.loops.pop() {
            self.locals.truncate(index);
        }
        Ok(())
    }
}

/// The calculator compares a loop's counter with its limit before it rounds the sum to twelve
/// digits.
#[cold]
fn is_past_before_rounding(counter: Real, step: Real, limit: Real) -> bool {
    // Most loops count in whole numbers, and this is far quicker.
    if limit - step == counter && limit - counter == step {
        return false;
    }
    let sum = Wide::from(counter) + Wide::from(step);
    let limit = Wide::from(limit);
    if step.is_negative() { sum < limit } else { sum > limit }
}
