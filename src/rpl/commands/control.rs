//! Evaluation, errors and halting, and the help for the structures.

use super::Work::{Command0, Command1, Command2, Command3};
use super::binary::count;
use super::{Command, command, function};
use crate::rpl::charset::{decode, encode};
use crate::rpl::error::{Error, Outcome, USER};
use crate::rpl::maths::symbolic;
use crate::rpl::object::{Object, Op};
use crate::rpl::vm::Vm;

#[rustfmt::skip]
pub const STRUCTURES: [(&str, &str); 9] = [
    ("IF THEN ELSE END", "IF test THEN … ELSE … END ¦ Chooses. ELSE may be left out. ¦ IF 1 2 < THEN \"YES\" ELSE \"NO\" END"),
    ("CASE", "CASE test THEN … END … END ¦ Takes the first case that holds. ¦ CASE 0 THEN 1 END 1 THEN 2 END 3 END"),
    ("START NEXT", "from to START … NEXT ¦ Repeats, at least once. ¦ 1 3 START \"X\" NEXT"),
    ("FOR STEP", "from to FOR name … step STEP ¦ Repeats with a counter. NEXT steps by 1. ¦ 1 9 FOR k k 4 STEP"),
    ("DO UNTIL", "DO … UNTIL test END ¦ Repeats until a test holds. ¦ 1 DO 2 * UNTIL DUP 99 > END"),
    ("WHILE REPEAT", "WHILE test REPEAT … END ¦ Repeats while a test holds. ¦ 1 WHILE DUP 99 < REPEAT 3 * END"),
    ("IFERR", "IFERR … THEN … ELSE … END ¦ Catches an error. ¦ IFERR 1 0 / THEN ERRM END"),
    ("→", "→ names « … » ¦ Takes levels as local variables. In ASCII it is ->. ¦ 3 4 → a b « a b + »"),
    ("DIR", "DIR name object … END ¦ A directory. ¦ DIR A 1 END 'D' STO D A"),
];

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("EVAL", "a → … ¦ Runs a program, or works out a name, algebraic or list. ¦ '1+2' EVAL", Command1(Vm::evaluate)),
    command("→NUM", "a → z ¦ Works out to a number. ¦ '2*π' →NUM", Command1(to_number)),
    command("IFT", "test a → … ¦ Evaluates a if the test holds. ¦ 1 \"YES\" IFT", Command2(if_then)),
    function("IFTE", "test a b → … ¦ Evaluates a or b. ¦ 0 \"YES\" \"NO\" IFTE", Command3(if_then_else)),
    command("DOERR", "a → ¦ Raises an error, by its text or number. ¦ IFERR \"OOPS\" DOERR THEN ERRM END", Command1(raise)),
    command("ERRN", "→ #n ¦ The last error's number. ¦ IFERR DROP THEN ERRN END", Command0(|vm| vm.push(Object::Binary(vm.last_error.number.into())))),
    command("ERRM", "→ \"text\" ¦ Its text. ¦ IFERR DROP THEN ERRM END", Command0(|vm| vm.push(Object::text(encode(vm.last_error.message()))?))),
    command("ERR0", "→ ¦ Forgets it. ¦ ERR0 ERRN", Command0(|vm| vm.with(|vm| vm.last_error = Error::default()))),
    command("HALT", "→ ¦ Suspends the program. Its locals stay. ¦ « 1 HALT 2 » EVAL", Command0(|vm| vm.with(Vm::halt))),
    command("CONT", "→ ¦ Resumes the halted program. ¦ 12 CONT", Command0(|vm| vm.with(Vm::resume))),
    command("SST", "→ ¦ Takes its next step. ¦ SST", Command0(|vm| vm.with(|vm| vm.single_step(false)))),
    command("SST↓", "→ ¦ Likewise, and steps into a program that it calls. ¦ SST↓", Command0(|vm| vm.with(|vm| vm.single_step(true)))),
    command("DBUG", "program → ¦ Starts a program, halted. ¦ « 1 2 + » DBUG", Command1(|vm, a| super::sequences::content(vm, a).and_then(|code| vm.evaluate(&code)).map(|()| vm.halt()))),
    command("KILL", "→ ¦ Ends all programs, halted ones too. ¦ KILL", Command0(|vm| vm.with(Vm::kill))),
    command("ABORT", "→ ¦ Ends the running program, as on the HP-28. ¦ « 1 ABORT 2 » EVAL", Command0(|vm| vm.with(Vm::abort))),
];

fn to_number(vm: &mut Vm, a: &Object) -> Outcome {
    if a.untagged().is_symbolic() {
        vm.numerically(std::slice::from_ref(a), Some(Command::known("→NUM")?))
    } else {
        vm.perform_numerically(vec![Op::Evaluate(a.clone())])
    }
}

fn if_then(vm: &mut Vm, test: &Object, a: &Object) -> Outcome {
    if test.untagged().is_symbolic() {
        return vm.perform(vec![
            Op::Push(test.clone()),
            Op::Command(Command::known("→NUM")?),
            Op::Push(a.clone()),
            Op::Command(Command::known("IFT")?),
        ]);
    }
    if test.real()?.is_zero() { Ok(()) } else { vm.evaluate(a) }
}

fn if_then_else(vm: &mut Vm, test: &Object, a: &Object, b: &Object) -> Outcome {
    let arguments = [test, a, b].map(Object::clone);
    if !test.untagged().is_symbolic() {
        return vm.evaluate(if test.real()?.is_zero() { b } else { a });
    }
    if !vm.is_numeric() && arguments.iter().all(symbolic::is_operand) {
        return vm.push(symbolic::written("IFTE", &arguments)?);
    }
    let [test, a, b] = arguments.map(Op::Push);
    vm.perform(vec![
        test,
        Op::Command(Command::known("→NUM")?),
        a,
        b,
        Op::Command(Command::known("IFTE")?),
    ])
}

fn raise(vm: &mut Vm, cause: &Object) -> Outcome {
    if let Ok(codes) = cause.codes() {
        return Err(USER.because(decode(codes)));
    }
    let error = Error { number: (count(cause)? & 0x7ffff) as u32, detail: None };
    Err(if error.is(&vm.last_error) { vm.last_error.clone() } else { error })
}
