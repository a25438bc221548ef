//! A listing as one text, and the mistakes that show in it without running it.

use std::collections::HashSet;

use super::commands::{Command, Work, topics};
use super::language::NUMBERING;
use super::modes::Modes;
use super::object::{Program, Site, Word};
use super::syntax::lexer::{Token, tokens};
use super::syntax::{Context, Mistake, Parsed, Span, Spelt, parse};
use crate::diagnostic::{Finding, Origin, Place, abridged, nearest};
use crate::listing::Listing;

/// A shorter name is too likely to resemble a command by chance.
const SHORTEST_SUSPECT: usize = 3;
/// A doubtful word is compared with no more of the listing's own names than this.
const NAMES_SEARCHED: usize = 500;
/// Each finding holds a copy of its line, so there are no more than this.
const MAX_DOUBTFUL_WORDS: usize = 200;

pub struct Source<'a> {
    text: String,
    /// Each line: where it starts in `text`, its number, and its own text.
    lines: Vec<(usize, u32, &'a str)>,
}

/// A mistake, and a note that points at what was left open.
pub fn findings(mistake: Mistake, text: &str, place: impl Fn(Span) -> Place) -> Vec<Finding> {
    let error = Finding::error(mistake.message).at(place(mistake.span));
    let Some(span) = mistake.opener else { return vec![error] };
    let (word, opener) = (abridged(text.get(span.clone()).unwrap_or_default()), place(span));
    let line = if let Origin::Line { name, .. } = &opener.origin { format!("{name}, ") } else { String::new() };
    let hint = format!("`{word}` in {line}column {} is still open", opener.column());
    vec![error.hint(hint), Finding::note("it was opened here").at(opener)]
}

impl<'a> Source<'a> {
    pub fn new(listing: &'a Listing, from: u32) -> Self {
        let mut source = Self { text: String::new(), lines: Vec::new() };
        for (number, text) in listing.range(from..=u32::MAX) {
            source.text += if source.lines.is_empty() { "" } else { "\n" };
            source.lines.push((source.text.len(), number, text));
            source.text += text;
        }
        source
    }

    /// The line where a span starts, and the part of the span within it.
    fn locate(&self, span: &Span) -> (u32, &str, Span) {
        let after = self.lines.partition_point(|&(start, ..)| start <= span.start);
        let (start, number, text) = self.lines.get(after.saturating_sub(1)).copied().unwrap_or_default();
        let within = |at: usize| at.saturating_sub(start).min(text.len());
        (number, text, within(span.start)..within(span.end))
    }

    fn place(&self, span: Span) -> Place {
        let (number, text, span) = self.locate(&span);
        NUMBERING.place(number, text, span)
    }

    fn parse(&self, modes: &Modes) -> Parsed {
        let site = |span: Span| Some(self.locate(&span)).map(|(line, _, span)| Site { line, span, opens_line: false });
        parse(&self.text, Context { modes, locals: Vec::new(), site: &site })
    }

    fn explain(&self, mistake: Mistake) -> Vec<Finding> {
        findings(mistake, &self.text, |span| self.place(span))
    }

    /// Brackets that are open at the end are closed, as the calculator closes them.
    pub fn program(&self, modes: &Modes) -> Result<Program, Vec<Finding>> {
        let Parsed { program, unfinished } = self.parse(modes);
        program.map_err(|mistake| self.explain(unfinished.unwrap_or(mistake)))
    }

    pub fn check(&self) -> Vec<Finding> {
        // In hexadecimal every binary integer is right that could be.
        let mut modes = Modes::new();
        modes.set_base(16);
        let mut found = match self.parse(&modes) {
            Parsed { program: Err(mistake), unfinished } => self.explain(unfinished.unwrap_or(mistake)),
            Parsed { unfinished: Some(open), .. } => {
                self.explain(open).into_iter().map(Finding::at_most_warning).collect()
            }
            Parsed { .. } => Vec::new(),
        };
        found.splice(..0, self.doubtful_words());
        found
    }

    /// Commands that are missing here, and names that are never given a value but resemble a command,
    /// a local or a variable.
    fn doubtful_words(&self) -> Vec<Finding> {
        let spelt = Spelt::new(&self.text);
        let tokens = tokens(&spelt.text);
        let has_directory = tokens.iter().any(|(token, _)| *token == Token::Structure(Word::Dir));
        let mut known: HashSet<&str> = HashSet::new();
        let mut is_declaring = false;
        for (index, (token, _)) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).and_then(|before| tokens.get(before)).map(|(token, _)| token);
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
            is_declaring =
                matches!(token, Token::Arrow | Token::OpenList) || is_declaring && matches!(token, Token::Word(_));
        }
        let names: Vec<&str> = topics().iter().map(|topic| topic.name).collect();
        let mut own: Vec<&str> = known.iter().copied().filter(|name| name.chars().all(char::is_alphanumeric)).collect();
        own.sort_unstable();
        own.truncate(NAMES_SEARCHED);
        let doubt = |(token, span): &(Token<'_>, Span)| {
            let Token::Word(word) = *token else { return None };
            let warning = match Command::named(word).map(|command| command.work) {
                Some(Work::Missing(kind)) => {
                    Finding::warning(format!("{word} is {kind}, which typein does not support"))
                }
                None if word.starts_with(char::is_alphabetic) && !known.contains(word) => {
                    let same_but_case = own.iter().copied().find(|name| name.eq_ignore_ascii_case(word));
                    let near = || nearest(word, own.iter().chain(&names).copied());
                    let meant = same_but_case.or_else(|| (word.chars().count() >= SHORTEST_SUSPECT).then(near)?)?;
                    Finding::warning(format!("{word} is no command, and this listing stores nothing in it"))
                        .hint(format!("did you mean {meant}?"))
                }
                _ => return None,
            };
            Some(warning.at(self.place(spelt.original(span))))
        };
        tokens.iter().filter_map(doubt).take(MAX_DOUBTFUL_WORDS).collect()
    }
}
