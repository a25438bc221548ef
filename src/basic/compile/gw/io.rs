//! Compiles GW-BASIC's PRINT and INPUT, to calls of the natives in `gw::io`.

use crate::basic::compile::Compiler;
use crate::basic::fault::Message;
use crate::basic::gw::{NativeFn, io};
use crate::basic::syntax::ast::{Expr, PrintItem, Type, Variable};

impl Compiler<'_> {
    pub(super) fn gw_print(&mut self, items: &[PrintItem]) {
        let mut rest = items.iter();
        while let Some(item) = rest.next() {
            match item {
                PrintItem::Semicolon => {}
                PrintItem::Comma => self.emit_native_statement(io::print_zone, vec![None]),
                PrintItem::Value(value) => self.print_item(io::print_value, value),
                PrintItem::Tab(column) => self.print_item(io::print_tab, column),
                PrintItem::Spaces(count) => self.print_item(io::print_spaces, count),
                PrintItem::Using(format) => {
                    self.print_using(format, rest.as_slice());
                    break;
                }
            }
        }
        if matches!(items.last(), None | Some(PrintItem::Value(_))) {
            self.emit_native_statement(io::print_newline, Vec::new());
        }
    }

    fn print_item(&mut self, print: NativeFn, operand: &Expr) {
        let operand = self.scoped(|compiler| compiler.expression(operand));
        self.emit_native_statement(print, vec![Some(operand)]);
    }

    /// `items` are those that follow the format.
    fn print_using(&mut self, format: &Expr, items: &[PrintItem]) {
        let format_text = self.expression(format);
        self.require_type(Type::Text, format_text, &format.span);

        let mut values: Vec<&Expr> = Vec::new();
        let mut misplaced: Option<&Expr> = None;
        for item in items {
            match item {
                PrintItem::Value(value) => values.push(value),
                PrintItem::Comma | PrintItem::Semicolon => {}
                PrintItem::Tab(expr) | PrintItem::Spaces(expr) | PrintItem::Using(expr) => {
                    misplaced = Some(expr);
                    break;
                }
            }
        }
        if values.is_empty() {
            let cause = "expected ; and a value after the format";
            self.raise(Message::Syntax.because(cause), &format.span);
            return;
        }

        let mut operands = vec![Some(format_text)];
        for value in values {
            operands.push(Some(self.expression(value)));
        }
        self.emit_native_statement(io::print_using, operands);
        if let Some(expr) = misplaced {
            let cause = "only values can follow the format of USING";
            self.raise(Message::Syntax.because(cause), &expr.span);
        }
    }

    /// Compiles INPUT or LINE INPUT: one call asks for the line, and then one takes each item.
    pub(super) fn gw_input(
        &mut self,
        prompt: &str,
        ends_row: bool,
        is_whole_line: bool,
        variables: &[Variable],
    ) {
        let mut operands = vec![
            Some(self.text_constant(prompt)),
            Some(self.typed_constant(f64::from(u8::from(ends_row)), Type::Integer)),
        ];
        for Variable { name, .. } in variables {
            // This operand is never set. It only tells the native which type is wanted.
            let sample = self.temporary(self.type_of_name(name));
            if is_whole_line {
                self.require_type(Type::Text, sample, &name.span);
            }
            operands.push(Some(sample));
        }
        let ask = if is_whole_line { io::input_line } else { io::input };
        self.emit_native_statement(ask, operands);

        for variable in variables {
            let subscripts = self.subscripts_of(variable);
            let kind = self.type_of_name(&variable.name);
            let take_item = if kind == Type::Text { io::next_text } else { io::next_number };
            let value = self.emit_native_function(kind, take_item, Vec::new());
            self.store(&variable.name, subscripts, value);
        }
    }
}
