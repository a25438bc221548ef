//! The music language of PLAY.

use std::time::Duration;

use super::speaker::Note;
use crate::basic::dialects::gw::errors::illegal;
use crate::basic::dialects::gw::macros::Commands;
use crate::basic::fault::Fault;
use crate::machine::Tone;

/// Each dot makes a note half as long again. No more than this many count.
const MOST_DOTS: usize = 10;
/// The pitch of 440 Hz. Pitches count semitones, from 1 for the C of octave 0.
const CONCERT_A: i32 = 34;
const HIGHEST_OCTAVE: i32 = 6;
const HIGHEST_PITCH: i32 = 84;
const SHORTEST_LENGTH: i32 = 64;
/// In semitones above C.
const BLACK_KEYS: [i32; 5] = [1, 3, 6, 8, 10];

// The share of a note's time for which it sounds, after MN, ML and MS.
const NORMAL: f32 = 0.875;
const LEGATO: f32 = 1.0;
const STACCATO: f32 = 0.75;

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
    /// The notes of a string.
    pub fn parse(&mut self, commands: &mut Commands<'_, '_>) -> Result<Vec<Note>, Fault> {
        let mut notes: Vec<Note> = Vec::new();
        loop {
            commands.eat(b';');
            let Some(letter) = commands.next() else { return Ok(notes) };
            match letter {
                b'N' => {
                    let pitch = commands.number_for("N", 0, HIGHEST_PITCH)?;
                    let pitch = if pitch == 0 { None } else { Some(pitch) };
                    notes.push(self.note(pitch, self.length, dots(commands)));
                }
                b'P' => match commands.number_for("P", 0, SHORTEST_LENGTH)? {
                    0 => {}
                    length => notes.push(self.note(None, length, dots(commands))),
                },
                b'O' => self.octave = commands.number_for("O", 0, HIGHEST_OCTAVE)?,
                b'L' => self.length = commands.number_for("L", 1, SHORTEST_LENGTH)?,
                b'T' => self.tempo = commands.number_for("T", 32, 255)?,
                b'>' => self.octave = (self.octave + 1).min(HIGHEST_OCTAVE),
                b'<' => self.octave = (self.octave - 1).max(0),
                b'M' => self.set_mode(commands)?,
                b'X' => commands.include()?,
                _ => notes.push(self.named_note(letter, commands)?),
            }
        }
    }

    /// Takes the letter after an M.
    fn set_mode(&mut self, commands: &mut Commands<'_, '_>) -> Result<(), Fault> {
        match commands.next_if(|letter| b"NLSBF".contains(&letter)) {
            Some(b'N') => self.articulation = NORMAL,
            Some(b'L') => self.articulation = LEGATO,
            Some(b'S') => self.articulation = STACCATO,
            Some(letter) => self.is_background = letter == b'B',
            None => return Err(commands.expected("N, L, S, B or F after M")),
        }
        Ok(())
    }

    /// A note that starts with a letter, as `C#8.` does.
    fn named_note(&self, letter: u8, commands: &mut Commands<'_, '_>) -> Result<Note, Fault> {
        let mut semitones = semitones_above_c(letter).ok_or_else(|| commands.unknown(letter))?;
        if let Some(accidental) = commands.next_if(|code| b"#+-".contains(&code)) {
            semitones += if accidental == b'-' { -1 } else { 1 };
            if !BLACK_KEYS.contains(&semitones) {
                let name = [letter, accidental].map(char::from).iter().collect::<String>();
                return Err(illegal(format!("PLAY has no {name}, since that is no black key")));
            }
        }
        let length = match commands.number()? {
            None | Some(0) => self.length,
            Some(length) => commands.in_range("a note", length, 1, SHORTEST_LENGTH)?,
        };
        Ok(self.note(Some(self.octave * 12 + semitones + 1), length, dots(commands)))
    }

    /// A note at a pitch, or without one a rest.
    fn note(&self, pitch: Option<i32>, length: i32, dots: usize) -> Note {
        let undotted_seconds = 240.0 / (self.tempo * length) as f32;
        let time = Duration::from_secs_f32(undotted_seconds * 1.5f32.powi(dots as i32));
        let tone = pitch.map(|pitch| Tone {
            waveform: None,
            hertz: 440.0 * ((pitch - CONCERT_A) as f32 / 12.0).exp2(),
            length: time.mul_f32(self.articulation),
        });
        Note { tone, duration: time }
    }
}

fn dots(commands: &mut Commands<'_, '_>) -> usize {
    let mut count = 0;
    while commands.eat(b'.') {
        count += 1;
    }
    count.min(MOST_DOTS)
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
