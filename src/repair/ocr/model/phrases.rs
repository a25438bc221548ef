//! Makes sample lines from a grammar of how lines usually run.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Below this depth of rules, only the first alternative of each is taken, and so a line ends.
const DEEPEST_CHOICE: usize = 14;

pub struct Phrases<'a> {
    /// Each alternative is listed as often as its weight says.
    rules: BTreeMap<&'a str, Vec<&'a str>>,
    dice: Xoshiro256PlusPlus,
}

impl<'a> Phrases<'a> {
    pub fn parse(grammar: &'a str) -> Self {
        let mut phrases =
            Self { rules: BTreeMap::new(), dice: Xoshiro256PlusPlus::seed_from_u64(0) };
        phrases.define("space", vec![" "]);
        phrases.define("nothing", vec![""]);
        // The model takes the digits from 2 to 9 as one.
        phrases.define("digit", vec!["2"]);
        let mut name = "";
        for row in grammar.lines().filter(|row| !row.starts_with('#')) {
            let mut alternatives = row;
            if !row.starts_with(' ') {
                let Some(rule) = row.split_once(" = ") else { continue };
                (name, alternatives) = rule;
            }
            for alternative in alternatives.split('¦').map(str::trim).filter(|it| !it.is_empty()) {
                let (weight, text) = alternative.split_once('×').unwrap_or(("1", alternative));
                let copies = std::iter::repeat_n(text, weight.parse().unwrap_or(1));
                phrases.rules.entry(name).or_default().extend(copies);
            }
        }
        phrases
    }

    pub fn define(&mut self, name: &'a str, alternatives: Vec<&'a str>) {
        self.rules.insert(name, alternatives);
    }

    pub fn alternatives(&self, name: &str) -> &[&'a str] {
        self.rules.get(name).map_or(&[], Vec::as_slice)
    }

    /// The next line. They come in the same order every time.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.expand("line", 0, &mut line);
        line
    }

    fn expand(&mut self, name: &str, depth: usize, out: &mut String) {
        let count = self.alternatives(name).len().max(1) as u32;
        let pick = if depth < DEEPEST_CHOICE { self.dice.random_range(0..count) } else { 0 };
        let Some(mut rest) = self.alternatives(name).get(pick as usize).copied() else { return };
        while let Some((before, after)) = rest.split_once('‹')
            && let Some((inner, after)) = after.split_once('›')
        {
            out.push_str(before);
            self.expand(inner, depth + 1, out);
            rest = after;
        }
        out.push_str(rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Model;

    #[test]
    fn every_rule_that_a_grammar_names_is_there() {
        let grammars = Model::all().map(|model| model.language.phrases());
        for grammar in grammars.chain([super::super::PROSE]) {
            let phrases = Phrases::parse(grammar);
            for (name, _) in grammar.split('‹').skip(1).filter_map(|rest| rest.split_once('›'))
            {
                let is_supplied = ["word", "topic", "example"].contains(&name);
                assert!(is_supplied || !phrases.alternatives(name).is_empty(), "{name}");
            }
        }
    }
}
