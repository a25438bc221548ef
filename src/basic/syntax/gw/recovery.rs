//! Error recovery. GW-BASIC parses as it runs, so the part of a statement before a syntax error can
//! still take effect.

use super::splitter::RawStatement;
use super::{apply_grammar, parse_supported, rewrite};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Name, Statement, StatementKind};
use crate::basic::syntax::lexer::span_of;
use crate::basic::syntax::print_items::separate_print_items;
use crate::basic::syntax::{Spanned, Token, tokens};

/// How many ever shorter prefixes of a faulty PRINT are tried.
const PREFIXES_TRIED: usize = 16;

/// The part of a faulty statement that runs before the error is met: a jump, or the first items of
/// PRINT.
pub fn runnable_prefix(text: &str, raw: &RawStatement<'_, '_>) -> Option<Statement> {
    match raw.tokens {
        [(Token::Keyword(Keyword::Print), _), ..] => longest_print_prefix(text, raw.tokens),
        [(Token::Keyword(Keyword::Goto | Keyword::Gosub), _), (Token::Number(_), _), _, ..] => {
            parse_prefix(text, raw.tokens.get(..2)?)
        }
        [(Token::Number(_), _), _, ..] if raw.follows_then_or_else => {
            parse_prefix(text, &rewrite::prepend_goto(raw.tokens.get(..1)?, raw.span.start))
        }
        _ => None,
    }
}

/// The name and parameters of a statement that opens as DEF FN does, even if its body is faulty.
pub fn function_head(statement: &str) -> Option<(Name, Vec<Name>)> {
    let mut tokens = tokens(statement, Dialect::Gw).peekable();
    if !matches!(tokens.peek(), Some((Token::Keyword(Keyword::Def), _))) {
        return None;
    }
    // The head is parsed with `=0` in place of the body.
    let mut definition: Vec<Spanned<'_>> =
        tokens.take_while(|(token, _)| *token != Token::Equals).collect();
    let end = statement.len();
    definition.push((Token::Equals, end..end));
    definition.push((Token::Number("0"), end..end));
    match apply_grammar(statement, &definition) {
        Ok(StatementKind::Def { name, parameters, .. }) => Some((name, parameters)),
        _ => None,
    }
}

/// The longest start of a PRINT that ends in a separator and parses.
fn longest_print_prefix(text: &str, tokens: &[Spanned<'_>]) -> Option<Statement> {
    let tokens = separate_print_items(tokens).ok()?;
    let prefixes = (1..=tokens.len()).rev().filter_map(|length| tokens.get(..length));
    prefixes
        .filter(|prefix| matches!(prefix.last(), Some((Token::Semicolon | Token::Comma, _))))
        .take(PREFIXES_TRIED)
        .find_map(|prefix| parse_prefix(text, prefix))
}

fn parse_prefix(text: &str, tokens: &[Spanned<'_>]) -> Option<Statement> {
    Some(Statement { kind: parse_supported(text, tokens).ok()?, span: span_of(tokens)? })
}
