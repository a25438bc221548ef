//! The functions, each declared once: its help, its types and its work.

use std::time::Duration;

use super::arithmetic::integer;
use super::codepage::decode;
use super::display::ROWS;
use super::errors::{FUNCTION_CALL, OVERFLOW, error};
use super::io::{MAX_STRING_CHARS, inkey, input_keys};
use super::native::{Argument, Call, Native, NativeFn, Returns};
use super::number::{from_bytes, parse, signed, to_bytes};
use crate::basic::fault::Fault;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::StopReason;
use crate::calendar::civil;
use crate::machine::Topic;

const INTEGER: Returns = Returns::A(Type::Integer);
const SINGLE: Returns = Returns::A(Type::Number);
const DOUBLE: Returns = Returns::A(Type::Double);
const TEXT: Returns = Returns::A(Type::Text);
const LENGTH: std::ops::RangeInclusive<usize> = 0..=MAX_STRING_CHARS;
const PLACE: std::ops::RangeInclusive<usize> = 1..=MAX_STRING_CHARS;
const SECONDS_A_DAY: u64 = 86_400;
/// Memory is not counted in bytes here, so FRE gives what a PC had when it was switched on.
const FREE_BYTES: usize = 60_300;
/// A program that reads TIMER twice in vain is waiting, so it may rest this long.
const TIMER_REST: Duration = Duration::from_millis(5);

const fn function(
    name: &'static str,
    operands: &'static str,
    returns: Returns,
    work: NativeFn,
    [form, summary, example]: [&'static str; 3],
) -> Native {
    Native {
        topic: Topic { name, group: "Functions", form, summary, example },
        operands,
        returns,
        work,
    }
}

#[rustfmt::skip]
pub static FUNCTIONS: [Native; 46] = [
    function("ABS", "n", Returns::SameOrSingle, |it| Ok(it.number(0)?.abs().into()), ["ABS(x)", "x without its sign.", "PRINT ABS(-3)"]),
    function("ASC", "s", INTEGER, |it| Ok(f64::from(first_code(it.text(0)?)?).into()),
        ["ASC(s$)", "The code of the first character.", "PRINT ASC(\"A\")"]),
    function("ATN", "n", SINGLE, |it| Ok(it.single(0)?.atan().into()), ["ATN(x)", "The arc tangent, in radians.", "PRINT 4*ATN(1)"]),
    function("CDBL", "n", DOUBLE, |it| Ok(it.number(0)?.into()), ["CDBL(x)", "x in double precision.", "PRINT CDBL(1)/3"]),
    function("CHR$", "n", TEXT, |it| Ok(Argument::Text(vec![it.within(0, 0..=255)? as u8])),
        ["CHR$(n)", "The character with a code from 0 to 255, in code page 437.", "PRINT CHR$(201)"]),
    function("CINT", "n", INTEGER, |it| Ok(it.number(0)?.into()), ["CINT(x)", "x rounded to an integer.", "PRINT CINT(2.5)"]),
    function("COS", "n", SINGLE, |it| Ok(it.single(0)?.cos().into()), ["COS(x)", "The cosine of an angle in radians.", "PRINT COS(0)"]),
    function("CSNG", "n", SINGLE, |it| Ok(it.number(0)?.into()), ["CSNG(x)", "x in single precision.", "PRINT CSNG(1#/3)"]),
    function("CSRLIN", "", INTEGER, |it| Ok((it.computer.display.position().0 + 1).into()),
        ["CSRLIN", "The cursor's row, from 1.", "PRINT CSRLIN"]),
    function("CVD", "s", DOUBLE, |it| Ok(from_bytes(&bytes::<8>(it)?).into()), ["CVD(s$)", "Undoes MKD$.", "PRINT CVD(MKD$(.5))"]),
    function("CVI", "s", INTEGER, |it| Ok(f64::from(i16::from_le_bytes(bytes(it)?)).into()), ["CVI(s$)", "Undoes MKI$.", "PRINT CVI(\"AB\")"]),
    function("CVS", "s", SINGLE, |it| Ok(from_bytes(&bytes::<4>(it)?).into()), ["CVS(s$)", "Undoes MKS$.", "PRINT CVS(MKS$(.5))"]),
    function("DATE$", "", TEXT, |it| Ok(date(it).into()), ["DATE$", "Today, as month-day-year.", "PRINT DATE$"]),
    function("ERL", "", SINGLE, |it| Ok(f64::from(it.computer.last_error.1).into()), ["ERL", "The line of the last error.", "PRINT ERL"]),
    function("ERR", "", INTEGER, |it| Ok(f64::from(it.computer.last_error.0).into()), ["ERR", "The number of the last error.", "PRINT ERR"]),
    function("EXP", "n", SINGLE, |it| Ok(it.single(0)?.exp().into()), ["EXP(x)", "e to the power x.", "PRINT EXP(1)"]),
    function("FIX", "n", Returns::Same, |it| Ok(it.number(0)?.trunc().into()), ["FIX(x)", "x without its fraction.", "PRINT FIX(-2.7)"]),
    function("FRE", "a", SINGLE, |_| Ok(FREE_BYTES.into()), ["FRE(x)", "The free memory, which is always 60300 here.", "PRINT FRE(0)"]),
    function("HEX$", "n", TEXT, |it| Ok(format!("{:X}", word(it)?).into()), ["HEX$(n)", "n in hexadecimal.", "PRINT HEX$(255)"]),
    function("INKEY$", "", TEXT, inkey,
        ["INKEY$", "The next key pressed, or \"\". The arrows give CHR$(0) and H, P, K or M: up, down, left, right.", "PRINT LEN(INKEY$)"]),
    function("INPUT$", "n", TEXT, input_keys, ["INPUT$(n)", "Waits for n keys, and does not show them.", "PRINT INPUT$(1)"]),
    function("INSTR", "as|s", INTEGER, find,
        ["INSTR([from,] s$, part$)", "Where part$ first stands in s$, or 0.", "PRINT INSTR(\"BANANA\",\"NA\")"]),
    function("INT", "n", Returns::Same, |it| Ok(it.number(0)?.floor().into()), ["INT(x)", "x rounded down.", "PRINT INT(-2.2)"]),
    function("LEFT$", "sn", TEXT, |it| Ok(part(it.text(0)?, 0, it.within(1, LENGTH)?)),
        ["LEFT$(s$, n)", "The first n characters.", "PRINT LEFT$(\"MAGAZINE\",3)"]),
    function("LEN", "s", INTEGER, |it| Ok(it.text(0)?.len().into()), ["LEN(s$)", "The number of characters.", "PRINT LEN(\"MAGAZINE\")"]),
    function("LOG", "n", SINGLE, |it| Ok(above(it, f64::MIN_POSITIVE, "LOG needs a number above 0")?.ln().into()),
        ["LOG(x)", "The natural logarithm of a number above 0.", "PRINT LOG(10)"]),
    function("LPOS", "a", INTEGER, column, ["LPOS(0)", "The printer's column, which is the screen's here.", "PRINT LPOS(0)"]),
    function("MID$", "sn|n", TEXT, |it| Ok(part(it.text(0)?, it.within(1, PLACE)? - 1, it.maybe(2, LENGTH)?.unwrap_or(usize::MAX))),
        ["MID$(s$, from [, n]) [= new$]", "n characters, or all, from a position. As a statement it replaces them.", "A$=\"CAT\":MID$(A$,2)=\"O\":PRINT A$"]),
    function("MKD$", "n", TEXT, |it| Ok(to_bytes(it.number(0)?).as_slice().into()), ["MKD$(x)", "The 8 bytes of a double.", "PRINT LEN(MKD$(1))"]),
    function("MKI$", "n", TEXT, |it| Ok(integer(it.number(0)?)?.to_le_bytes().as_slice().into()),
        ["MKI$(n)", "The 2 bytes of an integer.", "PRINT MKI$(16961)"]),
    function("MKS$", "n", TEXT, |it| Ok(part(&to_bytes(it.single(0)?), 4, 4)), ["MKS$(x)", "The 4 bytes of a single.", "PRINT LEN(MKS$(1))"]),
    function("OCT$", "n", TEXT, |it| Ok(format!("{:o}", word(it)?).into()), ["OCT$(n)", "n in octal.", "PRINT OCT$(8)"]),
    function("POS", "a", INTEGER, column, ["POS(0)", "The cursor's column, from 1.", "PRINT \"AB\";POS(0)"]),
    function("RIGHT$", "sn", TEXT, |it| Ok(part(it.text(0)?, it.text(0)?.len().saturating_sub(it.within(1, LENGTH)?), usize::MAX)),
        ["RIGHT$(s$, n)", "The last n characters.", "PRINT RIGHT$(\"MAGAZINE\",4)"]),
    function("RND", "|n", SINGLE, random,
        ["RND [(n)]", "A random number from 0 up to 1. RND(0) repeats the last, and a negative n is a new seed.", "PRINT INT(RND*6)+1"]),
    function("SCREEN", "nn|n", INTEGER, cell,
        ["SCREEN(row, column [, 1])", "The code of a character on the screen, or its colours.", "PRINT SCREEN(1,1)"]),
    function("SGN", "n", INTEGER, |it| Ok(it.number(0).map(|x| if x == 0.0 { x } else { x.signum() })?.into()),
        ["SGN(x)", "-1, 0 or 1, by the sign of x.", "PRINT SGN(-9)"]),
    function("SIN", "n", SINGLE, |it| Ok(it.single(0)?.sin().into()), ["SIN(x)", "The sine of an angle in radians.", "PRINT SIN(1)"]),
    function("SPACE$", "n", TEXT, |it| Ok(Argument::Text(vec![b' '; it.within(0, LENGTH)?])), ["SPACE$(n)", "n spaces.", "PRINT SPACE$(5);\"A\""]),
    function("SQR", "n", SINGLE, |it| Ok(above(it, 0.0, "SQR needs a number of 0 or more")?.sqrt().into()),
        ["SQR(x)", "The square root.", "PRINT SQR(2)"]),
    function("STR$", "n", TEXT, |it| Ok(it.typed(0).map(|(x, kind)| signed(x, kind))?.into()),
        ["STR$(x)", "A number as PRINT writes it, without the last space.", "PRINT \"ROOM\"+STR$(101)"]),
    function("STRING$", "na", TEXT, repeated, ["STRING$(n, code | s$)", "One character, n times.", "PRINT STRING$(10,205)"]),
    function("TAN", "n", SINGLE, |it| Ok(it.single(0)?.tan().into()), ["TAN(x)", "The tangent of an angle in radians.", "PRINT TAN(1)"]),
    function("TIME$", "", TEXT, |it| Ok(time(it).into()), ["TIME$", "The time, as hours:minutes:seconds.", "PRINT TIME$"]),
    function("TIMER", "", SINGLE, timer, ["TIMER", "The seconds since midnight.", "PRINT TIMER"]),
    function("VAL", "s", Returns::A(Type::SingleOrDouble), |it| Ok(parse(&decode(it.text(0)?).replace([' ', '\t', '\n'], "")).0.into()),
        ["VAL(s$)", "The number that a string starts with, else 0.", "PRINT VAL(\"12 PAGES\")"]),
];

fn first_code(text: &[u8]) -> Result<u8, Fault> {
    text.first()
        .copied()
        .ok_or_else(|| error(FUNCTION_CALL, "this needs a character, but the string is empty"))
}

fn bytes<const COUNT: usize>(call: &Call<'_>) -> Result<[u8; COUNT], Fault> {
    call.text(0)?
        .first_chunk()
        .copied()
        .ok_or_else(|| error(FUNCTION_CALL, format!("this needs a string of {COUNT} characters")))
}

fn above(call: &Call<'_>, least: f64, rule: &str) -> Result<f64, Fault> {
    let x = call.single(0)?;
    if x >= least {
        Ok(x)
    } else {
        Err(error(FUNCTION_CALL, format!("{rule}, but this is {}", signed(x, Type::Number).trim())))
    }
}

/// Sixteen bits, with or without a sign.
fn word(call: &Call<'_>) -> Result<u16, Fault> {
    let whole = call.number(0)?.round();
    let fits = (f64::from(i16::MIN)..=f64::from(u16::MAX)).contains(&whole);
    if fits {
        Ok(whole as i32 as u16)
    } else {
        Err(error(OVERFLOW, "this needs a number from -32768 to 65535"))
    }
}

fn part(text: &[u8], skipped: usize, count: usize) -> Argument {
    Argument::Text(text.iter().copied().skip(skipped).take(count).collect())
}

fn find(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let (from, first) = if call.has(2) { (call.within(0, PLACE)?, 1) } else { (1, 0) };
    let (text, wanted) = (call.text(first)?, call.text(first + 1)?);
    Ok((from..=text.len())
        .find(|at| text.get(at - 1..).is_some_and(|rest| rest.starts_with(wanted)))
        .unwrap_or(0)
        .into())
}

fn repeated(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let count = call.within(0, LENGTH)?;
    let code =
        call.text(1).map_or_else(|_| call.within(1, 0..=255).map(|code| code as u8), first_code)?;
    Ok(Argument::Text(vec![code; count]))
}

fn random(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let argument = if call.has(0) { call.number(0)? } else { 1.0 };
    Ok(call.computer.generator.draw(argument).into())
}

fn column(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    Ok((call.computer.display.position().1 + 1).min(i16::MAX as usize).into())
}

fn cell(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let (row, column) =
        (call.within(0, 1..=ROWS)?, call.within(1, 1..=call.computer.display.width())?);
    let (code, colours) = call.computer.display.cell_at(row - 1, column - 1).unwrap_or_default();
    Ok(f64::from(if call.maybe(2, 0..=255)?.unwrap_or(0) == 0 { code } else { colours }).into())
}

fn now(call: &mut Call<'_>) -> Duration {
    call.computer.seed_clock.unwrap_or_else(|| call.host.clock())
}

fn timer(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let time =
        Duration::from_millis(now(call).as_millis() as u64 % (SECONDS_A_DAY * 1000) / 10 * 10);
    if call.computer.last_timer.replace(time) == Some(time) {
        call.computer.notes.push_back((None, TIMER_REST));
    }
    Ok(time.as_secs_f64().into())
}

fn time(call: &mut Call<'_>) -> String {
    let time = civil(now(call));
    format!("{:02}:{:02}:{:02}", time.hour(), time.minute(), time.second())
}

fn date(call: &mut Call<'_>) -> String {
    let today = civil(now(call));
    format!("{:02}-{:02}-{:04}", today.month(), today.day(), today.year())
}
