//! Moving objects about the stack.

use super::Work::{Command0, Command1, Command2, Command3};
use super::sequences::before_put;
use super::{Command, command};
use crate::decimal::effort;
use crate::rpl::error::{LASTARG_DISABLED, Outcome};
use crate::rpl::modes::flag;
use crate::rpl::object::Object;
use crate::rpl::vm::Vm;

/// Moving so many levels is one unit of effort.
const LEVELS_A_UNIT: usize = 32;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("DUP", "a → a a ¦ Copies level 1. ¦ 1 DUP", Command1(|vm, a| vm.push_all([a, a]))),
    command("DUP2", "a b → a b a b ¦ Copies two levels. ¦ 1 2 DUP2", Command2(|vm, a, b| vm.push_all([a, b, a, b]))),
    command("DUPN", "… n → … … ¦ Copies n levels. ¦ 1 2 3 3 DUPN", Command1(|vm, n| copy(vm, n, usize::MAX))),
    command("DROP", "a → ¦ Removes level 1. ¦ 1 2 DROP", Command1(|_, _| Ok(()))),
    command("DROP2", "a b → ¦ Removes two levels. ¦ 1 2 3 DROP2", Command2(|_, _, _| Ok(()))),
    command("DROPN", "… n → ¦ Removes n levels. ¦ 1 2 3 2 DROPN", Command1(drop_levels)),
    command("SWAP", "a b → b a ¦ Exchanges two levels. ¦ 1 2 SWAP", Command2(|vm, a, b| vm.push_all([b, a]))),
    command("OVER", "a b → a b a ¦ Copies level 2. ¦ 1 2 OVER", Command2(|vm, a, b| vm.push_all([a, b, a]))),
    command("ROT", "a b c → b c a ¦ Brings level 3 down. ¦ 1 2 3 ROT", Command3(|vm, a, b, c| vm.push_all([b, c, a]))),
    command("ROLL", "a … n → … a ¦ Brings level n down. ¦ 1 2 3 4 4 ROLL", Command1(|vm, n| roll(vm, n, <[_]>::rotate_left))),
    command("ROLLD", "… a n → a … ¦ Sends level 1 up to level n. ¦ 1 2 3 4 4 ROLLD", Command1(|vm, n| roll(vm, n, <[_]>::rotate_right))),
    command("PICK", "a … n → a … a ¦ Copies level n. ¦ 7 8 9 3 PICK", Command1(|vm, n| copy(vm, n, 1))),
    command("DEPTH", "→ n ¦ Counts the levels. ¦ 7 8 DEPTH", Command0(|vm| vm.push(Object::count(vm.stack.len())))),
    command("CLEAR", "… → ¦ Empties the stack. ¦ 1 2 CLEAR", Command0(|vm| vm.with(|vm| vm.stack.clear()))),
    command("LASTARG", "→ … ¦ The last command's arguments. LAST is the same. ¦ 3 4 + LASTARG", Command0(last_arguments)),
];

/// Copies some of the top `n` levels, from the deepest on.
fn copy(vm: &mut Vm, n: &Object, most: usize) -> Outcome {
    let count = vm.top(n.whole()?)?.len();
    let start = vm.stack.len() - count;
    vm.with(|vm| vm.stack.extend_from_within(start..start + count.min(most)))
}

fn drop_levels(vm: &mut Vm, n: &Object) -> Outcome {
    let count = vm.top(n.whole()?)?.len();
    vm.with(|vm| vm.stack.truncate(vm.stack.len() - count))
}

fn roll(vm: &mut Vm, n: &Object, rotate: fn(&mut [Object], usize)) -> Outcome {
    let levels = vm.top(n.whole()?)?;
    effort::spend(levels.len() / LEVELS_A_UNIT);
    rotate(levels, levels.len().min(1));
    Ok(())
}

fn last_arguments(vm: &mut Vm) -> Outcome {
    if vm.modes.get(flag::NO_LASTARG) {
        return Err(LASTARG_DISABLED);
    }
    let arguments = if vm.has_put_in_place {
        before_put(&vm.last_arguments)?
    } else {
        vm.last_arguments.clone()
    };
    vm.push_all(&arguments)
}
