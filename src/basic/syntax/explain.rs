//! Puts the grammar's complaint into plain words, and guesses at the slip behind it.

use lalrpop_util::ParseError;

use super::ast::Span;
use super::parser::Spanned;
use super::{SyntaxError, Token};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::{Keyword, STATEMENTS};
use crate::diagnostic::did_you_mean;
use crate::diagnostic::{abridged, nearest};
use crate::listing::{digit_like, digit_typed_as};

pub type GrammarError<'a> = ParseError<usize, Token<'a>, SyntaxError>;

/// The operators may follow any value, so they say nothing about what is missing.
const OPERATORS: [&str; 14] =
    ["+", "-", "*", "/", "^", "=", "comparison", "AND", "OR", "XOR", "EQV", "IMP", "MOD", "\\\\"];

/// A guess looks no further from the mistake than a real line is long, or a long one would cost its
/// square.
const BYTES_LOOKED_AROUND: usize = 255;

/// The statement that the grammar refused, and where.
struct Refusal<'t, 'a> {
    text: &'a str,
    /// The tokens that it took.
    taken: &'t [Spanned<'a>],
    /// The token that it could not take, unless the statement ended too soon.
    found: Option<&'t Spanned<'a>>,
    expected: Vec<&'t str>,
    dialect: Dialect,
}

pub fn in_plain_words(
    error: GrammarError<'_>,
    text: &str,
    tokens: &[Spanned<'_>],
    dialect: Dialect,
) -> SyntaxError {
    let (at, expected) = match error {
        ParseError::User { error } => return error,
        ParseError::UnrecognizedToken { token: (at, ..), expected }
        | ParseError::UnrecognizedEof { location: at, expected } => (at, expected),
        ParseError::ExtraToken { token: (at, ..) } | ParseError::InvalidToken { location: at } => {
            (at, Vec::new())
        }
    };
    let (taken, rest) = tokens.split_at(tokens.partition_point(|(_, span)| span.start < at));
    let expected = expected.iter().map(|name| name.trim_matches('"')).collect();
    let refusal = Refusal { text, taken, found: rest.first(), expected, dialect };
    if let [(Token::Name(_), word)] = taken
        && refusal.word_around(word).end == word.end
    {
        let message = format!(
            "expected a statement, but `{}` is not one, and no `=` follows it",
            refusal.quote(word)
        );
        return SyntaxError { hint: refusal.hint(), ..SyntaxError::new(word.clone(), message) };
    }
    SyntaxError {
        span: refusal.found.map_or(at..at, |(_, span)| span.clone()),
        message: refusal.message(),
        hint: refusal.hint(),
        is_passed_over: false,
        lacks_operand: refusal.found.is_none() && refusal.expects("function"),
    }
}

impl Refusal<'_, '_> {
    fn message(&self) -> String {
        let found = match self.found {
            None => "the statement ends here".to_owned(),
            Some((Token::Stray, span)) => {
                return format!("`{}` means nothing in BASIC", self.quote(span));
            }
            Some((Token::Text(_), _)) => "found a string".to_owned(),
            Some((Token::Remark, _)) => "found `REM`".to_owned(),
            Some((Token::Data(_), _)) => "found `DATA`".to_owned(),
            Some((_, span)) => format!("found `{}`", self.quote(span)),
        };
        format!("expected {}, but {found}", self.wanted())
    }

    fn expects(&self, name: &str) -> bool {
        self.expected.contains(&name)
    }

    fn wanted(&self) -> String {
        if self.taken.is_empty() {
            return "a statement".to_owned();
        }
        if self.expects("function") {
            return "a value".to_owned();
        }
        let after_value = self.expects("*");
        let after_name = matches!(self.taken.last(), Some((Token::Name(_), _)));
        let is_optional = |name: &str| {
            after_value && OPERATORS.contains(&name)
                || name == "(" && after_name && self.expected.len() > 1
        };
        let mut choices: Vec<String> = (self.expected.iter().filter(|name| !is_optional(name)))
            .map(|&name| match name {
                "name" => "a name".to_owned(),
                "number" => "a line number".to_owned(),
                "string" => "a prompt".to_owned(),
                _ => format!("`{name}`"),
            })
            .collect();
        let could_end = ![")", "=", "THEN", "TO", "GOTO", "(", "FN"]
            .iter()
            .any(|name| self.expects(name) && !is_optional(name));
        if choices.is_empty() || could_end && self.found.is_some() && self.ends_well() {
            choices.push("the end of the statement".to_owned());
        }
        match choices.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => choices.concat(),
        }
    }

    /// Whether the last token taken can be a statement's last.
    fn ends_well(&self) -> bool {
        match self.taken {
            [(Token::Keyword(Keyword::Input), _), (Token::Text(_), _)] => false,
            [.., (last, _)] => matches!(
                last,
                Token::Name(_)
                    | Token::Number(_)
                    | Token::Text(_)
                    | Token::Close
                    | Token::Keyword(Keyword::Next | Keyword::Restore)
            ),
            [] => false,
        }
    }

    fn hint(&self) -> Option<String> {
        self.run_together()
            .or_else(|| self.misspelt_statement())
            .or_else(|| self.hidden_keyword())
            .or_else(|| self.misspelt_keyword())
            .or_else(|| self.known_slip())
    }

    /// `FORI=1TO3`, where keywords must be whole words.
    fn run_together(&self) -> Option<String> {
        let mut names = self
            .found
            .into_iter()
            .chain(self.taken.first())
            .filter(|_| self.dialect == Dialect::Gw);
        names.find_map(|(token, _)| {
            let Token::Name(name) = token else { return None };
            let (Token::Keyword(_), span) = super::tokens(name, Dialect::Vintage).next()? else {
                return None;
            };
            Some(format!(
                "in GW-BASIC a keyword is a whole word: is a space missing after {}?",
                name.get(span)?
            ))
        })
    }

    /// `PRIMT 5`: the statement opens with a word that is nearly a keyword, and is not assigned to.
    fn misspelt_statement(&self) -> Option<String> {
        let (Token::Name(_) | Token::Keyword(Keyword::Go), first) =
            self.taken.first().or(self.found)?
        else {
            return None;
        };
        let word = self.word_around(first);
        if self.is_assigned(&word)
            || self.found.is_some_and(|(_, span)| span.start > word.end && self.taken.len() > 2)
        {
            return None;
        }
        let statements =
            self.dialect.topics().into_iter().filter(|topic| topic.group == STATEMENTS);
        let meant = nearest(&self.quote(&word), statements.map(|topic| topic.name))?;
        Some(did_you_mean(meant))
    }

    /// `SCORE=1`: a keyword at the place, just before it, or in the name being assigned, is only
    /// part of a longer word.
    fn hidden_keyword(&self) -> Option<String> {
        let assigned =
            self.taken.first().filter(|(_, span)| self.is_assigned(&self.word_around(span)));
        [self.found, self.taken.last(), assigned].into_iter().flatten().find_map(|(token, span)| {
            let keyword = match token {
                _ if self.dialect == Dialect::Gw => return None,
                Token::Keyword(_) | Token::Function(_) => span.clone(),
                Token::Remark => span.start..span.start + "REM".len(),
                Token::Data(_) => span.start..span.start + "DATA".len(),
                _ => return None,
            };
            let word = self.word_around(&keyword);
            let (name, held) = (self.quote(&word), self.quote(&keyword).to_uppercase());
            (word != keyword && held != "?").then(|| {
                format!("{name} holds the keyword {held}, and keywords count even inside names; if it is meant as a name, choose another")
            })
        })
    }

    /// `FOR I=1 T0 5`: the name found is nearly a keyword that was expected.
    fn misspelt_keyword(&self) -> Option<String> {
        let (Token::Name(name), _) = self.found? else { return None };
        let keywords = self
            .expected
            .iter()
            .copied()
            .filter(|word| word.starts_with(|c: char| c.is_ascii_uppercase()));
        Some(did_you_mean(nearest(name, keywords)?))
    }

    fn known_slip(&self) -> Option<String> {
        let count =
            |bracket: Token<'_>| self.taken.iter().filter(|(token, _)| *token == bracket).count();
        let is_open = count(Token::Open) > count(Token::Close);
        Some(
            match (self.taken.last().map(|(token, _)| token), self.found.map(|(token, _)| token)) {
                (Some(Token::Name(name)), _)
                    if self.text.starts_with(name)
                        && name.chars().all(|c| digit_typed_as(c).is_some())
                        && self.taken.len() == 1 =>
                {
                    "is that a letter typed for a digit of the line's number?".to_owned()
                }
                (_, Some(Token::Semicolon)) if !is_open && self.ends_well() => {
                    "did you mean : which parts two statements?".to_owned()
                }
                (Some(Token::Name(_)), None) | (None, Some(Token::Text(_)))
                    if self.taken.len() < 2 && self.follows_colon() =>
                {
                    "did you mean ; before it, which parts the items of PRINT?".to_owned()
                }
                (_, Some(Token::Number(digit)))
                    if self.expects("name")
                        && ('A'..='Z')
                            .filter_map(digit_like)
                            .any(|like| digit.chars().eq([like])) =>
                {
                    format!("is that {digit} typed for a letter?")
                }
                (Some(Token::Function(builtin)), _) => {
                    format!("it is written {}", builtin.topic.form)
                }
                (_, Some(Token::Close)) if !is_open => {
                    "this bracket closes nothing: is a `(` missing before it?".to_owned()
                }
                (_, None | Some(Token::Keyword(_) | Token::Semicolon))
                    if is_open && self.expects(")") =>
                {
                    "a bracket is still open".to_owned()
                }
                (
                    _,
                    Some(
                        Token::Remark
                        | Token::Keyword(
                            Keyword::Print | Keyword::Goto | Keyword::Gosub | Keyword::Next,
                        ),
                    ),
                ) if !self.expects("THEN") && self.ends_well() => {
                    "a colon goes between two statements".to_owned()
                }
                (Some(Token::Number(_)), Some(Token::Name(name)))
                    if name.starts_with(|c| digit_like(c).is_some()) =>
                {
                    "is that a letter typed for a digit?".to_owned()
                }
                _ => return None,
            },
        )
    }

    fn follows_colon(&self) -> bool {
        let start = self.taken.first().or(self.found).map_or(0, |(_, span)| span.start);
        let before = self.around(&(start..start)).0;
        before.trim_end().ends_with(':') && before.to_uppercase().contains("PRINT")
    }

    /// The whole run of letters that a span is part of.
    fn word_around(&self, span: &Span) -> Span {
        let (before, after) = self.around(span);
        let letters_before = before.len() - before.trim_end_matches(char::is_alphabetic).len();
        span.start - letters_before
            ..span.end + after.len() - after.trim_start_matches(char::is_alphabetic).len()
    }

    /// The text just before a span, and just after it.
    fn around(&self, span: &Span) -> (&str, &str) {
        let start = self.text.floor_char_boundary(span.start.saturating_sub(BYTES_LOOKED_AROUND));
        let end = self.text.floor_char_boundary(span.end + BYTES_LOOKED_AROUND);
        (
            self.text.get(start..span.start).unwrap_or_default(),
            self.text.get(span.end..end).unwrap_or_default(),
        )
    }

    fn is_assigned(&self, word: &Span) -> bool {
        let after = self.around(word).1;
        after.trim_start_matches(|c: char| c.is_ascii_digit() || "$% ".contains(c)).starts_with('=')
    }

    fn quote(&self, span: &Span) -> String {
        abridged(self.text.get(span.clone()).unwrap_or_default())
    }
}
