//! Counts which symbol follows which, and forecasts the next.

use rustc_hash::FxHashMap;

/// A character without its case, as a small number.
pub type Symbol = u8;
/// The symbols after those of ASCII's space to underscore.
const RARER_SYMBOLS: &str = "`{|}~«»→←↑≤≥≠Σπ√∫∂⊢£";
const UNKNOWN: Symbol = 84;
pub const END: Symbol = 85;
pub const SYMBOLS: usize = 86;

/// How many symbols back a forecast looks.
const ORDER: u32 = 5;
/// However often a history was seen, this share of the forecast comes from a shorter one.
const LEAST_NOVELTY: f32 = 0.1;

/// The chance of each symbol.
pub type Chances = [f32; SYMBOLS];

pub fn symbol(character: char) -> Symbol {
    match character.to_ascii_uppercase() {
        plain @ ' '..='_' => plain as u8 - b' ',
        other => {
            (64..).zip(RARER_SYMBOLS.chars()).find(|&(_, c)| c == other).map_or(UNKNOWN, |s| s.0)
        }
    }
}

/// The character of a symbol, if it is in ASCII.
pub fn plain_character(symbol: Symbol) -> Option<char> {
    if symbol < 64 { Some(char::from(symbol + b' ')) } else { None }
}

/// The last few symbols, a byte each, with the latest lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct History(u64);

impl History {
    pub const START: Self = Self(u64::from_le_bytes([END, END, END, END, END, 0, 0, 0]));

    pub fn then(self, symbol: Symbol) -> Self {
        Self((self.0 << 8 | u64::from(symbol)) & ((1 << (8 * ORDER)) - 1))
    }

    pub fn last(self) -> Symbol {
        self.0 as Symbol
    }

    /// The same, with each symbol changed.
    pub fn map(self, change: impl Fn(Symbol) -> Symbol) -> Self {
        let mut symbols = self.0.to_le_bytes();
        for symbol in &mut symbols {
            *symbol = change(*symbol);
        }
        Self(u64::from_le_bytes(symbols))
    }

    pub fn ends_with(self, symbols: &[Symbol]) -> bool {
        symbols.iter().rev().zip(self.0.to_le_bytes()).all(|(&wanted, seen)| wanted == seen)
    }

    /// A key for each of its endings, from the empty one up.
    fn keys(self) -> impl Iterator<Item = u64> {
        (0..=ORDER).map(move |length| self.0 & ((1 << (8 * length)) - 1) | 1 << (8 * length))
    }
}

#[derive(Default)]
pub struct Ngrams {
    followers: FxHashMap<u64, Vec<(Symbol, i32)>>,
}

impl Ngrams {
    /// Counts a symbol after a history, or with -1 takes that back.
    pub fn count(&mut self, history: History, symbol: Symbol, times: i32) {
        for key in history.keys() {
            let followers = self.followers.entry(key).or_default();
            match followers.iter_mut().find(|(follower, _)| *follower == symbol) {
                Some((_, count)) => *count += times,
                None => followers.push((symbol, times)),
            }
            if times < 0 {
                followers.retain(|&(_, count)| count > 0);
            }
        }
    }

    /// Witten and Bell's forecast: the more kinds of symbol have followed a history, the more a
    /// shorter history has to say.
    pub fn forecast(&self, history: History) -> Chances {
        let mut known: [&[(Symbol, i32)]; ORDER as usize + 1] = Default::default();
        for (slot, key) in known.iter_mut().zip(history.keys()) {
            let Some(followers) = self.followers.get(&key) else { break };
            *slot = followers;
        }
        let mut chances: Chances = [0.0; SYMBOLS];
        let mut share: f32 = 1.0;
        for followers in known.into_iter().rev().filter(|followers| !followers.is_empty()) {
            let total = followers.iter().map(|&(_, count)| count).sum::<i32>() as f32;
            let kinds = 2.0 * followers.len() as f32;
            let novelty = (kinds / (total + kinds)).max(LEAST_NOVELTY);
            let each = share * (1.0 - novelty) / total;
            for &(symbol, count) in followers {
                if let Some(chance) = chances.get_mut(usize::from(symbol)) {
                    *chance += each * count as f32;
                }
            }
            share *= novelty;
        }
        for chance in &mut chances {
            *chance += share / SYMBOLS as f32;
        }
        chances
    }
}
