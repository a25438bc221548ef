//! INPUT and LINE INPUT, from the keyboard.

use std::collections::VecDeque;

use super::codepage::{decode, encode};
use super::computer::Computer;
use super::functions::MAX_STRING_CHARS;
use super::numbers::arithmetic::fit;
use super::numbers::reading::parse_item;
use crate::basic::fault::{Fault, Message};
use crate::basic::fields;
use crate::basic::real::Real;
use crate::basic::syntax::ast::Type;
use crate::basic::system::{Input, Io};
use crate::basic::vm::{Call, StopReason};
use crate::basic::words::Value;
use crate::machine::{Answer, Host, INPUT_ENDED};

const REDO: &[u8] = b"?Redo from start\n";

/// How a question is asked.
struct Asking<'a> {
    prompt: &'a [u8],
    ends_row: bool,
    /// If so, a number that is too large is the error handler's business.
    traps_errors: bool,
}

/// Why an answer will not do.
enum Refusal {
    Malformed,
    TooLarge(Fault),
}

/// Asks until a line has an item for each variable of an INPUT, and queues those.
pub fn ask_for_items(
    computer: &mut Computer,
    input: &Input,
    io: &mut Io<'_>,
) -> Result<(), StopReason> {
    let question = &input.question;
    let parse = |line: &str| {
        if question.is_whole_line() {
            Ok(VecDeque::from([encode(line)]))
        } else {
            parse_answer(line, &input.kinds)
        }
    };
    let prompt = encode(&question.prompt);
    let asking =
        Asking { prompt: &prompt, ends_row: question.ends_row, traps_errors: io.traps_errors };
    computer.input_items = ask(computer, &asking, io.host, parse)?;
    Ok(())
}

/// The next item of the last INPUT. If none is left, it is empty or 0.
pub fn next_item(computer: &mut Computer, is_text: bool) -> Value {
    let item = computer.input_items.pop_front().unwrap_or_default();
    if is_text {
        item.as_slice().into()
    } else {
        parse_item(&decode(&item)).unwrap_or_default().into()
    }
}

pub fn ask_for_seed(computer: &mut Computer, call: &mut Call<'_>) -> Result<Real, StopReason> {
    let prompt = b"Random number seed (-32768 to 32767)? ";
    let asking = Asking { prompt, ends_row: true, traps_errors: call.traps_errors() };
    ask(computer, &asking, call.host, |line| parse_number(line, Type::Integer))
}

pub fn end_of_input() -> StopReason {
    Message::EndOfInput.because(INPUT_ENDED).into()
}

/// Prompts until `parse` accepts a line. Each prompt stops the VM, which comes here again with
/// the answer.
fn ask<T>(
    computer: &mut Computer,
    asking: &Asking<'_>,
    host: &mut dyn Host,
    parse: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<T, StopReason> {
    match computer.answer.take() {
        Some(Answer::Line(line)) => {
            let line: Vec<u8> = encode(&line).into_iter().take(MAX_STRING_CHARS).collect();
            computer.display.echo(&line, asking.ends_row);
            match parse(&decode(&line)) {
                Ok(parsed) => return Ok(parsed),
                Err(Refusal::TooLarge(fault)) if asking.traps_errors => return Err(fault.into()),
                Err(_) => computer.display.print(REDO, host),
            }
        }
        Some(_) => return Err(end_of_input()),
        None => computer.await_user(host)?,
    }
    computer.display.print(asking.prompt, host);
    Err(StopReason::WantsLine)
}

fn parse_number(item: &str, kind: Type) -> Result<Real, Refusal> {
    let number = parse_item(item).ok_or(Refusal::Malformed)?;
    fit(number, kind).map_err(|error| Refusal::TooLarge(error.fault))
}

/// Whether only the items for strings are in quotes, and nothing follows a closing quote.
fn has_valid_quotes(line: &str, wanted: &[Type]) -> bool {
    let mut rest = line;
    for &kind in wanted {
        let Some(quoted) = rest.trim_start().strip_prefix('"') else {
            (_, rest) = split_at_first(rest, ',');
            continue;
        };
        let (_, after_quote) = split_at_first(quoted, '"');
        let (before_comma, after_comma) = split_at_first(after_quote, ',');
        if kind != Type::Text || !before_comma.trim().is_empty() {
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
fn parse_answer(line: &str, wanted: &[Type]) -> Result<VecDeque<Vec<u8>>, Refusal> {
    let items = fields::split(line);
    if items.len() != wanted.len() || !has_valid_quotes(line, wanted) {
        return Err(Refusal::Malformed);
    }
    for (&kind, item) in wanted.iter().zip(&items) {
        if kind != Type::Text {
            parse_number(item, kind)?;
        }
    }
    Ok(items.into_iter().map(encode).collect())
}
