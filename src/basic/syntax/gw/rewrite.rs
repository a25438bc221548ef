//! Rewrites the tokens of statements with irregular forms into forms that the grammar knows. A
//! token that is inserted here has an empty span.

use crate::basic::gw::{SCREEN, WRITE, command};
use crate::basic::keywords::Keyword;
use crate::basic::syntax::print_items::separate_print_items;
use crate::basic::syntax::{Spanned, SyntaxError, Token};

/// What fills a gap in the list of ON: a number that no line can have.
const PLACEHOLDER_LINE: &str = "65535";

/// The tokens of a statement as the grammar must have them.
pub fn for_grammar<'a>(tokens: &[Spanned<'a>]) -> Result<Vec<Spanned<'a>>, SyntaxError> {
    let mut tokens = tokens.to_vec();
    match tokens.as_mut_slice() {
        [(Token::Keyword(Keyword::Print), _), ..] => tokens = separate_print_items(&tokens)?,
        [(Token::Keyword(Keyword::On), _), ..] => tokens = fill_gaps_in_on(&tokens),
        // SCREEN is lexed as the function, but here it is the statement.
        [(first, _), ..] if is_screen_function(*first) => *first = Token::Command(&SCREEN),
        // KEY ON becomes `KEY 1`, and KEY OFF `KEY 0`.
        [(Token::Command(word), _), (switch @ Token::Keyword(Keyword::On | Keyword::Off), _)]
            if Some(*word) == command("KEY") =>
        {
            let is_on = *switch == Token::Keyword(Keyword::On);
            *switch = Token::Number(if is_on { "1" } else { "0" });
        }
        // WRITE takes a semicolon for a comma.
        [(Token::Command(word), _), operands @ ..] if **word == WRITE => {
            for (token, _) in operands {
                if *token == Token::Semicolon {
                    *token = Token::Comma;
                }
            }
        }
        _ => {}
    }
    Ok(bracket_nots(&tokens))
}

/// Spells out the GOTO that may be left out between THEN or ELSE and a line number.
pub fn prepend_goto<'a>(tokens: &[Spanned<'a>], start: usize) -> Vec<Spanned<'a>> {
    [&[(Token::Keyword(Keyword::Goto), start..start)], tokens].concat()
}

fn is_screen_function(token: Token<'_>) -> bool {
    matches!(token, Token::Native(function) if function.topic.name == SCREEN.topic.name)
}

/// The list of ON may leave out a line that is never chosen, and may end in a comma.
fn fill_gaps_in_on<'a>(tokens: &[Spanned<'a>]) -> Vec<Spanned<'a>> {
    let mut filled: Vec<Spanned<'a>> = Vec::new();
    for (token, span) in tokens {
        let expects_line = matches!(
            filled.last(),
            Some((Token::Comma | Token::Keyword(Keyword::Goto | Keyword::Gosub), _))
        );
        if expects_line && *token == Token::Comma {
            filled.push((Token::Number(PLACEHOLDER_LINE), span.start..span.start));
        }
        filled.push((*token, span.clone()));
    }
    if let Some((Token::Comma, _)) = filled.last() {
        filled.pop();
    }
    filled
}

/// Puts brackets round each NOT that follows a tighter operator, with its operand.
///
/// In `1+NOT A=B AND C`, NOT takes all up to a looser operator, which an LR grammar cannot see
/// unless it is written `1+(NOT A=B) AND C`.
fn bracket_nots<'a>(tokens: &[Spanned<'a>]) -> Vec<Spanned<'a>> {
    let mut bracketed: Vec<Spanned<'a>> = Vec::with_capacity(tokens.len());
    // The depth in the statement's own brackets, and that at which each inserted one is open.
    let mut depth: isize = 0;
    let mut inserted_at: Vec<isize> = Vec::new();
    for (token, span) in tokens {
        let here = span.start..span.start;
        while inserted_at.last() == Some(&depth) && ends_operand_of_not(*token) {
            inserted_at.pop();
            bracketed.push((Token::Close, here.clone()));
        }
        let follows_tighter_operator =
            bracketed.last().is_some_and(|(previous, _)| is_tighter_than_not(*previous));
        match token {
            Token::Keyword(Keyword::Not) if follows_tighter_operator => {
                bracketed.push((Token::Open, here));
                inserted_at.push(depth);
            }
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        bracketed.push((*token, span.clone()));
    }
    if let Some((_, last)) = tokens.last() {
        for _ in inserted_at {
            bracketed.push((Token::Close, last.end..last.end));
        }
    }
    bracketed
}

fn ends_operand_of_not(token: Token<'_>) -> bool {
    match token {
        Token::Keyword(Keyword::Not | Keyword::Fn | Keyword::Mod) => false,
        Token::Keyword(_) | Token::Comma | Token::Semicolon | Token::Close => true,
        _ => false,
    }
}

fn is_tighter_than_not(token: Token<'_>) -> bool {
    matches!(
        token,
        Token::Plus
            | Token::Minus
            | Token::Star
            | Token::Slash
            | Token::Backslash
            | Token::Caret
            | Token::Keyword(Keyword::Mod)
            | Token::Equals
            | Token::Inequality(_)
    )
}
