//! Turns the grammar's error into a message in plain words. `hints` guesses at the typo behind it.

mod hints;

use lalrpop_util::ParseError;

use super::ast::Span;
use super::{Spanned, SyntaxError, Token};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;
use crate::diagnostic::abridged;

/// What a generated parser returns when it fails.
pub type GrammarError<'a> = ParseError<usize, Token<'a>, SyntaxError>;

/// The operators, as the grammars name them. They may follow any value, so they say nothing about
/// what is missing.
#[rustfmt::skip]
const OPERATORS: [&str; 18] = [
    "+", "-", "*", "/", "^", "=", "comparison", "AND", "OR", "XOR", "EQV", "IMP", "MOD", "\\\\",
    "==", "&", "MIN", "MAX",
];

/// The words that may qualify any statement, in some dialects. They too say nothing.
const MODIFIERS: [&str; 5] = ["IF", "UNLESS", "FOR", "WHILE", "UNTIL"];

/// A statement is unfinished while the grammar expects one of these.
const CONTINUATIONS: [&str; 7] = [")", "=", "THEN", "TO", "GOTO", "(", "FN"];

/// The one terminal that cannot be typed.
const ITEM_BREAK: &str = "item break";

/// How far from the error a hint looks. No real line is longer, and without a limit a huge line
/// full of errors would take quadratic time.
const BYTES_LOOKED_AROUND: usize = 255;

/// The state of the parser when it rejected a statement.
struct ParseFailure<'t, 'a> {
    /// The whole line.
    text: &'a str,
    /// The statement's tokens before the error.
    accepted: &'t [Spanned<'a>],
    /// The token that was rejected, or `None` if the statement ended too soon.
    found: Option<&'t Spanned<'a>>,
    /// The terminals that would have been accepted, as the grammar names them.
    expected: Vec<&'t str>,
    dialect: &'t Dialect,
}

/// The error to show for a statement, given its tokens and the text of its line.
pub fn explain(
    error: GrammarError<'_>,
    text: &str,
    tokens: &[Spanned<'_>],
    dialect: &Dialect,
) -> SyntaxError {
    let (offset, expected) = match error {
        ParseError::User { error } => return error,
        ParseError::UnrecognizedToken { token: (offset, ..), expected }
        | ParseError::UnrecognizedEof { location: offset, expected } => (offset, expected),
        ParseError::ExtraToken { token: (offset, ..) }
        | ParseError::InvalidToken { location: offset } => (offset, Vec::new()),
    };
    let (accepted, rest) = tokens.split_at(tokens.partition_point(|(_, span)| span.start < offset));
    let mut expected: Vec<&str> =
        expected.iter().map(|terminal| terminal.trim_matches('"')).collect();
    expected.retain(|&terminal| terminal != ITEM_BREAK);
    if expected.contains(&"UNLESS") {
        expected.retain(|terminal| !MODIFIERS.contains(terminal));
    }
    let failure = ParseFailure { text, accepted, found: rest.first(), expected, dialect };
    let hint = failure.hint();
    // The grammar took a lone word for the start of an assignment, but the word is the mistake.
    if let [(Token::Name(_), word)] = accepted
        && failure.word_around(word).end == word.end
    {
        let message = format!(
            "expected a statement, but `{}` is not one, and no `=` follows it",
            failure.excerpt(word)
        );
        return SyntaxError { hint, ..SyntaxError::new(word.clone(), message) };
    }
    SyntaxError {
        span: failure.found.map_or(offset..offset, |(_, span)| span.clone()),
        message: failure.message(),
        hint,
        is_skipped: false,
        lacks_operand: failure.found.is_none() && failure.expects_value(),
    }
}

impl ParseFailure<'_, '_> {
    fn message(&self) -> String {
        let found = match self.found {
            None => "the statement ends here".to_owned(),
            Some((Token::Unknown, span)) => {
                return format!("`{}` means nothing in BASIC", self.excerpt(span));
            }
            Some((Token::Text(_), _)) => "found a string".to_owned(),
            Some((Token::Remark, _)) => "found `REM`".to_owned(),
            Some((Token::Data(_), _)) => "found `DATA`".to_owned(),
            Some((_, span)) => format!("found `{}`", self.excerpt(span)),
        };
        format!("expected {}, but {found}", self.describe_expected())
    }

    fn describe_expected(&self) -> String {
        if self.accepted.is_empty() {
            return "a statement".to_owned();
        }
        if self.expects_value() {
            return "a value".to_owned();
        }
        let mut choices: Vec<String> = Vec::new();
        let mut is_unfinished = false;
        for terminal in &self.expected {
            if !self.only_extends_value(terminal) {
                choices.push(describe_terminal(terminal));
                is_unfinished |= CONTINUATIONS.contains(terminal);
            }
        }
        let could_end = !is_unfinished && self.found.is_some() && self.last_token_can_end();
        if could_end || choices.is_empty() {
            choices.push("the end of the statement".to_owned());
        }
        match choices.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => choices.concat(),
        }
    }

    fn expects(&self, terminal: &str) -> bool {
        self.expected.contains(&terminal)
    }

    /// A function can stand wherever a value can.
    fn expects_value(&self) -> bool {
        self.expects("function")
    }

    /// Whether an expected terminal would only make the last value longer: an operator after a
    /// value, or the bracket of a subscript after a name.
    fn only_extends_value(&self, terminal: &str) -> bool {
        let follows_value = self.expects("*");
        let follows_name = matches!(self.accepted.last(), Some((Token::Name(_), _)));
        follows_value && OPERATORS.contains(&terminal)
            || follows_name && terminal == "(" && self.expected.len() > 1
    }

    /// Whether the last token accepted can be a statement's last.
    fn last_token_can_end(&self) -> bool {
        match self.accepted {
            [] | [(Token::Keyword(Keyword::Input), _), (Token::Text(_), _)] => false,
            [.., (last, _)] => matches!(
                last,
                Token::Name(_)
                    | Token::Number(_)
                    | Token::Text(_)
                    | Token::Close
                    | Token::Keyword(Keyword::Next | Keyword::Restore)
            ),
        }
    }

    /// The whole run of letters that a span is part of.
    fn word_around(&self, span: &Span) -> Span {
        let before = self.text_before(span.start);
        let after = self.text_after(span.end);
        let length_before = before.len() - before.trim_end_matches(char::is_alphabetic).len();
        let length_after = after.len() - after.trim_start_matches(char::is_alphabetic).len();
        span.start - length_before..span.end + length_after
    }

    fn text_before(&self, offset: usize) -> &str {
        let start = self.text.floor_char_boundary(offset.saturating_sub(BYTES_LOOKED_AROUND));
        self.text.get(start..offset).unwrap_or_default()
    }

    fn text_after(&self, offset: usize) -> &str {
        let end = self.text.floor_char_boundary(offset + BYTES_LOOKED_AROUND);
        self.text.get(offset..end).unwrap_or_default()
    }

    /// The text of a span, short enough for a message.
    fn excerpt(&self, span: &Span) -> String {
        abridged(self.text.get(span.clone()).unwrap_or_default())
    }
}

fn describe_terminal(terminal: &str) -> String {
    match terminal {
        "name" => "a name".to_owned(),
        // Where a number or a string is expected, and not just any value, these are its only uses.
        "number" => "a line number".to_owned(),
        "string" => "a prompt".to_owned(),
        _ => format!("`{terminal}`"),
    }
}
