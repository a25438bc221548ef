//! Every place where a statement names a variable, an array or a function.

use std::ops::Range;

use super::Site;
use crate::basic::compile::DefaultTypes;
use crate::basic::dialect::Dialect;
use crate::basic::syntax::ast::{Expr, ExprKind, Name, PrintItem, StatementKind, Variable};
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

/// A name as it counts.
pub fn key(name: &Name, dialect: Dialect, types: &DefaultTypes) -> String {
    match dialect {
        Dialect::Vintage => name.key.clone(),
        Dialect::Gw => types.resolve(name).1.trim_end_matches('!').to_owned(),
    }
}

/// A key as it is written in a message.
pub fn shown(key: &str) -> String {
    key.replace('(', "()").replace(' ', "")
}

struct Collector<'a> {
    at: usize,
    site: Site<'a>,
    /// Those of the function whose body is in hand, which are no variables of the program.
    parameters: &'a [Name],
    types: DefaultTypes,
    found: Vec<Use<'a>>,
}

/// The expressions of a statement, other than the subscripts of what it sets.
pub fn expressions(kind: &StatementKind) -> Vec<&Expr> {
    match kind {
        StatementKind::Let { value, .. }
        | StatementKind::If { condition: value, .. }
        | StatementKind::On { selector: value, .. }
        | StatementKind::While(value)
        | StatementKind::Def { body: value, .. } => vec![value],
        StatementKind::Print(items) => items
            .iter()
            .filter_map(|item| match item {
                PrintItem::Value(value)
                | PrintItem::Tab(value)
                | PrintItem::Spaces(value)
                | PrintItem::Using(value) => Some(value),
                PrintItem::Comma | PrintItem::Semicolon => None,
            })
            .collect(),
        StatementKind::For { start: first, limit: second, step: third, .. }
        | StatementKind::Replace { from: first, value: second, count: third, .. } => {
            [first, second].into_iter().chain(third).map(Box::as_ref).collect()
        }
        StatementKind::Command { operands, .. } => operands.iter().flatten().collect(),
        _ => Vec::new(),
    }
}

/// What a statement reads comes before what it sets.
pub fn uses<'a>(at: usize, site: Site<'a>, types: &DefaultTypes) -> Vec<Use<'a>> {
    let parameters = if let StatementKind::Def { parameters, .. } = site.kind() {
        parameters.as_slice()
    } else {
        &[]
    };
    let mut it = Collector { at, site, parameters, types: *types, found: Vec::new() };
    expressions(site.kind()).into_iter().for_each(|expr| it.expression(expr));
    match site.kind() {
        StatementKind::Let { variable, .. } => it.variable(variable, Role::Assigned),
        StatementKind::Input { variables, .. }
        | StatementKind::Ask { variables, .. }
        | StatementKind::Read(variables) => {
            variables.iter().for_each(|variable| it.variable(variable, Role::Received));
        }
        StatementKind::Replace { variable, .. } => it.variable(variable, Role::Read),
        StatementKind::Swap(variables) => {
            variables.iter().for_each(|variable| it.variable(variable, Role::Unknown))
        }
        StatementKind::Dim(arrays) => {
            arrays.iter().for_each(|(name, bounds)| it.name(name, Some(bounds), Role::Dimensioned))
        }
        StatementKind::Def { name, .. } => {
            it.add(format!("{FUNCTION_MARK}{}", it.key(name)), &name.span, Role::Assigned, &[])
        }
        StatementKind::For { counter, .. } => it.name(counter, None, Role::Received),
        kind if kind.is_opaque() => it.guess(),
        _ => {}
    }
    it.found
}

impl<'a> Collector<'a> {
    fn key(&self, name: &Name) -> String {
        key(name, self.site.line.dialect, &self.types)
    }

    fn add(&mut self, key: String, span: &Range<usize>, role: Role, operands: &'a [Expr]) {
        self.found.push(Use {
            at: self.at,
            site: self.site,
            key,
            span: span.clone(),
            role,
            operands,
        });
    }

    fn name(&mut self, name: &Name, subscripts: Option<&'a Vec<Expr>>, role: Role) {
        subscripts.into_iter().flatten().for_each(|subscript| self.expression(subscript));
        match subscripts {
            Some(subscripts) => {
                self.add(format!("{}(", self.key(name)), &name.span, role, subscripts)
            }
            None if self.parameters.iter().any(|parameter| parameter.key == name.key) => {}
            None => self.add(self.key(name), &name.span, role, &[]),
        }
    }

    fn variable(&mut self, variable: &'a Variable, role: Role) {
        self.name(&variable.name, variable.subscripts.as_ref(), role);
    }

    fn expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Variable(variable) => return self.variable(variable, Role::Read),
            ExprKind::Call(name, arguments) => self.add(
                format!("{FUNCTION_MARK}{}", self.key(name)),
                &name.span,
                Role::Read,
                arguments,
            ),
            _ => {}
        }
        expr.kind.operands().iter().for_each(|operand| self.expression(operand));
    }

    fn guess(&mut self) {
        let span = &self.site.statement.span;
        for (token, _) in tokens(self.site.text(span), self.site.line.dialect) {
            let Token::Name(text) = token else { continue };
            let key = self.key(&if self.site.line.dialect == Dialect::Gw {
                Name::whole(text, 0..0)
            } else {
                Name::new(text, 0..0)
            });
            [format!("{key}("), format!("{FUNCTION_MARK}{key}"), key]
                .into_iter()
                .for_each(|key| self.add(key, span, Role::Unknown, &[]));
        }
    }
}
