//! Guesses which known word a mistyped one was meant to be.

use super::{Finding, abridged};

/// The cost of comparing two words is the product of their lengths, so a longer one gets no guess.
const LONGEST_WORD_GUESSED: usize = 64;
const GUESS: &str = "did you mean ";

/// The hint that offers a guess.
pub fn did_you_mean(word: &str) -> String {
    format!("{GUESS}{}?", abridged(word))
}

impl Finding {
    /// Whether its hint offers a guess already.
    pub(crate) fn has_guess(&self) -> bool {
        self.hint.as_ref().is_some_and(|hint| hint.starts_with(GUESS))
    }
}

/// The candidate that is a slip or two away from `word`, in either case. A tie goes to one of its
/// length, and then to the earliest.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    all_nearest(word, candidates).first().copied()
}

/// The same, with those that tie with it and that a lost key would explain: `ROLL or ROLLD` for
/// `ROLD`.
pub fn nearest_few<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let mut near = all_nearest(word, candidates).into_iter();
    let first = near.next()?;
    let second = near.find(|other| other.len() > word.len());
    Some(second.map_or_else(|| first.to_owned(), |second| format!("{first} or {second}")))
}

fn all_nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let word = word.to_uppercase();
    let length = word.chars().count();
    let slips_allowed = match length {
        2..=5 => 1,
        6..=LONGEST_WORD_GUESSED => 2,
        _ => return Vec::new(),
    };
    let own_letters = letters(&word);
    let mut near: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= slips_allowed)
        // A slip changes which letters a word has by two at most, and that is quick to see.
        .filter(|candidate| {
            (letters(candidate) ^ own_letters).count_ones() as usize <= 2 * slips_allowed
        })
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_uppercase()), candidate))
        .filter(|&(slips, _)| slips <= slips_allowed)
        .collect();
    near.sort_by_key(|&(slips, candidate)| (slips, candidate.chars().count() != length));
    near.dedup();
    let fewest = near.first().map(|&(slips, _)| slips);
    near.into_iter()
        .take_while(|&(slips, _)| Some(slips) == fewest)
        .map(|(_, candidate)| candidate)
        .collect()
}

/// A bit for each ASCII character of a word, the same for both cases.
fn letters(word: &str) -> u128 {
    word.bytes().filter(u8::is_ascii).fold(0, |bits, byte| bits | 1 << byte.to_ascii_uppercase())
}
