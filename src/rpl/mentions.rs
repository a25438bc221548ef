//! The variables that a listing names.

use super::check::words;
use super::commands::Command;
use super::object::Word;
use super::source::Source;
use super::syntax::lexer::{Token, tokens};
use super::syntax::{Spelt, check_name};
use crate::machine::{Mention, Role};

/// The commands that change the variable whose name stands before them.
const CHANGERS: [&str; 11] =
    ["STO", "STO+", "STO-", "STO*", "STO/", "INCR", "DECR", "SNEG", "SINV", "PURGE", "CRDIR"];

impl Source<'_> {
    pub fn mentions(&self) -> Vec<Mention> {
        let spelt = Spelt::new(&self.text);
        let tokens = tokens(&spelt.text);
        let mut mentions: Vec<Mention> = Vec::new();
        let mut is_declaring = false;
        for (at, found) in tokens.iter().enumerate() {
            let (token, span) = found;
            let is_changed = matches!(tokens.get(at + 1), Some((Token::Word(next), _)) if CHANGERS.contains(next));
            let (names, is_set) = match *token {
                Token::Quoted(name) if is_name(name) => (vec![(name, span.clone())], is_changed),
                Token::Word(_) => (words(found), is_declaring),
                _ => (words(found), false),
            };
            for (name, span) in names.into_iter().filter(|(name, _)| is_name(name)) {
                let (line, ..) = self.locate(&spelt.original(&span));
                mentions.push(Mention::new(
                    name,
                    name,
                    line,
                    if is_set { Role::Sets } else { Role::Uses },
                ));
            }
            let follows_for =
                at > 0 && matches!(tokens.get(at - 1), Some((Token::Structure(Word::For), _)));
            is_declaring = matches!(token, Token::Arrow | Token::Structure(Word::For))
                || is_declaring && !follows_for && matches!(token, Token::Word(_));
        }
        mentions
    }
}

/// The constants `i` and `e` are often hidden by a local.
pub fn is_name(word: &str) -> bool {
    let is_one_word = !word.is_empty() && !word.contains([' ', '(', ',']);
    is_one_word
        && (["i", "e"].contains(&word)
            || Command::named(word).is_none() && check_name(word).is_ok())
}
