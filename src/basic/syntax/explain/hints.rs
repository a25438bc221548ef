//! Guesses at the typo behind a syntax error.

use super::ParseFailure;
use crate::basic::dialects;
use crate::basic::keywords::{Keyword, STATEMENTS};
use crate::basic::rules::Keywords;
use crate::basic::syntax::ast::Span;
use crate::basic::syntax::{Spanned, Token, tokens};
use crate::diagnostic::{Fix, Hint, nearest};
use crate::listing::{digit_like, digit_typed_as};

/// A shorter word before brackets is more likely the name of an array.
const SHORTEST_DRAWING_WORD: usize = 4;

impl ParseFailure<'_, '_> {
    /// The first guess that fits.
    pub(super) fn hint(&self) -> Option<Hint> {
        self.missing_space()
            .or_else(|| self.misspelt_statement())
            .or_else(|| self.keyword_inside_name())
            .or_else(|| self.misspelt_keyword())
            .or_else(|| self.common_typo())
    }

    /// `FORI=1TO3`, where keywords must be whole words.
    fn missing_space(&self) -> Option<Hint> {
        if self.dialect.rules.keywords != Keywords::WholeWords {
            return None;
        }
        let candidates = [self.found, self.accepted.first()];
        let keyword = candidates.into_iter().flatten().find_map(keyword_that_starts_name)?;
        let rule = format!("in {} a keyword is a whole word", self.dialect.title);
        Some(format!("{rule}: is a space missing after {keyword}?").into())
    }

    /// `PRIMT 5`: the statement opens with a word that is nearly a keyword, and is not assigned to.
    fn misspelt_statement(&self) -> Option<Hint> {
        let (Token::Name(_) | Token::Keyword(Keyword::Go), first) = self.first_token()? else {
            return None;
        };
        let word = self.word_around(first);
        let is_error_further_on =
            self.accepted.len() > 2 && self.found.is_some_and(|(_, span)| span.start > word.end);
        // In `CIRCEL (9,9),5` the grammar takes the point for subscripts.
        let has_point = word.len() >= SHORTEST_DRAWING_WORD
            && self.count_accepted(Token::Equals) == 0
            && self.count_accepted(Token::Comma) > 0
            && matches!(self.accepted.last(), Some((Token::Close, _)));
        if self.is_assigned(&word) || is_error_further_on && !has_point {
            return None;
        }
        let topics = (self.dialect.topics)();
        let statements = topics.iter().filter(|topic| topic.group == STATEMENTS);
        let meant = nearest(&self.excerpt(&word), statements.map(|topic| topic.name))?;
        Some(Hint::guess(Fix::new(word, meant)))
    }

    /// `SCORE=1`: a keyword at the error, just before it, or in the name being assigned, is
    /// only part of a longer word.
    fn keyword_inside_name(&self) -> Option<Hint> {
        if self.dialect.rules.keywords != Keywords::Anywhere {
            return None;
        }
        let assigned =
            self.accepted.first().filter(|(_, span)| self.is_assigned(&self.word_around(span)));
        let candidates = [self.found, self.accepted.last(), assigned];
        for span in candidates.into_iter().flatten().filter_map(reserved_word_span) {
            let word = self.word_around(&span);
            let keyword = self.excerpt(&span).to_uppercase();
            if word != span && keyword != "?" {
                let hint = format!(
                    "{} holds the keyword {keyword}, and keywords count even inside names; \
                     if it is meant as a name, choose another",
                    self.excerpt(&word)
                );
                return Some(hint.into());
            }
        }
        None
    }

    /// `FOR I=1 T0 5`: the name found is nearly a keyword that was expected.
    fn misspelt_keyword(&self) -> Option<Hint> {
        let (Token::Name(name), span) = self.found? else { return None };
        let terminals = self.expected.iter().copied();
        let keywords = terminals.filter(|word| word.starts_with(|c: char| c.is_ascii_uppercase()));
        // In `1T05` the name has taken in the number after the keyword.
        if let Some(keyword) = keywords.clone().find(|keyword| opens_with_look_alike(name, keyword))
        {
            return Some(Hint::guess(Fix::new(span.start..span.start + keyword.len(), keyword)));
        }
        Some(Hint::guess(Fix::new(span.clone(), nearest(name, keywords)?)))
    }

    /// The typos that show in the two tokens on either side of the error.
    fn common_typo(&self) -> Option<Hint> {
        let last = self.accepted.last().map(|&(token, _)| token);
        let found = self.found.map(|&(token, _)| token);
        let is_in_brackets = self.count_accepted(Token::Open) > self.count_accepted(Token::Close);
        let hint = match (last, found) {
            (Some(Token::Name(name)), _) if self.may_end_line_number(name) => {
                "is that a letter typed for a digit of the line's number?"
            }
            (_, Some(Token::Semicolon)) if !is_in_brackets && self.last_token_can_end() => {
                let (_, semicolon) = self.found?;
                let fix = Fix::new(semicolon.clone(), ":");
                return Some(Hint::guess_described(fix, ": which parts two statements"));
            }
            (Some(Token::Name(_)), None) | (None, Some(Token::Text(_)))
                if self.accepted.len() < 2
                    && let Some(colon) = self.colon_after_print() =>
            {
                let meant = "; before it, which parts the items of PRINT";
                return Some(Hint::guess_described(Fix::new(colon, ";"), meant));
            }
            (_, Some(Token::Number(digit))) if self.expects("name") && resembles_letter(digit) => {
                return Some(format!("is that {digit} typed for a letter?").into());
            }
            (Some(Token::Function(function)), _) if self.expected == ["("] => {
                return Some(format!("it is written {}", function.topic.form).into());
            }
            (_, Some(Token::Close)) if !is_in_brackets => {
                "this bracket closes nothing: is a `(` missing before it?"
            }
            (_, None | Some(Token::Keyword(_) | Token::Semicolon))
                if is_in_brackets && self.expects(")") =>
            {
                return Some(Hint::explained("a bracket is still open", self.appended(")")?));
            }
            (_, Some(token))
                if starts_common_statement(token)
                    && !self.expects("THEN")
                    && self.last_token_can_end() =>
            {
                let cause = "a colon goes between two statements";
                return Some(Hint::explained(cause, self.appended(":")?));
            }
            (Some(Token::Number(_)), Some(Token::Name(name)))
                if name.starts_with(|c| digit_like(c).is_some()) =>
            {
                let cause = "is that a letter typed for a digit?";
                let (_, span) = self.found?;
                return Some(match as_digits(name) {
                    Some(digits) => Hint::explained(cause, Fix::new(span.clone(), digits)),
                    None => cause.into(),
                });
            }
            _ => return None,
        };
        Some(hint.into())
    }

    /// The fix that puts a sign just after the last token that was accepted.
    fn appended(&self, sign: &str) -> Option<Fix> {
        let (_, last) = self.accepted.last()?;
        Some(Fix::new(last.end..last.end, sign))
    }

    fn first_token(&self) -> Option<&Spanned<'_>> {
        self.accepted.first().or(self.found)
    }

    fn count_accepted(&self, wanted: Token<'_>) -> usize {
        self.accepted.iter().filter(|(token, _)| *token == wanted).count()
    }

    /// `1O PRINT`, which reads as line 1 and a statement that opens with the name O.
    fn may_end_line_number(&self, name: &str) -> bool {
        self.accepted.len() == 1
            && self.text.starts_with(name)
            && name.chars().all(|c| digit_typed_as(c).is_some())
    }

    /// The colon just before the statement, if there is a PRINT before that.
    fn colon_after_print(&self) -> Option<Span> {
        let (_, first) = self.first_token()?;
        let before = self.text_before(first.start);
        let before_colon = before.trim_end().strip_suffix(':')?;
        let colon = first.start - before.len() + before_colon.len();
        before.to_uppercase().contains("PRINT").then_some(colon..colon + 1)
    }

    /// Whether `=` follows a run of letters, after any digits and suffix.
    fn is_assigned(&self, word: &Span) -> bool {
        let after = self.text_after(word.end);
        after.trim_start_matches(|c: char| c.is_ascii_digit() || "$% ".contains(c)).starts_with('=')
    }
}

/// The keyword at the start of a name, for a dialect that finds keywords anywhere.
fn keyword_that_starts_name<'a>((token, _): &Spanned<'a>) -> Option<&'a str> {
    let Token::Name(name) = *token else { return None };
    let other = dialects::ALL.iter().find(|other| other.rules.keywords == Keywords::Anywhere)?;
    let (Token::Keyword(_) | Token::Command(_), span) = tokens(name, other).next()? else {
        return None;
    };
    name.get(span)
}

/// The span of a reserved word, without the text that REM and DATA take with them.
fn reserved_word_span((token, span): &Spanned<'_>) -> Option<Span> {
    match token {
        Token::Keyword(_) | Token::Function(_) | Token::Command(_) => Some(span.clone()),
        Token::Remark => Some(span.start..span.start + "REM".len()),
        Token::Data(_) => Some(span.start..span.start + "DATA".len()),
        _ => None,
    }
}

/// Whether a name opens with a keyword in which each O is typed as a zero.
fn opens_with_look_alike(name: &str, keyword: &str) -> bool {
    keyword.contains('O') && name.starts_with(&keyword.replace('O', "0"))
}

/// The digits that a name looks like, if all of it does.
fn as_digits(name: &str) -> Option<String> {
    name.chars().map(|c| if c.is_ascii_digit() { Some(c) } else { digit_like(c) }).collect()
}

/// Whether a number is one digit that a capital can be mistaken for.
fn resembles_letter(number: &str) -> bool {
    ('A'..='Z').filter_map(digit_like).any(|digit| number.chars().eq([digit]))
}

fn starts_common_statement(token: Token<'_>) -> bool {
    matches!(
        token,
        Token::Remark
            | Token::Keyword(Keyword::Print | Keyword::Goto | Keyword::Gosub | Keyword::Next)
    )
}
