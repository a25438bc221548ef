//! Recognises the statements that need a feature we lack, and those that can be ignored without it.

use crate::basic::gw::{Feature, SCREEN, command, number};
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::Span;
use crate::basic::syntax::{Spanned, Token};

/// The feature that a statement needs and we lack, and the words that show it.
pub fn missing_feature(text: &str, tokens: &[Spanned<'_>]) -> Option<(Feature, Span)> {
    // Assigning to a reserved word is a syntax error.
    let is_assignment =
        matches!(tokens, [(Token::Unsupported(_), _), (Token::Equals | Token::Unknown, _), ..]);
    if is_assignment || is_harmless_file_statement(text, tokens) {
        return None;
    }
    feature_of_form(tokens).or_else(|| feature_of_any_token(text, tokens))
}

/// Whether a statement only concerns a feature that we lack, and has no effect without it.
pub fn is_no_op(text: &str, tokens: &[Spanned<'_>]) -> bool {
    match tokens {
        // DEF SEG only chooses the memory for statements that we lack.
        [(Token::Keyword(Keyword::Def), _), (Token::Name(word), _), ..] => {
            word.eq_ignore_ascii_case("SEG")
        }
        // SCREEN is lexed as a function, as TIMER is, but is not an event.
        [(Token::Native(function), _), ..] if function.topic.name == SCREEN.topic.name => false,
        // `KEY(1) OFF` and `TIMER STOP` disable traps that cannot have been enabled.
        [
            (Token::Native(_) | Token::Command(_), _),
            ..,
            (Token::Close, _),
            (Token::Keyword(Keyword::Off | Keyword::Stop), _),
        ]
        | [(Token::Native(_), _), (Token::Keyword(Keyword::Off | Keyword::Stop), _)] => true,
        // WIDTH LPRINT sets the width of the printer.
        [(Token::Command(word), _), (Token::Keyword(Keyword::Print), _), ..] => {
            Some(*word) == command("WIDTH")
        }
        _ => is_harmless_file_statement(text, tokens),
    }
}

/// With no file open and no program to chain to, CLOSE, COMMON and RESET do nothing.
fn is_harmless_file_statement(text: &str, tokens: &[Spanned<'_>]) -> bool {
    let [(Token::Unsupported(_), span), rest @ ..] = tokens else { return false };
    let Some(word) = text.get(span.clone()) else { return false };
    let is_assignment = matches!(rest, [(Token::Equals, _), ..]);
    ["CLOSE", "COMMON", "RESET"].iter().any(|name| word.eq_ignore_ascii_case(name))
        && !is_assignment
}

/// The statements whose first word has other uses, so that only their form shows the feature.
fn feature_of_form(tokens: &[Spanned<'_>]) -> Option<(Feature, Span)> {
    match tokens {
        // `GET (` and `PUT (` copy a part of the screen, and `LINE (` draws.
        [(Token::Unsupported(Feature::Files), word), (Token::Open, _), ..]
        | [
            (Token::Keyword(Keyword::Line), word),
            (Token::Open | Token::Minus | Token::Keyword(Keyword::Step), _),
            ..,
        ] => Some((Feature::Graphics, word.clone())),
        // RUN with the name of a file.
        [(Token::Keyword(Keyword::Run), first), (operand, last), ..]
            if !matches!(operand, Token::Number(_)) =>
        {
            Some((Feature::Chaining, first.start..last.end))
        }
        // `TIMER ON` and `KEY(1) ON` enable traps. A plain `KEY ON` does not.
        [
            (Token::Native(event) | Token::Command(event), first),
            between @ ..,
            (Token::Keyword(Keyword::On), last),
        ] if matches!(event.topic.name, "TIMER" | "PLAY")
            || event.topic.name == "KEY" && !between.is_empty() =>
        {
            Some((Feature::Devices, first.start..last.end))
        }
        // Setting the clock.
        [(Token::Native(function), first), (Token::Equals, last), ..]
            if matches!(function.topic.name, "TIME$" | "DATE$") =>
        {
            Some((Feature::Dos, first.start..last.end))
        }
        [(Token::Native(function), first), (Token::Number(mode), last), ..]
            if function.topic.name == "SCREEN" && !is_text_mode(mode) =>
        {
            Some((Feature::Graphics, first.start..last.end))
        }
        _ => None,
    }
}

fn is_text_mode(digits: &str) -> bool {
    let mode = number::parse(digits).value;
    mode == 0.0
}

/// The first unsupported word, or `#` of a file number, anywhere in a statement.
fn feature_of_any_token(text: &str, tokens: &[Spanned<'_>]) -> Option<(Feature, Span)> {
    let (_, first) = tokens.first()?;
    let mut previous: Option<Token<'_>> = None;
    for (token, span) in tokens {
        match token {
            Token::Unsupported(feature) if !has_type_suffix(text, span) => {
                return Some((*feature, span.clone()));
            }
            Token::Hash if previous.is_some_and(may_precede_file_number) => {
                return Some((Feature::Files, first.start..span.end));
            }
            _ => {}
        }
        previous = Some(*token);
    }
    None
}

/// A reserved word with a suffix was meant as a variable.
fn has_type_suffix(text: &str, word: &Span) -> bool {
    text.get(word.end..).is_some_and(|after| after.starts_with(['$', '%', '!']))
}

fn may_precede_file_number(token: Token<'_>) -> bool {
    matches!(token, Token::Keyword(_) | Token::Command(_) | Token::Comma | Token::Open)
}
