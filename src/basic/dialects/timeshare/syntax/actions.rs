//! What the grammar makes of the forms that the shared syntax tree has no statement for.

use crate::basic::dialects::timeshare::{crunched, format, input, operators};
use crate::basic::syntax::SyntaxError;
use crate::basic::syntax::ast::{
    Expr, ExprKind, Jump, Name, Operator, PrintItem, Question, Relation, Span, Statement,
    StatementKind, Taken, Target, Then, Type, Variable,
};
use crate::basic::words::Word;

/// One statement as it is written.
pub struct Parsed {
    /// What it does, which may take several statements of the tree.
    pub kinds: Vec<StatementKind>,
    pub span: Span,
    /// From the innermost to the outermost.
    pub modifiers: Vec<(Modifier, Span)>,
}

/// A condition or a loop that follows the statement which it governs.
pub enum Modifier {
    If(Expr),
    While(Expr),
    For(StatementKind),
}

impl Parsed {
    /// The statements in the order in which they run: each modifier opens before those that it
    /// governs, and a loop closes after them.
    pub fn into_statements(self) -> impl Iterator<Item = Statement> {
        let Self { kinds, span, modifiers } = self;
        let mut openers: Vec<Statement> = Vec::new();
        let mut rest: Vec<Statement> =
            kinds.into_iter().map(|kind| Statement { kind, span: span.clone() }).collect();
        for (modifier, span) in modifiers {
            let (opener, closer) = match modifier {
                Modifier::If(condition) => {
                    let then = Then::Statements(openers.len() + rest.len());
                    (StatementKind::If { condition, then }, None)
                }
                Modifier::While(condition) => {
                    (StatementKind::While(condition), Some(StatementKind::Wend))
                }
                Modifier::For(opener) => {
                    let next = StatementKind::Next(counter_of(&opener).into_iter().collect());
                    (opener, Some(next))
                }
            };
            rest.extend(closer.map(|kind| Statement { kind, span: span.clone() }));
            openers.push(Statement { kind: opener, span });
        }
        openers.into_iter().rev().chain(rest)
    }
}

fn counter_of(opener: &StatementKind) -> Option<Name> {
    match opener {
        StatementKind::For { counter, .. } | StatementKind::ForWhile { counter, .. } => {
            Some(counter.clone())
        }
        _ => None,
    }
}

/// A condition that holds if another does not.
pub fn negated(condition: Expr) -> Result<Expr, SyntaxError> {
    let zero = Expr::constant(0.0, Type::Number, condition.span.clone());
    Expr::binary(condition, Operator::Compare(Relation::Equal), zero)
}

/// An operator that a word works out.
pub fn operation(word: &'static Word, left: Expr, right: Expr) -> Result<Expr, SyntaxError> {
    let span = left.span.start..right.span.end;
    Expr::new(ExprKind::Function(word, vec![left, right]), span)
}

/// A number token. `plain` is its type if it has no suffix.
pub fn number(text: &str, plain: Type) -> ExprKind {
    if let Some(code) = operators::character_code(text) {
        return ExprKind::Number(f64::from(code).into(), plain);
    }
    let text = crunched(text);
    let (digits, kind) = text.strip_suffix('%').map_or((&*text, plain), |n| (n, Type::Integer));
    // Only a point without digits fails to parse, and that is zero.
    let value: f64 = digits.parse().unwrap_or(0.0);
    let value = if kind == Type::Number { f64::from(value as f32) } else { value };
    ExprKind::Number(value.into(), kind)
}

pub fn subscripts(list: Vec<Expr>) -> Result<Vec<Expr>, SyntaxError> {
    match list.get(2) {
        Some(third) => {
            Err(SyntaxError::new(third.span.clone(), "there can be two subscripts at most"))
        }
        None => Ok(list),
    }
}

pub fn dimension(name: Name, bounds: Vec<Expr>) -> Result<(Name, Vec<Expr>), SyntaxError> {
    match bounds.iter().find(|bound| !matches!(bound.kind, ExprKind::Number(..))) {
        Some(bound) => Err(SyntaxError::new(bound.span.clone(), "DIM takes only plain numbers")
            .hint("give the largest size that is needed; MAT A=ZER(N) sets one while running")),
        None => Ok((name, bounds)),
    }
}

/// A statement of the common grammar, as these dialects mean it.
pub fn adapted(kind: StatementKind) -> StatementKind {
    match kind {
        StatementKind::Data(items) => StatementKind::Data(in_double_quotes(&items)),
        _ => unchained(kind),
    }
}

/// Items of DATA, with `"` for each `'` that quotes one.
fn in_double_quotes(items: &str) -> String {
    let mut requoted = String::with_capacity(items.len());
    let mut open_quote: Option<char> = None;
    let mut is_at_item = true;
    for character in items.chars() {
        let opens = open_quote.is_none() && is_at_item && matches!(character, '"' | '\'');
        let closes = open_quote == Some(character);
        if opens || closes {
            open_quote = opens.then_some(character);
        }
        requoted.push(if opens || closes { '"' } else { character });
        is_at_item = character == ',' || is_at_item && character.is_whitespace();
    }
    requoted
}

/// Makes `A=B=0` set both variables. The grammar has read `B=0` as a comparison.
pub fn unchained(kind: StatementKind) -> StatementKind {
    let (mut variables, mut value) = match kind {
        StatementKind::Let { variable, value } => (vec![variable], value),
        StatementKind::LetAll { variables, value } => (variables, value),
        other => return other,
    };
    while let Some(variable) = take_assigned(&mut value) {
        variables.push(variable);
    }
    match <[Variable; 1]>::try_from(variables) {
        Ok([variable]) => StatementKind::Let { variable, value },
        Err(variables) => StatementKind::LetAll { variables, value },
    }
}

/// If an expression is written as a variable, `=` and more, this leaves the rest of it, and returns
/// that variable.
fn take_assigned(expr: &mut Expr) -> Option<Variable> {
    let ExprKind::Binary(operator, operands) = &mut expr.kind else { return None };
    let [left, right] = operands.as_mut();
    // An operand that starts later than its whole has a bracket before it.
    if left.span.start != expr.span.start {
        return None;
    }
    let is_assigned = *operator == Operator::Compare(Relation::Equal)
        && matches!(&left.kind, ExprKind::Variable(v) if v.name.span.start == left.span.start);
    if !is_assigned {
        let variable = take_assigned(left)?;
        expr.span.start = left.span.start;
        return Some(variable);
    }
    let nothing = || Expr::constant(0.0, Type::Number, 0..0);
    let ExprKind::Variable(variable) = std::mem::replace(left, nothing()).kind else { return None };
    *expr = std::mem::replace(right, nothing());
    Some(variable)
}

pub fn on(selector: Expr, jump: Jump, targets: Vec<Target>) -> StatementKind {
    StatementKind::On { selector, jump, targets: targets.into_iter().map(Some).collect() }
}

pub fn command(word: &'static Word, operands: impl IntoIterator<Item = Expr>) -> StatementKind {
    StatementKind::command(word, operands.into_iter().map(Some).collect())
}

/// CHANGE, whose direction shows in what it sets.
pub fn change(from: Expr, to: Expr) -> StatementKind {
    let sets_string = matches!(&to.kind, ExprKind::Variable(set) if set.name.key.ends_with('$'));
    command(if sets_string { &operators::FROM_CODES } else { &operators::TO_CODES }, [from, to])
}

/// The operand that names an array.
pub fn whole_array(name: Name) -> Expr {
    let span = name.span.clone();
    Expr::leaf(ExprKind::Variable(Variable { name, subscripts: None }), span)
}

/// A word of MAT on an array, and any size that is written after that.
pub fn on_matrix(word: &'static Word, Variable { name, subscripts }: Variable) -> StatementKind {
    command(word, [whole_array(name)].into_iter().chain(subscripts.unwrap_or_default()))
}

pub fn for_each_matrix(word: &'static Word, matrices: Vec<Variable>) -> Vec<StatementKind> {
    matrices.into_iter().map(|matrix| on_matrix(word, matrix)).collect()
}

/// PRINT USING. The format takes over from the separators, but for one that ends the list.
pub fn print_using(format: Expr, items: Vec<PrintItem>) -> StatementKind {
    let keeps_line_open = matches!(items.last(), Some(PrintItem::Comma | PrintItem::Semicolon));
    let span = format.span.clone();
    let opening = match format.kind {
        ExprKind::Number(line, _) if line.nearest.fract() == 0.0 => PrintItem::Image(
            format::BEGIN,
            Target { line: line.nearest as u32, span: span.clone() },
        ),
        _ => PrintItem::Control(format::BEGIN, format),
    };
    let mut parts: Vec<PrintItem> = vec![opening];
    for item in items {
        let PrintItem::Value(value) = item else { continue };
        if matches!(value.kind.function_name(), Some("LIN" | "SPA" | "TAB")) {
            parts.push(PrintItem::Control(format::BYPASS, value));
        } else {
            parts.push(PrintItem::Value(value));
        }
    }
    let flag = Expr::constant(u8::from(keeps_line_open).into(), Type::Number, span);
    parts.push(PrintItem::Control(format::FINISH, flag));
    StatementKind::Print(parts)
}

/// A part of the list of an INPUT.
pub enum InputItem {
    Prompt(Expr),
    Variable(Variable),
    Comma,
    Semicolon,
}

/// An INPUT, as a PRINT for each prompt and an INPUT for the variables between them.
pub fn input(
    takes: Taken,
    items: Vec<InputItem>,
    span: Span,
) -> Result<Vec<StatementKind>, SyntaxError> {
    let mut kinds: Vec<StatementKind> = Vec::new();
    let mut follows_variable = false;
    for item in items {
        let is_variable = matches!(item, InputItem::Variable(_));
        match (item, kinds.last_mut()) {
            (InputItem::Prompt(prompt), _) => {
                kinds.push(StatementKind::Print(vec![
                    PrintItem::Value(prompt),
                    PrintItem::Semicolon,
                ]));
            }
            (InputItem::Comma, Some(StatementKind::Print(prompt))) => prompt.push(PrintItem::Comma),
            (InputItem::Comma | InputItem::Semicolon, _) => {}
            (InputItem::Variable(variable), _) if follows_variable => {
                return Err(SyntaxError::new(variable.name.span, "expected `,` before this name"));
            }
            (InputItem::Variable(variable), Some(StatementKind::Input { variables, .. })) => {
                variables.push(variable);
            }
            (InputItem::Variable(variable), _) => kinds.push(asking(takes, vec![variable])),
        }
        follows_variable = is_variable;
    }
    if kinds.is_empty() {
        return Err(SyntaxError::new(span.end..span.end, "expected a name, to take the answer"));
    }
    Ok(kinds)
}

/// ENTER.
pub fn enter(seconds: Expr, time_taken: Variable, answer: Variable) -> Vec<StatementKind> {
    vec![command(&input::ALLOW, [seconds]), asking(Taken::TimedItem, vec![time_taken, answer])]
}

fn asking(takes: Taken, variables: Vec<Variable>) -> StatementKind {
    let question = Question { takes, ..Question::new("") };
    StatementKind::Input { question, channel: None, variables }
}
