//! Constant arguments and divisors that are certain to fail.

use super::flow::constant;
use super::uses::expressions;
use super::{Lint, Site};
use crate::basic::syntax::ast::{Expr, ExprKind, Operator};

/// A function, one of its arguments counted from 0, the least that it takes, and the most.
const RANGES: [(&str, usize, f32, f32); 7] = [
    ("CHR$", 0, 0.0, 255.0),
    ("LEFT$", 1, 0.0, f32::MAX),
    ("LOG", 0, f32::MIN_POSITIVE, f32::MAX),
    ("MID$", 1, 1.0, f32::MAX),
    ("MID$", 2, 0.0, f32::MAX),
    ("RIGHT$", 1, 0.0, f32::MAX),
    ("SQR", 0, 0.0, f32::MAX),
];

pub fn check(site: Site<'_>) -> Vec<Lint<'_>> {
    let (mut lints, mut waiting): (Vec<Lint<'_>>, Vec<&Expr>) =
        (Vec::new(), expressions(site.kind()));
    while let Some(expr) = waiting.pop() {
        let (name, operands) = (expr.kind.function_name(), expr.kind.operands());
        waiting.extend(operands);
        if let (ExprKind::Binary(Operator::Divide, _), [_, divisor]) = (&expr.kind, operands)
            && constant(divisor) == Some(0.0)
        {
            lints.push(
                site.lint(&divisor.span, "this divides by zero")
                    .hint("is it the letter O?".to_owned()),
            );
        }
        for &(name, position, least, most) in
            RANGES.iter().filter(|(known, ..)| Some(*known) == name)
        {
            let wrong = operands
                .get(position)
                .filter(|it| constant(it).is_some_and(|value| !(least..=most).contains(&value)));
            lints.extend(
                wrong.map(|it| site.lint(&it.span, format!("{name} cannot take this number"))),
            );
        }
    }
    lints
}
