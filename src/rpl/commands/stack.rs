//! Moving objects about the stack.

use super::Handler::{Command0, Command1, Command2, Command3, Infallible};
use super::indexing::arguments_before_put;
use super::{Command, command};
use crate::decimal::effort;
use crate::rpl::error::{LASTARG_DISABLED, Outcome};
use crate::rpl::modes::flag;
use crate::rpl::object::Object;
use crate::rpl::vm::Vm;

/// Moving so many levels is one unit of effort.
const LEVELS_PER_EFFORT: usize = 32;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("DUP", Command1(|vm, a| vm.push_all([a, a])),
        ["a → a a", "Copies level 1.", "1 DUP"]),
    command("DUP2", Command2(|vm, a, b| vm.push_all([a, b, a, b])),
        ["a b → a b a b", "Copies two levels.", "1 2 DUP2"]),
    command("DUPN", Command1(|vm, n| copy(vm, n, usize::MAX)),
        ["… n → … …", "Copies n levels.", "1 2 3 3 DUPN"]),
    command("DROP", Command1(|_, _| Ok(())),
        ["a →", "Removes level 1.", "1 2 DROP"]),
    command("DROP2", Command2(|_, _, _| Ok(())),
        ["a b →", "Removes two levels.", "1 2 3 DROP2"]),
    command("DROPN", Command1(drop_levels),
        ["… n →", "Removes n levels.", "1 2 3 2 DROPN"]),
    command("SWAP", Command2(|vm, a, b| vm.push_all([b, a])),
        ["a b → b a", "Exchanges two levels.", "1 2 SWAP"]),
    command("OVER", Command2(|vm, a, b| vm.push_all([a, b, a])),
        ["a b → a b a", "Copies level 2.", "1 2 OVER"]),
    command("ROT", Command3(|vm, a, b, c| vm.push_all([b, c, a])),
        ["a b c → b c a", "Brings level 3 down.", "1 2 3 ROT"]),
    command("ROLL", Command1(|vm, n| roll(vm, n, <[_]>::rotate_left)),
        ["a … n → … a", "Brings level n down.", "1 2 3 4 4 ROLL"]),
    command("ROLLD", Command1(|vm, n| roll(vm, n, <[_]>::rotate_right)),
        ["… a n → a …", "Sends level 1 up to level n.", "1 2 3 4 4 ROLLD"]),
    command("PICK", Command1(|vm, n| copy(vm, n, 1)),
        ["a … n → a … a", "Copies level n.", "7 8 9 3 PICK"]),
    command("DEPTH", Command0(|vm| vm.push(Object::count(vm.stack.len()))),
        ["→ n", "Counts the levels.", "7 8 DEPTH"]),
    command("CLEAR", Infallible(|vm| vm.stack.clear()),
        ["… →", "Empties the stack.", "1 2 CLEAR"]),
    command("LASTARG", Command0(last_arguments),
        ["→ …", "The last command's arguments. LAST is the same.", "3 4 + LASTARG"]),
];

/// Copies up to `most` of the top `n` levels, from the deepest on.
fn copy(vm: &mut Vm, n: &Object, most: usize) -> Outcome {
    let count = vm.top(n.whole()?)?.len();
    let start = vm.stack.len() - count;
    vm.stack.extend_from_within(start..start + count.min(most));
    Ok(())
}

fn drop_levels(vm: &mut Vm, n: &Object) -> Outcome {
    let count = vm.top(n.whole()?)?.len();
    vm.stack.truncate(vm.stack.len() - count);
    Ok(())
}

fn roll(vm: &mut Vm, n: &Object, rotate: fn(&mut [Object], usize)) -> Outcome {
    let levels = vm.top(n.whole()?)?;
    effort::spend(levels.len() / LEVELS_PER_EFFORT);
    rotate(levels, levels.len().min(1));
    Ok(())
}

fn last_arguments(vm: &mut Vm) -> Outcome {
    if vm.modes.get(flag::NO_LASTARG) {
        return Err(LASTARG_DISABLED);
    }
    let arguments = if vm.has_put_in_place {
        arguments_before_put(&vm.last_arguments)?
    } else {
        vm.last_arguments.clone()
    };
    vm.push_all(&arguments)
}
