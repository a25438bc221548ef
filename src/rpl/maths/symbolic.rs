//! Functions of names and algebraics, with the few simplifications that the calculator makes.

use crate::decimal::Turn;
use crate::rpl::commands::{Command, Work};
use crate::rpl::error::{BAD_TYPE, INVALID_DIMENSION, Outcome};
use crate::rpl::modes::Modes;
use crate::rpl::object::{Object, Real};

/// Whether it can be part of an algebraic.
pub fn is_operand(object: &Object) -> bool {
    object.untagged().is_symbolic() || object.scalar().is_ok()
}

/// A function as an algebraic, just as it is.
pub fn applied(head: Object, arguments: &[Object]) -> Outcome<Object> {
    if !arguments.iter().all(is_operand) {
        return Err(BAD_TYPE);
    }
    Object::algebraic(head, arguments.iter().map(|argument| argument.untagged().clone()).collect())
}

pub fn written(name: &str, arguments: &[Object]) -> Outcome<Object> {
    applied(Object::Command(Command::known(name)?), arguments)
}

/// The arguments for each item of the lists among them, which must be of one length.
pub fn side_by_side(arguments: &[Object]) -> Outcome<impl Iterator<Item = Vec<Object>>> {
    let mut lengths = arguments.iter().filter_map(|argument| argument.items().ok()).map(<[_]>::len);
    let length = lengths.next().ok_or(BAD_TYPE)?;
    if lengths.any(|other| other != length) {
        return Err(INVALID_DIMENSION);
    }
    let item = |argument: &Object, at: usize| {
        argument.items().ok().and_then(|items| items.get(at)).unwrap_or(argument).clone()
    };
    Ok((0..length).map(move |at| arguments.iter().map(|argument| item(argument, at)).collect()))
}

/// The value of the function of this name, for a command that is built on it.
pub fn value(name: &str, modes: &mut Modes, arguments: &[Object]) -> Outcome<Object> {
    of_single_objects(Command::known(name)?, modes, arguments)
}

/// The value of a function, with no mapping over lists.
pub fn of_single_objects(
    function: &'static Command,
    modes: &mut Modes,
    arguments: &[Object],
) -> Outcome<Object> {
    let direct = match (function.work, arguments) {
        (Work::Unary(work), [a]) => work(modes, a.untagged()),
        (Work::Binary(work), [a, b]) => work(modes, a.untagged(), b.untagged()),
        _ => return applied(Object::Command(function), arguments),
    };
    if !direct.as_ref().is_err_and(|error| error.is(&BAD_TYPE))
        || !arguments.iter().any(|a| a.untagged().is_symbolic())
    {
        return direct;
    }
    let name = if function.name == "ADD" { "+" } else { function.name };
    if arguments.iter().any(|argument| argument.applying("=").is_some()) {
        let mut side = |at: usize| {
            let of = |argument: &Object| {
                argument.applying("=").and_then(|sides| sides.get(at)).unwrap_or(argument).clone()
            };
            value(name, modes, &arguments.iter().map(of).collect::<Vec<_>>())
        };
        return written("=", &[side(0)?, side(1)?]);
    }
    let whole = written(name, arguments)?;
    simplified(name, modes, whole.applying(name).unwrap_or_default()).unwrap_or(Ok(whole))
}

fn simplified(name: &str, modes: &mut Modes, arguments: &[Object]) -> Option<Outcome<Object>> {
    let is = |object: &Object, number: i64| *object == Object::Real(Real::from(number));
    let number = |number: i64| Some(Ok(Real::from(number).into()));
    let same = |object: &Object| Some(Ok(object.clone()));
    let is_constant = |object: &Object, name: &str| object.applying(name).is_some();
    match (name, arguments) {
        ("NEG" | "INV", [a]) => same(a.applying(name)?.first()?),
        ("SIN" | "TAN", [a]) if is_constant(a, "π") && modes.turn() == Turn::Radians => number(0),
        ("COS", [a]) if is_constant(a, "π") && modes.turn() == Turn::Radians => number(-1),
        ("SQ", [a]) if is_constant(a, "i") => number(-1),
        ("*", [a, b]) if is_constant(a, "i") && is_constant(b, "i") => number(-1),
        ("+" | "-", [a, b]) if is(b, 0) => same(a),
        ("*" | "/" | "^", [a, b]) if is(b, 1) => same(a),
        ("+", [a, b]) if is(a, 0) => same(b),
        ("*", [a, b]) if is(a, 1) => same(b),
        ("*", [a, b]) if is(a, 0) || is(b, 0) => number(0),
        ("/", [a, _]) if is(a, 0) => number(0),
        ("^", [_, b]) if is(b, 0) => number(1),
        ("-", [a, b]) if a == b => number(0),
        ("-", [a, b]) if is(a, 0) => Some(value("NEG", modes, std::slice::from_ref(b))),
        ("*", [a, b]) if is(a, -1) => Some(value("NEG", modes, std::slice::from_ref(b))),
        ("*" | "/", [a, b]) if is(b, -1) => Some(value("NEG", modes, std::slice::from_ref(a))),
        ("+" | "-", [a, Object::Real(b)]) if b.is_negative() => {
            Some(written(if name == "+" { "-" } else { "+" }, &[a.clone(), (-*b).into()]))
        }
        _ => None,
    }
}
