//! Flags, and the modes that they hold.

use super::Work::{Command0, Command1};
use super::binary::word;
use super::{Command, command};
use crate::decimal::{Notation, Rounding, Turn};
use crate::rpl::error::{BAD_VALUE, Outcome};
use crate::rpl::modes::flag;
use crate::rpl::object::Object;
use crate::rpl::vm::Vm;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("SF", "flag → ¦ Sets a flag: 1 to 64, or the system's -1 to -64. ¦ 5 SF 5 FS?", Command1(|vm, n| number(n).map(|flag| vm.modes.set(flag, true)))),
    command("CF", "flag → ¦ Clears it. ¦ 5 CF", Command1(|vm, n| number(n).map(|flag| vm.modes.set(flag, false)))),
    command("FS?", "flag → truth ¦ Whether it is set. ¦ 5 FS?", Command1(|vm, n| test(vm, n, true).map(drop))),
    command("FC?", "flag → truth ¦ Whether it is clear. ¦ 5 FC?", Command1(|vm, n| test(vm, n, false).map(drop))),
    command("FS?C", "flag → truth ¦ FS?, and clears it. ¦ 5 SF 5 FS?C", Command1(|vm, n| test(vm, n, true).map(|flag| vm.modes.set(flag, false)))),
    command("FC?C", "flag → truth ¦ FC?, and clears it. ¦ 5 FC?C", Command1(|vm, n| test(vm, n, false).map(|flag| vm.modes.set(flag, false)))),
    command("RCLF", "→ { #system #user } ¦ All the flags. ¦ RCLF", Command0(|vm| vm.push(Object::list([vm.modes.system, vm.modes.user].map(Object::Binary).to_vec())?))),
    command("STOF", "{ #system #user } → ¦ Sets them all. ¦ RCLF RAD STOF", Command1(restore)),
    command("STD", "→ ¦ Shows all digits. ¦ STD 1 3 /", Command0(|vm| vm.with(|vm| vm.modes.set_format(None, 0)))),
    command("FIX", "n → ¦ Shows n places. ¦ 2 FIX 1234.5", Command1(|vm, n| format(vm, Notation::Fixed, n))),
    command("SCI", "n → ¦ Shows n places and an exponent. ¦ 2 SCI 1234.5", Command1(|vm, n| format(vm, Notation::Scientific, n))),
    command("ENG", "n → ¦ Likewise, with the exponent a multiple of 3. ¦ 2 ENG 12345", Command1(|vm, n| format(vm, Notation::Engineering, n))),
    command("DEG", "→ ¦ Angles are in degrees. ¦ DEG 90 SIN", Command0(|vm| vm.with(|vm| vm.modes.set_turn(Turn::DEGREES)))),
    command("RAD", "→ ¦ Angles are in radians. ¦ RAD 1 SIN", Command0(|vm| vm.with(|vm| vm.modes.set_turn(Turn::Radians)))),
    command("GRAD", "→ ¦ Angles are in grads. ¦ GRAD 100 SIN", Command0(|vm| vm.with(|vm| vm.modes.set_turn(Turn::GRADS)))),
    command("RECT", "→ ¦ Shows complex numbers by their parts. ¦ RECT (3,4)", Command0(|vm| vm.with(|vm| vm.modes.set(flag::POLAR, false)))),
    command("CYLIN", "→ ¦ Shows them by size and angle. ¦ CYLIN (0,2)", Command0(|vm| vm.with(|vm| vm.modes.set(flag::POLAR, true)))),
];

fn number(object: &Object) -> Outcome<i8> {
    let x = object.real()?.to_places(0, Rounding::HalfAway);
    let size =
        i8::try_from(x.whole()).ok().filter(|size| (1..=64).contains(size)).ok_or(BAD_VALUE)?;
    Ok(if x.is_negative() { -size } else { size })
}

fn test(vm: &mut Vm, n: &Object, wanted: bool) -> Outcome<i8> {
    let flag = number(n)?;
    vm.push(Object::truth(vm.modes.get(flag) == wanted)).map(|()| flag)
}

fn restore(vm: &mut Vm, flags: &Object) -> Outcome {
    (vm.modes.system, vm.modes.user) = match flags.each() {
        [system] => (word(system)?, vm.modes.user),
        [system, user] => (word(system)?, word(user)?),
        _ => return Err(BAD_VALUE),
    };
    Ok(())
}

fn format(vm: &mut Vm, notation: Notation, places: &Object) -> Outcome {
    places.whole().map(|places| vm.modes.set_format(Some(notation), places))
}
