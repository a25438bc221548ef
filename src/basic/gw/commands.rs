//! The statements that are a word and a list of values, each declared once.

use std::time::Duration;

use super::computer::SECONDS_A_DAY;
use super::display::ROWS;
use super::errors::{FUNCTION_CALL, error};
use super::io::{ask_for_seed, write};
use super::native::{Argument, Call, Native, NativeFn, NativeResult, Returns};
use super::tune::Note;
use super::words::Feature;
use crate::basic::keywords::STATEMENTS;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::StopReason;
use crate::machine::{Tone, Topic};

const TICKS_A_SECOND: f64 = 18.2;
/// Programs use a higher tone, which nobody can hear, as a pause.
const HIGHEST_AUDIBLE_HERTZ: usize = 20_000;
/// A function key types this many characters at most.
const SOFT_KEY_CHARS: usize = 15;
/// The last row shows this many of them.
const LABEL_CHARS: usize = 6;
pub const BEEP: Tone = Tone { hertz: 800.0, length: Duration::from_millis(250) };

const fn statement(
    name: &'static str,
    operands: &'static str,
    handler: NativeFn,
    [form, summary, example]: [&'static str; 3],
) -> Native {
    Native {
        topic: Topic { name, group: STATEMENTS, form, summary, example },
        operands,
        returns: Returns::Nothing,
        handler,
    }
}

#[rustfmt::skip]
pub static RANDOMIZE: Native = statement("RANDOMIZE", "|n", randomize,
    ["RANDOMIZE [seed]",
     "Gives RND a new seed, or asks for one. Within it, --seed stands in for the clock.",
     "RANDOMIZE TIMER:PRINT RND"]);
#[rustfmt::skip]
pub static SCREEN: Native = statement("SCREEN", "|nnnnn", screen,
    ["SCREEN 0", "Chooses text, which is the only mode here.", "SCREEN 0:PRINT \"TEXT\""]);
#[rustfmt::skip]
pub static WRITE: Native = statement("WRITE", "*", write,
    ["WRITE value, ...", "Shows values with commas between them, and strings in quotes.",
     "WRITE 1,\"TWO\""]);

#[rustfmt::skip]
static OTHERS: [Native; 12] = [
    statement("BEEP", "", beep,
        ["BEEP", "Beeps.", "BEEP:PRINT \"DONE\""]),
    statement("CLEAR", "|nnnn", |_| Err(StopReason::Clear),
        ["CLEAR", "Forgets the variables, DEFINT and its kin, open loops and GOSUBs.",
         "A=1:CLEAR:PRINT A"]),
    statement("CLS", "|n", clear_screen,
        ["CLS", "Clears the screen.", "CLS:PRINT \"TOP\""]),
    statement("COLOR", "|nnn", colour,
        ["COLOR [ink] [, paper]",
         "Sets the colours: ink from 0 to 15, plus 16 to blink, and paper from 0 to 7.",
         "COLOR 14,1:PRINT \"BRIGHT\""]),
    statement("ERROR", "n", raise,
        ["ERROR n", "Makes error n happen.", "10 ON ERROR GOTO 20:ERROR 99\n20 PRINT ERR:END"]),
    statement("KEY", "n|s", key,
        ["KEY n, text$ | KEY ON | KEY OFF",
         "Sets what a function key types; shows or hides that in the last row.",
         "KEY OFF:KEY 1,\"HELP\":PRINT \"SET\""]),
    statement("LOCATE", "|nnnnn", locate,
        ["LOCATE [row] [, column] [, 0 | 1]", "Moves the cursor, and hides or shows it.",
         "LOCATE 12,35:PRINT \"MIDDLE\""]),
    statement("PLAY", "s", play,
        ["PLAY music$",
         "Plays notes A to G with #, - and a length. O is the octave, L the length, T the tempo \
          and P a rest.", "PLAY \"T200 L8 CEG>C\":PRINT \"TA-DA\""]),
    statement("SOUND", "nn", sound,
        ["SOUND hertz, ticks", "Sounds a tone. A second has 18.2 ticks.",
         "SOUND 440,3:PRINT \"A\""]),
    statement("TROFF", "", |_| Ok(Argument::Nothing),
        ["TROFF", "In a program it does nothing.", "10 TROFF:PRINT 1"]),
    statement("TRON", "", |_| Ok(Argument::Nothing),
        ["TRON", "In a program it does nothing.", "10 TRON:PRINT 1"]),
    statement("WIDTH", "|an", width,
        ["WIDTH 40 | 80", "Sets the columns of the screen.", "WIDTH 80:PRINT \"WIDE\""]),
];

pub fn all() -> impl Iterator<Item = &'static Native> {
    OTHERS.iter().chain([&RANDOMIZE, &SCREEN, &WRITE])
}

/// The statement of a name, in capitals.
pub fn command(name: &str) -> Option<&'static Native> {
    all().find(|command| command.topic.name == name)
}

fn beep(call: &mut Call<'_>) -> NativeResult {
    call.host.sound(BEEP);
    Ok(Argument::Nothing)
}

fn randomize(call: &mut Call<'_>) -> NativeResult {
    call.computer.seed_clock = None;
    let (seed, kind) =
        if call.is_given(0) { call.typed_number(0)? } else { (ask_for_seed(call)?, Type::Integer) };
    call.computer.generator.reseed(seed, kind == Type::Integer);
    Ok(Argument::Nothing)
}

/// Makes the host's seed stand in for the clock while the operand of RANDOMIZE is evaluated. A seed
/// of less than 86,400 is that many seconds, and a larger one is hundredths, modulo a day.
pub fn freeze_clock(call: &mut Call<'_>) -> NativeResult {
    let seed = call.host.seed().unsigned_abs();
    let milliseconds =
        if seed < SECONDS_A_DAY { seed * 1000 } else { seed % (SECONDS_A_DAY * 100) * 10 };
    call.computer.seed_clock = Some(Duration::from_millis(milliseconds));
    Ok(Argument::Nothing)
}

fn raise(call: &mut Call<'_>) -> NativeResult {
    let number = call.within(0, 1..=255)?;
    Err(error(number as u8, format!("the program raises error {number} itself")).into())
}

fn screen(call: &mut Call<'_>) -> NativeResult {
    match call.optional_within(0, 0..=255)? {
        None | Some(0) => Ok(Argument::Nothing),
        Some(mode) => Err(Feature::Graphics.fault(&format!("SCREEN {mode}")).into()),
    }
}

fn clear_screen(call: &mut Call<'_>) -> NativeResult {
    let display = &mut call.computer.display;
    if display.use_screen(call.host) {
        display.screen.clear();
    }
    Ok(Argument::Nothing)
}

/// Any width but 40 or 80 is ignored: it is the printer's, or says that lines should not wrap.
fn width(call: &mut Call<'_>) -> NativeResult {
    let Ok(columns @ (40 | 80)) = call.within(0, 0..=255) else {
        return Ok(Argument::Nothing);
    };
    let display = &mut call.computer.display;
    if columns != display.width() && display.use_screen(call.host) {
        display.screen.clear_to_width(columns);
    }
    Ok(Argument::Nothing)
}

fn colour(call: &mut Call<'_>) -> NativeResult {
    let ink = call.optional_within(0, 0..=31)?;
    let paper = call.optional_within(1, 0..=255)?;
    let display = &mut call.computer.display;
    display.use_screen(call.host);
    if let Some(ink) = ink {
        display.screen.ink = ink as u8 % 16;
    }
    if let Some(paper) = paper {
        display.screen.paper = paper as u8 % 8;
    }
    Ok(Argument::Nothing)
}

fn locate(call: &mut Call<'_>) -> NativeResult {
    let row = call.optional_within(0, 1..=ROWS)?;
    let column = call.optional_within(1, 1..=call.computer.display.width())?;
    let cursor_switch = call.optional_within(2, 0..=255)?;
    if call.computer.display.use_screen(call.host) {
        let screen = &mut call.computer.display.screen;
        let row = row.map_or(screen.row(), |row| row - 1);
        let column = column.map_or(screen.column(), |column| column - 1);
        screen.move_to(row, column);
        if let Some(switch) = cursor_switch {
            screen.shows_cursor = switch != 0;
        }
    }
    Ok(Argument::Nothing)
}

/// The parser makes KEY ON and KEY OFF into KEY 1 and KEY 0.
fn key(call: &mut Call<'_>) -> NativeResult {
    if call.is_given(1) {
        return define_soft_key(call);
    }
    if call.within(0, 0..=1)? == 0 {
        call.computer.display.screen.set_last_row(&[]);
    } else {
        show_key_labels(call);
    }
    Ok(Argument::Nothing)
}

/// Keys 11 to 20 are accepted, and ignored.
fn define_soft_key(call: &mut Call<'_>) -> NativeResult {
    let number = call.within(0, 1..=20)?;
    let text = call.text(1)?;
    if let Some(key) = call.computer.soft_keys.get_mut(number - 1) {
        *key = text.iter().copied().take(SOFT_KEY_CHARS).collect();
    }
    Ok(Argument::Nothing)
}

/// Each key takes eight columns of the last row: its number's last digit, its label and a space.
fn show_key_labels(call: &mut Call<'_>) {
    let computer = &mut *call.computer;
    if computer.soft_keys.iter().all(Vec::is_empty) || !computer.display.use_screen(call.host) {
        return;
    }
    let mut row: Vec<u8> = Vec::new();
    for (&digit, text) in b"1234567890".iter().zip(&computer.soft_keys) {
        let mut label = text.clone();
        label.resize(LABEL_CHARS, b' ');
        row.push(digit);
        row.extend(label);
        row.push(b' ');
    }
    computer.display.screen.set_last_row(&row);
}

fn sound(call: &mut Call<'_>) -> NativeResult {
    let hertz = call.within(0, 0..=32_767)?;
    let ticks = call.number(1)?;
    if (1..37).contains(&hertz) || !(0.0..=65_535.0).contains(&ticks) {
        let cause = "SOUND takes 37 to 32767 hertz, and 0 to 65535 ticks";
        return Err(error(FUNCTION_CALL, cause).into());
    }
    let length = Duration::from_secs_f64(ticks / TICKS_A_SECOND);
    let is_audible = (1..=HIGHEST_AUDIBLE_HERTZ).contains(&hertz) && ticks > 0.0;
    let tone = if is_audible { Some(Tone { hertz: hertz as f32, length }) } else { None };
    call.computer.notes.push_back(Note { tone, duration: length });
    Ok(Argument::Nothing)
}

fn play(call: &mut Call<'_>) -> NativeResult {
    let music = call.text(0)?;
    let Some(notes) = call.computer.music.parse(music) else {
        return Err(error(FUNCTION_CALL, "PLAY cannot read this music").into());
    };
    if call.computer.music.is_background {
        for tone in notes.into_iter().filter_map(|note| note.tone) {
            call.host.sound(tone);
        }
    } else {
        call.computer.notes.extend(notes);
    }
    Ok(Argument::Nothing)
}
