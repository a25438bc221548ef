//! Compiles the user's functions: DEF FN, and calls.

use std::rc::Rc;

use super::image::{Call, Definition};
use super::{Address, BANKS, Compiler, DefaultTypes, Op, SymbolId, TableIndex, TypedReg};
use crate::basic::arithmetic::Arithmetic;
use crate::basic::fault::Message;
use crate::basic::program::ParsedLine;
use crate::basic::syntax::ast::{Expr, Name, Span, StatementKind, Type};

/// A function of several lines, while its body is being compiled.
pub struct OpenFunction {
    key: String,
    result: TypedReg,
    /// The instruction that jumps over the body.
    define: Address,
}

impl<'a> Compiler<'a> {
    /// With unchecked arithmetic, a function has the type of the body of its first DEF, whatever
    /// its name says.
    pub(super) fn find_function_types(&mut self, lines: &'a [Rc<ParsedLine>]) {
        let Arithmetic::Unchecked = self.arithmetic() else { return };
        for statement in lines.iter().flat_map(|line| &line.statements) {
            if let StatementKind::Def { name, body, .. } = &statement.kind {
                let kind = self.type_of(body);
                self.function_types.entry(&name.key).or_insert(kind);
            }
        }
    }

    /// Compiles a DEF. The body lies in line, after the instruction that defines it and jumps over
    /// it. A function that calls itself overwrites its own temporaries. That does no harm, since
    /// an expression cannot branch, and so such a function never returns. `compile_body` is given
    /// the type of the function.
    pub(super) fn define_function(
        &mut self,
        name: &Name,
        parameters: &[Name],
        compile_body: impl Fn(&mut Self, Type),
    ) {
        let function = self.function_id(name);
        let parameters: Vec<Option<TypedReg>> =
            parameters.iter().map(|name| self.parameter(name)).collect();
        let definition = self.add_definition(function, &parameters, self.here() + 1);
        let define = self.emit(Op::Define { function, definition, to: 0 });

        let outer = BANKS.map(|bank| std::mem::take(&mut self.scratch.of_mut(bank).temporaries));
        compile_body(self, self.type_of_name(name));
        for (other, kind) in self.namesakes(name) {
            self.add_definition(other, &parameters, self.here());
            compile_body(self, kind);
        }
        for (bank, temporaries) in BANKS.into_iter().zip(outer) {
            self.scratch.of_mut(bank).temporaries = temporaries;
        }
        self.patch_jump(define, self.here());
    }

    /// Compiles the DEF of a function of several lines. Its body is ordinary code.
    pub(super) fn open_function(&mut self, name: &Name, parameters: &[Name]) {
        let function = self.function_id(name);
        let parameters = parameters.iter().map(|name| self.parameter(name)).collect();
        let result = self.variable(&name.of_result());
        let line = self.line.id;
        let body = self.here() + 1;
        let definition = Definition { function, line, parameters, result: Some(result), body };
        let definition = self.image.definitions.add(definition);
        let define = self.emit(Op::Define { function, definition, to: body });
        if self.declarations.is_closed(line, name) {
            self.open_function = Some(OpenFunction { key: name.key.clone(), result, define });
        } else {
            let cause = "this DEF has no `=`, and no FNEND follows it";
            self.raise(Message::UnpairedDef.because(cause), &name.span);
        }
    }

    /// Compiles FNEND.
    pub(super) fn close_function(&mut self, span: &Span) {
        let Some(OpenFunction { result, define, .. }) = self.open_function.take() else {
            self.raise(Message::UnpairedDef.because("no DEF pairs with this FNEND"), span);
            return;
        };
        self.emit(Op::Result { x: result });
        self.patch_jump(define, self.here());
    }

    pub(super) fn is_in_body_of(&self, function: &Name) -> bool {
        self.open_function.as_ref().is_some_and(|open| open.key == function.key)
    }

    /// The intermediate results that a call must set aside, since a function of several lines
    /// uses the same registers as its caller.
    fn live_temporaries(&self) -> Vec<TypedReg> {
        let mut live: Vec<TypedReg> = Vec::new();
        if self.declarations.has_blocks() {
            for kind in BANKS {
                let registers = self.scratch.of(kind).temporaries.live();
                live.extend(registers.map(|reg| TypedReg { kind, reg }));
            }
        }
        live
    }

    fn add_definition(
        &mut self,
        function: SymbolId,
        parameters: &[Option<TypedReg>],
        body: Address,
    ) -> TableIndex {
        let parameters = parameters.to_vec();
        let line = self.line.id;
        self.image.definitions.add(Definition { function, line, parameters, result: None, body })
    }

    /// The functions that this DEF may have defined while other default types were in force. Each
    /// keeps the type that it had then, and so needs a body of its own.
    fn namesakes(&self, name: &Name) -> Vec<(SymbolId, Type)> {
        let mut namesakes: Vec<(SymbolId, Type)> = Vec::new();
        // Only a run has had other default types.
        if !self.is_for_run {
            return namesakes;
        }
        let own_kind = self.type_of_name(name);
        for default in [Type::Number, Type::Integer, Type::Double, Type::Text] {
            let defaults = DefaultTypes::default().with(default, &[b'A'..=b'Z']);
            let (kind, key) = (self.dialect.names.resolve)(&name.key, &defaults);
            if kind != own_kind
                && let Some(function) = self.symbols.functions.find(&key)
            {
                namesakes.push((function, kind));
            }
        }
        namesakes
    }

    /// The variable that a parameter binds.
    fn parameter(&mut self, name: &Name) -> Option<TypedReg> {
        match self.arithmetic() {
            Arithmetic::Unchecked if name.is_integer() => None,
            Arithmetic::Unchecked | Arithmetic::Checked(_) => Some(self.variable(name)),
        }
    }

    pub(super) fn function_body(&mut self, kind: Type, body: &Expr) {
        let mut x = self.expression(body);
        self.raise_cut();
        if let Arithmetic::Checked(_) = self.arithmetic() {
            x = self.convert(kind, x, &body.span);
        }
        self.emit(Op::Result { x });
    }

    /// Compiles a call of a function whose result is of type `kind`.
    pub(super) fn call_function(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        kind: Type,
        wanted: Option<TypedReg>,
    ) -> TypedReg {
        let function = self.function_id(name);
        self.require_declared(name);
        self.emit(Op::RequireDefined { function });
        let live = self.live_temporaries();
        let arguments = self.scoped(|compiler| {
            arguments.iter().map(|argument| compiler.argument(argument)).collect()
        });
        let result = self.result_register(kind, wanted);
        let call = self.image.calls.add(Call { arguments, result, live });
        self.emit(Op::Call { function, call });
        result
    }

    /// An argument gets a register of its own, or binding one parameter could change the next.
    fn argument(&mut self, expr: &Expr) -> TypedReg {
        if let Arithmetic::Checked(_) = self.arithmetic() {
            let value = self.expression(expr);
            return self.convert(value.kind, value, &expr.span);
        }
        let own = self.temporary(self.type_of(expr));
        let value = self.scoped(|compiler| compiler.expression_into(expr, Some(own)));
        self.copy(own, value);
        own
    }
}
