//! Compiles the statements that assign, read and print. `flow` has those that jump.

use super::image::Definition;
use super::{BANKS, Compiler, Entry, Op, Subscript, Value};
use crate::basic::fault::Message;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Name, PrintItem, Span, Statement, StatementKind, Target, Type, Variable,
};

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement, is_last: bool) {
        let simple = match &statement.kind {
            StatementKind::Return => Op::Return,
            StatementKind::Randomize => Op::Randomize,
            StatementKind::Stop => Op::Stop,
            StatementKind::End => Op::End,
            StatementKind::Restore(target) => self.restore(target.as_ref()),
            StatementKind::Invalid(error) => {
                self.foresee(Message::Syntax.because(&error.message), error.span.clone())
            }
            StatementKind::Remark | StatementKind::Data(_) => return,
            StatementKind::Let { variable, value } => return self.assignment(variable, value),
            StatementKind::Print(items) => return self.print(items),
            StatementKind::Input { prompt, variables } => return self.input(prompt, variables),
            StatementKind::Read(variables) => {
                return variables
                    .iter()
                    .for_each(|variable| self.receive(variable, |dst| Op::Read { dst }));
            }
            StatementKind::Dim(arrays) => {
                return arrays.iter().for_each(|(name, bounds)| self.dimension(name, bounds));
            }
            StatementKind::Def { name, parameters, body } => {
                return self.define(name, parameters, |it| it.result(name, body));
            }
            StatementKind::If { condition, then } => {
                return self.conditional(condition, then, is_last);
            }
            StatementKind::Go { jump, target } => return self.go(*jump, target),
            StatementKind::On { selector, jump, targets } => {
                return self.on(selector, *jump, targets);
            }
            StatementKind::For { counter, start, limit, step } => {
                return self.open_loop(counter, start, limit, step.as_deref());
            }
            StatementKind::Next(counters) => return self.close_loops(counters),
            // The rest are GW-BASIC's, and do not come here.
            _ => return,
        };
        self.emit(simple);
    }

    fn assignment(&mut self, variable: &Variable, value: &Expr) {
        let wanted = variable.subscripts.is_none().then(|| self.variable(&variable.name));
        let result = self.value_into(value, wanted);
        self.store(variable, result, &value.span);
    }

    /// Stores a value that has been worked out already: its subscripts come after it.
    fn store(&mut self, variable: &Variable, mut x: Value, span: &Span) {
        let name = &variable.name;
        let subscripts = variable.subscripts.as_ref().map(|subscripts| self.subscripts(subscripts));
        self.require(name.holds(), x, span);
        if name.is_integer() {
            let whole = if subscripts.is_some() {
                self.temporary(Type::Number)
            } else {
                self.variable(name)
            };
            self.emit(Op::Floor { dst: whole.reg, x: x.reg });
            x = whole;
        }
        self.put(name, subscripts, x);
    }

    /// Stores a value of the variable's own type.
    pub(super) fn put(&mut self, name: &Name, subscripts: Option<Vec<Subscript>>, x: Value) {
        let Some(subscripts) = subscripts else {
            let dst = self.variable(name);
            return self.copy(dst, x);
        };
        let array = self.array(name);
        let put = match (x.kind, subscripts.as_slice()) {
            (Type::Number | Type::Integer, &[i]) => Op::Put1 { x: x.reg, array, i },
            (Type::Number | Type::Integer, &[i, j]) => Op::Put2 { x: x.reg, array, i, j },
            _ => Op::Put { x, array, subscripts: self.image.subscripts.add(subscripts) },
        };
        self.emit(put);
    }

    /// Fills a variable from DATA or the keyboard.
    fn receive(&mut self, variable: &Variable, fetch: impl FnOnce(Value) -> Op) {
        self.scoped(|compiler| {
            let item = compiler.temporary(variable.name.holds());
            compiler.emit(fetch(item));
            compiler.store(variable, item, &variable.name.span);
        });
    }

    fn input(&mut self, prompt: &str, variables: &[Variable]) {
        let literal = self.image.literals.add(prompt.to_owned());
        let input =
            self.image.inputs.add(variables.iter().map(|variable| variable.name.holds()).collect());
        self.emit(Op::Prompt { literal });
        for (position, variable) in (0..).zip(variables) {
            self.receive(variable, |dst| Op::Input { dst, input, position });
        }
        self.emit(Op::EndInput);
    }

    fn print(&mut self, items: &[PrintItem]) {
        for item in items {
            let op = match item {
                PrintItem::Semicolon
                | PrintItem::Tab(_)
                | PrintItem::Spaces(_)
                | PrintItem::Using(_) => continue,
                PrintItem::Comma => Op::PrintZone,
                PrintItem::Value(expr) => match &expr.kind {
                    ExprKind::Text(text) => {
                        Op::PrintLiteral { literal: self.image.literals.add(text.clone()) }
                    }
                    _ => Op::Print { x: self.scoped(|compiler| compiler.value(expr)) },
                },
            };
            self.emit(op);
        }
        if !matches!(items.last(), Some(PrintItem::Semicolon | PrintItem::Comma)) {
            self.emit(Op::PrintNewline);
        }
    }

    fn restore(&mut self, target: Option<&Target>) -> Op {
        match target {
            Some(target) if !self.has_line(target.line) => {
                self.missing_line(Message::BadRestore(target.line), target)
            }
            Some(target) => Op::Restore { item: self.image.data_from((target.line, 0)) as Entry },
            None => Op::Restore { item: 0 },
        }
    }

    fn dimension(&mut self, name: &Name, bounds: &[Expr]) {
        let bounds = self.scoped(|compiler| compiler.subscripts(bounds));
        let bounds = self.image.subscripts.add(bounds);
        let array = self.array(name);
        self.emit(Op::Dim { kind: self.holds(name), array, bounds });
    }

    /// The body lies in line, after the instruction that defines it and jumps over it. A function
    /// that calls itself overwrites its own temporaries, but with no way to choose it never
    /// returns.
    pub(super) fn define(
        &mut self,
        name: &Name,
        parameters: &[Name],
        body: impl FnOnce(&mut Self),
    ) {
        let function = self.function(name);
        let parameters = parameters
            .iter()
            .map(|name| (self.is_gw() || !name.is_integer()).then(|| self.variable(name)))
            .collect();
        let definition =
            Definition { function, line: self.line.id, parameters, body: self.here() + 1 };
        let definition = self.image.definitions.add(definition);
        let define = self.emit(Op::Define { function, definition, to: 0 });

        let outer = BANKS.map(|bank| std::mem::take(&mut self.scratch.of_mut(bank).temporaries));
        body(self);
        BANKS
            .into_iter()
            .zip(outer)
            .for_each(|(bank, outer)| self.scratch.of_mut(bank).temporaries = outer);
        self.aim(define, self.here());
    }

    fn result(&mut self, name: &Name, body: &Expr) {
        let x = self.value(body);
        let x = if self.is_gw() { self.converted(self.holds(name), x, &body.span) } else { x };
        self.emit(Op::Result { x });
    }
}
