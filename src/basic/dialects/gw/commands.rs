//! The statements that belong to no one part of the PC, and what little there is of DOS.

use std::ops::Range;

use super::computer::Computer;
use super::errors::{error, illegal};
use super::functions::{LENGTH, POSITION};
use super::input::ask_for_seed;
use super::{disk, form, native};
use crate::basic::fault::{Fault, Message};
use crate::basic::syntax::ast::Type;
use crate::basic::vm::{Call, StopReason, VariableRef};
use crate::basic::words::{
    INTEGER, Manner, Native, NativeResult, On, Pure, TEXT, Value, Word, codes, command, function,
    mismatch,
};

/// ERASE takes as long as this many jumps for each array.
const ERASE_COST: i64 = 2;
/// The most names that ENVIRON can set.
const MAX_ENVIRONMENT_NAMES: usize = 255;

// The grammar names these, since each has a form of its own.
#[rustfmt::skip]
pub static RANDOMIZE: Word = command("RANDOMIZE", "|a",
    ["RANDOMIZE [seed]",
     "Gives RND a new seed, or asks for one. Within it, --seed stands in for the clock.",
     "RANDOMIZE TIMER:PRINT RND"])
    .native(native(&On(randomize)));
pub static MID: Word = form("MID$", "Sn|ns").native(native(&On(replace_substring)));
/// The same where the new text is a variable, which may be the one that is changed.
pub static MID_FROM_VARIABLE: Word =
    form("MID$", "Sn|nS").native(native(&On(replace_from_variable)));

#[rustfmt::skip]
pub static WORDS: [Word; 12] = [
    command("CLEAR", "|nnnn,",
        ["CLEAR",
         "Forgets the variables, DEFINT and its kin, open loops and GOSUBs, and closes files.",
         "A=1:CLEAR:PRINT A"])
        .native(native(&On(clear))),
    command("ENVIRON", "s",
        ["ENVIRON \"NAME=text\"",
         "Sets a name in the program's own environment, which starts empty.",
         "ENVIRON \"USER=AL\":PRINT ENVIRON$(\"USER\")"])
        .native(native(&On(set_environment))),
    command("ERASE", "m*",
        ["ERASE array, ...", "Forgets arrays, so that DIM can make them again.",
         "DIM A(5):ERASE A:DIM A(50):PRINT A(50)"])
        .native(Native::new(&On(erase), 0)),
    command("ERROR", "n",
        ["ERROR n", "Makes error n happen.", "10 ON ERROR GOTO 20:ERROR 99\n20 PRINT ERR:END"])
        .native(native(&Pure(raise))),
    command("LCOPY", "|n",
        ["LCOPY", "Does nothing, as on most PCs.", "LCOPY:PRINT 1"])
        .native(native(&Pure(|_| Ok(Value::Nothing)))),
    command("MOTOR", "|n",
        ["MOTOR", "Does nothing, as on a PC without a cassette.", "MOTOR:PRINT 1"])
        .native(native(&Pure(|_| Ok(Value::Nothing)))),
    command("TROFF", "",
        ["TROFF", "In a program, undoes TRON.", "10 TRON:TROFF\n20 PRINT 1"])
        .native(native(&On(|computer: &mut Computer, _| trace(computer, false)))),
    command("TRON", "",
        ["TRON", "In a program, prints the number of each line as it starts.",
         "10 TRON\n20 PRINT 1"])
        .manner(Manner::Watches)
        .native(native(&On(|computer: &mut Computer, _| trace(computer, true)))),

    function("ENVIRON$", "a", TEXT,
        ["ENVIRON$(name$ | n)", "What ENVIRON has set for a name, or the nth setting.",
         "ENVIRON \"USER=AL\":PRINT ENVIRON$(1)"])
        .native(native(&On(environment))),
    function("ERDEV", "", INTEGER,
        ["ERDEV", "The last error of a device, which is always 0 here.", "PRINT ERDEV"])
        .native(native(&Pure(|_| Ok(0_usize.into())))),
    function("ERDEV$", "", TEXT,
        ["ERDEV$", "The device of that error, which is always empty here.", "PRINT LEN(ERDEV$)"])
        .native(native(&Pure(|_| Ok(Value::Text(Vec::new()))))),
    function("EXTERR", "n", INTEGER,
        ["EXTERR(n)", "More about DOS's last error, which is always 0 here.", "PRINT EXTERR(0)"])
        .native(native(&Pure(|call| Ok(call.within(0, 0..=3).map(|_| 0_usize)?.into())))),
];

fn clear(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    call.require_end()?;
    computer.disk.close_all(call.host)?;
    Err(StopReason::Clear)
}

fn trace(computer: &mut Computer, is_on: bool) -> NativeResult {
    computer.traces = is_on;
    Ok(Value::Nothing)
}

fn erase(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    for position in 0..call.operand_count() {
        let array = call.array(position)?;
        call.meter().spend(ERASE_COST);
        call.erase(array)?;
        computer.memory.arrays.forget(array);
        computer.disk.fields.untie_array(array);
    }
    Ok(Value::Nothing)
}

/// `MID$(variable, from, count) = new`, with the operands in that order.
fn replace_substring(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let (variable, mut text, place) = place_to_replace(call)?;
    for (old, &new) in text.get_mut(place).unwrap_or_default().iter_mut().zip(call.text(3)?) {
        *old = new;
    }
    disk::fields::overwrite(computer, &variable, &codes(&text), call)
}

/// A string is copied from left to right, so one that is copied onto itself repeats its start.
fn replace_from_variable(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let (variable, mut text, place) = place_to_replace(call)?;
    let source = call.variable(3)?;
    let new = text_of(&source, call)?;
    for (from, to) in place.enumerate() {
        let current = if source == variable { &text } else { &new };
        if let Some(&character) = current.get(from)
            && let Some(old) = text.get_mut(to)
        {
            *old = character;
        }
    }
    disk::fields::overwrite(computer, &variable, &codes(&text), call)
}

/// The variable of `MID$=`, its text, and the part of that which may be replaced.
fn place_to_replace(call: &mut Call<'_>) -> Result<(VariableRef, Vec<char>, Range<usize>), Fault> {
    let variable = call.variable(0)?;
    let text = text_of(&variable, call)?;
    let from = call.within(1, POSITION)?;
    let count = call.optional_within(2, LENGTH)?.unwrap_or(text.len().max(1));
    if from > text.len() && count > 0 {
        return Err(illegal("this position is past the end of the string"));
    }
    let place = from - 1..(from - 1 + count).min(text.len());
    Ok((variable, text, place))
}

pub fn text_of(variable: &VariableRef, call: &mut Call<'_>) -> Result<Vec<char>, Fault> {
    match call.get(variable)? {
        Value::Text(text) => Ok(text),
        Value::Number(..) | Value::Nothing => Err(mismatch(Type::Text)),
    }
}

fn randomize(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    computer.clock.thaw();
    if call.is_text(0) {
        return Err(illegal("a seed must be a number").into());
    }
    let (seed, kind) = if call.is_given(0) {
        call.typed_number(0)?
    } else {
        (ask_for_seed(computer, call)?, Type::Integer)
    };
    computer.generator.reseed(seed, kind == Type::Integer);
    Ok(Value::Nothing)
}

fn raise(call: &mut Call<'_>) -> NativeResult {
    let number = call.within(0, 1..=255)?;
    Err(error(number as u8, format!("the program raises error {number} itself")).into())
}

fn set_environment(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let setting = call.codes(0)?;
    let mut parts = setting.splitn(2, |&code| code == b'=');
    let (Some(name @ [_, ..]), Some(text)) = (parts.next(), parts.next()) else {
        return Err(illegal("ENVIRON needs a name, = and a text").into());
    };
    let name = name.to_ascii_uppercase();
    computer.environment.remove(&name);
    if computer.environment.len() >= MAX_ENVIRONMENT_NAMES {
        let cause = format!("ENVIRON can set {MAX_ENVIRONMENT_NAMES} names at most");
        return Err(Message::OutOfMemory.because(cause).into());
    }
    if !text.is_empty() {
        computer.environment.insert(name, text.to_vec());
    }
    Ok(Value::Nothing)
}

fn environment(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let text = if call.is_text(0) {
        computer.environment.get(&call.codes(0)?.to_ascii_uppercase()).cloned()
    } else {
        let nth = computer.environment.iter().nth(call.within(0, POSITION)? - 1);
        nth.map(|(name, text)| [name.as_slice(), text].join(&b'='))
    };
    Ok(text.unwrap_or_default().as_slice().into())
}
