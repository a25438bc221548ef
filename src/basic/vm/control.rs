//! The rarer statements that work on the VM itself.

use super::checked::INSTRUCTION_COST;
use super::flow::return_without_gosub;
use super::numbers::Numbers;
use super::{Context, State, StopReason};
use crate::basic::compile::{CompiledLine, Control, Reg, TypedReg};
use crate::basic::fault::{Fault, Message};
use crate::basic::program::LineId;
use crate::basic::syntax::ast::Type;
use crate::basic::system::Step;

impl State {
    pub(super) fn control(
        &mut self,
        control: Control,
        context: &Context<'_>,
    ) -> Result<(), StopReason> {
        self.meter.spend(INSTRUCTION_COST);
        let image = context.image;
        match control {
            Control::OptionBase(base) => self.arrays.set_base(base)?,
            Control::MakeArray(kind, array) => self.arrays.make(kind, array)?,
            Control::CloseLoop(loop_id) => self.loops.close(loop_id),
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
            Control::ResumeLine => self.resume_line(image)?,
            Control::ResumeNext => self.resume_next(image)?,
            Control::EndHandling => {
                self.end_handling()?;
            }
        }
        Ok(())
    }

    /// Tells the system of the statement that comes next, and calls any handler that it names. That
    /// returns to the same statement.
    pub(super) fn watch(
        &mut self,
        line: usize,
        index: usize,
        context: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let image = context.image;
        let Some(CompiledLine { source, .. }) = image.lines.get(line) else { return Ok(()) };
        let Some(statement) = source.statements.get(index) else { return Ok(()) };
        let step = Step {
            kind: &statement.kind,
            opened_line: if index == 0 { source.id.number() } else { None },
            depth: self.returns.len(),
            is_in_error_handler: self.trap.is_handling(),
        };
        if let Some(number) = context.system.begin_statement(&step, context.host)
            && let Some(handler) = image.line(LineId::Numbered(number))
        {
            self.push_return(self.pc - 1)?;
            return self.jump(handler.start);
        }
        if image.steps {
            Err(StopReason::Watch)
        } else if context.system.must_wait() {
            Err(StopReason::Waits)
        } else {
            Ok(())
        }
    }

    /// Takes back the step that ended a loop, and fails, if the counter cannot hold the result.
    pub(super) fn check_counter(
        &mut self,
        counter: TypedReg,
        numbers: &mut Numbers,
        context: &Context<'_>,
    ) -> Result<(), Fault> {
        let arithmetic = context.dialect.numbers.arithmetic;
        let Err(error) = arithmetic.fit(numbers.get(counter), counter.kind) else { return Ok(()) };
        numbers.put(counter.reg, numbers[counter.reg] - self.loops.last_step);
        Err(error.fault)
    }

    /// The failure itself gives the variable its place, so a second try succeeds.
    pub(super) fn require_set(
        &self,
        variable: TypedReg,
        mark: Reg,
        numbers: &mut Numbers,
    ) -> Result<(), Fault> {
        let has_value = if variable.kind == Type::Text {
            !self.strings.get(variable.reg).is_empty()
        } else {
            numbers.get(variable).nearest != 0.0
        };
        let is_marked = numbers[mark] != 0.0;
        numbers.put(mark, 1.0);
        if is_marked || has_value {
            return Ok(());
        }
        Err(Message::InvalidArgument.because("this needs a variable that has been given a value"))
    }
}
