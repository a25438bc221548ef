//! An algebraic as text, with brackets wherever its tree needs them.

use super::Object;
use super::show::standard;
use crate::rpl::modes::Modes;

/// How tightly each form binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Equation,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
    Root,
    Whole,
}

fn binding(object: &Object) -> Binding {
    let algebraic = match object {
        Object::Real(x) if x.is_negative() => return Binding::Sign,
        Object::Algebraic(algebraic) => algebraic,
        _ => return Binding::Whole,
    };
    let Object::Command(command) = algebraic.head else { return Binding::Whole };
    match command.name {
        "=" => Binding::Equation,
        "OR" | "XOR" => Binding::Or,
        "AND" => Binding::And,
        "NOT" => Binding::Not,
        "==" | "≠" | "<" | ">" | "≤" | "≥" => Binding::Comparison,
        "+" | "-" => Binding::Sum,
        "*" | "/" | "MOD" => Binding::Product,
        "NEG" => Binding::Sign,
        "^" => Binding::Power,
        "√" => Binding::Root,
        _ => Binding::Whole,
    }
}

/// A word is set off by a space, except from a bracket.
fn joined(left: &str, operator: &str, right: &str) -> String {
    let is_word = operator.starts_with(char::is_alphabetic);
    let gap = |is_needed: bool| if is_word && is_needed { " " } else { "" };
    format!(
        "{left}{}{operator}{}{right}",
        gap(!left.is_empty() && !left.ends_with(')')),
        gap(!right.starts_with('('))
    )
}

pub fn expression(object: &Object, modes: &Modes) -> String {
    let algebraic = match object {
        Object::Real(x) if x.is_whole() && x.magnitude() < 12 => return standard(*x),
        Object::Algebraic(algebraic) => algebraic,
        _ => return object.within_list(modes),
    };
    let (own, name) = (binding(object), algebraic.head.within_list(modes));
    let text = |part: &Object| expression(part, modes);
    let part = |part: &Object, is_loose: bool| {
        if is_loose { format!("({})", text(part)) } else { text(part) }
    };
    match (own, name.as_str(), algebraic.arguments.as_slice()) {
        (_, _, []) => name,
        (Binding::Whole, "!", [x]) => part(x, binding(x) < own) + "!",
        (Binding::Whole, "Σ", [counter, from, to, term]) => {
            format!("Σ({}={},{},{})", text(counter), text(from), text(to), text(term))
        }
        (Binding::Whole, "XROOT", [y, x]) => format!("XROOT({},{})", text(x), text(y)),
        (Binding::Sign, _, [x]) => format!("-{}", part(x, binding(x) < own)),
        (Binding::Not | Binding::Root, _, [x]) => joined("", &name, &part(x, binding(x) < own)),
        (Binding::Whole, _, arguments) | (_, _, arguments @ ([_] | [_, _, _, ..])) => {
            format!("{name}({})", arguments.iter().map(text).collect::<Vec<_>>().join(","))
        }
        (_, _, [left, right]) => joined(
            &part(left, binding(left) < own),
            &name,
            &part(right, binding(right) <= own && binding(right) != Binding::Sign),
        ),
    }
}
