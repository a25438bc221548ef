//! Finds typing mistakes without running. Nearly all that survive in published listings are valid
//! syntax, so most checks look for things that the author is unlikely to have meant.
//!
//! `statements`, `control_flow` and `uses` analyse the program. Each of the other modules is a
//! family of checks on what they find, except `mentions`, which serves XREF and UNREACHED.

mod arguments;
mod arrays;
mod control_flow;
mod data;
mod dialects;
mod errors;
mod jumps;
mod layout;
mod lint;
mod loops;
mod mentions;
mod oddities;
mod random;
mod statements;
mod uses;
mod variables;

use std::collections::BTreeSet;
use std::rc::Rc;

use control_flow::ControlFlowGraph;
pub use dialects::other_basic;
use lint::{Lint, RelatedTo, to_findings};
pub use mentions::{mentions, runnable};
use statements::{StatementRef, all_statements, default_types, parse_listing};
use uses::{Access, Use, uses_in};

use super::compile::DefaultTypes;
use super::dialect::Dialect;
use super::program::{LineId, ParsedLine, foreign_basic};
use super::rules::LoopPairing;
use super::syntax::ast::StatementKind;
use crate::diagnostic::Finding;
use crate::listing::Listing;

/// Everything that looks wrong in a listing.
pub fn check(listing: &Listing, dialect: &'static Dialect) -> Vec<Finding> {
    let lines = parse_listing(listing, dialect);
    let mut findings = to_findings(all_lints(&lines, dialect));
    findings.extend(other_basic(&lines));
    findings
}

/// The first mistake that shows in a line taken alone.
pub fn check_line(number: u32, text: &str, dialect: &'static Dialect) -> Option<Finding> {
    let line = ParsedLine::new(LineId::Numbered(number), text, dialect);
    let mut lints = certain_errors(std::slice::from_ref(&line), None);
    if lints.is_empty() {
        lints.extend(layout::unclosed_string(&line));
    }
    to_findings(lints).into_iter().next()
}

/// The errors for the lines that hold a second column of the page.
pub fn two_columns(lines: &[Rc<ParsedLine>]) -> Vec<Finding> {
    to_findings(layout::two_columns(lines))
}

/// What to say before a run, if the program is for another BASIC and would go wrong in silence.
pub fn remark_before_run(lines: &[Rc<ParsedLine>]) -> Option<String> {
    if let Some(foreign) = foreign_basic(lines) {
        return Some(format!("note: {}", foreign.describe()));
    }
    Some(random::find_stuck(&all_statements(lines))?.remark())
}

/// The findings that could explain a run-time error in a line.
pub fn explanations(listing: &Listing, number: u32, dialect: &'static Dialect) -> Vec<Finding> {
    let lines = parse_listing(listing, dialect);
    let statements = all_statements(&lines);
    let failed: Vec<StatementRef<'_>> =
        statements.iter().copied().filter(|statement| statement.line_number() == number).collect();
    let names = names_feeding(&failed, &statements);
    let has_read =
        failed.iter().any(|statement| matches!(statement.kind(), StatementKind::Read(_)));
    let has_next_or_return = failed.iter().any(|statement| {
        matches!(statement.kind(), StatementKind::Next(_) | StatementKind::Return)
    });
    let mut lints = all_lints(&lines, dialect);
    lints.retain(|lint| match &lint.related_to {
        RelatedTo::Nothing => false,
        _ if lint.line.id == LineId::Numbered(number) => true,
        RelatedTo::OwnLine => false,
        RelatedTo::Names(keys) => keys.iter().any(|key| names.contains(key)),
        RelatedTo::Reads => has_read,
        RelatedTo::ControlFlow => has_next_or_return,
    });
    other_basic(&lines).into_iter().chain(to_findings(lints)).collect()
}

/// The names in the failed statements, and those in any assignment to one of them: a wrong value
/// may have come by way of one assignment.
fn names_feeding(failed: &[StatementRef<'_>], statements: &[StatementRef<'_>]) -> BTreeSet<String> {
    let types = default_types(statements);
    let direct: BTreeSet<String> = failed
        .iter()
        .flat_map(|&statement| uses_in(statement, &types))
        .map(|usage| usage.key)
        .collect();
    let mut names = direct.clone();
    for &statement in statements {
        let uses = uses_in(statement, &types);
        if let Some(last) = uses.last()
            && last.access == Access::Assigned
            && direct.contains(&last.key)
        {
            names.extend(uses.into_iter().map(|usage| usage.key));
        }
    }
    names
}

/// Runs every check. The order matters: of two lints at one place, the first is kept.
fn all_lints<'a>(lines: &'a [Rc<ParsedLine>], dialect: &Dialect) -> Vec<Lint<'a>> {
    let statements = all_statements(lines);
    let graph = ControlFlowGraph::new(&statements);
    let types = default_types(&statements);
    let uses: Vec<Use<'_>> =
        statements.iter().flat_map(|&statement| uses_in(statement, &types)).collect();
    let names: BTreeSet<&str> = uses.iter().map(|usage| usage.key.as_str()).collect();

    let mut lints = certain_errors(lines, Some(types));
    lints.extend(lines.iter().filter_map(|line| layout::unclosed_string(line)));
    lints.extend(dialects::missing_features(&statements));
    if foreign_basic(lines).is_none() {
        for other in dialect.alternatives() {
            lints.extend(dialects::foreign_words(&uses, other));
        }
    }
    lints.extend(random::find_stuck(&statements).map(random::Stuck::lint));
    // The compiler has checked loops that pair in the text.
    if dialect.rules.loops != LoopPairing::InText {
        lints.extend(loops::check(&statements, &graph));
    }
    lints.extend(jumps::check(&statements, &graph));
    lints.extend(lines.iter().flat_map(|line| oddities::check(line, &names)));
    lints.extend(oddities::small_letters(lines));
    lints.extend(statements.iter().flat_map(|&statement| arguments::check(statement)));
    lints.extend(arrays::check(&uses));
    lints.extend(variables::check(&uses, &graph));
    lints.extend(data::check(&statements));
    lints
}

/// What is certainly wrong. In a line that holds two columns, other errors only follow from that.
fn certain_errors(lines: &[Rc<ParsedLine>], types: Option<DefaultTypes>) -> Vec<Lint<'_>> {
    let mut lints = layout::two_columns(lines);
    let in_two_columns: BTreeSet<LineId> = lints.iter().map(|lint| lint.line.id).collect();
    for error in errors::check(lines, types) {
        if !in_two_columns.contains(&error.line.id) {
            lints.push(error);
        }
    }
    lints
}
