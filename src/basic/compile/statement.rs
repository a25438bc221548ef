//! Compiles Vintage BASIC's statements, and those that GW-BASIC shares. Those that assign, read
//! and print are here, and `flow` has those that jump.

use super::{Compiler, DataPosition, Op, Subscript, TableIndex, TypedReg};
use crate::basic::fault::Message;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Name, PrintItem, Span, Statement, StatementKind, Target, Type, Variable,
};

impl Compiler<'_> {
    /// `index` is the statement's position in its line.
    pub(super) fn statement(&mut self, statement: &Statement, index: usize) {
        match &statement.kind {
            StatementKind::Remark | StatementKind::Data(_) => {}
            StatementKind::Let { variable, value } => self.assignment(variable, value),
            StatementKind::Print(items) => self.print(items),
            StatementKind::Input { prompt, variables } => self.input(prompt, variables),
            StatementKind::Read(variables) => {
                for variable in variables {
                    self.read_into(variable, |dst| Op::Read { dst });
                }
            }
            StatementKind::Restore(target) => self.restore(target.as_ref()),
            StatementKind::Dim(arrays) => {
                for (name, bounds) in arrays {
                    self.dimension(name, bounds);
                }
            }
            StatementKind::Def { name, parameters, body } => {
                self.define_function(name, parameters, |compiler| {
                    compiler.function_body(name, body);
                });
            }
            StatementKind::If { condition, then } => {
                let ends_line = index + 1 == self.line.statements.len();
                self.conditional(condition, then, ends_line);
            }
            StatementKind::Go { jump, target } => self.go_to(*jump, target),
            StatementKind::On { selector, jump, targets } => {
                let selector = self.number_expression(selector);
                self.jump_table(selector, *jump, targets);
            }
            StatementKind::For { counter, start, limit, step } => {
                self.open_loop(counter, start, limit, step.as_deref());
            }
            StatementKind::Next(counters) => self.close_loops(counters),
            StatementKind::Return => _ = self.emit(Op::Return),
            StatementKind::Randomize => _ = self.emit(Op::Randomize),
            StatementKind::Stop => _ = self.emit(Op::Stop),
            StatementKind::End => _ = self.emit(Op::End),
            StatementKind::Invalid(error) => {
                self.raise(Message::Syntax.because(&error.message), &error.span);
            }

            StatementKind::Else
            | StatementKind::While(_)
            | StatementKind::Wend
            | StatementKind::GwInput { .. }
            | StatementKind::MidAssign { .. }
            | StatementKind::Swap(_)
            | StatementKind::Erase(_)
            | StatementKind::OptionBase(_)
            | StatementKind::DefType(..)
            | StatementKind::OnError(_)
            | StatementKind::OnEvent(_)
            | StatementKind::Resume(_)
            | StatementKind::ReturnTo(_)
            | StatementKind::Run(_)
            | StatementKind::Command { .. }
            | StatementKind::Unsupported { .. } => {
                self.raise_wrong_dialect("statement", &statement.span);
            }
        }
    }

    fn assignment(&mut self, variable: &Variable, value: &Expr) {
        let wanted = match variable.subscripts {
            None => Some(self.variable(&variable.name)),
            Some(_) => None,
        };
        let result = self.expression_into(value, wanted);
        self.assign(variable, result, &value.span);
    }

    /// Assigns a value that has been evaluated already: the variable's subscripts come after it.
    fn assign(&mut self, variable: &Variable, mut x: TypedReg, span: &Span) {
        let name = &variable.name;
        let subscripts = self.subscripts_of(variable);
        self.require_type(name.vintage_type(), x, span);
        if name.is_integer() {
            let whole = match subscripts {
                Some(_) => self.temporary(Type::Number),
                None => self.variable(name),
            };
            self.emit(Op::Floor { dst: whole.reg, x: x.reg });
            x = whole;
        }
        self.store(name, subscripts, x);
    }

    /// Stores a value of the variable's own type.
    pub(super) fn store(&mut self, name: &Name, subscripts: Option<Vec<Subscript>>, x: TypedReg) {
        if let Some(subscripts) = subscripts {
            self.store_element(name, subscripts, x);
        } else {
            let dst = self.variable(name);
            self.copy(dst, x);
        }
    }

    /// Fills a variable by an instruction that takes an item from DATA or the keyboard.
    fn read_into(&mut self, variable: &Variable, instruction: impl FnOnce(TypedReg) -> Op) {
        self.scoped(|compiler| {
            let item = compiler.temporary(variable.name.vintage_type());
            compiler.emit(instruction(item));
            compiler.assign(variable, item, &variable.name.span);
        });
    }

    fn input(&mut self, prompt: &str, variables: &[Variable]) {
        let literal = self.image.literals.add(prompt.to_owned());
        let types: Vec<Type> =
            variables.iter().map(|variable| variable.name.vintage_type()).collect();
        let input = self.image.inputs.add(types);
        self.emit(Op::Prompt { literal });
        for (position, variable) in (0..).zip(variables) {
            self.read_into(variable, |dst| Op::Input { dst, input, position });
        }
        self.emit(Op::EndInput);
    }

    fn print(&mut self, items: &[PrintItem]) {
        for item in items {
            match item {
                PrintItem::Semicolon => {}
                PrintItem::Comma => _ = self.emit(Op::PrintZone),
                PrintItem::Value(expr) => self.print_value(expr),
                PrintItem::Tab(expr) | PrintItem::Spaces(expr) | PrintItem::Using(expr) => {
                    self.raise_wrong_dialect("item of PRINT", &expr.span);
                }
            }
        }
        if !matches!(items.last(), Some(PrintItem::Semicolon | PrintItem::Comma)) {
            self.emit(Op::PrintNewline);
        }
    }

    fn print_value(&mut self, expr: &Expr) {
        if let ExprKind::Text(text) = &expr.kind {
            let literal = self.image.literals.add(text.clone());
            self.emit(Op::PrintLiteral { literal });
        } else {
            let x = self.scoped(|compiler| compiler.expression(expr));
            self.emit(Op::Print { x });
        }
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
        let bounds = self.scoped(|compiler| compiler.subscripts(bounds));
        let bounds = self.image.subscripts.add(bounds);
        let array = self.array_id(name);
        self.emit(Op::Dim { kind: self.type_of_name(name), array, bounds });
    }
}
