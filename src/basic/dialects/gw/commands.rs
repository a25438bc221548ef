//! The statements that are a word and a list of operands, each declared once.

use std::time::Duration;

use super::computer::{Computer, SECONDS_A_DAY};
use super::display::{Page, ROWS};
use super::errors::{FUNCTION_CALL, error};
use super::functions::{LENGTH, POSITION};
use super::input::ask_for_seed;
use super::native;
use super::print::write;
use super::tune::Note;
use super::words::GRAPHICS;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::{Call, StopReason};
use crate::basic::words::{
    Declaration, Native, NativeResult, On, Pure, Value, Word, command, mismatch,
};
use crate::machine::Tone;

const TICKS_A_SECOND: f64 = 18.2;
/// Programs use a higher tone, which nobody can hear, as a pause.
const HIGHEST_AUDIBLE_HERTZ: usize = 20_000;
/// A function key types this many characters at most.
const SOFT_KEY_CHARS: usize = 15;
/// The last row shows this many of them.
const LABEL_CHARS: usize = 6;
pub const BEEP: Tone = Tone { hertz: 800.0, length: Duration::from_millis(250) };

/// ERASE takes as long as this many jumps for each array.
const ERASE_COST: i64 = 2;

// The grammar names these, since each has a form of its own.
#[rustfmt::skip]
pub static KEY: Word = command("KEY", "ns",
    ["KEY n, text$ | KEY ON | KEY OFF",
     "Sets what a function key types; shows or hides that in the last row.",
     "KEY OFF:KEY 1,\"HELP\":PRINT \"SET\""])
    .native(native(&On(define_soft_key)));
#[rustfmt::skip]
pub static PLAY: Word = command("PLAY", "s",
    ["PLAY music$",
     "Plays notes A to G with #, - and a length. O is the octave, L the length, T the tempo and P \
      a rest.", "PLAY \"T200 L8 CEG>C\":PRINT \"TA-DA\""])
    .native(native(&On(play)));
#[rustfmt::skip]
pub static RANDOMIZE: Word = command("RANDOMIZE", "|n",
    ["RANDOMIZE [seed]",
     "Gives RND a new seed, or asks for one. Within it, --seed stands in for the clock.",
     "RANDOMIZE TIMER:PRINT RND"])
    .native(native(&On(randomize)));
#[rustfmt::skip]
pub static SCREEN: Word = command("SCREEN", "|nnnnn",
    ["SCREEN 0", "Chooses text, which is the only mode here.", "SCREEN 0:PRINT \"TEXT\""])
    .native(native(&Pure(screen)));
#[rustfmt::skip]
pub static WIDTH: Word = command("WIDTH", "|an",
    ["WIDTH 40 | 80", "Sets the columns of the screen.", "WIDTH 80:PRINT \"WIDE\""])
    .native(native(&On(width)));
#[rustfmt::skip]
pub static WRITE: Word = command("WRITE", "|a*",
    ["WRITE value, ...", "Shows values with commas between them, and strings in quotes.",
     "WRITE 1,\"TWO\""])
    .native(native(&On(write)));

// These are second forms of words, under whose names HELP explains them.
pub static KEY_ON: Word = form("KEY ON", "").native(native(&On(show_key_labels)));
pub static KEY_OFF: Word = form("KEY OFF", "").native(native(&On(hide_key_labels)));
pub static MID: Word = form("MID$", "Sn|ns").native(native(&Pure(replace_substring)));

#[rustfmt::skip]
static OTHERS: [Word; 10] = [
    command("BEEP", "",
        ["BEEP", "Beeps.", "BEEP:PRINT \"DONE\""])
        .native(native(&Pure(beep))),
    command("CLEAR", "|nnnn",
        ["CLEAR", "Forgets the variables, DEFINT and its kin, open loops and GOSUBs.",
         "A=1:CLEAR:PRINT A"])
        .native(native(&Pure(|_| Err(StopReason::Clear)))),
    command("CLS", "|n",
        ["CLS", "Clears the screen.", "CLS:PRINT \"TOP\""])
        .native(native(&On(clear_screen))),
    command("COLOR", "|nnn",
        ["COLOR [ink] [, paper]",
         "Sets the colours: ink from 0 to 15, plus 16 to blink, and paper from 0 to 7.",
         "COLOR 14,1:PRINT \"BRIGHT\""])
        .native(native(&On(colour))),
    command("ERASE", "m*",
        ["ERASE array, ...", "Forgets arrays, so that DIM can make them again.",
         "DIM A(5):ERASE A:DIM A(50):PRINT A(50)"])
        .native(Native { function: &Pure(erase), cost: 0 }),
    command("ERROR", "n",
        ["ERROR n", "Makes error n happen.", "10 ON ERROR GOTO 20:ERROR 99\n20 PRINT ERR:END"])
        .native(native(&Pure(raise))),
    command("LOCATE", "|nnnnn",
        ["LOCATE [row] [, column] [, 0 | 1]", "Moves the cursor, and hides or shows it.",
         "LOCATE 12,35:PRINT \"MIDDLE\""])
        .native(native(&On(locate))),
    command("SOUND", "nn",
        ["SOUND hertz, ticks", "Sounds a tone. A second has 18.2 ticks.",
         "SOUND 440,3:PRINT \"A\""])
        .native(native(&On(sound))),
    command("TROFF", "",
        ["TROFF", "In a program it does nothing.", "10 TROFF:PRINT 1"])
        .native(native(&Pure(|_| Ok(Value::Nothing)))),
    command("TRON", "",
        ["TRON", "In a program it does nothing.", "10 TRON:PRINT 1"])
        .native(native(&Pure(|_| Ok(Value::Nothing)))),
];

/// The commands that have help of their own.
pub fn all() -> impl Iterator<Item = &'static Word> {
    OTHERS.iter().chain([&KEY, &PLAY, &RANDOMIZE, &SCREEN, &WIDTH, &WRITE])
}

const fn form(name: &'static str, letters: &'static str) -> Declaration {
    command(name, letters, [name, "", ""])
}

fn erase(call: &mut Call<'_>) -> NativeResult {
    for position in 0..call.operand_count() {
        call.meter().spend(ERASE_COST);
        call.erase(call.array(position)?)?;
    }
    Ok(Value::Nothing)
}

/// `MID$(variable, from, count) = new`, with the operands in that order.
fn replace_substring(call: &mut Call<'_>) -> NativeResult {
    let variable = call.variable(0)?;
    let Value::Text(mut text) = call.get(&variable)? else {
        return Err(mismatch(Type::Text).into());
    };
    let from = call.within(1, POSITION)?;
    let count = call.optional_within(2, LENGTH)?.unwrap_or(usize::MAX);
    if from > text.len() && count > 0 {
        return Err(error(FUNCTION_CALL, "this position is past the end of the string").into());
    }
    for (old, &new) in text.iter_mut().skip(from - 1).take(count).zip(call.text(3)?) {
        *old = new;
    }
    call.set(&variable, Value::Text(text))?;
    Ok(Value::Nothing)
}

fn beep(call: &mut Call<'_>) -> NativeResult {
    call.host.sound(BEEP);
    Ok(Value::Nothing)
}

fn randomize(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    computer.seed_clock = None;
    let (seed, kind) = if call.is_given(0) {
        call.typed_number(0)?
    } else {
        (ask_for_seed(computer, call.host)?, Type::Integer)
    };
    computer.generator.reseed(seed, kind == Type::Integer);
    Ok(Value::Nothing)
}

/// Makes the host's seed stand in for the clock while the operand of RANDOMIZE is evaluated. A seed
/// of less than 86,400 is that many seconds, and a larger one is hundredths, modulo a day.
pub fn freeze_clock(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let seed = call.host.seed().unsigned_abs();
    let milliseconds =
        if seed < SECONDS_A_DAY { seed * 1000 } else { seed % (SECONDS_A_DAY * 100) * 10 };
    computer.seed_clock = Some(Duration::from_millis(milliseconds));
    Ok(Value::Nothing)
}

fn raise(call: &mut Call<'_>) -> NativeResult {
    let number = call.within(0, 1..=255)?;
    Err(error(number as u8, format!("the program raises error {number} itself")).into())
}

fn screen(call: &mut Call<'_>) -> NativeResult {
    match call.optional_within(0, 0..=255)? {
        None | Some(0) => Ok(Value::Nothing),
        Some(mode) => Err(GRAPHICS.fault(&format!("SCREEN {mode}")).into()),
    }
}

fn clear_screen(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    computer.display.use_screen(call.host).clear();
    Ok(Value::Nothing)
}

/// Any width but 40 or 80 is ignored: it is the printer's, or says that lines should not wrap.
fn width(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    if let Ok(columns @ (40 | 80)) = call.within(0, 0..=255)
        && columns != computer.display.screen.width()
    {
        computer.display.use_screen(call.host).clear_to_width(columns);
    }
    Ok(Value::Nothing)
}

fn colour(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let ink = call.optional_within(0, 0..=31)?;
    let paper = call.optional_within(1, 0..=255)?;
    let screen = computer.display.use_screen(call.host);
    if let Some(ink) = ink {
        screen.ink = ink as u8 % 16;
    }
    if let Some(paper) = paper {
        screen.paper = paper as u8 % 8;
    }
    Ok(Value::Nothing)
}

fn locate(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let row = call.optional_within(0, 1..=ROWS)?;
    let column = call.optional_within(1, 1..=computer.display.screen.width())?;
    let cursor_switch = call.optional_within(2, 0..=255)?;
    let screen = computer.display.use_screen(call.host);
    let row = row.map_or(screen.row(), |row| row - 1);
    let column = column.map_or(screen.column(), |column| column - 1);
    screen.move_to(row, column);
    if let Some(switch) = cursor_switch {
        screen.shows_cursor = switch != 0;
    }
    Ok(Value::Nothing)
}

/// Keys 11 to 20 are accepted, and ignored.
fn define_soft_key(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let number = call.within(0, 1..=20)?;
    let mut text = call.codes(1)?;
    text.truncate(SOFT_KEY_CHARS);
    if let Some(key) = computer.soft_keys.get_mut(number - 1) {
        *key = text;
    }
    Ok(Value::Nothing)
}

/// Each key takes eight columns of the last row: its number's last digit, its label and a space.
fn show_key_labels(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    if computer.soft_keys.iter().all(Vec::is_empty) {
        return Ok(Value::Nothing);
    }
    let mut row: Vec<u8> = Vec::new();
    for (&digit, text) in b"1234567890".iter().zip(&computer.soft_keys) {
        let mut label = text.clone();
        label.resize(LABEL_CHARS, b' ');
        row.push(digit);
        row.extend(label);
        row.push(b' ');
    }
    computer.display.use_screen(call.host).set_last_row(&row);
    Ok(Value::Nothing)
}

fn hide_key_labels(computer: &mut Computer, _: &mut Call<'_>) -> NativeResult {
    computer.display.screen.set_last_row(&[]);
    Ok(Value::Nothing)
}

fn sound(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let hertz = call.within(0, 0..=32_767)?;
    let ticks = call.number(1)?;
    if (1..37).contains(&hertz) || !(0.0..=65_535.0).contains(&ticks) {
        let cause = "SOUND takes 37 to 32767 hertz, and 0 to 65535 ticks";
        return Err(error(FUNCTION_CALL, cause).into());
    }
    let length = Duration::from_secs_f64(ticks / TICKS_A_SECOND);
    let is_audible = (1..=HIGHEST_AUDIBLE_HERTZ).contains(&hertz) && ticks > 0.0;
    let tone = if is_audible { Some(Tone { hertz: hertz as f32, length }) } else { None };
    computer.notes.push_back(Note { tone, duration: length });
    Ok(Value::Nothing)
}

fn play(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let music = call.codes(0)?;
    let Some(notes) = computer.music.parse(&music) else {
        return Err(error(FUNCTION_CALL, "PLAY cannot read this music").into());
    };
    if computer.music.is_background {
        for tone in notes.into_iter().filter_map(|note| note.tone) {
            call.host.sound(tone);
        }
    } else {
        computer.notes.extend(notes);
    }
    Ok(Value::Nothing)
}
