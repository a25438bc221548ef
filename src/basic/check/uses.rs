//! Every place where a statement names a variable, an array or a function.

use std::ops::Range;

use super::Site;
use crate::basic::syntax::ast::{Action, Expr, ExprKind, Name, PrintItem, Variable};
use crate::basic::syntax::{Token, tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Read,
    Assigned,
    /// Set by INPUT, READ or FOR, which are worth doing even if the value is never used.
    Received,
    Dimensioned,
    /// In a statement that cannot be read, so it may be anything.
    Unknown,
}

pub struct Use<'a> {
    /// The statement's place among all.
    pub at: usize,
    pub site: Site<'a>,
    /// The name as it counts, with `(` after that of an array, and `FN` before that of a function.
    pub key: String,
    pub span: Range<usize>,
    pub role: Role,
    /// The subscripts or arguments.
    pub operands: &'a [Expr],
}

impl Use<'_> {
    pub fn is_array(&self) -> bool {
        self.key.ends_with('(')
    }

    pub fn is_function(&self) -> bool {
        self.key.starts_with(FUNCTION_MARK)
    }
}

const FUNCTION_MARK: &str = "FN ";

/// A key as it is written in a message.
pub fn shown(key: &str) -> String {
    key.replace('(', "()").replace(' ', "")
}

struct Collector<'a> {
    at: usize,
    site: Site<'a>,
    /// Those of the function whose body is in hand, which are no variables of the program.
    parameters: &'a [Name],
    found: Vec<Use<'a>>,
}

/// What a statement reads comes before what it sets.
pub fn uses(at: usize, site: Site<'_>) -> Vec<Use<'_>> {
    let mut it = Collector { at, site, parameters: &[], found: Vec::new() };
    match site.action() {
        Action::Let { variable, value } => {
            it.expression(value);
            it.variable(variable, Role::Assigned);
        }
        Action::Print(items) => items.iter().for_each(|item| {
            if let PrintItem::Value(value) = item {
                it.expression(value);
            }
        }),
        Action::Input { variables, .. } | Action::Read(variables) => {
            variables.iter().for_each(|variable| it.variable(variable, Role::Received));
        }
        Action::Dim(arrays) => arrays.iter().for_each(|(name, bounds)| it.name(name, Some(bounds), Role::Dimensioned)),
        Action::Def { name, parameters, body } => {
            it.add(format!("{FUNCTION_MARK}{}", name.key), &name.span, Role::Assigned, &[]);
            it.parameters = parameters;
            it.expression(body);
        }
        Action::If { condition: value, .. } | Action::On { selector: value, .. } => it.expression(value),
        Action::For { counter, start, limit, step } => {
            [start, limit].into_iter().chain(step).for_each(|value| it.expression(value));
            it.name(counter, None, Role::Received);
        }
        Action::Invalid(_) => it.guess(),
        _ => {}
    }
    it.found
}

impl<'a> Collector<'a> {
    fn add(&mut self, key: String, span: &Range<usize>, role: Role, operands: &'a [Expr]) {
        self.found.push(Use { at: self.at, site: self.site, key, span: span.clone(), role, operands });
    }

    fn name(&mut self, name: &Name, subscripts: Option<&'a Vec<Expr>>, role: Role) {
        subscripts.into_iter().flatten().for_each(|subscript| self.expression(subscript));
        match subscripts {
            Some(subscripts) => self.add(format!("{}(", name.key), &name.span, role, subscripts),
            None if self.parameters.iter().any(|parameter| parameter.key == name.key) => {}
            None => self.add(name.key.clone(), &name.span, role, &[]),
        }
    }

    fn variable(&mut self, variable: &'a Variable, role: Role) {
        self.name(&variable.name, variable.subscripts.as_ref(), role);
    }

    fn expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Variable(variable) => return self.variable(variable, Role::Read),
            ExprKind::Call(name, arguments) => {
                self.add(format!("{FUNCTION_MARK}{}", name.key), &name.span, Role::Read, arguments)
            }
            _ => {}
        }
        expr.kind.operands().iter().for_each(|operand| self.expression(operand));
    }

    fn guess(&mut self) {
        let span = &self.site.statement.span;
        for (token, _) in tokens(self.site.text(span)) {
            let Token::Name(text) = token else { continue };
            let key = Name::new(text, 0..0).key;
            [format!("{key}("), format!("{FUNCTION_MARK}{key}"), key]
                .into_iter()
                .for_each(|key| self.add(key, span, Role::Unknown, &[]));
        }
    }
}
