//! Compiles expressions. All operands are worked out before their types are checked, which
//! decides which of two errors a program meets.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use super::image::Call;
use super::{Compiler, Id, Op, Reg, Subscript, Value};
use crate::basic::builtins::Builtin;
use crate::basic::fault::Message;
use crate::basic::program::ParsedLine;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Name, Operator, Span, StatementKind, Type, Variable,
};
use crate::diagnostic::counted;

/// The type of each user's function. Vintage BASIC takes it from the body, whatever the name says.
pub fn function_types(lines: &[Rc<ParsedLine>]) -> HashMap<&str, Type> {
    let mut types: HashMap<&str, Type> = HashMap::new();
    for statement in lines.iter().flat_map(|line| &line.statements) {
        if let StatementKind::Def { name, body, .. } = &statement.kind {
            let kind = type_of(body, &types);
            types.entry(&name.key).or_insert(kind);
        }
    }
    types
}

pub fn type_of(expr: &Expr, functions: &HashMap<&str, Type>) -> Type {
    match &expr.kind {
        ExprKind::Text(_) => Type::Text,
        ExprKind::Variable(variable) => variable.name.holds(),
        ExprKind::Builtin(builtin, _) => builtin.result,
        ExprKind::Call(name, _) => {
            functions.get(name.key.as_str()).copied().unwrap_or(name.holds())
        }
        ExprKind::Binary(Operator::Add, operands) => {
            let [left, _] = operands.as_ref();
            type_of(left, functions)
        }
        _ => Type::Number,
    }
}

impl Compiler<'_> {
    /// Compiles an expression, and returns the register that holds its value.
    pub(super) fn value(&mut self, expr: &Expr) -> Value {
        self.value_into(expr, None)
    }

    /// As `value`, but the last instruction writes to `wanted` if its type is right. A constant or
    /// a simple variable takes no instruction, and stays where it is.
    pub(super) fn value_into(&mut self, expr: &Expr, wanted: Option<Value>) -> Value {
        if let Some(value) = self.is_gw().then(|| self.gw_value(expr)).flatten() {
            return value;
        }
        match &expr.kind {
            // Only GW-BASIC has these.
            ExprKind::Typed(..) | ExprKind::Native(..) => self.temporary(Type::Number),
            ExprKind::Number(value) => Value { kind: Type::Number, reg: self.constant(*value) },
            ExprKind::Text(text) => {
                let literal = self.image.literals.add(text.clone());
                self.produce(Type::Text, wanted, |dst| Op::Literal { dst, literal })
            }
            ExprKind::Variable(Variable { name, subscripts: None }) => self.variable(name),
            ExprKind::Variable(Variable { name, subscripts: Some(subscripts) }) => {
                let subscripts = self.scoped(|compiler| compiler.subscripts(subscripts));
                self.get(name, subscripts, wanted)
            }
            ExprKind::Builtin(builtin, arguments) => {
                self.builtin(builtin, arguments, &expr.span, wanted)
            }
            ExprKind::Call(name, arguments) if self.is_gw() => {
                self.call(name, arguments, self.holds(name), wanted)
            }
            ExprKind::Call(name, arguments) => {
                self.call(name, arguments, type_of(expr, &self.function_types), wanted)
            }
            ExprKind::Negate(operand) => self.negation(operand, wanted),
            ExprKind::Not(operand) => {
                let x = self.scoped(|compiler| compiler.number(operand));
                self.produce(Type::Number, wanted, |dst| Op::Not { dst, x })
            }
            ExprKind::Binary(operator, operands) => self.binary(*operator, operands, wanted),
        }
    }

    /// Compiles an expression that must be a number.
    pub(super) fn number(&mut self, expr: &Expr) -> Reg {
        let value = self.value(expr);
        self.require(Type::Number, value, &expr.span)
    }

    pub(super) fn require(&mut self, kind: Type, value: Value, span: &Span) -> Reg {
        if (value.kind == Type::Text) != (kind == Type::Text) {
            let cause =
                format!("this is {}, where {} is needed", value.kind.described(), kind.described());
            self.raise(Message::TypeMismatch.because(cause), span);
        }
        value.reg
    }

    /// A name's type, and the key that it is known by.
    fn resolve<'n>(&self, name: &'n Name) -> (Type, Cow<'n, str>) {
        let resolved = self.is_gw().then(|| self.symbols.default_types.resolve(name));
        resolved
            .map_or((name.holds(), Cow::Borrowed(&name.key)), |(kind, key)| (kind, Cow::Owned(key)))
    }

    pub(super) fn holds(&self, name: &Name) -> Type {
        self.resolve(name).0
    }

    pub(super) fn variable(&mut self, name: &Name) -> Value {
        let (kind, key) = self.resolve(name);
        let id = self.symbols.variables.of_mut(kind).id(&key);
        Value { kind, reg: Reg::variable(self.granted(id)) }
    }

    pub(super) fn array(&mut self, name: &Name) -> Id {
        let (kind, key) = self.resolve(name);
        let id = self.symbols.arrays.of_mut(kind).id(&key);
        self.granted(id)
    }

    pub(super) fn function(&mut self, name: &Name) -> Id {
        let (_, key) = self.resolve(name);
        let id = self.symbols.functions.id(&key);
        self.granted(id)
    }

    pub(super) fn copy(&mut self, dst: Value, from: Value) {
        if dst != from {
            self.emit(match (dst.kind, from.kind) {
                (Type::Text, _) => Op::CopyText { dst: dst.reg, text: from.reg },
                (Type::Number, Type::Number) | (Type::Number | Type::Integer, Type::Integer) => {
                    Op::Copy { dst: dst.reg, x: from.reg }
                }
                _ => Op::Convert { dst, x: from },
            });
        }
    }

    fn destination(&mut self, kind: Type, wanted: Option<Value>) -> Value {
        wanted.filter(|wanted| wanted.kind == kind).unwrap_or_else(|| self.temporary(kind))
    }

    pub(super) fn produce(
        &mut self,
        kind: Type,
        wanted: Option<Value>,
        instruction: impl FnOnce(Reg) -> Op,
    ) -> Value {
        let result = self.destination(kind, wanted);
        self.emit(instruction(result.reg));
        result
    }

    fn negation(&mut self, operand: &Expr, wanted: Option<Value>) -> Value {
        if let ExprKind::Number(value) = operand.kind {
            return Value { kind: Type::Number, reg: self.constant(-value) };
        }
        let x = self.scoped(|compiler| compiler.number(operand));
        self.produce(Type::Number, wanted, |dst| Op::Negate { dst, x })
    }

    /// Compiles both operands of an operator, and checks that their types suit it.
    pub(super) fn operands(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
    ) -> (Type, Reg, Reg) {
        let (a, b) = self.scoped(|compiler| (compiler.value(left), compiler.value(right)));
        let kind = if matches!(operator, Operator::Add | Operator::Compare(_)) {
            a.kind
        } else {
            Type::Number
        };
        (kind, self.require(kind, a, &left.span), self.require(kind, b, &right.span))
    }

    fn binary(&mut self, operator: Operator, operands: &[Expr; 2], wanted: Option<Value>) -> Value {
        if let Some(result) = self.fused(operator, operands, wanted) {
            return result;
        }
        let (kind, a, b) = self.operands(operator, operands);
        let result = if operator == Operator::Add { kind } else { Type::Number };
        self.produce(result, wanted, |dst| match (operator, kind) {
            (Operator::Add, Type::Text) => Op::Join { dst, a, b },
            (Operator::Compare(relation), Type::Text) => Op::CompareText { dst, a, b, relation },
            (Operator::Compare(relation), _) => Op::Compare { dst, a, b, relation },
            (Operator::Add, _) => Op::Add { dst, a, b },
            (Operator::Subtract, _) => Op::Subtract { dst, a, b },
            (Operator::Multiply, _) => Op::Multiply { dst, a, b },
            (Operator::Divide, _) => Op::Divide { dst, a, b },
            (Operator::Power, _) => Op::Power { dst, a, b },
            (Operator::And, _) => Op::And { dst, a, b },
            // The rest are GW-BASIC's, and do not come here.
            _ => Op::Or { dst, a, b },
        })
    }

    pub(super) fn get(
        &mut self,
        name: &Name,
        subscripts: Vec<Subscript>,
        wanted: Option<Value>,
    ) -> Value {
        let array = self.array(name);
        let dst = self.destination(self.holds(name), wanted);
        let get = match (dst.kind, subscripts.as_slice()) {
            (Type::Number | Type::Integer, &[i]) => Op::Get1 { dst: dst.reg, array, i },
            (Type::Number | Type::Integer, &[i, j]) => Op::Get2 { dst: dst.reg, array, i, j },
            _ => Op::Get { dst, array, subscripts: self.image.subscripts.add(subscripts) },
        };
        self.emit(get);
        dst
    }

    fn builtin(
        &mut self,
        builtin: &Builtin,
        arguments: &[Expr],
        span: &Span,
        wanted: Option<Value>,
    ) -> Value {
        let mut registers = [Reg::default(); 3];
        self.scoped(|compiler| {
            let values: Vec<Value> =
                arguments.iter().map(|argument| compiler.value(argument)).collect();
            if !(builtin.required..=builtin.parameters.len()).contains(&values.len()) {
                let cause = format!(
                    "it is written {}, but has {}",
                    builtin.topic.form,
                    counted(values.len(), "argument")
                );
                return compiler.raise(Message::ArgumentCount.because(cause), span);
            }
            let mut given = values.into_iter().zip(arguments);
            for (register, &kind) in registers.iter_mut().zip(builtin.parameters) {
                *register = match given.next() {
                    Some((value, argument)) => compiler.require(kind, value, &argument.span),
                    None => compiler.constant(f32::INFINITY),
                };
            }
        });
        self.produce(builtin.result, wanted, |dst| (builtin.instruction)(dst, registers))
    }

    fn call(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        kind: Type,
        wanted: Option<Value>,
    ) -> Value {
        let function = self.function(name);
        self.emit(Op::RequireDefined { function });
        let arguments = self.scoped(|compiler| {
            arguments.iter().map(|argument| compiler.argument(argument)).collect()
        });
        let result = self.destination(kind, wanted);
        let call = self.image.calls.add(Call { arguments, result });
        self.emit(Op::Call { function, call });
        result
    }

    /// An argument gets a register of its own, or binding one parameter could change the next.
    fn argument(&mut self, expr: &Expr) -> Value {
        if self.is_gw() {
            let value = self.value(expr);
            return self.converted(value.kind, value, &expr.span);
        }
        let own = self.temporary(type_of(expr, &self.function_types));
        let value = self.scoped(|compiler| compiler.value_into(expr, Some(own)));
        self.copy(own, value);
        own
    }
}
