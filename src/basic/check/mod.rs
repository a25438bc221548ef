//! Finds typing mistakes without running. Nearly all that survive in published listings are valid
//! syntax, so most checks look for what a program that was meant would not do.

mod arguments;
mod arrays;
mod data;
mod dialects;
mod errors;
mod flow;
mod jumps;
mod layout;
mod loops;
mod mentions;
mod oddities;
mod suspects;
mod uses;
mod variables;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use flow::Flow;
pub use mentions::{mentions, runnable};
use uses::{Role, Use, uses};

use super::compile::DefaultTypes;
use super::dialect::Dialect;
use super::program::{LineId, ParsedLine};
use super::syntax::ast::{Statement, StatementKind};
use crate::diagnostic::Finding;
use crate::diagnostic::MAX_FINDINGS_IN_A_LINE;
use crate::listing::Listing;

/// A statement, with the line that it is in.
#[derive(Clone, Copy)]
struct Site<'a> {
    line: &'a ParsedLine,
    statement: &'a Statement,
}

/// A finding, before it has been given a copy of its line.
struct Lint<'a> {
    finding: Finding,
    line: &'a ParsedLine,
    span: Range<usize>,
    /// The errors of a run that it could explain, beside those in its own line.
    related_to: RelatedTo,
}

#[derive(Clone, PartialEq)]
enum RelatedTo {
    /// Not even those: the error says as much itself.
    Nothing,
    OwnLine,
    /// Those in a statement with one of these names.
    Names(Vec<String>),
    Reads,
    /// Those of NEXT and RETURN.
    Flow,
}

impl<'a> Site<'a> {
    fn number(self) -> u32 {
        self.line.id.number().unwrap_or_default()
    }

    fn kind(self) -> &'a StatementKind {
        &self.statement.kind
    }

    fn text(self, span: &Range<usize>) -> &'a str {
        self.line.text.get(span.clone()).unwrap_or_default()
    }

    fn lint(self, span: &Range<usize>, message: impl Into<String>) -> Lint<'a> {
        Lint {
            finding: Finding::warning(message),
            line: self.line,
            span: span.clone(),
            related_to: RelatedTo::OwnLine,
        }
    }
}

impl Lint<'_> {
    fn hint(self, hint: impl Into<Option<String>>) -> Self {
        Self { finding: self.finding.maybe_hint(hint.into()), ..self }
    }

    fn related_to(self, related_to: RelatedTo) -> Self {
        Self { related_to, ..self }
    }
}

fn parsed(listing: &Listing, dialect: Dialect) -> Vec<Rc<ParsedLine>> {
    listing
        .iter()
        .map(|(number, text)| ParsedLine::new(LineId::Numbered(number), text, dialect))
        .collect()
}

fn sites(lines: &[Rc<ParsedLine>]) -> Vec<Site<'_>> {
    lines
        .iter()
        .flat_map(|line| line.statements.iter().map(move |statement| Site { line, statement }))
        .collect()
}

/// The types that all the DEFINTs and their kin make, taken in the order of the text.
fn default_types(sites: &[Site<'_>]) -> DefaultTypes {
    sites.iter().fold(DefaultTypes::default(), |types, site| match site.kind() {
        StatementKind::DefType(kind, ranges) => types.with(*kind, ranges),
        _ => types,
    })
}

/// The errors. Those in a line that holds two columns only follow from that.
fn certain_doubts(lines: &[Rc<ParsedLine>], types: Option<DefaultTypes>) -> Vec<Lint<'_>> {
    let mut lints = layout::two_columns(lines);
    let explained: BTreeSet<LineId> = lints.iter().map(|lint| lint.line.id).collect();
    lints.extend(
        errors::errors(lines, types)
            .into_iter()
            .filter(|error| !explained.contains(&error.line.id)),
    );
    lints
}

/// The errors for the lines that hold a second column of the page.
pub fn two_columns(lines: &[Rc<ParsedLine>]) -> Vec<Finding> {
    findings(layout::two_columns(lines))
}

fn lints(lines: &[Rc<ParsedLine>]) -> Vec<Lint<'_>> {
    let sites = sites(lines);
    let (flow, types) = (Flow::of(&sites), default_types(&sites));
    let uses: Vec<Use<'_>> =
        sites.iter().enumerate().flat_map(|(at, &site)| uses(at, site, &types)).collect();
    let names: BTreeSet<&str> = uses.iter().map(|it| it.key.as_str()).collect();
    let mut lints = certain_doubts(lines, Some(types));
    lints.extend(lines.iter().filter_map(|line| layout::open_string(line)));
    lints.extend(dialects::needs(&sites));
    // GW-BASIC pairs its loops in the text, so the compiler has checked them.
    if lines.first().is_some_and(|line| line.dialect == Dialect::Vintage) {
        lints.extend(dialects::gw_words(&uses));
        lints.extend(loops::check(&sites, &flow));
    }
    lints.extend(jumps::check(&sites, &flow));
    lints.extend(lines.iter().flat_map(|line| oddities::check(line, &names)));
    lints.extend(oddities::small_letters(lines));
    lints.extend(sites.iter().flat_map(|&site| arguments::check(site)));
    lints.extend(arrays::check(&uses));
    lints.extend(variables::check(&uses, &flow));
    lints.extend(data::check(&sites));
    lints
}

/// In order, and one for each place: the check that came first knows most.
fn findings(mut lints: Vec<Lint<'_>>) -> Vec<Finding> {
    lints.sort_by_key(|lint| (lint.line.id, lint.span.start));
    lints.dedup_by_key(|lint| (lint.line.id, lint.span.start));
    let mut findings: Vec<Finding> = Vec::new();
    for line in lints.chunk_by_mut(|a, b| a.line.id == b.line.id) {
        line.sort_by_key(|lint| !lint.finding.is_error());
        let kept = line.iter().take(MAX_FINDINGS_IN_A_LINE);
        findings
            .extend(kept.map(|lint| lint.finding.clone().at(lint.line.place(lint.span.clone()))));
    }
    findings
}

pub fn check(listing: &Listing, dialect: Dialect) -> Vec<Finding> {
    findings(lints(&parsed(listing, dialect)))
}

/// The first mistake that shows in a line taken alone.
pub fn check_line(number: u32, text: &str, dialect: Dialect) -> Option<Finding> {
    let line = ParsedLine::new(LineId::Numbered(number), text, dialect);
    let mut lints = certain_doubts(std::slice::from_ref(&line), None);
    if lints.is_empty() {
        lints.extend(layout::open_string(&line));
    }
    findings(lints).into_iter().next()
}

/// The findings that bear on an error in a line.
pub fn explanations(listing: &Listing, number: u32, dialect: Dialect) -> Vec<Finding> {
    let lines = parsed(listing, dialect);
    let sites = sites(&lines);
    let types = default_types(&sites);
    let failed: Vec<Site<'_>> =
        sites.iter().copied().filter(|site| site.number() == number).collect();
    let mut names: BTreeSet<String> =
        failed.iter().flat_map(|&site| uses(0, site, &types)).map(|it| it.key).collect();
    // A wrong value may have come by way of one assignment.
    let sources = sites.iter().map(|&site| uses(0, site, &types));
    let sources = sources.filter(|uses| {
        uses.last().is_some_and(|it| it.role == Role::Assigned && names.contains(&it.key))
    });
    names.extend(sources.flatten().map(|it| it.key).collect::<Vec<_>>());
    let mut lints = lints(&lines);
    lints.retain(|lint| match &lint.related_to {
        RelatedTo::Nothing => false,
        _ if lint.line.id == LineId::Numbered(number) => true,
        RelatedTo::OwnLine => false,
        RelatedTo::Names(keys) => keys.iter().any(|key| names.contains(key)),
        RelatedTo::Reads => failed.iter().any(|site| matches!(site.kind(), StatementKind::Read(_))),
        RelatedTo::Flow => failed
            .iter()
            .any(|site| matches!(site.kind(), StatementKind::Next(_) | StatementKind::Return)),
    });
    findings(lints)
}
