//! The sheets as a source of print: what each cell may hold, by the network and by the votes.

use super::alphabet::{JUNK, SPACE_MARK, WRAP_MARK, alphabet};
use super::layout::Spot;
use super::sheet::Sheet;
use crate::repair::{Cell, Cost, Guess, Lesson, MARKED_SPACE, Row, STRAY_CHARACTER, Source};
use crate::sorting::SharedSort;

/// How much more the look of a glyph counts than the model of lines, which knows few listings.
const WEIGHT: Cost = 1.8;
/// The network's own opinion counts as this many votes of perfect likenesses.
const OWN_VOTES: f32 = 4.0;
const GUESSES: usize = 10;
const LEAST_CHANCE: f32 = 0.000_000_2;
/// The cost of a mark that stands alone being dirt.
const SPECK: Cost = 2.0;

pub struct Print<'a> {
    sheets: &'a [Sheet],
    alphabet: Vec<char>,
    /// How each glyph of each sheet was last read, as a place in the alphabet.
    labels: Vec<Vec<Option<usize>>>,
}

/// The sheet and the spot that have an id. Ids count through the spots of all the sheets.
pub fn spot_of(sheets: &[Sheet], mut id: usize) -> Option<(usize, &(Spot, Option<usize>))> {
    for (page, sheet) in sheets.iter().enumerate() {
        match sheet.spots.get(id) {
            Some(spot) => return Some((page, spot)),
            None => id -= sheet.spots.len(),
        }
    }
    None
}

impl<'a> Print<'a> {
    pub fn new(sheets: &'a [Sheet]) -> Self {
        Self { sheets, alphabet: alphabet(), labels: Vec::new() }
    }

    /// Each character that a glyph may be, with its chance, the likeliest first.
    fn chances(&self, page: usize, sheet: &Sheet, glyph: usize) -> Vec<(char, f32)> {
        let mut votes: Vec<f32> = (&sheet.chances.row(glyph) * OWN_VOTES).to_vec();
        for &(other, weight) in sheet.likenesses.get(glyph).into_iter().flatten() {
            let label = self.labels.get(page).and_then(|labels| *labels.get(other)?);
            if let Some(vote) = label.and_then(|label| votes.get_mut(label)) {
                *vote += weight;
            }
        }
        let total: f32 = votes.iter().sum();
        let chances =
            self.alphabet.iter().zip(votes).map(|(&character, votes)| (character, votes / total));
        let mut chances: Vec<(char, f32)> =
            chances.filter(|&(_, chance)| chance > LEAST_CHANCE).collect();
        chances.sort_by_number(|item| -item.1);
        chances
    }

    fn row(
        &self,
        page: usize,
        sheet: &Sheet,
        spots: &[(Spot, Option<usize>)],
        first_id: usize,
    ) -> Row {
        let all_chances: Vec<Vec<(char, f32)>> = spots
            .iter()
            .map(|(_, glyph)| {
                glyph.map_or(vec![(' ', 1.0)], |glyph| self.chances(page, sheet, glyph))
            })
            .collect();
        let likeliest: Vec<char> = all_chances
            .iter()
            .map(|chances| chances.first().map_or(' ', |first| first.0))
            .collect();
        let mut cells: Vec<Cell> = Vec::new();
        for (index, ((spot, _), chances)) in spots.iter().zip(&all_chances).enumerate() {
            let mut cell = cell(first_id + index, spot, chances);
            let is_gap = |index: Option<usize>| {
                index.and_then(|index| likeliest.get(index)).is_none_or(|&c| c == ' ')
            };
            if ".,'`".contains(cell.likeliest())
                && is_gap(index.checked_sub(1))
                && is_gap(Some(index + 1))
            {
                cell.stray = cell.stray.min(SPECK);
            }
            cells.push(cell);
        }
        disown_other_print(&mut cells, &all_chances);
        let has_wrap_mark =
            likeliest.iter().filter(|&&c| c != ' ').take(2).any(|&c| c == WRAP_MARK);
        Row { page, has_wrap_mark, ..Row::default() }.with_cells(&cells)
    }
}

fn cell(id: usize, spot: &Spot, chances: &[(char, f32)]) -> Cell {
    let cost = |chance: f32| -WEIGHT * chance.max(LEAST_CHANCE).ln();
    let chance_of = |characters: &[char]| -> f32 {
        chances
            .iter()
            .filter(|(character, _)| characters.contains(character))
            .map(|&(_, chance)| chance)
            .sum()
    };
    let mut guesses: Vec<Guess> = Vec::new();
    for &(character, chance) in
        chances.iter().filter(|(c, _)| ![' ', JUNK, WRAP_MARK].contains(c)).take(GUESSES)
    {
        // A heavy asterisk looks like a star in the margin.
        let chance = if character == '*' { chance + 0.1 * chance_of(&[JUNK]) } else { chance };
        guesses.push(Guess::new(
            if character == SPACE_MARK { MARKED_SPACE } else { character },
            cost(chance),
        ));
    }
    // Within a line, a blot is more likely a character than a space.
    let as_blank = chance_of(&[' ', WRAP_MARK]) + 0.02 * chance_of(&[JUNK]);
    if as_blank > LEAST_CHANCE {
        guesses.push(Guess::new(' ', cost(as_blank)));
    }
    guesses.sort_by_number(|item| item.cost);
    let least = guesses.first().map_or(0.0, |guess| guess.cost);
    let as_nothing = cost(chance_of(&[' ', JUNK, WRAP_MARK, SPACE_MARK]));
    Cell {
        id: Some(id),
        x: spot.x,
        y: spot.y,
        guesses,
        unlisted: if spot.is_inked { cost(0.0) } else { Cost::INFINITY },
        stray: as_nothing.min(least + STRAY_CHARACTER),
    }
}

/// Makes it cheap to leave out a phrase that is not on the grid: typeset prose, or a drawing.
fn disown_other_print(cells: &mut [Cell], chances: &[Vec<(char, f32)>]) {
    let mut start: usize = 0;
    while start < cells.len() {
        let rest = cells.get(start..).unwrap_or_default();
        let length = rest
            .array_windows()
            .position(|[a, b]| a.is_blank() && b.is_blank())
            .map_or(rest.len(), |gap| gap + 1);
        let phrase = chances.iter().skip(start).take(length);
        let marks: Vec<&Vec<(char, f32)>> =
            phrase.filter(|chances| chances.first().is_some_and(|first| first.0 != ' ')).collect();
        let junk: f32 = marks
            .iter()
            .flat_map(|chances| chances.iter())
            .filter(|(c, _)| *c == JUNK)
            .map(|&(_, chance)| chance)
            .sum();
        if marks.len() >= 4 && junk > 0.25 * marks.len() as f32 + 0.5 {
            for cell in cells.iter_mut().skip(start).take(length) {
                cell.stray = cell.stray.min(1.0);
            }
        }
        start += length;
    }
}

impl Source for Print<'_> {
    fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        let mut first_id: usize = 0;
        for (page, sheet) in self.sheets.iter().enumerate() {
            for row in &sheet.rows {
                let spots = sheet.spots.get(row.clone()).unwrap_or_default();
                rows.push(self.row(page, sheet, spots, first_id + row.start));
            }
            first_id += sheet.spots.len();
        }
        rows.retain(|row| !row.cells.is_empty());
        rows
    }

    fn learn(&mut self, lessons: &[Lesson]) {
        self.labels = self.sheets.iter().map(|sheet| vec![None; sheet.likenesses.len()]).collect();
        for lesson in lessons {
            if let Some((page, (_, glyph))) = spot_of(self.sheets, lesson.id)
                && let Some(label) =
                    glyph.and_then(|glyph| self.labels.get_mut(page)?.get_mut(glyph))
            {
                *label =
                    self.alphabet.iter().position(|&known| Some(known) == lesson.guess.single());
            }
        }
    }

    fn is_exact(&self) -> bool {
        true
    }
}
