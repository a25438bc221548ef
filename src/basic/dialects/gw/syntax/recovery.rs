//! Error recovery. GW-BASIC parses as it runs, so the part of a statement before a syntax error can
//! still take effect.

use super::splitter::RawStatement;
use super::{grammar, parse_branch, parse_supported};
use crate::basic::dialect::{Dialect, FunctionHead};
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::Statement;
use crate::basic::syntax::{Spanned, Token, apply_grammar, mark_item_breaks, span_of, tokens};

/// How many ever shorter prefixes of a faulty PRINT are tried.
const PREFIXES_TRIED: usize = 16;

/// The part of a faulty statement that runs before the error is met: a jump, or the first items of
/// PRINT.
pub fn runnable_prefix(
    text: &str,
    raw: &RawStatement<'_, '_>,
    dialect: &Dialect,
) -> Option<Statement> {
    match raw.tokens {
        [(Token::Keyword(Keyword::Print), _), ..] => {
            longest_print_prefix(text, raw.tokens, dialect)
        }
        [(Token::Keyword(Keyword::Goto | Keyword::Gosub), _), (Token::Number(_), _), _, ..] => {
            parse_prefix(text, raw.tokens.get(..2)?, dialect)
        }
        [(Token::Number(_), _), _, ..] if raw.follows_then_or_else => {
            let number = raw.tokens.get(..1)?;
            Some(Statement {
                kind: parse_branch(text, number, dialect).ok()?,
                span: span_of(number)?,
            })
        }
        _ => None,
    }
}

/// The name and parameters of a statement that opens as DEF FN does, even if its body is faulty.
pub fn function_head(statement: &str, dialect: &Dialect) -> Option<FunctionHead> {
    let mut tokens = tokens(statement, dialect).peekable();
    if !matches!(tokens.peek(), Some((Token::Keyword(Keyword::Def), _))) {
        return None;
    }
    let head: Vec<Spanned<'_>> = tokens.take_while(|(token, _)| *token != Token::Equals).collect();
    apply_grammar(statement, &head, dialect, |input| {
        grammar::FunctionHeadParser::new().parse(dialect, input)
    })
    .ok()
}

/// The longest start of a PRINT that ends in a separator and parses.
fn longest_print_prefix(
    text: &str,
    tokens: &[Spanned<'_>],
    dialect: &Dialect,
) -> Option<Statement> {
    let tokens = mark_item_breaks(tokens).ok()?;
    let prefixes = (1..=tokens.len()).rev().filter_map(|length| tokens.get(..length));
    prefixes
        .filter(|prefix| {
            matches!(prefix.last(), Some((Token::Semicolon | Token::Comma | Token::ItemBreak, _)))
        })
        .take(PREFIXES_TRIED)
        .find_map(|prefix| parse_prefix(text, prefix, dialect))
}

fn parse_prefix(text: &str, tokens: &[Spanned<'_>], dialect: &Dialect) -> Option<Statement> {
    Some(Statement { kind: parse_supported(text, tokens, dialect).ok()?, span: span_of(tokens)? })
}
