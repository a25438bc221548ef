//! Code that is valid, but likelier to be a typo than to be meant.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::lint::Lint;
use super::variables::digit_in_key;
use crate::basic::keywords::Keyword;
use crate::basic::program::ParsedLine;
use crate::basic::rules::Keywords;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Operator, PrintItem, Relation, Span, StatementKind, Variable,
};
use crate::basic::syntax::{Spanned, Token, tokens};
use crate::diagnostic::{Fix, Hint};

#[derive(Clone, Copy)]
enum Oddity {
    /// `PRINT A:`
    ColonEndsPrint,
    /// `A=+B`
    LeadingPlus,
    /// `A+-B`
    TwoSigns,
    /// `PRINT ;A`
    LeadingSemicolon,
    /// `PRINT 1O`
    NameTouchesValue,
    /// `PRINT 8(I)`
    BracketTouchesValue,
    /// `IF 8>A`, in a program that has a B.
    DigitForName,
    /// `A=(I)`
    NeedlessBrackets,
    /// `RND()`
    EmptyBrackets,
    /// `PRINT "A";A=1`
    PrintedEquation,
    /// `INPUT "READY"`
    PromptAlone,
    /// `IF 1>2`
    ConstantCondition,
    /// `ON 1 GOTO`
    ConstantSelector,
}

impl Oddity {
    fn lint<'a>(self, line: &'a ParsedLine, span: &Span) -> Lint<'a> {
        let (message, hint) = match self {
            Self::ColonEndsPrint => {
                let sign = if line.text_at(span) == ":" { "colon" } else { "backslash" };
                let message = format!("no statement follows this {sign}");
                let fix = Fix::new(span.clone(), ";");
                let hint = Hint::guess_described(fix, "; which keeps the line open");
                return Lint::warning(line, span, message).hint(hint);
            }
            Self::LeadingPlus => ("nothing stands before this +", "is a name missing?"),
            Self::TwoSigns => ("two signs stand together", "is a name missing between them?"),
            Self::LeadingSemicolon => {
                ("nothing stands before this semicolon", "is a name missing?")
            }
            Self::NameTouchesValue => (
                "this is printed as an item of its own",
                "is there a letter for a digit, or is a sign missing?",
            ),
            Self::BracketTouchesValue => (
                "this is printed as an item of its own",
                "is there a digit for a letter, or is a sign missing?",
            ),
            Self::DigitForName => (
                "a name is more usual here than a digit",
                "is it a digit for a letter: O, I, Z, S or B?",
            ),
            Self::NeedlessBrackets => (
                "these brackets hold one thing, and follow no name",
                "is the name of an array missing?",
            ),
            Self::EmptyBrackets => ("nothing stands between these brackets", "is a name missing?"),
            Self::PrintedEquation => (
                "this prints the result of a comparison",
                "to set the variable, put : before it, and not ;",
            ),
            Self::PromptAlone => (
                "this INPUT has no variable, and so does not wait",
                "is a name or a quote missing, or is it meant to be PRINT?",
            ),
            Self::ConstantCondition => (
                "this condition is always the same",
                "is there a digit for a letter, or is a letter missing?",
            ),
            Self::ConstantSelector => (
                "this choice is always the same",
                "is there a digit for a letter, or is a letter missing?",
            ),
        };
        Lint::warning(line, span, message).hint(hint)
    }
}

/// `names` are the keys of all the names in the program.
pub fn check<'a>(line: &'a ParsedLine, names: &BTreeSet<&str>) -> Vec<Lint<'a>> {
    if line.statements.iter().any(|statement| statement.kind.is_opaque()) {
        return Vec::new();
    }
    let mut lints = check_tokens(line, names);
    lints.extend(check_expressions(line));
    lints
}

/// A token, with its neighbours and what else decides whether it is odd.
struct TokenContext<'t, 'a> {
    previous: Option<Token<'a>>,
    token: Token<'a>,
    following: &'t [Spanned<'a>],
    /// Whether no space parts the token from the one before.
    touches_previous: bool,
    is_in_print: bool,
    /// In MAT a factor needs its brackets.
    is_in_mat: bool,
    /// Whether the line has `=-` anywhere.
    line_has_negatives: bool,
    keywords: Keywords,
}

fn check_tokens<'a>(line: &'a ParsedLine, names: &BTreeSet<&str>) -> Vec<Lint<'a>> {
    let tokens: Vec<Spanned<'_>> = tokens(&line.text, line.dialect).collect();
    let line_has_negatives =
        tokens.array_windows().any(|pair| matches!(pair, [(Token::Equals, _), (Token::Minus, _)]));
    let mut lints: Vec<Lint<'a>> = Vec::new();
    let mut previous: Option<&Spanned<'_>> = None;
    // The word that opens the statement, if it is one that matters here.
    let mut opener: Option<Keyword> = None;
    let mut rest = tokens.as_slice();
    while let [current @ (token, span), following @ ..] = rest {
        let context = TokenContext {
            previous: previous.map(|&(token, _)| token),
            token: *token,
            following,
            touches_previous: previous.is_some_and(|(_, before)| before.end == span.start),
            is_in_print: opener == Some(Keyword::Print),
            is_in_mat: opener == Some(Keyword::Own("MAT")),
            line_has_negatives,
            keywords: line.dialect.rules.keywords,
        };
        if let Some(oddity) = context.oddity(names) {
            lints.push(oddity.lint(line, span));
        }
        match token {
            Token::Keyword(word @ (Keyword::Print | Keyword::Own("MAT"))) => opener = Some(*word),
            Token::Colon => opener = None,
            _ => {}
        }
        previous = Some(current);
        rest = following;
    }
    lints
}

impl TokenContext<'_, '_> {
    fn oddity(&self, names: &BTreeSet<&str>) -> Option<Oddity> {
        let next = self.following.first().map(|&(token, _)| token);
        let follows_value = self.previous.is_some_and(Token::ends_operand);
        // `IF A<0 THEN B=-1 ELSE B=+1` is a style.
        let is_sign_for_symmetry =
            self.line_has_negatives && matches!(next, Some(Token::Number(_)));
        Some(match (self.previous, self.token) {
            (_, Token::Colon)
                if self.is_in_print
                    && follows_value
                    && matches!(next, None | Some(Token::Colon)) =>
            {
                Oddity::ColonEndsPrint
            }
            (_, Token::Plus) if !follows_value && !is_sign_for_symmetry => Oddity::LeadingPlus,
            (Some(Token::Plus | Token::Minus), Token::Plus | Token::Minus) => Oddity::TwoSigns,
            (Some(Token::Keyword(Keyword::Print) | Token::Semicolon), Token::Semicolon) => {
                Oddity::LeadingSemicolon
            }
            (Some(Token::Number(_)), Token::Name(_))
            | (Some(Token::Name(_)), Token::Name(_) | Token::Number(_))
                if self.touches_previous && self.is_in_print =>
            {
                Oddity::NameTouchesValue
            }
            (Some(Token::Number(_) | Token::Close), Token::Open) if self.touches_previous => {
                Oddity::BracketTouchesValue
            }
            (Some(Token::Name(_)), Token::Function(_))
                if self.touches_previous && self.keywords == Keywords::Anywhere =>
            {
                Oddity::BracketTouchesValue
            }
            (
                Some(Token::Keyword(Keyword::Print | Keyword::If) | Token::Semicolon),
                Token::Number(number),
            ) if resembles_a_name(number, names)
                && !matches!(next, Some(Token::Star | Token::Slash | Token::Caret))
                && next != Some(Token::Keyword(Keyword::To)) =>
            {
                Oddity::DigitForName
            }
            (_, Token::Open)
                if !self.previous.is_some_and(takes_brackets)
                    && !self.is_in_mat
                    && is_one_token_then_close(self.following) =>
            {
                Oddity::NeedlessBrackets
            }
            (Some(Token::Open), Token::Close) => Oddity::EmptyBrackets,
            _ => return None,
        })
    }
}

/// Whether a number is one digit that looks like a one-letter name of the program.
fn resembles_a_name(number: &str, names: &BTreeSet<&str>) -> bool {
    ('A'..='Z').any(|letter| {
        digit_in_key(letter).is_some_and(|digit| number.chars().eq([digit]))
            && names.contains(letter.to_string().as_str())
    })
}

fn takes_brackets(token: Token<'_>) -> bool {
    matches!(
        token,
        Token::Name(_)
            | Token::Function(_)
            | Token::Command(_)
            | Token::Keyword(Keyword::Tab | Keyword::Spc | Keyword::Own(_))
    )
}

fn is_one_token_then_close(tokens: &[Spanned<'_>]) -> bool {
    matches!(tokens, [(Token::Name(_) | Token::Number(_), _), (Token::Close, _), ..])
}

fn check_expressions(line: &ParsedLine) -> Vec<Lint<'_>> {
    let mut lints: Vec<Lint<'_>> = Vec::new();
    for parts in line.statements.chunk_by(|a, b| a.span == b.span) {
        if let [first, ..] = parts
            && parts.iter().all(|part| matches!(part.kind, StatementKind::Print(_)))
            && line.first_keyword(first) == Some(Keyword::Input)
        {
            lints.push(Oddity::PromptAlone.lint(line, &first.span));
        }
    }
    for statement in &line.statements {
        match &statement.kind {
            StatementKind::Print(items) => {
                for item in items {
                    if let PrintItem::Value(value) = item
                        && looks_like_assignment(value, &line.text)
                    {
                        lints.push(Oddity::PrintedEquation.lint(line, &value.span));
                    }
                }
            }
            StatementKind::If { condition, .. } if has_constant_part(condition) => {
                lints.push(Oddity::ConstantCondition.lint(line, &condition.span));
            }
            StatementKind::On { selector, .. } if has_constant_part(selector) => {
                lints.push(Oddity::ConstantSelector.lint(line, &selector.span));
            }
            _ => {}
        }
    }
    lints
}

/// Whether an expression is `variable = value`, with no bracket to show that it is a comparison.
fn looks_like_assignment(expr: &Expr, line_text: &str) -> bool {
    let ExprKind::Binary(Operator::Compare(Relation::Equal), operands) = &expr.kind else {
        return false;
    };
    let [left, _] = operands.as_ref();
    let is_bracketed = line_text.get(expr.span.clone()).is_some_and(|text| text.starts_with('('));
    matches!(left.kind, ExprKind::Variable(_)) && !is_bracketed
}

/// Whether an expression, or one of the conditions that it joins, always has the same value.
fn has_constant_part(expr: &Expr) -> bool {
    match &expr.kind {
        // A plain number beside AND or OR is a mask of bits.
        ExprKind::Binary(Operator::And | Operator::Or, operands) => {
            operands.iter().any(|operand| !is_number(operand) && has_constant_part(operand))
        }
        ExprKind::Binary(Operator::Compare(_), operands) if are_same_variable(operands) => true,
        _ => has_only_literals(expr),
    }
}

fn is_number(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Number(..))
}

fn has_only_literals(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) | ExprKind::Function(..) | ExprKind::Call(..) => false,
        kind => kind.operands().iter().all(has_only_literals),
    }
}

fn are_same_variable([left, right]: &[Expr; 2]) -> bool {
    match (&left.kind, &right.kind) {
        (
            ExprKind::Variable(Variable { name: left, subscripts: None }),
            ExprKind::Variable(Variable { name: right, subscripts: None }),
        ) => left.key == right.key,
        _ => false,
    }
}

/// A small `l` or `o` in a listing whose names are otherwise in capitals.
pub fn small_letters(lines: &[Rc<ParsedLine>]) -> Vec<Lint<'_>> {
    let mut lints: Vec<Lint<'_>> = Vec::new();
    let mut name_count: usize = 0;
    for line in lines {
        for (token, span) in tokens(&line.text, line.dialect) {
            let Token::Name(name) = token else { continue };
            if name.contains(|c: char| c.is_lowercase() && !"lo".contains(c)) {
                return Vec::new();
            }
            name_count += 1;
            if name.contains(char::is_lowercase) {
                let meant = name.replace('l', "1").replace('o', "0");
                let message = "this name has a small letter, and no other has";
                let hint = Hint::guess(Fix::new(span.clone(), meant));
                lints.push(Lint::warning(line, &span, message).hint(hint));
            }
        }
    }
    let are_exceptions = lints.len() * 2 < name_count;
    if are_exceptions { lints } else { Vec::new() }
}
