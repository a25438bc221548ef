//! Compiles the statements that GW-BASIC has alone, or that it does otherwise.

use crate::basic::compile::{Compiler, Control, Op, Subscript, Value};
use crate::basic::fault::{Fault, Message};
use crate::basic::gw::errors::MISSING_OPERAND;
use crate::basic::gw::io;
use crate::basic::syntax::ast::{
    Expr, Jump, PrintItem, Resume, Span, Statement, StatementKind, Target, Type, Variable,
};
use crate::basic::syntax::gw::function_head;

/// A variable whose subscripts have been worked out, once and before its value.
struct Slot<'a>(&'a Variable, Option<Vec<Subscript>>);

impl Compiler<'_> {
    /// Returns false for a statement that compiles as it does in Vintage BASIC.
    pub(in crate::basic::compile) fn gw_statement(
        &mut self,
        statement: &Statement,
        index: usize,
    ) -> bool {
        match &statement.kind {
            StatementKind::Let { variable, value } => {
                let slot = self.slot(variable);
                let result = self.value(value);
                self.fill(slot, result, value);
            }
            StatementKind::Replace { variable, from, count, value } => {
                let slot = self.slot(variable);
                let old = self.fetch(&slot);
                self.require(Type::Text, old, &variable.name.span);
                let operands = [Some(from), count.as_ref(), Some(value)]
                    .map(|operand| operand.map(|operand| self.value(operand)));
                let new = self.perform_for(
                    Type::Text,
                    io::replace,
                    [Some(old)].into_iter().chain(operands).collect(),
                );
                self.fill(slot, new, value);
            }
            StatementKind::Swap([first, second]) => self.swap(first, second),
            StatementKind::Read(variables) => variables.iter().for_each(|variable| {
                self.scoped(|compiler| {
                    let Slot(variable, subscripts) = compiler.slot(variable);
                    let dst = compiler.temporary(compiler.holds(&variable.name));
                    compiler.emit(Op::Read { dst });
                    compiler.put(&variable.name, subscripts, dst);
                });
            }),
            StatementKind::Print(items) => self.gw_print(items),
            StatementKind::Ask { prompt, ends_row, is_whole_line, variables } => {
                self.ask(prompt, *ends_row, *is_whole_line, variables)
            }
            StatementKind::Command { command, operands, reads_clock } => {
                if *reads_clock {
                    self.perform(io::freeze_clock, Vec::new());
                }
                self.native(
                    command,
                    &operands.iter().map(Option::as_ref).collect::<Vec<_>>(),
                    &statement.span,
                );
            }
            StatementKind::Unsupported { feature, word, is_if } => {
                let fault = feature
                    .fault(&self.line.text.get(word.clone()).unwrap_or_default().to_uppercase());
                self.raise_when_reached(statement, fault, word);
                if *is_if {
                    self.skip_rest(Op::Jump { to: 0 });
                }
            }
            StatementKind::Invalid(error) if error.is_passed_over => {}
            StatementKind::Invalid(error) => {
                let message = if error.lacks_operand {
                    Message::Numbered(MISSING_OPERAND)
                } else {
                    Message::Syntax
                };
                self.raise_when_reached(statement, message.because(&error.message), &error.span);
            }
            StatementKind::If { condition, .. } => {
                let skip = self.unless(condition);
                self.skip_rest(skip);
            }
            StatementKind::Else => {
                let past = self.emit(Op::Jump { to: 0 });
                self.skips.pop().into_iter().for_each(|skip| self.aim(skip, past + 1));
                self.line_exits.push(past);
            }
            StatementKind::On { selector, jump, targets } => {
                let choice = self.value(selector);
                self.require(Type::Number, choice, &selector.span);
                let choice = self.perform_for(
                    Type::Integer,
                    |it| Ok(it.within(0, 0..=255)?.into()),
                    vec![Some(choice)],
                );
                self.choose(choice.reg, *jump, targets);
            }
            StatementKind::For { counter, start, limit, step } => {
                self.open_paired_loop(index, counter, [Some(start), Some(limit), step.as_deref()])
            }
            StatementKind::Next(names) => self.close_paired_loops(index, names, &statement.span),
            StatementKind::While(condition) => self.open_while(index, condition, &statement.span),
            StatementKind::Wend => self.close_while(index, &statement.span),
            StatementKind::Erase(names) => {
                for name in names {
                    let (kind, array) = (self.holds(name), self.array(name));
                    self.control(Control::Erase { kind, array });
                }
            }
            StatementKind::OptionBase(base) => self.control(Control::OptionBase(*base)),
            StatementKind::DefType(kind, ranges) => {
                let types =
                    self.image.retypings.add(self.symbols.default_types.with(*kind, ranges));
                self.control(Control::Retype(types));
            }
            StatementKind::OnEvent(_) => {}
            StatementKind::OnError(target) => self.control_to(target.as_ref(), Control::OnError),
            StatementKind::Run(target) => self.control_to(target.as_ref(), Control::Run),
            StatementKind::Resume(Resume::Again) => self.control(Control::Resume),
            StatementKind::Resume(Resume::Next) => self.control(Control::ResumeNext),
            StatementKind::Resume(Resume::At(target)) => {
                self.control_then_go(Control::EndHandling, target)
            }
            StatementKind::ReturnTo(target) => self.control_then_go(Control::DropReturn, target),
            _ => return false,
        }
        true
    }

    /// The body of DEF FN is reached only by a call.
    fn raise_when_reached(&mut self, statement: &Statement, fault: Fault, span: &Span) {
        match function_head(self.line.text.get(statement.span.clone()).unwrap_or_default()) {
            Some((name, parameters)) => {
                self.define(&name, &parameters, |compiler| compiler.raise(fault, span))
            }
            None => self.raise(fault, span),
        }
    }

    fn control(&mut self, control: Control) {
        self.emit(Op::Control(control));
    }

    fn control_to(&mut self, target: Option<&Target>, control: fn(Option<u32>) -> Control) {
        let op = match target {
            Some(target) if !self.has_line(target.line) => {
                self.missing_line(Message::BadJump(Jump::Goto, target.line), target)
            }
            _ => Op::Control(control(target.map(|target| target.line))),
        };
        self.emit(op);
    }

    fn control_then_go(&mut self, control: Control, target: &Target) {
        self.control(control);
        self.go(Jump::Goto, target);
    }

    /// The jump that is taken if a condition is 0.
    pub(super) fn unless(&mut self, condition: &Expr) -> Op {
        let value = self.value(condition);
        let truth = self.converted(Type::Number, value, &condition.span);
        Op::JumpIfEqual { a: truth.reg, b: self.constant(0.0), to: 0 }
    }

    fn slot<'v>(&mut self, variable: &'v Variable) -> Slot<'v> {
        Slot(variable, variable.subscripts.as_ref().map(|subscripts| self.subscripts(subscripts)))
    }

    fn fetch(&mut self, Slot(variable, subscripts): &Slot<'_>) -> Value {
        match subscripts {
            Some(subscripts) => self.get(&variable.name, subscripts.clone(), None),
            None => self.variable(&variable.name),
        }
    }

    fn fill(&mut self, Slot(variable, subscripts): Slot<'_>, value: Value, source: &Expr) {
        let kind = self.holds(&variable.name);
        let value =
            if kind == value.kind { value } else { self.converted(kind, value, &source.span) };
        self.put(&variable.name, subscripts, value);
    }

    fn swap(&mut self, first: &Variable, second: &Variable) {
        let slots = [self.slot(first), self.slot(second)];
        let [a, b] = slots.each_ref().map(|slot| {
            let value = self.fetch(slot);
            self.converted(value.kind, value, &slot.0.name.span)
        });
        if a.kind != b.kind {
            return self.raise(
                Message::TypeMismatch.because("SWAP needs two variables of one type"),
                &second.name.span,
            );
        }
        slots.into_iter().zip([b, a]).for_each(|(Slot(variable, subscripts), value)| {
            self.put(&variable.name, subscripts, value)
        });
    }

    fn gw_print(&mut self, items: &[PrintItem]) {
        for (at, item) in items.iter().enumerate() {
            let (work, operand): (crate::basic::gw::NativeFn, Option<&Expr>) = match item {
                PrintItem::Semicolon => continue,
                PrintItem::Comma => (io::print_zone, None),
                PrintItem::Value(value) => (io::print_value, Some(value)),
                PrintItem::Tab(column) => (io::print_tab, Some(column)),
                PrintItem::Spaces(count) => (io::print_spaces, Some(count)),
                PrintItem::Using(format) => {
                    self.print_using(format, items.get(at + 1..).unwrap_or_default());
                    break;
                }
            };
            let operand = self.scoped(|compiler| operand.map(|operand| compiler.value(operand)));
            self.perform(work, vec![operand]);
        }
        if matches!(items.last(), None | Some(PrintItem::Value(_))) {
            self.perform(io::print_newline, Vec::new());
        }
    }

    fn print_using(&mut self, format: &Expr, items: &[PrintItem]) {
        let text = self.value(format);
        self.require(Type::Text, text, &format.span);
        let values = items.iter().map_while(|item| match item {
            PrintItem::Value(value) => Some(Some(value)),
            PrintItem::Comma | PrintItem::Semicolon => Some(None),
            _ => None,
        });
        let (count, values): (usize, Vec<&Expr>) =
            (values.clone().count(), values.flatten().collect());
        if values.is_empty() {
            return self.raise(
                Message::Syntax.because("expected ; and a value after the format"),
                &format.span,
            );
        }
        let operands = std::iter::once(Some(text))
            .chain(values.into_iter().map(|value| Some(self.value(value))))
            .collect();
        self.perform(io::print_using, operands);
        if let Some(PrintItem::Tab(rest) | PrintItem::Spaces(rest) | PrintItem::Using(rest)) =
            items.get(count)
        {
            self.raise(
                Message::Syntax.because("only values can follow the format of USING"),
                &rest.span,
            );
        }
    }

    fn ask(&mut self, prompt: &str, ends_row: bool, is_whole_line: bool, variables: &[Variable]) {
        let mut operands = vec![
            Some(self.text_constant(prompt)),
            Some(self.typed_constant(f64::from(u8::from(ends_row)), Type::Integer)),
        ];
        for Variable { name, .. } in variables {
            let sample = self.temporary(self.holds(name));
            if is_whole_line {
                self.require(Type::Text, sample, &name.span);
            }
            operands.push(Some(sample));
        }
        self.perform(if is_whole_line { io::input_line } else { io::input }, operands);
        for variable in variables {
            let Slot(Variable { name, .. }, subscripts) = self.slot(variable);
            let kind = self.holds(name);
            let value = self.perform_for(
                kind,
                if kind == Type::Text { io::next_text } else { io::next_number },
                Vec::new(),
            );
            self.put(name, subscripts, value);
        }
    }
}
