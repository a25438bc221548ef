//! The variables that a listing names.

use super::check::words;
use super::commands::Command;
use super::object::Keyword;
use super::source::Source;
use super::syntax::lexer::{Token, tokens};
use super::syntax::{NormalisedText, check_name};
use crate::machine::{Mention, Role};

/// The commands that change the variable whose name stands before them.
const MODIFYING_COMMANDS: [&str; 11] =
    ["STO", "STO+", "STO-", "STO*", "STO/", "INCR", "DECR", "SNEG", "SINV", "PURGE", "CRDIR"];

impl Source<'_> {
    /// Each place where a variable is set or used.
    pub fn mentions(&self) -> Vec<Mention> {
        let normalised = NormalisedText::new(&self.text);
        let tokens = tokens(&normalised.text);
        let mut mentions: Vec<Mention> = Vec::new();
        let mut is_declaring = false;
        let mut follows_for = false;
        for (at, spanned) in tokens.iter().enumerate() {
            let (token, span) = spanned;
            let is_modified = match tokens.get(at + 1) {
                Some((Token::Word(next), _)) => MODIFYING_COMMANDS.contains(next),
                _ => false,
            };
            let (names, is_set) = match *token {
                Token::Quoted(name) if is_name(name) => (vec![(name, span.clone())], is_modified),
                Token::Word(_) => (words(spanned), is_declaring),
                _ => (words(spanned), false),
            };
            for (name, span) in names {
                if is_name(name) {
                    let (line, _) = self.locate(&normalised.original_span(&span));
                    let role = if is_set { Role::Sets } else { Role::Uses };
                    mentions.push(Mention::new(name, name, line.number, role));
                }
            }
            // `→` declares all the names that follow it, and FOR only one.
            let is_for = *token == Token::Keyword(Keyword::For);
            let declares_more = is_declaring && !follows_for && matches!(token, Token::Word(_));
            is_declaring = is_for || *token == Token::Arrow || declares_more;
            follows_for = is_for;
        }
        mentions
    }
}

/// Whether a word can name a variable. The constants `i` and `e` can, since a local often hides
/// them.
pub fn is_name(word: &str) -> bool {
    let is_one_word = !word.is_empty() && !word.contains([' ', '(', ',']);
    is_one_word
        && (["i", "e"].contains(&word)
            || Command::named(word).is_none() && check_name(word).is_ok())
}
