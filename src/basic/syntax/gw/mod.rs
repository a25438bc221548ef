//! GW-BASIC's side of the lexer and the parser.
//!
//! `lexer` reads its words, and `splitter` splits a line's tokens into statements. `unsupported`
//! sets aside those that need a feature we lack. `rewrite` puts the others into forms that the
//! grammar knows, and the grammar builds the tree with the help of `actions`. After a syntax error,
//! `recovery` salvages what GW-BASIC would still use.

mod actions;
pub(super) mod lexer;
mod recovery;
mod rewrite;
mod splitter;
mod unsupported;

use lalrpop_util::lalrpop_mod;
pub use recovery::function_head;
use splitter::RawStatement;

use super::ast::{Statement, StatementKind, Target};
use super::explain::explain;
use super::{Spanned, SyntaxError, Token};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/gw.rs"
);

/// The statements of a line. One with a syntax error may give two: the part of it that still runs,
/// and then [`StatementKind::Invalid`].
pub(super) fn parse(text: &str, tokens: &[Spanned<'_>]) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    for raw in splitter::split(tokens) {
        let kind = match parse_statement(text, &raw) {
            Ok(kind) => kind,
            Err(mut error) => {
                if let Some(prefix) = recovery::runnable_prefix(text, &raw) {
                    statements.push(prefix);
                    // RETURN comes back to the next statement, beyond the error.
                    error.is_skipped = raw.starts_with(Keyword::Gosub);
                }
                StatementKind::Invalid(error)
            }
        };
        statements.push(Statement { kind, span: raw.span });
    }
    statements
}

/// Whether a word after ON names an event to trap.
pub(super) fn is_event(token: Token<'_>) -> bool {
    match token {
        Token::Native(word) | Token::Command(word) => {
            matches!(word.topic.name, "KEY" | "TIMER" | "PLAY")
        }
        _ => false,
    }
}

fn parse_statement(text: &str, raw: &RawStatement<'_, '_>) -> Result<StatementKind, SyntaxError> {
    match raw.tokens {
        [(Token::Apostrophe, _), ..] => return Ok(StatementKind::Remark),
        [(Token::Number(_), _), ..] if raw.follows_then_or_else => {
            return apply_grammar(text, &rewrite::prepend_goto(raw.tokens, raw.span.start));
        }
        _ => {}
    }
    let is_if = raw.starts_with(Keyword::If);
    if let Some((feature, word)) = unsupported::missing_feature(text, raw.tokens) {
        return Ok(StatementKind::Unsupported { feature, word, is_if });
    }
    if is_if && !raw.ends_with(Keyword::Then) && !raw.precedes_goto {
        // An error within the condition comes first.
        apply_grammar(text, raw.tokens)?;
        return Err(SyntaxError::new(raw.span.end..raw.span.end, "expected THEN or GOTO"));
    }
    parse_supported(text, raw.tokens)
}

/// Parses a statement that needs no missing feature.
fn parse_supported(text: &str, tokens: &[Spanned<'_>]) -> Result<StatementKind, SyntaxError> {
    match tokens {
        _ if unsupported::is_no_op(text, tokens) => Ok(StatementKind::Remark),
        [
            (Token::Keyword(Keyword::On), _),
            (event, _),
            ..,
            (Token::Keyword(Keyword::Gosub), _),
            (Token::Number(line), span),
        ] if is_event(*event) => Ok(actions::on_event(Target::new(line, span.clone())?)),
        _ => apply_grammar(text, &rewrite::for_grammar(tokens)?),
    }
}

fn apply_grammar(text: &str, tokens: &[Spanned<'_>]) -> Result<StatementKind, SyntaxError> {
    let parsed = grammar::StatementParser::new()
        .parse(tokens.iter().map(|(token, span)| Ok((span.start, *token, span.end))));
    parsed.map_err(|error| explain(error, text, tokens, Dialect::Gw))
}
