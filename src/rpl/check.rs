//! The mistakes that show in a listing without running it.

use std::collections::HashSet;

use super::commands::{Command, topics};
use super::modes::Modes;
use super::object::Word;
use super::source::Source;
use super::syntax::algebraic::names;
use super::syntax::lexer::{Token, tokens};
use super::syntax::{Parsed, Span, Spelt};
use crate::diagnostic::{Finding, did_you_mean, nearest_few};
use crate::listing::digit_typed_as;

/// A shorter name is too likely to resemble a command by chance.
const SHORTEST_SUSPECT: usize = 3;
/// A doubtful word is compared with no more of the listing's own names than this.
const NAMES_SEARCHED: usize = 500;
/// Each finding holds a copy of its line, so there are no more than this.
const MAX_DOUBTFUL_WORDS: usize = 200;

impl Source<'_> {
    pub fn check(&self) -> Vec<Finding> {
        let mut found = match self.parse(&Modes::for_any_base()) {
            Parsed { program: Err(mistake), unfinished } => {
                self.explain(unfinished.unwrap_or(mistake))
            }
            Parsed { unfinished: Some(open), .. } => {
                self.explain(open).into_iter().map(Finding::at_most_warning).collect()
            }
            Parsed { .. } => Vec::new(),
        };
        found.splice(..0, self.doubtful_words());
        found
    }

    /// Commands that are missing here, and names that are never given a value but resemble a
    /// command, a local or a variable.
    fn doubtful_words(&self) -> Vec<Finding> {
        let spelt = Spelt::new(&self.text);
        let tokens = tokens(&spelt.text);
        let has_directory = tokens.iter().any(|(token, _)| *token == Token::Structure(Word::Dir));
        let mut known: HashSet<&str> = HashSet::new();
        let mut is_declaring = false;
        for (index, (token, _)) in tokens.iter().enumerate() {
            let before =
                index.checked_sub(1).and_then(|before| tokens.get(before)).map(|(token, _)| token);
            let opens_line = || {
                spelt
                    .text
                    .get(..tokens.get(index).map_or(0, |(_, span)| span.start))
                    .is_some_and(|text| text.trim_end_matches([' ', '\t']).ends_with('\n'))
            };
            match token {
                Token::Quoted(name) => _ = known.insert(name),
                Token::Word(name)
                    if is_declaring
                        || before == Some(&Token::Structure(Word::For))
                        || has_directory && opens_line() =>
                {
                    _ = known.insert(name)
                }
                _ => {}
            }
            is_declaring = matches!(token, Token::Arrow | Token::OpenList)
                || is_declaring && matches!(token, Token::Word(_));
        }
        let commands: Vec<&str> = topics().iter().map(|topic| topic.name).collect();
        let mut own: Vec<&str> =
            known.iter().copied().filter(|name| name.chars().all(char::is_alphanumeric)).collect();
        own.sort_unstable();
        own.truncate(NAMES_SEARCHED);
        let doubt = |(word, span): (&str, Span)| {
            let warning = match Command::named(word) {
                Some(command) => Finding::warning(command.why_missing()?),
                None if word.starts_with(char::is_alphabetic) && !known.contains(word) => {
                    let same_but_case =
                        own.iter().copied().find(|name| name.eq_ignore_ascii_case(word));
                    let digits: Option<String> = word
                        .chars()
                        .map(|c| if c.is_ascii_digit() { Some(c) } else { digit_typed_as(c) })
                        .collect();
                    let is_long = word.chars().count() >= SHORTEST_SUSPECT;
                    let near = || {
                        if is_long {
                            nearest_few(word, own.iter().chain(&commands).copied())
                        } else {
                            None
                        }
                    };
                    // A capital I alone is as likely to be a variable that another program sets.
                    let meant = same_but_case
                        .map(str::to_owned)
                        .or(digits.filter(|_| word != "I"))
                        .or_else(near)?;
                    Finding::warning(format!(
                        "{word} is no command, and this listing stores nothing in it"
                    ))
                    .hint(did_you_mean(&meant))
                }
                _ => return None,
            };
            Some(warning.at(self.place(spelt.original(&span))))
        };
        tokens.iter().flat_map(words).filter_map(doubt).take(MAX_DOUBTFUL_WORDS).collect()
    }
}

/// The word that a token is, or the names within an algebraic.
pub fn words<'a>((token, span): &(Token<'a>, Span)) -> Vec<(&'a str, Span)> {
    let start = span.start + "'".len();
    match *token {
        Token::Word(word) => vec![(word, span.clone())],
        Token::Quoted(inside) => {
            let within = names(inside).filter(|(name, _)| *name != inside);
            within.map(|(name, span)| (name, start + span.start..start + span.end)).collect()
        }
        _ => Vec::new(),
    }
}
