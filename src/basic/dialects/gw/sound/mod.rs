//! BEEP, SOUND and PLAY.

mod speaker;
mod tune;

use std::time::Duration;

use speaker::Note;
pub use speaker::Speaker;
pub use tune::MusicState;

use super::computer::{Computer, POLL_TIME};
use super::errors::illegal;
use super::macros::Commands;
use super::native;
use crate::basic::vm::Call;
use crate::basic::words::{INTEGER, Manner, NativeResult, On, Value, Word, command, function};
use crate::machine::Tone;

pub const TICKS_A_SECOND: f64 = 18.2;
/// Programs use a higher tone, which nobody can hear, as a pause.
pub const HIGHEST_AUDIBLE_HERTZ: usize = 20_000;
pub const BEEP: Tone = Tone::new(800.0, Duration::from_millis(250));

#[rustfmt::skip]
pub static PLAY: Word = command("PLAY", "s",
    ["PLAY music$",
     "Plays notes A to G with #, - and a length. O is the octave, L the length, T the tempo and P \
      a rest. After MB the program goes on meanwhile. =name; is a variable, and Xname$; a further \
      string.", "PLAY \"T200 L8 CEG>C\":PRINT \"TA-DA\""])
    .native(native(&On(play)));

#[rustfmt::skip]
pub static WORDS: [Word; 3] = [
    command("BEEP", "",
        ["BEEP", "Beeps.", "BEEP:PRINT \"DONE\""])
        .native(native(&On(beep))),
    command("SOUND", "nn",
        ["SOUND hertz, ticks",
         "Starts a tone, once the last has ended. A second has 18.2 ticks, and 0 stops the sound.",
         "SOUND 440,3:PRINT \"A\""])
        .native(native(&On(sound))),
    function("PLAY", "n", INTEGER,
        ["PLAY(0)", "How many notes are left in the background.", "PLAY \"MB CEG\":PRINT PLAY(0)"])
        .manner(Manner::Eager).native(native(&On(notes_left))),
];

fn beep(_: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    call.host.sound(BEEP);
    Ok(Value::Nothing)
}

fn sound(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let hertz = call.within(0, 0..=32_767)?;
    let ticks = call.number(1)?;
    if (1..37).contains(&hertz) || !(0.0..=65_535.0).contains(&ticks) {
        return Err(illegal("SOUND takes 37 to 32767 hertz, and 0 to 65535 ticks").into());
    }
    if ticks == 0.0 {
        computer.speaker.hush(call.host);
    }
    let length = Duration::from_secs_f64(ticks / TICKS_A_SECOND);
    let is_audible = (1..=HIGHEST_AUDIBLE_HERTZ).contains(&hertz);
    let note =
        Note { tone: is_audible.then_some(Tone::new(hertz as f32, length)), duration: length };
    if computer.music.is_background {
        computer.speaker.play_in_background(vec![note], call.host);
        // Stored transcripts count a wait for each SOUND.
        computer.speaker.rest(Duration::ZERO);
    } else {
        computer.speaker.begin(&note, call.host);
    }
    Ok(Value::Nothing)
}

fn play(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    let notes =
        computer.music.parse(&mut Commands::new("PLAY", &computer.memory.pointers, call)?)?;
    if computer.music.is_background {
        computer.speaker.play_in_background(notes, call.host);
    } else {
        computer.speaker.play(notes);
    }
    Ok(Value::Nothing)
}

fn notes_left(computer: &mut Computer, call: &mut Call<'_>) -> NativeResult {
    call.within(0, 0..=255)?;
    let count = computer.speaker.notes_in_background();
    // The program may be waiting for the music to end, and that takes time.
    if count > 0 && !computer.pace.is_slowed() {
        computer.speaker.rest(POLL_TIME);
    }
    Ok(count.into())
}
