//! Splits a line into statements, and hands each to the grammar.

use lalrpop_util::lalrpop_mod;

use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Statement, StatementKind, Target, Then};
use crate::basic::syntax::{
    Spanned, SyntaxError, Token, apply_grammar, line_numbers_after, skip_colon, span_of,
};

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/vintage.rs"
);

/// The statements of a line's text. One that cannot be parsed becomes [`StatementKind::Invalid`].
pub fn parse(text: &str, tokens: &[Spanned<'_>], dialect: &Dialect) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let mut rest = tokens;
    while !rest.is_empty() {
        let (statement, after) = rest.split_at(statement_length(rest));
        if let Some(span) = span_of(statement) {
            let kind = parse_statement(text, statement, dialect);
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

fn parse_statement(text: &str, tokens: &[Spanned<'_>], dialect: &Dialect) -> StatementKind {
    if let [(Token::Apostrophe, _)] = tokens {
        return StatementKind::Remark;
    }
    apply_grammar(text, tokens, dialect, |input| {
        grammar::StatementParser::new().parse(dialect, input)
    })
    .unwrap_or_else(StatementKind::Invalid)
}

/// The numbers after GOTO, GOSUB, THEN and RESTORE, and in the list of ON.
pub fn targets(tokens: &[Spanned<'_>]) -> Vec<Target> {
    line_numbers_after(&[Keyword::Goto, Keyword::Gosub, Keyword::Then, Keyword::Restore], tokens)
}
