//! Vintage BASIC's functions, most of which are one instruction each, and its one command.

use super::numbers::{parse_prefix, to_text};
use super::teletype::Teletype;
use crate::basic::compile::Op;
use crate::basic::limits::MAX_STRING_CHARS;
use crate::basic::maths;
use crate::basic::number::sign;
use crate::basic::vm::{Call, to_length};
use crate::basic::words::{
    Native, NativeFn, NativeResult, On, Pure, SINGLE, Shortcut, TEXT, Value, Word, command, common,
    function,
};

#[rustfmt::skip]
pub static FUNCTIONS: [Word; 21] = [
    common::ABS.instruction(|dst, [x, ..]| Op::Abs { dst, x }),
    common::ASC.instruction(|dst, [text, ..]| Op::Asc { dst, text }),
    common::ATN.instruction(|dst, [x, ..]| Op::Apply { dst, x, function: f32::atan }),
    common::COS.instruction(|dst, [x, ..]| Op::Apply { dst, x, function: f32::cos }),
    common::EXP.instruction(|dst, [x, ..]| Op::Apply { dst, x, function: maths::exp }),
    common::INT.instruction(|dst, [x, ..]| Op::Floor { dst, x }),
    common::LEFT.instruction(|dst, [text, count, _]| Op::Left { dst, text, count }),
    common::LEN.instruction(|dst, [text, ..]| Op::Len { dst, text }),
    common::LOG.instruction(|dst, [x, ..]| Op::Log { dst, x }),
    common::RIGHT.instruction(|dst, [text, count, _]| Op::Right { dst, text, count }),
    common::SGN.instruction(|dst, [x, ..]| Op::Apply { dst, x, function: sign }),
    common::SIN.instruction(|dst, [x, ..]| Op::Apply { dst, x, function: f32::sin }),
    common::SQR.instruction(|dst, [x, ..]| Op::Sqr { dst, x }),
    common::STR
        .native(native(&Pure(|call| Ok(to_text(call.number(0)?)?.into()))).or(Shortcut::Str)),
    common::TAN.instruction(|dst, [x, ..]| Op::Apply { dst, x, function: maths::tan }),
    common::VAL.native(native(&Pure(text_to_number)).or(Shortcut::Val)),

    function("CHR$", "n", TEXT,
        ["CHR$(n)", "The character with a code from 0 to 255.", "PRINT CHR$(65)"])
        .instruction(|dst, [code, ..]| Op::Chr { dst, code }),
    function("MID$", "sn|n", TEXT,
        ["MID$(s$, from [, n])", "n characters, or all, from a position; the first is 1.",
         "PRINT MID$(\"MAGAZINE\",5,3)"])
        .instruction(|dst, [text, from, count]| Op::Mid { dst, text, from, count }),
    function("RND", "n", SINGLE,
        ["RND(n)", "RND(1) is a random number from 0 up to 1. RND(0) repeats the last, and a \
          negative n is a new seed.", "PRINT INT(RND(1)*6)+1"])
        .instruction(|dst, [x, ..]| Op::Rnd { dst, x }),
    function("SPC", "n", TEXT,
        ["SPC(n)", "n spaces.", "PRINT \"A\";SPC(5);\"B\""])
        .instruction(|dst, [count, ..]| Op::Spc { dst, count }),
    function("TAB", "n", TEXT,
        ["TAB(n)", "The spaces that reach column n; the first is 0.", "PRINT \"A\";TAB(10);\"B\""])
        .native(native(&On(spaces_to_column))),
];

#[rustfmt::skip]
pub static RANDOMIZE: Word = command("RANDOMIZE", "",
    ["RANDOMIZE", "Gives RND a fresh seed, or returns to the one set with --seed.",
     "RANDOMIZE:PRINT RND(1)"])
    .native(native(&On(randomize)));

/// Like an instruction, a native of this dialect costs only the characters that it handles.
const fn native(function: &'static dyn NativeFn) -> Native {
    Native::new(function, 0)
}

fn text_to_number(call: &mut Call<'_>) -> NativeResult {
    let text: String = call.text(0)?.iter().collect();
    call.meter().spend_on_chars(text.len());
    Ok(parse_prefix(text.trim_start_matches(' ')).map_or(0.0, f64::from).into())
}

fn spaces_to_column(teletype: &mut Teletype, call: &mut Call<'_>) -> NativeResult {
    let count = to_length(call.number(0)? as f32)?.saturating_sub(teletype.column);
    call.meter().spend_on_chars(count);
    // One too many is enough for the VM to refuse the string.
    Ok(Value::Text(vec![' '; count.min(MAX_STRING_CHARS + 1)]))
}

fn randomize(teletype: &mut Teletype, _: &mut Call<'_>) -> NativeResult {
    teletype.generator = None;
    Ok(Value::Nothing)
}
