//! Guesses which known word a mistyped one was meant to be.

use crate::sorting::SharedSort;

/// The cost of comparing two words is the product of their lengths, so a longer one gets no guess.
const LONGEST_WORD_GUESSED: usize = 64;

/// The candidate that is one or two edits away from `word`, ignoring case. A tie goes to one of the
/// same length as `word`, and then to the earliest.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    all_nearest(word, candidates).first().copied()
}

/// As [`nearest`], but also gives a candidate that ties with it and that a missed key would
/// explain: `ROLL` and `ROLLD` for `ROLD`.
pub fn nearest_few<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut near = all_nearest(word, candidates).into_iter();
    let first = near.next();
    let second = near.find(|other| other.len() > word.len());
    first.into_iter().chain(second).collect()
}

/// The candidates that are the fewest edits away from `word`, the likeliest first.
fn all_nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let word = word.to_uppercase();
    let length = word.chars().count();
    let edits_allowed = match length {
        2..=5 => 1,
        6..=LONGEST_WORD_GUESSED => 2,
        _ => return Vec::new(),
    };
    let word_characters = character_set(&word);
    let mut near: Vec<(usize, &str)> = Vec::new();
    for candidate in candidates {
        if candidate.chars().count().abs_diff(length) > edits_allowed {
            continue;
        }
        // An edit changes a word's set of characters by two at most, and that is quick to test.
        let differing = (character_set(candidate) ^ word_characters).count_ones() as usize;
        if differing > 2 * edits_allowed {
            continue;
        }
        let edits = strsim::osa_distance(&word, &candidate.to_uppercase());
        if edits <= edits_allowed {
            near.push((edits, candidate));
        }
    }
    near.order_by(|&(edits, candidate)| (edits, candidate.chars().count() != length));
    near.dedup();
    let Some(&(fewest, _)) = near.first() else { return Vec::new() };
    near.retain(|&(edits, _)| edits == fewest);
    near.into_iter().map(|(_, candidate)| candidate).collect()
}

/// A bit for each ASCII character of a word, the same for both cases.
fn character_set(word: &str) -> u128 {
    word.bytes().filter(u8::is_ascii).fold(0, |bits, byte| bits | 1 << byte.to_ascii_uppercase())
}
