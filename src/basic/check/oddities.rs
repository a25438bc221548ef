//! Spellings that are valid, but that a slip is likelier to make than an author.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::variables::digit_in_key;
use super::{Lint, Site};
use crate::basic::keywords::Keyword;
use crate::basic::program::ParsedLine;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Operator, PrintItem, Relation, StatementKind, Variable,
};
use crate::basic::syntax::{Token, tokens};

/// `names` are those that the program has.
pub fn check<'a>(line: &'a ParsedLine, names: &BTreeSet<&str>) -> Vec<Lint<'a>> {
    let Some(first) =
        line.statements.first().filter(|_| !line.statements.iter().any(|it| it.kind.is_opaque()))
    else {
        return Vec::new();
    };
    let site = Site { line, statement: first };
    let tokens: Vec<(Token<'_>, Range<usize>)> = tokens(&line.text, line.dialect).collect();
    let mut lints: Vec<Lint<'_>> = Vec::new();
    let mut lint = |span: &Range<usize>, message: &str, hint: &str| {
        lints.push(site.lint(span, message).hint(hint.to_owned()))
    };
    let mut is_in_print = false;
    let has_negatives =
        tokens.array_windows().any(|[(a, _), (b, _)]| (*a, *b) == (Token::Equals, Token::Minus));
    for (at, (token, span)) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).and_then(|before| tokens.get(before));
        let (previous, next) =
            (before.map(|(token, _)| *token), tokens.get(at + 1).map(|(token, _)| *token));
        let touches = before.is_some_and(|(_, before)| before.end == span.start);
        let ends_value = matches!(
            previous,
            Some(
                Token::Name(_)
                    | Token::Number(_)
                    | Token::Text(_)
                    | Token::Close
                    | Token::Native(_)
            )
        );
        // `IF A<0 THEN B=-1` and `IF A>0 THEN B=+1` are one style.
        let is_signed_beside_negatives = matches!(next, Some(Token::Number(_))) && has_negatives;
        match (previous, *token) {
            (_, Token::Colon)
                if ends_value && is_in_print && matches!(next, None | Some(Token::Colon)) =>
            {
                lint(
                    span,
                    "no statement follows this colon",
                    "did you mean ; which keeps the line open?",
                );
            }
            (_, Token::Plus) if !ends_value && !is_signed_beside_negatives => {
                lint(span, "nothing stands before this +", "is a name missing?");
            }
            (Some(Token::Plus | Token::Minus), Token::Plus | Token::Minus) => {
                lint(span, "two signs stand together", "is a name missing between them?")
            }
            (Some(Token::Keyword(Keyword::Print) | Token::Semicolon), Token::Semicolon) => {
                lint(span, "nothing stands before this semicolon", "is a name missing?");
            }
            (Some(Token::Number(_)), Token::Name(_))
            | (Some(Token::Name(_)), Token::Name(_) | Token::Number(_))
                if touches =>
            {
                lint(
                    span,
                    "this is printed as an item of its own",
                    "is there a letter for a digit, or is a sign missing?",
                );
            }
            (Some(Token::Number(_) | Token::Close), Token::Open)
            | (Some(Token::Name(_)), Token::Function(_))
                if touches =>
            {
                lint(
                    span,
                    "this is printed as an item of its own",
                    "is there a digit for a letter, or is a sign missing?",
                );
            }
            (
                Some(Token::Keyword(Keyword::Print | Keyword::If) | Token::Semicolon),
                Token::Number(digit),
            ) if is_like_a_name(digit, names)
                && !matches!(next, Some(Token::Star | Token::Slash | Token::Caret)) =>
            {
                lint(
                    span,
                    "a name is more usual here than a digit",
                    "is it a digit for a letter: O, I, Z, S or B?",
                );
            }
            (_, Token::Open)
                if !matches!(
                    previous,
                    Some(
                        Token::Name(_)
                            | Token::Function(_)
                            | Token::Native(_)
                            | Token::Keyword(Keyword::Tab | Keyword::Spc)
                    )
                ) && is_lone_bracketed(tokens.get(at + 1..)) =>
            {
                lint(
                    span,
                    "these brackets hold one thing, and follow no name",
                    "is the name of an array missing?",
                );
            }
            (Some(Token::Open), Token::Close) => {
                lint(span, "nothing stands between these brackets", "is a name missing?")
            }
            _ => {}
        }
        is_in_print =
            *token == Token::Keyword(Keyword::Print) || is_in_print && *token != Token::Colon;
    }
    for statement in &line.statements {
        match &statement.kind {
            StatementKind::Print(items) => {
                let values = items.iter().filter_map(|item| {
                    if let PrintItem::Value(value) = item { Some(value) } else { None }
                });
                for value in values
                    .filter(|value| is_equation(value) && !site.text(&value.span).starts_with('('))
                {
                    lint(
                        &value.span,
                        "this prints the result of a comparison",
                        "to set the variable, put : before it, and not ;",
                    );
                }
            }
            StatementKind::If { condition, .. } if is_constant(condition) => {
                lint(
                    &condition.span,
                    "this condition is always the same",
                    "is there a digit for a letter, or is a letter missing?",
                );
            }
            StatementKind::On { selector, .. } if is_constant(selector) => {
                lint(
                    &selector.span,
                    "this choice is always the same",
                    "is there a digit for a letter, or is a letter missing?",
                );
            }
            _ => {}
        }
    }
    lints
}

fn is_like_a_name(digit: &str, names: &BTreeSet<&str>) -> bool {
    ('A'..='Z').any(|letter| {
        digit_in_key(letter).is_some_and(|like| digit.chars().eq([like]))
            && names.contains(letter.to_string().as_str())
    })
}

fn is_lone_bracketed(inside: Option<&[(Token<'_>, Range<usize>)]>) -> bool {
    matches!(inside, Some([(Token::Name(_) | Token::Number(_), _), (Token::Close, _), ..]))
}

fn is_equation(expr: &Expr) -> bool {
    let ExprKind::Binary(Operator::Compare(Relation::Equal), operands) = &expr.kind else {
        return false;
    };
    matches!(operands.first(), Some(Expr { kind: ExprKind::Variable(_), .. }))
}

fn is_same_name(operands: &[Expr; 2]) -> bool {
    let [a, b] = operands.each_ref().map(|it| {
        if let ExprKind::Variable(Variable { name, subscripts: None }) = &it.kind {
            Some(&name.key)
        } else {
            None
        }
    });
    a.is_some() && a == b
}

/// Whether it, or one of the conditions that it joins, has no variable or function in it.
fn is_constant(expr: &Expr) -> bool {
    fn is_fixed(expr: &Expr) -> bool {
        !matches!(
            expr.kind,
            ExprKind::Variable(_)
                | ExprKind::Builtin(..)
                | ExprKind::Native(..)
                | ExprKind::Call(..)
        ) && expr.kind.operands().iter().all(is_fixed)
    }
    match &expr.kind {
        ExprKind::Binary(Operator::And | Operator::Or, operands) => operands.iter().any(|it| {
            !matches!(it.kind, ExprKind::Number(_) | ExprKind::Typed(..)) && is_constant(it)
        }),
        ExprKind::Binary(Operator::Compare(_), operands) if is_same_name(operands) => true,
        _ => is_fixed(expr),
    }
}

/// A small `l` or `o` in a listing whose names are otherwise in capitals.
pub fn small_letters(lines: &[Rc<ParsedLine>]) -> Vec<Lint<'_>> {
    let (mut lints, mut names): (Vec<Lint<'_>>, usize) = (Vec::new(), 0);
    for (line, statement) in lines.iter().filter_map(|line| Some((line, line.statements.first()?)))
    {
        for (token, span) in tokens(&line.text, line.dialect) {
            let Token::Name(name) = token else { continue };
            if name.contains(|c: char| c.is_lowercase() && !"lo".contains(c)) {
                return Vec::new();
            }
            names += 1;
            if name.contains(char::is_lowercase) {
                let lint = Site { line, statement }
                    .lint(&span, "this name has a small letter, and no other has");
                lints.push(lint.hint(format!(
                    "did you mean {}?",
                    crate::diagnostic::abridged(&name.replace('l', "1").replace('o', "0"))
                )));
            }
        }
    }
    if lints.len() * 2 < names { lints } else { Vec::new() }
}
