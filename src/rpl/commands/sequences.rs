//! Putting objects together and taking them apart.

use super::Work::{Command1, Command2, Command3};
use super::{Command, arrays, command, numbers};
use crate::rpl::charset::{decode, encode};
use crate::rpl::error::{BAD_TYPE, BAD_VALUE, INVALID_DIMENSION, INVALID_SYNTAX, Outcome};
use crate::rpl::modes::flag;
use crate::rpl::object::{Object, Shape};
use crate::rpl::syntax::{Context, Header, parse};
use crate::rpl::vm::Vm;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("SIZE", "a → size ¦ The length of a string or list, or an array's dimensions. ¦ \"HELLO\" SIZE", Command1(|vm, a| vm.push(size(a.untagged())?))),
    command("SUB", "a from to → part ¦ Part of a string or list. ¦ \"HELLO\" 2 4 SUB", Command3(|vm, a, from, to| vm.push(part(a, from.whole()?, to.whole()?)?))),
    command("POS", "a b → place ¦ Where b first is in a, or 0. ¦ \"HELLO\" \"L\" POS", Command2(position)),
    command("REPL", "a place b → a ¦ Writes b over a from a place on. ¦ \"HELLO\" 2 \"XY\" REPL", Command3(replace)),
    command("HEAD", "a → first ¦ The first item or character. ¦ { 7 8 9 } HEAD", Command1(head)),
    command("TAIL", "a → rest ¦ All but the first. ¦ { 7 8 9 } TAIL", Command1(|vm, a| vm.push(part(a, 2, usize::MAX)?))),
    command("NUM", "\"c\" → code ¦ The code of the first character. ¦ \"A\" NUM", Command1(|vm, a| vm.push(Object::count(a.codes()?.first().map_or(0, |&code| code.into()))))),
    command("CHR", "code → \"c\" ¦ The character of a code. ¦ 65 CHR", Command1(|vm, n| vm.push(Object::text([n.whole()? as u8])?))),
    command("→STR", "a → \"a\" ¦ An object as text. ¦ 5 →STR", Command1(|vm, a| vm.push(Object::text(encode(&a.as_string(&vm.modes)))?))),
    command("STR→", "\"text\" → … ¦ Runs text as a command line. ¦ \"1 2 +\" STR→", Command1(run_text)),
    command("→LIST", "… n → { … } ¦ Makes a list of n levels. ¦ 1 2 2 →LIST", Command1(|vm, n| vm.gather(n.whole()?, |items| Object::list(items.to_vec())))),
    command("LIST→", "{ … } → … n ¦ Takes a list apart. ¦ { 4 5 } LIST→", Command1(|vm, a| spread(vm, a.items()?))),
    command("OBJ→", "a → … ¦ Takes any object apart. ¦ 'A+B' OBJ→", Command1(take_apart)),
    command("→TAG", "a tag → tagged ¦ Labels an object. ¦ 5 \"N\" →TAG", Command2(tag)),
    command("DTAG", "tagged → a ¦ Removes the labels. ¦ :N:5 DTAG", Command1(|vm, a| vm.push(a.untagged().clone()))),
    command("TYPE", "a → n ¦ 0 real, 1 complex, 2 string, 3 array, 5 list, 6 name, 8 program, 9 algebraic… ¦ \"A\" TYPE", Command1(|vm, a| vm.push(Object::count(a.type_number())))),
    command("GET", "a place → item ¦ An item of a list or array, or of one in a variable. ¦ { 7 8 9 } 2 GET", Command2(|vm, a, place| element(&content(vm, a)?, place).and_then(|item| vm.push(item)))),
    command("PUT", "a place item → a ¦ Replaces one. In a variable it leaves nothing. ¦ { 7 8 9 } 2 0 PUT", Command3(put)),
    command("GETI", "a place → a next item ¦ GET, with the next place. Flag -64 tells of the end. ¦ { 7 8 } 1 GETI", Command2(get_and_advance)),
    command("PUTI", "a place item → a next ¦ PUT, with the next place. ¦ { 7 8 } 1 0 PUTI", Command3(put_and_advance)),
];

fn size(a: &Object) -> Outcome<Object> {
    fn parts(object: &Object) -> usize {
        1 + if let Object::Algebraic(algebraic) = object {
            algebraic.arguments.iter().map(parts).sum()
        } else {
            0
        }
    }
    match a {
        Object::Text(codes) => Ok(Object::count(codes.len())),
        Object::List(items) => Ok(Object::count(items.len())),
        Object::Array(array) => array.shape.to_list(),
        _ => Ok(Object::count(parts(a))),
    }
}

fn part(a: &Object, from: usize, to: usize) -> Outcome<Object> {
    fn cut<T>(all: &[T], from: usize, to: usize) -> &[T] {
        all.get(from.saturating_sub(1)..to.min(all.len())).unwrap_or_default()
    }
    if let Ok(codes) = a.codes() {
        Object::text(cut(codes, from, to))
    } else {
        Object::list(cut(a.items()?, from, to).to_vec())
    }
}

fn position(vm: &mut Vm, a: &Object, b: &Object) -> Outcome {
    let found = match a.items() {
        Ok(items) => items.iter().position(|item| item == b),
        Err(_) => {
            let (text, wanted) = (a.codes()?, b.codes()?);
            memchr::memmem::find(text, wanted).filter(|_| !wanted.is_empty())
        }
    };
    vm.push(Object::count(found.map_or(0, |at| at + 1)))
}

fn replace(vm: &mut Vm, a: &Object, place: &Object, b: &Object) -> Outcome {
    fn over<T: Clone>(old: &[T], start: usize, new: &[T]) -> Vec<T> {
        old.iter()
            .take(start)
            .chain(new)
            .chain(old.iter().skip(start.saturating_add(new.len())))
            .cloned()
            .collect()
    }
    let start = place.whole()?.saturating_sub(1);
    vm.push(if let Ok(codes) = a.codes() {
        Object::text(over(codes, start, b.codes()?))
    } else {
        Object::list(over(a.items()?, start, b.items()?))
    }?)
}

fn head(vm: &mut Vm, a: &Object) -> Outcome {
    vm.push(if let Ok(items) = a.items() {
        items.first().cloned().ok_or(INVALID_DIMENSION)
    } else {
        part(a, 1, 1)
    }?)
}

fn run_text(vm: &mut Vm, text: &Object) -> Outcome {
    let locals = vm.locals.iter().map(|(name, _)| name).collect();
    let parsed = parse(
        &decode(text.codes()?),
        Context { modes: &vm.modes, header: Header::default(), locals, site: &|_| None },
    );
    vm.perform(parsed.program.map_err(|mistake| INVALID_SYNTAX.because(mistake.message))?.ops)
}

fn spread(vm: &mut Vm, items: &[Object]) -> Outcome {
    vm.push_all(items.iter().chain([&Object::count(items.len())]))
}

fn take_apart(vm: &mut Vm, a: &Object) -> Outcome {
    match a {
        Object::Complex(_) => numbers::split(vm, a),
        Object::Text(_) => run_text(vm, a),
        Object::Array(_) => arrays::spread(vm, a),
        Object::List(items) => spread(vm, items),
        Object::Algebraic(algebraic) => {
            spread(vm, &algebraic.arguments).and_then(|()| vm.push(algebraic.head.clone()))
        }
        Object::Tagged(tagged) => vm.push_all([&tagged.1, &Object::text(encode(&tagged.0))?]),
        _ => Err(BAD_TYPE),
    }
}

fn tag(vm: &mut Vm, a: &Object, label: &Object) -> Outcome {
    let label = match label.untagged() {
        Object::Text(codes) => decode(codes),
        named @ (Object::Global(_) | Object::Local(_) | Object::Real(_)) => {
            named.within_list(&vm.modes)
        }
        _ => return Err(BAD_TYPE),
    };
    vm.push(Object::tagged(label.into(), a.clone())?)
}

/// An object, or what is stored under it if it is a name.
pub fn content(vm: &mut Vm, a: &Object) -> Outcome<Object> {
    if a.untagged().is_symbolic() { vm.recall(a) } else { Ok(a.clone()) }
}

fn shape(whole: &Object) -> Outcome<Shape> {
    whole
        .items()
        .map(|items| Shape::vector(items.len()))
        .or_else(|_| whole.array().map(|array| array.shape))
}

/// The place of an item, counted from 0 along the rows.
fn offset(whole: &Object, place: &Object) -> Outcome<usize> {
    let Shape { rows, columns } = shape(whole)?;
    let within = |index: &Object, count: usize| {
        index.whole()?.checked_sub(1).filter(|&index| index < count).ok_or(BAD_VALUE)
    };
    match (place.each(), rows) {
        ([row, column], Some(rows)) => Ok(within(row, rows)? * columns + within(column, columns)?),
        ([index], _) => within(index, rows.unwrap_or(1) * columns),
        _ => Err(BAD_VALUE),
    }
}

pub fn element(whole: &Object, place: &Object) -> Outcome<Object> {
    let at = offset(whole, place)?;
    if let Ok(array) = whole.array() {
        array.elements.get(at).map(|&z| array.number(z))
    } else {
        whole.items()?.get(at).cloned()
    }
    .ok_or(BAD_VALUE)
}

pub fn put(vm: &mut Vm, a: &Object, place: &Object, item: &Object) -> Outcome {
    if let Some(whole) =
        vm.variable_mut(a, item).filter(|whole| !matches!(whole, Object::Tagged(_)))
    {
        return whole.exchange_item(offset(whole, place)?, item).map(drop);
    }
    let mut whole = content(vm, a)?.untagged().clone();
    whole.exchange_item(offset(&whole, place)?, item)?;
    deliver(vm, a, whole)
}

/// Does a PUT into a list or an array on the stack without copying it, and says whether it could.
/// LASTARG must give the object as it was, so the old item is kept after the three arguments.
pub fn put_in_place(vm: &mut Vm) -> bool {
    let [.., whole @ (Object::List(_) | Object::Array(_)), place, item] = vm.stack.as_mut_slice()
    else {
        return false;
    };
    let Ok(old) = offset(whole, place).and_then(|at| whole.exchange_item(at, item)) else {
        return false;
    };
    vm.last_arguments.extend([whole.clone(), place.clone(), item.clone(), old]);
    vm.has_put_in_place = true;
    vm.stack.truncate(vm.stack.len() - 2);
    true
}

/// The true arguments of a PUT that was done in place.
pub fn before_put(kept: &[Object]) -> Outcome<Vec<Object>> {
    let [whole, place, item, old] = kept else { return Err(BAD_VALUE) };
    let mut whole = whole.clone();
    whole.exchange_item(offset(&whole, place)?, old)?;
    Ok(vec![whole, place.clone(), item.clone()])
}

/// A result goes back into the variable that it came from, or else onto the stack.
pub fn deliver(vm: &mut Vm, source: &Object, result: Object) -> Outcome {
    if source.untagged().is_symbolic() { vm.store(source, &result) } else { vm.push(result) }
}

fn advance(vm: &mut Vm, whole: &Object, place: &Object) -> Outcome {
    let shape = shape(whole)?;
    let next = (offset(whole, place)? + 1) % (shape.rows.unwrap_or(1) * shape.columns);
    vm.modes.set(flag::INDEX_WRAPPED, next == 0);
    vm.push(match place.items() {
        Ok([_, _]) => {
            Shape::matrix(next / shape.columns + 1, next % shape.columns + 1).to_list()?
        }
        Ok(_) => Shape::vector(next + 1).to_list()?,
        Err(_) => Object::count(next + 1),
    })
}

fn get_and_advance(vm: &mut Vm, a: &Object, place: &Object) -> Outcome {
    let whole = content(vm, a)?;
    vm.push(a.clone())?;
    advance(vm, &whole, place)?;
    vm.push(element(&whole, place)?)
}

fn put_and_advance(vm: &mut Vm, a: &Object, place: &Object, item: &Object) -> Outcome {
    put(vm, a, place, item)?;
    let whole = content(vm, a)?;
    vm.push_all(a.untagged().is_symbolic().then_some(a))?;
    advance(vm, &whole, place)
}
