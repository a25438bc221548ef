//! Puts a verdict into its finding, as fixes and a hint.

use std::ops::Range;

use super::tokens::{Kind, Lexer, Token};
use super::verdict::{Confidence, Verdict};
use crate::diagnostic::{Finding, Fix, Hint};

/// The most fixes that a finding offers.
const MAX_FIXES_OFFERED: usize = 4;

/// `text` is that of the finding's line.
pub fn offer(lexer: &Lexer<'_>, finding: &Finding, text: &str, verdict: &Verdict<'_>) -> Finding {
    let found =
        verdict.ranked.iter().map(|trial| whole_words(lexer, text, &trial.reading.edit.fix));
    let own = finding.fixes.iter().cloned();
    // The machine knows its language, so its own guess stays first unless another is sure.
    let all: Vec<Fix> = match verdict.confidence {
        Confidence::OneOfSeveral | Confidence::Likeliest => own.chain(found).collect(),
        Confidence::Sure => found.chain(own).collect(),
    };
    let mut fixes: Vec<Fix> = Vec::new();
    for fix in all {
        if !fixes.iter().any(|better| better.apply(text) == fix.apply(text)) {
            fixes.push(fix);
        }
    }
    fixes.truncate(MAX_FIXES_OFFERED);

    let mut finding = finding.clone();
    if let Some(best) = fixes.first_mut() {
        let is_named = finding.fixes.first().is_some_and(|own| own.apply(text) == best.apply(text));
        let is_better_hint = match verdict.confidence {
            Confidence::OneOfSeveral => false,
            Confidence::Likeliest => finding.hint.is_none(),
            Confidence::Sure => finding.hint.is_none() || finding.has_guess(),
        };
        if is_better_hint && !is_named {
            finding =
                finding.hint(Hint::guess_described(best.clone(), &in_context(lexer, text, best)));
        }
        if verdict.confidence == Confidence::Sure {
            best.make_sure();
        }
    }
    Finding { fixes, ..finding }
}

/// A fix within a word as one that replaces the word, which is easier to read.
fn whole_words(lexer: &Lexer<'_>, text: &str, fix: &Fix) -> Fix {
    let Some(edited) = fix.apply(text) else { return fix.clone() };
    let changed = changed_span(fix);
    let mut span = changed.clone();
    for token in lexer.tokens(&edited) {
        let is_touched = if changed.is_empty() {
            token.span.start <= changed.start && changed.end <= token.span.end
        } else {
            token.span.start < changed.end && changed.start < token.span.end
        };
        if is_touched && token.kind != Kind::Sign {
            let word = first_word(&token);
            span = span.start.min(word.start)..span.end.max(word.end);
        }
    }
    let replaced = span.start..fix.span().end + (span.end - changed.end);
    Fix::new(replaced, edited.get(span).unwrap_or_default())
}

/// All of a token, but only the keyword of a remark, and nothing of a string.
fn first_word(token: &Token<'_>) -> Range<usize> {
    if token.kind != Kind::Literal {
        return token.span.clone();
    }
    token.span.start..token.span.end - token.text.trim_start_matches(char::is_alphabetic).len()
}

/// A fix's replacement, with the tokens on either side unless it is a word that speaks for itself.
fn in_context(lexer: &Lexer<'_>, text: &str, fix: &Fix) -> String {
    const LONGEST_NEIGHBOUR: usize = 12;
    let is_word = fix.replacement().contains(char::is_alphanumeric) && !fix.span().is_empty();
    let edited = match fix.apply(text) {
        Some(edited) if !is_word => edited,
        _ => return fix.replacement().to_owned(),
    };
    let changed = changed_span(fix);
    let tokens = lexer.tokens(&edited);
    let before = tokens.iter().rfind(|token| token.span.end <= changed.start);
    let after = tokens.iter().find(|token| token.span.start >= changed.end);
    let is_short = |token: &&Token<'_>| token.text.len() <= LONGEST_NEIGHBOUR;
    let start = before.filter(is_short).map_or(changed.start, |token| token.span.start);
    let end = after.filter(is_short).map_or(changed.end, |token| token.span.end);
    format!("`{}`", edited.get(start..end).unwrap_or_default())
}

/// Where a fix's replacement stands, once it is made.
fn changed_span(fix: &Fix) -> Range<usize> {
    fix.span().start..fix.span().start + fix.replacement().len()
}
