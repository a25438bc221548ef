//! Runs the VM, and turns each reason for which it stops into a [`Stop`].

use std::rc::Rc;

use super::Basic;
use crate::basic::compile::TableIndex;
use crate::basic::fault::{Fault, Message};
use crate::basic::program::Point;
use crate::basic::syntax::ast::Jump;
use crate::basic::system::Report;
use crate::basic::vm::{Context, StopReason};
use crate::diagnostic::{Finding, Place};
use crate::machine::{Activity, Host, Machine, Position, Stop};

impl Basic {
    /// Runs until the VM stops. Gives `None` if the caller need not hear of that.
    pub(super) fn advance(&mut self, host: &mut dyn Host) -> Option<Stop> {
        if let Some(duration) = self.system.next_wait(host) {
            return Some(Stop::Wait(duration));
        }
        let stop = self.held_stop.take().or_else(|| self.run_vm(host))?;
        if self.system.is_printing() {
            self.held_stop = Some(stop);
            return None;
        }
        Some(stop)
    }

    fn run_vm(&mut self, host: &mut dyn Host) -> Option<Stop> {
        self.announced = None;
        let mut context = Context {
            dialect: self.dialect,
            image: &self.image,
            symbols: &self.symbols,
            system: self.system.as_mut(),
            host,
        };
        match self.vm.run(&mut context) {
            StopReason::Yield => {
                self.look_for_idle_loop(host);
                Some(Stop::Yield)
            }
            StopReason::Checkpoint => Some(Stop::Checkpoint),
            StopReason::WantsLine => Some(Stop::WantsLine),
            StopReason::WantsKey(timeout) => Some(Stop::WantsKey(timeout)),
            StopReason::Waits => None,
            StopReason::Probe => {
                if let Some(line) = self.image.remove_probe(self.vm.back_to_probe())
                    && self.line(line).is_some_and(|line| line.file.is_none())
                {
                    self.reached.insert(line);
                }
                None
            }
            StopReason::Watch => Some(self.announce_step()),
            StopReason::Fault(fault) => Some(self.fail_here(fault, host)),
            StopReason::RepeatLine(fault) => Some(self.repeat_line(&fault, host)),
            StopReason::DeferredError(index) => Some(self.fail_with_deferred(index, host)),
            StopReason::Retype(types) => {
                self.change_default_types(types);
                Some(Stop::Yield)
            }
            StopReason::Clear => {
                self.clear();
                Some(Stop::Yield)
            }
            StopReason::Run(from) => Some(match self.system.end(host) {
                Ok(()) => {
                    self.restart(from);
                    Stop::Yield
                }
                Err(fault) => self.fail_here(fault, host),
            }),
            StopReason::Chain(chain) => Some(match self.chain(*chain) {
                Ok(()) => Stop::Yield,
                Err(fault) => self.fail_here(fault, host),
            }),
            StopReason::Stop => Some(self.stop(host)),
            StopReason::End => Some(self.end(host)),
            StopReason::EndDirect => Some(Stop::Finished),
        }
    }

    /// Tells a host that nobody attends, and that would wait for ever, of a loop that does nothing.
    fn look_for_idle_loop(&mut self, host: &mut dyn Host) {
        if self.dialect.rules.can_poll
            && !self.system.expects_event()
            && self.idle_watch.is_idle(&self.vm, &self.symbols)
        {
            host.note_activity(Activity::Idle);
        }
    }

    /// However a run stops, what it has written must be on the drive.
    pub(super) fn save_files_at(&mut self, stop: Stop, host: &mut dyn Host) -> Stop {
        if matches!(stop, Stop::Failed(_)) {
            self.save_files(host);
        } else if stop == Stop::Finished
            && let Err(fault) = self.system.save_files(host)
        {
            self.print_error(&fault.message, None, host);
            return Stop::Failed(Finding::error(fault.cause));
        }
        stop
    }

    /// Tells the watcher which statement is about to run.
    fn announce_step(&mut self) -> Stop {
        // The instruction that ran last is the `Watch` that opens the statement.
        self.announced = self.vm.last_statement(&self.image);
        if let Some(point) = &self.announced
            && let Some(line) = point.line.id.number()
            && let Some(statement) = point.statement()
        {
            let opens_line = point.statements_done == 0;
            let text = point.line.file.as_ref().map(|_| point.line.text.clone());
            Stop::Step(Position { text, line, span: statement.span.clone(), opens_line })
        } else {
            Stop::Yield
        }
    }

    /// Says why an answer is refused, and goes back to the start of the line that asked.
    fn repeat_line(&mut self, fault: &Fault, host: &mut dyn Host) -> Stop {
        if let Some(asking) = self.vm.last_statement(&self.image)
            && let Some(line) = self.image.line(asking.line.id)
        {
            let warning =
                Report::Warning { message: &fault.message, line: asking.line.id.number() };
            self.system.report(warning, host);
            self.vm.jump(line.start);
        }
        Stop::Yield
    }

    /// STOP.
    fn stop(&mut self, host: &mut dyn Host) -> Stop {
        if !self.at_prompt && self.dialect.rules.stop_needs_prompt {
            return self.end(host);
        }
        let after = self.vm.last_statement(&self.image).map(Point::after_statement);
        let line = self.suspend_at(after);
        self.system.report(Report::Break { line }, host);
        Stop::Finished
    }

    /// END, or the end of the program. An error handler may stop at the first, but not run into
    /// the second.
    fn end(&mut self, host: &mut dyn Host) -> Stop {
        self.suspended = None;
        let last = self.vm.last_statement(&self.image);
        let ran_off_end = last.as_ref().is_some_and(|point| point.statement().is_none());
        if let Some(no_resume) = self.vm.abandon_handler()
            && ran_off_end
            && self.dialect.rules.needs_resume
        {
            return self.fail(no_resume, last, None, host);
        }
        if let Err(fault) = self.system.end(host) {
            return self.fail(fault, last, None, host);
        }
        let can_continue = self.dialect.rules.continues_after_end && !ran_off_end;
        let in_program = last.filter(|point| point.line.id.number().is_some());
        self.after_end = if can_continue { in_program.map(Point::after_statement) } else { None };
        self.return_to_own_program();
        Stop::Finished
    }

    /// Reports an error in the statement that ran last.
    fn fail_here(&mut self, fault: Fault, host: &mut dyn Host) -> Stop {
        let point = self.vm.last_statement(&self.image);
        self.fail(fault, point, None, host)
    }

    /// Reports an error in the statement after `point`, which CONT will try again, unless the
    /// program handles it. `place` may narrow the report to a part of the statement.
    fn fail(
        &mut self,
        fault: Fault,
        point: Option<Point>,
        place: Option<Place>,
        host: &mut dyn Host,
    ) -> Stop {
        self.system.abandon_statement();
        if let Some(point) = &point
            && self.system.can_trap(&fault.message)
            && self.vm.trap(&fault, point, &self.image)
        {
            return Stop::Yield;
        }
        let place = place.or_else(|| point.as_ref()?.statement_place());
        let file = point.as_ref().and_then(|point| point.line.file.as_ref());
        let hint = file.map(|file| format!("this line is in {file}, which the program loaded"));
        let line = self.suspend_at(point);
        self.print_error(&fault.message, line, host);
        Stop::Failed(Finding { place, ..Finding::error(fault.cause) }.maybe_hint(hint))
    }

    /// Prints an error in the dialect's words. `line` is the one that was running.
    pub(super) fn print_error(
        &mut self,
        message: &Message,
        line: Option<u32>,
        host: &mut dyn Host,
    ) {
        self.system.report(Report::Error { message, line: message.reported_line(line) }, host);
    }

    /// Reports an error that the compiler found, now that the run has reached it.
    fn fail_with_deferred(&mut self, index: TableIndex, host: &mut dyn Host) -> Stop {
        let error = &self.image.faults[index];
        let fault = error.fault.clone();
        let place = error.line.place(error.span.clone());
        if matches!(fault.message, Message::BadJump(Jump::Gosub, _)) {
            self.vm.cancel_gosub();
        }
        let point = if self.vm.is_in_function() {
            self.vm.last_statement(&self.image)
        } else {
            // The error of a bad jump is raised outside its line's code, so only its span tells
            // which statement failed.
            let statements = &error.line.statements;
            let statements_done =
                statements.partition_point(|statement| statement.span.end < error.span.end);
            Some(Point { line: Rc::clone(&error.line), statements_done })
        };
        self.fail(fault, point, Some(place), host)
    }
}
