//! Compiles PRINT and INPUT, to instructions that call the dialect's system.

use super::{Compiler, Op, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::fault::Message;
use crate::basic::syntax::ast::{
    Channel, Expr, ExprKind, PrintItem, Question, Taken, Type, Variable,
};
use crate::basic::system::Input;
use crate::basic::words::Native;

impl Compiler<'_> {
    pub(super) fn print(&mut self, items: &[PrintItem]) {
        let mut rest = items.iter();
        while let Some(item) = rest.next() {
            match item {
                PrintItem::Semicolon => {}
                PrintItem::Comma => _ = self.emit(Op::PrintZone),
                PrintItem::Channel(channel) => self.select_channel(channel),
                PrintItem::Value(value) => self.print_value(value),
                PrintItem::Control(native, operand) => {
                    let operand = self.scoped(|compiler| compiler.expression(operand));
                    self.native_statement(*native, &[operand]);
                }
                PrintItem::Image(native, target) => {
                    let format = self.image_at(target);
                    let format = self.text_constant(&format, None);
                    self.native_statement(*native, &[format]);
                }
                PrintItem::Using(native, format) => {
                    self.print_using(*native, format, rest.as_slice());
                    break;
                }
            }
        }
        self.raise_cut();
        if matches!(items.last(), None | Some(PrintItem::Value(_) | PrintItem::Channel(_))) {
            self.emit(Op::PrintNewline);
        }
        if let Some(PrintItem::Channel(channel)) = items.first() {
            self.native_statement(channel.release, &[]);
        }
    }

    fn select_channel(&mut self, channel: &Channel) {
        let number = self.scoped(|compiler| compiler.expression(&channel.number));
        self.require_type(Type::Number, number.kind, &channel.number.span);
        self.native_statement(channel.select, &[number]);
    }

    fn print_value(&mut self, expr: &Expr) {
        // Checked code loads even a constant first, and stored transcripts count that work.
        if let ExprKind::Text(text) = &expr.kind
            && let Arithmetic::Unchecked = self.arithmetic()
        {
            let literal = self.image.literals.add(self.dialect.encode(text));
            self.emit(Op::PrintLiteral { literal });
        } else {
            let x = self.scoped(|compiler| compiler.expression(expr));
            self.emit(Op::Print { x });
        }
    }

    /// `items` are those that follow the format.
    fn print_using(&mut self, native: Native, format: &Expr, items: &[PrintItem]) {
        let format_text = self.expression(format);
        self.require_type(Type::Text, format_text.kind, &format.span);

        let mut values: Vec<&Expr> = Vec::new();
        let mut misplaced: Option<&Expr> = None;
        for item in items {
            match item {
                PrintItem::Value(value) if self.is_cut_short(&value.span) => break,
                PrintItem::Value(value) => values.push(value),
                PrintItem::Comma
                | PrintItem::Semicolon
                | PrintItem::Channel(_)
                | PrintItem::Image(..) => {}
                PrintItem::Control(_, expr) | PrintItem::Using(_, expr) => {
                    misplaced = Some(expr);
                    break;
                }
            }
        }
        if values.is_empty() {
            self.raise_cut();
            let message =
                if items.is_empty() { Message::ArgumentCount } else { Message::OmittedOperand };
            self.raise(message.because("expected ; and a value after the format"), &format.span);
            return;
        }

        let mut operands: Vec<TypedReg> = vec![format_text];
        for value in values {
            operands.push(self.expression(value));
        }
        self.native_statement(native, &operands);
        if let Some(expr) = misplaced {
            let cause = "only values can follow the format of USING";
            self.raise(Message::Syntax.because(cause), &expr.span);
        }
    }

    pub(super) fn input(
        &mut self,
        question: &Question,
        channel: Option<&Channel>,
        variables: &[Variable],
    ) {
        if let Some(channel) = channel {
            self.select_channel(channel);
        }
        if self.cut.is_some() {
            // The list is read only once the user has answered, but LINE INPUT reads it first.
            if channel.is_none() && !question.is_whole_line() {
                let question = Question { takes: Taken::Line, ..question.clone() };
                let input = self.image.inputs.add(Input { question, kinds: vec![Type::Text] });
                self.emit(Op::BeginInput { input });
            }
            return;
        }
        let mut kinds: Vec<Type> = Vec::with_capacity(variables.len());
        for Variable { name, .. } in variables {
            let kind = self.type_of_name(name);
            if question.is_whole_line() {
                self.require_type(Type::Text, kind, &name.span);
            } else if question.takes != Taken::Items && kinds.is_empty() {
                self.require_type(Type::Number, kind, &name.span);
            }
            kinds.push(kind);
        }
        let input = self.image.inputs.add(Input { question: question.clone(), kinds });
        self.emit(Op::BeginInput { input });
        for (position, variable) in (0..).zip(variables) {
            self.read_into(variable, |dst| Op::Input { dst, input, position });
        }
        self.emit(Op::EndInput);
        if let Some(channel) = channel {
            self.native_statement(channel.release, &[]);
        }
    }
}
