//! Strings. There are no arrays of them: `A$[2,4]` is the second to the fourth character.

use crate::basic::dialect::Slices;
use crate::basic::dialects::timeshare::native;
use crate::basic::dialects::timeshare::terminal::Terminal;
use crate::basic::fault::{Fault, Message};
use crate::basic::vm::Call;
use crate::basic::words::{NativeResult, On, Pure, Value};
use crate::diagnostic::{abridged, counted};

pub const SLICES: Slices = Slices { get: native(&Pure(get)), put: native(&On(put)) };

/// Where a slice starts, counted from 0, and where it ends unless it takes the rest.
struct Ends {
    start: usize,
    end: Option<usize>,
}

/// The subscripts, which are the operands from a position on.
fn ends(position: usize, call: &Call<'_>) -> Result<Ends, Fault> {
    let first = call.optional_integer(position)?.unwrap_or(1);
    let last = call.optional_integer(position + 1)?;
    if first < 1 {
        let cause = format!("character {first} is wanted, but a string's first is 1");
        return Err(Message::OutOfBounds.because(cause));
    }
    if let Some(last) = last.filter(|&last| last < first - 1) {
        let cause = format!("characters {first} to {last} are wanted, which run backwards");
        return Err(Message::OutOfBounds.because(cause));
    }
    Ok(Ends { start: first as usize - 1, end: last.map(|last| last as usize) })
}

fn get(call: &mut Call<'_>) -> NativeResult {
    let Ends { start, end } = ends(1, call)?;
    let rest = call.text(0)?.get(start..).unwrap_or_default();
    let part = padded(rest, end.map_or(rest.len(), |end| end - start));
    call.meter().spend_on_chars(part.len());
    Ok(Value::Text(part))
}

fn put(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let Ends { start, end } = ends(3, call)?;
    let old = call.text(0)?;
    let room = call.number(1)? as usize;
    let value = call.text(2)?;
    let mut text = padded(old, start);
    match end {
        Some(end) => {
            text.extend(padded(value, end - start));
            text.extend(old.iter().skip(end));
        }
        None => text.extend(value),
    }
    if text.len() > room && !std::mem::replace(&mut terminal.has_told_of_cut, true) {
        tell_of_cut(&text, room, call);
    }
    text.truncate(room);
    call.meter().spend_on_chars(text.len());
    Ok(Value::Text(text))
}

fn tell_of_cut(text: &[char], room: usize, call: &mut Call<'_>) {
    let place = call.line_number().map_or(String::new(), |number| format!("in line {number}, "));
    let text = abridged(&text.iter().collect::<String>());
    let kept = counted(room, "character");
    call.host.remark(&format!(
        "{place}\"{text}\" is cut to {kept}: a string holds as many as its DIM says, or else one"
    ));
}

/// So many characters of a text, with blanks for those that it lacks.
fn padded(text: &[char], length: usize) -> Vec<char> {
    text.iter().copied().chain(std::iter::repeat(' ')).take(length).collect()
}
