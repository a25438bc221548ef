//! The music language of PLAY.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::machine::Tone;

/// Each dot makes a note half as long again. A note takes no more than this many.
const MOST_DOTS: usize = 10;
/// Larger numbers are read as this one, which no command accepts.
const NUMBER_CAP: i32 = 1000;
/// The pitch of 440 Hz. Pitches count semitones, from 1 for the C of octave 0.
const CONCERT_A: i32 = 34;
const HIGHEST_OCTAVE: i32 = 6;
const LENGTHS: RangeInclusive<i32> = 1..=64;

// The share of a note's time for which it sounds, after MN, ML and MS.
const NORMAL: f32 = 0.875;
const LEGATO: f32 = 1.0;
const STACCATO: f32 = 0.75;

/// A time that passes, at the start of which a tone may sound.
pub struct Note {
    pub tone: Option<Tone>,
    pub duration: Duration,
}

impl Note {
    pub fn rest(duration: Duration) -> Self {
        Self { tone: None, duration }
    }
}

/// The settings that one PLAY leaves for the next.
pub struct MusicState {
    octave: i32,
    /// 4 is a crotchet.
    length: i32,
    /// Crotchets a minute.
    tempo: i32,
    /// The share of a note's time for which it sounds.
    articulation: f32,
    /// Whether the program goes on while the music plays.
    pub is_background: bool,
}

impl Default for MusicState {
    fn default() -> Self {
        Self { octave: 4, length: 4, tempo: 120, articulation: NORMAL, is_background: false }
    }
}

impl MusicState {
    /// The notes of a string, or `None` if it is malformed. Commands that take something from a
    /// variable, with X or =, are left out.
    pub fn parse(&mut self, music: &[u8]) -> Option<Vec<Note>> {
        let mut characters =
            music.iter().map(u8::to_ascii_uppercase).filter(|&c| c != b' ').peekable();
        let mut notes: Vec<Note> = Vec::new();
        while let Some(letter) = characters.next() {
            if letter == b'X' || characters.next_if_eq(&b'=').is_some() {
                skip_variable(&mut characters);
            } else if letter == b'M' {
                self.set_mode(characters.next()?)?;
            } else {
                self.apply(&Command::scan(letter, &mut characters), &mut notes)?;
            }
        }
        Some(notes)
    }

    /// Takes the letter after an M. `None` if there is no such mode.
    fn set_mode(&mut self, letter: u8) -> Option<()> {
        match letter {
            b'N' => self.articulation = NORMAL,
            b'L' => self.articulation = LEGATO,
            b'S' => self.articulation = STACCATO,
            b'B' => self.is_background = true,
            b'F' => self.is_background = false,
            _ => return None,
        }
        Some(())
    }

    /// Adds a note or changes a setting. `None` if the command or its number is wrong.
    fn apply(&mut self, command: &Command, notes: &mut Vec<Note>) -> Option<()> {
        match command.letter {
            b'A'..=b'G' => {
                let semitones = semitones_above_c(command.letter)? + command.accidental;
                let pitch = self.octave * 12 + semitones + 1;
                let length = match command.number {
                    None | Some(0) => self.length,
                    Some(_) => command.number_in(LENGTHS)?,
                };
                notes.push(self.note(Some(pitch), length, command.dots));
            }
            b'N' => match command.number_in(0..=84)? {
                0 => notes.push(self.note(None, self.length, command.dots)),
                pitch => notes.push(self.note(Some(pitch), self.length, command.dots)),
            },
            b'P' if command.number == Some(0) => {}
            b'P' => notes.push(self.note(None, command.number_in(LENGTHS)?, command.dots)),
            b'O' => self.octave = command.number_in(0..=HIGHEST_OCTAVE)?,
            b'L' => self.length = command.number_in(LENGTHS)?,
            b'T' => self.tempo = command.number_in(32..=255)?,
            b'>' => self.octave = (self.octave + 1).min(HIGHEST_OCTAVE),
            b'<' => self.octave = (self.octave - 1).max(0),
            b';' => {}
            _ => return None,
        }
        Some(())
    }

    /// A note at a pitch, or without one a rest.
    fn note(&self, pitch: Option<i32>, length: i32, dots: usize) -> Note {
        let undotted_seconds = 240.0 / (self.tempo * length) as f32;
        let time = Duration::from_secs_f32(undotted_seconds * 1.5f32.powi(dots as i32));
        let tone = pitch.map(|pitch| Tone {
            hertz: 440.0 * ((pitch - CONCERT_A) as f32 / 12.0).exp2(),
            length: time.mul_f32(self.articulation),
        });
        Note { tone, duration: time }
    }
}

/// A letter and what may follow it, as in `C#8.`.
struct Command {
    letter: u8,
    /// 1 for a sharp, -1 for a flat, or 0.
    accidental: i32,
    number: Option<i32>,
    dots: usize,
}

impl Command {
    fn scan(letter: u8, characters: &mut Peekable<impl Iterator<Item = u8>>) -> Self {
        let accidental = match characters.next_if(|c| b"#+-".contains(c)) {
            Some(b'-') => -1,
            Some(_) => 1,
            None => 0,
        };
        let mut number: Option<i32> = None;
        while let Some(digit) = characters.next_if(u8::is_ascii_digit) {
            let longer = number.unwrap_or(0) * 10 + i32::from(digit - b'0');
            number = Some(longer.min(NUMBER_CAP));
        }
        let mut dots = 0;
        while dots < MOST_DOTS && characters.next_if_eq(&b'.').is_some() {
            dots += 1;
        }
        Self { letter, accidental, number, dots }
    }

    fn number_in(&self, range: RangeInclusive<i32>) -> Option<i32> {
        self.number.filter(|number| range.contains(number))
    }
}

/// Skips the name of a variable, and the semicolon that ends it.
fn skip_variable(characters: &mut impl Iterator<Item = u8>) {
    while characters.next().is_some_and(|c| c != b';') {}
}

fn semitones_above_c(letter: u8) -> Option<i32> {
    match letter {
        b'C' => Some(0),
        b'D' => Some(2),
        b'E' => Some(4),
        b'F' => Some(5),
        b'G' => Some(7),
        b'A' => Some(9),
        b'B' => Some(11),
        _ => None,
    }
}
