//! The functions, each declared once: its help, its types and its code.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::arithmetic::integer;
use super::codepage::{code, decode};
use super::computer::SECONDS_A_DAY;
use super::display::ROWS;
use super::errors::{FUNCTION_CALL, OVERFLOW, error};
use super::io::{MAX_STRING_CHARS, inkey, input_keys};
use super::mbf::{from_bytes, to_bytes};
use super::native::{Argument, Call, Native, NativeFn, NativeResult, Returns};
use super::number::{format_signed, parse};
use super::tune::Note;
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::Type;
use crate::calendar::civil;
use crate::machine::{TextCell, Topic};

const INTEGER: Returns = Returns::A(Type::Integer);
const SINGLE: Returns = Returns::A(Type::Number);
const DOUBLE: Returns = Returns::A(Type::Double);
const TEXT: Returns = Returns::A(Type::Text);
const LENGTH: RangeInclusive<usize> = 0..=MAX_STRING_CHARS;
const POSITION: RangeInclusive<usize> = 1..=MAX_STRING_CHARS;
/// Memory is not counted in bytes here, so FRE gives what a PC had when it was switched on.
const FREE_BYTES: usize = 60_300;
/// A program that gets the same TIMER twice running is in a delay loop, so it sleeps this long.
const TIMER_SLEEP: Duration = Duration::from_millis(5);

const fn function(
    name: &'static str,
    operands: &'static str,
    returns: Returns,
    handler: NativeFn,
    [form, summary, example]: [&'static str; 3],
) -> Native {
    Native {
        topic: Topic { name, group: "Functions", form, summary, example },
        operands,
        returns,
        handler,
    }
}

#[rustfmt::skip]
pub static FUNCTIONS: [Native; 46] = [
    function("ABS", "n", Returns::SameOrSingle, |call| Ok(call.number(0)?.abs().into()),
        ["ABS(x)", "x without its sign.", "PRINT ABS(-3)"]),
    function("ASC", "s", INTEGER, character_code,
        ["ASC(s$)", "The code of the first character.", "PRINT ASC(\"A\")"]),
    function("ATN", "n", SINGLE, |call| Ok(call.single(0)?.atan().into()),
        ["ATN(x)", "The arc tangent, in radians.", "PRINT 4*ATN(1)"]),
    function("CDBL", "n", DOUBLE, |call| Ok(call.number(0)?.into()),
        ["CDBL(x)", "x in double precision.", "PRINT CDBL(1)/3"]),
    function("CHR$", "n", TEXT, character,
        ["CHR$(n)", "The character with a code from 0 to 255, in code page 437.",
         "PRINT CHR$(201)"]),
    function("CINT", "n", INTEGER, |call| Ok(call.number(0)?.into()),
        ["CINT(x)", "x rounded to an integer.", "PRINT CINT(2.5)"]),
    function("COS", "n", SINGLE, |call| Ok(call.single(0)?.cos().into()),
        ["COS(x)", "The cosine of an angle in radians.", "PRINT COS(0)"]),
    function("CSNG", "n", SINGLE, |call| Ok(call.number(0)?.into()),
        ["CSNG(x)", "x in single precision.", "PRINT CSNG(1#/3)"]),
    function("CSRLIN", "", INTEGER, cursor_row,
        ["CSRLIN", "The cursor's row, from 1.", "PRINT CSRLIN"]),
    function("CVD", "s", DOUBLE, |call| Ok(from_bytes(&leading_bytes::<8>(call)?).into()),
        ["CVD(s$)", "Undoes MKD$.", "PRINT CVD(MKD$(.5))"]),
    function("CVI", "s", INTEGER, unpack_integer,
        ["CVI(s$)", "Undoes MKI$.", "PRINT CVI(\"AB\")"]),
    function("CVS", "s", SINGLE, |call| Ok(from_bytes(&leading_bytes::<4>(call)?).into()),
        ["CVS(s$)", "Undoes MKS$.", "PRINT CVS(MKS$(.5))"]),
    function("DATE$", "", TEXT, date,
        ["DATE$", "Today, as month-day-year.", "PRINT DATE$"]),
    function("ERL", "", SINGLE, error_line,
        ["ERL", "The line of the last error.", "PRINT ERL"]),
    function("ERR", "", INTEGER, error_number,
        ["ERR", "The number of the last error.", "PRINT ERR"]),
    function("EXP", "n", SINGLE, |call| Ok(call.single(0)?.exp().into()),
        ["EXP(x)", "e to the power x.", "PRINT EXP(1)"]),
    function("FIX", "n", Returns::Same, |call| Ok(call.number(0)?.trunc().into()),
        ["FIX(x)", "x without its fraction.", "PRINT FIX(-2.7)"]),
    function("FRE", "a", SINGLE, |_| Ok(FREE_BYTES.into()),
        ["FRE(x)", "The free memory, which is always 60300 here.", "PRINT FRE(0)"]),
    function("HEX$", "n", TEXT, |call| Ok(format!("{:X}", sixteen_bits(call)?).into()),
        ["HEX$(n)", "n in hexadecimal.", "PRINT HEX$(255)"]),
    function("INKEY$", "", TEXT, inkey,
        ["INKEY$",
         "The next key pressed, or \"\". The arrows give CHR$(0) and H, P, K or M: up, down, \
          left, right.", "PRINT LEN(INKEY$)"]),
    function("INPUT$", "n", TEXT, input_keys,
        ["INPUT$(n)", "Waits for n keys, and does not show them.", "PRINT INPUT$(1)"]),
    function("INSTR", "as|s", INTEGER, find_substring,
        ["INSTR([from,] s$, part$)", "Where part$ first stands in s$, or 0.",
         "PRINT INSTR(\"BANANA\",\"NA\")"]),
    function("INT", "n", Returns::Same, |call| Ok(call.number(0)?.floor().into()),
        ["INT(x)", "x rounded down.", "PRINT INT(-2.2)"]),
    function("LEFT$", "sn", TEXT, left,
        ["LEFT$(s$, n)", "The first n characters.", "PRINT LEFT$(\"MAGAZINE\",3)"]),
    function("LEN", "s", INTEGER, |call| Ok(call.text(0)?.len().into()),
        ["LEN(s$)", "The number of characters.", "PRINT LEN(\"MAGAZINE\")"]),
    function("LOG", "n", SINGLE, logarithm,
        ["LOG(x)", "The natural logarithm of a number above 0.", "PRINT LOG(10)"]),
    function("LPOS", "a", INTEGER, cursor_column,
        ["LPOS(0)", "The printer's column, which is the screen's here.", "PRINT LPOS(0)"]),
    function("MID$", "sn|n", TEXT, middle,
        ["MID$(s$, from [, n]) [= new$]",
         "n characters, or all, from a position. As a statement it replaces them.",
         "A$=\"CAT\":MID$(A$,2)=\"O\":PRINT A$"]),
    function("MKD$", "n", TEXT, |call| Ok(to_bytes(call.number(0)?).as_slice().into()),
        ["MKD$(x)", "The 8 bytes of a double.", "PRINT LEN(MKD$(1))"]),
    function("MKI$", "n", TEXT, pack_integer,
        ["MKI$(n)", "The 2 bytes of an integer.", "PRINT MKI$(16961)"]),
    function("MKS$", "n", TEXT, |call| Ok(substring(&to_bytes(call.single(0)?), 4, 4)),
        ["MKS$(x)", "The 4 bytes of a single.", "PRINT LEN(MKS$(1))"]),
    function("OCT$", "n", TEXT, |call| Ok(format!("{:o}", sixteen_bits(call)?).into()),
        ["OCT$(n)", "n in octal.", "PRINT OCT$(8)"]),
    function("POS", "a", INTEGER, cursor_column,
        ["POS(0)", "The cursor's column, from 1.", "PRINT \"AB\";POS(0)"]),
    function("RIGHT$", "sn", TEXT, right,
        ["RIGHT$(s$, n)", "The last n characters.", "PRINT RIGHT$(\"MAGAZINE\",4)"]),
    function("RND", "|n", SINGLE, random,
        ["RND [(n)]",
         "A random number from 0 up to 1. RND(0) repeats the last, and a negative n is a new seed.",
         "PRINT INT(RND*6)+1"]),
    function("SCREEN", "nn|n", INTEGER, screen_cell,
        ["SCREEN(row, column [, 1])", "The code of a character on the screen, or its colours.",
         "PRINT SCREEN(1,1)"]),
    function("SGN", "n", INTEGER, signum,
        ["SGN(x)", "-1, 0 or 1, by the sign of x.", "PRINT SGN(-9)"]),
    function("SIN", "n", SINGLE, |call| Ok(call.single(0)?.sin().into()),
        ["SIN(x)", "The sine of an angle in radians.", "PRINT SIN(1)"]),
    function("SPACE$", "n", TEXT, spaces,
        ["SPACE$(n)", "n spaces.", "PRINT SPACE$(5);\"A\""]),
    function("SQR", "n", SINGLE, square_root,
        ["SQR(x)", "The square root.", "PRINT SQR(2)"]),
    function("STR$", "n", TEXT, number_to_text,
        ["STR$(x)", "A number as PRINT writes it, without the last space.",
         "PRINT \"ROOM\"+STR$(101)"]),
    function("STRING$", "na", TEXT, repeat_character,
        ["STRING$(n, code | s$)", "One character, n times.", "PRINT STRING$(10,205)"]),
    function("TAN", "n", SINGLE, |call| Ok(call.single(0)?.tan().into()),
        ["TAN(x)", "The tangent of an angle in radians.", "PRINT TAN(1)"]),
    function("TIME$", "", TEXT, time,
        ["TIME$", "The time, as hours:minutes:seconds.", "PRINT TIME$"]),
    function("TIMER", "", SINGLE, timer,
        ["TIMER", "The seconds since midnight.", "PRINT TIMER"]),
    function("VAL", "s", Returns::A(Type::SingleOrDouble), text_to_number,
        ["VAL(s$)", "The number that a string starts with, else 0.", "PRINT VAL(\"12 PAGES\")"]),
];

// Numbers.

fn logarithm(call: &mut Call<'_>) -> NativeResult {
    Ok(at_least(call, f64::MIN_POSITIVE, "LOG needs a number above 0")?.ln().into())
}

fn square_root(call: &mut Call<'_>) -> NativeResult {
    Ok(at_least(call, 0.0, "SQR needs a number of 0 or more")?.sqrt().into())
}

/// The operand as a single. If it is less than `least`, the error quotes `rule`.
fn at_least(call: &Call<'_>, least: f64, rule: &str) -> Result<f64, Fault> {
    let x = call.single(0)?;
    if x >= least {
        return Ok(x);
    }
    let shown = format_signed(x, Type::Number);
    Err(error(FUNCTION_CALL, format!("{rule}, but this is {}", shown.trim())))
}

fn signum(call: &mut Call<'_>) -> NativeResult {
    let x = call.number(0)?;
    let sign = if x == 0.0 { x } else { x.signum() };
    Ok(sign.into())
}

fn random(call: &mut Call<'_>) -> NativeResult {
    let argument = if call.is_given(0) { call.number(0)? } else { 1.0 };
    Ok(call.computer.generator.draw(argument).into())
}

// Strings.

fn left(call: &mut Call<'_>) -> NativeResult {
    Ok(substring(call.text(0)?, 0, call.within(1, LENGTH)?))
}

fn middle(call: &mut Call<'_>) -> NativeResult {
    let text = call.text(0)?;
    let from = call.within(1, POSITION)?;
    let count = call.optional_within(2, LENGTH)?.unwrap_or(usize::MAX);
    Ok(substring(text, from - 1, count))
}

fn right(call: &mut Call<'_>) -> NativeResult {
    let text = call.text(0)?;
    let count = call.within(1, LENGTH)?;
    Ok(substring(text, text.len().saturating_sub(count), count))
}

fn substring(text: &[u8], start: usize, count: usize) -> Argument {
    Argument::Text(text.iter().copied().skip(start).take(count).collect())
}

fn find_substring(call: &mut Call<'_>) -> NativeResult {
    let has_position = call.is_given(2);
    let from = if has_position { call.within(0, POSITION)? } else { 1 };
    let first_string = usize::from(has_position);
    let text = call.text(first_string)?;
    let wanted = call.text(first_string + 1)?;
    let position = (from..=text.len())
        .find(|position| text.get(position - 1..).is_some_and(|rest| rest.starts_with(wanted)));
    Ok(position.unwrap_or(0).into())
}

fn spaces(call: &mut Call<'_>) -> NativeResult {
    Ok(Argument::Text(vec![b' '; call.within(0, LENGTH)?]))
}

fn repeat_character(call: &mut Call<'_>) -> NativeResult {
    let count = call.within(0, LENGTH)?;
    let code = match call.text(1) {
        Ok(text) => first_code(text)?,
        Err(_) => call.within(1, 0..=255)? as u8,
    };
    Ok(Argument::Text(vec![code; count]))
}

// Conversions between numbers and strings.

fn character(call: &mut Call<'_>) -> NativeResult {
    Ok(Argument::Text(vec![call.within(0, 0..=255)? as u8]))
}

fn character_code(call: &mut Call<'_>) -> NativeResult {
    Ok(f64::from(first_code(call.text(0)?)?).into())
}

fn first_code(text: &[u8]) -> Result<u8, Fault> {
    text.first()
        .copied()
        .ok_or_else(|| error(FUNCTION_CALL, "this needs a character, but the string is empty"))
}

fn number_to_text(call: &mut Call<'_>) -> NativeResult {
    let (x, kind) = call.typed_number(0)?;
    Ok(format_signed(x, kind).into())
}

fn text_to_number(call: &mut Call<'_>) -> NativeResult {
    let without_blanks = decode(call.text(0)?).replace([' ', '\t', '\n'], "");
    let value = parse(&without_blanks).value;
    Ok(value.into())
}

fn pack_integer(call: &mut Call<'_>) -> NativeResult {
    Ok(Argument::Text(integer(call.number(0)?)?.to_le_bytes().to_vec()))
}

fn unpack_integer(call: &mut Call<'_>) -> NativeResult {
    Ok(f64::from(i16::from_le_bytes(leading_bytes(call)?)).into())
}

/// The first bytes of the operand, which must have that many.
fn leading_bytes<const COUNT: usize>(call: &Call<'_>) -> Result<[u8; COUNT], Fault> {
    call.text(0)?
        .first_chunk()
        .copied()
        .ok_or_else(|| error(FUNCTION_CALL, format!("this needs a string of {COUNT} characters")))
}

/// The bits of the operand, which may be a signed or an unsigned integer.
fn sixteen_bits(call: &Call<'_>) -> Result<u16, Fault> {
    let whole = call.number(0)?.round();
    if (f64::from(i16::MIN)..=f64::from(u16::MAX)).contains(&whole) {
        Ok(whole as i32 as u16)
    } else {
        Err(error(OVERFLOW, "this needs a number from -32768 to 65535"))
    }
}

// The state of the computer.

fn error_number(call: &mut Call<'_>) -> NativeResult {
    Ok(f64::from(call.computer.last_error.number).into())
}

fn error_line(call: &mut Call<'_>) -> NativeResult {
    Ok(f64::from(call.computer.last_error.line).into())
}

fn cursor_row(call: &mut Call<'_>) -> NativeResult {
    Ok((call.computer.display.screen.row() + 1).into())
}

/// A line of the stream never wraps, and so may be longer than an integer can count.
fn cursor_column(call: &mut Call<'_>) -> NativeResult {
    Ok((call.computer.display.column() + 1).min(i16::MAX as usize).into())
}

fn screen_cell(call: &mut Call<'_>) -> NativeResult {
    let screen = &call.computer.display.screen;
    let row = call.within(0, 1..=ROWS)?;
    let column = call.within(1, 1..=screen.width())?;
    let wants_colours = call.optional_within(2, 0..=255)?.is_some_and(|switch| switch != 0);
    let cell = screen.cell_at(row - 1, column - 1).unwrap_or(TextCell::BLANK);
    let byte = if wants_colours { cell.paper << 4 | cell.ink } else { code(cell.glyph) };
    Ok(f64::from(byte).into())
}

fn now(call: &mut Call<'_>) -> Duration {
    call.computer.seed_clock.unwrap_or_else(|| call.host.clock())
}

/// The time of day, in whole hundredths of a second.
fn timer(call: &mut Call<'_>) -> NativeResult {
    let milliseconds = now(call).as_millis() as u64 % (SECONDS_A_DAY * 1000);
    let time = Duration::from_millis(milliseconds / 10 * 10);
    if call.computer.last_timer == Some(time) {
        call.computer.notes.push_back(Note::rest(TIMER_SLEEP));
    }
    call.computer.last_timer = Some(time);
    Ok(time.as_secs_f64().into())
}

fn time(call: &mut Call<'_>) -> NativeResult {
    let time = civil(now(call));
    Ok(format!("{:02}:{:02}:{:02}", time.hour(), time.minute(), time.second()).into())
}

fn date(call: &mut Call<'_>) -> NativeResult {
    let today = civil(now(call));
    Ok(format!("{:02}-{:02}-{:04}", today.month(), today.day(), today.year()).into())
}
