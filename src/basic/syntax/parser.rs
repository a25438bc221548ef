//! Hands a line to its dialect's parser, and a statement's tokens to a generated grammar.

use super::ast::{Span, Statement, StatementKind, Target};
use super::explain::{GrammarError, explain};
use super::{Spanned, SyntaxError, Token, is_unclosed_string, mark_item_breaks, tokens};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;

/// The tokens as a generated parser takes them.
type GrammarInput<'i, 'a> =
    &'i mut dyn Iterator<Item = Result<(usize, Token<'a>, usize), SyntaxError>>;

/// The statements of a line's text. One that cannot be parsed becomes [`StatementKind::Invalid`].
pub fn parse(text: &str, dialect: &Dialect) -> Vec<Statement> {
    let tokens: Vec<Spanned<'_>> = tokens(text, dialect).collect();
    (dialect.grammar.parse)(text, &tokens, dialect)
}

/// Runs a generated parser over some tokens of a line, and puts any error into plain words.
pub fn apply_grammar<'a, T>(
    text: &str,
    tokens: &[Spanned<'a>],
    dialect: &Dialect,
    parser: impl FnOnce(GrammarInput<'_, 'a>) -> Result<T, GrammarError<'a>>,
) -> Result<T, SyntaxError> {
    let marked = mark_item_breaks(tokens)?;
    let mut input = marked.iter().map(|(token, span)| Ok((span.start, *token, span.end)));
    parser(&mut input).map_err(|error| explain(error, text, tokens, dialect))
}

/// The tokens without the colon that they start with, if any.
pub fn skip_colon<'t, 'a>(tokens: &'t [Spanned<'a>]) -> &'t [Spanned<'a>] {
    match tokens {
        [(Token::Colon, _), rest @ ..] => rest,
        _ => tokens,
    }
}

/// The line numbers within `range` of a line, going by its tokens. RENUM and CHECK need them even
/// from a statement that does not parse.
pub fn likely_targets(text: &str, range: &Span, dialect: &Dialect) -> Vec<Target> {
    (dialect.grammar.targets)(&tokens_within(text, range, dialect))
}

/// The numbers that follow certain keywords, alone or as a list.
pub fn line_numbers_after(keywords: &[Keyword], tokens: &[Spanned<'_>]) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    let mut expects_line = false;
    let mut list_may_follow = false;
    for (token, span) in tokens {
        match token {
            Token::Number(digits) if expects_line => {
                targets.extend(Target::new(digits, span.clone()).ok());
            }
            Token::Keyword(keyword) => {
                expects_line = keywords.contains(keyword);
                list_may_follow = *keyword != Keyword::Using;
            }
            // After USING a comma leads to the items.
            Token::Comma if list_may_follow => {}
            _ => expects_line = false,
        }
    }
    targets
}

/// The tokens within `range` of a line, each with its span in the whole line.
pub fn tokens_within<'a>(text: &'a str, range: &Span, dialect: &Dialect) -> Vec<Spanned<'a>> {
    tokens(text.get(range.clone()).unwrap_or_default(), dialect)
        .map(|(token, span)| (token, range.start + span.start..range.start + span.end))
        .collect()
}

/// Whether a dialect reads a line as code. A lost quote can make almost any text a string, so only
/// the usual dialect gets the benefit of that doubt.
pub fn accepts(dialect: &Dialect, text: &str) -> bool {
    (dialect.is_usual() || closes_strings(text, dialect))
        && parse(text, dialect).iter().all(|statement| is_code(statement, text))
}

/// Text that has lost a quote, or a word that has been split, often holds the name of something
/// unsupported. So such a name counts as code only where it could be meant: before a bracket, or
/// at the start of a statement.
fn is_code(statement: &Statement, line: &str) -> bool {
    let StatementKind::Unsupported { word, .. } = &statement.kind else {
        return !matches!(statement.kind, StatementKind::Invalid(_));
    };
    match line.get(word.end..).and_then(|after| after.chars().next()) {
        Some('(') => true,
        Some('#' | '_') => false,
        _ => word.start == statement.span.start,
    }
}

/// Whether each string has both of its quotes.
pub fn closes_strings(text: &str, dialect: &Dialect) -> bool {
    !tokens(text, dialect).any(
        |(token, span)| matches!(token, Token::Text(inside) if is_unclosed_string(inside, &span)),
    )
}
