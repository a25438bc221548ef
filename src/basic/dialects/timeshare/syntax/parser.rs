//! Splits a line into statements, and hands each to the grammar. The real systems refused a line
//! as it was typed, so one mistake makes the whole of it invalid.

use lalrpop_util::lalrpop_mod;

use super::actions::Parsed;
use crate::basic::dialect::Dialect;
use crate::basic::dialects::timeshare::{Service, crunched};
use crate::basic::keywords::Keyword;
use crate::basic::syntax::ast::{Jump, Span, Statement, StatementKind, Target, Then};
use crate::basic::syntax::{
    Spanned, SyntaxError, Token, apply_grammar, line_numbers_after, mark_item_breaks, skip_colon,
    span_of,
};
use crate::diagnostic::{Fix, Hint, abridged};
use crate::listing::digit_like;

lalrpop_mod!(
    #[allow(clippy::all, clippy::restriction, unused_imports)]
    grammar,
    "/timeshare.rs"
);

/// The statements of a line's text, or else one that is [`StatementKind::Invalid`] or
/// [`StatementKind::Unsupported`].
pub fn parse(
    text: &str,
    tokens: &[Spanned<'_>],
    dialect: &Dialect,
    service: &Service,
) -> Vec<Statement> {
    let Some(span) = span_of(tokens) else { return Vec::new() };
    let mut parser = LineParser { text, dialect, service, statements: Vec::new(), open_ifs: 0 };
    let kind = match missing_feature(tokens) {
        Some(unsupported) => unsupported,
        None => match parser.line(tokens) {
            Ok(()) => return parser.statements,
            Err(error) => StatementKind::Invalid(error),
        },
    };
    vec![Statement { kind, span }]
}

struct LineParser<'a> {
    text: &'a str,
    dialect: &'a Dialect,
    service: &'a Service,
    statements: Vec<Statement>,
    /// How many IFs an ELSE could still belong to.
    open_ifs: usize,
}

impl LineParser<'_> {
    fn line(&mut self, tokens: &[Spanned<'_>]) -> Result<(), SyntaxError> {
        let mut rest = tokens;
        while !rest.is_empty() {
            let (statement, after) = rest.split_at(statement_length(rest));
            self.statement(statement)?;
            if let [(Token::Colon, separator), ..] = after {
                self.require_compound_lines(separator)?;
            }
            rest = skip_colon(after);
        }
        match self.statements.iter().rfind(|last| !matches!(last.kind, StatementKind::Remark)) {
            Some(Statement { kind: StatementKind::If { then: Then::Rest, .. }, span }) => {
                Err(expected_branch("THEN", span))
            }
            Some(Statement { kind: StatementKind::Else, span }) => {
                Err(expected_branch("ELSE", span))
            }
            _ => Ok(()),
        }
    }

    fn statement(&mut self, tokens: &[Spanned<'_>]) -> Result<(), SyntaxError> {
        let follows_else =
            matches!(self.statements.last(), Some(Statement { kind: StatementKind::Else, .. }));
        match tokens {
            [] => {}
            [(Token::Apostrophe, span)] => self.add(StatementKind::Remark, span),
            [(Token::Keyword(Keyword::Else), span)] => self.else_branch(span)?,
            [(Token::Number(digits), span)] if follows_else => {
                self.add_jump(Target::new(digits, span.clone())?);
            }
            _ => {
                let parsed = self.apply_grammar(tokens)?;
                self.require_sound(&parsed, tokens)?;
                if let [StatementKind::If { then: Then::Rest, .. }] = parsed.kinds.as_slice() {
                    self.open_ifs += 1;
                }
                self.statements.extend(parsed.into_statements());
            }
        }
        Ok(())
    }

    fn apply_grammar(&self, tokens: &[Spanned<'_>]) -> Result<Parsed, SyntaxError> {
        apply_grammar(self.text, tokens, self.dialect, |input| {
            grammar::StatementParser::new().parse(self.dialect, self.service, input)
        })
    }

    fn add(&mut self, kind: StatementKind, span: &Span) {
        self.statements.push(Statement { kind, span: span.clone() });
    }

    fn add_jump(&mut self, target: Target) {
        let span = target.span.clone();
        self.add(StatementKind::Go { jump: Jump::Goto, target }, &span);
    }

    /// Before ELSE, the line number after THEN is a branch like any other.
    fn else_branch(&mut self, span: &Span) -> Result<(), SyntaxError> {
        if let Some(Statement { kind: StatementKind::If { then, .. }, .. }) =
            self.statements.last_mut()
            && let Then::Line(target) = std::mem::replace(then, Then::Rest)
        {
            self.add_jump(target);
        } else if self.open_ifs > 0 {
            self.open_ifs -= 1;
        } else {
            return Err(SyntaxError::new(span.clone(), "no IF in this line pairs with this ELSE"));
        }
        self.add(StatementKind::Else, span);
        Ok(())
    }

    /// Refuses what the grammar lets through, but the real systems did not.
    fn require_sound(&self, parsed: &Parsed, tokens: &[Spanned<'_>]) -> Result<(), SyntaxError> {
        require_short_names(tokens)?;
        require_separators(tokens)?;
        let modifier = parsed.modifiers.first().map(|(_, span)| span);
        if let Some(span) = modifier {
            self.require_compound_lines(span)?;
        }
        match (parsed.kinds.as_slice(), modifier) {
            ([StatementKind::For { .. }], Some(span)) => {
                let error = SyntaxError::new(span.clone(), "a FOR statement takes no modifier");
                Err(error.hint("is a \\ missing before it?"))
            }
            ([StatementKind::Next(counters)], _) if counters.len() != 1 => {
                Err(SyntaxError::new(parsed.span.clone(), "NEXT must name one counter"))
            }
            _ => Ok(()),
        }
    }

    fn require_compound_lines(&self, span: &Span) -> Result<(), SyntaxError> {
        if self.service.has_compound_lines {
            return Ok(());
        }
        let message = format!("{} takes one statement a line", self.dialect.title);
        Err(SyntaxError::new(span.clone(), message))
    }
}

/// How many tokens the first statement has. ELSE and a remark stand alone, and a statement ends
/// after a THEN that no line number follows.
fn statement_length(tokens: &[Spanned<'_>]) -> usize {
    for (index, (token, _)) in tokens.iter().enumerate() {
        match token {
            Token::Colon => return index,
            Token::Apostrophe | Token::Keyword(Keyword::Else) => return index.max(1),
            Token::Keyword(Keyword::Then)
                if !matches!(tokens.get(index + 1), Some((Token::Number(_), _))) =>
            {
                return index + 1;
            }
            _ => {}
        }
    }
    tokens.len()
}

fn expected_branch(word: &str, statement: &Span) -> SyntaxError {
    let message = format!("expected a statement or a line number after {word}");
    SyntaxError::new(statement.end..statement.end, message)
}

/// The statement for a line that needs a feature which we lack. Such a word opens a statement or
/// follows its keyword. Elsewhere its letters are more likely a slip.
fn missing_feature(tokens: &[Spanned<'_>]) -> Option<StatementKind> {
    let mut may_open = true;
    for (token, span) in tokens {
        if let Token::Unsupported(feature) = *token
            && may_open
        {
            return Some(StatementKind::Unsupported { feature, word: span.clone(), is_if: false });
        }
        may_open = matches!(token, Token::Colon | Token::Keyword(_));
    }
    None
}

fn require_short_names(tokens: &[Spanned<'_>]) -> Result<(), SyntaxError> {
    for (token, span) in tokens {
        if let Token::Name(name) = token
            && !is_name(name)
        {
            let message = format!(
                "`{}` is not a name, which is one letter and perhaps one digit",
                abridged(name)
            );
            let hint = name_meant(name).map(|meant| Hint::guess(Fix::new(span.clone(), meant)));
            return Err(SyntaxError { hint, ..SyntaxError::new(span.clone(), message) });
        }
    }
    Ok(())
}

/// Whether what the lexer took for a name is one.
pub fn is_name(text: &str) -> bool {
    matches!(crunched(text).trim_end_matches(['$', '%']).as_bytes(), [_] | [_, b'0'..=b'9'])
}

/// The name that two letters stand for, if the second looks like a dollar sign or a digit.
fn name_meant(text: &str) -> Option<String> {
    let (letter, rest) = text.split_at_checked(1)?;
    let (second, suffix) = rest.split_at_checked(1)?;
    let meant = match second {
        "S" if suffix.is_empty() => '$',
        _ => digit_like(second.chars().next()?)?,
    };
    Some(format!("{letter}{meant}{suffix}")).filter(|name| is_name(name))
}

/// In PRINT, a separator may be left out only beside a string in quotes.
fn require_separators(tokens: &[Spanned<'_>]) -> Result<(), SyntaxError> {
    for [(before, _), (between, place), (after, span)] in mark_item_breaks(tokens)?.array_windows()
    {
        let is_beside_string = matches!(before, Token::Text(_)) || matches!(after, Token::Text(_));
        if *between == Token::ItemBreak && !is_beside_string {
            let error = SyntaxError::new(span.clone(), "expected `;` or `,` before this item");
            let cause = "only beside a string in quotes can that be left out";
            return Err(error.hint(Hint::explained(cause, Fix::new(place.clone(), ";"))));
        }
    }
    Ok(())
}

/// The line numbers among some tokens. Line 0 after ON ERROR GOTO or RESUME is no line.
pub fn targets(tokens: &[Spanned<'_>]) -> Vec<Target> {
    use Keyword::{Else, Gosub, Goto, Own, Restore, Then, Using};
    let keywords = [Goto, Gosub, Then, Else, Restore, Using, Own("OF"), Own("RESUME")];
    let mut targets = line_numbers_after(&keywords, tokens);
    if tokens.iter().any(|(token, _)| matches!(token, Token::Keyword(Own("ON ERROR" | "RESUME")))) {
        targets.retain(|target| target.line != 0);
    }
    targets
}
