//! The parts of PRINT, INPUT and the string statements, which the compiler puts together.

use std::time::Duration;

use super::arithmetic::fit;
use super::codepage::{decode, encode};
use super::commands::beep;
pub use super::commands::freeze_clock;
use super::errors::{FUNCTION_CALL, STRING_TOO_LONG, error};
use super::native::{Argument, Call};
use super::number::{format, parse_item, signed};
use super::using;
use crate::basic::fault::Message;
use crate::basic::fields;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::StopReason;
use crate::machine::Answer;
use crate::machine::INPUT_ENDED;

pub const MAX_STRING_CHARS: usize = 255;
/// INKEY$ waits this long for a key, which is about as long as a PC took over a loop around it.
const KEY_PATIENCE: Duration = Duration::from_millis(4);
const REDO: &[u8] = b"?Redo from start\n";

type Done = Result<Argument, StopReason>;

pub fn join(call: &mut Call<'_>) -> Done {
    let joined = [call.text(0)?, call.text(1)?].concat();
    if joined.len() > MAX_STRING_CHARS {
        return Err(error(
            STRING_TOO_LONG,
            format!("a string can hold {MAX_STRING_CHARS} characters at most"),
        )
        .into());
    }
    Ok(Argument::Text(joined))
}

/// `MID$(old, from, count) = new`, with the operands in that order.
pub fn replace(call: &mut Call<'_>) -> Done {
    let (mut text, new) = (call.text(0)?.to_vec(), call.text(3)?);
    let (from, count) = (
        call.within(1, 1..=MAX_STRING_CHARS)?,
        call.maybe(2, 0..=MAX_STRING_CHARS)?.unwrap_or(usize::MAX),
    );
    if from > text.len() && count > 0 {
        return Err(error(FUNCTION_CALL, "this position is past the end of the string").into());
    }
    text.iter_mut().skip(from - 1).take(count).zip(new).for_each(|(old, &new)| *old = new);
    Ok(Argument::Text(text))
}

pub fn print_value(call: &mut Call<'_>) -> Done {
    let number = call.typed(0).map(|(x, kind)| signed(x, kind) + " ").unwrap_or_default();
    let codes = call.text(0).unwrap_or(number.as_bytes());
    if codes.contains(&7) {
        beep(call);
    }
    call.computer.display.print_item(codes, call.host);
    Ok(Argument::Nothing)
}

pub fn print_newline(call: &mut Call<'_>) -> Done {
    call.print(b"\n")
}

pub fn print_zone(call: &mut Call<'_>) -> Done {
    call.computer.display.go_to_next_zone(call.host);
    Ok(Argument::Nothing)
}

/// A count of columns, of which a negative one is 0.
fn columns(call: &Call<'_>) -> Result<usize, StopReason> {
    Ok(if call.number(0)? < 0.0 { 0 } else { call.within(0, 0..=i16::MAX as usize)? })
}

pub fn print_tab(call: &mut Call<'_>) -> Done {
    let column = columns(call)?.saturating_sub(1) % call.computer.display.width();
    call.computer.display.go_to_column(column, call.host);
    Ok(Argument::Nothing)
}

pub fn print_spaces(call: &mut Call<'_>) -> Done {
    call.print(&vec![b' '; columns(call)? % call.computer.display.width()])
}

pub fn print_using(call: &mut Call<'_>) -> Done {
    let mut output: Vec<u8> = Vec::new();
    let outcome =
        using::write(call.text(0)?, call.operands.get(1..).unwrap_or_default(), &mut output);
    call.print(&output).and_then(|done| Ok(outcome.map(|()| done)?))
}

pub fn write(call: &mut Call<'_>) -> Done {
    let item = |argument: &Argument| match argument {
        Argument::Text(text) => [b"\"", text.as_slice(), b"\""].concat(),
        Argument::Number(x, kind) => format(*x, *kind).into_bytes(),
        Argument::Nothing => Vec::new(),
    };
    call.print(&call.operands.iter().map(item).collect::<Vec<_>>().join(&b','))?;
    call.print(b"\n")
}

fn ran_out() -> StopReason {
    Message::EndOfInput.because(INPUT_ENDED).into()
}

/// Prompts until `accept` makes something of a line.
fn ask<T>(
    call: &mut Call<'_>,
    prompt: &[u8],
    ends_row: bool,
    accept: impl Fn(&str) -> Option<T>,
) -> Result<T, StopReason> {
    match call.computer.answer.take() {
        Some(Answer::Line(line)) => {
            let line: Vec<u8> = encode(&line).into_iter().take(MAX_STRING_CHARS).collect();
            call.computer.display.echo(&line, ends_row);
            if let Some(accepted) = accept(&decode(&line)) {
                return Ok(accepted);
            }
            call.print(REDO)?;
        }
        Some(_) => return Err(ran_out()),
        None => {}
    }
    call.print(prompt)?;
    Err(StopReason::WantsLine)
}

/// Only a string may be in quotes, and nothing may follow those.
fn has_right_quotes(line: &str, wanted: &[Argument]) -> bool {
    let mut rest = line;
    wanted.iter().all(|argument| {
        let quoted = rest
            .trim_start()
            .strip_prefix('"')
            .map(|text| text.split_once('"').map_or("", |(_, after)| after));
        let unquoted = quoted.unwrap_or(rest);
        let (tail, after) = unquoted.split_once(',').unwrap_or((unquoted, ""));
        rest = after;
        quoted.is_none() || matches!(argument, Argument::Text(_)) && tail.trim().is_empty()
    })
}

/// Takes the prompt, whether Enter ends the row, and a value of each type that is wanted.
pub fn input(call: &mut Call<'_>) -> Done {
    let wanted = call.operands.get(2..).unwrap_or_default();
    let fits = |(argument, item): (&Argument, &&str)| match argument {
        Argument::Number(_, kind) => parse_item(item).is_some_and(|x| fit(x, *kind).is_ok()),
        _ => true,
    };
    let accept = |line: &str| {
        let items = fields::split(line);
        (items.len() == wanted.len()
            && has_right_quotes(line, wanted)
            && wanted.iter().zip(&items).all(fits))
        .then(|| items.into_iter().map(encode).collect())
    };
    call.computer.items = ask(call, call.text(0)?, call.number(1)? != 0.0, accept)?;
    Ok(Argument::Nothing)
}

pub fn input_line(call: &mut Call<'_>) -> Done {
    call.computer.items =
        ask(call, call.text(0)?, call.number(1)? != 0.0, |line| Some([encode(line)].into()))?;
    Ok(Argument::Nothing)
}

pub fn next_text(call: &mut Call<'_>) -> Done {
    Ok(Argument::Text(call.computer.items.pop_front().unwrap_or_default()))
}

pub fn next_number(call: &mut Call<'_>) -> Done {
    Ok(call
        .computer
        .items
        .pop_front()
        .and_then(|item| parse_item(&decode(&item)))
        .unwrap_or(0.0)
        .into())
}

pub fn ask_for_seed(call: &mut Call<'_>) -> Result<f64, StopReason> {
    ask(call, b"Random number seed (-32768 to 32767)? ", true, |line| {
        fit(parse_item(line)?, Type::Integer).ok()
    })
}

pub fn inkey(call: &mut Call<'_>) -> Done {
    match (call.computer.keys.pop_front(), call.computer.answer.take()) {
        (None, None) => Err(StopReason::WantsKey(Some(KEY_PATIENCE))),
        (key, _) => Ok(Argument::Text(key.unwrap_or_default())),
    }
}

pub fn input_keys(call: &mut Call<'_>) -> Done {
    let count = call.within(0, 1..=MAX_STRING_CHARS)?;
    match call.computer.answer.take() {
        _ if call.computer.keys.len() >= count => Ok(Argument::Text(
            call.computer.keys.drain(..count).filter_map(|key| key.first().copied()).collect(),
        )),
        Some(_) => Err(ran_out()),
        None => Err(StopReason::WantsKey(None)),
    }
}
