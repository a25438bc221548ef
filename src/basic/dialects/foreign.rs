//! Knows a listing for a computer whose BASIC typein does not run, so that it can be called that.

use std::ops::RangeInclusive;

use super::timeshare::evidence::{Outline, mark_in};

/// A BASIC that typein does not run, and what shows that a listing is in it.
#[derive(Clone, Copy)]
pub struct Foreign {
    pub title: &'static str,
    /// In words that can follow "it uses".
    mark: &'static str,
}

impl Foreign {
    /// What to say of a listing in this BASIC.
    pub fn describe(self) -> String {
        format!(
            "this listing is in {}, which typein does not run: it uses {}",
            self.title, self.mark
        )
    }
}

/// How magazines wrote the keys that a Commodore keeps in its strings.
#[rustfmt::skip]
const KEYS: [&str; 14] = [
    "CLR", "CLEAR", "HOME", "DOWN", "UP", "LEFT", "RIGHT", "RVS", "RVSON", "RVSOFF", "RVON", "RVOF",
    "BLK", "WHT",
];

/// The video and sound chips of the VIC-20, and those of the 64 with its memory for colours.
const CHIPS: [RangeInclusive<u32>; 2] = [36_864..=36_879, 53_248..=56_335];

/// Words that the PC, the Apple, the Atari and the TRS-80 have, and a Commodore lacks.
const OTHERS_WORDS: [&str; 9] =
    ["CLS", "LOCATE", "DEFSEG", "SCREEN", "KEYOFF", "HOME", "VTAB", "HTAB", "SETCOLOR"];

/// The BASIC that some lines are in, if it is one that we know and do not run.
pub fn recognise(lines: &[&str]) -> Option<Foreign> {
    let mark = lines.iter().find_map(|line| key_in(line).or_else(|| mark_in(line, statement)))?;
    let is_another_make = lines.iter().any(|line| mark_in(line, word_of_another_make).is_some());
    (!is_another_make).then_some(Foreign { title: "Commodore BASIC", mark })
}

/// `{CLR}` or `{3 DOWN}` in a string.
fn key_in(line: &str) -> Option<&'static str> {
    let strings = line.split('"').skip(1).step_by(2);
    let in_braces = strings.flat_map(|string| string.split('{').skip(1));
    let mut names = in_braces.filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_key = |name: &str| {
        let letters = name.replace(|c: char| !c.is_ascii_alphabetic(), "");
        KEYS.iter().any(|key| key.eq_ignore_ascii_case(&letters))
    };
    names.any(is_key).then_some("the names of keys in braces, such as {CLR}")
}

fn statement(Outline { code, .. }: &Outline) -> Option<&'static str> {
    if let Some(variable) = code.strip_prefix("GET").and_then(|rest| rest.strip_suffix('$'))
        && variable.chars().all(|c| c.is_ascii_alphanumeric())
    {
        return Some("GET for a key");
    }
    let (address, _) = code.strip_prefix("POKE")?.split_once([',', '+'])?;
    let address: u32 = address.parse().ok()?;
    CHIPS.iter().any(|chip| chip.contains(&address)).then_some("POKE to its video or sound chip")
}

fn word_of_another_make(Outline { code, .. }: &Outline) -> Option<&'static str> {
    let is_assignment = code.contains('=') && !code.starts_with("DEFSEG");
    OTHERS_WORDS.into_iter().find(|word| code.starts_with(word) && !is_assignment)
}
