//! Compiles the statements that only GW-BASIC has, or that it runs differently.

use crate::basic::compile::{Compiler, Control, Op};
use crate::basic::fault::{Fault, Message};
use crate::basic::gw::errors::MISSING_OPERAND;
use crate::basic::gw::{Argument, Call, io};
use crate::basic::syntax::SyntaxError;
use crate::basic::syntax::ast::{Expr, Jump, Resume, Span, Statement, StatementKind, Target, Type};
use crate::basic::syntax::gw::function_head;
use crate::basic::vm::StopReason;

impl Compiler<'_> {
    /// `index` is the statement's position in its line.
    pub(in crate::basic::compile) fn gw_statement(&mut self, statement: &Statement, index: usize) {
        match &statement.kind {
            StatementKind::Let { variable, value } => self.gw_assignment(variable, value),
            StatementKind::MidAssign { variable, from, count, value } => {
                self.replace_substring(variable, from, count.as_deref(), value);
            }
            StatementKind::Swap([first, second]) => self.swap(first, second),
            StatementKind::Read(variables) => {
                for variable in variables {
                    self.scoped(|compiler| compiler.gw_read(variable));
                }
            }
            StatementKind::Print(items) => self.gw_print(items),
            StatementKind::GwInput { prompt, ends_row, is_whole_line, variables } => {
                self.gw_input(prompt, *ends_row, *is_whole_line, variables);
            }
            StatementKind::Command { command, operands, reads_clock } => {
                if *reads_clock {
                    self.emit_native_statement(io::freeze_clock, Vec::new());
                }
                let operands: Vec<Option<&Expr>> = operands.iter().map(Option::as_ref).collect();
                self.call_native(command, &operands, &statement.span);
            }
            StatementKind::Unsupported { feature, word, is_if } => {
                let spelling = self.line.text_at(word).to_uppercase();
                self.raise_when_reached(statement, feature.fault(&spelling), word);
                if *is_if {
                    self.skip_rest_of_line(Op::Jump { to: 0 });
                }
            }
            StatementKind::Invalid(error) => self.syntax_error(statement, error),
            StatementKind::If { condition, .. } => {
                let jump = self.jump_unless(condition);
                self.skip_rest_of_line(jump);
            }
            StatementKind::Else => self.else_branch(),
            StatementKind::On { selector, jump, targets } => self.gw_on(selector, *jump, targets),
            StatementKind::For { counter, start, limit, step } => {
                self.open_paired_loop(index, counter, start, limit, step.as_deref());
            }
            StatementKind::Next(names) => self.close_paired_loops(index, names, &statement.span),
            StatementKind::While(condition) => self.open_while(index, condition, &statement.span),
            StatementKind::Wend => self.close_while(index, &statement.span),
            StatementKind::Erase(names) => {
                for name in names {
                    let array = self.array_id(name);
                    self.control(Control::Erase { kind: self.type_of_name(name), array });
                }
            }
            StatementKind::OptionBase(base) => self.control(Control::OptionBase(*base)),
            StatementKind::DefType(kind, ranges) => {
                let types = self.symbols.default_types.with(*kind, ranges);
                let types = self.image.default_types.add(types);
                self.control(Control::Retype(types));
            }
            StatementKind::OnEvent(_) => {}
            StatementKind::OnError(target) => {
                self.control_with_line(Control::OnError, target.as_ref());
            }
            StatementKind::Run(target) => self.control_with_line(Control::Run, target.as_ref()),
            StatementKind::Resume(Resume::Again) => self.control(Control::Resume),
            StatementKind::Resume(Resume::Next) => self.control(Control::ResumeNext),
            StatementKind::Resume(Resume::At(target)) => {
                self.control(Control::EndHandling);
                self.go_to(Jump::Goto, target);
            }
            StatementKind::ReturnTo(target) => {
                self.control(Control::DropReturn);
                self.go_to(Jump::Goto, target);
            }

            // These compile as they do in Vintage BASIC.
            StatementKind::Remark
            | StatementKind::Data(_)
            | StatementKind::Restore(_)
            | StatementKind::Dim(_)
            | StatementKind::Def { .. }
            | StatementKind::Go { .. }
            | StatementKind::Return
            | StatementKind::Stop
            | StatementKind::End => self.statement(statement, index),

            // GW-BASIC's INPUT is an `GwInput`, and its RANDOMIZE a `Command`.
            StatementKind::Input { .. } | StatementKind::Randomize => {
                self.raise_wrong_dialect("statement", &statement.span);
            }
        }
    }

    fn syntax_error(&mut self, statement: &Statement, error: &SyntaxError) {
        if error.is_skipped {
            return;
        }
        let message =
            if error.lacks_operand { Message::Numbered(MISSING_OPERAND) } else { Message::Syntax };
        self.raise_when_reached(statement, message.because(&error.message), &error.span);
    }

    /// Raises an error in a statement. One in the body of a DEF FN is raised only by a call.
    fn raise_when_reached(&mut self, statement: &Statement, fault: Fault, span: &Span) {
        match function_head(self.line.text_at(&statement.span)) {
            Some((name, parameters)) => {
                self.define_function(&name, &parameters, |compiler| compiler.raise(fault, span));
            }
            None => self.raise(fault, span),
        }
    }

    /// The branch before ELSE jumps to the end of the line, and the nearest open IF lands after
    /// that jump.
    fn else_branch(&mut self) {
        let else_jump = self.emit(Op::Jump { to: 0 });
        if let Some(if_jump) = self.if_jumps.pop() {
            self.patch_jump(if_jump, else_jump + 1);
        }
        self.else_jumps.push(else_jump);
    }

    fn gw_on(&mut self, selector: &Expr, jump: Jump, targets: &[Target]) {
        let value = self.expression(selector);
        self.require_type(Type::Number, value, &selector.span);
        let choice = self.emit_native_function(Type::Integer, round_selector, vec![Some(value)]);
        self.jump_table(choice.reg, jump, targets);
    }

    fn control(&mut self, control: Control) {
        self.emit(Op::Control(control));
    }

    /// Compiles a statement that may name a line, which must then exist.
    fn control_with_line(&mut self, control: fn(Option<u32>) -> Control, target: Option<&Target>) {
        if let Some(target) = target
            && !self.has_line(target.line)
        {
            let raise = self.missing_line(Message::BadJump(Jump::Goto, target.line), target);
            self.emit(raise);
        } else {
            self.control(control(target.map(|target| target.line)));
        }
    }

    /// Compiles a condition, and returns the jump, not yet emitted, that is taken if it is 0.
    pub(super) fn jump_unless(&mut self, condition: &Expr) -> Op {
        let value = self.expression(condition);
        let truth = self.convert(Type::Number, value, &condition.span);
        Op::JumpIfEqual { a: truth.reg, b: self.constant(0.0), to: 0 }
    }
}

/// The native that rounds the selector of ON, which must be from 0 to 255.
fn round_selector(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    Ok(call.within(0, 0..=255)?.into())
}
