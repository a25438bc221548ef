//! How likely OCR is to write one thing for another: at first by their looks, and then by what it
//! is seen to do on the page.

use std::collections::BTreeMap;

use crate::listing::straightened;
use crate::repair::Cost;
use crate::repair::ocr::Guess;

const LOOKALIKES: &str = include_str!("lookalikes.txt");
/// The chance that a character is written as something, on a page of poor OCR.
const OFTEN: f32 = 0.01;
const SOMETIMES: f32 = 0.001;
const ANYHOW: f32 = 0.000_03;
/// Small letters that differ from their capitals only in size.
const SHRUNKEN_CAPITALS: &str = "cosuvwxzpky";
/// What OCR makes of dirt, and what it most often loses.
const SPECKS: &str = ".,'`‘’-_~:;|°·*";
const EASILY_LOST: &str = "\")0(;=";
/// The looks of a character count for as much as seeing it this many times on the page.
const WEIGHT_OF_LOOKS: f32 = 25.0;
/// The share of the caution that is left for a change which the page is known to need.
const KNOWN_HABIT: f32 = 0.25;

/// One or two characters, or none.
pub type Text = [Option<char>; 2];

fn text(characters: &str) -> Text {
    let mut characters = characters.chars();
    [characters.next(), characters.next()]
}

pub struct Confusions {
    /// For what is written, the chance of each thing that may be meant, by their looks.
    by_looks: BTreeMap<Text, Vec<(Text, f32)>>,
    /// For what is written, how often each thing was found to be meant.
    on_page: BTreeMap<Text, BTreeMap<Text, f32>>,
    /// How often each character was meant. `None` counts them all.
    totals: BTreeMap<Option<char>, f32>,
}

impl Confusions {
    pub fn new() -> Self {
        let mut by_looks: BTreeMap<Text, Vec<(Text, f32)>> = BTreeMap::new();
        for row in LOOKALIKES.lines().filter(|row| row.contains('¦')) {
            let mut parts = row.split('¦');
            let meant = text(parts.next().unwrap_or_default().trim());
            for (written, chance) in parts.zip([OFTEN, SOMETIMES]) {
                for written in written.split_whitespace().map(text).filter(|&it| it != meant) {
                    by_looks.entry(written).or_default().push((meant, chance));
                }
            }
        }
        Self { by_looks, on_page: BTreeMap::new(), totals: BTreeMap::new() }
    }

    /// Forgets the page, and learns it anew from what was written and what was meant.
    pub fn learn(&mut self, pairs: impl Iterator<Item = (Text, Text)>) {
        self.on_page.clear();
        self.totals.clear();
        for (written, meant) in pairs {
            *self.on_page.entry(written).or_default().entry(meant).or_default() += 1.0;
            *self.totals.entry(None).or_default() += 1.0;
            for character in meant.into_iter().flatten() {
                *self.totals.entry(Some(character)).or_default() += 1.0;
            }
        }
    }

    /// What a character may stand for, alone or with the next, and how likely each is. A change
    /// costs `caution` more, or a little more if the page is known to need it.
    pub fn guesses(&self, written: char, next: Option<char>, caution: Cost) -> Vec<Guess> {
        let mut guesses: Vec<Guess> = Vec::new();
        let alone: Text = [Some(written), None];
        for (meant, by_looks) in self.meanings(alone) {
            let cost =
                self.cost(alone, meant, by_looks, if meant == alone { 0.0 } else { caution });
            guesses.push(Guess { text: meant, takes_next: false, cost });
        }
        let pair: Text = [Some(written), next];
        for &(meant, by_looks) in
            self.by_looks.get(&pair).into_iter().flatten().filter(|_| next.is_some())
        {
            guesses.push(Guess {
                text: meant,
                takes_next: true,
                cost: self.cost(pair, meant, by_looks, caution),
            });
        }
        // What is written stays first, since the layout of the page goes by it.
        if let Some((_, others)) = guesses.split_first_mut() {
            others.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        }
        guesses
    }

    /// The cost of a character's being one that it does not look like.
    pub fn unlisted() -> Cost {
        -ANYHOW.ln()
    }

    /// All that one character may stand for, itself first, with the chance of each by its looks.
    fn meanings(&self, written: Text) -> Vec<(Text, f32)> {
        let [Some(character), _] = written else { return Vec::new() };
        let mut meanings: Vec<(Text, f32)> = vec![(written, 0.9)];
        if character.is_ascii_lowercase() {
            let chance = if SHRUNKEN_CAPITALS.contains(character) { OFTEN } else { SOMETIMES };
            meanings.push(([Some(character.to_ascii_uppercase()), None], chance));
        }
        meanings.extend(self.by_looks.get(&written).into_iter().flatten());
        let added = if SPECKS.contains(character) || character == ' ' { 0.000_4 } else { 0.000_05 };
        meanings.push(([None, None], added));
        if character != ' ' {
            meanings
                .extend(EASILY_LOST.chars().map(|lost| ([Some(character), Some(lost)], SOMETIMES)));
            if SPECKS.contains(character) {
                meanings.push(([Some(' '), None], 0.000_1));
            }
        }
        let seen = self.on_page.get(&written).into_iter().flatten();
        meanings.extend(seen.filter(|&(_, &count)| count > 2.0).map(|(&meant, _)| (meant, ANYHOW)));

        let mut distinct: Vec<(Text, f32)> = Vec::new();
        for (meant, chance) in meanings {
            if distinct.iter().all(|(known, _)| *known != meant) {
                distinct.push((meant, chance));
            }
        }
        distinct
    }

    fn cost(&self, written: Text, meant: Text, by_looks: f32, caution: Cost) -> Cost {
        let by_looks = by_looks * (-caution).exp();
        let seen = self.on_page.get(&written).and_then(|counts| counts.get(&meant));
        // A change that was made only once must not vouch for itself.
        let count = (seen.copied().unwrap_or(0.0) - f32::from(written != meant)).max(0.0);
        let total = self.totals.get(&meant[1].or(meant[0])).copied().unwrap_or(0.0);
        -((count + WEIGHT_OF_LOOKS * by_looks) / (total + WEIGHT_OF_LOOKS)).min(1.0).ln()
            + caution * KNOWN_HABIT
    }
}

/// A character as a listing would have it. OCR curls quotes and lengthens dashes as it likes.
pub fn plain(character: char) -> char {
    straightened(character).unwrap_or(if character == '\t' { ' ' } else { character })
}
