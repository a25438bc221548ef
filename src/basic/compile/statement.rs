//! Compiles a statement, or hands it to the module that knows its kind.

use super::{Compiler, Control, DataPosition, Op, TableIndex};
use crate::basic::fault::Message;
use crate::basic::rules::LoopPairing;
use crate::basic::syntax::ast::{Expr, Jump, Name, Resume, Statement, StatementKind, Target, Type};
use crate::basic::words::Native;

impl Compiler<'_> {
    /// `index` is the statement's position in its line.
    pub(super) fn statement(&mut self, statement: &Statement, index: usize) {
        let span = &statement.span;
        match &statement.kind {
            StatementKind::Remark
            | StatementKind::Data(_)
            | StatementKind::Image(_)
            | StatementKind::Common(_) => {}
            StatementKind::Command { word, operands, prelude } => {
                if let Some(prelude) = prelude {
                    self.native_statement(*prelude, &[]);
                }
                self.call_command(word, operands, span);
            }

            // Variables.
            StatementKind::Let { variable, value } => self.assignment(variable, value),
            StatementKind::LetAll { variables, value } => self.assign_all(variables, value),
            StatementKind::Swap([first, second]) => self.swap(first, second),
            StatementKind::Dim(arrays) => {
                for (name, bounds) in arrays {
                    self.dimension(name, bounds);
                }
            }
            StatementKind::OptionBase(base) => self.control(Control::OptionBase(*base)),
            StatementKind::DefType(kind, ranges) => {
                let types = self.symbols.default_types.with(*kind, ranges);
                let types = self.image.default_types.add(types);
                self.control(Control::Retype(types));
            }
            StatementKind::Def { name, parameters, body } => {
                self.define_function(name, parameters, |compiler, kind| {
                    compiler.function_body(kind, body);
                });
            }
            StatementKind::DefBlock { name, parameters } => self.open_function(name, parameters),
            StatementKind::FnEnd => self.close_function(span),

            // Input and output.
            StatementKind::Print(items) => self.print(items),
            StatementKind::Input { question, channel, variables } => {
                self.input(question, channel.as_deref(), variables);
            }
            StatementKind::Read(variables) => {
                for variable in variables {
                    self.read_into(variable, |dst| Op::Read { dst });
                }
            }
            StatementKind::Restore(target) => self.restore(target.as_ref()),

            // Branches and jumps.
            StatementKind::If { condition, then } => self.conditional(condition, then, index),
            StatementKind::Else => self.else_branch(),
            StatementKind::Go { jump, target } => self.go_to(*jump, target),
            StatementKind::On { selector, jump, targets } => {
                self.jump_table(selector, *jump, targets, span);
            }
            StatementKind::Return => _ = self.emit(Op::Return),
            StatementKind::ReturnTo(target) => {
                self.control(Control::DropReturn);
                self.go_to(Jump::Goto, target);
            }
            StatementKind::Run(target) => self.control_with_line(Control::Run, target.as_ref()),
            StatementKind::Stop => _ = self.emit(Op::Stop),
            StatementKind::End => _ = self.emit(Op::End),

            // Loops.
            StatementKind::For { counter, start, limit, step } => {
                let step = step.as_deref();
                match self.dialect.rules.loops {
                    LoopPairing::WhileRunning | LoopPairing::WhileRunningOrSkipped => {
                        self.open_loop(counter, start, limit, step);
                    }
                    LoopPairing::InText => {
                        self.open_paired_loop(index, counter, start, limit, step)
                    }
                }
            }
            StatementKind::ForWhile { counter, start, step, condition } => {
                self.open_conditional_loop(counter, start, step.as_deref(), condition);
            }
            StatementKind::Next(counters) => match self.dialect.rules.loops {
                LoopPairing::WhileRunning => self.close_loops(counters),
                LoopPairing::WhileRunningOrSkipped => self.close_skipped_loops(counters, statement),
                LoopPairing::InText => self.close_paired_loops(index, counters, span),
            },
            StatementKind::While(condition) => self.open_while(index, condition, span),
            StatementKind::Wend => self.close_while(index, span),

            // Errors and events.
            StatementKind::OnEvent { set_handler, operand, target } => {
                self.on_event(*set_handler, operand.as_deref(), target.as_ref());
            }
            StatementKind::OnError(target) => {
                self.control_with_line(Control::OnError, target.as_ref());
            }
            StatementKind::Resume(Resume::Again) => self.control(Control::Resume),
            StatementKind::Resume(Resume::LineAgain) => self.control(Control::ResumeLine),
            StatementKind::Resume(Resume::Next) => self.control(Control::ResumeNext),
            StatementKind::Resume(Resume::At(target)) => {
                self.control(Control::EndHandling);
                self.go_to(Jump::Goto, target);
            }
            StatementKind::Invalid(error) => self.faulty_statement(statement, index, error),
            StatementKind::Unsupported { feature, word, is_if } => {
                let spelling = self.line.text_at(word).to_uppercase();
                self.raise_when_reached(statement, feature.fault(&spelling), word);
                if *is_if {
                    self.skip_rest_of_line();
                }
            }
        }
    }

    /// Compiles ON KEY and the like. The line is 0 if there is none.
    fn on_event(&mut self, set_handler: Native, operand: Option<&Expr>, target: Option<&Target>) {
        let line = f64::from(target.map_or(0, |target| target.line));
        let mut values = vec![self.typed_constant(line.into(), Type::Double)];
        if let Some(operand) = operand {
            let value = self.expression(operand);
            self.require_type(Type::Number, value.kind, &operand.span);
            values.push(value);
        }
        if self.require_line(target) {
            self.native_statement(set_handler, &values);
        }
    }

    fn control(&mut self, control: Control) {
        self.emit(Op::Control(control));
    }

    /// Compiles a statement that may name a line, which must then exist.
    fn control_with_line(&mut self, control: fn(Option<u32>) -> Control, target: Option<&Target>) {
        if self.require_line(target) {
            self.control(control(target.map(|target| target.line)));
        }
    }

    /// Raises an error if a line is named and does not exist. Returns whether all is well.
    pub(super) fn require_line(&mut self, target: Option<&Target>) -> bool {
        let Some(target) = target.filter(|target| !self.has_line(target.line)) else { return true };
        let raise = self.missing_line(Message::BadJump(Jump::Goto, target.line), target);
        self.emit(raise);
        false
    }

    fn restore(&mut self, target: Option<&Target>) {
        let op = match target {
            Some(target) if !self.has_line(target.line) => {
                self.missing_line(Message::BadRestore(target.line), target)
            }
            Some(target) => {
                let item = self.image.first_data_from(DataPosition { line: target.line, index: 0 });
                Op::Restore { item: item as TableIndex }
            }
            None => Op::Restore { item: 0 },
        };
        self.emit(op);
    }

    fn dimension(&mut self, name: &Name, bounds: &[Expr]) {
        if self.dialect.rules.declares_before_run {
            return self.declaration(name, bounds);
        }
        let bounds = self.scoped(|compiler| compiler.subscripts(bounds));
        let bounds = self.image.subscripts.add(bounds);
        let array = self.array_id(name);
        self.emit(Op::Dim { kind: self.type_of_name(name), array, bounds });
    }
}
