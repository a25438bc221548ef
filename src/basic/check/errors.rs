//! What is certainly wrong: syntax errors, and the errors that the compiler defers to run time.

use std::rc::Rc;

use super::lint::Lint;
use crate::basic::compile::{DefaultTypes, Options, Symbols, compile};
use crate::basic::dialect::Dialect;
use crate::basic::fault::Message;
use crate::basic::program::{ParsedLine, foreign_basic};

/// `types` are those of a whole program. Without them the lines stand alone, and what depends on
/// other lines is no error.
pub fn check(lines: &[Rc<ParsedLine>], types: Option<DefaultTypes>) -> Vec<Lint<'_>> {
    let mut lints: Vec<Lint<'_>> = Vec::new();
    let foreign = foreign_basic(lines);
    for line in lines {
        if let Some(error) = line.first_error(foreign) {
            lints.push(Lint::error(line, &error.span, error.message).maybe_hint(error.hint));
        }
    }
    let Some(dialect) = lines.first().map(|line| line.dialect) else { return lints };
    let is_whole_program = types.is_some();
    let mut symbols = Symbols { default_types: types.unwrap_or_default(), ..Symbols::default() };
    for (_, deferred) in compile(lines, dialect, &mut symbols, Options::default()).faults.iter() {
        if !deferred.span.is_empty()
            && is_reported(&deferred.fault.message, dialect, is_whole_program)
            && let Ok(index) = lines.binary_search_by_key(&deferred.line.id, |line| line.id)
            && let Some(line) = lines.get(index)
        {
            lints.push(Lint::error(line, &deferred.span, &deferred.fault.cause));
        }
    }
    lints
}

/// Whether this check reports a deferred error.
fn is_reported(message: &Message, dialect: &Dialect, is_whole_program: bool) -> bool {
    match message {
        // The parser's own error says more.
        Message::Syntax | Message::MissingOperand => false,
        // Left to `jumps`, which can suggest the line that was meant.
        Message::BadJump(..) | Message::BadRestore(_) => false,
        // The NEXT has an error of its own.
        Message::WrongNext(_) | Message::SyntaxIn(_) => false,
        // Left to `variables`, which can suggest the name that was meant.
        Message::UndefinedFunction(_) => false,
        // Left to `dialects`.
        Message::Unsupported => false,
        Message::NextWithoutFor
        | Message::ForWithoutNext
        | Message::UnpairedDef
        | Message::WhileWithoutWend
        | Message::WendWithoutWhile => is_whole_program,
        // Another line may give a name its type.
        Message::TypeMismatch => is_whole_program || !dialect.names.has_default_types,
        _ => true,
    }
}
