//! OCR text as a source of print.

mod confusions;
mod quality;

use confusions::{Confusions, Text, plain};
use quality::{Trust, trust_in};

use super::print::{Cell, Guess, Row, STRAY_CHARACTER};
use super::reader::{dialects_of, likeliest_machine};
use super::{Clues, Lesson, Recovered, Source, recover};
use crate::catalog::Choice;
use crate::diagnostic::Finding;
use crate::listing::{decode, latin1, rows, unwrap};
use crate::repair::Cost;

/// The most OCR text in a file, in bytes. A long article with its listing has 100 KB.
const MAX_MENDED_BYTES: usize = 500 << 10;
/// The longest row of it, in characters. A wide page in columns has 300.
const MAX_MENDED_ROW_CHARS: usize = 2000;
/// A mark that stands alone is mostly dirt.
const LONE_MARK: Cost = 2.0;

/// Finds the listing in a file of OCR text.
pub fn mend(name: &str, bytes: &[u8], clues: Clues) -> Result<Recovered, Finding> {
    let refusal = |cause: &str| Finding::error(format!("cannot read {name}: {cause}"));
    let text = decode(bytes, latin1).map_err(|why| refusal(&why.to_string()))?;
    if bytes.len() > MAX_MENDED_BYTES {
        let cause = format!("it is larger than {} KB", MAX_MENDED_BYTES >> 10);
        return Err(refusal(&cause).hint("cut out the article that has the listing"));
    }
    // An archive shows its text as a web page.
    let text = unwrap(&text, clues.choice.model_or_default().language).text;
    if let Some((row, _)) = rows(&text).find(|(_, row)| row.chars().count() > MAX_MENDED_ROW_CHARS)
    {
        let cause = format!("row {row} has more than {MAX_MENDED_ROW_CHARS} characters");
        return Err(refusal(&cause).hint("the text must keep the rows of the page"));
    }
    let untrusted = OcrText::new(&text, std::iter::repeat(Trust::Little(0.0)));
    let machine = likeliest_machine(&untrusted, clues.choice);
    let trust = trust_in(&text, &dialects_of(machine, clues.choice));
    let clues = Clues { choice: Choice { machine: Some(machine), ..clues.choice }, ..clues };
    let hint = "its lines must have their numbers; a picture of the page may do better, with scan";
    recover(&mut OcrText::new(&text, trust.into_iter()), clues)
        .ok_or_else(|| refusal("no listing was found in it").hint(hint))
}

struct TextRow {
    page: usize,
    y: usize,
    ids: std::ops::Range<usize>,
    trust: Trust,
}

struct OcrText {
    rows: Vec<TextRow>,
    /// Those of all the rows. The id of a cell is its place here.
    characters: Vec<char>,
    confusions: Confusions,
}

impl OcrText {
    fn new(text: &str, trust: impl Iterator<Item = Trust>) -> Self {
        let mut characters: Vec<char> = Vec::new();
        let mut rows: Vec<TextRow> = Vec::new();
        let mut page: usize = 0;
        for (y, (row, trust)) in text.lines().zip(trust).enumerate() {
            page += row.matches('\x0c').count();
            let start = characters.len();
            let row = row.trim_start_matches('\x0c').trim_end().chars();
            characters.extend(row.map(|c| if trust == Trust::Whole { c } else { plain(c) }));
            rows.push(TextRow { page, y, ids: start..characters.len(), trust });
        }
        Self { rows, characters, confusions: Confusions::new() }
    }

    fn cells(&self, row: &TextRow) -> Vec<Cell> {
        let characters = self.characters.get(row.ids.clone()).unwrap_or_default();
        let number_length =
            characters.iter().take_while(|c| c.is_ascii_digit() || **c == ' ').count();
        let mut cells: Vec<Cell> = Vec::new();
        for (x, &character) in characters.iter().enumerate() {
            let before = x.checked_sub(1).and_then(|before| characters.get(before));
            let next = characters.get(x + 1).copied();
            let caution = match row.trust {
                Trust::Whole => None,
                Trust::Number if x < number_length => None,
                Trust::Number => Some(4.0),
                // That a line parses says nothing for its number.
                Trust::Little(_) if x < number_length => Some(0.0),
                Trust::Little(caution) => Some(caution),
            };
            let is_alone = before.is_none_or(|&c| c == ' ') && next.is_none_or(|c| c == ' ');
            cells.push(Cell {
                id: Some(row.ids.start + x),
                x: x as f32,
                y: row.y as f32,
                guesses: match caution {
                    Some(caution) => self.confusions.guesses(character, next, caution),
                    None => vec![Guess::new(character, 0.0)],
                },
                unlisted: caution
                    .map_or(Cost::INFINITY, |caution| Confusions::unlisted() + caution),
                stray: match row.trust {
                    _ if character == ' ' => 0.0,
                    Trust::Whole | Trust::Number => 100.0,
                    Trust::Little(_) if is_alone && ".,'`_~|°·".contains(character) => LONE_MARK,
                    Trust::Little(_) => STRAY_CHARACTER,
                },
            });
        }
        cells
    }
}

impl Source for OcrText {
    fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for row in self.rows.iter().filter(|row| !row.ids.is_empty()) {
            let is_certain = !matches!(row.trust, Trust::Little(_));
            rows.push(
                Row { page: row.page, is_certain, ..Row::default() }.with_cells(&self.cells(row)),
            );
        }
        rows
    }

    fn learn(&mut self, lessons: &[Lesson]) {
        let at = |id: usize| self.characters.get(id).copied();
        let is_suspect = |id: usize| {
            let row = self.rows.get(self.rows.partition_point(|row| row.ids.end <= id));
            row.is_some_and(|row| row.trust == Trust::Little(0.0))
        };
        // A change to a line that parsed may only be the model's taste, which must not grow.
        let mut pairs: Vec<(Text, Text)> = Vec::new();
        for &Lesson { id, guess, is_in_number } in lessons {
            let written = [at(id), if guess.takes_next { at(id + 1) } else { None }];
            if written == guess.text || is_in_number || is_suspect(id) {
                pairs.push((written, guess.text));
            }
        }
        self.confusions.learn(pairs.into_iter());
    }

    fn is_exact(&self) -> bool {
        false
    }
}
