//! The parts of PRINT, INPUT and the string statements, which the compiler puts together.

use std::collections::VecDeque;
use std::time::Duration;

use super::arithmetic::fit;
use super::codepage::{decode, encode};
use super::commands::BEEP;
pub use super::commands::freeze_clock;
use super::display::BELL;
use super::errors::{FUNCTION_CALL, STRING_TOO_LONG, error};
use super::native::{Argument, Call, NativeResult};
use super::number::{format, format_signed, parse_item};
use super::using;
use crate::basic::fault::Message;
use crate::basic::fields;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::StopReason;
use crate::machine::{Answer, INPUT_ENDED};

pub const MAX_STRING_CHARS: usize = 255;
/// INKEY$ waits this long for a key, which is about as long as a PC took over a loop around it.
const INKEY_TIMEOUT: Duration = Duration::from_millis(4);
const REDO: &[u8] = b"?Redo from start\n";

/// `+` on strings.
pub fn join(call: &mut Call<'_>) -> NativeResult {
    let joined = [call.text(0)?, call.text(1)?].concat();
    if joined.len() > MAX_STRING_CHARS {
        let cause = format!("a string can hold {MAX_STRING_CHARS} characters at most");
        return Err(error(STRING_TOO_LONG, cause).into());
    }
    Ok(Argument::Text(joined))
}

/// `MID$(old, from, count) = new`, with the operands in that order.
pub fn replace(call: &mut Call<'_>) -> NativeResult {
    let mut text = call.text(0)?.to_vec();
    let replacement = call.text(3)?;
    let from = call.within(1, 1..=MAX_STRING_CHARS)?;
    let count = call.optional_within(2, 0..=MAX_STRING_CHARS)?.unwrap_or(usize::MAX);
    if from > text.len() && count > 0 {
        return Err(error(FUNCTION_CALL, "this position is past the end of the string").into());
    }
    for (old, &new) in text.iter_mut().skip(from - 1).take(count).zip(replacement) {
        *old = new;
    }
    Ok(Argument::Text(text))
}

pub fn print_value(call: &mut Call<'_>) -> NativeResult {
    if let Some(&Argument::Number(x, kind)) = call.operands.first() {
        let text = format_signed(x, kind) + " ";
        call.computer.display.print_item(text.as_bytes(), call.host);
    } else {
        let codes = call.text(0).unwrap_or(b"");
        if codes.contains(&BELL) {
            call.host.sound(BEEP);
        }
        call.computer.display.print_item(codes, call.host);
    }
    Ok(Argument::Nothing)
}

pub fn print_newline(call: &mut Call<'_>) -> NativeResult {
    call.print(b"\n")
}

pub fn print_zone(call: &mut Call<'_>) -> NativeResult {
    call.computer.display.go_to_next_zone(call.host);
    Ok(Argument::Nothing)
}

/// The operand of TAB or SPC. A negative one counts as 0.
fn columns(call: &Call<'_>) -> Result<usize, StopReason> {
    Ok(if call.number(0)? < 0.0 { 0 } else { call.within(0, 0..=i16::MAX as usize)? })
}

pub fn print_tab(call: &mut Call<'_>) -> NativeResult {
    let column = columns(call)?.saturating_sub(1) % call.computer.display.width();
    call.computer.display.go_to_column(column, call.host);
    Ok(Argument::Nothing)
}

pub fn print_spaces(call: &mut Call<'_>) -> NativeResult {
    call.print(&vec![b' '; columns(call)? % call.computer.display.width()])
}

/// Takes the format, and then the values. What comes before an error is still printed.
pub fn print_using(call: &mut Call<'_>) -> NativeResult {
    let format = call.text(0)?;
    let values = call.operands.get(1..).unwrap_or(&[]);
    let mut output: Vec<u8> = Vec::new();
    let outcome = using::write(format, values, &mut output);
    call.print(&output)?;
    outcome?;
    Ok(Argument::Nothing)
}

pub fn write(call: &mut Call<'_>) -> NativeResult {
    let items: Vec<Vec<u8>> = call.operands.iter().map(written_item).collect();
    call.print(&items.join(&b','))?;
    call.print(b"\n")
}

fn written_item(value: &Argument) -> Vec<u8> {
    match value {
        Argument::Text(text) => [b"\"", text.as_slice(), b"\""].concat(),
        Argument::Number(x, kind) => format(*x, *kind).into_bytes(),
        Argument::Nothing => Vec::new(),
    }
}

fn end_of_input() -> StopReason {
    Message::EndOfInput.because(INPUT_ENDED).into()
}

/// Prompts until `parse` accepts a line. Each prompt stops the VM, which then calls the native
/// again with the answer.
fn ask<T>(
    call: &mut Call<'_>,
    prompt: &[u8],
    ends_line: bool,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<T, StopReason> {
    match call.computer.answer.take() {
        Some(Answer::Line(line)) => {
            let line: Vec<u8> = encode(&line).into_iter().take(MAX_STRING_CHARS).collect();
            call.computer.display.echo(&line, ends_line);
            if let Some(parsed) = parse(&decode(&line)) {
                return Ok(parsed);
            }
            call.print(REDO)?;
        }
        Some(_) => return Err(end_of_input()),
        None => {}
    }
    call.print(prompt)?;
    Err(StopReason::WantsLine)
}

/// Whether only the items for strings are in quotes, and nothing follows a closing quote.
fn has_valid_quotes(line: &str, wanted: &[Argument]) -> bool {
    let mut rest = line;
    for variable in wanted {
        let Some(quoted) = rest.trim_start().strip_prefix('"') else {
            (_, rest) = split_at_first(rest, ',');
            continue;
        };
        let (_, after_quote) = split_at_first(quoted, '"');
        let (before_comma, after_comma) = split_at_first(after_quote, ',');
        if !matches!(variable, Argument::Text(_)) || !before_comma.trim().is_empty() {
            return false;
        }
        rest = after_comma;
    }
    true
}

/// The text before and after a delimiter. Without one, all of the text is before it.
fn split_at_first(text: &str, delimiter: char) -> (&str, &str) {
    text.split_once(delimiter).unwrap_or((text, ""))
}

/// The items of an answer to INPUT, if there is one of the right type for each variable.
fn parse_answer(line: &str, wanted: &[Argument]) -> Option<VecDeque<Vec<u8>>> {
    let items = fields::split(line);
    if items.len() != wanted.len() || !has_valid_quotes(line, wanted) {
        return None;
    }
    for (variable, item) in wanted.iter().zip(&items) {
        if let Argument::Number(_, kind) = variable
            && fit(parse_item(item)?, *kind).is_err()
        {
            return None;
        }
    }
    Some(items.into_iter().map(encode).collect())
}

/// INPUT. Takes the prompt, whether Enter ends the line, and a value of each type that is wanted.
/// The items are queued for [`next_text`] and [`next_number`].
pub fn input(call: &mut Call<'_>) -> NativeResult {
    let prompt = call.text(0)?;
    let ends_line = call.number(1)? != 0.0;
    let wanted = call.operands.get(2..).unwrap_or(&[]);
    call.computer.input_items = ask(call, prompt, ends_line, |line| parse_answer(line, wanted))?;
    Ok(Argument::Nothing)
}

/// LINE INPUT. As [`input`], but the whole line is one item.
pub fn input_line(call: &mut Call<'_>) -> NativeResult {
    let prompt = call.text(0)?;
    let ends_line = call.number(1)? != 0.0;
    let line = ask(call, prompt, ends_line, |line| Some(encode(line)))?;
    call.computer.input_items = VecDeque::from([line]);
    Ok(Argument::Nothing)
}

/// The next item of the last INPUT, or an empty string if none is left.
pub fn next_text(call: &mut Call<'_>) -> NativeResult {
    Ok(Argument::Text(call.computer.input_items.pop_front().unwrap_or_default()))
}

/// The next item of the last INPUT, or 0 if none is left.
pub fn next_number(call: &mut Call<'_>) -> NativeResult {
    let item = call.computer.input_items.pop_front();
    Ok(item.and_then(|item| parse_item(&decode(&item))).unwrap_or(0.0).into())
}

pub fn ask_for_seed(call: &mut Call<'_>) -> Result<f64, StopReason> {
    ask(call, b"Random number seed (-32768 to 32767)? ", true, |line| {
        fit(parse_item(line)?, Type::Integer).ok()
    })
}

/// INKEY$: the next key, or an empty string if a short wait has brought none.
pub fn inkey(call: &mut Call<'_>) -> NativeResult {
    let has_waited = call.computer.answer.take().is_some();
    match call.computer.keys.pop_front() {
        Some(key) => Ok(Argument::Text(key)),
        None if has_waited => Ok(Argument::Text(Vec::new())),
        None => Err(StopReason::WantsKey(Some(INKEY_TIMEOUT))),
    }
}

/// INPUT$: waits for so many keys. A key of two characters gives only its first.
pub fn input_keys(call: &mut Call<'_>) -> NativeResult {
    let count = call.within(0, 1..=MAX_STRING_CHARS)?;
    let has_input_ended = call.computer.answer.take().is_some();
    if call.computer.keys.len() >= count {
        let keys = call.computer.keys.drain(..count);
        Ok(Argument::Text(keys.filter_map(|key| key.first().copied()).collect()))
    } else if has_input_ended {
        Err(end_of_input())
    } else {
        Err(StopReason::WantsKey(None))
    }
}
