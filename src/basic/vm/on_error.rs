//! The trapping of errors: ON ERROR GOTO and RESUME.

use super::{State, StopReason, Vm};
use crate::basic::compile::Image;
use crate::basic::fault::{Fault, Message};
use crate::basic::program::{LineId, Point};
use crate::basic::syntax::ast::StatementKind;

/// RESUME takes as long as this many jumps.
const RESUME_COST: i64 = 30;

/// The program's error handler, and what it has caught.
#[derive(Default)]
pub struct ErrorTrap {
    /// The line of ON ERROR GOTO.
    handler: Option<u32>,
    handling: Option<Handling>,
    pub last_error: Option<LastError>,
}

/// An error that the program's handler is dealing with.
struct Handling {
    fault: Fault,
    /// The point before the statement that failed.
    point: Point,
}

/// The last error of the run, trapped or not.
pub struct LastError {
    pub message: Message,
    /// Whether RESUME has dealt with it.
    pub is_resumed: bool,
    /// `None` if it was in a direct line.
    pub line: Option<u32>,
}

impl ErrorTrap {
    /// Whether ON ERROR GOTO is in force.
    pub fn is_set(&self) -> bool {
        self.handler.is_some()
    }

    /// Whether the handler is running.
    pub fn is_handling(&self) -> bool {
        self.handling.is_some()
    }
}

impl Vm {
    /// Hands an error in the statement after `point` to the program's handler, if it has one that
    /// is not running already. Returns whether it did.
    pub fn trap(&mut self, fault: &Fault, point: &Point, image: &Image) -> bool {
        let trap = &mut self.state.trap;
        let line = fault.message.reported_line(point.line.id.number());
        trap.last_error =
            Some(LastError { message: fault.message.clone(), is_resumed: false, line });

        let was_in_handler = trap.handling.take().is_some();
        // No handler could make up for a feature that we lack, or for input that has ended.
        if was_in_handler || matches!(fault.message, Message::Unsupported | Message::EndOfInput) {
            return false;
        }
        let handler = trap.handler.and_then(|number| image.line(LineId::Numbered(number)));
        let Some(handler) = handler else { return false };
        trap.handling = Some(Handling { fault: fault.clone(), point: point.clone() });
        self.abandon_statement();
        self.state.pc = handler.start;
        true
    }

    /// At the end of a run: if a handler is still running, switches it off and gives the error
    /// for its missing RESUME.
    pub fn abandon_handler(&mut self) -> Option<Fault> {
        self.state.trap.handling.take()?;
        self.state.trap.handler = None;
        Some(Message::NoResume.because("the error handler has reached the end without RESUME"))
    }
}

impl State {
    /// ON ERROR GOTO. Within the handler, ON ERROR GOTO 0 gives up and raises the error again.
    pub(super) fn set_error_handler(
        &mut self,
        line: Option<u32>,
        image: &Image,
    ) -> Result<(), Fault> {
        self.trap.handler = line;
        if line.is_none()
            && let Some(Handling { fault, point }) = self.trap.handling.take()
        {
            // An error is reported at the instruction before `pc`.
            if let Some(start) = image.address_of(&point) {
                self.pc = start + 1;
            }
            return Err(fault);
        }
        Ok(())
    }

    /// RESUME: tries the statement that failed again.
    pub(super) fn resume(&mut self, image: &Image) -> Result<(), StopReason> {
        let failed = self.end_handling()?;
        self.resume_at(&failed, image)
    }

    /// RESUME, where that runs the whole line again.
    pub(super) fn resume_line(&mut self, image: &Image) -> Result<(), StopReason> {
        let failed = self.end_handling()?;
        self.resume_at(&Point { statements_done: 0, ..failed }, image)
    }

    /// RESUME NEXT: goes on at the first colon after the statement that failed.
    pub(super) fn resume_next(&mut self, image: &Image) -> Result<(), StopReason> {
        let mut point = self.end_handling()?.after_statement();
        // ELSE implies a colon before it.
        while let Some(statement) = point.statement()
            && !point.line.is_top_level(statement)
            && !matches!(statement.kind, StatementKind::Else)
        {
            point = point.after_statement();
        }
        self.resume_at(&point, image)
    }

    /// Leaves the handler, and returns the point before the statement that failed.
    pub(super) fn end_handling(&mut self) -> Result<Point, Fault> {
        let Some(Handling { point, .. }) = self.trap.handling.take() else {
            self.trap.handler = None;
            return Err(resume_without_error());
        };
        if let Some(last) = &mut self.trap.last_error {
            last.is_resumed = true;
        }
        Ok(point)
    }

    fn resume_at(&mut self, point: &Point, image: &Image) -> Result<(), StopReason> {
        self.pc = image.address_of(point).ok_or_else(resume_without_error)?;
        // An error that is tried again for ever makes no jump.
        self.meter.spend_or_pause(RESUME_COST)
    }
}

fn resume_without_error() -> Fault {
    Message::ResumeWithoutError.because("no error is being handled")
}
