//! Splits a line into statements and hands each to Vintage BASIC's grammar. `gw` does the same for
//! GW-BASIC.

use lalrpop_util::lalrpop_mod;

use super::ast::{Statement, StatementKind, Then};
use super::explain::{GrammarError, explain};
use super::lexer::span_of;
use super::print_items::separate_print_items;
use super::{Spanned, SyntaxError, Token, gw, tokens};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/basic.rs"
);

/// The statements of a line's text. One that cannot be parsed becomes [`StatementKind::Invalid`].
pub fn parse(text: &str, dialect: Dialect) -> Vec<Statement> {
    let tokens: Vec<Spanned<'_>> = tokens(text, dialect).collect();
    match dialect {
        Dialect::Vintage => parse_vintage(text, &tokens),
        Dialect::Gw => gw::parse(text, &tokens),
    }
}

fn parse_vintage(text: &str, tokens: &[Spanned<'_>]) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let mut rest = tokens;
    while !rest.is_empty() {
        let (statement, after) = rest.split_at(statement_length(rest));
        if let Some(span) = span_of(statement) {
            let kind = parse_statement(text, statement).unwrap_or_else(StatementKind::Invalid);
            statements.push(Statement { kind, span });
        }
        rest = skip_colon(after);
    }
    if let Some(last) = statements.last_mut()
        && matches!(last.kind, StatementKind::If { then: Then::Rest, .. })
    {
        let end = last.span.end..last.span.end;
        let error = SyntaxError::new(end, "expected a statement or a line number after THEN");
        last.kind = StatementKind::Invalid(error);
    }
    statements
}

/// How many tokens the first statement has. It ends before a colon or an apostrophe, and after a
/// THEN that no jump follows.
fn statement_length(tokens: &[Spanned<'_>]) -> usize {
    for (index, (token, _)) in tokens.iter().enumerate() {
        match token {
            Token::Colon => return index,
            Token::Apostrophe if index > 0 => return index,
            Token::Keyword(Keyword::Then) if !tokens.get(index + 1).is_some_and(starts_jump) => {
                return index + 1;
            }
            _ => {}
        }
    }
    tokens.len()
}

fn starts_jump((token, _): &Spanned<'_>) -> bool {
    matches!(token, Token::Number(_) | Token::Keyword(Keyword::Goto))
}

/// The tokens without the colon that they start with, if any.
pub fn skip_colon<'t, 'a>(tokens: &'t [Spanned<'a>]) -> &'t [Spanned<'a>] {
    match tokens {
        [(Token::Colon, _), rest @ ..] => rest,
        _ => tokens,
    }
}

fn parse_statement(text: &str, tokens: &[Spanned<'_>]) -> Result<StatementKind, SyntaxError> {
    let parsed = match tokens {
        [(Token::Apostrophe, _)] => return Ok(StatementKind::Remark),
        [(Token::Keyword(Keyword::Print), _), ..] => apply_grammar(&separate_print_items(tokens)?),
        _ => apply_grammar(tokens),
    };
    parsed.map_err(|error| explain(error, text, tokens, Dialect::Vintage))
}

fn apply_grammar<'a>(tokens: &[Spanned<'a>]) -> Result<StatementKind, GrammarError<'a>> {
    grammar::StatementParser::new()
        .parse(tokens.iter().map(|(token, span)| Ok((span.start, *token, span.end))))
}
