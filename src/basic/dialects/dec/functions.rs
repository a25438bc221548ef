//! The functions and commands that this dialect has beside the common ones.

use std::time::Duration;

use super::numbers::to_text;
use crate::basic::dialects::timeshare::arithmetic::parse_number;
use crate::basic::dialects::timeshare::functions::{
    apply, logarithm, of_numbers, repeated, seven_bit_character,
};
use crate::basic::dialects::timeshare::messages::number_of;
use crate::basic::dialects::timeshare::native;
use crate::basic::dialects::timeshare::terminal::Terminal;
use crate::basic::fault::Message;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::Call;
use crate::basic::words::{DOUBLE, NativeResult, On, Pure, TEXT, Value, Word, command, function};
use crate::diagnostic::abridged;

const SECONDS_A_DAY: u64 = 86_400;

pub static COMMON: [Word; 13] = of_numbers(Type::Double);

#[rustfmt::skip]
pub static OWN: [Word; 23] = [
    function("ASCII", "s", DOUBLE,
        ["ASCII(s$) | ASC(c)",
         "The code of the first character. ASC takes a bare character too, and #c is the same.",
         "PRINT ASCII(\"A\");ASC(*);#Y"])
        .native(native(&Pure(|call| Ok(call.text(0)?.first().map_or(0, |&c| c as usize).into())))),
    function("CHR$", "n", TEXT,
        ["CHR$(n)", "The character with a code from 0 to 127. The eighth bit is dropped.",
         "PRINT CHR$(65)"])
        .native(native(&Pure(|call| Ok(Value::Text(vec![seven_bit_character(call.number(0)?)]))))),
    function("ERL", "", DOUBLE,
        ["ERL", "The line of the last error.",
         "10 ON ERROR GOTO 30\n20 READ A\n30 PRINT ERL"])
        .native(native(&Pure(error_line))),
    function("ERR", "", DOUBLE,
        ["ERR", "The number of the last error.",
         "10 ON ERROR GOTO 30\n20 READ A\n30 PRINT ERR"])
        .native(native(&Pure(error_number))),
    function("FIX", "n", DOUBLE,
        ["FIX(x)", "x without its fraction.", "PRINT FIX(-2.7)"])
        .native(native(&Pure(|call| apply(f64::trunc, call)))),
    function("INSTR", "nss", DOUBLE,
        ["INSTR(from, s$, what$)", "Where a string is next found within another, or 0.",
         "PRINT INSTR(3,\"BANANA\",\"AN\")"])
        .native(native(&Pure(|call| find(1, 2, call.number(0)?, call)))),
    function("LEFT", "sn", TEXT,
        ["LEFT(s$, n)", "The first n characters. LEFT$ is the same.", "PRINT LEFT(\"MAGAZINE\",3)"])
        .native(native(&Pure(|call| characters(1.0, call.number(1)?, call)))),
    function("LOG10", "n", DOUBLE,
        ["LOG10(x)", "The logarithm to the base 10.", "PRINT LOG10(1000)"])
        .native(native(&On(|terminal, call| logarithm(f64::log10, terminal, call)))),
    function("MID", "snn", TEXT,
        ["MID(s$, from, n)", "n characters from a position; the first is 1. MID$ is the same.",
         "PRINT MID(\"MAGAZINE\",5,3)"])
        .native(native(&Pure(|call| characters(call.number(1)?, call.number(2)?, call)))),
    function("NUM", "", DOUBLE,
        ["NUM", "How many items the last MAT INPUT took.", "MAT INPUT A(5)\\PRINT NUM"])
        .native(native(&On(|terminal: &mut Terminal, _| Ok(terminal.matrices.items_taken.into())))),
    function("NUM$", "n", TEXT,
        ["NUM$(x)", "A number as PRINT writes it.", "PRINT \"[\"+NUM$(101)+\"]\""])
        .native(native(&Pure(|call| Ok(to_text(call.number(0)?).into())))),
    function("PI", "", DOUBLE, ["PI", "3.14159, and so on.", "PRINT PI"])
        .native(native(&Pure(|_| Ok(std::f64::consts::PI.into())))),
    function("POS", "a|sn", DOUBLE,
        ["POS(0) | POS(s$, what$, from)",
         "The column that PRINT is in, from 0; or where a string is next found within another.",
         "PRINT \"ABC\";POS(0);POS(\"BANANA\",\"AN\",3)"])
        .native(native(&On(position))),
    function("RIGHT", "sn", TEXT,
        ["RIGHT(s$, from)",
         "The characters from a position on: not the last so many, as in Microsoft's BASICs. \
          RIGHT$ is the same.", "PRINT RIGHT(\"MAGAZINE\",5)"])
        .native(native(&Pure(|call| characters(call.number(1)?, f64::MAX, call)))),
    function("SEG$", "snn", TEXT,
        ["SEG$(s$, first, last)", "The characters from one position to another.",
         "PRINT SEG$(\"MAGAZINE\",2,4)"])
        .native(native(&Pure(segment))),
    function("SPACE$", "n", TEXT, ["SPACE$(n)", "n spaces.", "PRINT \"A\";SPACE$(5);\"B\""])
        .native(native(&Pure(|call| Ok(repeated(" ", call.number(0)?, call)?)))),
    function("STR$", "n", TEXT,
        ["STR$(x)", "A number without the spaces around it. NUM1$ is the same.",
         "PRINT \"[\"+STR$(101)+\"]\""])
        .native(native(&Pure(|call| Ok(to_text(call.number(0)?).trim().to_owned().into())))),
    function("STRING$", "nn", TEXT,
        ["STRING$(n, code)", "n characters of one code.", "PRINT STRING$(9,42)"])
        .native(native(&Pure(run_of_one_character))),
    function("TAB", "n", TEXT,
        ["TAB(n)", "The spaces that reach column n; the first is 0.", "PRINT \"A\";TAB(10);\"B\""])
        .native(native(&On(spaces_to_column))),
    function("TIME", "n", DOUBLE,
        ["TIME(0)", "The seconds since midnight.", "PRINT TIME(0)"])
        .native(native(&Pure(seconds_since_midnight))),
    function("VAL", "s", DOUBLE,
        ["VAL(s$)", "The number that a string is.", "PRINT VAL(\"1.5\")*2"])
        .native(native(&On(text_to_number))),
    command("RANDOMIZE", "",
        ["RANDOMIZE",
         "Gives RND a fresh seed, unless one is set with --seed. Without it every run has the same \
          numbers. RANDOM is the same.", "RANDOMIZE\\PRINT RND"])
        .native(native(&On(randomize))),
    command("SLEEP", "n",
        ["SLEEP seconds", "Waits.", "PRINT \"ONE\"\\SLEEP 1\\PRINT \"TWO\""])
        .native(native(&On(sleep))),
];

/// So many characters of operand 0, from a position. Those that it lacks are left out.
fn characters(from: f64, count: f64, call: &mut Call<'_>) -> NativeResult {
    let skipped = (from as usize).saturating_sub(1);
    let part: Vec<char> =
        call.text(0)?.iter().skip(skipped).take(count as usize).copied().collect();
    call.meter().spend_on_chars(part.len());
    Ok(Value::Text(part))
}

fn segment(call: &mut Call<'_>) -> NativeResult {
    let first = call.number(1)?.trunc().max(1.0);
    characters(first, call.number(2)?.trunc() - first + 1.0, call)
}

/// Where the string of one operand is first found in that of another, from a position on.
fn find(within: usize, wanted: usize, from: f64, call: &mut Call<'_>) -> NativeResult {
    let skipped = (from as usize).saturating_sub(1);
    let text: String = call.text(within)?.iter().skip(skipped).collect();
    let wanted: String = call.text(wanted)?.iter().collect();
    call.meter().spend_on_chars(text.len() + wanted.len());
    let found = text.split_once(&wanted).map(|(before, _)| before.chars().count());
    Ok(found.map_or(0, |offset| skipped.saturating_add(offset + 1)).into())
}

fn position(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    if call.operand_count() == 1 {
        call.number(0)?;
        return Ok(terminal.paper.column.into());
    }
    let from = if call.is_given(2) { call.number(2)? } else { 1.0 };
    find(0, 1, from, call)
}

fn run_of_one_character(call: &mut Call<'_>) -> NativeResult {
    let character = seven_bit_character(call.number(1)?).to_string();
    Ok(repeated(&character, call.number(0)?, call)?)
}

fn spaces_to_column(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    Ok(repeated(" ", call.number(0)? - terminal.paper.column as f64, call)?)
}

fn text_to_number(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    let text: String = call.text(0)?.iter().collect();
    call.meter().spend_on_chars(text.len());
    if let Some(x) = parse_number(&text) {
        return Ok(x.into());
    }
    let cause = format!("VAL is given \"{}\", which is not a number", abridged(&text));
    terminal.go_on_with(0.0, Message::NotANumber.because(cause), call)
}

fn seconds_since_midnight(call: &mut Call<'_>) -> NativeResult {
    Ok(((call.host.clock().as_secs() % SECONDS_A_DAY) as f64).into())
}

fn error_number(call: &mut Call<'_>) -> NativeResult {
    let number = call.last_error().and_then(|last| number_of(&last.message));
    Ok(f64::from(number.unwrap_or(0)).into())
}

fn error_line(call: &mut Call<'_>) -> NativeResult {
    Ok(f64::from(call.last_error().and_then(|last| last.line).unwrap_or(0)).into())
}

fn randomize(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    if let Some(state) = terminal.service.generator.fresh_state(call.host) {
        terminal.random_state = Some(state);
    }
    Ok(Value::Nothing)
}

fn sleep(terminal: &mut Terminal, call: &mut Call<'_>) -> NativeResult {
    terminal.sleep = u64::try_from(call.integer(0)?).ok().map(Duration::from_secs);
    Ok(Value::Nothing)
}
