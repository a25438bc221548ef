//! Variables and directories.

use std::rc::Rc;

use super::Work::{Command0, Command1, Command2};
use super::sequences::put;
use super::{Command, command};
use crate::decimal::effort;
use crate::rpl::error::{BAD_TYPE, INVALID_DEFINITION, Outcome, UNDEFINED_NAME};
use crate::rpl::limits::MAX_MEMORY_BYTES;
use crate::rpl::maths::symbolic;
use crate::rpl::object::{End, Name, Object, Op, Program, Real};
use crate::rpl::vm::{Request, Vm};

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("STO", "a 'name' → ¦ Stores an object, or an item as in 'L(2)'. ¦ 5 'A' STO A", Command2(store)),
    command("RCL", "'name' → a ¦ A variable's content, not evaluated. ¦ 5 'A' STO 'A' RCL", Command1(recall)),
    command("PURGE", "'name' → ¦ Removes a variable. ¦ 5 'A' STO 'A' PURGE", Command1(|vm, name| vm.memory.purge(name.global()?, false))),
    command("STO+", "a 'name' → ¦ Adds to a variable. The name may come first. ¦ 5 'A' STO 3 'A' STO+ A", Command2(|vm, a, b| combine(vm, "+", a, b))),
    command("STO-", "'name' a → ¦ Subtracts, in the order given. ¦ 5 'A' STO 'A' 3 STO- A", Command2(|vm, a, b| combine(vm, "-", a, b))),
    command("STO*", "a 'name' → ¦ Multiplies a variable. ¦ 5 'A' STO 3 'A' STO* A", Command2(|vm, a, b| combine(vm, "*", a, b))),
    command("STO/", "'name' a → ¦ Divides, in the order given. ¦ 6 'A' STO 'A' 3 STO/ A", Command2(|vm, a, b| combine(vm, "/", a, b))),
    command("INCR", "'name' → x ¦ Adds 1, and gives the result. ¦ 5 'A' STO 'A' INCR", Command1(|vm, name| count(vm, name, 1))),
    command("DECR", "'name' → x ¦ Subtracts 1, and gives the result. ¦ 5 'A' STO 'A' DECR", Command1(|vm, name| count(vm, name, -1))),
    command("SNEG", "'name' → ¦ NEG, in a variable. ¦ 5 'A' STO 'A' SNEG A", Command1(|vm, name| change(vm, "NEG", name))),
    command("SINV", "'name' → ¦ INV, in a variable. ¦ 4 'A' STO 'A' SINV A", Command1(|vm, name| change(vm, "INV", name))),
    command("SCONJ", "'name' → ¦ CONJ, in a variable. ¦ (1,2) 'Z' STO 'Z' SCONJ Z", Command1(|vm, name| change(vm, "CONJ", name))),
    command("DEFINE", "'F(X)=…' → ¦ Makes a function or a variable. ¦ 'F(X)=2*X' DEFINE 4 F", Command1(define)),
    command("LISTING", "→ program ¦ typein's own: the typed listing as an object, to store. ¦ LISTING 'GAME' STO", Command0(|vm| vm.ask(Request::Listing))),
    command("VARS", "→ list ¦ The names in this directory, newest first. ¦ 5 'A' STO VARS", Command0(|vm| names(vm, |_| true))),
    command("TVARS", "type → list ¦ The names that hold a type. ¦ 5 'A' STO 0 TVARS", Command1(|vm, types| names(vm, |value| types.each().contains(&Object::count(value.type_number()))))),
    command("VTYPE", "'name' → type ¦ The type of a variable, or -1. ¦ 'NONE' VTYPE", Command1(type_of)),
    command("ORDER", "list → ¦ Puts these variables first. ¦ 1 'A' STO 2 'B' STO { A } ORDER VARS", Command1(order)),
    command("CLVAR", "→ ¦ Removes this directory's variables. ¦ 5 'A' STO CLVAR VARS", Command0(clear)),
    command("CLUSR", "→ ¦ The HP-28's name for CLVAR. ¦ CLUSR VARS", Command0(clear)),
    command("CRDIR", "'name' → ¦ Makes a directory. Its name enters it. ¦ 'D' CRDIR D PATH", Command1(|vm, name| vm.memory.store(name.global()?, Object::Directory(Rc::default())))),
    command("PGDIR", "'name' → ¦ Removes a directory and all in it. ¦ 'D' CRDIR 'D' PGDIR", Command1(|vm, name| vm.memory.purge(name.global()?, true))),
    command("PATH", "→ list ¦ The way to this directory. ¦ PATH", Command0(path)),
    command("HOME", "→ ¦ Goes to the top directory. ¦ HOME", Command0(|vm| vm.with(|vm| vm.memory.path.clear()))),
    command("UPDIR", "→ ¦ Goes up one. ¦ UPDIR", Command0(|vm| vm.with(|vm| _ = vm.memory.path.pop()))),
    command("MEM", "→ bytes ¦ The free memory. ¦ MEM", Command0(|vm| vm.push(Object::count(MAX_MEMORY_BYTES.saturating_sub(vm.bytes_in_use()))))),
];

fn store(vm: &mut Vm, value: &Object, name: &Object) -> Outcome {
    let Object::Algebraic(item) = name.untagged() else { return vm.store(name, value) };
    if !item.head.is_symbolic() {
        return Err(BAD_TYPE);
    }
    if item.arguments.iter().all(|index| index.real().is_ok()) {
        return put(vm, &item.head, &Object::list(item.arguments.clone())?, value);
    }
    let place = item
        .arguments
        .iter()
        .flat_map(|index| [Ok(Op::Push(index.clone())), Command::known("→NUM").map(Op::Command)]);
    let rest = [
        Op::Push(Object::count(item.arguments.len())),
        Op::Command(Command::known("→LIST")?),
        Op::Push(value.clone()),
        Op::Command(Command::known("PUT")?),
    ];
    vm.perform(
        [Ok(Op::Push(item.head.clone()))]
            .into_iter()
            .chain(place)
            .chain(rest.map(Ok))
            .collect::<Outcome<_>>()?,
    )
}

fn recall(vm: &mut Vm, name: &Object) -> Outcome {
    let value = if let Ok(path) = name.items() { vm.memory.follow(path) } else { vm.recall(name) }?;
    vm.push(value)
}

fn combine(vm: &mut Vm, operator: &str, a: &Object, b: &Object) -> Outcome {
    let is_second = matches!(b.untagged(), Object::Global(_) | Object::Local(_));
    let (name, operand, end) = if is_second { (b, a, End::Front) } else { (a, b, End::Back) };
    if operator == "+"
        && let Some(list @ Object::List(_)) = vm.variable_mut(name, operand)
    {
        return list.add_items(operand.untagged().each(), end);
    }
    let operands = if is_second { [a.clone(), vm.recall(b)?] } else { [vm.recall(a)?, b.clone()] };
    let result = symbolic::value(operator, &mut vm.modes, &operands)?;
    effort::spend(Command::known(operator)?.effort(&[], std::slice::from_ref(&result)));
    vm.store(name, &result)
}

fn count(vm: &mut Vm, name: &Object, step: i64) -> Outcome {
    let result = Object::Real((vm.recall(name)?.real()? + Real::from(step)).clamped());
    vm.store(name, &result).and_then(|()| vm.push(result))
}

fn change(vm: &mut Vm, function: &str, name: &Object) -> Outcome {
    let value = vm.recall(name)?;
    symbolic::value(function, &mut vm.modes, &[value]).and_then(|result| vm.store(name, &result))
}

fn define(vm: &mut Vm, equation: &Object) -> Outcome {
    let Some([left, term]) = equation.untagged().applying("=") else {
        return Err(INVALID_DEFINITION);
    };
    let Object::Algebraic(call) = left else { return vm.store(left, term) };
    let name = |argument: &Object| argument.global().cloned().map_err(|_| INVALID_DEFINITION);
    let names: Rc<[Name]> = call.arguments.iter().map(name).collect::<Outcome<_>>()?;
    let ops = vec![
        Op::Bind(Rc::clone(&names), false),
        Op::Push(localised(term, &names)?),
        Op::Call,
        Op::Unbind(names.len(), false),
    ];
    vm.memory.store(&name(&call.head)?, Object::program(Program { ops, ..Program::default() })?)
}

fn localised(term: &Object, names: &[Name]) -> Outcome<Object> {
    match term {
        Object::Global(name) if names.contains(name) => Ok(Object::Local(Rc::clone(name))),
        Object::Algebraic(inner) => Object::algebraic(
            localised(&inner.head, names)?,
            inner
                .arguments
                .iter()
                .map(|argument| localised(argument, names))
                .collect::<Outcome<_>>()?,
        ),
        _ => Ok(term.clone()),
    }
}

fn names(vm: &mut Vm, is_wanted: impl Fn(&Object) -> bool) -> Outcome {
    let wanted = vm.memory.current().iter().filter(|(_, value)| is_wanted(value));
    vm.push(Object::list(wanted.map(|(name, _)| Object::Global(Rc::clone(name))).collect())?)
}

fn type_of(vm: &mut Vm, name: &Object) -> Outcome {
    match vm.recall(name) {
        Err(error) if error.is(&BAD_TYPE) => Err(error),
        found => vm.push(found.map_or(Real::from(-1), |value| Real::counting(value.type_number()))),
    }
}

fn order(vm: &mut Vm, names: &Object) -> Outcome {
    let directory = vm.memory.current_mut()?;
    for name in names.items()?.iter().rev() {
        let name = name.global()?;
        let variable = directory
            .remove(directory.iter().position(|(known, _)| known == name).ok_or(UNDEFINED_NAME)?);
        directory.insert(0, variable);
    }
    Ok(())
}

fn clear(vm: &mut Vm) -> Outcome {
    vm.memory.current_mut().map(|directory| {
        directory
            .retain(|(_, value)| matches!(value, Object::Directory(child) if !child.is_empty()))
    })
}

fn path(vm: &mut Vm) -> Outcome {
    let below = vm.memory.path.iter().cloned().map(Object::Global);
    vm.push(Object::list(
        std::iter::once(Object::Command(Command::known("HOME")?)).chain(below).collect(),
    )?)
}
