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
use crate::machine::{Host, Position, Stop};

impl Basic {
    /// Runs until the VM stops. Gives `None` if the caller need not hear of that.
    pub(super) fn advance(&mut self, host: &mut dyn Host) -> Option<Stop> {
        if let Some(duration) = self.system.next_wait(host) {
            return Some(Stop::Wait(duration));
        }
        let mut context = Context {
            dialect: self.dialect,
            image: &self.image,
            symbols: &self.symbols,
            system: self.system.as_mut(),
            host,
        };
        match self.vm.run(&mut context) {
            StopReason::Yield => Some(Stop::Yield),
            StopReason::Checkpoint => Some(Stop::Checkpoint),
            StopReason::WantsLine => Some(Stop::WantsLine),
            StopReason::WantsKey(timeout) => Some(Stop::WantsKey(timeout)),
            StopReason::Waits => None,
            StopReason::Probe => {
                if let Some(line) = self.image.remove_probe(self.vm.back_to_probe()) {
                    self.reached.insert(line);
                }
                None
            }
            StopReason::Watch => {
                self.system.count_statement();
                if self.is_watched { Some(self.announce_step()) } else { None }
            }
            StopReason::Fault(fault) => {
                let point = self.vm.last_statement(&self.image);
                Some(self.fail(fault, point, None, host))
            }
            StopReason::DeferredError(index) => Some(self.fail_with_deferred(index, host)),
            StopReason::Retype(types) => {
                self.change_default_types(types);
                Some(Stop::Yield)
            }
            StopReason::Clear => {
                self.clear();
                Some(Stop::Yield)
            }
            StopReason::Run(from) => {
                self.restart(from);
                Some(Stop::Yield)
            }
            StopReason::Stop => Some(self.stop(host)),
            StopReason::End => Some(self.end(host)),
            StopReason::EndDirect => Some(Stop::Finished),
        }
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
            Stop::Step(Position { text: None, line, span: statement.span.clone(), opens_line })
        } else {
            Stop::Yield
        }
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
        match self.vm.abandon_handler() {
            Some(no_resume) if ran_off_end => self.fail(no_resume, last, None, host),
            Some(_) | None => Stop::Finished,
        }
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
            && self.vm.trap(&fault, point, &self.image)
        {
            return Stop::Yield;
        }
        let place = place.or_else(|| point.as_ref()?.statement_place());
        let line = self.suspend_at(point);
        self.print_error(&fault.message, line, host);
        Stop::Failed(Finding { place, ..Finding::error(fault.cause) })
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
