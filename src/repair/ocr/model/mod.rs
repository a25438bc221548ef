//! How likely each character of a line is, after those before it.
//!
//! Code is forecast from samples of the machine's language, and strings and remarks from samples
//! of English. The lines of the page itself are mixed in as they are read.

mod context;
mod ngrams;
mod phrases;
mod tally;

use std::sync::LazyLock;

pub use context::{Context, Mode};
use ngrams::{Chances, END, SYMBOLS, Symbol, plain_character, symbol};
use phrases::Phrases;
use tally::{Tally, merged};

use crate::machine::{Language, Topic};
use crate::repair::Cost;

const PROSE: &str = include_str!("prose.txt");
const WORDS: &str = include_str!("words.txt");
/// How many bytes of samples are made for each byte of a grammar.
const SAMPLES_PER_BYTE: usize = 40;
const FEWEST_SAMPLE_BYTES: usize = 100_000;
/// The share of a forecast that comes from the page, once some of it has been read.
const PAGE_SHARE: f32 = 0.3;
/// The chance that is left for any character anywhere.
const LEAST_CHANCE: f32 = 0.000_03;
/// The cost of a bracket or a quote that has no partner.
const UNPAIRED: Cost = 6.0;
/// The extra cost of a sign beyond ASCII in a string. Few printers had any.
const ODD_SIGN: Cost = 6.0;
/// The cost of each space after the first, in code.
const WIDE_GAP: Cost = 0.4;

static ENGLISH: LazyLock<Tally> = LazyLock::new(|| {
    let mut tally = Tally::of_samples();
    let start = Context { mode: Mode::Remark, ..Context::START };
    let mut phrases = Phrases::parse(PROSE);
    phrases.define("word", common_words());
    for _ in 0..10_000 {
        tally.count(start, &phrases.line(), &[], 1);
    }
    for row in word_rows() {
        tally.count(start, row, &[], 1);
    }
    tally
});

fn word_rows() -> impl Iterator<Item = &'static str> {
    WORDS.lines().filter(|row| !row.starts_with('#'))
}

/// The words before the list's first blank row. Short ones come several times, as they do in use.
fn common_words() -> Vec<&'static str> {
    let rows = word_rows().skip_while(|row| row.is_empty()).take_while(|row| !row.is_empty());
    let copies = |word: &str| 9_usize.saturating_sub(word.len()).max(1);
    rows.flat_map(str::split_whitespace)
        .flat_map(|word| std::iter::repeat_n(word, copies(word)))
        .collect()
}

pub struct LineModel {
    remark_words: Vec<Vec<Symbol>>,
    samples: Tally,
    page: Tally,
    page_lines: i32,
}

impl LineModel {
    /// `dialects` are the languages of one machine.
    pub fn new(dialects: &[&dyn Language]) -> Self {
        let grammar = dialects.first().map_or("", |language| language.phrases());
        let topics: Vec<Topic> = dialects.iter().flat_map(|language| language.topics()).collect();
        let examples = topics.iter().flat_map(|topic| topic.example.lines());
        let mut phrases = Phrases::parse(grammar);
        phrases.define("word", common_words());
        phrases.define("topic", topics.iter().map(|topic| topic.name).collect());
        phrases.define(
            "example",
            examples.filter(|row| row.starts_with(char::is_alphabetic)).collect(),
        );

        let remarks = phrases.alternatives("remark").iter();
        let remark_words: Vec<Vec<Symbol>> =
            remarks.map(|word| word.chars().map(symbol).collect()).collect();
        let mut samples = Tally::of_samples();
        let mut bytes: usize = 0;
        for count in 0.. {
            if bytes >= FEWEST_SAMPLE_BYTES.max(grammar.len() * SAMPLES_PER_BYTE) {
                break;
            }
            let line = spaced(&phrases.line(), count);
            samples.count(Context::START, &line, &remark_words, 1);
            bytes += line.len() + 1;
        }
        Self { remark_words, samples, page: Tally::default(), page_lines: 0 }
    }

    /// Learns from a line of the page, or with -1 forgets it.
    pub fn learn(&mut self, line: &str, times: i32) {
        self.page.count(Context::START, line, &self.remark_words, times);
        self.page_lines += times;
    }

    pub fn forecast(&self, context: Context) -> Forecast<'_> {
        let (samples, page) = match context.mode {
            Mode::Code => (&self.samples.code, &self.page.code),
            Mode::Quoted | Mode::Remark => (&ENGLISH.prose, &self.page.prose),
        };
        Forecast {
            model: self,
            context,
            from_samples: samples.forecast(context.history().map(merged)),
            from_page: if self.page_lines > 0 {
                Some(page.forecast(context.history()))
            } else {
                None
            },
        }
    }
}

/// A sample as it is, or now and then without spaces, or with spaces around every sign.
fn spaced(line: &str, count: usize) -> String {
    match count % 10 {
        0 => line.replace(' ', ""),
        1 => {
            let is_sign = |c: char| "=+-*/<>:;,".contains(c);
            line.chars().map(|c| if is_sign(c) { format!(" {c} ") } else { c.into() }).collect()
        }
        _ => line.to_owned(),
    }
}

/// What may come next at one place in a line.
pub struct Forecast<'a> {
    model: &'a LineModel,
    context: Context,
    from_samples: Chances,
    from_page: Option<Chances>,
}

impl Forecast<'_> {
    /// The cost of a character here, and the context after it.
    pub fn step(&self, character: char) -> (Cost, Context) {
        let context = self.context;
        let next = context.then(character, &self.model.remark_words);
        if context.mode == Mode::Code && character == ' ' {
            return (if context.is_after_gap { WIDE_GAP } else { 0.0 }, next);
        }
        let own = if context.is_closed_by(character) { END } else { symbol(character) };
        let mut chance = self.chance(own);
        if character.is_ascii_alphabetic() {
            let odds = self.model.page.small_letters(context);
            let small = odds.chance(context.case.chance_of_small(), 20.0).clamp(0.001, 0.99);
            chance *= if character.is_ascii_lowercase() { small } else { 1.0 - small };
        }
        let mut cost: Cost =
            if character.is_ascii() || context.mode == Mode::Code { 0.0 } else { ODD_SIGN };
        if context.mode == Mode::Code {
            let usual = self.model.samples.gaps(context.code.last(), own).chance(0.3, 2.0);
            let gap = self.model.page.gaps(context.code.last(), own).chance(usual, 6.0);
            let gap = gap.clamp(0.02, 0.95);
            chance *= if context.is_after_gap { gap } else { 1.0 - gap };
            if character == ')' && context.open_brackets == 0 {
                cost = UNPAIRED;
            }
        }
        (cost - chance.ln(), next)
    }

    /// The cost of the line's ending here.
    pub fn end(&self) -> Cost {
        let unpaired = self.context.open_brackets + u8::from(self.context.mode == Mode::Quoted);
        f32::from(unpaired) * UNPAIRED - self.chance(END).ln()
    }

    /// The character that is likelier than all others together, if there is one.
    pub fn favourite(&self) -> Option<char> {
        let (favourite, _) = (0..).zip(self.from_samples).find(|&(_, chance)| chance > 0.5)?;
        plain_character(favourite).filter(char::is_ascii_alphabetic)
    }

    fn chance(&self, symbol: Symbol) -> f32 {
        let of = |chances: &[f32; SYMBOLS], symbol: Symbol| {
            chances.get(usize::from(symbol)).copied().unwrap_or(0.0)
        };
        let sharers = if merged(symbol) == ngrams::symbol('2') { 8.0 } else { 1.0 };
        let from_samples = of(&self.from_samples, merged(symbol)) / sharers;
        let from_page = self.from_page.as_ref().map_or(from_samples, |page| of(page, symbol));
        LEAST_CHANCE + (1.0 - PAGE_SHARE) * from_samples + PAGE_SHARE * from_page
    }
}
