//! Compiles FOR and NEXT where they pair while the program runs, but a loop may make no trip.

use super::{Address, Compiler, Control, Op, SymbolId};
use crate::basic::fault::Message;
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Expr, Name, Statement};

impl Compiler<'_> {
    /// Compiles a FOR that tests a condition before each trip.
    pub(super) fn open_conditional_loop(
        &mut self,
        name: &Name,
        start: &Expr,
        step: Option<&Expr>,
        condition: &Expr,
    ) {
        let (counter, loop_id) = self.start_counter(name, start);
        let step = self.step(counter.kind, step);
        self.emit(Op::ForWithoutLimit { counter, loop_id, step });
        let if_false = self.jumps_if(condition, false);
        let if_true = self.emit(Op::Jump { to: 0 });
        self.land_here(&if_false);
        self.emit(Op::Control(Control::CloseLoop(loop_id)));
        self.leave_loop_by(Op::Jump { to: 0 }, loop_id);
        self.patch_jump(if_true, self.here());
    }

    /// Emits a jump that will lead past the next NEXT on a counter.
    pub(super) fn leave_loop_by(&mut self, jump: Op, loop_id: SymbolId) {
        let exit = self.emit(jump);
        self.loop_exits.entry(loop_id).or_default().push(exit);
    }

    /// Compiles NEXT.
    pub(super) fn close_skipped_loops(&mut self, names: &[Name], statement: &Statement) {
        // The NEXT that a FOR after a statement implies belongs to that FOR alone.
        let is_implied = self.line.first_keyword(statement) != Some(Keyword::Next);
        for name in names {
            let (counter, loop_id) = self.counter(name);
            self.emit(Op::NextWide { counter, loop_id });
            let pending = self.loop_exits.entry(loop_id).or_default();
            let first = if is_implied { pending.len().saturating_sub(1) } else { 0 };
            for exit in pending.split_off(first) {
                self.patch_jump(exit, self.here());
            }
        }
    }

    /// Leads each FOR that no NEXT has followed to an error, in case it makes no trip.
    pub(super) fn abandon_loop_exits(&mut self) {
        let exits = std::mem::take(&mut self.loop_exits).into_values().flatten();
        for exit in exits.collect::<Vec<Address>>() {
            let Some(point) = self.image.point_before(exit) else { continue };
            let Some(statement) = point.statement() else { continue };
            self.line = point.line.clone();
            self.patch_jump(exit, self.here());
            let cause = "this loop makes no more trips, and has no NEXT below it to go on from";
            // An empty span keeps CHECK from calling this certain: the loop may well make trips.
            let end = statement.span.end;
            self.raise(Message::ForWithoutNext.because(cause), &(end..end));
        }
    }
}
