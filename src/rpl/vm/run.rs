//! Carries out the operations of programs, and catches their errors.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Loop, Request, Vm};
use crate::decimal::Wide;
use crate::rpl::error::{Error, NO_MEMORY, NOT_SUPPORTED, Outcome, TOO_FEW};
use crate::rpl::limits::{MAX_CALL_DEPTH, MAX_STACK_LEVELS};
use crate::rpl::maths::pausing::is_checkpoint_due;
use crate::rpl::object::{Flow, Measured, Name, Object, Op, Program, Real, Site};

/// An error that nothing caught.
pub struct Failure {
    pub error: Error,
    /// The word that the calculator blames.
    pub culprit: &'static str,
    pub site: Option<Site>,
}

impl Vm {
    /// Does operations until the budget is used up, and says whether there are more. A request or a
    /// checkpoint ends it early.
    pub fn run(&mut self, budget: &mut usize) -> Result<bool, Failure> {
        while let Some(frame) = self.running() {
            if *budget == 0 || !self.requests.is_empty() || is_checkpoint_due() {
                return Ok(true);
            }
            let (code, is_stepping) = (Rc::clone(&frame.code), self.step_depth.is_some());
            *budget -= self.run_frame(&code, if is_stepping { 1 } else { *budget })?;
            if is_stepping
                && !self.has_job()
                && self.step_depth.is_some_and(|depth| self.frames.len() <= depth)
            {
                self.halt();
            }
        }
        Ok(!self.requests.is_empty())
    }

    /// Works in the top frame until that changes, and says how many operations it did.
    fn run_frame(
        &mut self,
        code: &Rc<Measured<Program>>,
        allowed: usize,
    ) -> Result<usize, Failure> {
        let (depth, halts) = (self.frames.len(), self.halts.len());
        for done in 1..=allowed {
            let Some(frame) = self.frames.last_mut().filter(|frame| Rc::ptr_eq(&frame.code, code))
            else {
                return Ok(done);
            };
            let Some(op) = code.ops.get(frame.next) else {
                self.frames.pop();
                return Ok(done);
            };
            if let Some(site) =
                code.sites.get(frame.next).filter(|site| !site.is_noted.replace(true))
            {
                self.reached.insert(site.line);
            }
            frame.next += 1;
            if let Err(error) = self.operate(op).and_then(|()| self.check_height()) {
                return self.catch(error, op).map(|()| done);
            }
            if is_checkpoint_due() {
                return Ok(done - usize::from(self.has_job()));
            }
            if self.frames.len() != depth || self.halts.len() != halts || !self.requests.is_empty()
            {
                return Ok(done);
            }
        }
        Ok(allowed)
    }

    /// Resumes the halted program for one operation.
    pub fn single_step(&mut self, enters_calls: bool) {
        self.resume();
        self.step_depth = Some(if enters_calls { usize::MAX } else { self.frames.len() });
    }

    #[inline]
    fn check_height(&mut self) -> Outcome {
        if self.stack.len() <= MAX_STACK_LEVELS {
            return Ok(());
        }
        self.stack.truncate(MAX_STACK_LEVELS);
        Err(NO_MEMORY.because(format!("the stack has {MAX_STACK_LEVELS} levels; CLEAR empties it")))
    }

    #[cold]
    fn catch(&mut self, error: Error, op: &Op) -> Result<(), Failure> {
        self.last_error = error.clone();
        // A program that swallowed a missing command would only go wrong further on.
        let is_caught = self.traps.len() > self.floor().traps && !error.is(&NOT_SUPPORTED);
        if let Some((mark, handler)) = self.traps.pop_if(|_| is_caught) {
            self.unwind(mark);
            self.jump(handler);
            return Ok(());
        }
        let culprit = match op {
            Op::Command(command) if command.name != "DOERR" => command.name,
            Op::Structure(word, _) => word.name(),
            Op::Bind(..) => "→",
            _ => "",
        };
        let in_progress = self.frames.get(self.floor().frames..).unwrap_or_default();
        let site = in_progress.iter().rev().find_map(|frame| Self::site(frame, 1)).cloned();
        self.abort();
        Err(Failure { error, culprit, site })
    }

    #[inline]
    fn jump(&mut self, place: usize) {
        self.frames.last_mut().into_iter().for_each(|frame| frame.next = place);
    }

    #[inline(always)]
    fn operate(&mut self, op: &Op) -> Outcome {
        match op {
            Op::Push(object) => self.push(object.clone()),
            Op::Evaluate(Object::Local(name)) => {
                let value = self.local(name)?.clone();
                self.push(value)
            }
            Op::Evaluate(object) => self.evaluate(object),
            Op::Command(command) => self.execute(command),
            Op::Structure(_, flow) => self.direct(flow),
            Op::Bind(names, _) => self.bind(names),
            Op::Unbind(count, _) => {
                self.with(|vm| vm.locals.truncate(vm.locals.len().saturating_sub(*count)))
            }
            Op::Call => self.stack.pop().ok_or(TOO_FEW).and_then(|object| self.evaluate(&object)),
            Op::Apply(name, count) => self.apply(name, *count),
            Op::Hide(name) => self
                .stack
                .pop()
                .ok_or(TOO_FEW)
                .map(|value| self.shadows.push((Rc::clone(name), value))),
            Op::Ask(question) => self.ask(Request::Answer(Rc::clone(question))),
            Op::Reveal => self.with(|vm| _ = vm.shadows.pop()),
            &Op::Collect(levels) if self.stack.len() > levels => {
                self.gather(self.stack.len() - levels, |results| Object::list(results.to_vec()))?;
                self.account_for_result()
            }
            Op::Collect(_) => Ok(()),
        }
    }

    fn bind(&mut self, names: &[Name]) -> Outcome {
        let start = self.stack.len().checked_sub(names.len()).ok_or(TOO_FEW)?;
        if self.locals.len() + names.len() > MAX_CALL_DEPTH {
            return Err(NO_MEMORY.because(format!(
                "there can be {MAX_CALL_DEPTH} local variables; does a program call itself for ever?"
            )));
        }
        self.with(|vm| vm.locals.extend(names.iter().cloned().zip(vm.stack.drain(start..))))
    }

    /// Takes the numbers that a structure needs. If one is symbolic it arranges to work that out
    /// and to do the operation again.
    #[inline]
    fn numbers<const N: usize>(&mut self) -> Outcome<Option<[Real; N]>> {
        let start = self.stack.len().checked_sub(N).ok_or(TOO_FEW)?;
        let top = self.top(N)?;
        if top.iter().any(|object| object.untagged().is_symbolic()) {
            let (top, frame) = (top.to_vec(), self.frames.len() - 1);
            self.numerically(&top, None)?;
            self.stack.truncate(start);
            self.frames.get_mut(frame).into_iter().for_each(|frame| frame.next -= 1);
            return Ok(None);
        }
        let mut numbers = [Real::ZERO; N];
        numbers
            .iter_mut()
            .zip(top)
            .try_for_each(|(number, object)| object.real().map(|x| *number = x))?;
        self.stack.truncate(start);
        Ok(Some(numbers))
    }

    #[inline(always)]
    fn direct(&mut self, flow: &Flow) -> Outcome {
        match *flow {
            Flow::Nothing => {}
            Flow::Jump(place) => self.jump(place),
            Flow::Unless(place) => {
                if self.numbers()?.is_some_and(|[test]| test.is_zero()) {
                    self.jump(place);
                }
            }
            Flow::Trap(handler) => self.traps.push((self.mark(), handler)),
            Flow::Untrap(place) => {
                self.traps.pop();
                self.jump(place);
            }
            Flow::Loop(ref name) => {
                if let Some([counter, limit]) = self.numbers()? {
                    self.loops.push(Loop {
                        local: name.as_ref().map(|_| self.locals.len()),
                        counter,
                        limit,
                    });
                    self.locals.extend(name.iter().map(|name| (Rc::clone(name), counter.into())));
                }
            }
            Flow::Next(body) => self.advance(Real::from(1), body)?,
            Flow::Step(body) => {
                self.numbers()?.map_or(Ok(()), |[step]| self.advance(step, body))?
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self, step: Real, body: usize) -> Outcome {
        let Some(innermost) = self.loops.last_mut() else { return Ok(()) };
        let local =
            innermost.local.and_then(|place| self.locals.get_mut(place)).map(|(_, value)| value);
        let before = local.as_deref().map_or(Ok(innermost.counter), Object::real)?;
        let counter = (before + step).clamped();
        innermost.counter = counter;
        if let Some(local) = local {
            *local = counter.into();
        }
        let goes_on = match counter.cmp(&innermost.limit) {
            Ordering::Less => !step.is_negative(),
            Ordering::Greater => step.is_negative(),
            Ordering::Equal => !is_past_before_rounding(before, step, counter),
        };
        if goes_on {
            self.jump(body);
        } else if let Some(place) = self.loops.pop().and_then(|ended| ended.local) {
            self.locals.truncate(place);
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
    let (sum, limit) = (Wide::from(counter) + Wide::from(step), Wide::from(limit));
    if step.is_negative() { sum < limit } else { sum > limit }
}
