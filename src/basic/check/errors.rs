//! What is certainly wrong: syntax, and the errors that the compiler foresees.

use std::rc::Rc;

use super::{Bearing, Doubt};
use crate::basic::compile::{Symbols, compile};
use crate::basic::fault::Message;
use crate::basic::program::{LineId, ParsedLine};
use crate::basic::syntax::ast::Action;
use crate::diagnostic::Finding;

/// Missing lines are left to `jumps`, which can suggest the line that was meant.
pub fn errors(lines: &[Rc<ParsedLine>], is_whole: bool) -> Vec<Doubt<'_>> {
    let mut doubts: Vec<Doubt<'_>> = Vec::new();
    for line in lines {
        // Later syntax errors in a line mostly follow from the first.
        let error = line
            .statements
            .iter()
            .find_map(|it| if let Action::Invalid(error) = &it.action { Some(error) } else { None });
        doubts.extend(error.map(|error| Doubt {
            finding: Finding::error(&error.message).maybe_hint(error.hint.clone()),
            line,
            span: error.span.clone(),
            bearing: Bearing::None,
        }));
    }
    let line_of = |id: LineId| lines.get(lines.binary_search_by_key(&id, |line| line.id).ok()?);
    for (_, foreseen) in compile(lines, &mut Symbols::default(), false).faults.iter() {
        let is_wanted = match foreseen.fault.message {
            Message::Syntax | Message::BadJump(..) | Message::BadRestore(_) => false,
            Message::NextWithoutFor => is_whole,
            _ => true,
        };
        doubts.extend(line_of(foreseen.line.id).filter(|_| is_wanted).map(|line| Doubt {
            finding: Finding::error(&foreseen.fault.cause),
            line,
            span: foreseen.span.clone(),
            bearing: Bearing::None,
        }));
    }
    doubts
}
