//! Mistyped line numbers, as they show in the control-flow graph: jumps to lines that are not
//! there, code that nothing reaches, GOSUB without RETURN, and jumps to unlikely places.

mod missing;
mod subroutines;
mod suspects;
mod typos;
mod unreachable;

use std::collections::BTreeMap;

use super::control_flow::ControlFlowGraph;
use super::lint::Lint;
use super::statements::{StatementRef, any_opaque};
use crate::basic::syntax::ast::Target;
use crate::diagnostic::Fix;

/// A place where a statement names a line.
struct LineReference<'a> {
    statement: StatementRef<'a>,
    target: Target,
}

/// The references to each line number, whether or not there is such a line.
type ReferencesByLine<'a> = BTreeMap<u32, Vec<LineReference<'a>>>;

pub fn check<'a>(statements: &[StatementRef<'a>], graph: &ControlFlowGraph) -> Vec<Lint<'a>> {
    let references = references_by_line(statements);
    let blocks = unreachable::find_blocks(statements, graph);
    let can_return = subroutines::leading_to_return(statements, graph);

    let missing::Report { mut lints, lines_meant } =
        missing::check(statements, &references, &blocks);
    for block in &blocks {
        // A block that a jump to a missing line was meant for has its explanation already.
        if !block.entry_points.iter().any(|line| lines_meant.contains(line)) {
            lints.extend(block.lints(&references));
        }
    }
    lints.extend(subroutines::check(statements, graph, &can_return));
    // A statement that was not parsed leaves the control flow unknown.
    if !any_opaque(statements) {
        lints.extend(suspects::check(statements, graph, &references, &can_return));
    }
    lints
}

/// The fix that makes a reference name another line.
fn retarget(target: &Target, line: u32) -> Fix {
    Fix::new(target.span.clone(), line.to_string())
}

fn references_by_line<'a>(statements: &[StatementRef<'a>]) -> ReferencesByLine<'a> {
    let mut references: ReferencesByLine<'a> = BTreeMap::new();
    for &statement in statements {
        for target in statement.targets() {
            references.entry(target.line).or_default().push(LineReference { statement, target });
        }
    }
    references
}
