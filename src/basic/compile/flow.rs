//! Compiles jumps, and links the jumps to their lines.

use super::{Address, Compiler, Control, Op, Reg, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::fault::Message;
use crate::basic::program::LineId;
use crate::basic::syntax::ast::{Expr, Jump, Span, Target, Then, Type};

/// A jump whose destination has no address yet.
pub struct UnlinkedJump {
    from: Address,
    to: Destination,
}

#[derive(Clone, Copy)]
enum Destination {
    Line(u32),
    /// The line does not exist, so the jump leads to this instruction, which says so.
    Missing(Op),
    /// The same for a gap in the list of ON GOSUB, whose call is taken back first.
    CallGap(Op),
}

impl Compiler<'_> {
    /// Compiles GOTO or GOSUB.
    pub(super) fn go_to(&mut self, jump: Jump, target: &Target) {
        let op = match jump {
            Jump::Goto => Op::Jump { to: 0 },
            Jump::Gosub => Op::Gosub { to: 0 },
        };
        self.jump_to_line(op, jump, target);
    }

    /// Compiles ON. `span` is that of the statement.
    pub(super) fn jump_table(
        &mut self,
        selector: &Expr,
        jump: Jump,
        targets: &[Option<Target>],
        span: &Span,
    ) {
        let count = targets.len() as u32;
        let mut choice = self.expression(selector);
        self.require_type(Type::Number, choice.kind, &selector.span);
        if let Arithmetic::Checked(checked) = self.arithmetic() {
            let lines = TypedReg { kind: Type::Number, reg: self.constant(count as f32) };
            choice = self.native_function(checked.select, &[choice, lines], Type::Integer);
        }
        if self.cut.is_some() {
            self.raise_cut_unless_chosen(choice.reg, count);
        }
        self.emit(Op::On { selector: choice.reg, count, gosub: jump == Jump::Gosub });
        for (position, target) in (1..).zip(targets) {
            match target {
                Some(target) => self.jump_to_line(Op::Jump { to: 0 }, jump, target),
                None => self.jump_into_gap(jump, position, targets.len(), span),
            }
        }
    }

    /// ON reads its list only as far as the line that it chooses, and so meets a syntax error in
    /// it only if it chooses none of the `count` before that.
    fn raise_cut_unless_chosen(&mut self, selector: Reg, count: u32) {
        let past_raise = self.emit(Op::On { selector, count, gosub: false }) + count + 2;
        for _ in 0..count {
            self.emit(Op::Jump { to: past_raise });
        }
        self.raise_cut();
    }

    /// Stands in for the jump at a place that the list of ON leaves empty.
    fn jump_into_gap(&mut self, jump: Jump, position: usize, places: usize, span: &Span) {
        let fault = if places == 1 {
            Message::ArgumentCount.because("this ON has no list of lines")
        } else {
            Message::Syntax.because(format!("ON chooses place {position}, which names no line"))
        };
        let raise = self.defer_error(fault, span);
        let from = self.emit(Op::Jump { to: 0 });
        let to = if jump == Jump::Gosub {
            Destination::CallGap(raise)
        } else {
            Destination::Missing(raise)
        };
        self.unlinked_jumps.push(UnlinkedJump { from, to });
    }

    /// Compiles IF. `index` is its position in its line.
    pub(super) fn conditional(&mut self, condition: &Expr, then: &Then, index: usize) {
        match then {
            Then::Rest => {
                let jumps = self.jumps_if(condition, false);
                self.if_jumps.push(jumps);
            }
            Then::Line(target) | Then::Goto(target) => {
                let jumps = self.jumps_if(condition, true);
                self.lead_to_line(&jumps, Jump::Goto, target);
                if matches!(then, Then::Goto(_)) && index + 1 < self.line.statements.len() {
                    self.skip_rest_of_line();
                }
            }
            Then::Statements(count) => {
                let jumps = self.jumps_if(condition, false);
                self.modifier_jumps.push((index + count, jumps));
            }
        }
    }

    /// Lands the jumps of the IFs that modify the statement at `index`, and none after it.
    pub(super) fn end_modifiers(&mut self, index: usize) {
        while let Some((_, jumps)) = self.modifier_jumps.pop_if(|(last, _)| *last == index) {
            self.land_here(&jumps);
        }
    }

    /// The branch before ELSE jumps to the end of the line, and the nearest open IF lands after
    /// that jump.
    pub(super) fn else_branch(&mut self) {
        let else_jump = self.emit(Op::Jump { to: 0 });
        if let Some(jumps) = self.if_jumps.pop() {
            self.land_here(&jumps);
        }
        self.else_jumps.push(else_jump);
    }

    /// Emits a jump that will lead to the end of the line, or to past the matching ELSE.
    pub(super) fn skip_rest_of_line(&mut self) {
        let from = self.emit(Op::Jump { to: 0 });
        self.if_jumps.push(vec![from]);
    }

    pub(super) fn has_line(&self, number: u32) -> bool {
        self.line_numbers.binary_search(&number).is_ok()
    }

    /// The instruction that raises an error because the target's line does not exist.
    pub(super) fn missing_line(&mut self, message: Message, target: &Target) -> Op {
        let cause = format!("there is no line {}", target.line);
        self.defer_error(message.because(cause), &target.span)
    }

    fn jump_to_line(&mut self, op: Op, jump: Jump, target: &Target) {
        let from = self.emit(op);
        self.lead_to_line(&[from], jump, target);
    }

    fn lead_to_line(&mut self, jumps: &[Address], jump: Jump, target: &Target) {
        let to = if self.has_line(target.line) {
            Destination::Line(target.line)
        } else {
            Destination::Missing(self.missing_line(Message::BadJump(jump, target.line), target))
        };
        for &from in jumps {
            self.unlinked_jumps.push(UnlinkedJump { from, to });
        }
    }

    /// Sets the destination of a jump, unless its statement ran out of room and was overwritten.
    pub(super) fn patch_jump(&mut self, jump: Address, to: Address) {
        if let Some(op) = self.image.code.get_mut(jump as usize)
            && let Some(destination) = op.destination_mut()
        {
            *destination = to;
        }
    }

    /// Patches the jumps to lines, once every line has its address.
    pub(super) fn link(&mut self) {
        for UnlinkedJump { from, to } in std::mem::take(&mut self.unlinked_jumps) {
            let to = match to {
                Destination::Line(number) => {
                    self.image.line(LineId::Numbered(number)).map_or(0, |line| line.start)
                }
                Destination::Missing(raise) => self.emit(raise),
                Destination::CallGap(raise) => {
                    let start = self.emit(Op::Control(Control::DropReturn));
                    self.emit(raise);
                    start
                }
            };
            self.patch_jump(from, to);
        }
    }
}
