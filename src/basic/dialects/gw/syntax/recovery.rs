//! Error recovery. GW-BASIC parses as it runs, so the part of a statement before a syntax error can
//! still take effect.

use lalrpop_util::ParseError;

use super::splitter::RawStatement;
use super::{context, grammar, parse_branch, parse_supported};
use crate::basic::dialect::{Dialect, FunctionHead};
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Span, Statement, StatementKind, Target};
use crate::basic::syntax::{Spanned, Token, mark_item_breaks, span_of, tokens, tokens_within};

/// A statement is given up if this many more tokens do not complete it.
const MOST_MADE_UP: usize = 16;

/// What may be made up to complete a statement, each as the grammar names it. Of those that it
/// expects, the first is taken.
const COMPLETIONS: [(&str, Token<'static>); 11] = [
    (")", Token::Close),
    ("function", Token::Number("0")),
    ("name", Token::Name("")),
    ("AS", Token::Keyword(Keyword::Own("AS"))),
    ("TO", Token::Keyword(Keyword::To)),
    ("GOTO", Token::Keyword(Keyword::Goto)),
    (",", Token::Comma),
    ("=", Token::Equals),
    ("-", Token::Minus),
    ("(", Token::Open),
    ("number", Token::Number("0")),
];

/// The jump of a faulty statement, which is taken before the error is met.
pub fn runnable_prefix(
    text: &str,
    raw: &RawStatement<'_, '_>,
    dialect: &Dialect,
) -> Option<Statement> {
    match raw.tokens {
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
    let head = tokens.take_while(|(token, _)| *token != Token::Equals);
    let end = statement.len();
    let sound_body = [(Token::Equals, end..end), (Token::Number("0"), end..end)];
    let definition: Vec<Spanned<'_>> = head.chain(sound_body).collect();
    match parse_supported(statement, &definition, dialect) {
        Ok(StatementKind::Def { name, parameters, .. }) => Some(FunctionHead { name, parameters }),
        _ => None,
    }
}

/// What runs of the statement at `span` before its syntax error, which is at `offset`.
pub fn salvage(text: &str, span: &Span, offset: usize, dialect: &Dialect) -> Option<StatementKind> {
    let mut accepted = context::mark(text, &tokens_within(text, span, dialect), dialect);
    accepted.retain(|(_, token_span)| token_span.start < offset);
    let kind = match accepted.first()? {
        (Token::Keyword(Keyword::Dim | Keyword::Read | Keyword::Next), _) => {
            whole_items(text, &accepted, dialect)?
        }
        (Token::Keyword(Keyword::Own("SWAP" | "OPTION")), _) => {
            parse_supported(text, &accepted, dialect).ok()?
        }
        (Token::Keyword(Keyword::Def), _) => {
            function_head(text.get(span.clone())?, dialect)?;
            completed(accepted, offset, dialect)?
        }
        _ => completed(accepted, offset, dialect)?,
    };
    match kind {
        // What is no number is read as line 0.
        StatementKind::Restore(None) => {
            Some(StatementKind::Restore(Some(Target { line: 0, span: offset..span.end })))
        }
        StatementKind::Command { .. }
        | StatementKind::Def { .. }
        | StatementKind::Dim(_)
        | StatementKind::Input { .. }
        | StatementKind::Let { .. }
        | StatementKind::Next(_)
        | StatementKind::On { .. }
        | StatementKind::OptionBase(_)
        | StatementKind::Print(_)
        | StatementKind::Read(_)
        | StatementKind::Restore(_)
        | StatementKind::Return
        | StatementKind::ReturnTo(_)
        | StatementKind::Swap(_)
        | StatementKind::Wend
        | StatementKind::While(_) => Some(kind),
        _ => None,
    }
}

/// A statement that is a list, without any item at its end that is unfinished.
fn whole_items(text: &str, tokens: &[Spanned<'_>], dialect: &Dialect) -> Option<StatementKind> {
    let commas = tokens.iter().enumerate().filter(|(_, (token, _))| *token == Token::Comma);
    let lengths = [tokens.len()].into_iter().chain(commas.rev().map(|(index, _)| index));
    lengths
        .take(MOST_MADE_UP)
        .find_map(|length| parse_supported(text, tokens.get(..length)?, dialect).ok())
}

/// The statement that some tokens start, completed with tokens that lie at `offset` and beyond.
fn completed(
    mut tokens: Vec<Spanned<'_>>,
    offset: usize,
    dialect: &Dialect,
) -> Option<StatementKind> {
    for _ in 0..MOST_MADE_UP {
        let marked = mark_item_breaks(&tokens).ok()?;
        let input = marked.iter().map(|(token, span)| Ok((span.start, *token, span.end)));
        let expected = match grammar::StatementParser::new().parse(dialect, input) {
            Ok(kind) => return Some(kind),
            Err(ParseError::UnrecognizedEof { expected, .. }) => expected,
            Err(_) => return None,
        };
        let is_expected = |name: &str| expected.iter().any(|known| known.trim_matches('"') == name);
        let &(_, token) = COMPLETIONS.iter().find(|(name, _)| is_expected(name))?;
        tokens.push((token, offset..offset + 1));
    }
    None
}

fn parse_prefix(text: &str, tokens: &[Spanned<'_>], dialect: &Dialect) -> Option<Statement> {
    Some(Statement { kind: parse_supported(text, tokens, dialect).ok()?, span: span_of(tokens)? })
}
