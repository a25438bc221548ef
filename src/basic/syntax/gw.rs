//! GW-BASIC's side of the lexer and the parser: whole words, ELSE, and the statements that we lack.

use std::ops::RangeInclusive;

use lalrpop_util::lalrpop_mod;

use super::ast::{ExprKind, Name, Span, Statement, StatementKind, Target, Type};
use super::parser::{Spanned, separate_print_items};
use super::{SyntaxError, Token, explain};
use crate::basic::dialect::Dialect;
use crate::basic::gw::{Feature, Native, SCREEN, WRITE, command, number, reserved};
use crate::basic::keywords::Keyword;

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/gw.rs"
);

/// Of a PRINT that cannot be read, the first items still print. So many shorter ones are tried.
const PREFIXES_TRIED: usize = 16;

/// The token that a text starts with, if that is no number, string or sign of both dialects.
pub fn token(text: &str) -> Option<(Token<'_>, &str)> {
    let taken = |rest: &str| text.get(..text.len() - rest.len()).unwrap_or_default();
    let (first, after_first) = text.split_at_checked(1)?;
    let sign = match first {
        "\\" => Token::Backslash,
        "#" => Token::Hash,
        "[" => Token::Open,
        "]" => Token::Close,
        "&" => return Some(number::parse(text).2).map(|rest| (Token::Number(taken(rest)), rest)),
        _ if first.starts_with(|c: char| c.is_ascii_alphabetic()) => Token::Stray,
        _ => return None,
    };
    if sign != Token::Stray {
        return Some((sign, after_first));
    }
    if let Some((_, name)) =
        text.split_at_checked("FN".len()).filter(|(start, _)| start.eq_ignore_ascii_case("FN"))
    {
        return Some((Token::Keyword(Keyword::Fn), name));
    }
    let after_word = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let word = taken(after_word).to_ascii_uppercase();
    let second = after_word.trim_start_matches([' ', '\t']);
    let after = |wanted: &str| {
        second
            .split_at_checked(wanted.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(wanted))
            .map(|(_, rest)| rest)
    };
    let paired = match word.as_str() {
        "GO" => after("TO")
            .map(|rest| (Keyword::Goto, rest))
            .or_else(|| Some((Keyword::Gosub, after("SUB")?))),
        "ON" => after("ERROR")
            .filter(|rest| rest.starts_with([' ', '\t']))
            .map(|rest| (Keyword::OnError, rest)),
        _ => None,
    };
    let with_dollar = || {
        after_word
            .strip_prefix('$')
            .and_then(|rest| Some((reserved(&(word.clone() + "$"), false)?, rest)))
    };
    // USR may have a digit.
    let bare = || {
        Some((
            reserved(
                if word.starts_with("USR") { "USR" } else { &word },
                after_word.starts_with('('),
            )?,
            after_word,
        ))
    };
    let name = || {
        Some(after_word.strip_prefix(['$', '%', '!', '#']).unwrap_or(after_word))
            .map(|rest| (Token::Name(taken(rest)), rest))
    };
    // Most names are one letter, and no reserved word is.
    if word.len() == 1 {
        return name();
    }
    paired
        .map(|(keyword, rest)| (Token::Keyword(keyword), rest))
        .or_else(with_dollar)
        .or_else(bare)
        .or_else(name)
}

/// How much of the rest of a line belongs to DATA.
pub fn data_length(rest: &str) -> usize {
    let mut is_quoted = false;
    let ends = |character: char| {
        is_quoted ^= character == '"';
        character == ':' && !is_quoted
    };
    rest.find(ends).unwrap_or(rest.len())
}

pub fn parse(text: &str, tokens: &[Spanned<'_>]) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let (mut rest, mut may_be_line_number) = (tokens, false);
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(statement_length(rest));
        rest = after
            .split_first()
            .filter(|((token, _), _)| *token == Token::Colon)
            .map_or(after, |(_, after)| after);
        let (Some((first, start)), Some((last, end))) = (piece.first(), piece.last()) else {
            continue;
        };
        let span = start.start..end.end;
        let kind = match (first, unsupported(text, piece)) {
            (Token::Aside, _) => Ok(StatementKind::Remark),
            (Token::Number(_), _) if may_be_line_number => apply_grammar(
                text,
                &[&[(Token::Keyword(Keyword::Goto), span.start..span.start)], piece].concat(),
            ),
            (_, Some((feature, word))) => Ok(StatementKind::Unsupported {
                feature,
                word,
                is_if: *first == Token::Keyword(Keyword::If),
            }),
            (Token::Keyword(Keyword::If), _)
                if *last != Token::Keyword(Keyword::Then) && !opens_with_goto(after) =>
            {
                apply_grammar(text, piece).and_then(|_| {
                    Err(SyntaxError::new(span.end..span.end, "expected THEN or GOTO"))
                })
            }
            _ => statement(text, piece),
        };
        let start =
            kind.is_err().then(|| runnable_start(text, piece, may_be_line_number)).flatten();
        let is_passed_over = start.is_some() && *first == Token::Keyword(Keyword::Gosub);
        let kind = kind.map_err(|error| SyntaxError { is_passed_over, ..error });
        statements.extend(start);
        may_be_line_number = matches!(last, Token::Keyword(Keyword::Then | Keyword::Else));
        statements.push(Statement { kind: kind.unwrap_or_else(StatementKind::Invalid), span });
    }
    statements
}

fn opens_with_goto(tokens: &[Spanned<'_>]) -> bool {
    matches!(tokens, [(Token::Keyword(Keyword::Goto), _), ..])
}

/// ELSE is a statement of its own, and IF is one up to its THEN or GOTO.
fn statement_length(tokens: &[Spanned<'_>]) -> usize {
    let is_if = matches!(tokens, [(Token::Keyword(Keyword::If), _), ..]);
    let end = |(at, (token, _)): (usize, &Spanned<'_>)| match token {
        Token::Colon => Some(at),
        Token::Aside | Token::Keyword(Keyword::Else) => Some(at.max(1)),
        Token::Keyword(Keyword::Goto) if is_if => Some(at),
        Token::Keyword(Keyword::Then) => Some(at + 1),
        _ => None,
    };
    tokens.iter().enumerate().find_map(end).unwrap_or(tokens.len())
}

/// What a statement needs that we lack, and the word that shows it.
fn unsupported(text: &str, tokens: &[Spanned<'_>]) -> Option<(Feature, Span)> {
    let kinds: Vec<Token<'_>> = tokens.iter().map(|(token, _)| *token).collect();
    let words = |count: usize| Some(tokens.first()?.1.start..tokens.get(count - 1)?.1.end);
    let is = |native: &Native, names: &[&str]| names.contains(&native.topic.name);
    match kinds.as_slice() {
        // A reserved word that is set as a variable is a syntax error.
        [Token::Unsupported(_), Token::Equals | Token::Stray, ..] => return None,
        // With no file open and no program to chain to, these do nothing.
        [Token::Unsupported(_), ..] if is_idle(text, tokens) => return None,
        [Token::Unsupported(Feature::Files), Token::Open, ..] => {
            return Some((Feature::Graphics, words(1)?));
        }
        [
            Token::Keyword(Keyword::Line),
            Token::Open | Token::Minus | Token::Keyword(Keyword::Step),
            ..,
        ] => {
            return Some((Feature::Graphics, words(1)?));
        }
        [Token::Keyword(Keyword::Run), next, ..] if !matches!(next, Token::Number(_)) => {
            return Some((Feature::Chaining, words(2)?));
        }
        [Token::Native(event) | Token::Command(event), .., Token::Keyword(Keyword::On)]
            if is(event, &["TIMER", "PLAY"]) || is(event, &["KEY"]) && kinds.len() > 2 =>
        {
            return Some((Feature::Devices, words(kinds.len())?));
        }
        [Token::Native(clock), Token::Equals, ..] if is(clock, &["TIME$", "DATE$"]) => {
            return Some((Feature::Dos, words(2)?));
        }
        [Token::Native(screen), Token::Number(mode), ..]
            if is(screen, &["SCREEN"]) && number::parse(mode).0 != 0.0 =>
        {
            return Some((Feature::Graphics, words(2)?));
        }
        _ => {}
    }
    let lacked = |(at, (token, span)): (usize, &Spanned<'_>)| match token {
        Token::Unsupported(feature)
            if text.get(span.end..).is_none_or(|after| !after.starts_with(['$', '%', '!'])) =>
        {
            Some((*feature, span.clone()))
        }
        Token::Hash
            if matches!(
                kinds.get(at.checked_sub(1)?)?,
                Token::Keyword(_) | Token::Command(_) | Token::Comma | Token::Open
            ) =>
        {
            Some((Feature::Files, words(at + 1)?))
        }
        _ => None,
    };
    tokens.iter().enumerate().find_map(lacked)
}

/// Whether a word after ON names something to trap.
pub fn is_event(token: Token<'_>) -> bool {
    matches!(token, Token::Native(word) | Token::Command(word) if ["KEY", "TIMER", "PLAY"].contains(&word.topic.name))
}

fn is_idle(text: &str, tokens: &[Spanned<'_>]) -> bool {
    let [(Token::Unsupported(_), word), rest @ ..] = tokens else { return false };
    let is_named =
        |name: &&str| text.get(word.clone()).is_some_and(|word| word.eq_ignore_ascii_case(name));
    ["CLOSE", "COMMON", "RESET"].iter().any(is_named) && !matches!(rest, [(Token::Equals, _), ..])
}

/// Puts the few statements with odd forms into those that the grammar knows.
fn statement(text: &str, tokens: &[Spanned<'_>]) -> Result<StatementKind, SyntaxError> {
    if is_idle(text, tokens) {
        return Ok(StatementKind::Remark);
    }
    let mut tokens = tokens.to_vec();
    match tokens.as_mut_slice() {
        [(Token::Keyword(Keyword::Print), _), ..] => tokens = separate_print_items(&tokens)?,
        // It only chooses the memory for statements that we lack.
        [(Token::Keyword(Keyword::Def), _), (Token::Name(word), _), ..]
            if word.eq_ignore_ascii_case("SEG") =>
        {
            return Ok(StatementKind::Remark);
        }
        [(first @ Token::Native(_), _), ..] if matches!(*first, Token::Native(it) if it.topic.name == SCREEN.topic.name) => {
            *first = Token::Command(&SCREEN)
        }
        [
            (Token::Native(_) | Token::Command(_), _),
            ..,
            (Token::Close, _),
            (Token::Keyword(Keyword::Off | Keyword::Stop), _),
        ]
        | [(Token::Native(_), _), (Token::Keyword(Keyword::Off | Keyword::Stop), _)] => {
            return Ok(StatementKind::Remark);
        }
        [
            (Token::Keyword(Keyword::On), _),
            (event, _),
            ..,
            (Token::Keyword(Keyword::Gosub), _),
            (Token::Number(line), span),
        ] if is_event(*event) => {
            return Target::new(line, span.clone()).map(|target| {
                if target.line == 0 {
                    StatementKind::Remark
                } else {
                    StatementKind::OnEvent(target)
                }
            });
        }
        [(Token::Command(key), _), (switch @ Token::Keyword(Keyword::On | Keyword::Off), _)]
            if Some(*key) == command("KEY") =>
        {
            *switch = Token::Number(if *switch == Token::Keyword(Keyword::On) { "1" } else { "0" });
        }
        [(Token::Command(width), _), (Token::Keyword(Keyword::Print), _), ..]
            if Some(*width) == command("WIDTH") =>
        {
            return Ok(StatementKind::Remark);
        }
        [(Token::Keyword(Keyword::On), _), ..] => tokens = with_gaps_filled(&tokens),
        [(Token::Command(write), _), rest @ ..] if **write == WRITE => {
            rest.iter_mut()
                .filter(|(token, _)| *token == Token::Semicolon)
                .for_each(|(token, _)| *token = Token::Comma);
        }
        _ => {}
    }
    apply_grammar(text, &with_not_bracketed(&tokens))
}

/// In `1+NOT A=B AND C`, NOT takes all up to a looser operator, which an LR grammar needs brackets
/// to see.
fn with_not_bracketed<'a>(tokens: &[Spanned<'a>]) -> Vec<Spanned<'a>> {
    let mut bracketed: Vec<Spanned<'a>> = Vec::with_capacity(tokens.len());
    // The depths at which a bracket of ours is open.
    let (mut depth, mut ours): (isize, Vec<isize>) = (0, Vec::new());
    for (token, span) in tokens {
        let here = span.start..span.start;
        let is_looser = match token {
            Token::Keyword(keyword) => {
                !matches!(keyword, Keyword::Not | Keyword::Fn | Keyword::Mod)
            }
            _ => matches!(token, Token::Comma | Token::Semicolon | Token::Close),
        };
        while ours.pop_if(|opened| is_looser && *opened == depth).is_some() {
            bracketed.push((Token::Close, here.clone()));
        }
        let follows_operator = bracketed.last().is_some_and(|(last, _)| {
            let signs = [
                Token::Plus,
                Token::Minus,
                Token::Star,
                Token::Slash,
                Token::Backslash,
                Token::Caret,
                Token::Keyword(Keyword::Mod),
            ];
            signs.contains(last) || matches!(last, Token::Inequality(_) | Token::Equals)
        });
        if *token == Token::Keyword(Keyword::Not) && follows_operator {
            bracketed.push((Token::Open, here));
            ours.push(depth);
        }
        depth += isize::from(*token == Token::Open) - isize::from(*token == Token::Close);
        bracketed.push((*token, span.clone()));
    }
    let end = tokens.last().map_or(0, |(_, span)| span.end);
    bracketed.extend(ours.iter().map(|_| (Token::Close, end..end)));
    bracketed
}

fn apply_grammar(text: &str, tokens: &[Spanned<'_>]) -> Result<StatementKind, SyntaxError> {
    let parsed = grammar::StatementParser::new()
        .parse(tokens.iter().map(|(token, span)| Ok((span.start, *token, span.end))));
    parsed.map_err(|error| explain::in_plain_words(error, text, tokens, Dialect::Gw))
}

/// The part of a faulty statement that runs before the fault is met: a jump, or the first items of
/// PRINT.
fn runnable_start(
    text: &str,
    tokens: &[Spanned<'_>],
    may_be_line_number: bool,
) -> Option<Statement> {
    let start = tokens.first()?.1.start;
    let parsed = |tokens: &[Spanned<'_>]| {
        Some(Statement { kind: statement(text, tokens).ok()?, span: start..tokens.last()?.1.end })
    };
    match tokens {
        [(Token::Keyword(Keyword::Print), _), ..] => {
            let separated = separate_print_items(tokens).ok()?;
            let ends = separated
                .iter()
                .enumerate()
                .rev()
                .filter(|(_, (token, _))| matches!(token, Token::Semicolon | Token::Comma));
            ends.take(PREFIXES_TRIED).find_map(|(at, _)| parsed(separated.get(..=at)?))
        }
        [(Token::Keyword(Keyword::Goto | Keyword::Gosub), _), (Token::Number(_), _), _, ..] => {
            parsed(tokens.get(..2)?)
        }
        [line @ (Token::Number(_), _), _, ..] if may_be_line_number => {
            parsed(&[(Token::Keyword(Keyword::Goto), start..start), line.clone()])
        }
        _ => None,
    }
}

/// The name and parameters of a statement that opens as DEF FN does, whatever its body.
pub fn function_head(statement: &str) -> Option<(Name, Vec<Name>)> {
    let mut tokens = super::tokens(statement, Dialect::Gw).peekable();
    tokens.peek().filter(|(first, _)| *first == Token::Keyword(Keyword::Def))?;
    let body =
        [Token::Equals, Token::Number("0")].map(|token| (token, statement.len()..statement.len()));
    let mended: Vec<Spanned<'_>> =
        tokens.take_while(|(token, _)| *token != Token::Equals).chain(body).collect();
    let Ok(StatementKind::Def { name, parameters, .. }) = apply_grammar(statement, &mended) else {
        return None;
    };
    Some((name, parameters))
}

/// The list of ON may leave out a line that is never chosen. Its stand-in cannot exist, and takes
/// no room.
fn with_gaps_filled<'a>(tokens: &[Spanned<'a>]) -> Vec<Spanned<'a>> {
    let mut filled: Vec<Spanned<'a>> = Vec::new();
    for (token, span) in tokens {
        if *token == Token::Comma
            && matches!(
                filled.last(),
                Some((Token::Comma | Token::Keyword(Keyword::Goto | Keyword::Gosub), _))
            )
        {
            filled.push((Token::Number("65535"), span.start..span.start));
        }
        filled.push((*token, span.clone()));
    }
    filled.pop_if(|(token, _)| *token == Token::Comma);
    filled
}

pub fn literal(digits: &str) -> ExprKind {
    let (value, kind, _) = number::parse(digits);
    ExprKind::Typed(value, kind)
}

pub fn letters(first: &Name, last: Option<&Name>) -> Result<RangeInclusive<u8>, SyntaxError> {
    let letter = |name: &Name| match *name.key.as_bytes() {
        [letter] => Ok(letter),
        _ => Err(SyntaxError::new(name.span.clone(), "expected one letter")),
    };
    Ok(letter(first)?..=letter(last.unwrap_or(first))?)
}

pub fn option_base(word: &Name, base: &str, span: Span) -> Result<StatementKind, SyntaxError> {
    match (word.key.as_str(), number::parse(base)) {
        ("BASE", (base @ (0.0 | 1.0), Type::Integer, _)) => {
            Ok(StatementKind::OptionBase(base as u8))
        }
        _ => Err(SyntaxError::new(word.span.start..span.end, "expected BASE 0 or BASE 1")),
    }
}

/// Of the functions, only MID$ can be assigned to.
pub fn replacement(
    function: &Native,
    span: Span,
    kind: StatementKind,
) -> Result<StatementKind, SyntaxError> {
    if function.topic.name == "MID$" {
        Ok(kind)
    } else {
        Err(SyntaxError::new(span, "expected a statement, but found a function"))
    }
}
