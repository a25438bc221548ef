//! GW-BASIC's lexer and parser.
//!
//! `lexer` reads its words, and `splitter` splits a line's tokens into statements. `unsupported`
//! sets aside those that need a feature we lack. In each other one `context` marks the words that
//! have a form of their own, and the grammar builds its tree, with the help of `actions` and
//! `forms`. After a syntax error, `recovery` salvages what GW-BASIC would still use. `targets`
//! finds line numbers without a tree.

mod actions;
mod context;
mod forms;
mod lexer;
mod recovery;
mod splitter;
mod targets;
mod unsupported;

use lalrpop_util::lalrpop_mod;
pub use lexer::lex;
pub use recovery::{function_head, salvage};
use splitter::RawStatement;
pub use targets::targets;

use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Statement, StatementKind};
use crate::basic::syntax::{Spanned, SyntaxError, Token, apply_grammar};

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/gw.rs"
);

/// The statements of a line. One with a syntax error may give two: the part of it that still runs,
/// and then [`StatementKind::Invalid`].
pub fn parse(text: &str, tokens: &[Spanned<'_>], dialect: &Dialect) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    for raw in splitter::split(tokens) {
        let kind = match parse_statement(text, &raw, dialect) {
            Ok(kind) => kind,
            Err(mut error) => {
                if let Some(prefix) = recovery::runnable_prefix(text, &raw, dialect) {
                    statements.push(prefix);
                    // RETURN comes back to the next statement, beyond the error.
                    error.is_skipped = raw.starts_with(Keyword::Gosub);
                }
                // Only CHAIN reads a COMMON.
                error.is_skipped |= raw.starts_with(Keyword::Common);
                StatementKind::Invalid(error)
            }
        };
        statements.push(Statement { kind, span: raw.span });
    }
    statements
}

fn parse_statement(
    text: &str,
    raw: &RawStatement<'_, '_>,
    dialect: &Dialect,
) -> Result<StatementKind, SyntaxError> {
    match raw.tokens {
        [(Token::Apostrophe, _), ..] => return Ok(StatementKind::Remark),
        [(Token::Number(_), _), ..] if raw.follows_then_or_else => {
            return parse_branch(text, raw.tokens, dialect);
        }
        _ if unsupported::is_harmless(raw.tokens) => return Ok(StatementKind::Remark),
        _ => {}
    }
    let is_if = raw.starts_with(Keyword::If);
    if let Some((feature, word)) = unsupported::missing_feature(text, raw.tokens) {
        return Ok(StatementKind::Unsupported { feature, word, is_if });
    }
    // An error within a condition comes before a missing THEN.
    let kind = parse_supported(text, &context::mark(text, raw.tokens, dialect), dialect)?;
    if is_if && !raw.ends_with(Keyword::Then) && !raw.precedes_goto {
        return Err(SyntaxError::new(raw.span.end..raw.span.end, "expected THEN or GOTO"));
    }
    Ok(kind)
}

/// Parses a statement that needs no missing feature.
fn parse_supported(
    text: &str,
    tokens: &[Spanned<'_>],
    dialect: &Dialect,
) -> Result<StatementKind, SyntaxError> {
    apply_grammar(text, tokens, dialect, |input| {
        grammar::StatementParser::new().parse(dialect, input)
    })
}

/// Parses the bare line number after THEN or ELSE, as if GOTO stood before it.
fn parse_branch(
    text: &str,
    tokens: &[Spanned<'_>],
    dialect: &Dialect,
) -> Result<StatementKind, SyntaxError> {
    let start = tokens.first().map_or(0, |(_, span)| span.start);
    let goto = (Token::Keyword(Keyword::Goto), start..start);
    parse_supported(text, &[&[goto], tokens].concat(), dialect)
}
