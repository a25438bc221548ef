//! Constant arguments and divisors that are certain to fail.

use std::ops::RangeInclusive;

use super::lint::Lint;
use super::statements::{StatementRef, constant};
use crate::basic::syntax::ast::{ExprKind, Operator};

/// The values that one argument of a function may have.
struct Domain {
    function: &'static str,
    /// Counted from 0.
    position: usize,
    values: RangeInclusive<f32>,
}

static DOMAINS: [Domain; 7] = [
    Domain { function: "CHR$", position: 0, values: 0.0..=255.0 },
    Domain { function: "LEFT$", position: 1, values: 0.0..=f32::MAX },
    Domain { function: "LOG", position: 0, values: f32::MIN_POSITIVE..=f32::MAX },
    Domain { function: "MID$", position: 1, values: 1.0..=f32::MAX },
    Domain { function: "MID$", position: 2, values: 0.0..=f32::MAX },
    Domain { function: "RIGHT$", position: 1, values: 0.0..=f32::MAX },
    Domain { function: "SQR", position: 0, values: 0.0..=f32::MAX },
];

pub fn check(statement: StatementRef<'_>) -> Vec<Lint<'_>> {
    let mut lints: Vec<Lint<'_>> = Vec::new();
    let mut pending = statement.expressions();
    while let Some(expr) = pending.pop() {
        let operands = expr.kind.operands();
        pending.extend(operands);
        if let ExprKind::Binary(Operator::Divide, _) = expr.kind
            && let [_, divisor] = operands
            && constant(divisor) == Some(0.0)
        {
            let lint = statement.warning_at(&divisor.span, "this divides by zero");
            lints.push(lint.hint("is it the letter O?"));
        }
        let Some(function) = expr.kind.function_name() else { continue };
        for domain in &DOMAINS {
            if domain.function == function
                && let Some(argument) = operands.get(domain.position)
                && constant(argument).is_some_and(|value| !domain.values.contains(&value))
            {
                let message = format!("{function} cannot take this number");
                lints.push(statement.warning_at(&argument.span, message));
            }
        }
    }
    lints
}
