//! Cuts a line into statements and hands each to the grammar.

use lalrpop_util::lalrpop_mod;

use super::ast::{Span, Statement, StatementKind, Target};
use super::{SyntaxError, Token, explain, tokens};
use crate::basic::dialect::Dialect;
use crate::basic::keywords::Keyword;

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/basic.rs"
);

pub type Spanned<'a> = (Token<'a>, Span);

/// The statements of a line's text. One that cannot be read becomes [`StatementKind::Invalid`].
pub fn parse(text: &str, dialect: Dialect) -> Vec<Statement> {
    let tokens: Vec<Spanned<'_>> = tokens(text, dialect).collect();
    if dialect == Dialect::Gw {
        return super::gw::parse(text, &tokens);
    }
    let mut statements: Vec<Statement> = Vec::new();
    let mut rest = tokens.as_slice();
    while let Some((piece, after)) = next_statement(rest) {
        rest = after;
        let (Some((_, first)), Some((_, last))) = (piece.first(), piece.last()) else { continue };
        let kind = parse_statement(text, piece).unwrap_or_else(StatementKind::Invalid);
        statements.push(Statement { kind, span: first.start..last.end });
    }
    if let Some(last) = statements.last_mut()
        && matches!(last.kind, StatementKind::If { then: super::ast::Then::Rest, .. })
    {
        let end = last.span.end..last.span.end;
        last.kind = StatementKind::Invalid(SyntaxError::new(
            end,
            "expected a statement or a line number after THEN",
        ));
    }
    statements
}

/// Splits off the tokens of one statement. It ends at a colon, before an apostrophe, and after a
/// THEN that no jump follows.
fn next_statement<'t, 'a>(
    tokens: &'t [Spanned<'a>],
) -> Option<(&'t [Spanned<'a>], &'t [Spanned<'a>])> {
    let mut rest = tokens;
    while let [(token, _), after @ ..] = rest {
        let taken = tokens.len() - rest.len();
        match (token, after.first()) {
            (Token::Colon, _) => return Some((tokens.get(..taken)?, after)),
            (Token::Aside, _) if taken > 0 => return tokens.split_at_checked(taken),
            (
                Token::Keyword(Keyword::Then),
                Some((Token::Number(_) | Token::Keyword(Keyword::Goto), _)),
            ) => {}
            (Token::Keyword(Keyword::Then), _) => return tokens.split_at_checked(taken + 1),
            _ => {}
        }
        rest = after;
    }
    (!tokens.is_empty()).then_some((tokens, rest))
}

fn parse_statement(text: &str, tokens: &[Spanned<'_>]) -> Result<StatementKind, SyntaxError> {
    let parsed = match tokens {
        [(Token::Aside, _)] => return Ok(StatementKind::Remark),
        [(Token::Keyword(Keyword::Print), _), ..] => apply_grammar(&separate_print_items(tokens)?),
        _ => apply_grammar(tokens),
    };
    parsed.map_err(|error| explain::in_plain_words(error, text, tokens, Dialect::Vintage))
}

fn apply_grammar<'a>(tokens: &[Spanned<'a>]) -> Result<StatementKind, explain::GrammarError<'a>> {
    grammar::StatementParser::new()
        .parse(tokens.iter().map(|(token, span)| Ok((span.start, *token, span.end))))
}

/// PRINT's items need nothing between them, which no LR grammar can say: `1 -2` is one item, and
/// so is `A (1)`. An item ends where an operand follows an operand, so a semicolon is put there.
pub fn separate_print_items<'a>(tokens: &[Spanned<'a>]) -> Result<Vec<Spanned<'a>>, SyntaxError> {
    let mut separated: Vec<Spanned<'a>> = Vec::with_capacity(tokens.len());
    let mut depth: usize = 0;
    for (token, span) in tokens {
        if let Some((previous, before)) = separated.last().filter(|_| depth == 0) {
            if let (Token::Number(digits), Token::Name(name)) = (previous, token)
                && before.end == span.start
                && name.starts_with(['E', 'e'])
                && !digits.contains(['E', 'e', '!', '#', '%', '&'])
            {
                return Err(SyntaxError::new(
                    before.start..span.end,
                    "expected the digits of an exponent after E",
                ));
            }
            if starts_new_item(*previous, *token) {
                separated.push((Token::Semicolon, span.start..span.start));
            }
        }
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        separated.push((*token, span.clone()));
    }
    Ok(separated)
}

fn starts_new_item(previous: Token<'_>, token: Token<'_>) -> bool {
    let ends_operand = matches!(
        previous,
        Token::Number(_) | Token::Text(_) | Token::Name(_) | Token::Close | Token::Native(_)
    );
    let starts_operand = match token {
        Token::Open => !matches!(previous, Token::Name(_) | Token::Native(_)),
        Token::Native(_) => true,
        Token::Number(_) | Token::Text(_) | Token::Name(_) | Token::Function(_) => true,
        Token::Keyword(keyword) => {
            matches!(
                keyword,
                Keyword::Fn | Keyword::Not | Keyword::Tab | Keyword::Spc | Keyword::Using
            )
        }
        _ => false,
    };
    ends_operand && starts_operand
}

/// The line numbers in a statement with a syntax error, so that RENUM does not leave them behind.
/// In GW-BASIC one that ERL is compared with counts too.
pub fn likely_targets(text: &str, statement: &Span, dialect: Dialect) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    let (mut expected, mut targets_erl, mut zero_is_off) = (false, false, false);
    let (mut follows_on, mut is_event) = (false, false);
    for (token, span) in tokens(text.get(statement.clone()).unwrap_or_default(), dialect) {
        match token {
            Token::Number("0") if zero_is_off || is_event => {}
            Token::Keyword(
                Keyword::Goto | Keyword::Gosub | Keyword::Then | Keyword::Restore | Keyword::Else,
            ) => expected = true,
            Token::Keyword(Keyword::Resume | Keyword::Return | Keyword::Run) => {
                expected = dialect == Dialect::Gw
            }
            Token::Native(function) => expected = function.topic.name == "ERL",
            Token::Equals | Token::Inequality(_) if dialect == Dialect::Gw && targets_erl => {}
            Token::Number(digits) if expected => targets.extend(Target::new(
                digits,
                statement.start + span.start..statement.start + span.end,
            )),
            Token::Comma => {}
            _ => expected = false,
        }
        // After ON ERROR GOTO, RESUME, ERL= and the GOSUB of an event, 0 is no line.
        zero_is_off =
            matches!(token, Token::Keyword(Keyword::OnError | Keyword::Resume) | Token::Native(_))
                || zero_is_off
                    && matches!(
                        token,
                        Token::Keyword(Keyword::Goto) | Token::Equals | Token::Inequality(_)
                    );
        targets_erl = expected && matches!(token, Token::Native(_));
        is_event = is_event && !matches!(token, Token::Colon | Token::Keyword(Keyword::Else))
            || follows_on && super::gw::is_event(token);
        follows_on = token == Token::Keyword(Keyword::On);
    }
    targets
}
