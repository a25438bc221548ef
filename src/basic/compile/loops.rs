//! Compiles FOR and NEXT where they pair while the program runs, and the parts that `paired_loops`
//! shares.

use super::{Compiler, Op, Reg, SymbolId, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::fault::Message;
use crate::basic::rules::LoopPairing;
use crate::basic::syntax::ast::{Expr, Name, Type};

impl Compiler<'_> {
    /// Compiles FOR. The counter is set first, so the limit and the step see its new value.
    pub(super) fn open_loop(
        &mut self,
        name: &Name,
        start: &Expr,
        limit: &Expr,
        step: Option<&Expr>,
    ) {
        let (counter, loop_id) = self.start_counter(name, start);
        let [limit, step] = self.limit_and_step(counter.kind, limit, step);
        if self.dialect.rules.loops == LoopPairing::WhileRunningOrSkipped {
            self.leave_loop_by(Op::SkipLoop { counter, limit, step, to: 0 }, loop_id);
        }
        self.emit(Op::For { counter, loop_id, limit, step });
    }

    /// Gives a counter its first value. Returns its variable, and the id of the loops on it.
    pub(super) fn start_counter(&mut self, name: &Name, start: &Expr) -> (TypedReg, SymbolId) {
        let (counter, loop_id) = self.counter(name);
        let first = match self.arithmetic() {
            Arithmetic::Unchecked => self.expression_into(start, Some(counter)),
            Arithmetic::Checked(_) => self.expression(start),
        };
        self.require_type(Type::Number, first.kind, &start.span);
        self.copy(counter, first);
        (counter, loop_id)
    }

    /// Compiles NEXT.
    pub(super) fn close_loops(&mut self, names: &[Name]) {
        if names.is_empty() {
            self.emit(Op::NextNewest);
        }
        for name in names {
            let (counter, loop_id) = self.counter(name);
            self.emit_next(counter, loop_id);
            self.check_last_step(counter);
        }
    }

    /// A counter's variable, and the id of the loops on it.
    pub(super) fn counter(&mut self, name: &Name) -> (TypedReg, SymbolId) {
        if !self.require_counter(name) {
            return (self.temporary(Type::Number), 0);
        }
        let (_, key) = self.resolve(name);
        let loop_id = self.symbols.loops.intern(&key);
        (self.variable(name), self.or_out_of_room(loop_id))
    }

    /// Raises an error unless the dialect can count in a variable. Returns whether it can.
    pub(super) fn require_counter(&mut self, name: &Name) -> bool {
        let counters = self.dialect.rules.counters;
        // Unchecked arithmetic keeps a `%` variable as a single, but it is an integer all the same.
        let kind = if name.is_integer() { Type::Integer } else { self.type_of_name(name) };
        let is_allowed = counters.types.contains(&kind);
        if !is_allowed {
            let cause = format!("a loop's counter must be {}", counters.described);
            self.raise(Message::TypeMismatch.because(cause), &name.span);
        }
        is_allowed
    }

    /// Compiles the limit and the step of a loop whose counter is of type `kind`.
    pub(super) fn limit_and_step(
        &mut self,
        kind: Type,
        limit: &Expr,
        step: Option<&Expr>,
    ) -> [Reg; 2] {
        [self.number_as(kind, limit), self.step(kind, step)]
    }

    pub(super) fn step(&mut self, kind: Type, step: Option<&Expr>) -> Reg {
        match step {
            Some(step) => self.number_as(kind, step),
            None => self.typed_constant(1.0_f64.into(), kind).reg,
        }
    }

    pub(super) fn emit_next(&mut self, counter: TypedReg, loop_id: SymbolId) {
        self.emit(if counter.kind.is_wide() {
            Op::NextWide { counter, loop_id }
        } else {
            Op::Next { counter: counter.reg, loop_id }
        });
    }

    /// The step that ends a loop may have taken an integer counter out of range.
    pub(super) fn check_last_step(&mut self, counter: TypedReg) {
        if counter.kind == Type::Integer {
            self.emit(Op::CheckCounter { counter });
        }
    }
}
