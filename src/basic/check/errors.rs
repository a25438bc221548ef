//! What is certainly wrong: syntax, and the errors that the compiler foresees.

use std::rc::Rc;

use super::{Lint, RelatedTo};
use crate::basic::compile::{DefaultTypes, Instruments, Symbols, compile};
use crate::basic::dialect::Dialect;
use crate::basic::fault::Message;
use crate::basic::gw::errors::MISSING_OPERAND;
use crate::basic::program::{LineId, ParsedLine};
use crate::diagnostic::Finding;

/// `types` are those of a whole program. Without them the lines stand alone, and what depends on
/// others is no error. Missing lines are left to `jumps`, which can suggest the line that was
/// meant.
pub fn errors(lines: &[Rc<ParsedLine>], types: Option<DefaultTypes>) -> Vec<Lint<'_>> {
    let mut lints: Vec<Lint<'_>> = Vec::new();
    for (line, error) in lines.iter().filter_map(|line| Some((line, line.first_error()?))) {
        let finding = Finding::error(error.message).maybe_hint(error.hint);
        lints.push(Lint { finding, line, span: error.span, related_to: RelatedTo::OwnLine });
    }
    let mut symbols = Symbols { default_types: types.unwrap_or_default(), ..Symbols::default() };
    let line_of = |id: LineId| lines.get(lines.binary_search_by_key(&id, |line| line.id).ok()?);
    for (_, foreseen) in compile(lines, &mut symbols, Instruments::default()).faults.iter() {
        let is_wanted = match foreseen.fault.message {
            Message::Syntax
            | Message::BadJump(..)
            | Message::BadRestore(_)
            | Message::Unsupported => false,
            _ if foreseen.span.is_empty() => false,
            Message::Numbered(MISSING_OPERAND) => false,
            Message::NextWithoutFor | Message::Numbered(_) => types.is_some(),
            Message::TypeMismatch => types.is_some() || foreseen.line.dialect == Dialect::Vintage,
            _ => true,
        };
        lints.extend(line_of(foreseen.line.id).filter(|_| is_wanted).map(|line| Lint {
            finding: Finding::error(&foreseen.fault.cause),
            line,
            span: foreseen.span.clone(),
            related_to: RelatedTo::OwnLine,
        }));
    }
    lints
}
