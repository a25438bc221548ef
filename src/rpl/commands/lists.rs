//! List processing. A command that applies a program lays its work out as a program too, so that
//! it can be halted like any other.

use std::cmp::Ordering;
use std::rc::Rc;

use super::Work::{Command0, Command1, Command2, Command4, Command5};
use super::{Command, command, function};
use crate::rpl::error::{
    BAD_TYPE, BAD_VALUE, INVALID_DIMENSION, INVALID_FUNCTION, Outcome, UNDEFINED_LOCAL,
};
use crate::rpl::maths::{arithmetic, symbolic};
use crate::rpl::modes::Modes;
use crate::rpl::object::{Flow, Name, Object, Op, PART_BYTES, Word, require_size};
use crate::rpl::vm::Vm;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("SORT", "list → list ¦ Sorts numbers, strings, names, or lists by their first items. ¦ { 3 1 2 } SORT", Command1(sort)),
    command("REVLIST", "list → list ¦ Reverses a list. ¦ { 1 2 3 } REVLIST", Command1(|vm, a| vm.push(Object::list(a.items()?.iter().rev().cloned().collect())?))),
    command("ΣLIST", "list → sum ¦ Adds the items. In ASCII Σ is \\GS. ¦ { 1 2 3 } ΣLIST", Command1(|vm, a| fold(vm, a, "+"))),
    command("ΠLIST", "list → product ¦ Multiplies them. In ASCII Π is \\PI. ¦ { 2 3 4 } ΠLIST", Command1(|vm, a| fold(vm, a, "*"))),
    command("ΔLIST", "list → list ¦ Their differences. In ASCII Δ is \\GD. ¦ { 1 4 9 } ΔLIST", Command1(differences)),
    command("STREAM", "list program → result ¦ Combines the items, two at a time. ¦ { 3 9 4 } « MAX » STREAM", Command2(stream)),
    command("DOLIST", "lists n program → list ¦ Applies a program to the items of n lists. ¦ { 1 2 } 1 « SQ » DOLIST", Command2(across_lists)),
    command("DOSUBS", "list n program → list ¦ Applies it to each n items in a row. ¦ { 1 2 3 } 2 « + » DOSUBS", Command2(along_list)),
    command("NSUB", "→ n ¦ Which group DOSUBS is at. ¦ { 5 6 } 1 « NSUB * » DOSUBS", Command0(|vm| vm.push(vm.global("NSUB").cloned().ok_or(UNDEFINED_LOCAL)?))),
    command("ENDSUB", "→ n ¦ How many groups it has. ¦ { 5 6 } 1 « ENDSUB / » DOSUBS", Command0(|vm| vm.push(vm.global("ENDSUB").cloned().ok_or(UNDEFINED_LOCAL)?))),
    command("SEQ", "term name from to step → list ¦ The values of a term. ¦ 'X^2' 'X' 1 5 1 SEQ", Command5(sequence)),
    function("Σ", "name from to term → sum ¦ The sum of a term's values. ¦ 'Σ(K=1,10,K^2)' EVAL", Command4(sum)),
    command("|", "term { name value … } → term ¦ Evaluates with values for some names. ¦ 'X^2+Y' { X 3 } |", Command2(substitute)),
];

fn ranking(modes: &Modes, a: &Object, b: &Object) -> Outcome<Ordering> {
    match (a.untagged(), b.untagged()) {
        (Object::Global(a), Object::Global(b)) => Ok(a.cmp(b)),
        (Object::List(a), Object::List(b)) => a
            .first()
            .zip(b.first())
            .ok_or(INVALID_DIMENSION)
            .and_then(|(a, b)| ranking(modes, a, b)),
        _ => arithmetic::order(modes, a, b),
    }
}

fn sort(vm: &mut Vm, list: &Object) -> Outcome {
    let mut items = list.items()?.to_vec();
    // Once each can be compared with the next, all are of one kind and the order is total.
    items
        .iter()
        .zip(items.iter().skip(1))
        .try_for_each(|(a, b)| ranking(&vm.modes, a, b).map(drop))?;
    items.sort_by(|a, b| ranking(&vm.modes, a, b).unwrap_or(Ordering::Equal));
    vm.push(Object::list(items)?)
}

fn several(list: &Object) -> Outcome<(&Object, &[Object])> {
    list.items()?.split_first().filter(|(_, rest)| !rest.is_empty()).ok_or(INVALID_DIMENSION)
}

fn fold(vm: &mut Vm, list: &Object, operator: &str) -> Outcome {
    let (first, rest) = several(list)?;
    let result = rest.iter().try_fold(first.clone(), |all, item| {
        symbolic::value(operator, &mut vm.modes, &[all, item.clone()])
    })?;
    vm.push(result)
}

fn differences(vm: &mut Vm, list: &Object) -> Outcome {
    let pairs = several(list)?.1.iter().zip(list.items()?);
    let steps = pairs
        .map(|(item, before)| symbolic::value("-", &mut vm.modes, &[item.clone(), before.clone()]))
        .collect::<Outcome<_>>()?;
    vm.push(Object::list(steps)?)
}

fn stream(vm: &mut Vm, list: &Object, program: &Object) -> Outcome {
    let (first, rest) = several(list)?;
    let steps =
        rest.iter().flat_map(|item| [Op::Push(item.clone()), Op::Evaluate(program.clone())]);
    vm.perform(std::iter::once(Op::Push(first.clone())).chain(steps).collect())
}

/// So many lists, as the count before the program says or as the program shows, and how many of
/// them are still on the stack.
fn lists_and_count(
    vm: &mut Vm,
    below: &Object,
    program: &Object,
    lists: fn(usize) -> usize,
) -> Outcome<(Vec<Object>, usize, usize)> {
    let implied = || match content_of(vm, program) {
        Object::Command(command) => Ok(command.arity()),
        Object::Program(code) => match code.ops.as_slice() {
            [Op::Command(command)] => Ok(command.arity()),
            [Op::Bind(names, _), ..] => Ok(names.len()),
            _ => Err(INVALID_FUNCTION),
        },
        _ => Err(BAD_TYPE),
    };
    let last = below.items().is_ok().then_some(below);
    let count = Some(if last.is_some() { implied()? } else { below.whole()? })
        .filter(|&count| count > 0)
        .ok_or(BAD_VALUE)?;
    let taken = vm.top(lists(count) - usize::from(last.is_some()))?;
    let all: Vec<Object> = taken.iter().chain(last).cloned().collect();
    all.iter().try_for_each(|list| list.items().map(drop))?;
    Ok((all, count, taken.len()))
}

fn content_of(vm: &Vm, program: &Object) -> Object {
    program.global().ok().and_then(|name| vm.global(name)).unwrap_or(program).clone()
}

/// Runs operations in place of some levels, and makes a list of what they leave.
fn collect(vm: &mut Vm, levels: usize, mut ops: Vec<Op>) -> Outcome {
    let below = vm.stack.len() - levels;
    ops.push(Op::Collect(below));
    vm.perform(ops).map(|()| vm.stack.truncate(below))
}

fn across_lists(vm: &mut Vm, below: &Object, program: &Object) -> Outcome {
    let (lists, _, levels) = lists_and_count(vm, below, program, |count| count)?;
    require_size(lists.iter().map(|list| list.each().len() * PART_BYTES).sum())?;
    let rows = symbolic::side_by_side(&lists)?;
    collect(
        vm,
        levels,
        rows.flat_map(|row| row.into_iter().map(Op::Push).chain([Op::Evaluate(program.clone())]))
            .collect(),
    )
}

fn along_list(vm: &mut Vm, below: &Object, program: &Object) -> Outcome {
    let (lists, count, levels) = lists_and_count(vm, below, program, |_| 1)?;
    let groups = lists.first().ok_or(BAD_TYPE)?.items()?.windows(count);
    require_size(groups.len().saturating_mul(count))?;
    let mut ops = vec![Op::Push(Object::count(groups.len())), Op::Hide("ENDSUB".into())];
    for (number, group) in (1..).zip(groups) {
        ops.extend([Op::Push(Object::count(number)), Op::Hide("NSUB".into())]);
        ops.extend(
            group.iter().cloned().map(Op::Push).chain([Op::Evaluate(program.clone()), Op::Reveal]),
        );
    }
    ops.push(Op::Reveal);
    collect(vm, levels, ops)
}

/// What gives a name the value on the stack, and what ends that.
fn scope(name: &Object) -> Outcome<[Op; 2]> {
    match name {
        Object::Local(name) => {
            Ok([Op::Bind(Rc::new([Rc::clone(name)]), false), Op::Unbind(1, false)])
        }
        other => Ok([Op::Hide(Rc::clone(other.global()?)), Op::Reveal]),
    }
}

/// A loop that evaluates a term for each value of a name, and does `then` after each.
fn counting(
    mut ops: Vec<Op>,
    [term, name, from, to, step]: [&Object; 5],
    then: Option<Op>,
) -> Outcome<Vec<Op>> {
    // No program can spell a name with a space in it.
    let (counter, [enter, leave]): (Name, _) = (" counter".into(), scope(name)?);
    ops.extend([
        Op::Push(from.clone()),
        Op::Push(to.clone()),
        Op::Structure(Word::For, Flow::Loop(Some(Rc::clone(&counter)))),
    ]);
    let body = ops.len();
    ops.extend([Op::Evaluate(Object::Local(counter)), enter, Op::Evaluate(term.clone()), leave]);
    ops.extend(
        then.into_iter()
            .chain([Op::Push(step.clone()), Op::Structure(Word::Step, Flow::Step(body))]),
    );
    Ok(ops)
}

fn sequence(vm: &mut Vm, arguments: [&Object; 5]) -> Outcome {
    collect(vm, 0, counting(Vec::new(), arguments, None)?)
}

fn sum(vm: &mut Vm, [name, from, to, term]: [&Object; 4]) -> Outcome {
    if !vm.is_numeric() && (from.is_symbolic() || to.is_symbolic()) {
        return vm.push(symbolic::written("Σ", &[name, from, to, term].map(Object::clone))?);
    }
    if from.real().is_ok_and(|from| to.real().is_ok_and(|to| from > to)) {
        return vm.push(Object::count(0));
    }
    let add = Op::Command(Command::known("+")?);
    vm.perform(counting(
        vec![Op::Push(Object::count(0))],
        [term, name, from, to, &Object::count(1)],
        Some(add),
    )?)
}

fn substitute(vm: &mut Vm, term: &Object, pairs: &Object) -> Outcome {
    let (mut ops, mut ends): (Vec<Op>, Vec<Op>) = (Vec::new(), Vec::new());
    for pair in pairs.items()?.chunks(2) {
        let [name, value] = pair else { return Err(BAD_VALUE) };
        let [enter, leave] = scope(name)?;
        ops.extend([Op::Push(value.clone()), enter]);
        ends.push(leave);
    }
    vm.perform(ops.into_iter().chain([Op::Evaluate(term.clone())]).chain(ends).collect())
}
