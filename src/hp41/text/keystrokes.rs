//! Reads a line typed at the calculator, one keystroke at a time: an earlier one may have turned
//! the ALPHA keyboard on.

use super::lexer::{Kind, Token, tokens};
use super::steps::read;
use super::{Mistake, Span};
use crate::hp41::charset;
use crate::hp41::step::{Operand, Step};
use crate::machine::Topic;

/// No keystroke has more tokens than this.
const MOST_TOKENS: usize = 8;
/// What still works as a key while words are typed as text.
const KEYS_IN_ALPHA: [&str; 3] = ["R/S", "ALPHA", "AOFF"];

pub enum Keystroke {
    Step(Step),
    /// One of `A` to `J` or `a` to `e`.
    UserKey(u8),
    Run,
    SingleStep,
    BackStep,
    /// `GTO .003`, or with `None` `GTO ..`.
    GotoStep(Option<usize>),
    Size(usize),
    ToggleUser,
    ToggleAlpha,
}

const fn key(
    name: &'static str,
    form: &'static str,
    summary: &'static str,
    example: &'static str,
) -> Topic {
    Topic { name, group: "Keyboard and listing", form, summary, example }
}

#[rustfmt::skip]
pub static KEYBOARD_TOPICS: [Topic; 8] = [
    key("R/S", "R/S", "Runs the program from where it stands. As a step it is STOP.", "5 R/S"),
    key("SST", "SST", "Carries out the next step of the program.", "SST"),
    key("BST", "BST", "Goes back a step, and carries out nothing.", "BST"),
    key("SIZE", "SIZE nnn", "Sets the number of registers.", "SIZE 150"),
    key("USER", "USER", "Turns USER mode on or off. A to J and a to e always press that key as in USER mode.", "USER"),
    key("ALPHA", "ALPHA", "Turns the ALPHA keyboard on or off. While it is on, words are typed as text.", "ALPHA HELLO ALPHA AVIEW"),
    key("END", "END", "Closes a program. It returns from a call, or stops and goes back to the start.", "01 LBL \"NOTHING\"\n02 END"),
    key("XROM", "XROM mm,nn", "A function by its module's number and its own.", "XROM 25,44"),
];

/// The keystroke at a byte of a line, and its place.
pub fn next_keystroke(
    line: &str,
    from: usize,
    is_alpha: bool,
) -> Option<Result<(Keystroke, Span), Mistake>> {
    let tokens: Vec<Token<'_>> = tokens(line, from).take(MOST_TOKENS).collect();
    let first = tokens.first()?;
    if is_alpha && first.kind != Kind::Text && !is_key_in_alpha(first.text) {
        return Some(typed_text(line, first.span.start));
    }
    let tokens = tokens
        .split(|token| token.kind == Kind::Comment)
        .next()
        .filter(|tokens| !tokens.is_empty())?;
    let read = keyboard_only(tokens)
        .map_or_else(|| read(tokens).map(|found| (Keystroke::Step(found.step), found.used)), Ok);
    Some(read.map(|(keystroke, used)| {
        (keystroke, first.span.start..tokens.get(used - 1).map_or(line.len(), |last| last.span.end))
    }))
}

fn is_key_in_alpha(word: &str) -> bool {
    KEYS_IN_ALPHA.iter().any(|key| key.eq_ignore_ascii_case(word))
}

/// The words up to the next key. The keyboard has no small letters but a to e, so words with any
/// other are taken as capitals.
fn typed_text(line: &str, start: usize) -> Result<(Keystroke, Span), Mistake> {
    let words = line
        .get(start..)
        .unwrap_or_default()
        .split_inclusive(' ')
        .take_while(|word| !is_key_in_alpha(word.trim_end()));
    let text: String = words.collect();
    let text = text.trim_end();
    let span = start..start + text.len().max(1);
    let text = if text.contains(|c: char| ('f'..='z').contains(&c)) {
        text.to_ascii_uppercase()
    } else {
        text.to_owned()
    };
    match charset::codes(&text) {
        Ok(codes) => Ok((Keystroke::Step(Step::Text(codes)), span)),
        Err(c) => Err(Mistake::new(span, format!("the calculator has no character `{c}`"))),
    }
}

fn keyboard_only(tokens: &[Token<'_>]) -> Option<(Keystroke, usize)> {
    let word = tokens.first()?.word()?;
    if let (&[letter], Some(_)) = (word.as_bytes(), Operand::of_key(word.as_bytes())) {
        return Some((Keystroke::UserKey(letter), 1));
    }
    let word = word.to_uppercase();
    let next = || tokens.get(1)?.word();
    let goto = |place: &str| {
        Some(Keystroke::GotoStep(if place == ".." {
            None
        } else {
            Some(place.strip_prefix('.')?.parse().ok()?)
        }))
    };
    Some(match word.as_str() {
        "R/S" => (Keystroke::Run, 1),
        "SST" => (Keystroke::SingleStep, 1),
        "BST" => (Keystroke::BackStep, 1),
        "USER" => (Keystroke::ToggleUser, 1),
        "ALPHA" => (Keystroke::ToggleAlpha, 1),
        "SIZE" => (Keystroke::Size(next()?.parse().ok()?), 2),
        "GTO" => (goto(next()?)?, 2),
        _ => (goto(word.strip_prefix("GTO")?)?, 1),
    })
}
