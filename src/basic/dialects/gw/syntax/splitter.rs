//! Splits the tokens of a line into statements.

use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::Span;
use crate::basic::syntax::{Spanned, Token, skip_colon, span_of};

/// The tokens of one statement, and what its parser must know about its neighbours.
pub struct RawStatement<'t, 'a> {
    /// Never empty.
    pub tokens: &'t [Spanned<'a>],
    pub span: Span,
    /// If so, a line number alone is a jump.
    pub follows_then_or_else: bool,
    /// If so, an IF needs no THEN.
    pub precedes_goto: bool,
}

impl RawStatement<'_, '_> {
    pub fn starts_with(&self, keyword: Keyword) -> bool {
        is_keyword(self.tokens.first(), keyword)
    }

    pub fn ends_with(&self, keyword: Keyword) -> bool {
        is_keyword(self.tokens.last(), keyword)
    }
}

/// The statements of a line, without the colons between them, and without empty ones.
pub fn split<'t, 'a>(tokens: &'t [Spanned<'a>]) -> Vec<RawStatement<'t, 'a>> {
    let mut statements: Vec<RawStatement<'t, 'a>> = Vec::new();
    let mut rest = tokens;
    while !rest.is_empty() {
        let (tokens, after) = rest.split_at(statement_length(rest));
        if let Some(span) = span_of(tokens) {
            let follows_then_or_else = statements.last().is_some_and(|previous| {
                previous.ends_with(Keyword::Then) || previous.ends_with(Keyword::Else)
            });
            let precedes_goto = is_keyword(after.first(), Keyword::Goto);
            statements.push(RawStatement { tokens, span, follows_then_or_else, precedes_goto });
        }
        rest = skip_colon(after);
    }
    statements
}

/// How many tokens the first statement has. ELSE is a statement of its own, and so is a remark. An
/// IF ends after its THEN, or before its GOTO.
fn statement_length(tokens: &[Spanned<'_>]) -> usize {
    let is_if = is_keyword(tokens.first(), Keyword::If);
    for (index, (token, _)) in tokens.iter().enumerate() {
        match token {
            Token::Colon => return index,
            Token::Apostrophe | Token::Keyword(Keyword::Else) => return index.max(1),
            Token::Keyword(Keyword::Goto) if is_if => return index,
            Token::Keyword(Keyword::Then) => return index + 1,
            _ => {}
        }
    }
    tokens.len()
}

fn is_keyword(token: Option<&Spanned<'_>>, keyword: Keyword) -> bool {
    token.is_some_and(|(token, _)| *token == Token::Keyword(keyword))
}
