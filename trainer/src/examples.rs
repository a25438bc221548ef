//! Makes the examples: a few rows of random characters are printed, worn, and cut into windows.

use crate::alphabet::{JUNK, WRAP_MARK, alphabet};
use crate::dice::Dice;
use crate::fonts::{Font, Kind};
use crate::paper::{Paper, Point};
use crate::press::{CAPITAL_HEIGHT, Press};
use crate::wear::{scan, soil, wear_ink};
use crate::window::{Frame, cut_window};

const COLUMNS: usize = 10;
const ROWS: usize = 3;

/// Characters that turn up more often than the rest: those that listings are full of, and those
/// that are easily taken for one another.
const FAVOURED: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
    000OO11I8B5SMNHW\"\"\"$$(())**++,,,--...::;;<<==>>/!?'               ";

/// Windows, one after another, and the place in the alphabet of what each holds.
#[derive(Default)]
pub struct Examples {
    pub windows: Vec<f32>,
    pub labels: Vec<usize>,
}

pub struct Printer<'a> {
    /// The fonts of each kind. A kind comes as often as it is listed.
    fonts: Vec<Vec<&'a Font>>,
    alphabet: Vec<char>,
    characters: Vec<char>,
}

impl<'a> Printer<'a> {
    pub fn new(fonts: &'a [Font]) -> Self {
        let kinds = [Kind::Print, Kind::Print, Kind::Matrix, Kind::Matrix, Kind::Screen];
        let of_kind = |kind: Kind| fonts.iter().filter(|font| font.kind == kind).collect();
        let alphabet = alphabet();
        let characters = alphabet.iter().copied().chain(FAVOURED.chars()).chain([JUNK; 3]);
        Self {
            fonts: kinds.map(of_kind).into(),
            characters: characters.filter(|&character| character != WRAP_MARK).collect(),
            alphabet,
        }
    }

    /// At least `count` examples.
    pub fn examples(&self, count: usize, dice: &mut Dice) -> Examples {
        let mut examples = Examples::default();
        while examples.labels.len() < count {
            self.add_scrap(&mut examples, dice);
        }
        examples
    }

    fn add_scrap(&self, examples: &mut Examples, dice: &mut Dice) {
        let of_kind = dice.pick(&self.fonts);
        let font = *dice.pick(of_kind);
        let press = Press::new(font, dice);
        let (mut paper, cells) = self.print_scrap(&press, dice);
        if dice.chance(if font.kind == Kind::Screen { 0.1 } else { 0.85 }) {
            wear_ink(&mut paper, dice);
        }
        let blanks = cells.iter().filter(|(character, _)| *character == ' ');
        soil(&mut paper, &blanks.map(|&(_, place)| place).collect::<Vec<Point>>(), dice);
        let (scanned, scale) = scan(&paper, dice);
        let ink = scanned.to_plane();

        // The reader's idea of the grid is never quite right.
        let capital_height = CAPITAL_HEIGHT * (1.02 + dice.wobble(0.2));
        let shift = (dice.wobble(0.2), dice.wobble(0.14));
        for (index, &(mut character, (x, y))) in cells.iter().enumerate() {
            let mut across = shift.0 + dice.wobble(0.14);
            let mut down = shift.1 + dice.wobble(0.12);
            let is_large =
                |index: usize| cells.get(index).is_some_and(|(c, _)| c.is_alphanumeric());
            if is_large(index) && dice.chance(0.05) {
                if is_large(index + 1) && index % COLUMNS + 1 < COLUMNS {
                    across = dice.between(0.42, 0.58);
                } else {
                    down = dice.between(0.55, 0.8) * dice.pick(&[-1.0, 1.0]);
                }
                character = JUNK;
            }
            let frame = Frame {
                x: (x + across * press.pitch) * scale,
                y: (y + down * CAPITAL_HEIGHT) * scale,
                pitch: press.pitch * scale,
                capital_height: capital_height * scale,
            };
            cut_window(&ink, frame, &mut examples.windows);
            examples.labels.extend(self.alphabet.iter().position(|&known| known == character));
        }
    }

    /// A scrap of print, with the character and the place of each of its cells.
    fn print_scrap(&self, press: &Press<'_>, dice: &mut Dice) -> (Paper, Vec<(char, Point)>) {
        let leading = CAPITAL_HEIGHT * dice.between(1.1, 2.2).min(1.9);
        let width = press.pitch * (COLUMNS + 2) as f32;
        let height = leading * (ROWS - 1) as f32 + 2.4 * CAPITAL_HEIGHT;
        let mut paper = Paper::blank(width as usize, height as usize);
        let mut cells: Vec<(char, Point)> = Vec::new();
        for row in 0..ROWS {
            let place = |column: usize| {
                ((column as f32 + 1.5) * press.pitch, row as f32 * leading + 1.6 * CAPITAL_HEIGHT)
            };
            let is_carried_on = dice.chance(0.015);
            if is_carried_on {
                press.print_wrap_mark(&mut paper, place(2), dice);
                cells.extend([(WRAP_MARK, place(0)), (WRAP_MARK, place(1))]);
            }
            let mut previous = ' ';
            for column in if is_carried_on { 2 } else { 0 }..COLUMNS {
                // Rules and banners are runs of one character.
                let is_repeated = " -=*._#".contains(previous) && dice.chance(0.25);
                let mut character =
                    if is_repeated { previous } else { *dice.pick(&self.characters) };
                while !press.can_print(character) {
                    character = *dice.pick(&self.characters);
                }
                press.print(&mut paper, character, place(column), dice);
                cells.push((character, place(column)));
                previous = character;
            }
        }
        (paper, cells)
    }
}
