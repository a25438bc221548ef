//! The statements that are a word and a list of values, each declared once.

use std::time::Duration;

use super::display::ROWS;
use super::errors::{FUNCTION_CALL, error};
use super::io::{ask_for_seed, write};
use super::native::{Argument, Call, Native, NativeFn, Returns};
use super::words::Feature;
use crate::basic::keywords::STATEMENTS;
use crate::basic::syntax::ast::Type;
use crate::basic::vm::StopReason;
use crate::machine::{Tone, Topic};

const TICKS_A_SECOND: f64 = 18.2;
/// Programs use a tone that nobody can hear as a pause.
const HIGHEST_HEARD: usize = 20_000;
const SOFT_KEY_CHARS: usize = 15;
const BEEP: Tone = Tone { hertz: 800.0, length: Duration::from_millis(250) };

const fn statement(
    name: &'static str,
    operands: &'static str,
    work: NativeFn,
    [form, summary, example]: [&'static str; 3],
) -> Native {
    Native {
        topic: Topic { name, group: STATEMENTS, form, summary, example },
        operands,
        returns: Returns::Nothing,
        work,
    }
}

#[rustfmt::skip]
pub static RANDOMIZE: Native = statement("RANDOMIZE", "|n", randomize,
    ["RANDOMIZE [seed]", "Gives RND a new seed, or asks for one. Within it, --seed stands in for the clock.", "RANDOMIZE TIMER:PRINT RND"]);
#[rustfmt::skip]
pub static SCREEN: Native = statement("SCREEN", "|nnnnn", screen,
    ["SCREEN 0", "Chooses text, which is the only mode here.", "SCREEN 0:PRINT \"TEXT\""]);
#[rustfmt::skip]
pub static WRITE: Native = statement("WRITE", "*", write,
    ["WRITE value, ...", "Shows values with commas between them, and strings in quotes.", "WRITE 1,\"TWO\""]);

#[rustfmt::skip]
static OTHERS: [Native; 12] = [
    statement("BEEP", "", |it| Ok(beep(it)), ["BEEP", "Beeps.", "BEEP:PRINT \"DONE\""]),
    statement("CLEAR", "|nnnn", |_| Err(StopReason::Clear),
        ["CLEAR", "Forgets the variables, DEFINT and its kin, open loops and GOSUBs.", "A=1:CLEAR:PRINT A"]),
    statement("CLS", "|n", clear, ["CLS", "Clears the screen.", "CLS:PRINT \"TOP\""]),
    statement("COLOR", "|nnn", colour,
        ["COLOR [ink] [, paper]", "Sets the colours: ink from 0 to 15, plus 16 to blink, and paper from 0 to 7.", "COLOR 14,1:PRINT \"BRIGHT\""]),
    statement("ERROR", "n", raise,
        ["ERROR n", "Makes error n happen.", "10 ON ERROR GOTO 20:ERROR 99\n20 PRINT ERR:END"]),
    statement("KEY", "n|s", soft_key,
        ["KEY n, text$ | KEY ON | KEY OFF", "Sets what a function key types; shows or hides that in the last row.", "KEY OFF:KEY 1,\"HELP\":PRINT \"SET\""]),
    statement("LOCATE", "|nnnnn", locate,
        ["LOCATE [row] [, column] [, 0 | 1]", "Moves the cursor, and hides or shows it.", "LOCATE 12,35:PRINT \"MIDDLE\""]),
    statement("PLAY", "s", play,
        ["PLAY music$", "Plays notes A to G with #, - and a length. O is the octave, L the length, T the tempo and P a rest.", "PLAY \"T200 L8 CEG>C\":PRINT \"TA-DA\""]),
    statement("SOUND", "nn", sound,
        ["SOUND hertz, ticks", "Sounds a tone. A second has 18.2 ticks.", "SOUND 440,3:PRINT \"A\""]),
    statement("TROFF", "", |_| Ok(Argument::Nothing), ["TROFF", "In a program it does nothing.", "10 TROFF:PRINT 1"]),
    statement("TRON", "", |_| Ok(Argument::Nothing), ["TRON", "In a program it does nothing.", "10 TRON:PRINT 1"]),
    statement("WIDTH", "|an", width, ["WIDTH 40 | 80", "Sets the columns of the screen.", "WIDTH 80:PRINT \"WIDE\""]),
];

pub fn all() -> impl Iterator<Item = &'static Native> {
    OTHERS.iter().chain([&RANDOMIZE, &SCREEN, &WRITE])
}

pub fn command(name: &str) -> Option<&'static Native> {
    all().find(|command| command.topic.name == name)
}

pub fn beep(call: &mut Call<'_>) -> Argument {
    call.host.sound(BEEP);
    Argument::Nothing
}

fn randomize(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    call.computer.seed_clock = None;
    let (seed, kind) =
        if call.has(0) { call.typed(0)? } else { (ask_for_seed(call)?, Type::Integer) };
    call.computer.generator.reseed(seed, kind == Type::Integer);
    Ok(Argument::Nothing)
}

/// Comes before the operand of RANDOMIZE is worked out. A seed of up to a day is that many seconds.
pub fn freeze_clock(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let seed = call.host.seed().unsigned_abs();
    call.computer.seed_clock = Some(Duration::from_millis(if seed < 86_400 {
        seed * 1000
    } else {
        seed % 8_640_000 * 10
    }));
    Ok(Argument::Nothing)
}

fn raise(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let number = call.within(0, 1..=255)?;
    Err(error(number as u8, format!("the program raises error {number} itself")).into())
}

fn screen(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    match call.maybe(0, 0..=255)? {
        Some(mode @ 1..) => Err(Feature::Graphics.fault(&format!("SCREEN {mode}")).into()),
        _ => Ok(Argument::Nothing),
    }
}

fn clear(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let display = &mut call.computer.display;
    if display.use_screen(call.host) {
        display.clear(display.width());
    }
    Ok(Argument::Nothing)
}

/// Any other width is the printer's, or a way of saying that lines should not wrap.
fn width(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let columns = call
        .within(0, 0..=255)
        .ok()
        .filter(|&it| [40, 80].contains(&it) && it != call.computer.display.width());
    if let Some(columns) = columns.filter(|_| call.computer.display.use_screen(call.host)) {
        call.computer.display.clear(columns);
    }
    Ok(Argument::Nothing)
}

fn colour(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let (ink, paper) = (call.maybe(0, 0..=31)?, call.maybe(1, 0..=255)?);
    let display = &mut call.computer.display;
    display.use_screen(call.host);
    display.ink = ink.map_or(display.ink, |ink| ink as u8 % 16);
    display.paper = paper.map_or(display.paper, |paper| paper as u8 % 8);
    Ok(Argument::Nothing)
}

fn locate(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let (row, column) =
        (call.maybe(0, 1..=ROWS)?, call.maybe(1, 1..=call.computer.display.width())?);
    let shows_cursor = call.maybe(2, 0..=255)?;
    let display = &mut call.computer.display;
    if display.use_screen(call.host) {
        let (old_row, old_column) = display.position();
        display.locate(
            row.map_or(old_row, |row| row - 1),
            column.map_or(old_column, |column| column - 1),
        );
        display.shows_cursor = shows_cursor.map_or(display.shows_cursor, |shows| shows != 0);
    }
    Ok(Argument::Nothing)
}

/// The parser makes KEY ON and KEY OFF into KEY 1 and KEY 0.
fn soft_key(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    if call.has(1) {
        let (number, text) = (call.within(0, 1..=20)?, call.text(1)?);
        call.computer
            .soft_keys
            .get_mut(number - 1)
            .into_iter()
            .for_each(|key| *key = text.iter().copied().take(SOFT_KEY_CHARS).collect());
    } else if call.within(0, 0..=1)? == 0 {
        call.computer.display.set_last_row(&[]);
    } else if call.computer.soft_keys.iter().any(|text| !text.is_empty())
        && call.computer.display.use_screen(call.host)
    {
        let label = |(number, text): (&u8, &Vec<u8>)| {
            let padded = text.iter().copied().take(6).chain(std::iter::repeat(b' '));
            std::iter::once(*number).chain(padded).take(8).collect::<Vec<u8>>()
        };
        let labels: Vec<u8> =
            b"1234567890".iter().zip(&call.computer.soft_keys).flat_map(label).collect();
        call.computer.display.set_last_row(&labels);
    }
    Ok(Argument::Nothing)
}

fn sound(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let (hertz, ticks) = (call.within(0, 0..=32_767)?, call.number(1)?);
    if (1..37).contains(&hertz) || !(0.0..=65_535.0).contains(&ticks) {
        return Err(
            error(FUNCTION_CALL, "SOUND takes 37 to 32767 hertz, and 0 to 65535 ticks").into()
        );
    }
    let length = Duration::from_secs_f64(ticks / TICKS_A_SECOND);
    let tone = ((1..=HIGHEST_HEARD).contains(&hertz) && ticks > 0.0)
        .then_some(Tone { hertz: hertz as f32, length });
    call.computer.notes.push_back((tone, length));
    Ok(Argument::Nothing)
}

fn play(call: &mut Call<'_>) -> Result<Argument, StopReason> {
    let music = call.text(0)?;
    let notes = call
        .computer
        .musician
        .read(music)
        .ok_or_else(|| error(FUNCTION_CALL, "PLAY cannot read this music"))?;
    if call.computer.musician.is_background {
        notes.into_iter().filter_map(|(tone, _)| tone).for_each(|tone| call.host.sound(tone));
    } else {
        call.computer.notes.extend(notes);
    }
    Ok(Argument::Nothing)
}
