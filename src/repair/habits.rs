//! How likely a line is, going by the other lines of its listing and the language's own examples.
//!
//! It is a model of token trigrams. Names, numbers and literals each count as one symbol there,
//! and their spelling has a cost of its own.

use std::collections::HashMap;
use std::ops::Range;

use super::Cost;
use super::tokens::{Kind, Token, difference};

/// How many observations it takes to outweigh what a shorter context predicts.
const CONTEXT_PRIOR: f32 = 4.0;
/// The same for the spellings of names and numbers, of which new ones keep coming.
const SPELLING_PRIOR: f32 = 12.0;
/// The chance of a symbol that nothing is known about.
const UNSEEN_SYMBOL: f32 = 1.0 / 200.0;
/// Authors do write things once only, so no symbol costs more than this.
const DEAREST_SYMBOL: Cost = 8.0;
/// The cost of each character of a new name, of a new number, and of a string or remark.
const NAME_CHARACTER: Cost = 3.4;
const DIGIT: Cost = 2.3;
const LITERAL_CHARACTER: Cost = 3.0;

/// A hash that stands for a token, or for a kind of them.
type Symbol = u64;
/// What stands before a line's first token and after its last.
const EDGE: Symbol = 0;
/// In a key, a token of context that is left out, or the sum over all tokens.
const ANY: Symbol = 1;
/// What stands between two words that no blank parts, as in `IFA`. Some authors never do that.
const JOINT: Symbol = 2;

#[derive(Default)]
pub struct Habits {
    /// How often a symbol follows two others.
    sequences: HashMap<[Symbol; 3], i32>,
    /// How often a name, a number or a word has a spelling.
    spellings: HashMap<(Kind, Symbol), i32>,
}

impl Habits {
    /// Learns the order of an example's tokens, but not its names and numbers.
    pub fn learn_example(&mut self, tokens: &[Token<'_>]) {
        self.count_sequences(tokens, 1);
    }

    pub fn learn(&mut self, tokens: &[Token<'_>]) {
        self.count_sequences(tokens, 1);
        self.count_spellings(tokens, 1);
    }

    /// Undoes [`Habits::learn`], so that a line is no evidence for itself.
    pub fn forget(&mut self, tokens: &[Token<'_>]) {
        self.count_sequences(tokens, -1);
        self.count_spellings(tokens, -1);
    }

    fn count_sequences(&mut self, tokens: &[Token<'_>], change: i32) {
        for [first, second, symbol] in trigrams(tokens) {
            for [first, second] in contexts(first, second) {
                *self.sequences.entry([first, second, symbol]).or_default() += change;
                *self.sequences.entry([first, second, ANY]).or_default() += change;
            }
        }
    }

    fn count_spellings(&mut self, tokens: &[Token<'_>], change: i32) {
        for (index, token) in tokens.iter().enumerate() {
            if matches!(token.kind, Kind::Name | Kind::Number) {
                let spelling = spelling(token, tokens.get(index + 1));
                *self.spellings.entry((token.kind, spelling)).or_default() += change;
                *self.spellings.entry((token.kind, ANY)).or_default() += change;
            } else if token.kind == Kind::Word {
                *self.spellings.entry((token.kind, symbol(token))).or_default() += change;
            }
        }
    }

    /// How often the listing has a word of the language.
    pub fn times_used(&self, word: &Token<'_>) -> i32 {
        self.spellings.get(&(Kind::Word, symbol(word))).copied().unwrap_or(0)
    }

    /// How much more one line costs than another. `None` if they have the same tokens.
    pub fn extra_cost(&self, old: &[Token<'_>], new: &[Token<'_>]) -> Option<Cost> {
        const CONTEXT: usize = 2;
        let (gone, come) = difference(old, new);
        if gone.is_empty() && come.is_empty() {
            return None;
        }
        // Further from the change, the two lines cost the same.
        let cost_around = |tokens: &[Token<'_>], changed: Range<usize>| {
            let end = tokens.len().min(changed.end + CONTEXT);
            self.cost(tokens.get(changed.start.saturating_sub(CONTEXT)..end).unwrap_or_default())
        };
        Some(cost_around(new, come) - cost_around(old, gone))
    }

    fn cost(&self, tokens: &[Token<'_>]) -> Cost {
        let order: Cost = trigrams(tokens).map(|trigram| self.symbol_cost(trigram)).sum();
        let spellings = tokens.iter().enumerate();
        let spellings = spellings.map(|(at, token)| self.spelling_cost(token, tokens.get(at + 1)));
        order + spellings.sum::<Cost>()
    }

    fn symbol_cost(&self, [first, second, symbol]: [Symbol; 3]) -> Cost {
        let count = |key: [Symbol; 3]| self.sequences.get(&key).copied().unwrap_or(0) as f32;
        let mut chance = UNSEEN_SYMBOL;
        for [first, second] in contexts(first, second) {
            chance = (count([first, second, symbol]) + CONTEXT_PRIOR * chance)
                / (count([first, second, ANY]) + CONTEXT_PRIOR);
        }
        DEAREST_SYMBOL.min(-chance.ln())
    }

    /// The cost of a token's characters, once its kind is known.
    fn spelling_cost(&self, token: &Token<'_>, next: Option<&Token<'_>>) -> Cost {
        let length = token.text.len() as f32;
        let as_new = match token.kind {
            Kind::Word | Kind::Sign => return 0.0,
            Kind::Literal => return length * LITERAL_CHARACTER,
            Kind::Name => length * NAME_CHARACTER,
            Kind::Number => length * DIGIT,
        };
        let count = |key: Symbol| self.spellings.get(&(token.kind, key)).copied().unwrap_or(0);
        let all = count(ANY) as f32 + SPELLING_PRIOR;
        match count(spelling(token, next)) {
            0 => as_new + (all / SPELLING_PRIOR).ln(),
            seen => (all / (seen as f32 + SPELLING_PRIOR * (-as_new).exp())).ln(),
        }
    }
}

/// The contexts that predict a symbol, from none to the longest.
fn contexts(first: Symbol, second: Symbol) -> [[Symbol; 2]; 3] {
    [[ANY, ANY], [ANY, second], [first, second]]
}

fn trigrams(tokens: &[Token<'_>]) -> impl Iterator<Item = [Symbol; 3]> {
    let with_joints = tokens.iter().enumerate().flat_map(|(index, token)| {
        let is_joined = tokens.get(index + 1).is_some_and(|next| {
            token.span.end == next.span.start && token.kind != Kind::Sign && next.kind != Kind::Sign
        });
        std::iter::once(symbol(token)).chain(is_joined.then_some(JOINT))
    });
    with_joints.chain([EDGE]).scan([EDGE; 3], |trigram, symbol| {
        let [_, first, second] = *trigram;
        *trigram = [first, second, symbol];
        Some(*trigram)
    })
}

fn symbol(token: &Token<'_>) -> Symbol {
    match token.kind {
        Kind::Word | Kind::Sign => hash(token.text.bytes().map(|byte| byte.to_ascii_uppercase())),
        Kind::Name if token.text.ends_with('$') => hash("name$".bytes()),
        Kind::Name => hash("name".bytes()),
        Kind::Number => hash("number".bytes()),
        Kind::Literal => hash("literal".bytes()),
    }
}

/// An array is not the variable of the same name.
fn spelling(token: &Token<'_>, next: Option<&Token<'_>>) -> Symbol {
    let bracket = next.map(|next| next.text).filter(|&text| text == "(");
    hash(token.text.bytes().chain(bracket.unwrap_or_default().bytes()))
}

/// Two texts that collide only blur a count.
fn hash(bytes: impl Iterator<Item = u8>) -> Symbol {
    bytes.fold(ANY, |hash, byte| hash.wrapping_mul(257).wrapping_add(byte.into()))
}
