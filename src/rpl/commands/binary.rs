//! Binary integers.

use super::Handler::{Command0, Command1, Infallible};
use super::{Command, command};
use crate::decimal::Rounding;
use crate::rpl::error::{BAD_TYPE, Outcome};
use crate::rpl::maths::arithmetic::bits;
use crate::rpl::object::{Object, Real};
use crate::rpl::vm::Vm;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("DEC", Infallible(|vm| vm.modes.set_base(10)),
        ["→", "Shows binary integers in decimal.", "DEC #FFh"]),
    command("HEX", Infallible(|vm| vm.modes.set_base(16)),
        ["→", "Shows them in hexadecimal.", "HEX #255d"]),
    command("OCT", Infallible(|vm| vm.modes.set_base(8)),
        ["→", "Shows them in octal.", "OCT #64d"]),
    command("BIN", Infallible(|vm| vm.modes.set_base(2)),
        ["→", "Shows them in binary.", "BIN #10d"]),
    command("STWS", Command1(set_word_size),
        ["bits →", "Sets the word size, from 1 to 64.", "8 STWS #1 NEG"]),
    command("RCWS", Command0(|vm| vm.push(Object::count(vm.modes.word_size() as usize))),
        ["→ bits", "The word size.", "RCWS"]),
    command("R→B", Command1(|vm, x| vm.push(Object::Binary(bits(x.real()?)))),
        ["x → #n", "Makes a binary integer.", "255 R→B"]),
    command("B→R", Command1(to_real),
        ["#n → x", "Makes a real number.", "#FFh B→R"]),
    command("SL", Command1(|vm, n| shift(vm, n, |n, _| n << 1)),
        ["#n → #n", "Shifts left a bit.", "#1 SL"]),
    command("SR", Command1(|vm, n| shift(vm, n, |n, _| n >> 1)),
        ["#n → #n", "Shifts right a bit.", "#8 SR"]),
    command("SLB", Command1(|vm, n| shift(vm, n, |n, _| n << 8)),
        ["#n → #n", "Shifts left a byte.", "#1 SLB"]),
    command("SRB", Command1(|vm, n| shift(vm, n, |n, _| n >> 8)),
        ["#n → #n", "Shifts right a byte.", "#512 SRB"]),
    command("ASR", Command1(|vm, n| shift(vm, n, shifted_right_with_sign)),
        ["#n → #n", "Shifts right, and keeps the top bit.", "8 STWS #129 ASR"]),
    command("RL", Command1(|vm, n| shift(vm, n, |n, size| rotated(n, size, 1))),
        ["#n → #n", "Rotates left a bit.", "8 STWS #129 RL"]),
    command("RR", Command1(|vm, n| shift(vm, n, |n, size| rotated(n, size, -1))),
        ["#n → #n", "Rotates right a bit.", "8 STWS #129 RR"]),
    command("RLB", Command1(|vm, n| shift(vm, n, |n, size| rotated(n, size, 8))),
        ["#n → #n", "Rotates left a byte.", "16 STWS #1 RLB"]),
    command("RRB", Command1(|vm, n| shift(vm, n, |n, size| rotated(n, size, -8))),
        ["#n → #n", "Rotates right a byte.", "16 STWS #1 RRB"]),
];

/// The bits of a binary integer.
pub fn word(object: &Object) -> Outcome<u64> {
    if let Object::Binary(word) = object.untagged() { Ok(*word) } else { Err(BAD_TYPE) }
}

/// A whole number that may be given as a binary integer or as a real.
pub fn word_or_real(object: &Object) -> Outcome<u64> {
    word(object).or_else(|_| object.real().map(bits))
}

fn set_word_size(vm: &mut Vm, size: &Object) -> Outcome {
    vm.modes.set_word_size(word_or_real(size)?.min(64) as u32);
    Ok(())
}

fn to_real(vm: &mut Vm, n: &Object) -> Outcome {
    vm.push(Real::new(false, vm.modes.masked(word(n)?), 0, Rounding::HalfAway))
}

/// Pushes a shift or a rotation of `n`. `operation` is given its bits and the word size.
fn shift(vm: &mut Vm, n: &Object, operation: fn(u64, u32) -> u64) -> Outcome {
    let shifted = operation(vm.modes.masked(word(n)?), vm.modes.word_size());
    vm.push(Object::Binary(vm.modes.masked(shifted)))
}

fn shifted_right_with_sign(word: u64, size: u32) -> u64 {
    let sign_bit = word & (1 << (size - 1));
    (word >> 1) | sign_bit
}

fn rotated(word: u64, size: u32, leftward: i32) -> u64 {
    let shifted = u128::from(word) << leftward.rem_euclid(size as i32);
    (shifted | (shifted >> size)) as u64
}
