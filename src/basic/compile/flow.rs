//! Compiles jumps, conditions and loops, and links the jumps to their lines.

use super::{Address, Compiler, Id, Op, Reg, Value};
use crate::basic::fault::Message;
use crate::basic::program::LineId;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Jump, Name, Operator, Relation, Target, Then, Type,
};

/// A jump whose destination is not yet known.
pub struct OpenJump {
    from: Address,
    to: Destination,
}

enum Destination {
    Line(u32),
    /// The line does not exist, so the jump leads to this instruction, which says so.
    Missing(Op),
}

impl Compiler<'_> {
    pub(super) fn go(&mut self, jump: Jump, target: &Target) {
        let op = match jump {
            Jump::Goto => Op::Jump { to: 0 },
            Jump::Gosub => Op::Gosub { to: 0 },
        };
        self.jump_to_line(op, jump, target);
    }

    pub(super) fn on(&mut self, selector: &Expr, jump: Jump, targets: &[Target]) {
        let selector = self.number(selector);
        self.choose(selector, jump, targets);
    }

    pub(super) fn choose(&mut self, selector: Reg, jump: Jump, targets: &[Target]) {
        self.emit(Op::On { selector, count: targets.len() as u32, gosub: jump == Jump::Gosub });
        for target in targets {
            self.jump_to_line(Op::Jump { to: 0 }, jump, target);
        }
    }

    pub(super) fn conditional(&mut self, condition: &Expr, then: &Then, is_last: bool) {
        let (relation, a, b) = self.condition(condition);
        match then {
            Then::Rest => self.skip_rest(branch(relation.opposite(), a, b)),
            Then::Line(target) | Then::Goto(target) => {
                self.jump_to_line(branch(relation, a, b), Jump::Goto, target)
            }
        }
        if matches!(then, Then::Goto(_)) && !is_last {
            self.skip_rest(Op::Jump { to: 0 });
        }
    }

    /// A condition as a relation between two numbers, which one instruction can test and act on.
    fn condition(&mut self, condition: &Expr) -> (Relation, Reg, Reg) {
        let truth = match &condition.kind {
            ExprKind::Binary(operator @ Operator::Compare(relation), operands) => {
                match self.operands(*operator, operands) {
                    (Type::Text, a, b) => {
                        let dst = self.temporary(Type::Number).reg;
                        self.emit(Op::CompareText { dst, a, b, relation: *relation });
                        dst
                    }
                    (_, a, b) => return (*relation, a, b),
                }
            }
            _ => self.number(condition),
        };
        (Relation::NotEqual, truth, self.constant(0.0))
    }

    pub(super) fn skip_rest(&mut self, jump: Op) {
        let from = self.emit(jump);
        self.skips.push(from);
    }

    /// The counter is set first, so the limit and the step see its new value.
    pub(super) fn open_loop(
        &mut self,
        name: &Name,
        start: &Expr,
        limit: &Expr,
        step: Option<&Expr>,
    ) {
        let (counter, slot) = self.counter(name);
        let first = self.value_into(start, Some(counter));
        self.require(Type::Number, first, &start.span);
        self.copy(counter, first);
        let limit = self.number(limit);
        let step = match step {
            Some(step) => self.number(step),
            None => self.constant(1.0),
        };
        self.emit(Op::For { counter: counter.reg, slot, limit, step });
    }

    pub(super) fn close_loops(&mut self, names: &[Name]) {
        if names.is_empty() {
            self.emit(Op::NextNewest);
        }
        for name in names {
            let (counter, slot) = self.counter(name);
            self.emit(Op::Next { counter: counter.reg, slot });
        }
    }

    fn counter(&mut self, name: &Name) -> (Value, Id) {
        if name.holds() == Type::Text || name.is_integer() {
            let cause = "a loop's counter must be a plain variable, without $ or %";
            self.raise(Message::TypeMismatch.because(cause), &name.span);
            return (self.temporary(Type::Number), 0);
        }
        let slot = self.symbols.counters.id(&name.key);
        (self.variable(name), self.granted(slot))
    }

    pub(super) fn has_line(&self, number: u32) -> bool {
        self.line_numbers.binary_search(&number).is_ok()
    }

    pub(super) fn missing_line(&mut self, message: Message, target: &Target) -> Op {
        self.foresee(
            message.because(format!("there is no line {}", target.line)),
            target.span.clone(),
        )
    }

    fn jump_to_line(&mut self, op: Op, jump: Jump, target: &Target) {
        let to = if self.has_line(target.line) {
            Destination::Line(target.line)
        } else {
            Destination::Missing(self.missing_line(Message::BadJump(jump, target.line), target))
        };
        let from = self.emit(op);
        self.jumps.push(OpenJump { from, to });
    }

    pub(super) fn aim(&mut self, jump: Address, to: Address) {
        if let Some(destination) = self.image.code.get_mut(jump as usize).and_then(Op::destination)
        {
            *destination = to;
        }
    }

    pub(super) fn link(&mut self) {
        for OpenJump { from, to } in std::mem::take(&mut self.jumps) {
            let to = match to {
                Destination::Line(number) => {
                    self.image.line(LineId::Numbered(number)).map_or(0, |line| line.start)
                }
                Destination::Missing(raise) => self.emit(raise),
            };
            self.aim(from, to);
        }
    }
}

fn branch(relation: Relation, a: Reg, b: Reg) -> Op {
    match relation {
        Relation::Equal => Op::JumpIfEqual { a, b, to: 0 },
        Relation::NotEqual => Op::JumpIfNotEqual { a, b, to: 0 },
        Relation::Less => Op::JumpIfLess { a, b, to: 0 },
        Relation::NotLess => Op::JumpIfNotLess { a, b, to: 0 },
        Relation::Greater => Op::JumpIfLess { a: b, b: a, to: 0 },
        Relation::NotGreater => Op::JumpIfNotLess { a: b, b: a, to: 0 },
    }
}
