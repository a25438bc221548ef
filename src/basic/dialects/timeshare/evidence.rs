//! Whether a text that Vintage BASIC refuses is in a time-sharing BASIC, or only mistyped.
//!
//! One slip marks one line, so it takes two. Every start of a Vintage listing comes here, so marks
//! are looked for in the text, which is quicker than parsing it.

use super::syntax::is_name;
use crate::basic::dialect::{Dialect, Proof};
use crate::basic::dialects::gw::DIALECT as GW;
use crate::basic::dialects::vintage::DIALECT as VINTAGE;
use crate::basic::syntax::{Token, accepts, parse, reserved, tokens};
use crate::listing::Listing;

/// A statement in capitals, without its blanks, and with one quote for each string.
#[derive(Default)]
pub struct Outline {
    pub code: String,
    pub follows_backslash: bool,
}

/// Finds a mark in a statement, and names it in words that can follow "it uses".
pub type MarkFinder = fn(&Outline) -> Option<&'static str>;

/// The first mark in a line, outside its strings, remarks and DATA.
pub fn mark_in(line: &str, find: MarkFinder) -> Option<&'static str> {
    let mut outline = Outline { code: String::with_capacity(line.len()), follows_backslash: false };
    let mut is_data = false;
    let mut rest = line.bytes();
    while let Some(byte) = rest.next() {
        let ends_statement = match byte.to_ascii_uppercase() {
            b'"' => {
                rest.find(|&byte| byte == b'"');
                outline.code.push('"');
                false
            }
            b'\\' => true,
            _ if is_data => false,
            b':' => true,
            b' ' | b'\t' | 0x80.. => false,
            capital => {
                outline.code.push(capital.into());
                match outline.code.as_bytes() {
                    b"REM" | [.., b'\'' | b'!'] => break,
                    b"DATA" => is_data = true,
                    _ => {}
                }
                outline.code.ends_with("THEN") || outline.code.ends_with("ELSE")
            }
        };
        if ends_statement {
            if let Some(mark) = find(&outline) {
                return Some(mark);
            }
            outline.code.clear();
            outline.follows_backslash = byte == b'\\';
            is_data = false;
        }
    }
    find(&outline)
}

/// The mark of each line that has one.
pub fn marks(listing: &Listing, find: MarkFinder) -> Vec<&'static str> {
    listing.iter().filter_map(|(_, line)| mark_in(line, find)).collect()
}

/// How many lines have a word of GW-BASIC alone, or a name that is too long for a dialect.
pub fn later_lines(listing: &Listing, dialect: &Dialect) -> usize {
    let has_long_name = |line: &str| {
        tokens(line, dialect).any(|(token, _)| matches!(token, Token::Name(name) if !is_name(name)))
    };
    let is_later_word = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && reserved(word, &GW).is_some()
            && [&VINTAGE, dialect].iter().all(|earlier| reserved(word, earlier).is_none())
    };
    let has_later_word = |line: &str| {
        !accepts(dialect, line)
            && tokens(line, &GW).any(|(_, span)| line.get(span).is_some_and(is_later_word))
    };
    listing.iter().filter(|(_, line)| has_long_name(line) || has_later_word(line)).count()
}

/// What shows that a listing with these marks is in a dialect. `None` if they are too few, or if
/// the listing is sound in Vintage BASIC or plainly in GW-BASIC.
pub fn proof(listing: &Listing, marks: &[&'static str], dialect: &Dialect) -> Option<Proof> {
    let [first, _, ..] = marks else { return None };
    let is_sound_in = |other: &Dialect| listing.iter().all(|(_, line)| accepts(other, line));
    if is_sound_in(&VINTAGE) || marks.len() <= later_lines(listing, dialect) {
        return None;
    }
    // To GW-BASIC, `LEFT(A$,1)` is an element of an array, so that says nothing for it.
    let is_read_by_gw = |mark: &&str| !mark.ends_with('(');
    let is_claimed_by_gw = || GW.evidence.is_some_and(|gw| (gw.in_listing)(listing).is_some());
    if marks.iter().all(is_read_by_gw) && is_sound_in(&GW) && is_claimed_by_gw() {
        return None;
    }
    let mark = first.trim_end_matches('(').to_owned();
    Some(Proof { marked_lines: marks.len(), precedence: 1, mark })
}

/// Whether lines that Vintage BASIC refuses hint at a dialect: it reads them all, and one has a
/// mark, or two need it.
pub fn hints_at(lines: &[&str], find: MarkFinder, dialect: &Dialect) -> bool {
    let is_sound =
        |line: &&str| parse(line, dialect).iter().all(|statement| !statement.kind.is_opaque());
    if !lines.iter().all(is_sound) {
        return false;
    }
    let refused: Vec<&&str> = lines.iter().filter(|line| !accepts(&VINTAGE, line)).collect();
    refused.len() > 1 || refused.iter().any(|line| mark_in(line, find).is_some())
}
