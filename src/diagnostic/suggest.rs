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

/// The candidate that is a slip or two away from `word`, in either case. A tie goes to one of its length,
/// and then to the earliest.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_uppercase();
    let length = word.chars().count();
    let slips_allowed = match length {
        0..=1 => return None,
        2..=5 => 1,
        6..=LONGEST_WORD_GUESSED => 2,
        _ => return None,
    };
    let own_letters = letters(&word);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= slips_allowed)
        // A slip changes which letters a word has by two at most, and that is quick to see.
        .filter(|candidate| (letters(candidate) ^ own_letters).count_ones() as usize <= 2 * slips_allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_uppercase()), candidate))
        .filter(|&(slips, _)| slips <= slips_allowed)
        .min_by_key(|&(slips, candidate)| (slips, candidate.chars().count() != length))
        .map(|(_, candidate)| candidate)
}

/// A bit for each ASCII character of a word, the same for both cases.
fn letters(word: &str) -> u128 {
    word.bytes().filter(u8::is_ascii).fold(0, |bits, byte| bits | 1 << byte.to_ascii_uppercase())
}
