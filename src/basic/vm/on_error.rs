//! GW-BASIC's trapping of errors: ON ERROR GOTO and RESUME.

use super::gw::NATIVE_COST;
use super::{State, StopReason, Vm};
use crate::basic::compile::Image;
use crate::basic::fault::{Fault, Message};
use crate::basic::gw::errors::{NO_RESUME, RESUME_WITHOUT_ERROR, error, number_of};
use crate::basic::gw::{Handling, LastError};
use crate::basic::program::{LineId, Point};
use crate::basic::syntax::ast::StatementKind;

/// ERL after an error in a direct line.
const NO_LINE: u32 = 65_535;

impl Vm {
    /// Hands an error in the statement after `point` to the program's handler, if it has one that
    /// is not running already. Returns whether it did.
    pub fn trap(&mut self, fault: &Fault, point: &Point, image: &Image) -> bool {
        let computer = &mut self.state.computer;
        let line = fault.message.reported_line(point.line.id.number());
        computer.last_error =
            LastError { number: number_of(&fault.message), line: line.unwrap_or(NO_LINE) };
        computer.seed_clock = None;

        let was_in_handler = computer.handling.take().is_some();
        // No handler could make up for a feature that we lack, or for input that has ended.
        if was_in_handler || matches!(fault.message, Message::Unsupported | Message::EndOfInput) {
            return false;
        }
        let handler = computer.handler.and_then(|number| image.line(LineId::Numbered(number)));
        let Some(handler) = handler else { return false };
        computer.handling = Some(Handling { fault: fault.clone(), point: point.clone() });
        self.abandon_statement();
        self.state.pc = handler.start;
        true
    }

    /// At the end of a run: if a handler is still running, switches it off and gives the error
    /// for its missing RESUME.
    pub fn abandon_handler(&mut self) -> Option<Fault> {
        self.state.computer.handling.take()?;
        self.state.computer.handler = None;
        Some(error(NO_RESUME, "the error handler has reached the end without RESUME"))
    }
}

impl State {
    /// ON ERROR GOTO. Within the handler, ON ERROR GOTO 0 gives up and raises the error again.
    pub(super) fn set_error_handler(
        &mut self,
        line: Option<u32>,
        image: &Image,
    ) -> Result<(), Fault> {
        self.computer.handler = line;
        if line.is_none()
            && let Some(Handling { fault, point }) = self.computer.handling.take()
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
        let Some(Handling { point, .. }) = self.computer.handling.take() else {
            self.computer.handler = None;
            return Err(resume_without_error());
        };
        // ERR is cleared, but ERL stays.
        self.computer.last_error.number = 0;
        Ok(point)
    }

    fn resume_at(&mut self, point: &Point, image: &Image) -> Result<(), StopReason> {
        self.pc = image.address_of(point).ok_or_else(resume_without_error)?;
        // An error that is tried again for ever makes no jump.
        self.spend_or_pause(NATIVE_COST)
    }
}

fn resume_without_error() -> Fault {
    error(RESUME_WITHOUT_ERROR, "no error is being handled")
}
