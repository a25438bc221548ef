//! A program whose random numbers are all the same. It was written for a BASIC that ignores the
//! argument of RND, and here it would run without an error, and be no game.

use std::collections::BTreeSet;

use super::lint::Lint;
use super::statements::{StatementRef, any_opaque, constant, default_types};
use super::uses::{Access, uses_in};
use crate::basic::syntax::ast::{Expr, ExprKind, Span, StatementKind, Variable};

/// The first call of RND in such a program, and what to say of it.
pub struct Stuck<'a> {
    statement: StatementRef<'a>,
    span: Span,
    message: String,
    advice: String,
}

impl<'a> Stuck<'a> {
    /// The same in one line, for before a run.
    pub fn remark(&self) -> String {
        let line = self.statement.line_number();
        format!("warning: line {line}: {}; {}", self.message, self.advice)
    }

    pub fn lint(self) -> Lint<'a> {
        self.statement.warning_at(&self.span, self.message).hint(self.advice)
    }
}

pub fn find_stuck<'a>(statements: &[StatementRef<'a>]) -> Option<Stuck<'a>> {
    let dialect = statements.first()?.line.dialect;
    let mut others = dialect.alternatives().filter(|other| !other.rules.rnd_heeds_argument);
    let likeliest = others.next()?;
    let mut first: Option<(StatementRef<'a>, &Expr)> = None;
    let mut variables: Vec<&str> = Vec::new();
    let mut result = "always 0";
    for &statement in statements {
        for call in calls_of_rnd(statement) {
            let [argument] = call.kind.operands() else { return None };
            match &argument.kind {
                ExprKind::Variable(Variable { name, subscripts: None }) => {
                    variables.push(&name.key)
                }
                _ if constant(argument)? > 0.0 => return None,
                _ if constant(argument)? < 0.0 => result = "the same number every time",
                _ => {}
            }
            first.get_or_insert((statement, call));
        }
    }
    let (statement, call) = first?;
    if any_opaque(statements) || may_set_any(&variables, statements) {
        return None;
    }
    let written = statement.text_at(&call.span);
    let message = format!("in {} {written} is {result}", dialect.title);
    let mut advice =
        format!("in {} it is a new number: {}", likeliest.title, likeliest.how_to_choose());
    for other in others {
        advice += &format!(". So it is with --dialect {}", other.name);
    }
    Some(Stuck { statement, span: call.span.clone(), message, advice })
}

fn calls_of_rnd(statement: StatementRef<'_>) -> Vec<&Expr> {
    let mut calls: Vec<&Expr> = Vec::new();
    let mut pending = statement.expressions();
    if let StatementKind::Let { variable, .. } = statement.kind() {
        pending.extend(variable.subscripts.iter().flatten());
    }
    while let Some(expr) = pending.pop() {
        if expr.kind.function_name() == Some("RND") {
            calls.push(expr);
        }
        pending.extend(expr.kind.operands());
    }
    // They were found from right to left.
    calls.reverse();
    calls
}

/// Whether one of some variables is set anywhere, or is the parameter of a function.
fn may_set_any(keys: &[&str], statements: &[StatementRef<'_>]) -> bool {
    if keys.is_empty() {
        return false;
    }
    let types = default_types(statements);
    let keys: BTreeSet<&str> = keys.iter().copied().collect();
    statements.iter().any(|&statement| {
        let is_parameter = matches!(statement.kind(), StatementKind::Def { parameters, .. }
            if parameters.iter().any(|name| keys.contains(name.key.as_str())));
        let mut uses = uses_in(statement, &types).into_iter();
        is_parameter
            || uses.any(|usage| usage.access != Access::Read && keys.contains(usage.key.as_str()))
    })
}
