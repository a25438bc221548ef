//! The music language of PLAY.

use std::time::Duration;

use crate::machine::Tone;

/// Each dot makes a note half as long again.
const MOST_DOTS: usize = 10;
/// The note of 440 Hz, counted from 1 for the C of octave 0.
const CONCERT_A: i32 = 34;
const NOTES: [(u8, i32); 7] =
    [(b'C', 0), (b'D', 2), (b'E', 4), (b'F', 5), (b'G', 7), (b'A', 9), (b'B', 11)];

/// A time that passes, at the start of which a tone may sound.
pub type Note = (Option<Tone>, Duration);

/// What one PLAY leaves for the next.
pub struct Musician {
    octave: i32,
    /// 4 is a crotchet.
    length: i32,
    tempo: i32,
    /// The share of a note's time that it sounds.
    fill: f32,
    /// Whether the program goes on while the music plays.
    pub is_background: bool,
}

impl Default for Musician {
    fn default() -> Self {
        Self { octave: 4, length: 4, tempo: 120, fill: 0.875, is_background: false }
    }
}

impl Musician {
    /// `None` if the string is no music. What it takes from variables, with X or =, is left out.
    pub fn read(&mut self, music: &[u8]) -> Option<Vec<Note>> {
        let mut signs =
            music.iter().map(u8::to_ascii_uppercase).filter(|&sign| sign != b' ').peekable();
        let mut notes: Vec<Note> = Vec::new();
        while let Some(letter) = signs.next() {
            if letter == b'X' || signs.next_if_eq(&b'=').is_some() {
                signs.find(|&sign| sign == b';');
                continue;
            }
            if letter == b'M' {
                match signs.next()? {
                    b'N' => self.fill = 0.875,
                    b'L' => self.fill = 1.0,
                    b'S' => self.fill = 0.75,
                    mode @ (b'B' | b'F') => self.is_background = mode == b'B',
                    _ => return None,
                }
                continue;
            }
            let accidental = signs
                .next_if(|sign| b"#+-".contains(sign))
                .map_or(0, |sign| if sign == b'-' { -1 } else { 1 });
            let digits = std::iter::from_fn(|| signs.next_if(u8::is_ascii_digit));
            let number = digits
                .map(|digit| i32::from(digit - b'0'))
                .reduce(|number, digit| (number * 10 + digit).min(1000));
            let dots = std::iter::from_fn(|| signs.next_if_eq(&b'.')).take(MOST_DOTS).count();
            let within = |range: std::ops::RangeInclusive<i32>| {
                number.filter(|number| range.contains(number))
            };
            match (letter, NOTES.iter().find(|&&(name, _)| name == letter)) {
                (_, Some((_, semitones))) => {
                    let length =
                        if number.unwrap_or(0) == 0 { self.length } else { within(1..=64)? };
                    notes.push(self.note(
                        Some(self.octave * 12 + semitones + accidental + 1),
                        length,
                        dots,
                    ));
                }
                (b'N', _) => notes.push(self.note(
                    Some(within(0..=84)?).filter(|&pitch| pitch > 0),
                    self.length,
                    dots,
                )),
                (b'P', _) if number == Some(0) => {}
                (b'P', _) => notes.push(self.note(None, within(1..=64)?, dots)),
                (b'O', _) => self.octave = within(0..=6)?,
                (b'L', _) => self.length = within(1..=64)?,
                (b'T', _) => self.tempo = within(32..=255)?,
                (b'>', _) => self.octave = (self.octave + 1).min(6),
                (b'<', _) => self.octave = (self.octave - 1).max(0),
                (b';', _) => {}
                _ => return None,
            }
        }
        Some(notes)
    }

    fn note(&self, pitch: Option<i32>, length: i32, dots: usize) -> Note {
        let time = Duration::from_secs_f32(
            240.0 / (self.tempo * length) as f32 * 1.5f32.powi(dots as i32),
        );
        let tone = |pitch: i32| Tone {
            hertz: 440.0 * ((pitch - CONCERT_A) as f32 / 12.0).exp2(),
            length: time.mul_f32(self.fill),
        };
        (pitch.map(tone), time)
    }
}
